/** The next-state action, as steps of the outer variables that each carry a relation on the inner ones. */

import type { Conjunct } from "../../tla/actions/conjuncts.js";
import type { Family } from "../../tla/actions/instances.js";
import type { CompiledAction } from "../../tla/eval/evaluator.js";
import { MemoTable } from "../../tla/eval/memo.js";
import { stateIndices } from "../../tla/semantics/facts.js";
import { connective } from "../../tla/semantics/ir.js";
import { UNSET, type Value } from "../../tla/values/value.js";
import { GuardMask } from "../dynamics/guard-mask.js";
import { lowestBit } from "../int-vector.js";
import { SharedList } from "./bitsets.js";
import type { Relation } from "./relation.js";
import { type ResidualContext, type Residuals, testsOf, updatesOf } from "./residuals.js";

/** The instances of one disjunct. */
export class OuterAction {
  /**
   * Relations that the real action evaluates before an outer guard stops it. No step needs them, but if one of them
   * fails, so does the model.
   */
  readonly abandoned = new Set<Relation>();
  private readonly args: readonly (readonly Value[])[];
  /** `after` is how many inner parts come before the guard. */
  private readonly guards: { readonly mask: GuardMask; readonly after: number }[] = [];
  private readonly innerParts: InnerPart[] = [];
  /** Absent if the outer variables keep their values. */
  private readonly rest?: CompiledAction;
  private readonly everyone: Int32Array;
  private readonly live: Int32Array;
  private readonly before: Int32Array;
  /** For `localSteps`: the lists, by the outer variables that the action reads. */
  private readonly lists: SharedList<Relation>[] = [new SharedList()];
  private readonly reads: readonly number[];
  private readonly keys: Int32Array;
  private readonly table: MemoTable;
  /** While `steps` runs. */
  private found: (relation: Relation) => void = () => {};
  private relation: Relation;
  private taken = false;

  constructor(
    { node, args, everyone }: Family,
    conjuncts: readonly Conjunct[],
    private readonly identity: Relation,
    private readonly scope: ResidualContext,
  ) {
    const { evaluator, innerBits, fillings, variables } = scope;
    const { params } = node;
    [this.args, this.everyone, this.live, this.before] = [args, everyone, everyone.slice(), everyone.slice()];
    const [outer, inner]: Conjunct[][] = [[], []];
    for (const conjunct of conjuncts) {
      const isInner = ((conjunct.reads | conjunct.writes) & innerBits) !== 0n;
      const rest = isInner ? inner : outer;
      if (rest.length > 0 || conjunct.writes !== 0n) {
        rest.push(conjunct);
      } else if (isInner) {
        this.innerParts.push(new InnerPart(testsOf(conjunct.part, params, scope, true), args));
      } else {
        const mask = new GuardMask(conjunct.expr, params, args, evaluator);
        mask.fill(fillings);
        this.guards.push({ mask, after: this.innerParts.length + Math.min(inner.length, 1) });
      }
    }
    const reads = conjuncts.reduce((bits, conjunct) => (conjunct.keeps ? bits : bits | conjunct.reads), 0n);
    this.reads = stateIndices(reads & ~innerBits, variables.length);
    this.keys = new Int32Array(this.reads.length);
    this.table = new MemoTable(this.reads.length + 1);
    this.relation = identity;
    const outerBits = ((1n << BigInt(variables.length)) - 1n) & ~innerBits;
    if (!keepsAll(inner, innerBits)) {
      const parts = inner.map(({ part }) => part);
      this.innerParts.push(new InnerPart(updatesOf(parts, params, scope), args));
    }
    if (!keepsAll(outer, outerBits)) {
      this.rest = evaluator.compileAction(
        connective(
          "and",
          outer.map(({ expr }) => expr),
          node.expr.span,
        ),
        { params },
      );
    }
  }

  /** Whether it leaves the outer variables as they are. */
  get isLocal(): boolean {
    return this.rest === undefined;
  }

  /** The relations that `steps` gives for a local action. */
  localSteps(): SharedList<Relation> {
    const { keys, reads, lists, table } = this;
    for (let i = 0; i < reads.length; i++) keys[i] = this.scope.evaluator.current[reads[i]];
    const known = table.find(keys);
    if (known >= 0) return lists[known];
    let list = lists[0];
    this.steps((relation) => {
      list = list.with(relation);
    });
    table.store(keys, lists.push(list) - 1);
    return list;
  }

  private readonly take = (): boolean => {
    this.taken = true;
    this.found(this.relation);
    return false;
  };

  /** Reports each step from the outer part of the evaluator's `current`, with the outer part of its `next` set. */
  steps(found: (relation: Relation) => void): void {
    const { live, before, guards, rest } = this;
    for (const part of this.innerParts) part.forget();
    this.relation = this.identity;
    const { current, next } = this.scope.evaluator;
    for (let i = 0; i < next.length; i++) next[i] = UNSET;
    for (let word = 0; word < live.length; word++) live[word] = this.everyone[word];
    for (const { mask, after } of guards) {
      for (let word = 0; after > 0 && word < live.length; word++) before[word] = live[word];
      const anyLeft = mask.narrow(live);
      for (let word = 0; after > 0 && word < live.length; word++) {
        for (let bits = before[word] & ~live[word]; bits !== 0; bits &= bits - 1)
          this.abandon((word << 5) + lowestBit(bits), after);
      }
      if (!anyLeft) return;
    }
    for (let i = 0; rest === undefined && i < next.length; i++) next[i] = current[i];
    this.found = found;
    for (let word = 0; word < live.length; word++) {
      for (let bits = live[word]; bits !== 0; bits &= bits - 1) {
        const instance = (word << 5) + lowestBit(bits);
        this.relation = this.relationOf(instance, this.innerParts.length);
        this.taken = false;
        if (rest === undefined) this.take();
        else rest(this.args[instance], this.take);
        if (!this.taken) this.abandoned.add(this.relation);
      }
    }
  }

  private abandon(instance: number, parts: number): void {
    const relation = this.relationOf(instance, Math.min(parts, this.innerParts.length));
    if (relation !== this.relation) this.abandoned.add(relation);
    this.relation = relation;
  }

  private relationOf(instance: number, parts: number): Relation {
    let relation = this.identity;
    for (let i = 0; i < parts; i++) relation = relation.followedBy(this.innerParts[i].at(instance));
    return relation;
  }
}

/** A guard or the updates of the inner variables. Instances that give it the same arguments share one look-up. */
class InnerPart {
  /** By instance: the first of those. */
  private readonly peers: readonly number[];
  private readonly relations: Relation[] = [];
  /** By instance: at which node its relation was looked up. */
  private readonly stamps: Int32Array;
  private stamp = 0;

  constructor(
    private readonly residuals: Residuals<Relation>,
    private readonly args: readonly (readonly Value[])[],
  ) {
    const firsts = new Map<string, number>();
    this.peers = args.map((values, instance) => {
      const key = `${values.filter((_, i) => residuals.used[i])}`;
      if (!firsts.has(key)) firsts.set(key, instance);
      return firsts.get(key) as number;
    });
    this.stamps = new Int32Array(args.length);
  }

  /** Must come before the first look-up at a node. */
  forget(): void {
    this.stamp++;
  }

  at(instance: number): Relation {
    const peer = this.peers[instance];
    if (this.stamps[peer] !== this.stamp) this.relations[peer] = this.residuals.at(this.args[peer], peer);
    this.stamps[peer] = this.stamp;
    return this.relations[peer];
  }
}

function keepsAll(conjuncts: readonly Conjunct[], variables: bigint): boolean {
  return (
    conjuncts.every(({ keeps }) => keeps) && conjuncts.reduce((bits, { writes }) => bits | writes, 0n) === variables
  );
}
