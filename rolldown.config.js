import { defineConfig } from "rolldown";

// Dependencies are bundled too: reading their hundreds of files would take longer than checking a small model.
export default defineConfig({
  input: { cli: "src/cli/main.ts", index: "src/index.ts", worker: "src/library/worker.ts" },
  platform: "node",
  transform: { target: "node20" },
  output: {
    dir: "dist",
    format: "esm",
    chunkFileNames: "chunks/[name].js",
    // V8 folds a top-level `const`, such as the heap of values, into compiled code. It cannot fold a `var`.
    topLevelVar: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});
