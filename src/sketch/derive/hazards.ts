/**
 * Finds what makes a block too dear to evaluate. A spec may define much that TLC never evaluates, or evaluates only on
 * some arguments, and one such block would end the whole search at a limit.
 */
import { constantValue } from "../../check/symmetry/proof.js";
import type { Model } from "../../tla/model/model.js";
import { canUnfold, isRecursive } from "../../tla/semantics/facts.js";
import type { Definition, Expr } from "../../tla/semantics/ir.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { isInteger, numberOf } from "../../tla/values/scalars.js";

/** The most members that a block may go through. */
const MAX_LISTED = 5000;
/** What a set is taken to hold if its text does not tell. */
const USUAL_SIZE = 3;

export function isHazard(node: Expr, model: Model, types: ModelTypes): boolean {
  const isLarge = (set: Expr) => sizeOf(set, model) > MAX_LISTED;
  if (node.kind === "call" || node.kind === "operator") return mayNotEnd(node.definition, types);
  if (node.kind === "binding") return node.binders.some(({ domain }) => isLarge(domain));
  return (
    node.kind === "builtin" && (node.name === "Permutations" || (node.name === "Cardinality" && isLarge(node.args[0])))
  );
}

/** A recursion mostly ends if it has a set or a sequence to use up, and that of a function ends with its domain. */
function mayNotEnd(definition: Definition, types: ModelTypes): boolean {
  const { params } = definition;
  const known = params.map((param) => types.locals.get(param));
  return isRecursive(definition) && params.length > 0 && !known.some((type) => type?.element || type?.item);
}

/** An estimate from the text, for which no set is built. */
function sizeOf(set: Expr, model: Model): number {
  const size = (part: Expr) => sizeOf(part, model);
  if (set.kind === "call" && canUnfold(set.definition)) return size(set.definition.body);
  if (set.kind === "substituted") return size(set.value);
  if (set.kind !== "builtin") return USUAL_SIZE;
  const [first, second] = set.args;
  switch (set.name) {
    case "{}":
      return set.args.length;
    case "..": {
      const length = integerOf(second, model) - integerOf(first, model) + 1;
      return Number.isNaN(length) ? USUAL_SIZE : Math.max(0, length);
    }
    case "SUBSET":
      return 2 ** size(first);
    case "[->]":
      return size(second) ** size(first);
    case "\\X":
    case "[:]":
      return set.args.reduce((product, part) => product * (part.kind === "literal" ? 1 : size(part)), 1);
    case "\\cup":
      return Math.max(...set.args.map(size));
    case "\\":
      return size(first);
    default:
      return USUAL_SIZE;
  }
}

/** NaN, unless it is a number or the name of one. */
function integerOf(expr: Expr, model: Model): number {
  const value = expr.kind === "literal" ? expr.value : constantValue(expr, model);
  return isInteger(value) ? numberOf(value) : Number.NaN;
}
