/** Puts random faults into the actions of a spec. It shares no code with the edits that repair tries. */

import { protectedIn } from "../src/repair/mutations/protected.js";
import { expressionsOf } from "../src/tla/model/formulas.js";
import type { Model } from "../src/tla/model/model.js";
import { bodyFacts, Flag, has } from "../src/tla/semantics/facts.js";
import { reachableDefinitions } from "../src/tla/semantics/ir.js";
import { type Source, textOf } from "../src/tla/source.js";
import type { Expr, Module } from "../src/tla/syntax/ast.js";
import { editModule } from "../src/tla/syntax/edit/edit.js";
import { printExpression } from "../src/tla/syntax/print.js";
import { childrenOf, junctionSymbolOf, unitsOf, unwrap } from "../src/tla/syntax/tree.js";
import type { Random } from "../src/tla/values/random.js";

export const KINDS = ["missing-guard", "weak-guard", "strong-guard", "wrong-update", "two-faults"] as const;
type Kind = (typeof KINDS)[number];

export interface Fault {
  readonly kind: Kind;
  readonly module: Module;
  readonly action: string;
  readonly node: Expr;
  /** Without it, the node is a conjunct that is deleted. */
  readonly by?: Expr;
}

const WEAKER: Record<string, string[]> = {
  "<": ["<=", "#"],
  ">": [">=", "#"],
  "=": ["<=", ">=", "\\subseteq"],
  "/\\": ["\\/"],
};
const STRONGER: Record<string, string[]> = {
  "<=": ["<", "="],
  ">=": [">", "="],
  "#": ["<", ">"],
  "\\subseteq": ["="],
  "\\/": ["/\\"],
};
const OTHER: Record<string, string[]> = {
  ...{ "=": ["#"], "#": ["="], "\\in": ["\\notin"], "\\notin": ["\\in"], "<": [">"], ">": ["<"] },
  ...{ "+": ["-"], "-": ["+"], "\\cup": ["\\", "\\cap"], "\\": ["\\cup"], "\\cap": ["\\cup"] },
};

const descendants = (node: Expr): Expr[] => [node, ...childrenOf(node).flatMap(descendants)];
const isOperator = (node: Expr, ...symbols: string[]) => node.kind === "operator" && symbols.includes(node.symbol);

/** Every single fault. Some do not type-check, and some do no harm. */
export function faultsOf(model: Model): Fault[] {
  const used = reachableDefinitions(expressionsOf(model, ["next"]));
  const fixed = protectedIn([model], []).nodes;
  const actions = [...used].filter((it) => has(bodyFacts(it), Flag.action));
  const names = new Set(actions.map(({ name }) => name));
  const spans = new Set(actions.flatMap(({ span, body }) => (fixed.has(body.span) ? [] : [span])));
  const variables = model.variables.map(({ name }) => name);
  return [...model.spec.modules.byName.values()].flatMap((module) => {
    const units = unitsOf(module).flatMap((unit) =>
      unit.kind === "definition" && spans.has(unit.name.span) ? unit : [],
    );
    const strings = units.flatMap(({ body }) => descendants(body)).filter(({ kind }) => kind === "string");
    return units.flatMap(({ name, params, body }) => {
      const bound = descendants(body).flatMap((node) =>
        node.kind === "quantifier" ? node.bounds.flatMap((it) => it.names) : [],
      );
      const groups = [[...params, ...bound].map((it) => it.name), variables];
      return faultsIn(body, names, groups, strings).map((fault) => ({ ...fault, module, action: name.name }));
    });
  });
}

function faultsIn(body: Expr, actions: ReadonlySet<string>, groups: readonly string[][], strings: readonly Expr[]) {
  const faults: Pick<Fault, "kind" | "node" | "by">[] = [];
  const isStep = (node: Expr) =>
    descendants(node).some((it) => isOperator(it, "'", "UNCHANGED") || (it.kind === "name" && actions.has(it.name)));
  const slips = (root: Expr, weak: Kind, strong: Kind) => {
    for (const node of descendants(root)) {
      const add = (kind: Kind, all: Expr[]) => faults.push(...all.map((by) => ({ kind, node, by })));
      const either = faults.length % 2 === 0 ? weak : strong;
      if (node.kind === "operator") {
        const respelt = (table: Record<string, string[]>) =>
          (table[node.symbol] ?? []).map((symbol) => ({ ...node, symbol }));
        add(weak, [...respelt(WEAKER), ...(node.symbol === "/\\" ? node.operands : [])]);
        add(strong, [...respelt(STRONGER), ...(node.symbol === "\\/" ? node.operands : [])]);
        add(either, [...respelt(OTHER), ...(isOperator(node, "~", "+", "-", "\\cup", "\\") ? [node.operands[0]] : [])]);
      }
      if (node.kind === "junction" && node.items.length > 1) {
        add(
          node.symbol === "/\\" ? weak : strong,
          node.items.map((_, i) => ({ ...node, items: node.items.toSpliced(i, 1) })),
        );
      }
      if (node.kind === "quantifier")
        add(node.symbol === "\\A" ? weak : strong, [{ ...node, symbol: node.symbol === "\\A" ? "\\E" : "\\A" }]);
      if (node.kind === "number")
        add(either, [
          { ...node, value: node.value + 1 },
          { ...node, value: Math.abs(node.value - 1) },
        ]);
      if (node.kind === "string")
        add(either, strings.filter((it) => textOf(it.span) !== textOf(node.span)).slice(0, 2));
      if (node.kind === "if") add(either, [node.whenTrue, node.whenFalse]);
      if (node.kind !== "name" || node.args.length > 0) continue;
      const group = [["TRUE", "FALSE"], ...groups].find((names) => names.includes(node.name)) ?? [];
      const neighbours = [1, group.length - 1].map((by) => group[(group.indexOf(node.name) + by) % group.length]);
      add(
        either,
        [...new Set(neighbours)].flatMap((name) => (name && name !== node.name ? { ...node, name } : [])),
      );
    }
  };
  const visit = (written: Expr, isConjunct: boolean): void => {
    const node = unwrap(written);
    const [left, right] = childrenOf(node);
    if (!isStep(node)) {
      if (isConjunct) faults.push({ kind: "missing-guard", node: written });
      slips(node, "weak-guard", "strong-guard");
    } else if (isOperator(node, "=", "\\in") && isOperator(left, "'")) {
      if (isOperator(node, "=")) faults.push({ kind: "wrong-update", node: right, by: childrenOf(left)[0] });
      slips(right, "wrong-update", "wrong-update");
    } else if (!isOperator(node, "UNCHANGED")) {
      for (const child of childrenOf(node)) visit(child, junctionSymbolOf(node) === "/\\");
    }
  };
  visit(body, false);
  return faults;
}

/** A fault of a kind, if there is one. One of two faults is of any kind. */
export function pickFault(all: readonly Fault[], kind: Kind, random: Random): Fault | undefined {
  const wanted = kind === "two-faults" ? KINDS[random.below(KINDS.length - 1)] : kind;
  const own = all.filter((fault) => fault.kind === wanted);
  return own.length === 0 ? undefined : own[random.below(own.length)];
}

/** The modules that the faults change. It throws if they overlap. */
export function injected(faults: readonly Fault[]): Source[] {
  return [...new Set(faults.map(({ module }) => module))].map((module) => {
    const own = faults.filter((fault) => fault.module === module);
    return editModule(
      module,
      own.map(({ node, by }) => (by ? { kind: "replace", node, by } : { kind: "drop", node })),
    );
  });
}

export function describeFault({ action, node, by }: Fault): string {
  return `${action}: ${printExpression(node)} -> ${by ? printExpression(by) : "-"}`;
}
