import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The folder of package.json. The package finds itself by name, so it is the same from src/ and from a bundle. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("scythe/package.json"));

export const BUNDLED_PROBLEMS = join(PACKAGE_ROOT, "protocols");

export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;
