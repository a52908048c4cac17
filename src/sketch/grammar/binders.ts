/** The names that a node of a production binds. */
import { InputError } from "../../tla/diagnostic.js";
import type * as ast from "../../tla/syntax/ast.js";
import { childrenOf } from "../../tla/syntax/tree.js";

/** For each of `childrenOf(node)`, the names that the node binds around it. */
export function namesAround(node: ast.Expr): string[][] {
  const spell = (names: readonly ast.Name[]) => names.map(({ name }) => name);
  const bound = (bounds: readonly ast.Bound[]) => bounds.flatMap(({ names }) => spell(names));
  const none = childrenOf(node).map((): string[] => []);
  switch (node.kind) {
    case "quantifier":
    case "function":
      return none.with(-1, bound(node.bounds));
    case "choose":
    case "filter":
      return none.with(-1, bound([node.bound]));
    case "map":
      return none.with(0, bound(node.bounds));
    case "lambda":
      return [spell(node.params)];
    case "except": {
      const updates = node.updates.flatMap(({ path }) => [
        ...path.flatMap((step) => ("field" in step ? [] : step.indices.map(() => []))),
        ["@"],
      ]);
      return [[], ...updates];
    }
    case "let": {
      const units = node.units.map(plainDefinition);
      const names = spell(units.map(({ name }) => name));
      return [...units.map(({ params }, i) => [...names.slice(0, i), ...spell(params)]), names];
    }
    default:
      return none;
  }
}

/** The node with other spellings where it introduces names. Their uses are left to the caller. */
export function renameBinders(node: ast.Expr, rename: (name: string) => string): ast.Expr {
  const one = <Name extends ast.Name>(name: Name): Name => ({ ...name, name: rename(name.name) });
  const bound = (written: ast.Bound) => ({ ...written, names: written.names.map(one) });
  switch (node.kind) {
    case "quantifier":
    case "function":
    case "map":
      return { ...node, bounds: node.bounds.map(bound) };
    case "choose":
    case "filter":
      return { ...node, bound: bound(node.bound) };
    case "lambda":
      return { ...node, params: node.params.map(one) };
    case "let": {
      const units = node.units.map(plainDefinition);
      return { ...node, units: units.map((unit) => ({ ...unit, name: one(unit.name), params: unit.params.map(one) })) };
    }
    default:
      return node;
  }
}

function plainDefinition(unit: ast.Unit): ast.Unit & { kind: "definition" } {
  if (unit.kind === "definition" && /^\w+$/.test(unit.name.name)) return unit;
  const message = "A LET in a production can hold only plain definitions, such as `a == e` and `Op(a) == e`.";
  throw new InputError("unsupported", message, unit.span, "Define it in the spec, above the hole.");
}
