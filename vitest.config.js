import { defineConfig } from "vitest/config";

/** These tests run the bundle in dist/, so it is built before them. */
const BUILT = ["test/{cli,library}/**/*.test.ts", "test/{readme,tutorial}.test.ts"];
const testTimeout = 60_000;

export default defineConfig({
  test: {
    projects: [
      { test: { name: "source", include: ["test/**/*.test.ts"], exclude: BUILT, testTimeout } },
      { test: { name: "built", include: BUILT, globalSetup: "test/build.ts", testTimeout } },
    ],
  },
});
