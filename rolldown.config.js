/** Bundles for a quick start: reading the dependencies' hundreds of files would take longer than a small check. */
import { createRequire } from "node:module";
import { defineConfig } from "rolldown";

const bundle = (input, format, folder) => ({
  input,
  platform: "node",
  // yargs asks for later versions of string-width, whose Unicode tables add 0.1 s to every start.
  resolve: { alias: { "string-width": createRequire(import.meta.url).resolve("string-width") } },
  transform: {
    target: "node20",
    define: {
      // yargs resolves modules only for configuration files, which it is never given.
      "import.meta.resolve": "undefined",
      // write-file-atomic seeds the names of its temporary files with this, which an ES module lacks.
      __filename: "import.meta.url",
    },
  },
  output: {
    dir: "dist",
    format,
    strict: true,
    entryFileNames: format === "cjs" ? `${folder}/[name].cjs` : "[name].js",
    chunkFileNames: `${folder}/[name].${format === "cjs" ? "cjs" : "js"}`,
    dynamicImportInCjs: false,
    // Less text to scan. The names of functions are kept for profiles.
    minify: {
      compress: false,
      mangle: { toplevel: false, keepNames: true },
      codegen: { removeWhitespace: true, asciiOnly: true },
    },
    // V8 folds a top-level `const`, such as the heap of values, into compiled code. It cannot fold a `var`.
    topLevelVar: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});

// Each is bundled on its own, as sharing code would split it into many small files.
export default defineConfig([
  bundle({ index: "src/index.ts" }, "esm", "library"),
  bundle({ cli: "src/cli/main.ts" }, "esm", "cli"),
  bundle({ "scythe-tlc": "src/cli/stand-in/main.ts" }, "esm", "stand-in"),
  // As CommonJS, a thread need not start the loader of ES modules, nor load what Node's own modules export lazily.
  bundle({ worker: "src/library/worker.ts" }, "cjs", "worker"),
]);
