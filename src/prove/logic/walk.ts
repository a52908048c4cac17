/** Walking, comparing and rewriting terms. */

import { cached } from "../../tla/cached.js";
import type { FunctionSymbol } from "./sorts.js";
import { BOOL, sortName } from "./sorts.js";
import { isBinder, pairing, rebuilt, substitute, type Term, variable } from "./terms.js";

/** The terms and all inside them, each once. */
export function subterms(roots: readonly Term[]): Term[] {
  const all = new Set(roots);
  for (const { args } of all) for (const arg of args) all.add(arg);
  return [...all];
}

export const symbolsIn: (term: Term) => ReadonlySet<FunctionSymbol> = cached(
  (term: Term) => new Set([...(term.symbol ? [term.symbol] : []), ...term.args.flatMap((it) => [...symbolsIn(it)])]),
);

export function readsState(term: Term): boolean {
  return [...symbolsIn(term)].some(({ role }) => role === "state");
}

/** What some symbols stand for, each over its `params`. */
export type Definitions = ReadonlyMap<FunctionSymbol, Term>;

/** The function that puts the definitions for their symbols, all at once. */
export function expander(definitions: Definitions): (term: Term) => Term {
  const visit = cached((term: Term): Term => {
    const args = term.args.map(visit);
    const definition = term.symbol && definitions.get(term.symbol);
    return definition && term.symbol ? substitute(definition, pairing(term.symbol.params, args)) : rebuilt(term, args);
  });
  return visit;
}

/** The same for terms that differ only in the names of their variables, if their free ones are in the same order. */
export function patternOf(root: Term, free: readonly Term[] = root.free): string {
  const visit = (term: Term, scope: readonly Term[]): string => {
    const { op, args, symbol, value, label } = term;
    if (op === "variable")
      return scope.includes(term) ? `${sortName(term.sort)}${scope.lastIndexOf(term)}` : `?${term.id}`;
    const inner = isBinder(op) ? [...scope, args[0]] : scope;
    const parts = args.map((it) => visit(it, inner));
    return `${symbol?.name ?? op}${op === "number" ? value : label}(${op === "=" ? parts.sort() : parts})`;
  };
  return visit(root, free);
}

export function fresh(variables: readonly Term[]): Term[] {
  return variables.map(({ sort, label }) => variable(sort, label));
}

/** With `to` in the place of a subterm. */
export function replaced(root: Term, from: Term, to: Term): Term {
  const visit = cached((term: Term): Term => (term === from ? to : rebuilt(term, term.args.map(visit))));
  return visit(root);
}

/** With a new variable for each largest subterm that passes the test, is no formula, and has no variable that is bound inside. */
export function abstracted(
  root: Term,
  test: (term: Term) => boolean,
): { body: Term; variables: Term[]; values: Term[] } {
  const found = new Map<Term, Term>();
  const visit = (term: Term, bound: readonly Term[]): Term => {
    const isOuter =
      term !== root &&
      term.sort !== BOOL &&
      term.sort.kind !== "tag" &&
      term.op !== "number" &&
      !term.free.some((it) => bound.includes(it));
    if (!isOuter || !test(term))
      return rebuilt(
        term,
        term.args.map((it) => visit(it, isBinder(term.op) ? [...bound, term.args[0]] : bound)),
      );
    if (!found.has(term)) found.set(term, variable(term.sort));
    return found.get(term) as Term;
  };
  return { body: visit(root, []), variables: [...found.values()], values: [...found.keys()] };
}
