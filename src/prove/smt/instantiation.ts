/**
 * Weakens a query so that Z3 cannot loop. A `\A` with a `\E` inside makes a new term of each term that it is given. That ends if
 * the sorts have an order in which the new term always comes later (Padon et al., OOPSLA 2017). Each other such `\A` is
 * replaced by its instances at the terms that the query has, and the `\E` in them by new constants.
 */

import { cached } from "../../tla/cached.js";
import type { Vocabulary } from "../encode/vocabulary.js";
import { canonical, type Sort } from "../logic/sorts.js";
import {
  and,
  conjunctsIn,
  eq,
  exists,
  forall,
  not,
  or,
  pairing,
  substitute,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import { fresh, patternOf, subterms } from "../logic/walk.js";

/** Past this many instances in one round, a `\A` is left out. */
const MAX_INSTANCES = 4000;

export interface Breadth {
  /** Each round instantiates at the witnesses of the one before. */
  readonly rounds: number;
  /** Of these sorts, only what the step chooses or stores is used, and not every term. */
  readonly sparing: readonly Sort["kind"][];
  /** Quorums make many witnesses. Unless this is set, of a `\A` over two members only the second is given those. */
  readonly keepsPairs?: boolean;
  /** An element is used even if the query does not yet speak of its set, such as `config[n]`. */
  readonly bringsSets?: boolean;
  /** Every `\A` over numbers is instantiated, so that Z3 does not try the numbers of all the witnesses. */
  readonly groundsNumbers?: boolean;
}

export class Instantiator {
  /** Free variables stand for constants. */
  private readonly constants = new Set<Term>();
  private readonly witnesses = new Map<string, Term>();
  private left = 0;
  /** Some `\A` has been replaced. */
  hasWeakened = false;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly breadth: Breadth,
  ) {}

  /** The `background` is instantiated last, at the quorums that the formulas speak of. */
  weakened(formulas: readonly Term[], background: readonly Term[]): Term[] {
    for (const it of formulas.flatMap(({ free }) => free)) this.constants.add(it);
    const start = formulas.map((it) => this.expanded(it, () => undefined));
    let [result, axioms] = [start, background.map((it) => this.expanded(it, () => undefined))];
    for (let round = 0; round < this.breadth.rounds; round++) {
      this.left = MAX_INSTANCES;
      // Elements come first, as their instances name more sets.
      const elements = this.groundIn([...result, ...axioms]);
      const known = new Set(subterms(start));
      const bringsSet = ({ args: [bound, body] }: Term, value: Term) =>
        subterms([body]).some(
          (it) =>
            it.op === "apply" &&
            it.sort.kind === "subsets" &&
            it.free.length === 1 &&
            it.free[0] === bound &&
            !known.has(substitute(it, pairing([bound], [value]))),
        );
      const valuesFor = (it: Term) =>
        elements(it.args[0].sort).filter((value) => this.breadth.bringsSets || !bringsSet(it, value));
      result = start.map((it) =>
        this.expanded(it, (own) => (own.args[0].sort.kind === "subsets" ? undefined : valuesFor(own))),
      );
      const sets = this.groundIn([...result, ...axioms]);
      result = result.map((it) => this.expanded(it, ({ args: [{ sort }] }) => sets(sort)));
      const [all, asserted] = [
        this.groundIn([...result, ...axioms], true),
        new Set([...result, ...axioms].flatMap(positiveAtoms)),
      ];
      const isIdle = (instance: Term) =>
        conjunctsIn(not(instance)).some((it) => this.isQuorumTest(it) && !asserted.has(it));
      const relevant = ({ args: [bound, body] }: Term) =>
        all(bound.sort).filter((it) => !isIdle(substitute(body, pairing([bound], [it]))));
      axioms = background.map((it) => this.expanded(it, relevant));
    }
    return [...result, ...axioms];
  }

  /** The sets that have quorums come first, with their subsets. Numbers come last. */
  private rankOf(sort: Sort): number {
    const { subsets, sorts } = this.vocabulary;
    return sort.kind === "subsets" || subsets.has(sort)
      ? -1
      : sort.kind === "constant"
        ? sorts.indexOf(sort)
        : sorts.length;
  }

  /** Whether a `\E` in it has its variable, and is of a sort that comes no later. */
  private readonly mayLoop = cached(({ args: [bound, body] }: Term) =>
    subterms([body]).some(
      ({ op, args, free }) =>
        op === "exists" && free.includes(bound) && this.rankOf(args[0].sort) <= this.rankOf(bound.sort),
    ),
  );

  /** Formulas that differ only in their bound variables share a witness. */
  private witnessed(formula: Term): Term {
    const {
      args: [bound, body],
    } = formula;
    const key = patternOf(formula, []);
    const witness = this.witnesses.get(key) ?? fresh([bound])[0];
    this.witnesses.set(key, witness);
    this.constants.add(witness);
    return substitute(body, pairing([bound], [witness]));
  }

  private expanded(formula: Term, valuesFor: (universal: Term) => readonly Term[] | undefined): Term {
    const { op, args } = formula;
    if (op === "exists" && formula.free.every((it) => this.constants.has(it)))
      return this.expanded(this.witnessed(formula), valuesFor);
    if (op === "and" || op === "or")
      return (op === "and" ? and : or)(...args.map((it) => this.expanded(it, valuesFor)));
    if (op !== "forall") return formula;
    const isQuadratic =
      !this.breadth.keepsPairs &&
      this.vocabulary.subsets.has(args[0].sort) &&
      subterms([args[1]]).some(
        (it) => it.op === "forall" && it.args[0].sort === args[0].sort && it.free.includes(args[0]),
      );
    const unique = isQuadratic && withOneWitness(formula);
    if (unique) return this.expanded(unique, valuesFor);
    const isGrounded = this.breadth.groundsNumbers && args[0].sort.kind === "int" && this.vocabulary.subsets.size > 0;
    const values = isQuadratic || isGrounded || this.mayLoop(formula) ? valuesFor(formula) : undefined;
    if (values === undefined) return forall([args[0]], this.expanded(args[1], valuesFor));
    this.left -= values.length;
    this.hasWeakened = true;
    return this.left < 0
      ? TRUTH
      : and(...values.map((it) => this.expanded(substitute(args[1], pairing([args[0]], [it])), valuesFor)));
  }

  private groundIn(roots: readonly Term[], isWhole = false): (sort: Sort) => Term[] {
    const ground = subterms(roots).filter(
      ({ free, op, sort }) =>
        (op !== "ite" || sort.kind === "subsets") && op !== "number" && free.every((it) => this.constants.has(it)),
    );
    const stored = new Set(
      subterms(roots).flatMap(({ op, args, sort }) => (op === "ite" && sort.kind === "int" ? args[1] : [])),
    );
    const of = cached((sort: Sort) => {
      const isSpared = this.breadth.sparing.includes(sort.kind) && !isWhole;
      const own = ground.filter(
        (it) => canonical(it.sort) === sort && (!isSpared || it.op === "variable" || stored.has(it)),
      );
      return own.length > 0 ? own : [this.witnessOf(sort)];
    });
    return (sort) => of(canonical(sort));
  }

  /** No sort is empty. */
  private readonly witnessOf = cached((sort: Sort) => {
    const witness = variable(sort);
    this.constants.add(witness);
    return witness;
  });

  private isQuorumTest({ op, args, free }: Term): boolean {
    return (
      op === "apply" &&
      args.length > 0 &&
      args.every(({ sort }) => sort.kind === "subsets") &&
      free.every((it) => this.constants.has(it))
    );
  }
}

function positiveAtoms(formula: Term): Term[] {
  return formula.op === "and" || formula.op === "or" ? formula.args.flatMap(positiveAtoms) : [formula];
}

/** `\A x, y : D(x) /\ D(y) => x = y` as `\E z : \A x : D(x) => x = z`, if it has that form. */
const withOneWitness = cached(({ args: [x, body] }: Term): Term | undefined => {
  const cases = conjunctsIn(not(body));
  const inner = cases.find(({ op, args }) => op === "exists" && args[0].sort === x.sort);
  const [y, rest] = inner?.args ?? [];
  if (y === undefined || !conjunctsIn(rest).includes(not(eq(x, y)))) return undefined;
  const [first, second] = [
    and(...cases.filter((it) => it !== inner)),
    and(...conjunctsIn(rest).filter((it) => it !== not(eq(x, y)))),
  ];
  if (second.free.includes(x) || substitute(second, pairing([y], [x])) !== first) return undefined;
  return exists([y], forall([x], or(not(first), eq(x, y))));
});
