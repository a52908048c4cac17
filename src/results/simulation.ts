/** What `simulate` returns. */

import type { Evidence, Failed, ItfTrace, Limited, ReportedViolation, Usage } from "./results.js";

export interface SimulationCounts {
  readonly runs: number;
  readonly steps: number;
  /** The most steps of any run. */
  readonly longest: number;
  /** By action, the steps that it took. */
  readonly coverage: Readonly<Record<string, number>>;
}

export interface SimulationProgress extends SimulationCounts {
  readonly kind: "simulation";
  readonly states: 0;
}

export interface SimulatedViolation {
  readonly status: "violated";
  readonly violation: ReportedViolation;
  readonly trace: ItfTrace;
  /** The number of the run, from 1, and its steps before it was shortened. */
  readonly run: { readonly number: number; readonly steps: number };
}

export type SimulationAnswer = Evidence &
  SimulationCounts & {
    /** The same seed gives the same runs, whatever the number of workers. */
    readonly seed: number;
    readonly depth: number;
    readonly stats: Usage;
  } & ({ readonly status: "no-violation-found" } | SimulatedViolation);

export type SimulationResult = SimulationAnswer | Limited<SimulationAnswer, Usage> | Failed<SimulationAnswer>;
