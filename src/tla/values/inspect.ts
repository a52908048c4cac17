/** Values as data and as TLA+ text. */
import { LimitError } from "../diagnostic.js";
import { BOXED, FUNCTION, itemAt, itemsOf, kindOf, lengthOf, SET, SYMBOLIC, storedDomain, TUPLE } from "./heap.js";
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
      return isRecord(value)
        ? { kind: "record", fields: entries.map(([key, item]) => [nameOf(key), item]) }
        : { kind: "function", entries };
    }
    case SYMBOLIC:
      return { kind: "symbolic", text: formatValue(value) };
    default:
      throw new Error(`${value} is not a value`);
  }
}

/** Whether each key of a FUNCTION can be written as the name of a field. */
function isRecord(fn: Value): boolean {
  const isField = (text: string) => /^\w+$/.test(text) && /[A-Za-z]/.test(text) && !/^[WS]F_./.test(text);
  return itemsOf(storedDomain(fn)).every((key) => isString(key) && isField(nameOf(key)));
}

/** How many values a value is made of, itself and repeats included. Counting stops once it has passed `limit`. */
export function nodeCount(value: Value, limit: number): number {
  const kind = kindOf(value);
  if (kind !== SET && kind !== TUPLE && kind !== FUNCTION) return 1;
  let count = kind === FUNCTION ? nodeCount(storedDomain(value), limit) : 1;
  for (let i = 0; i < lengthOf(value) && count <= limit; i++) count += nodeCount(itemAt(value, i), limit - count);
  return count;
}

/** The form in which TLC would hold a value, as far as that shows in its text. Without one, all is sorted and listed. */
export interface Layout {
  /** A `record`, and a function that `@@` has `merged`, keep their keys in the order of `parts`. */
  readonly form?: "interval" | "listed" | "function" | "record" | "merged";
  /** By key, or for a set by element. */
  readonly parts?: ReadonlyMap<Value, Layout | undefined>;
  /** TLC has sorted the keys, here and in all parts. */
  readonly sorted?: boolean;
}

/** The first `most` items of a set, tuple or function in the order in which they are shown. An element is its own key. */
export function partsOf(value: Value, layout?: Layout, most = Infinity): [key: Value, item: Value, layout?: Layout][] {
  const kind = kindOf(value);
  const { form, parts } = layout ?? {};
  // TLC sorts the elements of a set as it compares them with each other.
  const sorted = layout?.sorted || (kind === SET && lengthOf(value) > 1);
  const found: ReturnType<typeof partsOf> = [];
  for (let i = 0; i < lengthOf(value) && i < most; i++) {
    const key = kind === TUPLE ? i + 1 : itemAt(kind === SET ? value : storedDomain(value), i);
    const part = parts?.get(key);
    found.push([key, itemAt(value, i), part && sorted ? { ...part, sorted } : part]);
  }
  if (sorted || (form !== "record" && form !== "merged")) return found;
  const rank = new Map([...(parts?.keys() ?? [])].map((key, i) => [key, i]));
  return found.sort(([a], [b]) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
}

const ESCAPES: Readonly<Record<string, string>> = { "\n": "n", "\t": "t", "\r": "r", "\f": "f" };

/** The text of a value. Once about `room` characters are written, each list that is still open ends in `...`. */
function print(whole: Value, room: number, wholeLayout?: Layout): { text: string; isCut: boolean } {
  let left = room;
  let isCut = false;
  const spend = (text: string) => {
    left -= text.length;
    return text;
  };
  const list = (value: Value, layout: Layout | undefined, separator: string, label?: (key: Value) => string) => {
    const texts: string[] = [];
    for (const [key, item, inner] of partsOf(value, layout, left)) {
      if (left <= 0) break;
      texts.push((label?.(key) ?? "") + show(item, inner));
      spend(separator);
    }
    if (texts.length === lengthOf(value)) return texts.join(separator);
    isCut = true;
    return [...texts, "..."].join(separator);
  };
  const show = (value: Value, layout?: Layout): string => {
    if (value >= MIN_PLAIN_INTEGER) return spend(`${value}`);
    if (value === TRUE || value === FALSE) return spend(value === TRUE ? "TRUE" : "FALSE");
    if (isModelValue(value)) return spend(nameOf(value));
    if (isString(value)) return spend(`"${nameOf(value).replace(/["\\\n\t\r\f]/g, (c) => `\\${ESCAPES[c] ?? c}`)}"`);
    const length = lengthOf(value);
    switch (kindOf(value)) {
      case BOXED:
        return spend(`${itemAt(value, 0)}`);
      case SET:
        if (layout?.form === "interval" && length > 0)
          return `${show(itemAt(value, 0))}..${show(itemAt(value, length - 1))}`;
        return `${spend("{")}${list(value, layout, ", ")}${spend("}")}`;
      case TUPLE:
        return `${spend("<<")}${list(value, layout, ", ")}${spend(">>")}`;
      case FUNCTION:
        return isRecord(value)
          ? `${spend("[")}${list(value, layout, ", ", (key) => spend(`${nameOf(key)} |-> `))}]`
          : `${spend("(")}${list(value, layout, " @@ ", (key) => show(key) + spend(" :> "))})`;
      case SYMBOLIC:
        if (layout?.form === "interval") return `${show(itemAt(value, 1))}..${show(itemAt(value, 2))}`;
        return formatSymbolic(value, show);
      default:
        throw new Error(`${value} is not a value`);
    }
  };
  return { text: show(whole, wholeLayout), isCut };
}

/** A quarter of the longest string that Node can make, which leaves room to quote a text and to put others beside it. */
const MAX_TEXT = 2 ** 27;

/** The value as TLC prints it when it has this layout. */
export function formatAs(value: Value, layout?: Layout): string {
  const { text, isCut } = print(value, MAX_TEXT, layout);
  if (isCut) throw new LimitError("memory", `The text of ${brief(value)} is over the limit of ${MAX_TEXT} characters.`);
  return text;
}

/** The value as a TLA+ expression, on one line. */
export function formatValue(value: Value): string {
  return formatAs(value);
}

/** The start of the value's text, of about `length` characters, as in `{{1}, {1, ...}, ...}`. The rest costs nothing. */
export function formatUpTo(value: Value, length: number): string {
  return print(value, length).text;
}

/** The names by which messages call the values that they must not show. */
export const SECRETS = new Map<Value, string>();

/** The value, cut to a length that suits a message. */
export function brief(value: Value): string {
  if (SECRETS.has(value)) return SECRETS.get(value) as string;
  const text = value < FIRST_REFERENCE ? "a variable without a value" : formatUpTo(value, 400);
  return text.length > 200 ? `${text.slice(0, 197)}...` : text;
}

function formatSymbolic(set: Value, show: (operand: Value) => string): string {
  const [form, ...operands] = itemsOf(set);
  const [a, b] = form === Form.product ? [] : operands.map((operand) => show(operand));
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
        ? `[${factors.fields.map(([name, factor]) => `${name} : ${show(factor)}`).join(", ")}]`
        : `(${itemsOf(operands[0])
            .map((factor) => show(factor))
            .join(" \\X ")})`;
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
