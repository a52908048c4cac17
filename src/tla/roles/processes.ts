/** Finds the processes of a protocol: the sets that index their variables, and the channels between them. */

import { cached } from "../cached.js";
import { openFully, whole } from "../model/closure.js";
import type { Model } from "../model/model.js";
import { type Definition, isConnective, reachableNodes, type Variable } from "../semantics/ir.js";
import { textOf } from "../source.js";
import type { ModelTypes } from "../types/model-types.js";
import { meets, NOTHING } from "../types/type.js";
import { type Access, accessesOf, isConstantKey } from "./accesses.js";
import { domainOfFunction } from "./bounds.js";
import { type ActionFlow, accumulates, flowsOf, usesOperator } from "./flows.js";

export interface Indexing {
  /** For each function that some action updates at one of its parameters, the name of its domain. */
  readonly sorts: ReadonlyMap<Variable, string>;
  /** The domains whose members take actions. The others hold data, such as keys or pages. */
  readonly nodes: ReadonlySet<string>;
}

/** `declared` are the sets that the user has named as nodes. */
export function indexingOf(model: Model, types: ModelTypes, declared: readonly Definition[]): Indexing {
  const keyOf = ({ index }: Variable) => types.variable(index).map?.key ?? NOTHING;
  const domains = initialDomains(model);
  const sortOf = (variable: Variable) =>
    declared.find(({ body }) => meets(types.of(body).element ?? NOTHING, keyOf(variable)))?.name ??
    domains.get(variable) ??
    [...domains].find(([other]) => keyOf(other) === keyOf(variable))?.[1] ??
    types.format(keyOf(variable));
  const functions = model.variables.filter((variable) => keyOf(variable) !== NOTHING);
  const picked = new Set(declared.map(({ name }) => name));
  const nodes = new Set(picked);
  for (const flow of flowsOf(model)) {
    const accesses = keyedAccesses(flow).filter(({ variable }) => functions.includes(variable));
    for (const { variable, write } of accesses) if (write) picked.add(sortOf(variable));
    const count = ({ keys }: Access) =>
      new Set(accesses.filter((it) => `${it.keys[0]}` === `${keys[0]}`).map(({ variable }) => variable)).size;
    const [own] = accesses.toSorted((a, b) => count(b) - count(a));
    if (own !== undefined && declared.length === 0) nodes.add(sortOf(own.variable));
  }
  const sorts = functions.map((variable) => [variable, sortOf(variable)] as const);
  return {
    sorts: new Map(sorts.filter(([, sort]) => picked.has(sort))),
    nodes: new Set([...nodes].filter((sort) => picked.has(sort))),
  };
}

/** The text of the set over which Init makes each function. */
function initialDomains({ behaviours }: Model): Map<Variable, string> {
  const domains = new Map<Variable, string>();
  for (const node of reachableNodes(behaviours ? [behaviours.init] : [])) {
    const [target, value] = isConnective(node, "equal") || isConnective(node, "in") ? node.args : [];
    const domain = target?.kind === "variable" && domainOfFunction(openFully(whole(value)).expr);
    if (domain) domains.set(target.variable, textOf(domain.span).replace(/\s+/g, " "));
  }
  return domains;
}

/** Those whose first key comes from a parameter of the action. */
const keyedAccesses = cached(({ expr, params }: ActionFlow) =>
  accessesOf(expr, undefined, params).filter(({ keys: [first = []] }) => first.some((name) => !isConstantKey(name))),
);

/**
 * A channel is a queue that one action appends to and another takes the tail of, a set or bag of records,
 * or a variable that an action changes at a node of which it touches nothing else.
 */
export function channelsOf(model: Model, types: ModelTypes, { sorts }: Indexing): Variable[] {
  const flows = flowsOf(model);
  const updates = flows.flatMap((flow) => flow.updates);
  const uses = (variable: Variable, ...operators: string[]) =>
    updates.some((it) => it.variable === variable && usesOperator(it, ...operators));
  const delivered = new Set(flows.flatMap((flow) => deliveriesOf(flow, sorts)));
  return model.variables.filter((variable) => {
    const { element, map } = types.variable(variable.index);
    const message = element ?? (map?.value.integer ? map.key : undefined) ?? NOTHING;
    const isPool = message.rows.length + message.named.length > 0;
    if (
      isPool &&
      (uses(variable, "\\cup", "\\", "@@", "(+)") || updates.some((it) => it.variable === variable && it.hasHole))
    )
      return true;
    return delivered.has(variable) || (uses(variable, "Tail") && uses(variable, "Append", "\\o"));
  });
}

/** The `pending` of `pending' = [pending EXCEPT ![j] = @ + 1]`, in an action that otherwise keeps to node `i`. */
function deliveriesOf(flow: ActionFlow, sorts: Indexing["sorts"]): Variable[] {
  const accesses = keyedAccesses(flow).filter(({ variable }) => sorts.has(variable));
  const adds = (variable: Variable) => flow.updates.some((it) => it.variable === variable && accumulates(it));
  return accesses.flatMap(({ variable, keys, write }) => {
    const peers = accesses.filter((it) => it.variable !== variable && sorts.get(it.variable) === sorts.get(variable));
    const isElsewhere = peers.length > 0 && peers.every((it) => `${it.keys[0]}` !== `${keys[0]}`);
    return write && isElsewhere && adds(variable) ? variable : [];
  });
}
