/**
 * Liveness where all that fairness asks is `WF_vars(Next)`: a behaviour may stutter for ever only where no step changes
 * the state, and every cycle is fair.
 */

import { ActionNode } from "../../tla/actions/action-tree.js";
import { coversAll } from "../../tla/actions/conjuncts.js";
import { instancesOf } from "../../tla/actions/instances.js";
import { whole } from "../../tla/model/closure.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Model } from "../../tla/model/model.js";
import { flatten, type Temporal } from "../../tla/model/temporal.js";
import { connective, type Expr } from "../../tla/semantics/ir.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { goalsOf } from "../liveness/goals.js";
import { Bits, EMPTY } from "./bitsets.js";
import type { Filter, Flow, StateSet, SymbolicState } from "./flow.js";
import { cycleBefore, pathTo } from "./history.js";
import type { Relation } from "./relation.js";
import { NotApplicable } from "./split.js";

/** A counterexample of the form `[]always /\ <>(trigger /\ []afterwards) /\ <>[]finally`. Each is a conjunction. */
export interface Shape {
  readonly name: string;
  readonly always: Expr[];
  readonly trigger: Expr[];
  readonly afterwards: Expr[];
  readonly finally: Expr[];
}

export function shapesOf(model: Model): Shape[] {
  const { fairness, assumed, goals } = goalsOf(model);
  if (goals.length === 0) return [];
  const identities = (instances: readonly { identity?: string }[]) =>
    `${instances.map(({ identity }) => identity).sort()}`;
  const next = identities(dynamicsOf(model).instances);
  const isOfNext = ({ action, subscript }: (typeof fairness)[number]) =>
    coversAll(whole(subscript), model.variables.length) &&
    identities(instancesOf(new ActionNode(whole(action), model.evaluator))) === next;
  if (assumed.length > 0 || fairness.length === 0 || !fairness.every(isOfNext))
    throw new NotApplicable("the fairness is not WF(Next)");
  return goals.map(({ name, formula }) => {
    const shape: Shape = { name, always: [], trigger: [], afterwards: [], finally: [] };
    for (const conjunct of flatten("and", formula)) sort(conjunct, shape, model);
    return shape;
  });
}

function sort(conjunct: Temporal, shape: Shape, model: Model): void {
  const predicate = (formula: Temporal) => predicateOf(formula, model);
  if (conjunct.kind === "always") {
    shape.always.push(predicate(conjunct.operand));
  } else if (conjunct.kind === "eventually" && conjunct.operand.kind === "always") {
    shape.finally.push(predicate(conjunct.operand.operand));
  } else if (conjunct.kind === "eventually" && shape.trigger.length + shape.afterwards.length === 0) {
    for (const part of flatten("and", conjunct.operand)) {
      if (part.kind === "always") shape.afterwards.push(predicate(part.operand));
      else shape.trigger.push(predicate(part));
    }
  } else {
    throw new NotApplicable("a temporal property is beyond it");
  }
}

function predicateOf(formula: Temporal, model: Model): Expr {
  const { span } = model.spec.modules.root;
  if ("operands" in formula)
    return connective(
      formula.kind,
      formula.operands.map((operand) => predicateOf(operand, model)),
      span,
    );
  if (formula.kind !== "atom" || levelOf(formula.expr) > Level.state)
    throw new NotApplicable("a temporal property is beyond it");
  return formula.holds ? formula.expr : connective("not", [formula.expr], span);
}

/** A path, and a cycle from its last point back to it. With only that point, the cycle stutters. */
export interface PointLasso {
  readonly path: readonly SymbolicState[];
  readonly cycle: readonly SymbolicState[];
}

const kept = new Bits();
const fed = new Bits();

export function findLasso(
  shape: Shape,
  start: StateSet,
  reached: StateSet,
  flow: Flow,
  filterOf: (conjuncts: Expr[]) => Filter,
): PointLasso | undefined {
  const [always, afterwards] = [filterOf(shape.always), filterOf([...shape.always, ...shape.afterwards])];
  const last = filterOf([...shape.always, ...shape.afterwards, ...shape.finally]);
  // Mostly no behaviour can end in the last phase at all, and then it does not matter how it would get there.
  if (ending(flow.filter(reached, last), flow) === undefined) return undefined;
  const before = shape.always.length > 0 ? flow.reach(start, always) : reached;
  const triggered = flow.filter(before, filterOf([...shape.trigger, ...shape.afterwards]));
  const after = flow.reach(triggered, afterwards);
  const cycle = ending(flow.filter(after, last), flow);
  if (cycle === undefined) return undefined;
  const tail = pathTo(cycle[0], triggered, after, flow);
  return { path: [...pathTo(tail[0], start, before, flow), ...tail.slice(1)], cycle };
}

/** A fair way to stay in a set of states for ever. */
function ending(states: StateSet, flow: Flow): SymbolicState[] | undefined {
  for (const [node, set] of states.entries()) {
    const [value] = set === EMPTY ? [] : flow.stuck(node, set, true).values();
    if (value !== undefined) return [{ node, value }];
  }
  // What is left when every state without a predecessor in the set is taken out, again and again, follows a cycle.
  const known = new Map<string, number>();
  flow.settle(states, (node) => {
    if (states[node] === EMPTY) return EMPTY;
    const [arrivals, steps] = [flow.arrivals(states, node, EMPTY), flow.graph.local[node]];
    const key = `${states[node]} ${arrivals} ${steps.id}`;
    if (!known.has(key)) known.set(key, sustained(states[node], arrivals, steps.items, flow));
    return known.get(key) as number;
  });
  const point = flow.first(states);
  return point && cycleBefore(point, states, flow);
}

/** The largest part of a set in which each value is among the arrivals, or follows another of the part by a step. */
function sustained(set: number, arrivals: number, steps: readonly Relation[], flow: Flow): number {
  flow.load(kept, set);
  for (let before = -1; kept.count() !== before; kept.sift(fed.words, true)) {
    before = kept.count();
    flow.load(fed, arrivals);
    const occupied = kept.occupied();
    for (const step of steps) step.movesInto(fed, kept, occupied, fed);
  }
  return flow.sets.numberOf(kept);
}
