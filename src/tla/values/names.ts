/** Strings and model values. They are numbered as they first appear, which is also how TLC orders them. */
import { LimitError } from "../diagnostic.js";
import { FIRST_MODEL_VALUE, FIRST_STRING, MAX_NAMES, MIN_PLAIN_INTEGER, type Value } from "./value.js";

const names: string[] = [];
const ranks = new Map<string, number>();

let isFrozen = false;

/** Work that is done ahead of its turn may not make a name, as the order of names would then depend on timing. */
export function withFrozenNames<Result>(work: () => Result): Result {
  isFrozen = true;
  try {
    return work();
  } finally {
    isFrozen = false;
  }
}

/** In their order. */
export function namesFrom(rank: number): string[] {
  return names.slice(rank);
}

/** Gives a name its place in the order, unless it has one. */
export function rankName(name: string): number {
  let rank = ranks.get(name);
  if (rank === undefined) {
    if (isFrozen) throw new Error(`The name ${name} has no place in the order yet.`);
    if (names.length === MAX_NAMES) throw new LimitError("memory", `There are over ${MAX_NAMES} distinct strings.`);
    rank = names.push(name) - 1;
    ranks.set(name, rank);
  }
  return rank;
}

export function stringValue(text: string): Value {
  return FIRST_STRING + rankName(text);
}

const modelValues = new Set<Value>();

/** In the order of their first use. */
export function allModelValues(): Value[] {
  return [...modelValues];
}

export function modelValue(name: string): Value {
  const value = FIRST_MODEL_VALUE + rankName(name);
  modelValues.add(value);
  return value;
}

export function isString(value: Value): boolean {
  return value >= FIRST_STRING && value < MIN_PLAIN_INTEGER;
}

export function isModelValue(value: Value): boolean {
  return value >= FIRST_MODEL_VALUE && value < FIRST_STRING;
}

/** The text of a string, or the name of a model value. */
export function nameOf(value: Value): string {
  return names[value - (value >= FIRST_STRING ? FIRST_STRING : FIRST_MODEL_VALUE)];
}
