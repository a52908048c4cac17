/** A spec with holes, on each of the instances that a completion must pass. */

import type { StatedRun } from "../check/stated-runs.js";
import type { Candidate } from "../check/verifier.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { Compiled } from "../tla/eval/evaluator.js";
import type { Model } from "../tla/model/model.js";
import type { Roles } from "../tla/roles/roles.js";
import type { Source, Span } from "../tla/source.js";
import type * as ast from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import type { Value } from "../tla/values/value.js";
import type { Grammar, Term } from "./grammar/grammar.js";
import type { Derivation, Rule } from "./grammar/rules.js";

export interface Hole {
  readonly name: string;
  /** A pre-hole is a condition, and a post-hole gives a value to an update. */
  readonly kind: "pre" | "post";
  /** The definition that it stands in. */
  readonly action: string;
  readonly span: Span;
  readonly grammar: Grammar;
  /** The variables whose new values it has a part in, as bits by index. */
  readonly updates: bigint;
  /** Set if it was given no grammar, and has one from the spec. */
  readonly derived?: Derivation;
}

export interface Completion {
  /** For each hole, TLA+ text that is valid in its place. */
  readonly expressions: readonly string[];
  /** All of the user's modules, root first, with the holes filled. */
  readonly sources: readonly Source[];
  /** About expressions that read the state of another node. */
  readonly warnings: readonly Diagnostic[];
}

export interface Sketch {
  /** A hole's position here is the `index` of its node in every model. */
  readonly holes: readonly Hole[];
  /** The model of the main cfg, then those of the extra checks. */
  readonly models: readonly Model[];
  /** Groups of holes that are adjacent guards of one conjunction and share a grammar. */
  readonly interchangeable: readonly (readonly number[])[];
  /** From holes.json: the text of state predicates of the main model that a completion must reach. */
  readonly reach: readonly string[];
  /** What the comments `@possible` and `@never` say of the main model. */
  readonly runs: readonly StatedRun[];
  readonly warnings: readonly Diagnostic[];
  /** How the spec was read, if some grammar is derived. */
  readonly roles?: Roles;
  /** The text of a holes.json for this sketch, with every grammar written out. `rulesOf` picks from a derived one. */
  holesFile(rulesOf?: (derivation: Derivation) => readonly Rule[]): string;
  /**
   * The sketch with one more model, for a cfg that differs from the main one only in its constants. The grammars can be
   * evaluated there, but what they claim of their types is not proved for it.
   */
  withModel(config: Config): Sketch;
  /** See `Filler.compile`. */
  compile(hole: number, expr: ast.Expr, bound: readonly string[], instance: number): Compiled<Value> | undefined;
  /** Whether some completion, once written in, may make a CHOOSE pick otherwise than in this thread. */
  mayReorder(): boolean;
  /** One term for each hole, as a checker of `models[instance]` takes them. */
  candidate(terms: readonly Term[], instance: number): Candidate;
  syntaxOf(terms: readonly Term[]): ast.Expr[];
  /** The guards that the text of a candidate has shielded, as TLC might fail on them otherwise. */
  mayNeedShield(terms: readonly Term[], instance: number): number[];
  /** A guard in `shielded` is written so that TLC evaluates it as a value, and stops at the first disjunct that holds. */
  complete(terms: readonly Term[], shielded: readonly number[]): Completion;
}
