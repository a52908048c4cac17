/** Values as data and as TLA+ text. */
import { BOXED, FUNCTION, itemAt, itemsOf, kindOf, SET, SYMBOLIC, storedDomain, TUPLE } from "./heap.js";
import { isModelValue, isString, nameOf } from "./names.js";
import { FALSE, FIRST_REFERENCE, MIN_PLAIN_INTEGER, TRUE, type Value } from "./value.js";

/** The first item of a SYMBOLIC cell. The rest are its operands. */
export const Form = {
  nat: 0,
  int: 1,
  real: 2,
  string: 3,
  any: 4,
  sequences: 5,
  subsets: 6,
  functions: 7,
  /** The operand is a tuple or record of sets. */
  product: 8,
  interval: 9,
  union: 10,
  intersection: 11,
  difference: 12,
} as const;

export type Inspection =
  | { readonly kind: "boolean"; readonly value: boolean }
  | { readonly kind: "integer"; readonly value: number }
  | { readonly kind: "string" | "modelValue"; readonly value: string }
  | { readonly kind: "set" | "tuple"; readonly items: readonly Value[] }
  | { readonly kind: "record"; readonly fields: readonly (readonly [string, Value])[] }
  | { readonly kind: "function"; readonly entries: readonly (readonly [Value, Value])[] }
  /** A set that cannot be listed, such as `Nat`. */
  | { readonly kind: "symbolic"; readonly text: string };

/** One level of a value. */
export function inspect(value: Value): Inspection {
  if (value >= MIN_PLAIN_INTEGER) return { kind: "integer", value };
  if (value === TRUE || value === FALSE) return { kind: "boolean", value: value === TRUE };
  if (isString(value)) return { kind: "string", value: nameOf(value) };
  if (isModelValue(value)) return { kind: "modelValue", value: nameOf(value) };
  switch (kindOf(value)) {
    case BOXED:
      return { kind: "integer", value: itemAt(value, 0) };
    case SET:
      return { kind: "set", items: itemsOf(value) };
    case TUPLE:
      return { kind: "tuple", items: itemsOf(value) };
    case FUNCTION: {
      const entries = itemsOf(storedDomain(value)).map((key, i) => [key, itemAt(value, i)] as const);
      return entries.every(([key]) => isString(key) && /^\w*[A-Za-z]\w*$/.test(nameOf(key)))
        ? { kind: "record", fields: entries.map(([key, item]) => [nameOf(key), item]) }
        : { kind: "function", entries };
    }
    case SYMBOLIC:
      return { kind: "symbolic", text: formatSymbolic(value) };
    default:
      throw new Error(`${value} is not a value`);
  }
}

const ESCAPES: Readonly<Record<string, string>> = { "\n": "n", "\t": "t", "\r": "r", "\f": "f" };

/** The value as TLC prints it, on one line. */
export function formatValue(value: Value): string {
  const seen = inspect(value);
  switch (seen.kind) {
    case "boolean":
      return seen.value ? "TRUE" : "FALSE";
    case "integer":
    case "modelValue":
      return `${seen.value}`;
    case "string":
      return `"${seen.value.replace(/["\\\n\t\r\f]/g, (character) => `\\${ESCAPES[character] ?? character}`)}"`;
    case "set":
      return `{${seen.items.map(formatValue).join(", ")}}`;
    case "tuple":
      return `<<${seen.items.map(formatValue).join(", ")}>>`;
    case "record":
      return `[${seen.fields.map(([name, item]) => `${name} |-> ${formatValue(item)}`).join(", ")}]`;
    case "function":
      return `(${seen.entries.map(([key, item]) => `${formatValue(key)} :> ${formatValue(item)}`).join(" @@ ")})`;
    case "symbolic":
      return seen.text;
  }
}

/** The value, cut to a length that suits a message. */
export function brief(value: Value): string {
  const text = value < FIRST_REFERENCE ? "a variable without a value" : formatValue(value);
  return text.length > 200 ? `${text.slice(0, 197)}...` : text;
}

function formatSymbolic(set: Value): string {
  const [form, ...operands] = itemsOf(set);
  const [a, b] = operands.map(formatValue);
  switch (form) {
    case Form.sequences:
      return `Seq(${a})`;
    case Form.subsets:
      return `(SUBSET ${a})`;
    case Form.functions:
      return `[${a} -> ${b}]`;
    case Form.product: {
      const factors = inspect(operands[0]);
      return factors.kind === "record"
        ? `[${factors.fields.map(([name, factor]) => `${name} : ${formatValue(factor)}`).join(", ")}]`
        : `(${itemsOf(operands[0]).map(formatValue).join(" \\X ")})`;
    }
    case Form.interval:
      return `(${a}..${b})`;
    case Form.union:
      return `(${a} \\cup ${b})`;
    case Form.intersection:
      return `(${a} \\cap ${b})`;
    case Form.difference:
      return `(${a} \\ ${b})`;
    default:
      return ["Nat", "Int", "Real", "STRING", "Any"][form];
  }
}
