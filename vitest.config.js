import { defineConfig } from "vitest/config";

/** Those that run the bundle in dist/, which is built before them, and the long comparisons on random inputs. */
const SLOW = ["test/{cli,library}/**/*.test.ts", "test/{readme,tutorial}.test.ts", "test/**/*.slow.test.ts"];
const common = { testTimeout: 60_000, experimental: { fsModuleCache: true } };

export default defineConfig({
  test: {
    // By default one core is left idle, which doubles the time on a machine with two.
    maxWorkers: "100%",
    projects: [
      { test: { ...common, name: "fast", include: ["test/**/*.test.ts"], exclude: SLOW } },
      { test: { ...common, name: "slow", include: SLOW, globalSetup: "test/build.ts" } },
    ],
  },
});
