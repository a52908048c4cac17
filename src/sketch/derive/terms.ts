/** Lists the expressions of a derived grammar by size, as syntax. It evaluates nothing, so it needs no sketch. */

import { cached } from "../../tla/cached.js";
import type * as ast from "../../tla/syntax/ast.js";
import { negation } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { childrenOf, mapChildren } from "../../tla/syntax/tree.js";
import type { Table } from "./table.js";
import type { Vocabulary } from "./vocabulary.js";

/** The most expressions of one size. A replay of each takes about half a millisecond. */
const MAX_LEVEL = 20_000;
const COMMUTATIVE = new Set(["=", "#", "\\cup", "\\cap", "/\\", "\\/", "+"]);
const MIRRORS: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", "=": "=", "#": "#" };

export interface Listed {
  readonly node: ast.Expr;
  /** It reads a variable or a local. */
  readonly varies: boolean;
}

export class TermLister {
  private readonly levels = cached((_: object): (readonly Listed[])[] => []);

  constructor(
    private readonly table: Table,
    private readonly vocabulary: Vocabulary,
  ) {}

  /** What a slot derives at exactly this size, less what is plainly constant or said twice, such as `1 < 0` and `b = a`. */
  of(slot: ast.Expr, size: number): readonly Listed[] {
    const rule = size > 0 ? this.table.rule(slot) : undefined;
    if (rule === undefined) return [];
    const levels = this.levels(rule);
    if (levels[size] === undefined) {
      const terms: Listed[] = [];
      for (const production of rule.productions) {
        const isUnit = this.table.isSlot(production);
        const own = isUnit ? this.of(production, size - rule.weight) : this.derived(production, size - rule.weight - 1);
        for (const term of own) if (terms.push(term) >= MAX_LEVEL) break;
      }
      levels[size] = terms;
    }
    return levels[size];
  }

  private *derived(template: ast.Expr, size: number): Generator<Listed> {
    const slots = this.slotsOf(template);
    if (size < slots.length || (slots.length === 0 && size > 0)) return;
    const variesItself = this.vocabulary.varies(template);
    for (const operands of this.rows(slots, size)) {
      let next = 0;
      const filled = (node: ast.Expr): ast.Expr =>
        this.table.isSlot(node)
          ? operands[next++].node
          : this.slotsOf(node).length > 0
            ? mapChildren(node, filled)
            : node;
      const varies = variesItself || operands.some((it) => it.varies);
      const node = slots.length === 0 ? template : tidied(filled(template), slots, operands, varies);
      if (node) yield { node, varies };
    }
  }

  /** Every choice of one term for each slot, with this total size. */
  private *rows([first, ...rest]: readonly ast.Expr[], size: number): Generator<Listed[]> {
    if (first === undefined) return yield [];
    for (let own = rest.length > 0 ? 1 : size; own <= size - rest.length; own++) {
      const terms = this.of(first, own);
      for (const row of terms.length > 0 ? this.rows(rest, size - own) : [])
        for (const term of terms) yield [term, ...row];
    }
  }

  private readonly slotsOf: (node: ast.Expr) => readonly ast.Expr[] = cached((node: ast.Expr) =>
    this.table.isSlot(node) ? [node] : childrenOf(node).flatMap(this.slotsOf),
  );
}

/** As a person would write it, or nothing if nobody would. */
function tidied(
  node: ast.Expr,
  slots: readonly ast.Expr[],
  operands: readonly Listed[],
  varies: boolean,
): ast.Expr | undefined {
  if (node.kind === "except" && node.target.kind === "except") {
    return { ...node.target, updates: [...node.target.updates, ...node.updates] };
  }
  if (node.kind === "if") return operands[0].varies ? node : undefined;
  if (node.kind !== "operator") return node;
  if (node.symbol === "~") return negation(node.operands[0]);
  if (operands.length !== 2 || operands[0].node !== node.operands[0]) return node;
  const [[a, b], [left, right]] = [operands, node.operands.map(keyOf)];
  const isEmpty = node.operands.some((it) => it.kind === "set" && it.items.length === 0);
  if (!varies || left === right || (isEmpty && !(node.symbol in MIRRORS))) return undefined;
  const isEitherWay = COMMUTATIVE.has(node.symbol) && keyOf(slots[0]) === keyOf(slots[1]);
  if (isEitherWay && (a.varies === b.varies ? left > right : b.varies)) return undefined;
  const mirror = a.varies ? undefined : MIRRORS[node.symbol];
  return mirror ? { ...node, symbol: mirror, operands: node.operands.toReversed() } : node;
}
