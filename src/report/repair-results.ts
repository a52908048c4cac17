/** What `repair` returns. */
import type { Counterexample, Evidence, Failed, Limited, SearchStats } from "./results.js";

export interface Edit {
  readonly file: string;
  readonly action: string;
  /** TLA+ text. It is empty before a guard is added, and after one is dropped. */
  readonly before: string;
  readonly after: string;
}

export interface Repair {
  readonly edits: readonly Edit[];
  /** A unified diff that `git apply` takes. */
  readonly diff: string;
}

export type RepairAnswer = Evidence & {
  readonly stats: SearchStats;
  /** How the spec fails as it stands. */
  readonly original?: Counterexample;
  /** With `keepCounterexamples`: some of those that drove the search, in their order. */
  readonly counterexamples?: readonly Counterexample[];
} & (
    | ({ readonly status: "repaired" } & Repair)
    | { readonly status: "already-correct" }
    | { readonly status: "not-found" }
  );

export type RepairResult = RepairAnswer | Limited<RepairAnswer, SearchStats> | Failed<RepairAnswer>;
