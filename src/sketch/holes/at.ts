/** Finds the places that `at` of holes.json names in a complete spec. */
import { InputError, locate } from "../../tla/diagnostic.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { printExpression } from "../../tla/syntax/print.js";
import { closestName } from "../../tla/syntax/spelling.js";
import { childrenOf, junctionSymbolOf, sameTree, unitsOf, unwrap } from "../../tla/syntax/tree.js";
import type { At, HoleRequest } from "../holes-file/holes-file.js";
import { encloses, namesListed, type Place, primedNameOf, subscriptOf } from "./place.js";

type Defined = ast.Unit & { kind: "definition" };

/** Gives each request with an `at` its place. */
export function withPlaces(asked: readonly HoleRequest[], modules: Modules): HoleRequest[] {
  const requests = asked.map((request) =>
    request.at ? { ...request, place: findPlace(request.at, modules) } : request,
  );
  for (const outer of requests) {
    const inner = requests.find((it) => it !== outer && outer.place && it.place && overlaps(outer.place, it.place));
    if (inner === undefined) continue;
    const message = `${inner.name} is cut from text that ${outer.name} replaces.`;
    throw new InputError("overlapping-holes", message, inner.span, "Keep one of the two.");
  }
  return requests;
}

function overlaps(outer: Place, inner: Place): boolean {
  if (outer.kind === "gap" || !encloses(outer.node.span, inner.node.span)) return false;
  if (outer.node !== inner.node) return true;
  if (outer.kind === "kept" && inner.kind === "kept") return outer.variable === inner.variable;
  return inner.kind !== "gap";
}

/** The definitions of a module and of those that it extends. */
function definitionsOf(module: ast.Module, modules: Modules): Defined[] {
  const family = new Set([module]);
  for (const member of family) for (const { name } of member.extends) family.add(modules.byName.get(name) ?? module);
  return [...family].flatMap(unitsOf).filter((unit) => unit.kind === "definition");
}

/** `Action`, or `Module!Action`. What the root defines or extends comes before what it instantiates. */
function findAction({ name: written, span }: ast.Name, modules: Modules): { module: ast.Module; body: ast.Expr } {
  const [name, home] = written.split("!").reverse();
  const all = [...modules.byName.values()].flatMap((module) =>
    unitsOf(module).flatMap((unit) => (unit.kind === "definition" ? [{ module, unit, body: unit.body }] : [])),
  );
  const named = all.filter(({ module, unit }) => unit.name.name === name && (!home || module.name.name === home));
  const own = definitionsOf(modules.root, modules);
  const found = named.find(({ unit }) => own.includes(unit)) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found;
  if (named.length > 1) {
    const hint = `Name the module too: "${named[0].module.name.name}!${name}".`;
    throw new InputError("ambiguous-place", `Several modules define ${name}.`, span, hint);
  }
  const similar = closestName(
    name,
    all.map(({ unit }) => unit.name.name),
  );
  const hint = similar ? `Did you mean ${similar}?` : "Name a definition of the spec, without its parameters.";
  throw new InputError("place-not-found", `The spec defines no action ${written}.`, span, hint);
}

function findPlace({ action, guard, update }: At, modules: Modules): Place {
  const { module, body } = findAction(action, modules);
  const search = (what: string, span: Span, hint: string, match: (node: ast.Expr) => Place | undefined): Place => {
    const matchesIn = (nodes: ast.Expr[]) => nodes.flatMap((node) => match(node) ?? []);
    const direct = matchesIn(descendants(body, stepsOf));
    const matches = direct.length > 0 ? direct : matchesIn(descendants(body, unprimedChildrenOf));
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) throw new InputError("place-not-found", `${action.name} has no ${what}.`, span, hint);
    const lines = matches.map(({ node }) => locate(node.span).line).join(", ");
    const message = `${action.name} has more than one ${what}, at lines ${lines}.`;
    throw new InputError(
      "ambiguous-place",
      message,
      span,
      "Declare the hole as a CONSTANT, and write it in its place.",
    );
  };
  if (guard) {
    const hint = "Copy a whole condition from the action. Spacing and parentheses do not matter.";
    return search(`guard \`${printExpression(guard)}\``, guard.span, hint, (node) =>
      sameTree(node, guard) ? { kind: "guard", node } : undefined,
    );
  }
  if (update) {
    const variable = update.name;
    const definitions = definitionsOf(module, modules);
    const bodyOf = (name: string) => definitions.find((it) => it.name.name === name)?.body;
    const hint = `The action's own text must have \`${variable}' = ...\`, or ${variable} in an UNCHANGED.`;
    return search(`update of ${variable}`, update.span, hint, (node) => {
      const [target, value] = operandsOf(node, "=");
      if (target && primedNameOf(target) === variable) return { kind: "value", node: value, variable };
      const [subscript] = operandsOf(node, "UNCHANGED").map((operand) => subscriptOf(operand, bodyOf));
      const isListed = subscript && namesListed(subscript).includes(variable);
      return isListed ? { kind: "kept", node, variable, subscript } : undefined;
    });
  }
  let node = body;
  for (let inner = unwrap(node); inner.kind === "let"; inner = unwrap(node)) node = inner.body;
  return { kind: "gap", node };
}

/** Each node once, with the parentheses around it. */
function descendants(root: ast.Expr, children: (node: ast.Expr) => readonly ast.Expr[]): ast.Expr[] {
  const found: ast.Expr[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const inner = unwrap(node);
    if (node.kind === "junction" && node !== inner) {
      pending.push(node.items[0]);
    } else {
      found.push(node);
      for (const child of children(inner).toReversed()) pending.push(child);
    }
  }
  return found;
}

/** The parts of an action that are actions themselves. */
function stepsOf(node: ast.Expr): readonly ast.Expr[] {
  if (junctionSymbolOf(node)) return childrenOf(node);
  if (node.kind === "if") return [node.whenTrue, node.whenFalse];
  if (node.kind === "case") return [...node.arms.map(({ value }) => value), ...(node.other ? [node.other] : [])];
  if (node.kind === "label") return [node.inner];
  return node.kind === "let" || node.kind === "quantifier" ? [node.body] : [];
}

function unprimedChildrenOf(node: ast.Expr): readonly ast.Expr[] {
  return node.kind === "operator" && (node.symbol === "'" || node.symbol === "UNCHANGED") ? [] : childrenOf(node);
}

function operandsOf(written: ast.Expr, symbol: string): readonly ast.Expr[] {
  const node = unwrap(written);
  return node.kind === "operator" && node.symbol === symbol ? node.operands : [];
}
