/** Actions as lists of conjuncts, with the variables that each reads and assigns. */
import { close, conjunctsOf, open, openFully, type Part } from "../model/closure.js";
import { factsOf, IMPURE } from "../semantics/facts.js";
import { connective, type Definition, type Expr, isConnective } from "../semantics/ir.js";

export interface Conjunct {
  readonly part: Part;
  readonly expr: Expr;
  readonly reads: bigint;
  /** The variables that it mentions primed. */
  readonly writes: bigint;
  /** It only says that a variable keeps its value. */
  readonly keeps: boolean;
}

/** The variables that an expression reads in the current state, through its holes too. */
export function readsOf(expr: Expr, fillings: readonly Definition[]): bigint {
  const facts = factsOf(expr);
  return [...facts.holes].reduce((bits, hole) => bits | factsOf(fillings[hole].body).reads, facts.reads);
}

export function splitConjuncts(action: Part, fillings: readonly Definition[]): Conjunct[] {
  return conjunctsOf(action)
    .flatMap(oneVariableEach)
    .map((part) => {
      const expr = close(part);
      return {
        part,
        expr,
        reads: readsOf(expr, fillings),
        writes: factsOf(expr).primedReads,
        keeps: keepsVariable(part),
      };
    });
}

/** `UNCHANGED <<x, y>>` is `UNCHANGED x /\ UNCHANGED y`. */
function oneVariableEach(part: Part): Part[] {
  const { expr, around } = openFully(part);
  if (!isConnective(expr, "unchanged")) return [part];
  const subscript = openFully({ expr: expr.args[0], around });
  if (subscript.expr.kind !== "builtin" || subscript.expr.name !== "<<>>") return [part];
  return subscript.expr.args.flatMap((arg) =>
    oneVariableEach({ expr: connective("unchanged", [arg], arg.span), around: subscript.around }),
  );
}

/** `x' = x`, or `UNCHANGED x`. */
export function keepsVariable(part: Part): boolean {
  const { expr, around } = openFully(part);
  const variableOf = (arg: Expr) => {
    const form = openFully({ expr: arg, around }).expr;
    return form.kind === "variable" ? form.variable : undefined;
  };
  if (isConnective(expr, "unchanged")) return variableOf(expr.args[0]) !== undefined;
  if (expr.kind !== "connective" || expr.op !== "equal") return false;
  const [left, right] = expr.args;
  return (
    isConnective(left, "prime") && variableOf(right) !== undefined && variableOf(left.args[0]) === variableOf(right)
  );
}

/** Takes the leading guards off an action. */
export interface Guarded {
  /** State predicates, in order. Each may be evaluated only where those before it hold. */
  readonly guards: readonly Expr[];
  /** What is left. Its LET definitions stay in one piece, so that each is evaluated once. */
  readonly rest: Expr;
}

export function splitGuards(action: Part): Guarded {
  const guards: Expr[] = [];
  const rest = (factsOf(close(action)).flags & IMPURE) === 0 ? peel(action, guards) : close(action);
  return { guards, rest: rest ?? connective("and", [], action.expr.span) };
}

/** Moves guards to `guards`, and returns what remains, if anything. */
function peel(part: Part, guards: Expr[]): Expr | undefined {
  const { expr, around } = part;
  const closed = close(part);
  const before = guards.length;
  const inner = open(part);
  if (inner !== undefined && leadsToConjunction(inner)) {
    const rest = peel(inner, guards);
    return guards.length === before ? closed : rest;
  }
  if (!isConnective(expr, "and")) {
    if (factsOf(closed).primedReads !== 0n) return closed;
    guards.push(closed);
    return undefined;
  }
  for (const [i, conjunct] of expr.args.entries()) {
    const sofar = guards.length;
    const rest = peel({ expr: conjunct, around }, guards);
    if (rest === undefined) continue;
    const from = (start: number) => close({ expr: connective("and", expr.args.slice(start), expr.span), around });
    return guards.length === sofar ? from(i) : connective("and", [rest, from(i + 1)], expr.span);
  }
  return undefined;
}

function leadsToConjunction(part: Part): boolean {
  const inner = open(part);
  return inner === undefined ? isConnective(part.expr, "and") : leadsToConjunction(inner);
}

/** The indices of the variables of a subscript that is a variable, or nested tuples of them. */
export function variablesOf(subscript: Part): number[] | undefined {
  const { expr, around } = openFully(subscript);
  if (expr.kind === "variable") return [expr.variable.index];
  if (expr.kind !== "builtin" || expr.name !== "<<>>") return undefined;
  const parts = expr.args.map((arg) => variablesOf({ expr: arg, around }));
  return parts.includes(undefined) ? undefined : (parts.flat() as number[]);
}

/** Whether every step that changes the state changes the subscript. */
export function coversAll(subscript: Part, width: number): boolean {
  return new Set(variablesOf(subscript)).size === width;
}

/** The nodes `x' = value` and `x' \in value`. `target` has the variables that get the value, as bits by index. */
export function updatesAmong(nodes: readonly Expr[]): { target: bigint; value: Expr }[] {
  return nodes
    .filter((node) => isConnective(node, "equal") || isConnective(node, "in"))
    .filter(({ args: [target] }) => isConnective(target, "prime"))
    .map(({ args: [target, value] }) => ({ target: factsOf(target).primedReads, value }));
}
