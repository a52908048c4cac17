/** The modules TLC, TLCExt, Toolbox and Randomization. */

import { cached } from "../../cached.js";
import { diagnostic, InputError } from "../../diagnostic.js";
import { factsOf, has, IMPURE } from "../../semantics/facts.js";
import type { Variable } from "../../semantics/ir.js";
import { ASSERTION_FAILED, EvaluationError, fail } from "../../values/error.js";
import { apply, fieldOf, functionOf, merge, tupleOf } from "../../values/functions.js";
import { lengthOf } from "../../values/heap.js";
import { brief, formatAs, formatValue } from "../../values/inspect.js";
import { isString, modelValue, nameOf, stringValue } from "../../values/names.js";
import { equal } from "../../values/order.js";
import { expected, integerValue, MAX_INTEGER } from "../../values/scalars.js";
import { elementsOf, permutations } from "../../values/sets.js";
import { ANY } from "../../values/symbolic.js";
import { FALSE, TRUE, type Value } from "../../values/value.js";
import type { Call, Implementations } from "../builtins.js";
import { literal, type SimpleCode } from "../code.js";
import { type Context, invoke } from "../context.js";
import { value } from "../expressions.js";
import type { Machine } from "../machine.js";
import { predicate } from "../predicates.js";
import { withLayout } from "./layout.js";
import { sortSequence } from "./sequences.js";

export const TLC: Implementations<"TLC"> = {
  JavaTime: () => Math.floor(Date.now() / 1000) & MAX_INTEGER,
  Any: ANY,
  Print: print,
  PrintT: (machine, shown) => print(machine, shown, TRUE),
  Assert: { emit: assertion },
  TLCGet: {
    emit: ({ args, span }, cx) =>
      invoke(cx, span, get, cx.code.use(cx.machine), value(args[0], cx), `${cx.frame.primed}`),
  },
  TLCSet: set,
  TLCEval: { emit: operand },
  ":>": (key, item) => functionOf([[key, item]]),
  "@@": merge,
  Permutations: permutations,
  SortSeq: sortSequence,
  RandomElement: (machine, set) => machine.random.element(set),
  ToString: withLayout((shown, layout) => stringValue(formatAs(shown, layout))),
};

export const TLCExt: Implementations<"TLCExt"> = {
  AssertEq: (machine, a, b) => (equal(a, b) ? TRUE : print(machine, tupleOf([a, b]), FALSE)),
  AssertError: { emit: assertError },
  Trace: trace,
  CounterExample: (machine) => machine.host?.counterexample() ?? notHere(machine, "CounterExample"),
  ToTrace: (graph) => tupleOf(elementsOf(fieldOf(graph, "state")).map((node) => apply(node, 2))),
  TLCModelValue: (name) => (isString(name) ? modelValue(nameOf(name)) : expected("a string", name)),
  TLCDefer: "unsupported",
  TLCNoOp: { emit: operand },
  PickSuccessor: "unsupported",
  // TLC picks another hash function for each run.
  TLCFP: (shown) =>
    integerValue(
      process.getBuiltinModule("node:crypto").createHash("sha256").update(formatValue(shown)).digest().readInt32BE(),
    ),
  TLCEvalDefinition: "unsupported",
  TLCCache: { emit: cache },
  TLCGetOrDefault: (machine, key, otherwise) => machine.registers.get(key) ?? otherwise,
  TLCGetAndSet: (machine, key, op, operand, otherwise) => {
    const old = machine.registers.get(key) ?? otherwise;
    set(machine, key, op(old, operand));
    return old;
  },
};

export const Toolbox: Implementations<"Toolbox"> = { _TETrace: "unsupported", _TEPosition: "unsupported" };

export const Randomization: Implementations<"Randomization"> = {
  RandomSubset: (machine, count, set) => machine.random.subset(count, set),
  RandomSetOfSubsets: (machine, count, meanSize, set) => machine.random.subsets(count, meanSize, set),
  TestRandomSetOfSubsets: (machine, count, meanSize, set) =>
    tupleOf(Array.from({ length: 5 }, () => lengthOf(machine.random.subsets(count, meanSize, set)))),
};

function operand({ args }: Call, cx: Context): SimpleCode {
  return value(args[0], cx);
}

/** Only an expression with effects can tell that it is evaluated once for each key. */
function cache(call: Call, cx: Context): SimpleCode {
  const [expr, key] = call.args;
  if (!has(factsOf(expr), IMPURE)) return value(expr, cx);
  const known = cachesOf(cx.machine)(call);
  const lookUp = (at: Value, compute: () => Value) => known.get(at) ?? (known.set(at, compute()).get(at) as Value);
  return invoke(
    cx,
    call.span,
    lookUp,
    value(key, cx),
    cx.code.closure([], () => value(expr, cx)),
  );
}

const cachesOf = cached((_: Machine) => cached((_: Call) => new Map<Value, Value>()));

function print(machine: Machine, shown: Value, result: Value): Value {
  machine.print?.(formatValue(shown));
  return result;
}

function assertion({ args: [condition, message], span }: Call, cx: Context): SimpleCode {
  cx.code.block(`if (!${predicate(condition, cx)})`, () => invoke(cx, span, failAssertion, value(message, cx)));
  return literal(TRUE);
}

function failAssertion(message: Value): never {
  return fail(() => (isString(message) ? nameOf(message) : formatValue(message)), ASSERTION_FAILED);
}

/** TLC also compares the message of the failure with the first operand. Our messages are not TLC's, so we warn instead. */
function assertError({ args, span }: Call, cx: Context): SimpleCode {
  const message = "AssertError holds here as its expression fails. TLC also compares the message, which Scythe cannot.";
  const warning = diagnostic("message-not-compared", message, span, "Check with TLC to compare it.");
  const fails = (attempt: () => Value) => {
    try {
      attempt();
      return FALSE;
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      cx.machine.warnings.set(span, warning);
      return TRUE;
    }
  };
  return invoke(
    cx,
    span,
    fails,
    cx.code.closure([], () => value(args[1], cx)),
  );
}

function notHere(machine: Machine, what: string): never {
  throw new InputError("unsupported", `Not supported here: ${what}.`, machine.lastSite());
}

/** A register has a number, or a name such as "s:seen". "-Dname" is a property of Java's, which is its own name until set. */
function isRegister(key: Value): boolean {
  return isString(key) ? /^(s:|-D)/.test(nameOf(key)) : key >= 0;
}

function get(machine: Machine, key: Value, primed: boolean): Value {
  const stored = machine.registers.get(key);
  if (stored !== undefined) return stored;
  const name = isString(key) ? nameOf(key) : "";
  if (name.startsWith("-D")) return key;
  if (isRegister(key)) fail(() => `TLCGet(${brief(key)}) comes before any TLCSet of it.`);
  if (name === "all" || name === "all:named") {
    const isWanted = (it: Value) => (name === "all" ? !isString(it) : isString(it) && nameOf(it).startsWith("s:"));
    // There is a value for each of TLC's workers.
    return functionOf(
      [...machine.registers].flatMap(([it, item]) => (isWanted(it) ? [[it, tupleOf([item])] as const] : [])),
    );
  }
  if (machine.host === undefined) notHere(machine, `TLCGet(${brief(key)})`);
  return machine.host.statistic(name, primed) ?? expected("a register, or a name that TLCGet knows", key);
}

function set(machine: Machine, key: Value, stored: Value): Value {
  const name = isString(key) ? nameOf(key) : "";
  if (isRegister(key)) machine.registers.set(key, name.startsWith("-D") ? stringValue(formatValue(stored)) : stored);
  else if (name !== "exit" && name !== "pause") expected('a register, "exit" or "pause"', key);
  else if (name === "exit" && stored === TRUE) machine.host?.exit();
  return TRUE;
}

export function stateRecord(variables: readonly Variable[], state: readonly Value[]): Value {
  return functionOf(variables.map(({ name, index }) => [stringValue(name), state[index]]));
}

/** The behaviour so far. */
function trace(machine: Machine): Value {
  return tupleOf(
    (machine.host?.behaviour() ?? notHere(machine, "Trace")).map((state) => stateRecord(machine.variables, state)),
  );
}
