/** Adds operators to a block: defined ones, those that RECURSIVE announces, and those of standard modules. */

import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type { Operator } from "../stdlib/operator.js";
import { OVERRIDES, qualified } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { resolveBinding, resolveExpression } from "./expressions.js";
import type { Definition, Expr } from "./ir.js";
import { argumentFor, newLocal, placeholderParams } from "./names.js";
import type { DeclarationBlock, Meaning, ModuleContext } from "./scope.js";

type DefiningUnit = Extract<ast.Unit, { kind: "definition" | "functionDefinition" }>;

export function placeholder({ name, arity, span }: ast.Signature): Definition {
  return { name, params: placeholderParams(arity, span), body: { kind: "unassigned", name, span }, span };
}

export function requireDefined(block: DeclarationBlock): void {
  for (const { name, span } of block.announced.values()) {
    throw new InputError("unknown-name", `${name} is declared RECURSIVE but never defined.`, span);
  }
}

export function defineOperator(unit: DefiningUnit, block: DeclarationBlock): void {
  const { name, span } = unit.name;
  const written = unit.kind === "definition" ? unit.params : [];
  const announced = block.announced.get(name);
  if (announced === undefined) block.scope().requireFresh(unit.name);
  if (announced !== undefined && announced.params.length !== written.length) {
    throw new InputError("arity", `${name} has other parameters than its RECURSIVE declaration.`, span);
  }
  const definition = announced ?? placeholder({ name, span, arity: 0 });
  definition.params = written.map((param) => newLocal(param, param.arity));
  const meaning: Meaning = { kind: "definition", definition };
  const entry = { meaning, span, local: unit.local };
  if (unit.kind === "functionDefinition") {
    block.add(name, entry);
    definition.body = resolveBinding("function", unit.bounds, unit.body, block.scope(), unit.span);
  } else {
    const scope = block.scope().withLocals(definition.params);
    definition.body = resolveExpression(unit.body, scope);
    meaning.written = { body: unit.body, scope };
    block.add(name, entry);
  }
  block.announced.delete(name);
}

export function announce(names: readonly ast.Signature[], block: DeclarationBlock): void {
  for (const signature of names) {
    block.scope().requireFresh(signature);
    const definition = placeholder(signature);
    block.announced.set(signature.name, definition);
    block.add(signature.name, { meaning: { kind: "definition", definition }, span: signature.span });
  }
}

/** `overridden` has the names that the cfg assigns. */
export function defineBuiltins(
  module: string,
  operators: Readonly<Record<string, Operator>>,
  overridden: ReadonlySet<string>,
  block: DeclarationBlock,
): void {
  const span: Span = { source: { file: `${module}.tla`, text: "" }, start: 0, end: 0 };
  for (const [symbol, { params: arities }] of Object.entries(operators)) {
    const params = arities.map((arity, i) => newLocal({ name: `p${i + 1}`, span }, arity));
    const body: Expr = { kind: "builtin", name: symbol, args: params.map(argumentFor), span };
    const kind = overridden.has(symbol) ? "definition" : "builtin";
    block.add(symbol, { meaning: { kind, definition: { name: symbol, params, body, span } } });
  }
}

/**
 * Gives the operators that TLC overrides in Java, going by the module's name, their meaning from the table. `overridden`
 * has the names that the cfg assigns.
 */
export function applyOverrides(
  { name: { name: module }, units }: ast.Module,
  { entries }: ModuleContext,
  overridden: ReadonlySet<string>,
): void {
  for (const { name, params } of Object.values(OVERRIDES.get(module)?.operators ?? {})) {
    const entry = entries.get(name);
    const isOwn = units.some((unit) => unit.kind === "definition" && unit.name.name === name);
    if (!isOwn || entry?.meaning.kind !== "definition") continue;
    const { definition } = entry.meaning;
    if (`${definition.params.map(({ arity }) => arity)}` !== `${params}`) continue;
    const args = definition.params.map(argumentFor);
    definition.body = { kind: "builtin", name: qualified(module, name), args, span: definition.body.span };
    // Later uses become the operator itself, so that a failure is shown where the user wrote it.
    if (!overridden.has(name)) entries.set(name, { ...entry, meaning: { kind: "builtin", definition } });
  }
}
