import type { Interpretation, Term } from "../sketch/grammar/grammar.js";
import type { Value } from "../tla/values/value.js";

/** The value of a term, or FAILED. `bound` has the values of its non-terminal's bound names; the start has none. */
export function evaluateTerm(term: Term, at: Interpretation, bound: readonly Value[] = []): Value {
  return term.production.evaluate(at, bound, (slot, inner) => evaluateTerm(term.operands[slot], at, inner));
}
