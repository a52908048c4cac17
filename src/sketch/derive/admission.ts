/** Decides which expressions may stand in a hole, and what they are there. */

import type { Arguments } from "../../tla/actions/arguments.js";
import { InputError } from "../../tla/diagnostic.js";
import { isLazy } from "../../tla/eval/analysis.js";
import type { Model } from "../../tla/model/model.js";
import { seesPastView, unviewedVariables } from "../../tla/model/view.js";
import type { Access } from "../../tla/roles/accesses.js";
import { type Footprint, Horizon, type Viewpoint } from "../../tla/roles/viewpoint.js";
import { canUnfold, type Facts, factsOf, isStateless, join } from "../../tla/semantics/facts.js";
import { type Expr, type ExprOf, type Local, reachableNodes, reference } from "../../tla/semantics/ir.js";
import { localsOf, type Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { span } from "../../tla/syntax/build.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { ANY, NOTHING, type Type } from "../../tla/types/type.js";
import { resolveAtHole } from "../grammar/resolve.js";
import { strayRead, writtenArguments } from "../holes/arguments.js";
import type { Site } from "../holes/sites.js";
import { isHazard } from "./hazards.js";
import type { Locality } from "./locality.js";

export interface Admitted {
  readonly expr: ast.Expr;
  readonly resolved: Expr;
  readonly type: Type;
  readonly facts: Facts;
  readonly accesses: readonly Access[];
  readonly footprint: Footprint;
  /** It is only a step to other expressions: it reads what the VIEW hides, the user forbids, or the arguments leave out. */
  readonly isHidden: boolean;
}

/** Where an expression is wanted. `updates` has the variables whose new values it has a part in, as bits by index. */
export type Opening = Pick<Site, "scope" | "allowed"> &
  Partial<Pick<Site, "written">> & { readonly node: Expr; readonly updates: bigint };

/** What all the positions in a model have in common. */
export interface Setting {
  readonly model: Model;
  readonly types: ModelTypes;
  readonly args: Arguments;
  /** All that the next-state action reaches. */
  readonly nodes: readonly Expr[];
}

export class Admission {
  /** The locals that the hole may read, outermost first. */
  readonly locals: readonly Local[];
  /** Those of a hole that is declared with arguments. */
  readonly arguments: readonly ast.Expr[];
  private readonly readable: Set<Local>;
  private readonly allowed?: Facts;
  /** The variables that a VIEW leaves out. Only the update of one of them may read them. */
  private readonly unviewed: bigint;
  /** The bodies of definitions in which nothing unfit was found, and of constants that the actions evaluate anyway. */
  private readonly fit: Set<Expr>;

  constructor(
    private readonly site: Opening,
    private readonly setting: Setting,
    private readonly locality: Locality,
    readonly viewpoint: Viewpoint,
  ) {
    this.arguments = writtenArguments(site);
    const { args, nodes } = setting;
    const lazy = nodes.flatMap((node) => (node.kind === "let" && isUnlisted(node.value) ? [node.local] : []));
    const unviewed = unviewedVariables(setting.model);
    this.unviewed = site.allowed || (site.updates & unviewed) !== 0n ? 0n : unviewed;
    this.allowed = site.allowed && join(site.allowed.map(factsOf));
    this.locals = localsOf(site.scope).filter(
      (local) =>
        args.isStateFunction(reference(local)) && !lazy.includes(local) && (this.allowed?.locals.has(local) ?? true),
    );
    this.readable = new Set(this.locals);
    this.fit = new Set(
      nodes.flatMap((node) => (node.kind === "call" && isConstant(node) ? [node.definition.body] : [])),
    );
  }

  /** The scope under a binder of the grammar. */
  under(name: string, type: Type): Scope {
    const local = { name, arity: 0, span };
    this.readable.add(local);
    this.setting.types.locals.set(local, type);
    return this.site.scope.withLocals([local]);
  }

  /** Nothing, unless it is a function of what the hole may read that is safe to evaluate, and its types fit. */
  admit(expr: ast.Expr, scope: Scope): Admitted | undefined {
    let resolved: Expr;
    try {
      resolved = resolveAtHole(expr, scope, true);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
    const facts = factsOf(resolved);
    if (!this.mayRead(facts) || [...facts.locals].some((local) => !this.readable.has(local))) return undefined;
    const { type, fits } = this.setting.types.assess(resolved);
    if (!fits || type === NOTHING || type === ANY || (type.element && isUnlisted(resolved))) return undefined;
    if (!this.isFit(resolved)) return undefined;
    const { site, viewpoint } = this;
    // Arguments are read whatever the roles say.
    const footprint = { ...viewpoint.footprintOf(resolved), ...(site.allowed && { accesses: [] }) };
    const isHidden = site.allowed
      ? strayRead(expr, this.arguments, site.scope) !== undefined
      : site.updates === 0n && seesPastView(this.setting.model, [resolved]);
    const isForbidden = viewpoint.horizonOf(footprint, site.updates) === Horizon.forbidden;
    return {
      expr,
      resolved,
      type,
      facts,
      footprint,
      accesses: this.locality.accesses(resolved),
      isHidden: isHidden || isForbidden,
    };
  }

  /** It is a function of the variables that the hole may read. */
  mayRead({ flags, holes, reads }: Facts): boolean {
    return (
      flags === 0 &&
      holes.size === 0 &&
      (reads & this.unviewed) === 0n &&
      (this.allowed === undefined || (reads & ~this.allowed.reads) === 0n)
    );
  }

  private isFit(expr: Expr): boolean {
    const { model, types } = this.setting;
    const isUnfit = (node: Expr) =>
      node.kind === "unassigned" ||
      node.kind === "unsupported" ||
      node.kind === "hole" ||
      (node.kind === "builtin" && node.name === "Assert") ||
      isHazard(node, model, types);
    const nodes = [...reachableNodes([expr], (node) => !this.fit.has(node))].filter((node) => !this.fit.has(node));
    if (nodes.some(isUnfit)) return false;
    for (const node of nodes) if ("definition" in node) this.fit.add(node.definition.body);
    return true;
  }
}

function isConstant(call: ExprOf<"call">): boolean {
  const facts = factsOf(call);
  return call.args.length === 0 && isStateless(facts) && facts.locals.size === 0;
}

/** A set that the spec may never list, such as a type. Quorums, which are picked from subsets, are listed. */
function isUnlisted(expr: Expr): boolean {
  if (expr.kind === "call" && canUnfold(expr.definition) && isLazy(expr.definition.body)) {
    return isUnlisted(expr.definition.body) || expr.args.some(isUnlisted);
  }
  const domain = expr.kind === "binding" && expr.op === "filter" ? expr.binders[0].domain : undefined;
  return isLazy(domain?.kind === "builtin" && domain.name === "SUBSET" ? domain.args[0] : expr);
}
