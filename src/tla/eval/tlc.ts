/** The operators of TLC, TLCExt and Randomization that act on the checker, or on the world. */
import { InputError, LimitError } from "../diagnostic.js";
import { fail } from "../values/error.js";
import { functionOf, tupleOf } from "../values/functions.js";
import { brief, formatValue } from "../values/inspect.js";
import { isString, modelValue, nameOf, stringValue } from "../values/names.js";
import { equal } from "../values/order.js";
import { booleanValue, expected, isInteger, MAX_INTEGER, truthOf } from "../values/scalars.js";
import { TRUE, type Value } from "../values/value.js";
import type { Machine } from "./machine.js";

function refuse(machine: Machine, what: string): never {
  throw new InputError("unsupported", `Not supported here: ${what}.`, machine.sites[machine.site[0]]);
}

function print(machine: Machine, shown: Value, result: Value): Value {
  machine.print?.(formatValue(shown));
  return result;
}

function get(machine: Machine, key: Value, primed: boolean): Value {
  const stored = machine.registers.get(key);
  if (stored !== undefined) return stored;
  if (!isString(key)) fail(() => `TLCGet(${brief(key)}) comes before any TLCSet of it.`);
  return machine.host?.statistic(nameOf(key), primed) ?? refuse(machine, `TLCGet(${brief(key)})`);
}

function set(machine: Machine, key: Value, stored: Value): Value {
  if (isInteger(key)) machine.registers.set(key, stored);
  else if (key !== stringValue("exit")) refuse(machine, `TLCSet(${brief(key)}, ...)`);
  else if (truthOf(stored)) throw new LimitError("states", 'The spec ended the search with TLCSet("exit", TRUE).');
  return TRUE;
}

/** A state as a record of its variables. */
function stateRecord({ variables }: Machine, state: readonly Value[]): Value {
  return functionOf(variables.map(({ name, index }) => [stringValue(name), state[index]]));
}

/** Each takes the machine, its operands, and whether it stands under a prime. */
export const TLC_OPERATORS: Readonly<Record<string, unknown>> = {
  Print: print,
  PrintT: (machine: Machine, shown: Value) => print(machine, shown, TRUE),
  JavaTime: () => Math.floor(Date.now() / 1000) & MAX_INTEGER,
  TLCGet: get,
  TLCSet: set,
  TLCGetOrDefault: (machine: Machine, key: Value, otherwise: Value) => machine.registers.get(key) ?? otherwise,
  TLCGetAndSet: (machine: Machine, key: Value, op: (a: Value, b: Value) => Value, operand: Value, otherwise: Value) => {
    const old = machine.registers.get(key) ?? otherwise;
    set(machine, key, op(old, operand));
    return old;
  },
  TLCModelValue: (_: Machine, name: Value) => (isString(name) ? modelValue(nameOf(name)) : expected("a string", name)),
  AssertEq: (machine: Machine, a: Value, b: Value) =>
    equal(a, b) ? TRUE : print(machine, tupleOf([a, b]), booleanValue(false)),
  Trace: (machine: Machine) =>
    tupleOf((machine.host?.behaviour() ?? refuse(machine, "Trace")).map((state) => stateRecord(machine, state))),
  RandomElement: (machine: Machine, set: Value) => machine.random.element(set),
  RandomSubset: (machine: Machine, count: Value, set: Value) => machine.random.subset(count, set),
  RandomSetOfSubsets: (machine: Machine, count: Value, meanSize: Value, set: Value) =>
    machine.random.subsets(count, meanSize, set),
};
