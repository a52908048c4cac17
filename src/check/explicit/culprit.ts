/** Says which part of a false formula is to blame. */
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { type Evaluator, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import { close, open, type Part, whole } from "../../tla/model/closure.js";
import { factsOf, IMPURE } from "../../tla/semantics/facts.js";
import { type Expr, isConnective } from "../../tla/semantics/ir.js";
import { FALSE } from "../../tla/values/value.js";

/** The innermost conjunct that is false in the evaluator's states. */
export function falseConjunct(formula: Expr, evaluator: Evaluator): Diagnostic {
  const isFalse = (part: Part) => orFailed(evaluator.compile(close(part)), NO_ARGUMENTS) === FALSE;
  const narrow = (part: Part): Part => {
    const { expr, around } = part;
    const conjuncts = isConnective(expr, "and") ? expr.args.map((conjunct) => ({ expr: conjunct, around })) : [];
    const inner = open(part) ?? conjuncts.find(isFalse);
    return inner === undefined ? part : narrow(inner);
  };
  const repeatable = (factsOf(formula).flags & IMPURE) === 0;
  return diagnostic("false", "This is false.", (repeatable ? narrow(whole(formula)).expr : formula).span);
}
