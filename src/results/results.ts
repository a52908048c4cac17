/** What the library returns and `--json` prints: plain data, which can cross threads. */

import type { Extent } from "../check/verifier.js";
import type { Reason } from "../check/why/reasons.js";
import type { Starved } from "../check/why/starved.js";
import type { Diagnostic, Limit } from "../tla/diagnostic.js";
import type { FaultStep } from "./attack.js";
import type { AssumedRoles, DistinguishingRun, IntentFindings } from "./intent.js";
import type { ProofResult } from "./proof.js";
import type { SimulationProgress } from "./simulation.js";

/** A value in the Informal Trace Format (Apalache's ADR 15). */
export type ItfValue = boolean | string | readonly ItfValue[] | { readonly [field: string]: ItfValue };

/** A variable or a part of one, such as `log[n1]`, and its new value, both as TLA+ text. */
export interface Change {
  readonly path: string;
  readonly value: string;
  /** Of a set or function that keeps part of what it had: the set or function of what is new, and the set of what is gone. */
  readonly added?: string;
  readonly removed?: string;
}

export interface StepMeta {
  readonly action?: string;
  readonly arguments?: Readonly<Record<string, ItfValue>>;
  /** The action with its arguments, as TLA+ text. */
  readonly label?: string;
  /** The step of a PlusCal algorithm that the action is the translation of. */
  readonly pluscal?: {
    readonly process?: string;
    readonly label: string;
    readonly file: string;
    readonly line: number;
  };
  /** The step is one of the attacker that `faults` adds. */
  readonly attacker?: true;
  /** What such a step does. */
  readonly fault?: FaultStep;
  /** What differs from the state before; all of the first state. With an ALIAS, its fields stand for the variables. */
  readonly changes: readonly Change[];
}

export interface ItfState {
  readonly "#meta": StepMeta & { readonly index: number };
  readonly [variable: string]: unknown;
}

/** Its end is its last character. */
export interface ActionPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface ItfTrace {
  readonly "#meta": {
    readonly format: "ITF";
    readonly source: string;
    /** The step from the last state to `loop`. A lasso without it stutters in its last state. */
    readonly back?: StepMeta;
    /** Where the bodies of the steps' actions are, by name. */
    readonly actions?: Readonly<Record<string, ActionPlace>>;
  };
  readonly vars: readonly string[];
  readonly states: readonly ItfState[];
  readonly loop?: number;
}

/** One checker's verdict on one instance. */
export interface Verification {
  readonly checker: "embedded" | "tlc";
  /** The name of the cfg file. */
  readonly config: string;
  /** The cfg's assignments, as TLA+ text. */
  readonly constants: readonly string[];
  /** The names of its invariants and properties, and "no deadlock" if that is checked. */
  readonly claims: readonly string[];
  readonly distinctStates: number;
}

export interface ReportedViolation {
  readonly kind:
    | "invariant"
    | "deadlock"
    | "property"
    | "assumption"
    | "assert"
    | "postcondition"
    | "reach"
    | "possible"
    | "never";
  /** The name in the cfg, that of the assumption, the predicate that no state satisfies, or the stated run. */
  readonly name?: string;
  /** The conjunct, assumption or Assert that is false. */
  readonly detail?: Diagnostic;
  /** From the claim inwards, to the values that make it false. */
  readonly because?: readonly Reason[];
  /** Of a lasso: the actions that its loop enables and never takes, each with the fairness that would rule the loop out. */
  readonly starved?: readonly Starved[];
}

/** What every answer has. */
export interface Evidence {
  readonly verifiedBy: readonly Verification[];
  readonly warnings: readonly Diagnostic[];
  /** The files that the run wrote. */
  readonly written: readonly string[];
}

export interface Usage {
  readonly seconds: number;
  /** The most resident memory of the whole process so far. */
  readonly peakMegabytes: number;
}

export interface Witness {
  readonly predicate: string;
  /** Absent if the search met no state that satisfies the predicate. */
  readonly trace?: ItfTrace;
}

/** The verdict on one invariant or property, or on deadlock. */
export interface ClaimVerdict {
  readonly kind: "invariant" | "property" | "deadlock";
  readonly name?: string;
  readonly holds: boolean;
  readonly violation?: ReportedViolation;
  readonly trace?: ItfTrace;
}

/** A behaviour that goes wrong on one instance. */
export interface Counterexample {
  readonly config: string;
  readonly violation: ReportedViolation;
  readonly trace: ItfTrace;
  /** What it refuted: for each hole or edited place, TLA+ text. */
  readonly candidate?: Readonly<Record<string, string>>;
}

/** A behaviour that ends where an expression has no value. */
export interface FailedEvaluation extends Omit<Counterexample, "violation"> {
  readonly diagnostic: Diagnostic;
}

/** What candidates were refuted by. One that misses a predicate to reach has a trace without states. */
export interface Refutations {
  readonly counterexamples: readonly Counterexample[];
  readonly failures?: readonly FailedEvaluation[];
}

export type CheckAnswer = Evidence & {
  readonly distinctStates: number;
  readonly extent?: Extent;
  readonly stats: Usage;
  /** The counterexample, or for a spec that holds the first witness. */
  readonly trace?: ItfTrace;
  readonly witnesses?: readonly Witness[];
  /** With `all`. */
  readonly claims?: readonly ClaimVerdict[];
} & ({ readonly status: "ok" } | { readonly status: "violated"; readonly violation: ReportedViolation });

export interface SearchStats extends Usage {
  readonly holes: number;
  /** The bound on the total size of the expressions that the search had reached. */
  readonly size: number;
  /** Expressions built. */
  readonly generated: number;
  /** Candidates given to a checker. */
  readonly modelChecked: number;
  /** Candidates whose check was put off, and is still undecided. */
  readonly postponed: number;
}

export interface Solution {
  readonly holes: Readonly<Record<string, string>>;
  /** The total size of the expressions. */
  readonly size: number;
  readonly diff: string;
  /** Where the paths of the diff start, if not in the working folder. */
  readonly diffFolder?: string;
  readonly verifiedBy: readonly Verification[];
  /** Those about this completion. */
  readonly warnings: readonly Diagnostic[];
  /** How it differs from the first, if a short run shows that. */
  readonly difference?: DistinguishingRun;
}

/** What happens with TRUE in the place of a synthesized guard. It is "unknown" if that check did not finish. */
export type GuardExplanation = { readonly hole: string } & (
  | { readonly status: "not-needed" | "unknown" }
  | {
      readonly status: "needed";
      readonly without: Counterexample | FailedEvaluation;
      /** No shorter trace violates safety on that instance. It is never claimed of a lasso. */
      readonly shortest: boolean;
    }
);

export interface Solved extends Evidence {
  readonly status: "solved";
  /** For each hole, TLA+ text that is valid in its place. */
  readonly holes: Readonly<Record<string, string>>;
  /** No completion of a smaller total size is right, not even one in which an action does nothing. */
  readonly least: boolean;
  /** A smaller completion that is right, and the actions that do nothing in it. */
  readonly passedOver?: { readonly holes: Readonly<Record<string, string>>; readonly idleActions: readonly string[] };
  /** How the spec was read, if some grammar was derived. */
  readonly roles?: AssumedRoles;
  /** Unless the smallest completion was asked for. */
  readonly intent?: IntentFindings;
  /** Without `solutions`: other good completions that the search came across, and that behave otherwise. */
  readonly alternatives?: readonly Solution[];
  /** With `solutions`: each has a state graph of its own. The best is first, and is the one above. */
  readonly solutions?: readonly Solution[];
  /** With `solutions`: it is proved that every right completion has the state graph of one of them. */
  readonly allSolutions?: boolean;
  /** With `explain`: one for each hole that is a guard. */
  readonly guards?: readonly GuardExplanation[];
  /** With `prove`: the attempt to prove this answer. */
  readonly proof?: ProofResult;
  /** The completion as a unified diff of the user's files. */
  readonly diff?: string;
  readonly diffFolder?: Solution["diffFolder"];
  /** With `keepCounterexamples`: some of those that drove the search, in their order. */
  readonly counterexamples?: readonly Counterexample[];
  /** Those among them that end where an expression has no value. */
  readonly failures?: readonly FailedEvaluation[];
  readonly stats: SearchStats;
}

export interface Unrealizable extends Evidence {
  readonly status: "unrealizable";
  /** A failure that no hole has a part in, if that is the reason. */
  readonly regardless?: Counterexample;
  /** With `explain`, a few that no completion escapes together; else as for a solved sketch. */
  readonly counterexamples?: readonly Counterexample[];
  /** Those among them that end where an expression has no value. */
  readonly failures?: readonly FailedEvaluation[];
  /** With `explain`. If `minimal`, some completion escapes the rest without any one of them. */
  readonly core?: { readonly minimal: boolean };
  /** The predicates that a completion had to reach. */
  readonly reach?: readonly string[];
  /** The holes whose grammars were derived, and the text of a holes.json with the grammars that the verdict is about. */
  readonly derived?: { readonly holes: readonly string[]; readonly holesFile: string };
  readonly stats: SearchStats;
}

export type SynthesisAnswer = Solved | Unrealizable;

export interface LimitReached {
  readonly kind: Limit;
  readonly message: string;
  /** The expression that reached the limit. */
  readonly detail?: Diagnostic;
}

export interface Stall {
  /** The candidate that came through the most states before it went wrong. */
  readonly closest?: Counterexample | FailedEvaluation;
  /** A variable that grew all along the deepest path of a candidate whose check did not end. */
  readonly growing?: { readonly variable: string; readonly candidate: Readonly<Record<string, string>> };
}

/** The run stopped early, which says nothing about the spec. */
export interface Limited<Answer, Stats> {
  readonly status: "limit";
  readonly limit: LimitReached;
  /** Of the check that was under way. */
  readonly distinctStates: number;
  readonly warnings: readonly Diagnostic[];
  readonly stats: Stats;
  /** Of `check`: no invariant or action property is violated within this many steps. */
  readonly safeSteps?: number;
  /** Why a search has no answer so far. */
  readonly stall?: Stall;
  /** The answer, if the limit came after it: while TLC was confirming it, or a better one was looked for. */
  readonly answer?: Answer;
}

export interface Failed<Answer = never> {
  readonly status: "error";
  /** Who is at fault: the user's input, an outside tool, or Scythe. */
  readonly cause: "input" | "tool" | "internal";
  readonly diagnostics: readonly Diagnostic[];
  /** The behaviour that led to an expression without a value. */
  readonly trace?: ItfTrace;
  /** The invariant or action property that the expression is part of. */
  readonly claim?: string;
  /** The answer, if the error came after it, while it was being written or confirmed. */
  readonly answer?: Answer;
}

export type CheckResult = CheckAnswer | Limited<CheckAnswer, Usage> | Failed<CheckAnswer>;
export type SynthesisResult = SynthesisAnswer | Limited<SynthesisAnswer, SearchStats> | Failed<SynthesisAnswer>;

export interface CheckProgress {
  readonly kind: "check";
  readonly checker: Verification["checker"];
  readonly config: string;
  readonly states: number;
  /** No invariant or action property is violated within this many steps. */
  readonly safeSteps?: number;
}

export interface SynthesisProgress extends Omit<SearchStats, keyof Usage> {
  readonly kind: "search";
  /** The instance that is being checked, and its distinct states so far. */
  readonly config: string;
  readonly states: number;
}

export interface ProofProgress {
  readonly kind: "proof";
  readonly states: 0;
}

export type Progress = CheckProgress | SynthesisProgress | ProofProgress | SimulationProgress;

export type ProgressEvent<Answer> =
  | Progress
  /** Something that should not wait for the end of the run. A result of status `limit` has it too. */
  | { readonly kind: "warning"; readonly warning: Diagnostic }
  /** A search has no answer yet. A result of status `limit` has the last of these. */
  | { readonly kind: "stall"; readonly stall: Stall }
  /** Output of the spec's Print or PrintT. */
  | { readonly kind: "print"; readonly text: string }
  /** Distributed TLC waits for workers, which are started with this command. */
  | { readonly kind: "distributed"; readonly workerCommand: string }
  /** This answer is right, and the search goes on for a better or fuller one. */
  | { readonly kind: "provisional"; readonly answer: Answer }
  /** The answer is known, and is yet to be written and confirmed. */
  | { readonly kind: "answer"; readonly answer: Answer };

/** What `deriveGrammars` returns. */
export interface GrammarAnswer extends Evidence {
  readonly status: "ok";
  /** The text of a holes.json. */
  readonly holesFile: string;
  readonly stats: Usage;
}

export type GrammarResult = GrammarAnswer | Limited<GrammarAnswer, Usage> | Failed<GrammarAnswer>;

/** What `translate` returns. */
export interface TranslationAnswer extends Evidence {
  readonly status: "ok";
  /** The whole module, with the new translation in it. */
  readonly module: string;
  readonly stats: Usage;
}

export type TranslationResult = TranslationAnswer | Limited<TranslationAnswer, Usage> | Failed<TranslationAnswer>;
