/** Writes expressions into places of the user's text, touching as little of it as it can. */

import type { Modules } from "../../tla/semantics/modules.js";
import type { Source } from "../../tla/source.js";
import type { Expr, Module, Signature } from "../../tla/syntax/ast.js";
import { named, op, tuple } from "../../tla/syntax/build.js";
import { editModule, type TextEdit } from "../../tla/syntax/edit/edit.js";
import { childrenOf, junctionSymbolOf, replaceNode } from "../../tla/syntax/tree.js";
import { withFilledAlgorithm } from "./algorithm.js";
import { type Place, plainNameOf, primedNameOf, stillUnchanged } from "./place.js";

export interface Filling {
  readonly place: Place;
  /** The part of a guard or value that `by` replaces, if not all of it. */
  readonly node?: Expr;
  /** It may share nodes with the text that it replaces, which then keep their layout. */
  readonly by: Expr;
}

/** All that stands in the place once it is filled. */
export function contentOf({ place, node = place.node, by }: Filling): Expr {
  return place.kind === "guard" || place.kind === "value" ? replaceNode(place.node, node, by) : by;
}

/** The content as a conjunct: `v' = e` where the place gives a value to `v`. */
export function conjunctOf(filling: Filling): Expr {
  const { variable } = filling.place;
  if (keepsOmitted(filling)) return op("UNCHANGED", filling.by);
  return variable === undefined ? contentOf(filling) : op("=", op("'", named(variable)), contentOf(filling));
}

/** Whether it says that a forgotten variable is UNCHANGED. */
export function keepsOmitted({ place, by }: Filling): boolean {
  return place.kind === "omitted" && plainNameOf(by) === place.variable;
}

/** Whether it only takes a variable out of an UNCHANGED, as its action has an update of it. It fills in `v' = v'`. */
export function releasesUpdated({ place, by }: Filling): boolean {
  return place.kind === "kept" && primedNameOf(by) === place.variable;
}

/** Whether it puts TRUE for a whole guard. */
export function dropsGuard({ place, node = place.node, by }: Filling): boolean {
  return place.kind === "guard" && node === place.node && plainNameOf(by) === "TRUE";
}

/** Every module, root first, with the fillings written in and the `undeclared` names gone from their CONSTANT lines. */
export function filledSources(
  { byName }: Modules,
  fillings: readonly Filling[],
  undeclared: readonly Signature[] = [],
): Source[] {
  return [...byName.values()].map((module) => {
    const { source } = module.span;
    const own = fillings.filter(({ place }) => place.node.span.source === source);
    const names = undeclared.filter(({ span }) => span.source === source);
    if (own.length + names.length === 0) return source;
    const edit = (some: readonly Filling[]) => editedModule(module, some, names);
    return (source.translated && withFilledAlgorithm(source, own, edit)) ?? edit(own);
  });
}

function editedModule(module: Module, fillings: readonly Filling[], undeclared: readonly Signature[]): Source {
  const gapsFirst = fillings.toSorted((a, b) => Number(b.place.kind === "gap") - Number(a.place.kind === "gap"));
  const edits = (keepsLayout: boolean) => [
    ...gapsFirst.flatMap((filling) => editsOf(filling, fillings, keepsLayout)),
    ...undeclared.map((name): TextEdit => ({ kind: "undeclare", name })),
  ];
  try {
    return editModule(module, edits(true));
  } catch {
    // The text that was to stay would be read differently beside the new, as by another precedence.
    return editModule(module, edits(false));
  }
}

/** Without `keepsLayout`, whole expressions are printed anew. */
function editsOf(filling: Filling, all: readonly Filling[], keepsLayout: boolean): TextEdit[] {
  const { place, node = place.node, by } = filling;
  const { within } = place;
  const bullet = keepsLayout && within?.list.kind === "junction" ? within.item : undefined;
  const joined = keepsOmitted(filling) && joinedToUnchanged(filling, all);
  if (joined) return [joined];
  if (place.kind === "gap" || place.kind === "omitted") {
    const item = conjunctOf(filling);
    return [bullet ? { kind: "insert", node: bullet, item } : { kind: "conjoin", node: place.node, guard: item }];
  }
  if (place.kind === "kept") {
    const together = all.filter((other) => other.place.kind === "kept" && other.place.node === place.node);
    return together[0] === filling ? releases(together, bullet) : [];
  }
  if (keepsLayout && within && dropsGuard(filling)) return [{ kind: "drop", node: within.item }];
  return [(keepsLayout && editInside(node, by)) || { kind: "replace", node, by }];
}

/** Adds a forgotten variable to an UNCHANGED of its conjunction, if that conjunction has no other edit. */
function joinedToUnchanged(filling: Filling, all: readonly Filling[]): TextEdit | undefined {
  const list = filling.place.within?.list;
  if (!list || all.some((other) => other !== filling && other.place.within?.list === list)) return undefined;
  const unchanged = childrenOf(list).find((item) => item.kind === "operator" && item.symbol === "UNCHANGED");
  if (unchanged === undefined) return undefined;
  const [node] = childrenOf(unchanged);
  return { kind: "replace", node, by: tuple(...(node.kind === "tuple" ? node.items : [node]), filling.by) };
}

/** An edit that leaves the parts alone that `by` shares with `node`, as from `a < b` to `a <= b`. */
function editInside(node: Expr, by: Expr): TextEdit | undefined {
  const [old, now] = [childrenOf(node), childrenOf(by)];
  const removed = old.filter((child) => !now.includes(child) && child !== by);
  const added = now.filter((child) => !old.includes(child));
  if (junctionSymbolOf(node) && old.includes(by)) return { kind: "drop", node: removed[0] };
  if (by.kind === "operator" && now.length === 2 && now[0] === node) {
    return { kind: "extend", node, symbol: by.symbol, operand: now[1] };
  }
  if (by.kind !== node.kind || !("symbol" in by)) return undefined;
  if (old.length === now.length && old.every((child, i) => child === now[i]))
    return { kind: "respell", node, symbol: by.symbol };
  if (by.kind !== "junction" || removed.length + added.length !== 1) return undefined;
  return removed.length > 0
    ? { kind: "drop", node: removed[0] }
    : { kind: "insert", node: now[now.indexOf(added[0]) + 1], item: added[0] };
}

/** Takes variables out of one UNCHANGED, and gives them updates. */
function releases(fillings: readonly Filling[], bullet: Expr | undefined): TextEdit[] {
  const { node } = fillings[0].place;
  const updates = fillings.filter((it) => !releasesUpdated(it)).map(conjunctOf);
  const conjuncts = [...updates, ...stillUnchanged(fillings.map(({ place }) => place))];
  if (conjuncts.length === 0) return [{ kind: "drop", node }];
  if (bullet === undefined) return [{ kind: "replace", node, by: conjuncts.reduce((a, b) => op("/\\", a, b)) }];
  const last: TextEdit = { kind: "replace", node, by: conjuncts[conjuncts.length - 1] };
  return [...conjuncts.slice(0, -1).map((item): TextEdit => ({ kind: "insert", node: bullet, item })), last];
}
