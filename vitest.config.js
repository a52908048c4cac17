import { defineConfig } from "vitest/config";

/** Those that run the bundle in dist/, which is built before them. */
const SLOW = ["test/{cli,library}/**/*.test.ts", "test/readme.test.ts"];
/** Searches and random comparisons that take many seconds each, and runs of TLC. `npm run test:long` runs them. */
const LONG = ["test/**/*.long.test.ts"];
const common = { testTimeout: 60_000, experimental: { fsModuleCache: true } };

export default defineConfig({
  test: {
    // By default one core is left idle, which doubles the time on a machine with two.
    maxWorkers: "100%",
    projects: [
      { test: { ...common, name: "fast", include: ["test/**/*.test.ts"], exclude: [...SLOW, ...LONG] } },
      { test: { ...common, name: "long", include: LONG, globalSetup: "test/build.ts" } },
      { test: { ...common, name: "slow", include: SLOW, exclude: LONG, globalSetup: "test/build.ts" } },
    ],
  },
});
