/** Bundles for a quick start: reading the dependencies' hundreds of files would take longer than a small check. */
import { createRequire } from "node:module";
import { defineConfig } from "rolldown";

/** On loading, antlr4ng builds the lexer of its XPath support, which nothing here uses. That takes 30 ms. */
const withoutXPath = {
  name: "without-xpath",
  transform: {
    filter: { id: /antlr4ng/ },
    handler: (code) => code.replace("_XPathLexer._ATN.decisionToState", "[]"),
  },
};

const bundle = (input, chunks, format = "esm", extension = "js") => ({
  input,
  platform: "node",
  plugins: [withoutXPath],
  // yargs asks for later versions of string-width, whose Unicode tables add 0.1 s to every start.
  resolve: { alias: { "string-width": createRequire(import.meta.url).resolve("string-width") } },
  transform: { target: "node20" },
  output: {
    dir: "dist",
    format,
    strict: true,
    entryFileNames: `[name].${extension}`,
    chunkFileNames: `${chunks}/[name].${extension}`,
    // Less text to scan. Names are kept for profiles.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: true } },
    // V8 folds a top-level `const`, such as the heap of values, into compiled code. It cannot fold a `var`.
    topLevelVar: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});

// Each is bundled on its own, as sharing code would split it into many small files.
export default defineConfig([
  bundle({ cli: "src/cli/main.ts" }, "cli"),
  bundle({ index: "src/index.ts" }, "library"),
  // As CommonJS, the thread need not start the loader of ES modules, nor load what Node's own modules export lazily.
  bundle({ worker: "src/library/worker.ts" }, "worker", "cjs", "cjs"),
]);
