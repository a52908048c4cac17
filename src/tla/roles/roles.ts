/** Reads a spec as a protocol, from how it uses its names. See docs/guide/roles.md. */

import { conjunctsOf, type Part, whole } from "../model/closure.js";
import { BEHAVIOUR_ROLES, CLAIM_ROLES, CONSTRAINT_ROLES, expressionsOf, formulasOf } from "../model/formulas.js";
import type { Model } from "../model/model.js";
import { bitsOf, factsOf, hasBit } from "../semantics/facts.js";
import { type Definition, reachableDefinitions, reachableNodes, type Variable } from "../semantics/ir.js";
import { type ModelTypes, TYPE_INVARIANT } from "../types/model-types.js";
import { INTEGER } from "../types/type.js";
import { Annotations, commentOn, type RoleOptions } from "./annotations.js";
import { limitIn, modelBoundsOf } from "./bounds.js";
import { type ActionFlow, accumulates, flowsOf, readsIn, usesOperator, withSources, writesOf } from "./flows.js";
import { channelsOf, type Indexing, indexingOf } from "./processes.js";

/** Names and comments count only for what already has the looks of its role. */
const GHOST_WORDS = /ghost|hist(?:ory)?\b|history|\baux|for the (?:propert|invariant)|bounds? the model/i;
const ENVIRONMENT_WORDS =
  /\b(crash|restart|reboot|lose|loss|drop|duplicate|tick\b|partition|byzantine|equivocat|forge\b|lie\b)/i;

/** `Close` does not lose anything, and `TakeTicket` is no clock. */
function isNamedAsEnvironment({ name }: ActionFlow): boolean {
  return ENVIRONMENT_WORDS.test(name.replace(/_|(?<=[a-z\d])(?=[A-Z])|(?=[A-Z][a-z])/g, " "));
}

/** Sets of variables are bits by index. */
export class Roles {
  readonly indexing: Indexing;
  /** The sets that the user has named as nodes. */
  readonly declaredNodes: readonly Definition[];
  readonly channels: bigint;
  /** Kept only for the properties, or to bound the model. */
  readonly ghosts: bigint;
  /** Those of them that only their use suggests. Cutting a hole can make real state look so. */
  readonly likelyGhosts: bigint;
  /** They too flow only into the properties, but are overwritten or passed on, as state is that only a hole reads. */
  readonly observed: bigint;
  /** Written and never read, not even by a property: they are there for a missing part. */
  readonly unread: bigint;
  /** Any process may read them: those that the user says, and clocks, which only the environment changes. */
  readonly shared: bigint;
  readonly bounds: ReadonlySet<Definition>;
  /** The actions of clocks, failures and the network. */
  readonly environment: ReadonlySet<ActionFlow>;
  /** What the user has said that no answer may read, or edit. */
  readonly forbidden: {
    readonly ghosts: bigint;
    readonly bounds: ReadonlySet<Definition>;
    readonly actions: ReadonlySet<ActionFlow>;
  };
  /** The definitions that the behaviours use, and those that any formula of the cfg does. */
  readonly used: { readonly byBehaviours: ReadonlySet<Definition>; readonly atAll: ReadonlySet<Definition> };
  readonly flows: readonly ActionFlow[];

  constructor(
    readonly model: Model,
    readonly types: ModelTypes,
    options: RoleOptions = {},
  ) {
    const { spec, variables } = model;
    const flows = flowsOf(model);
    const updates = flows.flatMap((flow) => flow.updates);
    const where = (test: (variable: Variable) => boolean) => bitsOf(variables.filter(test));
    this.flows = flows;
    this.used = {
      byBehaviours: reachableDefinitions(expressionsOf(model, BEHAVIOUR_ROLES)),
      atAll: reachableDefinitions(expressionsOf(model)),
    };
    const annotations = new Annotations(spec, this.used.atAll, options);
    const definitions = [...new Set([...spec.constants, ...this.used.atAll])];
    const said = (role: keyof RoleOptions) => definitions.filter((it) => annotations.has(it, role));
    const saidShared = where((it) => annotations.has(it, "shared"));
    this.forbidden = {
      ghosts: where((it) => annotations.has(it, "ghost")),
      bounds: new Set(said("bound")),
      actions: new Set(flows.filter(({ span }) => said("keep").some((it) => it.span === span))),
    };
    this.bounds = new Set([...modelBoundsOf(model, types), ...this.forbidden.bounds]);
    this.declaredNodes = said("nodes");
    this.indexing = indexingOf(model, types, this.declaredNodes);

    const guards = flows.flatMap((flow) => flow.guards);
    const readBy = (parts: readonly Part[]) => parts.reduce((bits, part) => bits | readsIn(part), 0n);
    const filled = bitsOf(updates.filter(({ hasHole }) => hasHole).map(({ variable }) => variable));
    const live = withSources(readBy(guards.filter((it) => !this.isLimit(it))) | filled | saidShared, updates);
    const claimed = withSources(readBy(claimsOf(model)), updates) & ~live;
    const limited = (readBy(guards) | readBy(expressionsOf(model, CONSTRAINT_ROLES).map(whole))) & ~live;
    const isSink = (it: Variable) => updates.every(({ variable, sources }) => variable === it || !hasBit(sources, it));
    const isRecord = (it: Variable) =>
      isSink(it) && updates.filter(({ variable }) => variable === it).every(accumulates);
    const isNamed = ({ name, span }: Variable) => GHOST_WORDS.test(`${name} ${commentOn(span)}`);
    const isWritten = (it: Variable) => updates.some(({ variable }) => variable === it);
    const likely =
      (~live & where(isNamed)) |
      ((claimed | (limited & where((it) => !types.variable(it.index).map))) & where(isRecord) & where(isWritten));
    // Something has to be the protocol.
    this.ghosts = this.forbidden.ghosts | (likely === where(() => true) ? 0n : likely);
    this.likelyGhosts = this.ghosts & ~this.forbidden.ghosts & ~where(isNamed);
    this.observed = claimed & ~this.ghosts;
    this.unread = where(() => true) & ~(live | claimed | this.ghosts) & ~limited;
    this.channels = bitsOf(channelsOf(model, types, this.indexing)) & ~(this.ghosts | this.observed | saidShared);

    this.environment = new Set(flows.filter((it) => this.forbidden.actions.has(it) || this.isEnvironment(it)));
    const writtenBy = (isOutside: boolean) =>
      flows.reduce((bits, it) => (this.environment.has(it) === isOutside ? bits | writesOf(it) : bits), 0n);
    const counters = where((it) => types.variable(it.index) === INTEGER);
    this.shared = saidShared | (writtenBy(true) & ~writtenBy(false) & counters & ~this.ghosts);
  }

  /** Whether a guard only holds something below a bound. */
  isLimit(guard: Part): boolean {
    const limit = limitIn(guard);
    return limit !== undefined && this.bounds.has(limit.constant);
  }

  /** It only moves messages about, whatever they hold, or its name says so and it takes no message. Or it is a clock: unguarded, it counts. */
  private isEnvironment(flow: ActionFlow): boolean {
    const updates = flow.updates.filter(({ variable }) => !hasBit(this.ghosts, variable));
    const tested = flow.guards.reduce((bits, it) => (this.isLimit(it) ? bits : bits | readsIn(it)), 0n);
    const touched = updates.reduce((bits, { sources }) => bits | sources, tested | writesOf({ updates }));
    if (updates.length === 0 || factsOf(flow.expr).holes.size > 0) return false;
    if ((touched & ~this.channels) === 0n) {
      const isBlind = isNamedAsEnvironment(flow) || !flow.guards.some(looksInside);
      return tested !== 0n && isBlind && !updates.some((it) => usesOperator(it, "[|->]"));
    }
    if (isNamedAsEnvironment(flow)) return (tested & this.channels) === 0n;
    const [{ variable }] = updates;
    return tested === 0n && touched === bitsOf([variable]) && flow.params.size === 0 && updates.every(accumulates);
  }
}

/** The conjuncts of the claims, but for those that only give a variable a type. */
function claimsOf(model: Model): Part[] {
  const claims = formulasOf(model, CLAIM_ROLES).filter(({ name = "" }) => !TYPE_INVARIANT.test(name));
  return claims.flatMap(({ expr }) => conjunctsOf(whole(expr)));
}

/** Whether a guard tests the head of a queue, or a field of a message. */
function looksInside({ expr }: Part): boolean {
  return [...reachableNodes([expr])].some(
    (it) => it.kind === "builtin" && (it.name === "Head" || (it.name === "[]" && it.args[0].kind === "local")),
  );
}
