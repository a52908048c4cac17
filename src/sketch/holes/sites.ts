/** Resolves a spec with a `hole` node in the place of each hole. */
import { InputError, locate } from "../../tla/diagnostic.js";
import { resolveExpression } from "../../tla/semantics/expressions.js";
import { connective, type Definition, type Expr, type ExprOf, isConnective } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Interceptor, Scope } from "../../tla/semantics/scope.js";
import { resolveSpec, type Spec } from "../../tla/semantics/spec.js";
import { type Span, textOf } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { closestName } from "../../tla/syntax/spelling.js";
import { unwrap } from "../../tla/syntax/tree.js";
import type { HoleRequest } from "../holes-file/holes-file.js";
import { nodesReached } from "../reach.js";
import { type Cut, editsOf } from "./at.js";

/** Where a hole stands in one resolution of the spec. */
export interface Site {
  readonly node: ExprOf<"hole">;
  readonly scope: Scope;
  /** The name with its arguments, or for a hole with `at`, a stand-in. */
  readonly written: ast.Expr;
  /** The CONSTANT declaration that the name refers to. */
  readonly declaration?: Span;
  /** All that the hole may read, if it is declared with arguments. */
  readonly allowed?: readonly Expr[];
}

export interface CutSpec {
  readonly spec: Spec;
  /** By hole. */
  readonly sites: readonly Site[];
  /** The constants that stand for holes. */
  readonly constants: readonly Definition[];
}

export function cutSpec(
  modules: Modules,
  config: Config,
  holes: readonly HoleRequest[],
  cuts: readonly Cut[],
): CutSpec {
  const found: Site[][] = holes.map(() => []);
  const spec = resolveSpec(modules, config, interceptorOf(holes, cuts, found));
  const constants = holes.flatMap((hole) => (hole.at ? [] : [constantOf(hole, spec)]));
  return { spec, constants, sites: holes.map((hole, i) => onlySite(hole, found[i], spec)) };
}

function interceptorOf(holes: readonly HoleRequest[], cuts: readonly Cut[], found: Site[][]): Interceptor {
  const standIns: ast.Expr[] = [];
  for (const { hole, node } of cuts)
    standIns[hole] = { kind: "name", name: holes[hole].name, args: [], span: node.span };
  const edits = new Map<ast.Expr, ReturnType<typeof editsOf>>();
  for (const edit of editsOf(cuts, standIns)) edits.set(edit.node, [...(edits.get(edit.node) ?? []), edit]);
  const indices = new Map(holes.map(({ name }, index) => [name, index]));

  const holeAt: Interceptor = (written, scope, proceed) => {
    const index = written.kind === "name" ? indices.get(written.name) : undefined;
    if (written.kind !== "name" || index === undefined) return proceed();
    const node: Site["node"] = { kind: "hole", index, args: [], span: written.span };
    if (holes[index].at) {
      if (written !== standIns[index]) return proceed();
      found[index].push({ node, scope, written });
      return node;
    }
    const call = proceed();
    const entry = scope.find(written.name);
    const isConstant = call.kind === "call" && call.definition.body.kind === "unassigned" && entry?.declared;
    // An INSTANCE without WITH passes the constant on, by a name that stands nowhere in the text.
    const passedOn = written.args.length === 0 && textOf(written.span) !== written.name;
    if (!isConstant || call.definition.name !== written.name || passedOn) return call;
    for (const arg of written.args) requirePlainName(arg, written.name);
    const allowed = call.args.length > 0 ? call.args : undefined;
    found[index].push({ node, scope, written, declaration: entry.span, allowed });
    return node;
  };

  return (node, scope, proceed) => {
    const here = edits.get(node);
    if (here === undefined) return holeAt(node, scope, proceed);
    const guards = here.flatMap((edit) => (edit.kind === "conjoin" ? [resolveExpression(edit.guard, scope)] : []));
    const replacement = here.find((edit) => edit.kind === "replace");
    const rest = replacement ? resolveExpression(replacement.by, scope) : holeAt(node, scope, proceed);
    if (guards.length === 0) return rest;
    return connective("and", [...guards, ...(isConnective(rest, "and") ? rest.args : [rest])], node.span);
  };
}

function requirePlainName(written: ast.Expr, hole: string): void {
  const arg = unwrap(written);
  if (arg.kind === "name" && arg.args.length === 0) return;
  const hint = "List the variables and parameters that it may read. Name any other value in a LET around the hole.";
  throw new InputError("bad-hole", `An argument of the hole ${hole} is not a name.`, arg.span, hint);
}

function constantOf({ name, span }: HoleRequest, { constants, config }: Spec): Definition {
  const constant = constants.find((it) => it.name === name);
  if (constant === undefined) {
    const similar = closestName(
      name,
      constants.map((it) => it.name),
    );
    const hint = similar ? `Did you mean ${similar}?` : `Declare it and use it in an action, or give it an "at".`;
    throw new InputError("unknown-hole", `The spec declares no CONSTANT ${name}.`, span, hint);
  }
  const assignment = config.assignments.find((it) => it.name.name === name);
  if (assignment === undefined) return constant;
  const hint = "Remove it from the cfg, or from the holes.";
  throw new InputError("assigned-hole", `${name} is a hole, but the cfg gives it a value.`, assignment.name.span, hint);
}

function onlySite({ name, span, at }: HoleRequest, sites: readonly Site[], spec: Spec): Site {
  const otherwise = at ? "" : " If it is no hole, give it a value in the cfg.";
  const [first] = sites;
  if (first === undefined) {
    const place = (!at && spec.constants.find((it) => it.name === name)?.span) || span;
    throw new InputError("unused-hole", `The hole ${name} is never used.`, place, `Use it in an action.${otherwise}`);
  }
  const second = sites.find(({ written }) => written !== first.written);
  if (second) {
    const message = `The hole ${name} is used twice: here, and at line ${locate(first.written.span).line}.`;
    throw new InputError("repeated-hole", message, second.written.span, `Declare a hole for each place.${otherwise}`);
  }
  if (sites.length === 1) return first;
  // A module is resolved once for each instance of it, and those that the cfg does not use do not count.
  const reached = new Set(nodesReached(formulasOf(spec)));
  const used = sites.filter(({ node }) => reached.has(node));
  if (used.length <= 1) return used[0] ?? first;
  const message = `The hole ${name} is used twice, through two instances of its module.`;
  throw new InputError("repeated-hole", message, first.written.span, "Give each instance a module of its own.");
}

function formulasOf({ config, scope, assumptions }: Spec): Expr[] {
  const { specification, init, next, view, symmetry, alias } = config;
  const lists = [config.invariants, config.properties, config.constraints, config.actionConstraints];
  const named = [specification, init, next, view, symmetry, alias, ...lists.flat(), ...config.postconditions];
  const bodies = named.flatMap((name) => {
    const meaning = name && scope.lookup(name.name);
    return meaning?.kind === "definition" ? [meaning.definition.body] : [];
  });
  return [...bodies, ...assumptions.map(({ body }) => body)];
}
