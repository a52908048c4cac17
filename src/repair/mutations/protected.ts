/** The text that repair may not edit, because an edit there would change the question instead of answering it. */
import { Arguments } from "../../tla/actions/arguments.js";
import { cached } from "../../tla/cached.js";
import { expressionsOf, rolesExcept } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { bodyFacts, Flag, factsOf, has } from "../../tla/semantics/facts.js";
import { childrenOf, type Expr, isConnective, reachableNodes } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";

/** Spans are those of syntax nodes, so they hold for every model of the same modules. */
export interface Protected {
  /** Expressions and actions that must stay as they are. */
  readonly nodes: ReadonlySet<Span>;
  /** Actions that must not get a guard in front of them. */
  readonly unguardable: ReadonlySet<Span>;
}

/**
 * All that some model's formulas depend on, other than its actions; all that `reach` does; and all that decides
 * whether an Assert is evaluated, and on what. What an action primes is protected too, for another reason: a hole has
 * no value in the next state.
 */
export function protectedIn(models: readonly Model[], reach: readonly Expr[]): Protected {
  const roots = [...reach];
  const unguardable = new Set<Span>();
  for (const model of models) {
    const { spec, behaviours } = model;
    const actions = behaviours ? [behaviours.next] : [];
    const args = new Arguments(actions);
    const slice = assertSlice(actions, args);
    const primed = [...reachableNodes(actions)].flatMap(primedBy);
    roots.push(
      ...expressionsOf(model, rolesExcept("next", "fairness", "alias")),
      ...claimsAsWritten(model),
      ...spec.constants.flatMap(({ params, body }) => (params.length === 0 ? body : [])),
      ...expressionsOf(model, ["fairness"]).flatMap(besideActions),
      ...primed.flatMap((expr) =>
        args.withValues(expr, (local) => (args.defined.has(local) ? args.valuesOf(local) : [])),
      ),
      ...slice.expressions.flatMap((expr) => args.withValues(expr)),
    );
    for (const { span } of slice.actions) unguardable.add(span);
  }
  return { nodes: new Set([...reachableNodes(roots)].map(({ span }) => span)), unguardable };
}

/** A model has a PROPERTY in pieces, but an action may use the definition that joins them. */
function claimsAsWritten({ spec: { config, scope } }: Model): Expr[] {
  return [...config.invariants, ...config.properties].flatMap(({ name }) => {
    const meaning = scope.lookup(name);
    return meaning?.kind === "definition" ? meaning.definition.body : [];
  });
}

/** The operands that a node evaluates in the next state. */
function primedBy(node: Expr): readonly Expr[] {
  if (isConnective(node, "prime") || isConnective(node, "unchanged") || isConnective(node, "compose")) return node.args;
  if (node.kind !== "call") return [];
  const { definition } = node;
  return node.args.filter((_, i) => bodyFacts(definition).shifted.has(definition.params[i]));
}

/** The parts of a fairness condition, but for the actions that it names. */
function besideActions(expr: Expr): Expr[] {
  const facts = factsOf(expr);
  if (!has(facts, Flag.temporal | Flag.action | Flag.enabled)) return [expr];
  const body = expr.kind === "call" && has(facts, Flag.temporal) ? [expr.definition.body] : [];
  return [...childrenOf(expr), ...body].flatMap(besideActions);
}

/**
 * The backward slice of the Asserts within one step: the `expressions` that hold one or decide whether one is reached,
 * and the `actions` that are evaluated on the way to one. In
 *
 *     g /\ x' = e /\ IF c THEN Assert(p, "") /\ y' = 1 ELSE h /\ y' = 2
 *
 * that is `g`, `c` and the Assert. `e` stays free: an Assert may read `x'`, as an invariant reads `x`.
 */
function assertSlice(roots: readonly Expr[], args: Arguments): { expressions: Expr[]; actions: Expr[] } {
  const isAssert = (node: Expr) => node.kind === "builtin" && node.name === "Assert";
  const asserts = cached((expr: Expr) => [...reachableNodes(args.withValues(expr))].some(isAssert));
  const expressions: Expr[] = [];
  /** For each action, whether an Assert follows it, so that every one of its conditions matters. */
  const actions = new Map<Expr, boolean>();
  const visit = (node: Expr, precedes: boolean): void => {
    if (!precedes && !asserts(node)) return;
    if (!args.isAction(node)) {
      expressions.push(node);
      return;
    }
    if (actions.get(node) === true || actions.get(node) === precedes) return;
    actions.set(node, precedes);
    const parts = childrenOf(node);
    if (node.kind === "let") visit(node.body, precedes);
    else if (node.kind === "call") visit(node.definition.body, precedes);
    else if (node.kind === "local") for (const value of args.valuesOf(node.local)) visit(value, precedes);
    else if (node.kind === "operator") visit(node.definition.body, precedes);
    else if (isConnective(node, "and")) {
      const last = parts.findLastIndex(asserts);
      for (const [i, part] of parts.entries()) visit(part, precedes || i < last);
    } else if (isConnective(node, "if") || isConnective(node, "case")) {
      const isCondition = (i: number) => i % 2 === 0 && i + 1 < parts.length;
      for (const [i, part] of parts.entries()) visit(part, precedes || isCondition(i));
    } else if (isConnective(node, "or")) {
      for (const part of parts) visit(part, precedes || !args.isAction(part));
    } else if (node.kind === "binding" || isConnective(node, "implies")) {
      for (const [i, part] of parts.entries()) visit(part, precedes || i + 1 < parts.length);
    } else if (asserts(node) || !isUpdate(node)) expressions.push(node);
  };
  for (const root of roots) visit(root, false);
  return { expressions, actions: [...actions.keys()] };
}

/** `x' = e` or `UNCHANGED x`, which let every step through. */
function isUpdate(node: Expr): boolean {
  if (!isConnective(node, "equal")) return isConnective(node, "unchanged");
  const [target] = node.args;
  return isConnective(target, "prime") && target.args[0].kind === "variable";
}
