/** The formulas that lemmas are clauses over, mined from the spec. */

import type { System } from "../encode/system.js";
import { tuplesOf } from "../finite/instance.js";
import { BOOL, canonical, type Sort } from "../logic/sorts.js";
import {
  and,
  applied,
  arithmetic,
  conjunctsIn,
  eq,
  exists,
  FALSITY,
  isBinder,
  less,
  not,
  numeral,
  pairing,
  rebuilt,
  substitute,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import { abstracted, fresh, patternOf, subterms } from "../logic/walk.js";
import { quorumFormulas } from "./quorums.js";

export interface Atom {
  /** Its free variables stand for those of a lemma. */
  readonly formula: Term;
  readonly weight: number;
  /** Only a lemma's conclusion may have it, as in a premise it says no more than its body. */
  readonly isProjection?: boolean;
}

/** What a reader must take in: a comparison of variables, a plain fact, a formula of the spec, a new quantifier. */
export const WEIGHTS = { comparison: 1, plain: 2, written: 3, invented: 4 } as const;
const MAX_VARIABLES = 5;

/** A symbol at any arguments, with the condition under which it has a value there. */
interface Reading {
  readonly term: Term;
  readonly presence: Term;
}

/** The richer language, `isWide`, has more quorum formulas, and successors of numbers. */
export function mineAtoms(system: System, isWide: boolean, isPrintable: (formula: Term) => boolean): Atom[] {
  const readings = (): Reading[] =>
    system.symbols.map((symbol) => {
      const args = fresh(symbol.params);
      return {
        term: applied(symbol, args),
        presence: substitute(system.presenceOf(symbol), pairing(symbol.params, args)),
      };
    });
  const facts = readings().flatMap((it) => factsAbout(it, system));
  const plain = [...facts, ...comparisons(readings(), readings())];
  const roots = [
    ...system.goals.map(({ formula }) => formula),
    ...system.transitions.flatMap(({ kind, guard, updates, isInitial }) =>
      kind === "step" && !isInitial ? [guard, ...updates.values()] : [],
    ),
  ];
  const parts = subterms(roots).filter(({ sort, op }) => sort === BOOL && !["and", "or", "not"].includes(op));
  const handles = () => readings().filter(({ term }) => term.sort.kind === "subsets");
  const stored = system.transitions.flatMap(({ updates }) => [...updates.values()].flatMap(valuesOf));
  const written = [
    ...parts,
    ...system.predicates,
    ...parts.filter(({ op }) => op === "=" || op === "<").map((it) => abstracted(it, ({ op }) => op === "apply").body),
  ].flatMap((it) => withHandles(it, stored, handles));
  const weighed = (weight: number, formulas: readonly Term[]) =>
    formulas.map((formula) => ({ formula, weight: weight + surchargeOf(formula) }));
  const quorums = quorumFormulas(system, plain, isWide);
  const sorts = new Set([...plain, ...written].flatMap(({ free }) => free.map(({ sort }) => canonical(sort))));
  const all: Atom[] = [
    ...weighed(WEIGHTS.comparison, [...sorts].flatMap(variableComparisons)),
    ...weighed(WEIGHTS.plain, plain),
    ...weighed(
      WEIGHTS.written,
      [...quorums.asked, ...written].map((it) => guarded(it, system)),
    ),
    ...weighed(WEIGHTS.written, quorums.traced).map((it) => ({ ...it, isProjection: true })),
    ...weighed(WEIGHTS.invented, [
      ...quorums.invented.map((it) => guarded(it, system)),
      ...(isWide ? successors([...sorts], readings, roots) : []),
    ]),
    ...weighed(WEIGHTS.invented, facts.flatMap(projections)),
  ];
  const isStored = (sort: Sort) =>
    system.symbols.some(({ role, params }) => role === "state" && params.some((it) => it.sort === sort));
  const seen = new Set<string>();
  return all.flatMap((atom) => {
    const formula = atom.formula.op === "not" || atom.formula.op === "forall" ? not(atom.formula) : atom.formula;
    const key = patternOf(formula);
    const isPlain =
      formula.free.length <= MAX_VARIABLES &&
      formula.free.every(({ sort }) => sort.kind !== "subsets" || isStored(sort));
    if (seen.has(key) || !isPlain || formula === TRUTH || formula === FALSITY || !isPrintable(formula)) return [];
    seen.add(key).add(patternOf(not(formula), formula.free));
    return {
      ...atom,
      formula,
      isProjection:
        atom.isProjection ||
        (formula.op === "exists" &&
          formula.args[0].sort.kind !== "subsets" &&
          !subterms([formula]).some(({ op }) => op === "forall" || op === "or")),
    };
  });
}

/** Each quantifier after those of a quorum formula costs more, and so does an order against a number or a bound, which is mostly true by accident. */
function surchargeOf(formula: Term): number {
  const count = (term: Term): number =>
    term.args.reduce((sum, it) => sum + count(it), +(term.op === "forall" || term.op === "exists"));
  const isAgainstNumber = ({ op, args }: Term) =>
    (op === "<" || op === "=") &&
    args.some((it) => it.op === "number" || it.symbol?.role === "constant") &&
    args.some(({ sort }) => sort.kind === "int" && canonical(sort).isOrdered);
  return Math.max(0, count(formula) - 2) + +conjunctsIn(formula).slice(-1).some(isAgainstNumber);
}

function factsAbout({ term, presence }: Reading, system: System): Term[] {
  const { sort } = term;
  const facts = (): Term[] => {
    if (sort === BOOL) return [term];
    if (sort.kind === "tag")
      return Array.from({ length: sort.size === 2 && presence === TRUTH ? 1 : sort.size }, (_, i) =>
        eq(term, numeral(i, sort)),
      );
    if (sort.kind === "subsets") return [system.vocabulary.subsetsOf(sort).has(term, variable(sort.base))];
    return [variable(sort), ...literalsOf(sort)].flatMap((it) => compared(term, it));
  };
  return facts().map((it) => and(presence, it));
}

function literalsOf(sort: Sort): Term[] {
  return sort.kind === "int" ? [...canonical(sort).literals].map((it) => numeral(it)) : [];
}

function compared(a: Term, b: Term): Term[] {
  const sort = canonical(a.sort);
  return sort.kind === "int" && sort.isOrdered ? [less(a, b), less(b, a), eq(a, b)] : [eq(a, b)];
}

function variableComparisons(sort: Sort): Term[] {
  return [variable(sort), ...literalsOf(sort)].flatMap((it) => compared(variable(sort), it));
}

function comparisons(firsts: readonly Reading[], seconds: readonly Reading[]): Term[] {
  return firsts.flatMap((a, i) =>
    seconds.slice(i).flatMap((b) => {
      const isAlike =
        a.term.sort !== BOOL && a.term.sort.kind !== "tag" && canonical(a.term.sort) === canonical(b.term.sort);
      return isAlike ? compared(a.term, b.term).map((it) => and(a.presence, b.presence, it)) : [];
    }),
  );
}

function successors(sorts: readonly Sort[], readings: () => Reading[], roots: readonly Term[]): Term[] {
  const counted = new Set(subterms(roots).flatMap(({ op, sort }) => (op === "+" || op === "-" ? canonical(sort) : [])));
  return [...counted].flatMap((sort) => {
    const terms = () => [
      ...readings().filter(({ term }) => canonical(term.sort) === sort),
      ...(sorts.includes(sort) ? [{ term: variable(sort), presence: TRUTH }] : []),
    ];
    return terms().flatMap((a) =>
      terms().flatMap((b) =>
        [eq, less].map((compare) => and(a.presence, b.presence, compare(arithmetic("+", a.term, numeral(1)), b.term))),
      ),
    );
  });
}

function projections(fact: Term): Term[] {
  if (fact.op === "<" || (fact.op === "and" && fact.args.at(-1)?.op === "<")) return [];
  const subsets = tuplesOf(fact.free.map((it) => [[], [it]])).map((it) => it.flat());
  return subsets.slice(1).map((hidden) => exists(hidden, fact));
}

function valuesOf(term: Term): Term[] {
  return term.op === "ite" ? term.args.slice(1).flatMap(valuesOf) : [term];
}

/** A set that a step chooses and stores is, in a lemma, one that the state holds. */
function withHandles(formula: Term, stored: readonly Term[], handles: () => Reading[]): Term[] {
  const set = formula.free.find(({ sort }) => sort.kind === "subsets");
  if (set === undefined || !stored.includes(set)) return [formula];
  const own = handles().filter(({ term }) => term.sort === set.sort);
  return own.flatMap(({ term, presence }) =>
    withHandles(and(presence, substitute(formula, pairing([set], [term]))), stored, handles),
  );
}

/** A part of the spec's text may owe its value to what stood before it, as `log[i]` does to `i <= Len(log)`. It gets that back. */
function guarded(formula: Term, system: System, known: readonly Term[] = []): Term {
  const { op, args } = formula;
  if (op === "forall" || op === "exists") return rebuilt(formula, [args[0], guarded(args[1], system, known)]);
  if (op === "or" || op === "not") return not(guarded(not(formula), system, known));
  if (op === "and") return and(...args.map((it, i) => guarded(it, system, [...known, ...args.slice(0, i)])));
  const needs = (term: Term): readonly Term[] => {
    const own = term.symbol
      ? conjunctsIn(substitute(system.presenceOf(term.symbol), pairing(term.symbol.params, term.args)))
      : [];
    // An IF of the spec guards its own branches.
    return term.op === "ite" || isBinder(term.op) ? [] : [...term.args.flatMap(needs), ...own];
  };
  return and(...needs(formula).filter((it) => !known.includes(it)), formula);
}
