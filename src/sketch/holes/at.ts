/** Finds the places that `at` names in a complete spec, and says how the text changes there. */
import { InputError, locate } from "../../tla/diagnostic.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import type { Edit } from "../../tla/syntax/edit/edit.js";
import { printExpression } from "../../tla/syntax/print.js";
import { closestName } from "../../tla/syntax/spelling.js";
import { childrenOf, junctionSymbolOf, sameTree, unwrap } from "../../tla/syntax/tree.js";
import type { At, HoleRequest } from "../holes-file/holes-file.js";

/** A hole replaces `node`, is conjoined to it, or takes `variable` out of it, if it is an UNCHANGED. */
export type Cut = { readonly hole: number; readonly node: ast.Expr } & (
  | { readonly kind: "replace" | "conjoin" }
  | { readonly kind: "release"; readonly variable: string; readonly definitions: readonly Defined[] }
);

type Defined = ast.Unit & { kind: "definition" };

export function findCuts(requests: readonly HoleRequest[], modules: Modules): Cut[] {
  const cuts = requests.flatMap(({ at }, hole) => (at ? [findCut(hole, at, modules)] : []));
  for (const outer of cuts) {
    const inner = cuts.find((other) => other !== outer && overlaps(outer, other));
    if (inner === undefined) continue;
    const { name, span } = requests[inner.hole];
    const message = `${name} is cut from text that ${requests[outer.hole].name} replaces.`;
    throw new InputError("overlapping-holes", message, span, "Keep one of the two.");
  }
  return cuts;
}

function overlaps(outer: Cut, inner: Cut): boolean {
  if (outer.kind === "conjoin" || !encloses(outer.node.span, inner.node.span)) return false;
  if (outer.node !== inner.node) return true;
  if (outer.kind === "release" && inner.kind === "release") return outer.variable === inner.variable;
  return inner.kind !== "conjoin";
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

/** The units of a module, with those of the modules nested in it. */
export function unitsOf({ units }: ast.Module): ast.Unit[] {
  return units.flatMap((unit) => (unit.kind === "module" ? unitsOf(unit.module) : [unit]));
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

function findCut(hole: number, { action, guard, update }: At, modules: Modules): Cut {
  const { module, body } = findAction(action, modules);
  const search = (what: string, span: Span, hint: string, match: (node: ast.Expr) => Cut | undefined): Cut => {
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
      sameTree(node, guard) ? { hole, kind: "replace", node } : undefined,
    );
  }
  if (update) {
    const variable = update.name;
    const definitions = definitionsOf(module, modules);
    const hint = `The action's own text must have \`${variable}' = ...\`, or ${variable} in an UNCHANGED.`;
    return search(`update of ${variable}`, update.span, hint, (node) => {
      const [target, value] = operandsOf(node, "=");
      if (target && isName(operandsOf(target, "'")[0], variable)) return { hole, kind: "replace", node: value };
      const [kept] = operandsOf(node, "UNCHANGED");
      const lists = kept && withoutVariables(kept, [variable], definitions) !== undefined;
      return lists ? { hole, kind: "release", node, variable, definitions } : undefined;
    });
  }
  let node = body;
  for (let inner = unwrap(node); inner.kind === "let"; inner = unwrap(node)) node = inner.body;
  return { hole, kind: "conjoin", node };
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

function isName(written: ast.Expr | undefined, name: string): boolean {
  const node = written && unwrap(written);
  return node?.kind === "name" && node.name === name && node.args.length === 0;
}

/** What else an UNCHANGED lists, if it lists any of the variables, perhaps through a definition such as `vars`. */
function withoutVariables(
  kept: ast.Expr,
  variables: readonly string[],
  definitions: readonly Defined[],
): ast.Expr[] | undefined {
  if (variables.some((variable) => isName(kept, variable))) return [];
  const node = unwrap(kept);
  const defined = definitions.find(({ name }) => isName(node, name.name));
  if (defined) {
    const others = definitions.filter((other) => other !== defined);
    return withoutVariables(defined.body, variables, others);
  }
  const items = node.kind === "tuple" ? node.items : [];
  const rests = items.map((item) => withoutVariables(item, variables, definitions));
  return rests.some(Boolean) ? items.flatMap((item, i) => rests[i] ?? [item]) : undefined;
}

/** The edits that put `fillers`, which are by hole, into the cuts. */
export function editsOf(cuts: readonly Cut[], fillers: readonly ast.Expr[]): (Edit & { node: ast.Expr })[] {
  const releases = cuts.filter((cut) => cut.kind === "release");
  return cuts.flatMap((cut): (Edit & { node: ast.Expr })[] => {
    const { node, hole } = cut;
    if (cut.kind === "conjoin") return [{ kind: "conjoin", node, guard: fillers[hole] }];
    if (cut.kind !== "release") return [{ kind: "replace", node, by: fillers[hole] }];
    const together = releases.filter((other) => other.node === node);
    if (together[0] !== cut) return [];
    const { span } = node;
    const apply = (symbol: string, ...operands: ast.Expr[]): ast.Expr => ({ kind: "operator", symbol, operands, span });
    const variables = together.map(({ variable }) => variable);
    const conjuncts = together.map(({ variable: name, hole }) =>
      apply("=", apply("'", { kind: "name", name, args: [], span }), fillers[hole]),
    );
    const items = withoutVariables(operandsOf(node, "UNCHANGED")[0], variables, cut.definitions) ?? [];
    if (items.length > 0)
      conjuncts.push(apply("UNCHANGED", items.length > 1 ? { kind: "tuple", items, span } : items[0]));
    return [{ kind: "replace", node, by: conjuncts.reduce((left, right) => apply("/\\", left, right)) }];
  });
}
