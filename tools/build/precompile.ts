/** Writes the bytecode of each chunk that is named. It changes a flag of V8, so it has a process of its own. */
import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { scriptOf } from "../../src/library/precompiled.js";

// V8 would compile a function only when it is first called. Bytecode is taken only under the flags that it was saved with.
setFlagsFromString("--no-lazy");
const scripts = process.argv.slice(2).map((file) => ({ file, script: scriptOf(file) }));
setFlagsFromString("--lazy");
for (const { file, script } of scripts) writeFileSync(`${file}.bytecode`, script.createCachedData());
