/** First-order terms and formulas. Equal ones are one object, and each is simplified as it is built: `not` is only on atoms. */
import { cached } from "../../tla/cached.js";
import { BOOL, canonical, type Dimension, type FunctionSymbol, newDimension, type Sort, unify } from "./sorts.js";

/** `choose` is some value that satisfies its body, and `comprehension` the set of all that do. */
export type Binder = "forall" | "exists" | "choose" | "comprehension";
export type Arithmetic = "+" | "-" | "*" | "div" | "mod";

export interface Term {
  readonly id: number;
  /** A `number` is an integer, or the value of a tag. The `args` of a binder are its variable and its body. */
  readonly op: "variable" | "number" | "apply" | "not" | "and" | "or" | "=" | "<" | "ite" | Arithmetic | Binder;
  readonly sort: Sort;
  readonly args: readonly Term[];
  readonly symbol?: FunctionSymbol;
  readonly value: number;
  /** Of a variable, a hint for printing. Two `choose` terms can be the same value only if theirs is the same. */
  readonly label: string;
  readonly free: readonly Term[];
}

const interned = new Map<string, Term>();
let count = 0;

function node(op: Term["op"], sort: Sort, args: readonly Term[], more: Partial<Term> = {}): Term {
  const { symbol, value = 0, label = "" } = more;
  const key = `${op} ${symbol ? numberOf(symbol) : value} ${label} ${args.map(({ id }) => id)}`;
  let term = interned.get(key);
  if (term === undefined) {
    const free = isBinder(op)
      ? args[1].free.filter((it) => it !== args[0])
      : [...new Set(args.flatMap((it) => it.free))];
    term = { id: count++, op, sort, args, symbol, value, label, free };
    interned.set(key, term);
  }
  return term;
}

const numberOf = cached((_: FunctionSymbol | Sort) => count++);

export function isBinder(op: Term["op"]): op is Binder {
  return op === "forall" || op === "exists" || op === "choose" || op === "comprehension";
}

export function variable(sort: Sort, label = ""): Term {
  const free: Term[] = [];
  const term: Term = { id: count++, op: "variable", sort, args: [], value: 0, label, free };
  free.push(term);
  return term;
}

export const TRUTH = node("and", BOOL, []);
export const FALSITY = node("or", BOOL, []);
/** A number belongs to no dimension. */
const LITERAL = newDimension();

export function numeral(value: number, sort: Sort = LITERAL): Term {
  return node("number", sort, [], { value, label: `${numberOf(sort)}` });
}

/** Notes that a term stands where one of this sort does. */
export function meet(sort: Sort, term: Term): void {
  if (sort.kind !== "int") return;
  if (term.op === "number") canonical(sort).literals.add(term.value);
  else unify(sort, term.sort as Dimension);
}

/** The sort of terms that are compared, or stand for each other. */
function common(terms: readonly Term[]): Sort {
  const { sort } = terms.find(({ op }) => op !== "number") ?? terms[0];
  const own = sort === LITERAL ? newDimension() : sort;
  for (const term of terms) meet(own, term);
  return own;
}

export function applied(symbol: FunctionSymbol, args: readonly Term[]): Term {
  for (const [i, arg] of args.entries()) meet(symbol.params[i].sort, arg);
  return node("apply", symbol.result, args, { symbol });
}

const negations = new Map<Term, Term>();

export function not(formula: Term): Term {
  const { op, args } = formula;
  let negation = op === "not" ? args[0] : negations.get(formula);
  if (negation === undefined) {
    if (op === "and" || op === "or") negation = node(op === "and" ? "or" : "and", BOOL, args.map(not));
    else if (op === "forall" || op === "exists")
      negation = node(op === "forall" ? "exists" : "forall", BOOL, [args[0], not(args[1])]);
    else negation = node("not", BOOL, [formula]);
    negations.set(formula, negation).set(negation, formula);
  }
  return negation;
}

export function and(...formulas: readonly Term[]): Term {
  const items = new Set(formulas.flatMap((it) => (it.op === "and" ? it.args : it)));
  const isRefuted = (it: Term) => (it.op === "or" ? it.args.every((part) => items.has(not(part))) : items.has(not(it)));
  if ([...items].some(isRefuted)) return FALSITY;
  return items.size === 1 ? [...items][0] : node("and", BOOL, [...items]);
}

export const or = (...formulas: readonly Term[]): Term => not(and(...formulas.map(not)));
export const implies = (premise: Term, conclusion: Term): Term => or(not(premise), conclusion);

export function ite(condition: Term, a: Term, b: Term): Term {
  if (condition === TRUTH || a === b) return a;
  if (condition === FALSITY) return b;
  if (a.sort !== BOOL) return node("ite", common([a, b]), [condition, a, b]);
  if (a === TRUTH || b === TRUTH) return a === TRUTH ? or(condition, b) : implies(condition, a);
  return or(and(condition, a), and(not(condition), b));
}

export function eq(a: Term, b: Term): Term {
  if (a === b) return TRUTH;
  if (a.sort === BOOL) return b === TRUTH || b === FALSITY ? ite(b, a, not(a)) : ite(a, b, not(b));
  if (a.op === "number") return b.op === "number" ? FALSITY : eq(b, a);
  if (a.op === "ite" && b.op === "number") return ite(a.args[0], eq(a.args[1], b), eq(a.args[2], b));
  common([a, b]);
  return node("=", BOOL, a.id < b.id || b.op === "number" ? [a, b] : [b, a]);
}

export function less(a: Term, b: Term): Term {
  if (a === b || (a.op === "number" && b.op === "number")) return a.value < b.value ? TRUTH : FALSITY;
  canonical(common([a, b]) as Dimension).isOrdered = true;
  return node("<", BOOL, [a, b]);
}

export const atMost = (a: Term, b: Term): Term => not(less(b, a));

/** As in TLA+, for a positive divisor. */
export const CALCULATE: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  div: (a, b) => (b > 0 ? Math.floor(a / b) : 0),
  mod: (a, b) => (b > 0 ? ((a % b) + b) % b : 0),
};

export function arithmetic(op: Arithmetic, a: Term, b: Term): Term {
  if (a.op === "number" && b.op === "number") return numeral(CALCULATE[op](a.value, b.value));
  const sort = common([a, b].filter((it) => it.op !== "number")) as Dimension;
  canonical(sort).isOrdered = true;
  return node(op, sort, [a, b]);
}

export function forall(variables: readonly Term[], body: Term): Term {
  return variables.reduceRight((inner, bound) => quantified(bound, inner), body);
}

export const exists = (variables: readonly Term[], body: Term): Term => not(forall(variables, not(body)));

/** The quantifier goes as far in as it can, and away if an equation gives its variable a value. */
function quantified(bound: Term, body: Term): Term {
  if (!body.free.includes(bound)) return body;
  if (body.op === "and") return and(...body.args.map((it) => quantified(bound, it)));
  const cases = body.op === "or" ? body.args : [body];
  const value = definedBy(cases.map(not), bound);
  if (value) return substitute(body, new Map([[bound, value]]));
  const own = cases.filter(({ free }) => free.includes(bound));
  if (own.length < cases.length) return or(...cases.filter((it) => !own.includes(it)), quantified(bound, or(...own)));
  // An equation may lie one level down, as from `\A x \in {a, b}`.
  const split = cases.find(
    ({ op, args }) => op === "and" && args.every((it) => definedBy(conjunctsIn(not(it)), bound)),
  );
  if (split)
    return and(
      ...split.args.map((it) => quantified(bound, or(...cases.map((other) => (other === split ? it : other))))),
    );
  if (body.op === "forall" && definedBy(conjunctsIn(not(innermost(body))), bound, body.free))
    return quantified(body.args[0], quantified(bound, body.args[1]));
  return node("forall", BOOL, [bound, body]);
}

function innermost(formula: Term): Term {
  return formula.op === "forall" ? innermost(formula.args[1]) : formula;
}

export function conjunctsIn(formula: Term): readonly Term[] {
  return formula.op === "and" ? formula.args : [formula];
}

/** The term that one of the conjuncts says the variable is equal to. With `among`, it has no other variables. */
export function definedBy(conjuncts: readonly Term[], bound: Term, among?: readonly Term[]): Term | undefined {
  const sides = conjuncts.flatMap(({ op, args }) => (op === "=" && args.includes(bound) ? args : []));
  return sides.find(({ free }) => !free.includes(bound) && free.every((it) => among?.includes(it) ?? true));
}

export function chosen(label: string, bound: Term, body: Term): Term {
  return node("choose", bound.sort, [bound, body], { label });
}

/** `sort` is that of the subsets. */
export function comprehension(sort: Sort, bound: Term, body: Term): Term {
  return node("comprehension", sort, [bound, body]);
}

/** The same operator over other operands. */
export function rebuilt(term: Term, args: readonly Term[]): Term {
  const [a, b, c] = args;
  if (args.every((it, i) => it === term.args[i])) return term;
  switch (term.op) {
    case "apply":
      return applied(term.symbol as FunctionSymbol, args);
    case "not":
      return not(a);
    case "and":
    case "or":
      return (term.op === "and" ? and : or)(...args);
    case "=":
    case "<":
      return (term.op === "=" ? eq : less)(a, b);
    case "ite":
      return ite(a, b, c);
    case "forall":
    case "exists":
      return (term.op === "forall" ? forall : exists)([a], b);
    case "choose":
      return chosen(term.label, a, b);
    case "comprehension":
      return comprehension(term.sort, a, b);
    default:
      return arithmetic(term.op as Arithmetic, a, b);
  }
}

/** Puts terms for free variables, all at once and without capture. */
export function substitute(root: Term, values: ReadonlyMap<Term, Term>): Term {
  for (const [{ sort }, value] of values) meet(sort, value);
  const visit = cached((term: Term): Term => {
    const replaced = term.free.filter((it) => values.has(it));
    if (replaced.length === 0 || term.op === "variable") return values.get(term) ?? term;
    if (!isBinder(term.op)) return rebuilt(term, term.args.map(visit));
    const [bound, body] = term.args;
    const inner = new Map(replaced.map((it) => [it, values.get(it) as Term]));
    const own = [...inner.values()].some(({ free }) => free.includes(bound))
      ? variable(bound.sort, bound.label)
      : bound;
    return rebuilt(term, [own, substitute(body, own === bound ? inner : inner.set(bound, own))]);
  });
  return visit(root);
}

export function pairing(variables: readonly Term[], values: readonly Term[]): Map<Term, Term> {
  return new Map(variables.map((it, i) => [it, values[i]]));
}
