/**
 * The valuations of the outer variables, up to symmetry, and the steps between them. It ignores the inner guards, so it
 * may have nodes that no state reaches, and may even be endless where the model is not.
 */
import { NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { UNSET } from "../../tla/values/value.js";
import { sameState } from "../dynamics/dynamics.js";
import { StateStore } from "../explicit/state-store.js";
import { IntVector } from "../int-vector.js";
import type { Group } from "../symmetry/group.js";
import { SharedList } from "./bitsets.js";
import type { OuterAction } from "./outer-actions.js";
import type { Relation } from "./relation.js";
import type { Breaches, ResidualContext, Residuals } from "./residuals.js";
import { NotApplicable } from "./split.js";

/** Steps that break an action property, if the node's set has a value on which `relation` has any. */
export interface Suspicion {
  readonly relation: Relation;
  /** They leave the outer variables as they are, so one that does not move is no step. */
  readonly local: boolean;
}

export const EDGE_WIDTH = 4;
/** The fields of an edge. The inner values go through the relation, and then through the member of the group. */
export const [SOURCE, TARGET, RELATION, MEMBER] = [0, 1, 2, 3];

export class OuterGraph {
  /** Those that change the outer variables, in the order of their sources. */
  readonly edges = new IntVector();
  /** By node, and one more: where its edges start. */
  readonly firstEdge = new IntVector();
  /** Those of the edges, by id. */
  readonly relations: Relation[] = [];
  /** By node: its steps that leave the outer variables as they are, and the members of the group that do. */
  readonly local: SharedList<Relation>[] = [];
  readonly stabilizer: SharedList<number>[] = [];
  readonly suspicions: (readonly Suspicion[])[] = [];

  private readonly noRelations = new SharedList<Relation>();
  private readonly trivial = new SharedList([0]);
  private readonly store: StateStore;
  private readonly key: Int32Array;
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  /** The member of the group that took the last state given to `nodeOf` to its node. */
  member = 0;

  constructor(
    readonly actions: readonly OuterAction[],
    private readonly rules: readonly Residuals<Breaches>[],
    private readonly variables: readonly number[],
    private readonly group: Group,
    private readonly scope: ResidualContext,
  ) {
    [this.key, this.from, this.to] = [0, 1, 2].map(() => new Int32Array(variables.length));
    this.store = new StateStore(this.key);
    this.firstEdge.push(0);
  }

  get size(): number {
    return this.store.size;
  }

  /** The nodes are explored in order. */
  get explored(): number {
    return this.local.length;
  }

  get isComplete(): boolean {
    return this.explored === this.size;
  }

  nodeOf(state: Int32Array): number {
    this.project(state);
    return this.add();
  }

  private project(state: Int32Array): void {
    const { variables, to } = this;
    for (let i = 0; i < variables.length; i++) {
      to[i] = state[variables[i]];
      if (to[i] === UNSET) throw new NotApplicable("an action leaves a variable unassigned");
    }
  }

  private add(): number {
    this.member = this.group.canonizer.canonicalize(this.to, this.key);
    const node = this.store.add(-1);
    if (node === this.stabilizer.length) this.stabilizer.push(this.stabilizerOfKey());
    return node;
  }

  private stabilizerOfKey(): SharedList<number> {
    this.group.canonizer.canonicalize(this.key, this.to);
    return this.group.canonizer.minimizers.reduce((list, member) => list.with(member), this.trivial);
  }

  /** Writes a node's values into a state, and leaves the inner variables. */
  load(node: number, state: Int32Array): void {
    const { variables, from } = this;
    this.store.load(node, from);
    for (let i = 0; i < variables.length; i++) state[variables[i]] = from[i];
  }

  /** Explores the first node that has not been. */
  exploreNext(): void {
    const { edges, rules } = this;
    const { current, next } = this.scope.evaluator;
    const node = this.local.length;
    let local = this.noRelations;
    let suspicions = NO_SUSPICIONS;
    this.load(node, current);
    const found = (relation: Relation) => {
      this.project(next);
      const stays = sameState(this.from, this.to);
      for (let i = 0; i < rules.length; i++) {
        const breaches = rules[i].at(NO_ARGUMENTS, 0)(relation);
        if (breaches === undefined || suspicions.some((known) => known.relation === breaches && known.local === stays))
          continue;
        suspicions = [...suspicions, { relation: breaches, local: stays }];
      }
      if (stays) {
        local = local.with(relation);
        return;
      }
      while (this.relations.length <= relation.id) this.relations.push(relation);
      this.relations[relation.id] = relation;
      const target = this.add();
      edges.reserve(EDGE_WIDTH);
      edges.data[edges.length + SOURCE] = node;
      edges.data[edges.length + TARGET] = target;
      edges.data[edges.length + RELATION] = relation.id;
      edges.data[edges.length + MEMBER] = this.member;
      edges.length += EDGE_WIDTH;
    };
    for (const action of this.actions) {
      if (action.isLocal && rules.length === 0) local = local.withAll(action.localSteps());
      else action.steps(found);
    }
    this.firstEdge.push(edges.length);
    this.local.push(local);
    this.suspicions.push(suspicions);
  }
}

const NO_SUSPICIONS: readonly Suspicion[] = [];
