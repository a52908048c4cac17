/** A node can read only its own state. This finds the variables that are per node, and the node that an action runs on. */

import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { type Access, accessesOf } from "../../tla/roles/accesses.js";
import { enclosingBody } from "../../tla/roles/viewpoint.js";
import { type Expr, isConnective, type Local, reachableNodes, type Variable } from "../../tla/semantics/ir.js";
import { localsOf, type Scope } from "../../tla/semantics/scope.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { meets, NOTHING, type Type } from "../../tla/types/type.js";
import type { Hole } from "../sketch.js";

/** Evidence that a key is the action's own node: for each variable, that it is used or written there; and that it comes first. */
const SCORES = { used: 10, written: 5, first: 6, self: 1000 };

export class Locality {
  /** The variable whose new value the hole is. */
  readonly updated?: Variable;
  /** The action's own text already reads other nodes, as in an algorithm with shared memory. */
  readonly isShared: boolean;
  readonly perNode: ReadonlySet<Variable>;
  private readonly outer: ReadonlySet<Local>;
  /** The names of the action's node. There are several where nothing tells which it is. */
  private readonly own: readonly string[];

  constructor(model: Model, types: ModelTypes, { node, scope }: { readonly node: Expr; readonly scope: Scope }) {
    const next = model.behaviours ? [model.behaviours.next] : [];
    const nodes = [...reachableNodes(next)];
    const { perNode, nodeType } = perNodeVariables(model, types, nodes);
    const locals = localsOf(scope);
    this.perNode = perNode;
    this.outer = new Set(locals);
    this.updated = nodes.map((parent) => updatedBy(parent, node)).find(Boolean);

    const action = enclosingBody(node, model);
    const accesses = action ? this.accesses(action).filter(({ keys }) => keys.length > 0) : [];
    const isNode = (local: Local) => nodeType !== NOTHING && meets(types.locals.get(local) ?? NOTHING, nodeType);
    const others = locals.filter((local) => !isNode(local)).map(({ name }) => name);
    const params = locals.filter(isNode).map(({ name }) => name);
    const keys = accesses.flatMap(({ keys }) => keys[0]).filter((name) => !others.includes(name));
    const score = (name: string) => {
      const here = accesses.filter(({ keys }) => keys[0].includes(name));
      const count = (some: readonly Access[]) => new Set(some.map(({ variable }) => variable)).size;
      const bonus = name === "self" ? SCORES.self : name === params[0] ? SCORES.first : 0;
      return SCORES.used * count(here) + SCORES.written * count(here.filter(({ write }) => write)) + bonus;
    };
    const [best] = [...params, ...keys].sort((a, b) => score(b) - score(a));
    this.own = best !== undefined && score(best) >= SCORES.used ? [best] : params;
    this.isShared = this.remote(accesses, undefined).length > 0;
  }

  accesses(expr: Expr): Access[] {
    return this.perNode.size === 0 ? [] : accessesOf(expr, this.perNode, this.outer);
  }

  /**
   * The variables that are read at another node. To pass on the rest of the variable that is `updated` is no read, and
   * nor is adding to what another node has, which is how a message is sent.
   */
  remote(accesses: readonly Access[], updated: Variable | undefined): Variable[] {
    const isKept = ({ variable, keys }: Access) =>
      (variable === updated && keys.flat().length === 0) ||
      accesses.some(
        (it) => it.write && it.variable === variable && keys.length > 0 && `${it.keys[0]}` === `${keys[0]}`,
      );
    return this.elsewhere(accesses.filter((access) => !access.write && !isKept(access)));
  }

  /** The variables of those accesses that are not at the action's own node. */
  elsewhere(accesses: readonly Access[]): Variable[] {
    const byNode = this.own.map((own) => accesses.filter(({ keys }) => !keys.flat().includes(own)));
    const [fewest = accesses] = byNode.sort((a, b) => a.length - b.length);
    return [...new Set(fewest.map(({ variable }) => variable))];
  }

  /** A grammar that was given for an action with shared memory says that its author wants no locality. */
  warnings({ name, action, span, derived }: Hole, answer: Expr): Diagnostic[] {
    const variables = this.remote(this.accesses(answer), this.updated).map((variable) => variable.name);
    if (variables.length === 0 || (this.isShared && !derived)) return [];
    const own = this.own.length === 1 && /^\w+$/.test(this.own[0]) ? this.own[0] : `the one that takes ${action}`;
    const whose = this.own.length === 0 ? `, but ${action} belongs to no one node` : ` other than ${own}`;
    const message = `The answer for ${name} is not local: it reads ${variables.join(" and ")} at a node${whose}.`;
    const hint = "If nodes share no memory, carry that state in a message, or narrow what the hole may read.";
    return [diagnostic("non-local", message, span, hint)];
  }
}

/** Nodes are what the most function variables are indexed by. Integers count only where some action picks the index. */
function perNodeVariables({ variables }: Model, types: ModelTypes, nodes: readonly Expr[]) {
  const isPicked = (variable: Variable) =>
    nodes.some(
      (it) =>
        it.kind === "except" &&
        it.path[0].kind === "local" &&
        it.target.kind === "variable" &&
        it.target.variable === variable,
    );
  const keysOf = ({ index }: Variable): readonly Type[] => {
    const { key } = types.variable(index).map ?? {};
    return key === undefined || key === NOTHING ? [] : key.rows.length > 0 ? key.rows[0].parts : [key];
  };
  const indexedBy = (type: Type) => variables.filter((variable) => keysOf(variable).some((key) => meets(key, type)));
  const candidates = variables.flatMap((it) => keysOf(it).filter(({ atoms }) => atoms.length > 0 || isPicked(it)));
  const [nodeType = NOTHING] = candidates.sort((a, b) => indexedBy(b).length - indexedBy(a).length);
  return { nodeType, perNode: new Set(nodeType === NOTHING ? [] : indexedBy(nodeType)) };
}

function updatedBy(parent: Expr, hole: Expr): Variable | undefined {
  if (!isConnective(parent, "equal") || parent.args[1] !== hole || !isConnective(parent.args[0], "prime"))
    return undefined;
  const [target] = parent.args[0].args;
  return target.kind === "variable" ? target.variable : undefined;
}
