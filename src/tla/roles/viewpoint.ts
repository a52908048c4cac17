/** What the process that takes an action can know, at one place in the action. */

import { Arguments } from "../actions/arguments.js";
import { cached } from "../cached.js";
import { expressionsOf } from "../model/formulas.js";
import type { Model } from "../model/model.js";
import { stepAt } from "../pluscal/translated.js";
import { bitsOf, bodyFacts, hasBit } from "../semantics/facts.js";
import type { Variable } from "../semantics/ir.js";
import {
  childrenOf,
  type Definition,
  type Expr,
  isConnective,
  type Local,
  nodesOf,
  reachableDefinitions,
  reachableNodes,
} from "../semantics/ir.js";
import { localsOf, type Meaning, type Scope } from "../semantics/scope.js";
import type { AlgorithmStep } from "../source.js";
import { INTEGER, valuesOf } from "../types/type.js";
import { isModelValue } from "../values/names.js";
import { type Access, accessesOf, HEAD, isConstantKey } from "./accesses.js";
import { type ActionFlow, readsIn, usesOperator, writesOf } from "./flows.js";
import type { Roles } from "./roles.js";
import { unreadInMessages } from "./unread.js";

/** How far an expression looks, from near to far. Each takes in those before it. */
export const HORIZONS = ["own", "observed", "shared", "remote", "all"] as const;
export const Horizon = { own: 0, observed: 1, shared: 2, remote: 3, all: 4, forbidden: 5 } as const;

/** What an expression rests on. */
export interface Footprint {
  readonly accesses: readonly Access[];
  /** The definitions that it uses, directly or not. */
  readonly definitions: ReadonlySet<Definition>;
  /** Those of its accesses that take a message, or that operators make which nothing in the spec uses. */
  readonly granted: ReadonlySet<string>;
}

/** PlusCal's name for the process that takes a step. */
const SELF = "self";
/** More unused operators than this are a library, and none of them says anything of the hole. */
const MAX_SPARE = 3;

export class Viewpoint {
  /** Names that nothing reads, and that were thus written for what is missing here. */
  readonly unused: ReadonlySet<string>;
  /** The constants and operators that nothing uses. */
  private readonly spare: ReadonlySet<string>;
  /** The action binds a record. If not, it takes a message by asking whether that was sent. */
  private readonly hasMessage: boolean;
  private readonly outer: ReadonlySet<Local>;
  /** The keys of the nodes that take part in the action. */
  private readonly keys: ReadonlySet<string>;
  /** Those of them whose state the action may change. */
  private readonly actors: ReadonlySet<string>;
  /** The constant key at which a single PlusCal process has its `pc`. */
  private readonly labels = new Map<Variable, string>();
  /** What the action's own text reads. */
  private readonly reads: ReadonlySet<string>;
  /** As bits: the variables that the action touches, the queues that it takes from, and the variables of its process. */
  private readonly touched: bigint;
  private readonly taken: bigint;
  private readonly owned: bigint;
  /** In PlusCal: the variables that its process declares, and those that others do. */
  private readonly declared: bigint;
  private readonly foreign: bigint;
  /** The global variables that its step uses. */
  private readonly globals: bigint;

  constructor(
    readonly roles: Roles,
    { node, scope }: { readonly node: Expr; readonly scope: Scope },
  ) {
    const { model, flows, channels, ghosts } = roles;
    const locals = localsOf(scope);
    const nodes = [...reachableNodes(expressionsOf(model, ["next"]))];
    const actions = flows.filter(({ expr }) => reachableNodes([expr]).has(node));
    const body = enclosingBody(node, model);
    this.outer = new Set(locals);
    const accesses = body ? accessesOf(body, undefined, this.outer) : [];
    const updates = actions.flatMap((it) => it.updates);
    const passedOn = updates.reduce((bits, it) => bits | (it.sources & ~bitsOf([it.variable])), 0n);
    const tested = actions.flatMap(({ guards }) => guards).reduce((bits, it) => bits | readsIn(it), 0n);
    const isRead = ({ variable, write }: Access) => !write && hasBit((passedOn | tested) & ~ghosts, variable);
    const isInHand = ({ variable, keys }: Access) => !hasBit(channels, variable) || keys.length > 0;
    this.reads = new Set(accesses.filter((it) => isRead(it) && isInHand(it) && !isAnywhere(it, roles)).map(accessKey));
    for (const {
      variable,
      write,
      keys: [[key] = []],
    } of accesses) {
      const isOnlyThere = accesses.every((it) => it.variable !== variable || (it.keys[0]?.[0] ?? key) === key);
      const isProcess = variable.name === "pc" && write && key !== undefined && isConstantKey(key);
      if (isProcess && isOnlyThere) this.labels.set(variable, key);
    }
    this.touched = actions.reduce((bits, it) => bits | touchedBy(it), 0n);
    this.taken = bitsOf(updates.filter((it) => usesOperator(it, "Tail")).map(({ variable }) => variable));
    this.owned = this.ownedBy(actions);
    const localsIn = (steps: readonly (AlgorithmStep | undefined)[] = []) =>
      bitsOf(model.variables.filter(({ name }) => steps.some((it) => it?.locals.includes(name))));
    this.declared = localsIn([stepAt(node.span)]);
    this.foreign = localsIn(node.span.source.translated?.steps) & ~this.declared;
    this.globals = stepAt(node.span) ? this.touched & ~this.foreign : 0n;

    const idle = locals.filter((local) => !nodes.some((it) => it.kind === "local" && it.local === local));
    const stated = accesses.filter(({ variable }) => roles.indexing.sorts.has(variable));
    const state = stated.filter(({ variable }) => !hasBit(channels, variable));
    const passed = keyLocals(nodes, roles, new Arguments(expressionsOf(model, ["next"])));
    const used = (state.length > 0 ? state : stated).flatMap(({ keys }) => keys[0] ?? []);
    const names = [...used, ...[...idle, ...locals.filter(passed)].map(({ name }) => name)];
    const isNamed = locals.some(({ name }) => name === SELF);
    const keys = isNamed ? [SELF, ...used] : names.length > 0 ? names : locals.map(({ name }) => name);
    // An action without parameters is taken by a node that the spec singles out, such as a root.
    const single = locals.length > 0 ? [] : singledOut(roles);
    this.keys = new Set([...keys, ...single]);
    this.actors = isNamed ? new Set([SELF]) : this.keys;
    this.spare = new Set(scope.names().filter((name) => this.isUnused(scope.lookup(name))));
    const fields = locals.flatMap(
      (local) => roles.types.locals.get(local)?.rows.flatMap((row) => row.fields ?? []) ?? [],
    );
    this.hasMessage = fields.length > 0;
    const isLibrary = this.spare.size > MAX_SPARE;
    this.unused = new Set([
      ...idle.map(({ name }) => name),
      ...model.variables.filter((it) => hasBit(roles.unread & ~channels, it)).map(({ name }) => name),
      ...(isLibrary ? [] : this.spare),
      ...unreadInMessages(roles).filter((word) =>
        word.startsWith(".") ? fields.includes(word.slice(1)) : fields.length === 0,
      ),
    ]);
  }

  footprintOf(expr: Expr): Footprint {
    const definitions = reachableDefinitions([expr]);
    const calls = nodesOf(expr).filter((it) => it.kind === "call" && this.spare.has(it.definition.name));
    const inArguments = calls.flatMap(childrenOf).flatMap((it) => accessesOf(it, undefined, this.outer).map(accessKey));
    const granted = calls
      .flatMap((call) => accessesOf(call, undefined, this.outer))
      .filter(({ keys: [first = []] }) => first.length === 0)
      .map(accessKey);
    const [member, set] = isConnective(expr, "in") ? expr.args : [];
    const isReceipt = !this.hasMessage && set?.kind === "variable" && hasBit(this.roles.channels, set.variable);
    if (
      isReceipt &&
      [...reachableNodes([member])].some((it) => it.kind === "builtin" && ["[|->]", "<<>>"].includes(it.name))
    )
      granted.push(accessKey({ variable: set.variable, keys: [] }));
    return {
      accesses: accessesOf(expr, undefined, this.outer),
      definitions,
      granted: new Set(granted.filter((name) => !inArguments.includes(name))),
    };
  }

  /** Where a variable is `updated`, to pass on the rest of it is no read, and nor is adding to a channel. */
  horizonOf({ accesses, definitions, granted }: Footprint, updated = 0n): number {
    const { bounds, forbidden, channels, ghosts } = this.roles;
    const ofBounds = [...definitions].map((it) =>
      forbidden.bounds.has(it) ? Horizon.forbidden : bounds.has(it) ? Horizon.all : Horizon.own,
    );
    const ofReads = accesses.map((access) => {
      const { variable, keys, write } = access;
      const isKept = hasBit(updated, variable) && (keys.flat().length === 0 || hasBit(channels | ghosts, variable));
      if (write) return hasBit(updated, variable) ? this.horizonOfWrite(access) : Horizon.own;
      if (isKept) return Horizon.own;
      return granted.has(accessKey(access)) && !hasBit(ghosts, variable) ? Horizon.own : this.horizonOfRead(access);
    });
    return Math.max(Horizon.own, ...ofBounds, ...ofReads);
  }

  /** To overwrite what another node holds is worse than to read it. Sets and queues are where messages are put. */
  horizonOfWrite({ variable, keys: [first = []] }: Access): number {
    const { indexing, channels, ghosts, shared, types } = this.roles;
    const isOwn =
      !indexing.nodes.has(indexing.sorts.get(variable) ?? "") || first.some((name) => this.actors.has(name));
    if (isOwn || hasBit(channels | ghosts | shared, variable)) return Horizon.own;
    const { element, item } = valuesOf(types.variable(variable.index));
    return element || item ? Horizon.shared : Horizon.all;
  }

  private horizonOfRead(access: Access): number {
    const { ghosts, likelyGhosts, forbidden, observed, unread, shared, channels, indexing } = this.roles;
    const { variable, keys } = access;
    const among = (bits: bigint) => hasBit(bits, variable);
    const sort = indexing.sorts.get(variable);
    const isAtOwn = sort === undefined || keys[0]?.some((name) => this.keys.has(name));
    if (among(likelyGhosts) && sort !== undefined && isAtOwn) return Horizon.shared;
    if (among(ghosts)) return among(forbidden.ghosts) ? Horizon.forbidden : Horizon.all;
    const prefixes = [0, ...keys.map((_, i) => i + 1)].map((length) =>
      accessKey({ variable, keys: keys.slice(0, length) }),
    );
    if (among(this.foreign) && !among(shared)) return Horizon.remote;
    if (
      among(shared) ||
      (among(this.declared) && isAtOwn) ||
      (among(this.globals) && sort === undefined) ||
      prefixes.some((name) => this.reads.has(name))
    )
      return Horizon.own;
    const label = this.labels.get(variable);
    if (label !== undefined && keys[0]?.[0] !== label) return Horizon.remote;
    if (!isAtOwn && sort !== undefined && indexing.nodes.has(sort)) return Horizon.remote;
    if (among(channels)) {
      if (!among(this.touched)) return Horizon.remote;
      return isAtOwn && among(this.taken) && keys.some(([name]) => name === HEAD) ? Horizon.own : Horizon.shared;
    }
    if (among(observed))
      return (sort === undefined ? among(this.touched) : isAtOwn) ? Horizon.observed : Horizon.shared;
    return isAtOwn && among(this.owned | unread) ? Horizon.own : Horizon.shared;
  }

  /**
   * Actions that touch the same plain variables are one process, such as a coordinator. An action that writes none of
   * those is taken by a node, which has its part of every indexed variable.
   */
  private ownedBy(actions: readonly ActionFlow[]): bigint {
    const { flows, environment, indexing, channels, ghosts, observed, shared } = this.roles;
    const indexed = bitsOf(indexing.sorts.keys());
    const written = flows.reduce((bits, it) => bits | writesOf(it), 0n);
    const plain = written & ~(indexed | channels | ghosts | observed | shared);
    const process = new Set(actions);
    for (const member of process) {
      for (const other of flows)
        if (!environment.has(other) && (touchedBy(member) & touchedBy(other) & plain) !== 0n) process.add(other);
    }
    const touched = [...process].reduce((bits, it) => bits | touchedBy(it), 0n) & (plain | indexed);
    return actions.some((it) => (writesOf(it) & plain) !== 0n) ? touched : touched | indexed;
  }

  /** A constant that no action uses, or an operator that nothing does. A closed formula is some other cfg's invariant. */
  private isUnused(meaning: Meaning | undefined): boolean {
    if (meaning?.kind !== "definition") return false;
    const { used, bounds, model, types } = this.roles;
    const { definition } = meaning;
    const { flags, holes } = bodyFacts(definition);
    if (flags !== 0 || holes.size > 0 || definition.body.kind === "unassigned" || bounds.has(definition)) return false;
    if (model.spec.constants.includes(definition))
      return !used.byBehaviours.has(definition) && types.of(definition.body) === INTEGER;
    const isUsers = [...model.spec.modules.shipped].every(
      (name) => model.spec.modules.byName.get(name)?.span.source !== definition.span.source,
    );
    const isPlain = () => types.of(definition.body) === INTEGER || types.of(definition.body).element !== undefined;
    const isState = definition.params.length > 0 || (bodyFacts(definition).reads !== 0n && isPlain());
    return isUsers && !used.atAll.has(definition) && isState;
  }
}

/** The keys of the constants that are one node each. */
function singledOut({ model }: Roles): string[] {
  return model.spec.constants.flatMap(({ body }) =>
    body.kind === "literal" && isModelValue(body.value) ? `#${body.value}` : [],
  );
}

function accessKey({ variable, keys }: Pick<Access, "variable" | "keys">): string {
  return JSON.stringify([variable.index, keys]);
}

/** It reads a variable of the nodes as a whole, or at a key that has no name. */
function isAnywhere({ variable, keys: [first = []] }: Access, { indexing }: Roles): boolean {
  return indexing.sorts.has(variable) && first.length === 0;
}

const touchedBy = cached((flow: ActionFlow): bigint => {
  const tested = flow.guards.reduce((bits, it) => bits | readsIn(it), 0n);
  return flow.updates.reduce((bits, { sources }) => bits | sources, tested | writesOf(flow));
});

/** The body of the innermost definition that a node of the next-state action stands in. */
export function enclosingBody(node: Expr, model: Model): Expr | undefined {
  const next = expressionsOf(model, ["next"]);
  const bodies = [...reachableDefinitions(next)].map(({ body }) => body);
  return [...next, ...bodies].find((body) => nodesOf(body).includes(node));
}

/** Tells a parameter that is given a name at which the caller uses the state of a node. */
function keyLocals(nodes: readonly Expr[], { indexing, channels }: Roles, args: Arguments): (local: Local) => boolean {
  const isState = (it: Expr) =>
    it.kind === "variable" && indexing.sorts.has(it.variable) && !hasBit(channels, it.variable);
  const keys = nodes.flatMap((it) => {
    if (it.kind === "except") return isState(it.target) ? it.path[0] : [];
    return it.kind === "builtin" && it.name === "[]" && isState(it.args[0]) ? it.args[1] : [];
  });
  const locals = new Set(keys.flatMap((key) => (key.kind === "local" ? key.local : [])));
  const isKey = (local: Local, seen: readonly Local[]): boolean =>
    locals.has(local) ||
    args
      .valuesOf(local)
      .some((it) => it.kind === "local" && !seen.includes(it.local) && isKey(it.local, [...seen, local]));
  return (local) => isKey(local, []);
}
