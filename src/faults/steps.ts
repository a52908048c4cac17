/** Says of a step of an attacked spec whose it is. */

import type { State, Step, Trace } from "../check/verifier.js";
import type { Actor } from "../results/itf.js";
import { itfTrace } from "../results/itf.js";
import type { ItfTrace } from "../results/results.js";
import type { ActionLabel } from "../tla/actions/action-tree.js";
import { ActionNode } from "../tla/actions/action-tree.js";
import { cached } from "../tla/cached.js";
import { whole } from "../tla/model/closure.js";
import type { Model } from "../tla/model/model.js";
import { type Expr, isConnective } from "../tla/semantics/ir.js";
import { EvaluationError } from "../tla/values/error.js";
import { UNSET, type Value } from "../tla/values/value.js";
import { isAttacked, MARKS, marked } from "./marks.js";

/** A trace for a result. It names the user's module and actions, also if an attacker has been added to the model. */
export function reportedTrace(trace: Trace, model: Model): ItfTrace {
  const { root, byName } = model.spec.modules;
  const users = [...byName.values()].find((module) => !isAttacked(module)) ?? root;
  return itfTrace(trace, model, {
    source: users.span.source.file,
    actorOf: (from, step) => actorOf(from, step, model),
  });
}

/** A checker knows every step of the protocol by the one definition around the user's action, so this looks inside. */
function actorOf(from: State, { state, action }: Step, model: Model): Actor {
  const { attacker, protocol } = partsOf(model);
  const node = action && protocol.get(action.name);
  if (node === undefined) return { action, isAttacker: action !== undefined && attacker.has(action.name) };
  model.evaluator.current.set(from);
  return { action: labelIn(node, [], state) ?? action, isAttacker: false };
}

const partsOf = cached(({ spec, evaluator }: Model) => {
  const nodes = marked(spec.modules, MARKS.protocol).flatMap((name) => {
    const meaning = spec.scope.lookup(name);
    if (meaning?.kind !== "definition") return [];
    const { body } = meaning.definition;
    const own = isConnective(body, "and") ? body.args.filter((conjunct) => !isAdded(conjunct)) : [body];
    return own.length === 1 ? [[name, new ActionNode(whole(own[0]), evaluator)] as const] : [];
  });
  return { attacker: new Set(marked(spec.modules, MARKS.attacker)), protocol: new Map(nodes) };
});

/** The priority of reorder, or the attacker's variables. */
function isAdded(conjunct: Expr): boolean {
  return isConnective(conjunct, "not") || isConnective(conjunct, "unchanged");
}

function labelIn(node: ActionNode, args: readonly Value[], to: State): ActionLabel | undefined {
  const { next } = node.evaluator;
  try {
    if (node.children.length === 0) {
      next.fill(UNSET);
      const arrives = () => to.every((value, i) => next[i] === value || next[i] === UNSET);
      return node.action()(args, arrives) ? node.label(args) : undefined;
    }
    for (const row of node.childArguments(args, node.setsFor(args))) {
      for (const child of node.children) {
        const label = labelIn(child, row, to);
        if (label !== undefined) return label;
      }
    }
  } catch (error) {
    // Another action than the one that was taken may fail.
    if (!(error instanceof EvaluationError)) throw error;
  }
  return undefined;
}
