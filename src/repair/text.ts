/** Writes changes into the user's text, touching as little of it as it can. */

import { named, op } from "../sketch/derive/syntax.js";
import type { Modules } from "../tla/semantics/modules.js";
import { type Source, textOf } from "../tla/source.js";
import type { Expr } from "../tla/syntax/ast.js";
import { type Edit, editModule } from "../tla/syntax/edit/edit.js";
import { printExpression } from "../tla/syntax/print.js";
import { childrenOf, junctionSymbolOf, unwrap } from "../tla/syntax/tree.js";
import { type Change, keepsOmitted, resultOf } from "./change.js";
import type { Place } from "./places.js";
import { listed, TRUTH } from "./syntax.js";

/** Every module, root first. */
export function editedSources({ byName }: Modules, changes: readonly Change[]): Source[] {
  return [...byName.values()].map((module) => {
    const own = changes.filter(({ place }) => place.module === module);
    if (own.length === 0) return module.span.source;
    const inOrder = own.toSorted((a, b) => Number(b.place.kind === "gap") - Number(a.place.kind === "gap"));
    const edits = (isFine: boolean) => inOrder.flatMap((change) => editsOf(change, own, isFine));
    try {
      return editModule(module, edits(true));
    } catch {
      // The text that was to stay would be read differently beside the new, as by another precedence.
      return editModule(module, edits(false));
    }
  });
}

/** Edits that are not fine print whole expressions anew. */
function editsOf(change: Change, all: readonly Change[], isFine: boolean): Edit[] {
  const { place, node, by } = change;
  const { within } = place;
  const bullet = isFine && within?.list.kind === "junction" ? within.item : undefined;
  const joined = keepsOmitted(change) && joinedToUnchanged(change, all);
  if (joined) return [joined];
  if (place.kind === "gap" || place.kind === "omitted") {
    const item = conjunctOf(change);
    return [bullet ? { kind: "insert", node: bullet, item } : { kind: "conjoin", node: place.node, guard: item }];
  }
  if (place.kind === "kept") {
    const together = all.filter((other) => other.place.kind === "kept" && other.place.node === place.node);
    return together[0] === change ? releases(together, bullet) : [];
  }
  if (isFine && within && isDrop(change)) return [{ kind: "drop", node: within.item }];
  return [(isFine && fineEdit(node, by)) || { kind: "replace", node, by }];
}

/** Adds a forgotten variable to an UNCHANGED of its conjunction, if that has no other edit. */
function joinedToUnchanged(change: Change, all: readonly Change[]): Edit | undefined {
  const list = change.place.within?.list;
  if (!list || all.some((other) => other !== change && other.place.within?.list === list)) return undefined;
  const unchanged = childrenOf(list).find((item) => item.kind === "operator" && item.symbol === "UNCHANGED");
  if (unchanged === undefined) return undefined;
  const [node] = childrenOf(unchanged);
  return { kind: "replace", node, by: listed("tuple", ...(node.kind === "tuple" ? node.items : [node]), change.by) };
}

function isDrop({ place, node, by }: Change): boolean {
  return place.kind === "guard" && node === place.original && by === TRUTH;
}

function fineEdit(node: Expr, by: Expr): Edit | undefined {
  const [old, now] = [childrenOf(node), childrenOf(by)];
  const left = old.filter((child) => !now.includes(child) && child !== by);
  const added = now.filter((child) => !old.includes(child));
  if (junctionSymbolOf(node) && old.includes(by)) return { kind: "drop", node: left[0] };
  if (by.kind === "operator" && now.length === 2 && now[0] === node) {
    return { kind: "extend", node, symbol: by.symbol, operand: now[1] };
  }
  if (by.kind !== node.kind || !("symbol" in by)) return undefined;
  if (old.length === now.length && old.every((child, i) => child === now[i]))
    return { kind: "respell", node, symbol: by.symbol };
  if (by.kind !== "junction" || left.length + added.length !== 1) return undefined;
  return left.length > 0
    ? { kind: "drop", node: left[0] }
    : { kind: "insert", node: now[now.indexOf(added[0]) + 1], item: added[0] };
}

/** Takes variables out of one UNCHANGED, and gives them updates. */
function releases(changes: readonly Change[], bullet: Expr | undefined): Edit[] {
  const { node, listed: all = [] } = changes[0].place;
  const released = changes.map(({ place }) => place.variable);
  const subscript = unwrap(childrenOf(node)[0]);
  const written = subscript.kind === "tuple" ? subscript.items : [];
  const others = written.filter((item) => item.kind !== "name" || !released.includes(item.name));
  const isSpeltOut = others.length === written.length - released.length;
  const rest = isSpeltOut ? others : all.filter((name) => !released.includes(name)).map((name) => named(name));
  const conjuncts = changes.map(({ place, by }) => assignment(place, by));
  if (rest.length > 0) conjuncts.push(op("UNCHANGED", rest.length > 1 ? listed("tuple", ...rest) : rest[0]));
  if (bullet === undefined) return [{ kind: "replace", node, by: conjuncts.reduce((a, b) => op("/\\", a, b)) }];
  const last: Edit = { kind: "replace", node, by: conjuncts[conjuncts.length - 1] };
  return [...conjuncts.slice(0, -1).map((item): Edit => ({ kind: "insert", node: bullet, item })), last];
}

function assignment({ variable = "" }: Place, value: Expr): Expr {
  return op("=", op("'", named(variable)), value);
}

/** A place as TLA+ text on one line. A gap or an omission has none. */
export function textAt(place: Place): string {
  if (place.kind === "gap" || place.kind === "omitted") return "";
  if (place.kind === "kept") return `UNCHANGED ${place.variable}`;
  const written = textOf(place.node.span);
  const text = /[\r\n]/.test(written) ? printExpression(place.node) : written;
  return place.variable === undefined ? text : `${place.variable}' = ${text}`;
}

export function textAfter(change: Change): string {
  return isDrop(change) ? "" : printExpression(conjunctOf(change));
}

function conjunctOf(change: Change): Expr {
  const result = resultOf(change);
  if (keepsOmitted(change)) return op("UNCHANGED", result);
  return change.place.variable === undefined ? result : assignment(change.place, result);
}
