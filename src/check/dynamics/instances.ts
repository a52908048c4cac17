/** Splits an action into its instances: one disjunct each, with constant arguments. */
import { type Compiled, orFailed } from "../../tla/eval/evaluator.js";
import { close } from "../../tla/model/closure.js";
import { factsOf, IMPURE, isStateless } from "../../tla/semantics/facts.js";
import { type Expr, reference } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { sizeOf } from "../../tla/values/symbolic.js";
import { FAILED, type Value } from "../../tla/values/value.js";
import type { ActionNode } from "./action-tree.js";

/** A `\E` that would give a disjunct more instances than this stays inside them. */
const MAX_INSTANCES = 1 << 14;

export interface ActionInstance {
  readonly node: ActionNode;
  readonly args: readonly Value[];
  /** Instances with the same identity are the same action, even if they come from different formulas. */
  readonly identity?: string;
}

/** In the order in which TLC tries them, without repeats. */
export function instancesOf(root: ActionNode): ActionInstance[] {
  const instances: ActionInstance[] = [];
  const seen = new Set<string>();
  const visit = (node: ActionNode, args: readonly Value[], room: number): void => {
    const rows = node.children.length > 0 && node.isConstant ? constantArguments(node, args, room) : undefined;
    for (const row of rows ?? [])
      for (const child of node.children) visit(child, row, room / (rows as Value[][]).length);
    if (rows !== undefined) return;
    const identity = identityOf(node, args);
    if (identity === undefined || !seen.has(identity)) instances.push({ node, args, identity });
    if (identity !== undefined) seen.add(identity);
  };
  visit(root, [], MAX_INSTANCES);
  return instances;
}

function constantArguments(node: ActionNode, args: readonly Value[], room: number): Value[][] | undefined {
  try {
    const sets = node.setsFor(args);
    return sets.reduce((count, set) => count * sizeOf(set), 1) <= room ? node.childArguments(args, sets) : undefined;
  } catch (error) {
    // Left whole, the action fails during the search, where the error has a trace.
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

const serials = new WeakMap<Expr, number>();
let nextSerial = 0;
const freeValues = new WeakMap<ActionNode, Compiled<Value> | undefined>();

/** The formula as written, and the values of its free names, if these are constant. */
function identityOf(node: ActionNode, args: readonly Value[]): string | undefined {
  const { expr, around } = node.part;
  if (!freeValues.has(node)) {
    const locals = [...factsOf(expr).locals];
    const tuple = close({
      expr: { kind: "builtin", name: "<<>>", args: locals.map((local) => reference(local)), span: expr.span },
      around,
    });
    const constant = locals.every((local) => local.arity === 0) && isStateless(factsOf(tuple));
    const comparable = constant && (factsOf(node.expr).flags & IMPURE) === 0;
    freeValues.set(
      node,
      comparable ? node.evaluator.compile(tuple, { params: node.params, remembered: true }) : undefined,
    );
  }
  if (!serials.has(expr)) serials.set(expr, nextSerial++);
  const compiled = freeValues.get(node);
  const values = compiled ? orFailed(compiled, args) : FAILED;
  return values === FAILED ? undefined : `${serials.get(expr)} ${values}`;
}
