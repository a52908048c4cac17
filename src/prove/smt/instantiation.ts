/**
 * Weakens a query so that Z3 cannot loop. A `\A` with a `\E` inside makes a new term of each term that it is given. So each
 * such `\A` is replaced by its instances at the terms that the query has, and each `\E` by a new constant.
 */
import { cached } from "../../tla/cached.js";
import { canonical, type Sort } from "../logic/sorts.js";
import { and, conjunctsIn, not, or, pairing, substitute, type Term, TRUTH } from "../logic/terms.js";
import { fresh, subterms } from "../logic/walk.js";

const hasWitness: (formula: Term) => boolean = cached(
  ({ op, args }: Term) =>
    op === "exists" || ((op === "and" || op === "or" || op === "forall") && args.some(hasWitness)),
);

/** Past this many instances, a `\A` is left out. */
const MAX_INSTANCES = 5000;

/** The constants are free variables. `axioms` are instantiated last, at the quorums that the formulas speak of. */
export function instantiated(
  formulas: readonly Term[],
  axioms: readonly Term[],
  rounds: number,
): { formulas: Term[]; axioms: Term[] } {
  const constants = new Set(formulas.flatMap(({ free }) => free));
  let left = MAX_INSTANCES;
  const witnessed = cached(({ args: [bound, body] }: Term) => {
    const [witness] = fresh([bound]);
    constants.add(witness);
    return substitute(body, pairing([bound], [witness]));
  });
  const expanded = (formula: Term, atForall: (formula: Term) => Term): Term => {
    const { op, args } = formula;
    if (!hasWitness(formula)) return formula;
    if (op === "exists") return expanded(witnessed(formula), atForall);
    return op === "forall" ? atForall(formula) : (op === "and" ? and : or)(...args.map((it) => expanded(it, atForall)));
  };
  const groundIn = (roots: readonly Term[]) =>
    subterms(roots).filter(({ free, op }) => op !== "ite" && free.every((it) => constants.has(it)));
  const instances = (formula: Term, values: readonly Term[], atForall: (formula: Term) => Term) => {
    const [bound, body] = formula.args;
    left -= values.length;
    return left < 0 ? TRUTH : and(...values.map((it) => expanded(substitute(body, pairing([bound], [it])), atForall)));
  };
  const start = formulas.map((it) => expanded(it, (own) => own));
  let result = start;
  for (let round = 0; round < rounds; round++) {
    // Elements first, as their instances name more sets.
    for (const isOfSets of [false, true]) {
      const ground = groundIn(result);
      const valuesOf = cached((sort: Sort) =>
        ground.filter((it) => canonical(it.sort) === sort && (it.op !== "number" || sort.kind !== "int")),
      );
      const atForall = (formula: Term): Term => {
        const { sort } = formula.args[0];
        return sort.kind === "subsets" && !isOfSets ? formula : instances(formula, valuesOf(canonical(sort)), atForall);
      };
      result = (isOfSets ? result : start).map((it) => expanded(it, atForall));
    }
  }
  const ground = groundIn(result);
  const asserted = new Set(result.flatMap(positiveAtoms));
  const isQuorumTest = (it: Term) =>
    it.op === "apply" &&
    it.args.length > 0 &&
    it.args.every(({ sort }) => sort.kind === "subsets") &&
    it.free.every((own) => constants.has(own));
  const atForall = (formula: Term): Term => {
    const [bound, body] = formula.args;
    const isIdle = (value: Term) =>
      conjunctsIn(not(substitute(body, pairing([bound], [value])))).some((it) => isQuorumTest(it) && !asserted.has(it));
    return instances(
      formula,
      ground.filter((it) => canonical(it.sort) === canonical(bound.sort) && !isIdle(it)),
      atForall,
    );
  };
  return { formulas: result, axioms: axioms.map((it) => expanded(it, atForall)) };
}

function positiveAtoms(formula: Term): Term[] {
  return formula.op === "and" || formula.op === "or" ? formula.args.flatMap(positiveAtoms) : [formula];
}
