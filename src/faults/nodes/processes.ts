/** The processes that node faults happen to, and the variables of each. See docs/guide/node-faults.md. */

import type { State } from "../../check/verifier.js";
import type { FaultyProcesses } from "../../results/attack.js";
import { cached } from "../../tla/cached.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Access } from "../../tla/roles/accesses.js";
import { accessesOf, isConstantKey } from "../../tla/roles/accesses.js";
import type { ActionFlow } from "../../tla/roles/flows.js";
import { writesOf } from "../../tla/roles/flows.js";
import type { Roles } from "../../tla/roles/roles.js";
import { bitsOf, hasBit } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import { freshName } from "../../tla/syntax/binders.js";
import { domainOf, entriesOf, isFunction } from "../../tla/values/functions.js";
import { itemsOf } from "../../tla/values/heap.js";
import { formatValue, inspect } from "../../tla/values/inspect.js";
import { modelValue, stringValue } from "../../tla/values/names.js";
import { isInteger } from "../../tla/values/scalars.js";
import { elementsOf } from "../../tla/values/sets.js";
import type { Value } from "../../tla/values/value.js";

/** PlusCal's variable. The process at which an action writes it takes that action. */
export const PROGRAM_COUNTER = "pc";

/** The members of a set, each with its part of the variables. */
export interface ProcessSet {
  readonly name: string;
  /** TLA+ text. */
  readonly domain: string;
  readonly members: readonly Value[];
  readonly variables: readonly string[];
}

/** One process that has whole variables, such as a coordinator. It may be a member of a set too. */
export interface SingleProcess {
  readonly identity: Value;
  readonly variables: readonly string[];
}

/** Variables and actions go by name, as it serves all cfgs of a spec. */
export interface Processes {
  readonly sets: readonly ProcessSet[];
  readonly singles: readonly SingleProcess[];
  readonly channels: readonly string[];
  readonly environment: ReadonlySet<string>;
  /** The other variables that the protocol writes. */
  readonly unowned: readonly string[];
  /** One of those that has a part for each process, though not at its first index. */
  readonly buried?: Pick<Variable, "name" | "span">;
}

export function variablesOf({ sets, singles }: Processes): string[] {
  return [...sets, ...singles].flatMap(({ variables }) => variables);
}

export function membersOf({ sets, singles }: Processes): Value[] {
  return [...new Set([...sets.flatMap(({ members }) => members), ...singles.map(({ identity }) => identity)])];
}

export function describeProcesses({ sets, singles }: Processes): FaultyProcesses[] {
  return [
    ...sets.map(({ name, members, variables }) => ({
      set: name,
      members: members.map((it) => formatValue(it)),
      variables,
    })),
    ...singles.map(({ identity, variables }) => ({ members: [formatValue(identity)], variables })),
  ];
}

/** `initial` is any initial state. What the user has `named` as a channel is one, and what is `volatile` is state. Refuses a spec in which no two processes can be told. */
export function processesOf(
  roles: Roles,
  initial: State | undefined,
  named: readonly Variable[],
  volatile: readonly string[] = [],
): Processes {
  const { model } = roles;
  const flows = roles.flows.filter((it) => !roles.environment.has(it));
  const { sorts, nodes } = roles.indexing;
  const among = (bits: bigint) => model.variables.filter((it) => hasBit(bits, it));
  const keysOf = ({ index }: Variable) =>
    initial && isFunction(initial[index]) ? itemsOf(domainOf(initial[index])) : [];
  const steps = [...model.spec.modules.byName.values()].flatMap(({ span }) => span.source.translated?.steps ?? []);
  const declared = bitsOf(model.variables.filter(({ name }) => steps.some(({ locals }) => locals.includes(name))));
  const isByNodes = (it: Variable) =>
    it.name === PROGRAM_COUNTER || hasBit(declared, it) || nodes.has(sorts.get(it) ?? "");
  const members = model.variables.filter((it) => isByNodes(it) && !hasBit(declared, it)).flatMap(keysOf);
  // Other numbers may be those of the processes by chance.
  const isIndexed = (it: Variable) =>
    keysOf(it).length > 0 && keysOf(it).every((key) => members.includes(key) && (isByNodes(it) || !isInteger(key)));
  const isChannel = (it: Variable) => !hasBit(declared, it) && !(isIndexed(it) && isLog(it, flows));
  const channels = bitsOf([...named, ...among(roles.channels).filter(isChannel)]);
  const lost = declared | bitsOf(model.variables.filter(({ name }) => volatile.includes(name)));
  // What a node only adds to looks like history, and may be its store.
  const ghosts = roles.ghosts & ~(roles.likelyGhosts & bitsOf(model.variables.filter(isIndexed)));
  const written = flows.reduce((bits, it) => bits | writesOf(it), 0n);
  const outside = ((channels | ghosts | roles.shared) & ~lost) | roles.forbidden.ghosts | (channels & declared);
  const functions = bitsOf(model.variables.filter(isIndexed)) & ~outside;
  const plain = written & ~functions & ~outside;
  const tallies = talliesIn(functions, plain, flows, model);
  const indexed = among(functions & ~tallies);

  const sets = [...new Set(indexed.map((it) => domainOf((initial as State)[it.index])))].map((domain): ProcessSet => {
    const own = indexed.filter(({ index }) => domainOf((initial as State)[index]) === domain);
    const name =
      own.flatMap((it) => (it.name === PROGRAM_COUNTER && steps.length > 0 ? [] : (sorts.get(it) ?? [])))[0] ??
      (own.some((it) => it.name === PROGRAM_COUNTER) && steps.length > 0 ? "ProcSet" : `DOMAIN ${own[0].name}`);
    return { name, domain: `DOMAIN ${own[0].name}`, members: itemsOf(domain), variables: own.map((it) => it.name) };
  });
  for (const { name, body } of roles.declaredNodes) {
    const own = elementsOf(model.evaluator.evaluate(body));
    if (!sets.some((it) => own.every((member) => it.members.includes(member))))
      sets.push({ name, domain: name, members: own, variables: [] });
  }
  // With nodes that index nothing, a variable is a relation over all of them.
  const isRelational = sets.length > 0 && indexed.length === 0;
  const singles = isRelational
    ? []
    : singlesOf(plain | tallies, bitsOf(indexed), flows, { ...roles, observed: roles.observed & ~lost }, sets);
  const environment = new Set([...roles.environment].map(({ name }) => name));
  const owned = [...sets, ...singles].flatMap(({ variables }) => variables);
  const others = among(written & ~channels).filter(({ name }) => !owned.includes(name));
  const isBuried = (it: Variable) =>
    !hasBit(ghosts | roles.shared, it) &&
    initial !== undefined &&
    isKeyedBy(
      initial[it.index],
      members.filter((key) => !isInteger(key)),
    );
  const namesOf = (variables: readonly Variable[]) => variables.map(({ name }) => name);
  const processes = {
    sets,
    singles,
    channels: namesOf(among(channels)),
    environment,
    unowned: namesOf(others),
    buried: others.find(isBuried),
  };
  if (membersOf(processes).length > 1) return processes;
  if (sets.length === 1) {
    const message = `${sets[0].name} has one member in ${model.spec.config.source.file}, and node faults need two processes.`;
    throw new InputError(
      "no-processes",
      message,
      model.spec.config.source.file,
      "Give it more, in the cfg or with --const.",
    );
  }
  const set = model.spec.constants.find(({ params, body }) => params.length === 0 && roles.types.of(body).element);
  const hint = `Write \\* @nodes after the constant that is the set of them${set ? `, as in CONSTANT ${set.name} \\* @nodes` : ""}, or name it with --nodes. Faults of channels need only --channel.`;
  const { name } = model.spec.modules.root;
  const message = `The processes of ${name.name} cannot be told: no two have variables, or parts of variables, of their own.`;
  throw new InputError("no-processes", message, set?.span ?? name.span, hint);
}

function isKeyedBy(value: Value, members: readonly Value[]): boolean {
  const isMember = (key: Value) => members.includes(key) || (isFunction(key) && itemsOf(key).some(isMember));
  return isFunction(value) && entriesOf(value).some(([key, item]) => isMember(key) || isKeyedBy(item, members));
}

const accessesIn = cached(({ expr, params }: ActionFlow) => accessesOf(expr, undefined, params));

function touchedBy(flow: ActionFlow): bigint {
  return bitsOf(accessesIn(flow).map(({ variable }) => variable)) | writesOf(flow);
}

/** A queue that each process writes only at its own index, such as its log, carries nothing to another. */
function isLog(variable: Variable, flows: readonly ActionFlow[]): boolean {
  return flows.every((flow) => {
    const [own, others] = [true, false].map((is) => accessesIn(flow).filter((it) => (it.variable === variable) === is));
    const isAtOwn = ({ keys }: Access) => keys[0].length > 0 && others.some((it) => `${it.keys[0]}` === `${keys[0]}`);
    const writes = own.filter(({ write }) => write);
    return hasBit(writesOf(flow), variable) ? writes.length > 0 && writes.every(isAtOwn) : true;
  });
}

/** The functions that a coordinator keeps about the nodes: only actions on plain variables touch them, and those write no other. */
function talliesIn(functions: bigint, plain: bigint, flows: readonly ActionFlow[], { variables }: Model): bigint {
  const users = (variable: Variable) => flows.filter((it) => hasBit(touchedBy(it), variable));
  const kept = variables.filter(
    (it) => hasBit(functions, it) && users(it).every((flow) => (touchedBy(flow) & plain) !== 0n),
  );
  const rest = functions & ~bitsOf(kept);
  const isApart = (it: Variable) =>
    users(it).every((flow) => !hasBit(writesOf(flow), it) || (touchedBy(flow) & rest) === 0n);
  return rest === 0n ? 0n : bitsOf(kept.filter(isApart));
}

/** Variables that one action touches together are of one process. One that the actions of any node write is of none. */
function singlesOf(
  plain: bigint,
  indexed: bigint,
  flows: readonly ActionFlow[],
  { model, observed, types }: Pick<Roles, "model" | "observed" | "types">,
  sets: readonly ProcessSet[],
): SingleProcess[] {
  const takerOf = (flow: ActionFlow) => {
    const keyed = accessesIn(flow).filter(({ variable, keys }) => hasBit(indexed, variable) && keys[0]?.length > 0);
    const written = keyed.filter(({ write }) => write);
    const counter = written.filter(({ variable }) => variable.name === PROGRAM_COUNTER);
    return [...counter, ...written, ...keyed.filter(({ keys }) => !isConstantKey(keys[0][0]))][0]?.keys[0].join();
  };
  const byKey = new Map<string | undefined, bigint>();
  for (const variable of model.variables.filter((it) => hasBit(plain, it))) {
    const [key, ...others] = new Set(flows.filter((it) => hasBit(writesOf(it), variable)).map(takerOf));
    if (others.length === 0) byKey.set(key, (byKey.get(key) ?? 0n) | bitsOf([variable]));
  }
  const namesOf = (bits: bigint) => model.variables.filter((it) => hasBit(bits, it)).map(({ name }) => name);
  const members = sets.flatMap((it) => it.members);
  const singles = members.flatMap((identity) => {
    const bits = byKey.get(`#${identity}`);
    return bits ? { identity, variables: namesOf(bits) } : [];
  });
  const free = byKey.get(undefined) ?? 0n;
  const writers = flows.filter((it) => (writesOf(it) & free) !== 0n);
  let groups: bigint[] = [];
  for (const touched of writers.map((it) => touchedBy(it) & free)) {
    const joined = groups.filter((it) => (it & touched) !== 0n).reduce((a, b) => a | b, touched);
    groups = [...groups.filter((it) => (it & touched) === 0n), joined];
  }
  // TLC compares no string with a number, and a model value with anything.
  const identityOf = members.some((it) => inspect(it).kind === "integer") ? modelValue : stringValue;
  for (const group of groups.filter((it) => (it & ~observed) !== 0n)) {
    const variables = namesOf(group);
    const own = writers.filter((it) => (writesOf(it) & group) !== 0n);
    const actions = own.map(({ name }) => name);
    // Sets that every action changes at its parameter are relations over the nodes, as `voted' = voted \cup {n}` is.
    const isRelation = ({ name, index }: Variable) => !variables.includes(name) || types.variable(index).element;
    if (sets.length > 0 && model.variables.every(isRelation) && own.every(({ params }) => params.size > 0)) continue;
    const taken = [...members, ...singles.map(({ identity }) => identity)];
    const wanted = commonWord([...new Set(actions)]) ?? commonWord(variables) ?? `${variables[0]}_owner`;
    singles.push({ identity: identityOf(freshName(wanted, (it) => taken.includes(identityOf(it)))), variables });
  }
  return singles;
}

/** `TM` for `TMCommit` and `TMAbort`. */
function commonWord(names: readonly string[]): string | undefined {
  const [word, ...others] = new Set(names.map((name) => /^([A-Z]+(?![a-z])|[A-Za-z][a-z]*)/.exec(name)?.[0]));
  return names.length > 1 && others.length === 0 ? word : undefined;
}
