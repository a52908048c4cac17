/** The modules TLC, TLCExt, Toolbox and Randomization. */
import { diagnostic, InputError } from "../../diagnostic.js";
import { factsOf, IMPURE } from "../../semantics/facts.js";
import { ASSERTION_FAILED, EvaluationError, fail } from "../../values/error.js";
import { functionOf, merge, tupleOf } from "../../values/functions.js";
import { brief, formatAs, formatValue } from "../../values/inspect.js";
import { isString, modelValue, nameOf, stringValue } from "../../values/names.js";
import { equal } from "../../values/order.js";
import { expected, MAX_INTEGER } from "../../values/scalars.js";
import { permutations } from "../../values/sets.js";
import { ANY } from "../../values/symbolic.js";
import { FALSE, TRUE, type Value } from "../../values/value.js";
import type { Call, Implementations } from "../builtins.js";
import { literal, type SimpleCode } from "../code.js";
import { type Context, invoke } from "../context.js";
import { refuse, unsupported, value } from "../expressions.js";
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
  CounterExample: "unsupported",
  ToTrace: "unsupported",
  TLCModelValue: (name) => (isString(name) ? modelValue(nameOf(name)) : expected("a string", name)),
  TLCDefer: "unsupported",
  TLCNoOp: { emit: operand },
  PickSuccessor: "unsupported",
  TLCFP: "unsupported",
  TLCEvalDefinition: "unsupported",
  TLCCache: {
    emit: (call, cx) =>
      factsOf(call.args[0]).flags & IMPURE
        ? refuse(unsupported("TLCCache of an expression with effects", call), cx)
        : operand(call, cx),
  },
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
  TestRandomSetOfSubsets: "unsupported",
};

function operand({ args }: Call, cx: Context): SimpleCode {
  return value(args[0], cx);
}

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

function get(machine: Machine, key: Value, primed: boolean): Value {
  const stored = machine.registers.get(key);
  if (stored !== undefined) return stored;
  if (!isString(key)) fail(() => `TLCGet(${brief(key)}) comes before any TLCSet of it.`);
  return machine.host?.statistic(nameOf(key), primed) ?? notHere(machine, `TLCGet(${brief(key)})`);
}

function set(machine: Machine, key: Value, stored: Value): Value {
  if (!isString(key)) machine.registers.set(key >= 0 ? key : expected("the number of a register", key), stored);
  else if (nameOf(key) !== "exit") notHere(machine, `TLCSet(${brief(key)}, ...)`);
  else if (stored === TRUE) machine.host?.exit();
  return TRUE;
}

/** The behaviour so far, with each state as a record of its variables. */
function trace(machine: Machine): Value {
  const recordOf = (state: readonly Value[]) =>
    functionOf(machine.variables.map(({ name, index }) => [stringValue(name), state[index]]));
  return tupleOf((machine.host?.behaviour() ?? notHere(machine, "Trace")).map(recordOf));
}
