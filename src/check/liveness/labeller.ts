/**
 * Evaluates on states and steps what the temporal formulas ask of them.
 *
 * Bit `i`, for fairness condition `i`, says of a state that its action is enabled, and of a step that it is taken.
 * The atoms follow. The bit of `[A]_v` says that it is false, so a stuttering step has the empty label.
 */

import { ActionNode } from "../../tla/actions/action-tree.js";
import { instancesOf } from "../../tla/actions/instances.js";
import { InputError } from "../../tla/diagnostic.js";
import { type Compiled, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { openFully, whole } from "../../tla/model/closure.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Fairness } from "../../tla/model/temporal.js";
import { factsOf } from "../../tla/semantics/facts.js";
import { connective, type Expr, isConnective } from "../../tla/semantics/ir.js";
import type { Dynamics } from "../dynamics/dynamics.js";
import { atomsIn, type Goals } from "./goals.js";
import { Labels, LabelTests } from "./label-tests.js";

export interface AtomBit {
  readonly bit: bigint;
  readonly onStep: boolean;
  /** The bit is set where the atom is false. */
  readonly inverted: boolean;
}

/** The fairness conditions with one subscript whose actions are made of instances of the next-state action. */
interface Subscript {
  readonly unchanged: Compiled<boolean>;
  /** By instance: the conditions that it belongs to. */
  readonly conditions: Int32Array;
}

export class Labeller {
  readonly labels = new Labels();
  readonly atoms = new Map<Expr, AtomBit>();
  /** The number of bits in a label. */
  readonly width: number;
  /** The text shows that each fair action is a sub-action of Next. */
  onlySubactions = true;
  private readonly stateTests: LabelTests;
  private readonly stepTests: LabelTests;
  private readonly subscripts: Subscript[] = [];

  constructor(
    { fairness, assumed, goals }: Goals,
    private readonly dynamics: Dynamics,
  ) {
    this.stateTests = new LabelTests(dynamics.evaluator, this.labels);
    this.stepTests = new LabelTests(dynamics.evaluator, this.labels);
    const bySubscript = new Map<Expr, Subscript>();
    const positions = new Map(dynamics.instances.map(({ identity }, i) => [identity, i]));
    positions.delete(undefined);
    for (const [i, condition] of fairness.entries())
      this.addFairness(condition, 1n << BigInt(i), positions, bySubscript);
    for (const atom of [...assumed, ...goals.map((goal) => goal.formula)].flatMap(atomsIn)) {
      if (!this.atoms.has(atom)) this.addAtom(atom, 1n << BigInt(fairness.length + this.atoms.size));
    }
    this.width = fairness.length + this.atoms.size;
  }

  private addAtom(atom: Expr, bit: bigint): void {
    const onStep = levelOf(atom) === Level.action;
    const { expr } = openFully(whole(atom));
    const inverted = onStep && isConnective(expr, "box");
    if (onStep && !inverted && !isConnective(expr, "angle")) {
      throw new InputError("level", "An action stands where a temporal formula is needed.", atom.span);
    }
    this.atoms.set(atom, { bit, onStep, inverted });
    (onStep ? this.stepTests : this.stateTests).add(inverted ? connective("not", [atom], atom.span) : atom, bit);
  }

  /**
   * The search takes every step of every instance anyway, so an action that is made of instances costs nothing more.
   * A step that several instances take is an edge for each, and so counts for all the actions that it satisfies.
   */
  private addFairness(
    { action, subscript, taken, enabled }: Fairness,
    bit: bigint,
    positions: ReadonlyMap<string | undefined, number>,
    bySubscript: Map<Expr, Subscript>,
  ): void {
    const { evaluator, instances } = this.dynamics;
    const direct = evaluator.remembers && !(isConnective(enabled, "enabled") && enabled.free?.length);
    const parts = direct ? instancesOf(new ActionNode(whole(action), evaluator)) : undefined;
    if (parts === undefined || !parts.every(({ identity }) => positions.has(identity))) {
      this.onlySubactions = false;
      this.stateTests.add(enabled, bit);
      this.stepTests.add(taken, bit);
      return;
    }
    const written = openFully(whole(subscript)).expr;
    const key = factsOf(written).locals.size === 0 ? written : subscript;
    let group = bySubscript.get(key);
    if (group === undefined) {
      const unchanged = evaluator.compilePredicate(connective("unchanged", [subscript], subscript.span));
      group = { unchanged, conditions: new Int32Array(instances.length) };
      bySubscript.set(key, group);
      this.subscripts.push(group);
    }
    for (const { identity } of parts) {
      const position = positions.get(identity) as number;
      group.conditions[position] = this.labels.union(group.conditions[position], this.labels.of(bit));
    }
  }

  /** The label of the evaluator's current state, to which the `fairStep` of each step from it must be added. */
  state(): number {
    return this.stateTests.extend(0);
  }

  /** The fairness conditions that the step under way is known to satisfy by the instance that takes it. */
  fairStep(): number {
    const { subscripts } = this;
    let label = 0;
    for (let i = 0; i < subscripts.length; i++) {
      const conditions = subscripts[i].conditions[this.dynamics.taking];
      if (conditions !== 0 && !subscripts[i].unchanged(NO_ARGUMENTS)) label = this.labels.union(label, conditions);
    }
    return label;
  }

  /** The label of the step under way, given its `fairStep`. */
  step(fairStep: number): number {
    return this.stepTests.extend(fairStep);
  }
}
