/** Resolves a spec's names, and gives its constants the meanings of a cfg. */

import { InputError } from "../diagnostic.js";
import type { Operator } from "../stdlib/operator.js";
import { operatorOf } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import type { Assignment, Config } from "../syntax/config/config.js";
import { namesIn } from "../syntax/tree.js";
import { modelValue } from "../values/names.js";
import { resolveExpression } from "./expressions.js";
import { factsOf, isStateless } from "./facts.js";
import { connective, type Definition, type Expr, reachableNodes, reference, type Variable } from "./ir.js";
import { languageOperator } from "./language.js";
import { type Assumption, Linker } from "./linker.js";
import type { Modules } from "./modules.js";
import { adoptOrder } from "./name-order.js";
import { argumentFor, signatureOf, use } from "./names.js";
import { type Interceptor, type ModuleContext, Scope } from "./scope.js";
import { unknownName } from "./unknown-name.js";

export interface Spec {
  readonly modules: Modules;
  readonly config: Config;
  readonly variables: readonly Variable[];
  /** How many slots the evaluator needs beyond the variables; see `substituted` in ir.ts. */
  readonly spareSlots: number;
  /** The declared constants. One that the cfg leaves out has an `unassigned` body. */
  readonly constants: readonly Definition[];
  readonly assumptions: readonly Assumption[];
  /** The definitions of instantiated modules that the cfg overrides there too, as TLC does only if it names the module. */
  readonly overriddenInside: readonly Definition[];
  /** Those of all modules, used or not. */
  definitions(): Definition[];
  /** The scope at the end of the root module. */
  readonly scope: Scope;
}

/** Each call makes new definitions, so a spec belongs to one cfg. */
export function resolveSpec(modules: Modules, config: Config, intercept?: Interceptor): Spec {
  adoptOrder(modules, config);
  const linker = new Linker(modules, new Set(config.assignments.map(({ name }) => name.name)), intercept);
  const scope = linker.resolveRoot();
  const valueScope = new Scope({
    ...(linker.standardModule("Integers") as ModuleContext),
    outer: scope,
    intercept: (node, inner, proceed) => (isFreeName(node, inner) ? modelValueAt(node) : proceed()),
  });
  // Bodies are replaced together, so that the order of the assignments does not matter.
  const bodies = new Map<Definition, Expr>();
  for (const assignment of config.assignments.toSorted((a, b) => precedence(a) - precedence(b))) {
    for (const target of targetsOf(assignment, scope, linker)) {
      const body =
        assignment.kind === "override"
          ? overridingBody(target, assignment.replacement, scope)
          : assignedBody(target, assignment, valueScope, bodies.get(target));
      bodies.set(target, body);
    }
  }
  refuseCycles(bodies);
  const overriddenInside = linker.copies.flatMap(({ original, copy }) =>
    bodies.has(copy) && isEndless(original) ? original : [],
  );
  for (const [target, body] of bodies) target.body = body;
  const { variables, constants, substituted } = linker.declarations;
  const { assumptions } = linker;
  const definitions = () =>
    linker.contexts.flatMap(({ context }) =>
      [...context.entries.values()].flatMap(({ meaning }) => (meaning.kind === "definition" ? meaning.definition : [])),
    );
  return {
    modules,
    config,
    variables,
    spareSlots: substituted.length,
    constants,
    assumptions,
    definitions,
    overriddenInside,
    scope,
  };
}

function refuseCycles(bodies: ReadonlyMap<Definition, Expr>): void {
  for (const [target, { span }] of bodies) {
    const chain = new Set([target]);
    for (const link of chain) {
      const body = bodies.get(link);
      if (body?.kind !== "call" || body === link.body) continue;
      if (body.definition === target) {
        const names = [...chain, target].map(({ name }) => name).join(" <- ");
        throw new InputError("bad-assignment", `${target.name} is replaced by itself: ${names}.`, span);
      }
      chain.add(body.definition);
    }
  }
}

/** Of several assignments to one name, `<-` wins over `=`, one without `[Module]` over one with it, and then the last. */
function precedence({ kind, module }: Assignment): number {
  return (module ? 0 : 2) + (kind === "override" ? 1 : 0);
}

function targetsOf({ name, module, kind }: Assignment, root: Scope, linker: Linker): Definition[] {
  const contexts = module ? linker.contexts.filter((other) => other.name === module.name) : [{ context: root.module }];
  if (module && contexts.length === 0) {
    throw new InputError("module-not-found", `The spec does not use a module ${module.name}.`, module.span);
  }
  const entries = contexts.flatMap(({ context }) => context.entries.get(name.name) ?? []);
  if (entries.length === 0 && kind === "override") throw unknownName(name, root.names(), " in the spec");
  const targets = entries.map(({ meaning }) => {
    if (meaning.kind === "definition") return meaning.definition;
    throw new InputError("bad-assignment", `${name.name} is not a constant or a definition.`, name.span);
  });
  // In TLC a module has one set of definitions, whether it is extended or instantiated.
  const places = entries.filter((entry) => !entry.declared && !entry.copied).map((entry) => entry.span);
  for (const { context } of linker.contexts) {
    const { meaning, span, copied } = context.entries.get(name.name) ?? {};
    if (meaning?.kind === "definition" && span && !copied && places.includes(span)) targets.push(meaning.definition);
  }
  targets.push(
    ...linker.copies.flatMap(({ original, copy }) => (targets.includes(copy) && isEndless(original) ? original : [])),
  );
  for (const { original, copy } of module ? linker.copies : []) if (targets.includes(original)) targets.push(copy);
  return [...new Set(targets)];
}

/**
 * TLC overrides what an INSTANCE exports, and leaves the module's own uses as they are (tlaplus/tlaplus#792). If the
 * definition has an infinite set, those are what the override is for.
 */
export function isEndless({ body }: Definition): boolean {
  const isInfinite = ({ lazySet, total }: Operator) => lazySet && !total;
  return [...reachableNodes([body])].some(
    (it) => it.kind === "unsupported" || (it.kind === "builtin" && isInfinite(operatorOf(it.name))),
  );
}

function overridingBody(target: Definition, replacement: ast.Name, root: Scope): Expr {
  const meaning = root.lookup(replacement.name);
  if (meaning === undefined) throw unknownName(replacement, root.names(), " in the spec");
  if (meaning.kind === "instance" || `${signatureOf(meaning)}` !== `${target.params.map((param) => param.arity)}`) {
    const message = `${replacement.name} cannot stand for ${target.name}: their parameters differ.`;
    throw new InputError("arity", message, replacement.span);
  }
  if (meaning.kind === "definition" && meaning.definition === target) return target.body;
  return use(meaning, target.params.map(argumentFor), replacement.span);
}

/** `c = v`, or one more row `f(a, b) = v` of a table whose earlier rows are `rows`. */
function assignedBody(target: Definition, row: Assignment & { kind: "value" }, scope: Scope, rows?: Expr): Expr {
  const { span } = row.name;
  if (row.args.length > 0 && row.args.length !== target.params.length) {
    throw new InputError("arity", `${target.name} takes ${target.params.length} arguments.`, span);
  }
  const value = resolveValue(row.value, scope);
  if (row.args.length === 0) return value;
  const matches = row.args.map((arg, i) =>
    connective("equal", [reference(target.params[i]), resolveValue(arg, scope)], arg.span),
  );
  const earlier = rows?.kind === "connective" ? rows.args : [];
  return connective("case", [...earlier, connective("and", matches, span), value], span);
}

/**
 * A name on its own, or in a set or tuple, is a model value, as in TLC. In a formula such as `1..N` it is the spec's
 * definition if there is one.
 */
function resolveValue(node: ast.Expr, scope: Scope): Expr {
  if (node.kind === "set" || node.kind === "tuple") {
    const args = node.items.map((item) => resolveValue(item, scope));
    return { kind: "builtin", name: node.kind === "set" ? "{}" : "<<>>", args, span: node.span };
  }
  const isKeyword =
    node.kind === "name" && node.args.length === 0 && /^[A-Z]+$/.test(node.name) && languageOperator(node.name)?.arity;
  return isKeyword || isFreeName(node) ? modelValueAt(node as ast.Name) : resolveExpression(node, scope);
}

function isFreeName(node: ast.Expr, scope?: Scope): node is ast.Expr & { kind: "name" } {
  return node.kind === "name" && node.args.length === 0 && !languageOperator(node.name) && !scope?.find(node.name);
}

function modelValueAt({ name, span }: ast.Name): Expr {
  return { kind: "literal", value: modelValue(name), span };
}

/** A value as a trace shows it: the model values of the cfg stand in it by name. */
export function resolveConstant(node: ast.Expr, { scope, config }: Spec): Expr {
  const given = config.assignments.flatMap((it) => (it.kind === "value" ? namesIn(it.value) : []));
  const intercept: Interceptor = (it, inner, proceed) =>
    isFreeName(it, inner) && given.includes(it.name) ? modelValueAt(it) : proceed();
  const expr = resolveExpression(node, new Scope({ ...scope.module, entries: new Map(), outer: scope, intercept }));
  if (isStateless(factsOf(expr))) return expr;
  throw new InputError("bad-run", "This is not a constant value.", node.span);
}
