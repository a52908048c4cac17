/** Compiles the operators of the table in stdlib/, by their implementations in modules/. */

import type { Expr, ExprOf } from "../semantics/ir.js";
import type * as community from "../stdlib/community.js";
import type { Entry, Impurity, ModuleTable } from "../stdlib/operator.js";
import type * as standard from "../stdlib/standard.js";
import { operatorOf, qualified } from "../stdlib/table.js";
import type { Value } from "../values/value.js";
import { operatorClosure } from "./calls.js";
import { literal, type SimpleCode } from "./code.js";
import { executionRefused, mayExecute } from "./community/execution.js";
import { BagsExt, FiniteSetsExt, Functions } from "./community/folds.js";
import { Graphs, UndirectedGraphs, VectorClocks } from "./community/graphs.js";
import { CSV, IOUtils } from "./community/io.js";
import { Bitwise, Combinatorics, DyadicRationals, Statistics } from "./community/numbers.js";
import { GraphViz, SVG } from "./community/pictures.js";
import { SequencesExt } from "./community/sequences.js";
import { type Context, invoke } from "./context.js";
import { booleanOf, refuse, unsupported, value } from "./expressions.js";
import type { Machine } from "./machine.js";
import { Bags } from "./modules/bags.js";
import { Json } from "./modules/json.js";
import { FiniteSets, Language } from "./modules/language.js";
import { Integers, Naturals, Reals, RealTime } from "./modules/numbers.js";
import { Sequences } from "./modules/sequences.js";
import { Randomization, TLC, TLCExt, Toolbox } from "./modules/tlc.js";

export type Call = ExprOf<"builtin">;

/** An operand that is an operator. */
export type OperatorValue = (...operands: Value[]) => Value;

/** An operator that writes its own code: `emit` for its value, or `test` for a JavaScript condition. */
type Inline = { emit(call: Call, cx: Context): SimpleCode } | { test(call: Call, cx: Context): SimpleCode };

type Arguments<Operands extends readonly string[]> = {
  -readonly [I in keyof Operands]: Operands[I] extends `${string}=>${string}` ? OperatorValue : Value;
};

/** A function of the operands' values, or a constant. Only an operator with an effect is handed the machine. */
type Plain<Of extends Entry> = [Extract<Of["traits"][number], Impurity>] extends [never]
  ? Of["operands"] extends readonly []
    ? Value
    : (...operands: Arguments<Of["operands"]>) => Value
  : (machine: Machine, ...operands: Arguments<Of["operands"]>) => Value;

type Tables = typeof standard & typeof community;

type ImplementationsOf<Table extends ModuleTable> = {
  readonly [Name in keyof Table["operators"]]: Plain<Table["operators"][Name]> | Inline | "unsupported";
};

/** What a file in modules/ must give for a module of the table: each of its operators, and no other. */
export type Implementations<Module extends keyof Tables> = ImplementationsOf<Tables[Module]>;

const STANDARD: { readonly [Module in keyof typeof standard]: Implementations<Module> } = {
  Language,
  Naturals,
  Integers,
  Reals,
  RealTime,
  Sequences,
  FiniteSets,
  Bags,
  TLC,
  TLCExt,
  Toolbox,
  Json,
  Randomization,
};

const COMMUNITY: { readonly [Module in keyof typeof community]: Implementations<Module> } = {
  Functions,
  FiniteSetsExt,
  SequencesExt,
  BagsExt,
  Bitwise,
  Combinatorics,
  DyadicRationals,
  Statistics,
  Graphs,
  UndirectedGraphs,
  VectorClocks,
  IOUtils,
  CSV,
  SVG,
  GraphViz,
};

type Implementation = Value | ((...operands: never[]) => Value) | Inline | "unsupported";

const IMPLEMENTATIONS: Readonly<Record<string, Implementation>> = Object.assign(
  {},
  ...Object.values(STANDARD),
  ...Object.entries(COMMUNITY).flatMap(([module, operators]) =>
    Object.entries(operators).map(([name, it]) => ({ [qualified(module, name)]: it })),
  ),
);

export function builtinValue(call: Call, cx: Context): SimpleCode {
  const { name, args, span } = call;
  const implementation = IMPLEMENTATIONS[name];
  if (implementation === "unsupported") return refuse(unsupported(`the operator ${name}`, call), cx);
  if (operatorOf(name).executes && !mayExecute()) return refuse(executionRefused(call), cx);
  if (typeof implementation === "number") return literal(implementation);
  if (typeof implementation === "object")
    return "emit" in implementation ? implementation.emit(call, cx) : booleanOf(implementation.test(call, cx), cx);
  const operands = args.map((arg: Expr) => (arg.kind === "operator" ? operatorClosure(arg, cx) : value(arg, cx)));
  const machine = operatorOf(name).pure ? [] : [cx.code.use(cx.machine)];
  return invoke(cx, span, implementation, ...machine, ...operands);
}

/** The JavaScript condition for an operator that has one, such as `<`. */
export function builtinCondition(call: Call, cx: Context): SimpleCode | undefined {
  const implementation = IMPLEMENTATIONS[call.name];
  return typeof implementation === "object" && "test" in implementation ? implementation.test(call, cx) : undefined;
}
