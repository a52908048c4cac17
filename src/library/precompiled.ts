/**
 * Loads the bundles with the bytecode that the build made of them. Parsing and compiling them would be a third of a
 * small run. V8 ignores bytecode from another version of Node, and compiles the text.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

const loaded = new Map<string, { exports: unknown }>();

/** The build and the loader must give V8 the same text. */
export function scriptOf(filename: string, cachedData?: Buffer): Script {
  const text = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(text, { filename, cachedData });
}

/** Runs a CommonJS chunk once, and returns its exports. */
export function loadPrecompiled(file: string): unknown {
  const module = loaded.get(file) ?? { exports: {} };
  if (loaded.has(file)) return module.exports;
  loaded.set(file, module);
  const folder = dirname(file);
  const builtin = createRequire(file);
  const load = (name: string) => (name.startsWith(".") ? loadPrecompiled(join(folder, name)) : builtin(name));
  scriptOf(file, readFileSync(`${file}.bytecode`)).runInThisContext()(module.exports, load, module, file, folder);
  return module.exports;
}
