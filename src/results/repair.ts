/** What `repair` returns. */

import type { Diagnostic } from "../tla/diagnostic.js";
import type { AssumedRoles, DistinguishingRun, ExampleRun, NeighbourCheck } from "./intent.js";
import type { ProofResult } from "./proof.js";
import type {
  Counterexample,
  Evidence,
  Failed,
  FailedEvaluation,
  Limited,
  SearchStats,
  Verification,
} from "./results.js";

export interface Edit {
  readonly file: string;
  readonly action: string;
  /** TLA+ text. It is empty before a conjunct is added, and after one is dropped. */
  readonly before: string;
  readonly after: string;
  /** Of the place in the file as it was, from 1. */
  readonly line?: number;
  /** The PlusCal label that the action is translated from. */
  readonly label?: string;
  /** The variable that the action forgot, and that `after` gives a value to. */
  readonly omitted?: string;
}

/** How much a spec does on the main instance. */
export interface Behaviour {
  /** For the failing spec, it is absent if they are too many to count, or an expression has no value among them. */
  readonly distinctStates?: number;
  /** The actions that take a step; in the failing spec, before anything has gone wrong. */
  readonly actions: readonly string[];
  readonly idleActions: readonly string[];
}

export interface SuspectPlace {
  readonly file: string;
  readonly line: number;
  readonly action: string;
  /** TLA+ text. It is empty where a guard may be missing. */
  readonly text: string;
  /** From 0 to 1. */
  readonly suspicion: number;
}

export interface Tried {
  /** The places that an edit may change, and those among them that have a part in a counterexample. */
  readonly places: number;
  readonly suspects: number;
  readonly singleEdits: number;
  readonly pairsOfEdits: number;
  readonly sketches: number;
  /** Candidates that pass, but gut the protocol, pass vacuously, or miss a state or a run that was asked for. */
  readonly refused: number;
}

export interface Repair {
  readonly edits: readonly Edit[];
  /** A unified diff that `git apply` takes. */
  readonly diff: string;
  /** Where to apply it, if that is not the working folder. */
  readonly diffFolder?: string;
  readonly after?: Behaviour;
  /** Of what a sample of the failing spec's good runs does, the share that is still possible. */
  readonly kept?: number;
  /** A shortest of those runs whose last step is no longer possible. */
  readonly takesAway?: ExampleRun;
  /** Of the first repair. */
  readonly neighbours?: readonly NeighbourCheck[];
  /** Of each other repair. */
  readonly difference?: DistinguishingRun;
}

/** Two steps of one action that a guard would have to tell apart: one of the counterexample, and one of a good run. */
export interface RepairDilemma {
  readonly file: string;
  readonly line: number;
  readonly action: string;
  /** What its process sees in each, by expression, as TLA+ text. */
  readonly wrong: Readonly<Record<string, string>>;
  readonly right: Readonly<Record<string, string>>;
  /** Whether those differ. If not, the process lacks the information. */
  readonly isDistinguishable: boolean;
  /** The variables in which the two states differ. */
  readonly differing: readonly string[];
}

export interface RepairSolution extends Repair {
  readonly verifiedBy: readonly Verification[];
  /** Those about this repair. */
  readonly warnings: readonly Diagnostic[];
}

export type RepairAnswer = Evidence & {
  readonly stats: SearchStats;
  /** How the spec fails as it stands. */
  readonly original?: Counterexample;
  /** In the place of `original`, if an expression of the spec has no value. */
  readonly originalFailure?: FailedEvaluation;
  readonly before?: Behaviour;
  readonly tried?: Tried;
  readonly roles?: AssumedRoles;
  /** With `keepCounterexamples`: some of those that drove the search, in their order. */
  readonly counterexamples?: readonly Counterexample[];
} & (
    | (Repair & {
        readonly status: "repaired";
        /** With `prove`: the attempt to prove this answer. */
        readonly proof?: ProofResult;
        /** With `solutions`: each has a state graph of its own. The best is first, and is the one above. */
        readonly solutions?: readonly RepairSolution[];
        /** Without `solutions`: others that are nearly as good. */
        readonly alternatives?: readonly RepairSolution[];
      })
    | { readonly status: "already-correct"; readonly proof?: ProofResult }
    | {
        readonly status: "not-found";
        /** Most suspect first. */
        readonly suspects?: readonly SuspectPlace[];
        /** The smallest of the candidates that `tried.refused` counts. One may be right, if only the fault does more. */
        readonly refusedEdits?: readonly (readonly Edit[])[];
        readonly dilemma?: RepairDilemma;
        /** Why nothing was tried: the spec fails before any step, or no text that may be edited has a part in it. */
        readonly reason?: "before-any-step" | "nothing-to-edit";
      }
  );

export type RepairResult = RepairAnswer | Limited<RepairAnswer, SearchStats> | Failed<RepairAnswer>;
