/** What `checkSuite` returns. */

import type { CheckResult, Failed, Usage } from "./results.js";

export interface SuiteCheck {
  readonly spec: string;
  readonly config: string;
  /** One value of each constant that was given any. */
  readonly constants: readonly string[];
  /** `ok`, or a kind of violation with or without a name. It is what follows `@expect` in the cfg. */
  readonly expected: string;
  readonly asExpected: boolean;
  readonly result: CheckResult;
}

export interface SuiteAnswer {
  /** `ok` if each verdict is the expected one. Otherwise the worst of those that are not, in the order below. */
  readonly status: "ok" | "limit" | "violated" | "error";
  readonly checks: readonly SuiteCheck[];
  /** The cfgs of sketches, which need `synthesize`. */
  readonly skipped: readonly string[];
  readonly stats: Usage;
}

export type SuiteResult = SuiteAnswer | Failed;
