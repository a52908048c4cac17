/** A hole's grammar, checked and ready to enumerate. */
import type * as ast from "../../tla/syntax/ast.js";
import type { Value } from "../../tla/values/value.js";

/** All that the expressions of one grammar can read at one evaluation of a hole. */
export interface Interpretation {
  /** Which cfg gives the constants: 0 is the main one, the extra checks follow. */
  readonly instance: number;
  /** The values of `Grammar.variables`, then those of the hole's inputs (which may be FAILED). */
  readonly values: readonly Value[];
}

/** Holes with the same rules in the same scope share one object, and so their enumeration. */
export interface Grammar {
  /** The first is the start. Each derives something, and each is reachable from the start. */
  readonly nonTerminals: readonly NonTerminal[];
  /** The indices of the state variables that some production reads. */
  readonly variables: readonly number[];
}

/** A non-terminal that is used under different binders appears once for each set of bound names that it can read. */
export interface NonTerminal {
  readonly name: string;
  /** The names, bound by productions around it, whose values its expressions take. */
  readonly bound: readonly string[];
  /** What all its expressions are known to be when they do not fail. */
  readonly sort: "boolean" | "integer" | "set" | "other";
  /** What each of its productions adds to the size, beyond the usual. */
  readonly weight?: number;
  readonly productions: readonly Production[];
}

export interface Production {
  /** The production as written. */
  readonly template: ast.Expr;
  /** The non-terminals in the template, left to right, each with the `name` node that stands for it. */
  readonly slots: readonly { readonly nonTerminal: NonTerminal; readonly node: ast.Expr }[];
  /** It is only a non-terminal, and adds no size of its own. */
  readonly unit: boolean;
  /**
   * The canonical symbol, if the template is one operator of the language or of a standard module (not a user's, nor
   * overridden) applied to slots alone: `/\`, `~`, `=`, `\in`, `\cup`, `+`, `<`, and so on.
   */
  readonly operator?: string;
  /** It is proved not to fail where its operands do not. */
  readonly total: boolean;
  /**
   * Its value, or FAILED. `bound` has the values of its non-terminal's `bound`. `operand` gives a slot's value (or
   * FAILED) for the values of that slot's `bound`, and may itself evaluate productions on the same interpretation.
   */
  evaluate(at: Interpretation, bound: readonly Value[], operand: Operand): Value;
}

export type Operand = (slot: number, bound: readonly Value[]) => Value;

/** A derivation: one operand for each slot. */
export interface Term {
  readonly production: Production;
  readonly operands: readonly Term[];
  /** The number of productions in it that are not units, and the weights of all. */
  readonly size: number;
}
