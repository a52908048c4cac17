/** Bundles for a quick start: reading the dependencies' hundreds of files would take longer than a small check. */
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { defineConfig } from "rolldown";

/** On loading, antlr4ng builds the lexer of its XPath support, which nothing here uses. That takes 30 ms. */
const withoutXPath = {
  name: "without-xpath",
  transform: {
    filter: { id: /antlr4ng/ },
    handler: (code) => code.replace("_XPathLexer._ATN.decisionToState", "[]"),
  },
};

/** Writes each chunk's bytecode beside it, for src/library/precompiled.ts. */
const withBytecode = {
  name: "with-bytecode",
  writeBundle({ dir }, chunks) {
    const files = Object.keys(chunks).map((name) => resolve(dir, name));
    execFileSync(process.execPath, ["--import", "tsx", "tools/build/precompile.ts", ...files]);
  },
};

const bundle = (input, dir, format, plugins = []) => ({
  input,
  platform: "node",
  plugins: [withoutXPath, ...plugins],
  // yargs asks for later versions of string-width, whose Unicode tables add 0.1 s to every start.
  resolve: { alias: { "string-width": createRequire(import.meta.url).resolve("string-width") } },
  // yargs resolves modules only for configuration files, which it is never given.
  transform: { target: "node20", define: { "import.meta.resolve": "undefined" } },
  output: {
    dir,
    format,
    strict: true,
    entryFileNames: format === "cjs" ? "[name].cjs" : "[name].js",
    chunkFileNames: "[name].cjs",
    dynamicImportInCjs: false,
    // Less text to scan. Names are kept for profiles.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
    // V8 folds a top-level `const`, such as the heap of values, into compiled code. It cannot fold a `var`.
    topLevelVar: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});

// Each is bundled on its own, as sharing code would split it into many small files.
export default defineConfig([
  bundle({ index: "src/index.ts" }, "dist", "esm"),
  bundle({ cli: "src/cli/main.ts" }, "dist", "esm"),
  bundle({ start: "src/cli/start.ts" }, "dist/cli", "cjs", [withBytecode]),
  // As CommonJS, the thread need not start the loader of ES modules, nor load what Node's own modules export lazily.
  bundle({ worker: "src/library/worker-main.ts" }, "dist", "cjs"),
  bundle({ worker: "src/library/worker.ts" }, "dist/worker", "cjs", [withBytecode]),
]);
