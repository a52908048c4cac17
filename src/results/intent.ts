/** What a result says of the search for the answer that was meant. */
import type { ItfTrace } from "./results.js";

/** Each role has the names of what was taken to have it. */
export interface AssumedRoles {
  /** The sets of processes. */
  readonly nodes: readonly string[];
  readonly channels: readonly string[];
  readonly ghosts: readonly string[];
  readonly bounds: readonly string[];
  readonly shared: readonly string[];
  /** Actions. */
  readonly environment: readonly string[];
}

/** An answer on an instance that differs from the main one in one constant. */
export interface NeighbourCheck {
  /** The assignment, as in a cfg. */
  readonly change: string;
  /** With "partial", no violation was found within the budget. */
  readonly status: "ok" | "partial" | "fails";
  readonly distinctStates: number;
}

export interface IntentFindings {
  /** How far the answer looks: see docs/guide/roles.md. */
  readonly horizon: "own" | "observed" | "shared" | "remote" | "all";
  /** The parts of it, as TLA+ text, that are past what their process knows. */
  readonly beyond: readonly string[];
  /** It is shown that guards which see no more, and allow these steps and another, are unsafe on the main cfg. */
  readonly maximal: boolean;
  readonly neighbours: readonly NeighbourCheck[];
}

export interface DistinguishingRun extends ExampleRun {
  /** Which answer has the run. The other cannot take its last step. */
  readonly onlyIn: "first" | "this";
}

export interface ExampleRun {
  /** Its steps, as `@possible` and `@never` take them. */
  readonly run: string;
  readonly trace: ItfTrace;
}
