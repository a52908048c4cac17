/** Actions as lists of conjuncts, with the variables that each reads and assigns. */
import { close, conjunctsOf, openFully, type Part } from "../model/closure.js";
import { factsOf } from "../semantics/facts.js";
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
      return { part, expr, reads: readsOf(expr, fillings), writes: factsOf(expr).primedReads, keeps: keeps(part) };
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

function keeps(part: Part): boolean {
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
