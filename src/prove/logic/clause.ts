/** The form of a lemma. */
import { and, conjunctsIn, definedBy, forall, not, or, pairing, substitute, type Term, TRUTH } from "./terms.js";

/** For all values of its free variables, some premise is false or some conclusion is true. */
export interface Clause {
  readonly premises: readonly Term[];
  readonly conclusions: readonly Term[];
}

export function variablesOf({ premises, conclusions }: Clause): Term[] {
  return [...new Set([...premises, ...conclusions].flatMap(({ free }) => free))];
}

export function formulaOf(clause: Clause): Term {
  return forall(variablesOf(clause), or(...clause.premises.map(not), ...clause.conclusions));
}

/** Without the numbers that a premise gives a value to, which then need no quantifier. */
export function withoutDefined(clause: Clause): Clause {
  const premises = conjunctsIn(and(...clause.premises));
  for (const variable of variablesOf(clause).filter(({ sort }) => sort.kind === "int")) {
    const value = definedBy(premises, variable);
    const put = (terms: readonly Term[]) => terms.map((it) => substitute(it, pairing([variable], [value as Term])));
    // What gives the value must be tested before the value is used.
    const isFirst = (it: Term) => +!it.free.includes(variable);
    if (value)
      return withoutDefined({
        premises: put(premises.toSorted((a, b) => isFirst(b) - isFirst(a))).filter((it) => it !== TRUTH),
        conclusions: put(clause.conclusions),
      });
  }
  return clause;
}
