import { defineConfig } from "vitest/config";

/** These tests run the bundle in dist/, so it is built before them. */
const BUILT = ["test/{cli,library}/**/*.test.ts", "test/{readme,tutorial}.test.ts"];
const testTimeout = 60_000;

export default defineConfig({
  test: {
    // By default one core is left idle, which doubles the time on a machine with two.
    maxWorkers: "100%",
    projects: [
      { test: { name: "source", include: ["test/**/*.test.ts"], exclude: BUILT, testTimeout } },
      { test: { name: "built", include: BUILT, globalSetup: "test/build.ts", testTimeout } },
    ],
  },
});
