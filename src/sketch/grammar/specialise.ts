/** Finds the slots of productions, splits non-terminals by the bound names that they can read, and drops dead rules. */

import { InputError } from "../../tla/diagnostic.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { namesAround } from "../../tla/syntax/binders.js";
import { childrenOf, unwrap } from "../../tla/syntax/tree.js";
import type { Rule } from "./rules.js";

/** The most non-terminals after splitting, since each bound name can double them. */
const MAX_VARIANTS = 2000;

type NameNode = ast.Expr & { kind: "name" };

/** A non-terminal under certain binders. */
export interface Variant {
  readonly name: string;
  readonly bound: readonly string[];
  readonly weight?: number;
  alternatives: VariantProduction[];
}

export interface VariantProduction extends Written {
  readonly head: Variant;
  /** By slot. */
  readonly operands: readonly Variant[];
}

interface Written {
  readonly template: ast.Expr;
  /** `around` has the names that the template binds around the slot. */
  readonly slots: readonly { readonly node: NameNode; readonly around: readonly string[] }[];
  /** The other names without arguments that the template does not bind itself. */
  readonly free: readonly NameNode[];
}

/** The first is the start. An inner binder hides an outer one of the same name. */
export function specialise(rules: readonly Rule[], scope: Scope): Variant[] {
  const heads = new Set(rules.map(({ name }) => name));
  const weights = new Map(rules.map(({ name, weight }) => [name, weight]));
  const written = new Map(rules.map(({ name, productions }) => [name, productions.map((it) => analyse(it, heads))]));
  const bindable = new Set([...written.values()].flat().flatMap(({ slots }) => slots.flatMap(({ around }) => around)));
  const readable = readableNames(written, bindable);
  const variants = new Map<string, Variant>();
  const variantOf = (name: string, available: readonly string[]): Variant => {
    const bound = [...(readable.get(name) ?? [])].filter((it) => available.includes(it)).sort();
    const key = `${name} ${bound}`;
    const variant = variants.get(key) ?? { name, bound, weight: weights.get(name), alternatives: [] };
    if (variants.set(key, variant).size <= MAX_VARIANTS) return variant;
    const message = `The grammar is over the limit of ${MAX_VARIANTS} non-terminals, counting each set of bound names.`;
    throw new InputError("grammar-too-large", message, rules[0].span, "Use fewer rules or bound names.");
  };
  const start = variantOf(rules[0].name, []);
  for (const head of variants.values()) {
    const hasMeaning = ({ name }: NameNode) => !bindable.has(name) || head.bound.includes(name) || scope.find(name);
    for (const production of written.get(head.name) ?? []) {
      if (!production.free.every(hasMeaning)) continue;
      const operands = production.slots.map(({ node, around }) => variantOf(node.name, [...head.bound, ...around]));
      head.alternatives.push({ ...production, head, operands });
    }
  }
  dropUnproductive([...variants.values()]);
  if (start.alternatives.length === 0) {
    const hint = "Give each non-terminal a production that ends the recursion and uses no name outside its binder.";
    throw new InputError("empty-grammar", `${start.name} derives no expression.`, rules[0].span, hint);
  }
  const reachable = new Set([start]);
  for (const { alternatives } of reachable) {
    for (const { operands } of alternatives) for (const operand of operands) reachable.add(operand);
  }
  return [...reachable];
}

function analyse(production: ast.Expr, heads: ReadonlySet<string>): Written {
  const template = unwrap(production);
  const slots: Written["slots"][number][] = [];
  const free: NameNode[] = [];
  const visit = (node: ast.Expr, around: readonly string[]): void => {
    if (node.kind === "name" && node.args.length === 0) {
      if (heads.has(node.name)) slots.push({ node, around });
      else if (!around.includes(node.name)) free.push(node);
      return;
    }
    const names = namesAround(node);
    const taken = names.flat().find((name) => heads.has(name));
    if (taken !== undefined) {
      throw new InputError("bad-grammar", `${taken} is a bound name and a non-terminal.`, node.span, "Rename one.");
    }
    for (const [i, child] of childrenOf(node).entries()) visit(child, [...around, ...names[i]]);
  };
  visit(template, []);
  return { template, slots, free };
}

/** For each non-terminal, the bound names from outside that its expressions may mention. */
function readableNames(written: ReadonlyMap<string, readonly Written[]>, bindable: ReadonlySet<string>) {
  const readable = new Map([...written.keys()].map((name) => [name, new Set<string>()]));
  for (let growing = bindable.size > 0; growing; ) {
    growing = false;
    for (const [head, names] of readable) {
      const before = names.size;
      for (const { slots, free } of written.get(head) ?? []) {
        for (const { name } of free) if (bindable.has(name)) names.add(name);
        for (const { node, around } of slots) {
          for (const name of readable.get(node.name) ?? []) if (!around.includes(name)) names.add(name);
        }
      }
      growing ||= names.size > before;
    }
  }
  return readable;
}

function dropUnproductive(variants: readonly Variant[]): void {
  const productive = new Set<Variant>();
  const derives = ({ operands }: VariantProduction) => operands.every((operand) => productive.has(operand));
  for (let before = -1; before < productive.size; ) {
    before = productive.size;
    for (const variant of variants.toReversed()) if (variant.alternatives.some(derives)) productive.add(variant);
  }
  for (const variant of variants) variant.alternatives = variant.alternatives.filter(derives);
}
