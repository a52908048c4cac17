/** Writes holes.schema.json from the schema that checks holes.json. */
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { holesSchema } from "../../src/sketch/holes-file/schema.js";

const text = JSON.stringify(z.toJSONSchema(holesSchema), undefined, 2);
writeFileSync(new URL("../../holes.schema.json", import.meta.url), `${text}\n`);
