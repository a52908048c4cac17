/** Says of a step of an attacked spec whose it is. */

import type { State, Step, Trace } from "../check/verifier.js";
import type { FaultStep } from "../results/attack.js";
import { FAULT_KINDS } from "../results/attack.js";
import { MAX_SHOWN } from "../results/changes.js";
import type { Actor } from "../results/itf.js";
import { itfTrace } from "../results/itf.js";
import type { ItfTrace } from "../results/results.js";
import type { ActionLabel } from "../tla/actions/action-tree.js";
import { ActionNode } from "../tla/actions/action-tree.js";
import { cached } from "../tla/cached.js";
import { whole } from "../tla/model/closure.js";
import type { Model } from "../tla/model/model.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { type Expr, isConnective } from "../tla/semantics/ir.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { EvaluationError } from "../tla/values/error.js";
import { formatUpTo } from "../tla/values/inspect.js";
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

/** A checker knows a step of the protocol by a definition around the user's action, so this looks inside. */
export function actorOf(from: State, { state, action }: Step, model: Model): Actor {
  const { attacker, protocol } = partsOf(model);
  if (action === undefined) return { isAttacker: false };
  const args = action.args.map(({ value }) => value);
  const [words, step] = [attacker.get(action.name), protocol.get(action.name)];
  model.evaluator.current.set(from);
  if (words !== undefined) return { action, isAttacker: true, fault: faultOf(words, action, model) };
  const inner = step?.node && labelIn(step.node, args, state);
  return { action: inner ?? { ...action, name: step?.name ?? action.name }, isAttacker: false };
}

const partsOf = cached(({ spec, evaluator }: Model) => {
  const steps = [...marked(spec.modules, MARKS.protocol)].flatMap(([name, users]) => {
    const meaning = spec.scope.lookup(name);
    if (meaning?.kind !== "definition") return [];
    const { body, params } = meaning.definition;
    const own = isConnective(body, "and") ? body.args.filter((conjunct) => !isAdded(conjunct)) : [body];
    const isWhole = own.length === 1 && (params.length === 0 || own[0].kind === "call");
    const node = isWhole ? new ActionNode(whole(own[0]), evaluator, params) : undefined;
    return [[name, { name: /^\w+$/.test(users) ? users : name, node }] as const];
  });
  return { attacker: marked(spec.modules, MARKS.attacker), protocol: new Map(steps) };
});

/** The priority of reorder, what keeps a process from a step, or the attacker's variables. */
function isAdded(conjunct: Expr): boolean {
  return isConnective(conjunct, "not") || isConnective(conjunct, "unchanged");
}

/** Fills in the words of an attacker's action: see `AttackerAction.words`. */
function faultOf(words: string, { args }: ActionLabel, { spec, evaluator }: Model): FaultStep | undefined {
  const kind = FAULT_KINDS.find((it) => words.startsWith(`${it}: `));
  if (kind === undefined) return undefined;
  const values: string[] = [];
  const description = words.slice(`${kind}: `.length).replace(/`(.*?)`/g, (_, text: string) => {
    const span = { source: { file: spec.modules.root.span.source.file, text }, start: 0, end: text.length };
    const params = args.map(({ name }) => ({ name, arity: 0, span }));
    const expr = resolveExpression(parseExpression(span), spec.scope.withLocals(params));
    const value = evaluator.compile(expr, { params })(args.map((it) => it.value));
    values.push(formatUpTo(value, MAX_SHOWN));
    return values[values.length - 1];
  });
  return { kind, description, subject: values[0] };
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
