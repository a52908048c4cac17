/** The rules of a grammar that is being derived. Non-terminals are made as productions ask for them. */

import type * as ast from "../../tla/syntax/ast.js";
import { freshName } from "../../tla/syntax/binders.js";
import { named, span } from "../../tla/syntax/build.js";
import { childrenOf } from "../../tla/syntax/tree.js";
import type { Rule } from "../grammar/rules.js";

/** Adds a production, which is larger by `weight` than it would be. */
export type Add = (production: ast.Expr, weight?: number) => void;

export class Table {
  private readonly rules = new Map<string, { weight: number; productions: ast.Expr[] }>();
  private readonly names = new Map<unknown, string>();

  private readonly unfilled = new Map<string, () => void>();

  /** A non-terminal would hide a name that `isTaken`. With `isLazy`, one is filled only when `rule` is asked for it. */
  constructor(
    private readonly isTaken: (name: string) => boolean,
    private readonly isLazy = false,
  ) {}

  /** The rule that a slot stands for. Any other node has none. */
  rule(node: ast.Expr): { readonly weight: number; readonly productions: readonly ast.Expr[] } | undefined {
    if (node.kind !== "name") return undefined;
    const fill = this.unfilled.get(node.name);
    if (this.unfilled.delete(node.name)) fill?.();
    return this.rules.get(node.name);
  }

  isSlot(node: ast.Expr): node is ast.Expr & { kind: "name" } {
    return node.kind === "name" && this.rules.has(node.name);
  }

  /** A slot for the non-terminal with this key. On first use it is named and filled. */
  slot(key: unknown, wanted: string, fill: (add: Add) => void): ast.Expr {
    const known = this.names.get(key);
    if (known !== undefined) return named(known);
    const [name, own] = this.open(wanted, 0);
    this.names.set(key, name);
    const tiers = new Map([[0, own]]);
    const add: Add = (production, weight = 0) => {
      if (!tiers.has(weight)) {
        const [tier, productions] = this.open(`${name}_${weight}`, weight);
        tiers.set(weight, productions);
        own.push(named(tier));
      }
      tiers.get(weight)?.push(production);
    };
    if (this.isLazy) this.unfilled.set(name, () => fill(add));
    else fill(add);
    return named(name);
  }

  /** The rules that the first one reaches and that derive something. None, if it derives nothing itself. */
  list(): Rule[] {
    return pruned([...this.rules].map(([name, rule]) => ({ name, span, ...rule })));
  }

  private open(wanted: string, weight: number): [string, ast.Expr[]] {
    const name = freshName(wanted, (it) => this.rules.has(it) || this.isTaken(it));
    const productions: ast.Expr[] = [];
    this.rules.set(name, { weight, productions });
    return [name, productions];
  }
}

/** The productions that are kept and derive something, in the rules that the first then reaches. None, if it derives nothing. */
export function pruned(rules: readonly Rule[], isKept: (production: ast.Expr) => boolean = () => true): Rule[] {
  const heads = new Set(rules.map(({ name }) => name));
  const slotsOf = (node: ast.Expr): string[] =>
    node.kind === "name" && heads.has(node.name) ? [node.name] : childrenOf(node).flatMap(slotsOf);
  const slots = new Map(rules.flatMap(({ productions }) => productions.filter(isKept).map((it) => [it, slotsOf(it)])));
  const productive = new Set<string>();
  const derives = (production: ast.Expr) => slots.get(production)?.every((slot) => productive.has(slot));
  for (let before = -1; before < productive.size; ) {
    before = productive.size;
    for (const { name, productions } of rules) if (productions.some(derives)) productive.add(name);
  }
  const kept = new Map(rules.map((rule) => [rule.name, { ...rule, productions: rule.productions.filter(derives) }]));
  const reached = new Set(rules.slice(0, 1).flatMap(({ name }) => (productive.has(name) ? name : [])));
  for (const name of reached) {
    for (const production of kept.get(name)?.productions ?? [])
      for (const slot of slots.get(production) ?? []) reached.add(slot);
  }
  return [...kept.values()].filter(({ name }) => reached.has(name));
}
