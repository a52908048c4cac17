/** Splits an action into its instances: one disjunct each, with constant arguments. */
import { cached } from "../cached.js";
import { isLazy } from "../eval/analysis.js";
import { type Compiled, orFailed } from "../eval/evaluator.js";
import { close, type Part } from "../model/closure.js";
import { factsOf, IMPURE, isStateless } from "../semantics/facts.js";
import { type Expr, reference } from "../semantics/ir.js";
import { EvaluationError } from "../values/error.js";
import { sizeOf } from "../values/symbolic.js";
import { FAILED, type Value } from "../values/value.js";
import type { ActionNode } from "./action-tree.js";

/** A `\E` that would give a disjunct more instances than this stays inside them. */
const MAX_INSTANCES = 1 << 14;

export interface ActionInstance {
  readonly node: ActionNode;
  readonly args: readonly Value[];
  /** Instances with the same identity are the same action, even if they come from different formulas. */
  readonly identity?: string;
}

/** The instances of one disjunct. */
export interface Family {
  readonly node: ActionNode;
  /** Their positions among all instances. */
  readonly members: Int32Array;
  readonly args: readonly (readonly Value[])[];
  /** A bit for each. */
  readonly everyone: Int32Array;
}

export function familiesOf(instances: readonly ActionInstance[]): Family[] {
  const byNode = new Map<ActionNode, number[]>(instances.map(({ node }) => [node, []]));
  for (const [i, { node }] of instances.entries()) byNode.get(node)?.push(i);
  return [...byNode].map(([node, members]) => {
    const everyone = new Int32Array((members.length + 31) >> 5);
    for (let i = 0; i < members.length; i++) everyone[i >> 5] |= 1 << i;
    return { node, members: Int32Array.from(members), args: members.map((member) => instances[member].args), everyone };
  });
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

let serials = 0;
const serialOf = cached((_: Expr) => serials++);
const patterns = new WeakMap<ActionNode, { shape: string; values: Compiled<Value> } | undefined>();

/** The formula as written, and what its free names stand for. */
function identityOf(node: ActionNode, args: readonly Value[]): string | undefined {
  if (!patterns.has(node)) {
    const constants: Expr[] = [];
    const shape = node.conjuncts.map((part) => shapeOf(part, constants)).join();
    const tuple: Expr = { kind: "builtin", name: "<<>>", args: constants, span: node.expr.span };
    const values = node.evaluator.compile(tuple, { params: node.params, remembered: true });
    patterns.set(node, (factsOf(node.expr).flags & IMPURE) === 0 ? { shape, values } : undefined);
  }
  const pattern = patterns.get(node);
  const values = pattern ? orFailed(pattern.values, args) : FAILED;
  return values === FAILED ? undefined : `${pattern?.shape} ${values}`;
}

/**
 * Names the formula, and the formula behind each of its free names that is not constant. The rest go to `constants`.
 * A name that comes again is referred to by number, or a chain of LET definitions would double the text with each link.
 */
function shapeOf({ expr: root, around }: Part, constants: Expr[]): string {
  const numbers = new Map<number, number>();
  /** `expr` sees the first `depth` names of `around`. */
  const visit = (expr: Expr, depth: number): string => {
    const parts = [...factsOf(expr).locals].map((local) => {
      const at = around.findLastIndex((binding, i) => i < depth && binding.local === local);
      if (at < 0) return constants.push(reference(local));
      if (numbers.has(at)) return `#${numbers.get(at)}`;
      numbers.set(at, numbers.size);
      const { value } = around[at];
      const closed = close({ expr: reference(local), around: around.slice(0, depth) });
      const isValue = local.arity === 0 && isStateless(factsOf(closed)) && !isLazy(value);
      return isValue ? constants.push(closed) : visit(value, at);
    });
    return `${serialOf(expr)}(${parts})`;
  };
  return visit(root, around.length);
}

/** The instances that one splits into in the evaluator's current state, where a `\E` ranges over a set of that state. */
export function finestInstances({ node, args }: ActionInstance): ActionInstance[] {
  if (node.children.length === 0) return [{ node, args }];
  const rows = node.childArguments(args, node.setsFor(args));
  return rows.flatMap((row) => node.children.flatMap((child) => finestInstances({ node: child, args: row })));
}
