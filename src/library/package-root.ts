import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of package.json. The package finds itself by name, so it is the same from src/ and from a bundle. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("scythe/package.json"));
