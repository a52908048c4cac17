/**
 * Checks a model on sets of states: a graph of the outer variables' values, with a set of the inner variables' values
 * at each node. Whatever it cannot decide, an evaluation error included, it leaves to the explicit search.
 */

import { coversAll, splitConjuncts } from "../../tla/actions/conjuncts.js";
import { NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { conjunctsOf, openFully, type Part, whole } from "../../tla/model/closure.js";
import type { Claim, Model } from "../../tla/model/model.js";
import { type Definition, type Expr, isConnective } from "../../tla/semantics/ir.js";
import { Explorer } from "../explicit/explorer.js";
import type { SearchResult } from "../explicit/search.js";
import type { Symmetry } from "../symmetry/choose.js";
import { Group } from "../symmetry/group.js";
import { SetAlgebra } from "./algebra.js";
import { Bits, EMPTY, type SharedList } from "./bitsets.js";
import { type Filter, Flow, type StateSet, type SymbolicState } from "./flow.js";
import { pathTo, Replay } from "./history.js";
import { InnerValues } from "./inner-values.js";
import { OuterAction } from "./outer-actions.js";
import { OuterGraph } from "./outer-graph.js";
import { findLasso, type Shape, shapesOf } from "./progress.js";
import { Relation } from "./relation.js";
import { breachesOf, type ResidualContext, testsOf } from "./residuals.js";
import { NotApplicable, type Split } from "./split.js";

export interface SetResult {
  readonly result: SearchResult;
  /** For a violation, those found so far. */
  readonly distinctStates: number;
}

/** Past so many evaluations of relations, the explicit search is likely to be the quicker. */
const FREE_EVALUATIONS = 1_000_000;
const EVALUATIONS_PER_STATE = 4;

/** The sizes of the outer graph at which it is seen how many of its nodes have a state. */
const TRIALS = [200, 1000, 8000, 500_000, 4_000_000];
const MIN_REAL_SHARE = 0.5;

/** Ends the sweep at a state that is unsafe, or has an unsafe step. */
class Unsafe {
  constructor(
    readonly point: SymbolicState,
    readonly states: StateSet,
  ) {}
}

export class SetChecker {
  private readonly model: Model;
  private readonly group: Group;
  private readonly scope: ResidualContext;
  private readonly graph: OuterGraph;
  /** The trial sweeps share it with the last, which so finds much of its work done. */
  private readonly algebra: SetAlgebra;
  private readonly shapes: readonly Shape[];
  private readonly work = { relations: 0, evaluations: 0 };
  private readonly identity = new Relation(this.work);
  private readonly initial: SymbolicState[] = [];
  private readonly filters = new Map<Expr, Filter>();
  private readonly bits = new Bits();
  /** The sizes of the sets that nodes have had, which is about what the explicit search would have visited. */
  private found = 0;

  /**
   * `explorer` must have found the initial states safe. After a pass, its watches and its record of the actions taken
   * are complete. Here and in every method, see `isStandingAside` for what may be thrown.
   */
  constructor(
    private readonly explorer: Explorer,
    fillings: readonly Definition[],
    private readonly symmetry: Symmetry | undefined,
    split: Split,
  ) {
    const { model, dynamics } = explorer.plan;
    const { evaluator, variables } = model;
    this.model = model;
    this.shapes = shapesOf(model);
    this.group = symmetry?.group ?? new Group([]);
    const inner = new InnerValues(split.inner, this.group);
    this.algebra = new SetAlgebra(inner);
    this.scope = { evaluator, variables, fillings, inner, work: this.work, innerBits: split.innerBits };
    const actions = dynamics.families.map(
      (family) => new OuterAction(family, splitConjuncts(family.node.part, fillings), this.identity, this.scope),
    );
    const rules = model.actionProperties
      .flatMap((claim) => this.rulesOf(claim))
      .map((rule) => breachesOf(rule, this.scope));
    this.graph = new OuterGraph(actions, rules, split.outer, this.group, this.scope);
    dynamics.initialStates(() => {
      const node = this.graph.nodeOf(evaluator.next);
      this.initial.push({ node, value: inner.image(inner.numberOf(evaluator.next), this.graph.member) });
      return false;
    });
  }

  /** Only steps that change the state are judged, so a subscript of all the variables adds nothing. */
  private rulesOf({ expr }: Claim): Part[] {
    const box = openFully(whole(expr));
    if (!isConnective(box.expr, "box")) return [box];
    const [action, subscript] = box.expr.args.map((arg) => ({ expr: arg, around: box.around }));
    return coversAll(subscript, this.model.variables.length) ? conjunctsOf(action) : [box];
  }

  /** Builds the outer graph, up to so many nodes and relations, and says whether it is complete. */
  advance(nodes: number, relations: number, poll: () => void): boolean {
    const { graph } = this;
    while (!graph.isComplete && graph.explored < nodes && this.work.relations < relations) {
      if ((graph.explored & 0xff) === 0) poll();
      graph.exploreNext();
      if (TRIALS.includes(graph.explored)) this.requireRealNodes(poll);
    }
    return graph.isComplete;
  }

  /** Where inner guards are what keeps the outer variables in check, most nodes have no state, and the graph explodes. */
  private requireRealNodes(poll: () => void): void {
    const flow = new Flow(this.graph, this.algebra, this.group, poll);
    const reached = flow.reach(this.startIn(flow));
    const real = reached.filter((set) => set !== EMPTY).length;

    if (real < MIN_REAL_SHARE * this.graph.explored) throw new NotApplicable("most outer values are never reached");
  }

  private startIn(flow: Flow): StateSet {
    const start: StateSet = new Int32Array(this.graph.size);
    for (const { node, value } of this.initial) {
      flow.load(this.bits, start[node]).add(value);
      start[node] = flow.sets.numberOf(this.bits);
    }
    return start;
  }

  /** Once the outer graph is complete. */
  finish(poll: () => void): SetResult {
    const flow = new Flow(this.graph, this.algebra, this.group, poll);
    // What the trial sweeps evaluated is paid for either way.
    this.work.evaluations = 0;
    const replay = new Replay(flow, this.explorer.plan.dynamics);
    const count = (states: StateSet) => countStates(states, flow, this.symmetry?.declared ?? false);
    const start = this.startIn(flow);
    const invariants = this.model.invariants
      .flatMap(({ expr }) => conjunctsOf(whole(expr)))
      .map((part) => this.filterOf(part));
    let reached: StateSet;
    try {
      reached = flow.reach(start, undefined, (node, states) => {
        this.requireSafe(node, states, invariants, flow);
        this.found += flow.sets.sizeOf(states[node]);
        this.requireProfit(0);
      });
    } catch (error) {
      if (!(error instanceof Unsafe)) throw error;
      const path = replay.path(pathTo(error.point, start, error.states, flow));
      return { result: new Explorer(this.explorer.plan).judge(path), distinctStates: count(error.states) };
    }
    this.evaluateAbandoned();
    const distinctStates = count(reached);
    for (const shape of this.shapes) {
      const lasso = findLasso(shape, start, reached, flow, (conjuncts) => this.conjunction(conjuncts));
      if (lasso !== undefined)
        return { result: { kind: "lasso", name: shape.name, trace: replay.lasso(lasso) }, distinctStates };
    }
    this.recordTaken(reached, flow);
    for (const watch of this.explorer.watches.open) {
      const point = watch.onStep ? undefined : flow.first(flow.filter(reached, this.filterOf(whole(watch.predicate))));
      // Sets do not show single steps, so nothing is claimed of a predicate on them.
      watch.settled = watch.onStep || point !== undefined;
      if (point !== undefined && !watch.casual) watch.path = replay.path(pathTo(point, start, reached, flow));
    }
    return { result: { kind: "complete" }, distinctStates };
  }

  private recordTaken(reached: StateSet, flow: Flow): void {
    const { taken, plan } = this.explorer;
    for (const [i, { members }] of plan.dynamics.families.entries()) {
      for (let node = 0; node < reached.length && !members.some((member) => taken[member]); node++) {
        const relations: Relation[] = [];
        this.graph.load(node, this.model.evaluator.current);
        if (reached[node] !== EMPTY) this.graph.actions[i].steps((relation) => relations.push(relation));
        const hasStep = (relation: Relation) =>
          flow.load(this.bits, reached[node]).sift(relation.prepare(this.bits).enabled, true).length > 0;
        if (relations.some(hasStep)) taken[members[0]] = 1;
      }
    }
  }

  private requireProfit(planned: number): void {
    if (this.work.evaluations + planned > FREE_EVALUATIONS + EVALUATIONS_PER_STATE * this.found)
      throw new NotApplicable("the split does not pay");
  }

  private filterOf(part: Part): Filter {
    const tests = testsOf(part, [], this.scope);
    return (node) => {
      this.graph.load(node, this.model.evaluator.current);
      return tests.at(NO_ARGUMENTS, 0);
    };
  }

  private conjunction(conjuncts: readonly Expr[]): Filter {
    for (const expr of conjuncts) if (!this.filters.has(expr)) this.filters.set(expr, this.filterOf(whole(expr)));
    const filters = conjuncts.map((expr) => this.filters.get(expr) as Filter);
    return (node) => filters.reduce((test, filter) => test.followedBy(filter(node)), this.identity);
  }

  private requireSafe(node: number, states: StateSet, invariants: readonly Filter[], flow: Flow): void {
    const { bits } = this;
    const set = states[node];
    const requireEmpty = (unsafe: Bits) => {
      if (unsafe.length > 0) throw new Unsafe({ node, value: unsafe.values()[0] }, states);
    };
    for (const invariant of invariants) {
      const holding = this.algebra.image(set, invariant(node));
      if (holding !== set) requireEmpty(flow.load(bits, set).sift(invariant(node).prepare(bits).enabled, false));
    }
    for (const { relation, local } of this.graph.suspicions[node]) {
      requireEmpty(flow.load(bits, set).sift(relation.prepare(bits)[local ? "moves" : "enabled"], true));
    }
    if (this.model.checkDeadlock && set !== EMPTY) requireEmpty(flow.stuck(node, set, false));
  }

  /** On every inner value, which is more than they meet, so that this can only give up too often. */
  private evaluateAbandoned(): void {
    this.requireProfit(
      this.graph.actions.reduce((sum, { abandoned }) => sum + abandoned.size * this.scope.inner.size, 0),
    );
    const everything = this.bits.clear();
    for (let value = 0; value < this.scope.inner.size; value++) everything.add(value);
    for (const { abandoned } of this.graph.actions) for (const relation of abandoned) relation.prepare(everything);
  }
}

/** Counts the states of a set as TLC would. */
const bits = new Bits();

/**
 * A node stands for one outer valuation for each coset of its stabilizer. With `orbits`, states that the group maps to
 * each other count as one; by Burnside's lemma they are as many as a member of the stabilizer fixes on average.
 */
export function countStates(states: StateSet, flow: Flow, orbits: boolean): number {
  const known = new Map<SharedList<number>, Map<number, number>>();
  const count = (set: number, members: readonly number[]) => {
    if (!orbits) return (flow.sets.sizeOf(set) * flow.group.size) / members.length;
    if (members.length === 1) return flow.sets.sizeOf(set);
    const values = flow.load(bits, set).values();
    const fixed = (member: number) => values.filter((value) => flow.inner.image(value, member) === value).length;
    return members.reduce((sum, member) => sum + fixed(member), 0) / members.length;
  };
  return states.reduce((total, set, node) => {
    const stabilizer = flow.graph.stabilizer[node];
    const counts = known.get(stabilizer) ?? new Map<number, number>();
    if (!counts.has(set)) known.set(stabilizer, counts.set(set, count(set, stabilizer.items)));
    return total + (counts.get(set) as number);
  }, 0);
}
