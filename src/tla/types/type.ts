/** Types as data. TLA+ has none, so these describe values and never restrict a spec. */

/** `unknown` has no value yet, and `any` has values of several kinds. A `name` is a model value, or else a string. */
export type Kind = "unknown" | "any" | "boolean" | "integer" | "string" | "name" | "set" | FunctionKind;
type FunctionKind = "function" | "sequence" | "tuple" | "record";

export interface Shape<Part> {
  readonly kind: Kind;
  /** For a set, its elements. For every kind of function, its keys and then its values, items or fields. */
  readonly parts: readonly Part[];
  readonly fields?: readonly string[];
  /** What model values are called, such as NODE. One that is in no constant set, such as Nil, has no such name. */
  readonly name?: string;
}

export interface Type extends Shape<Type> {}

export const UNKNOWN: Type = { kind: "unknown", parts: [] };
export const ANY: Type = { kind: "any", parts: [] };
export const BOOLEAN: Type = { kind: "boolean", parts: [] };
export const INTEGER: Type = { kind: "integer", parts: [] };
export const STRING: Type = { kind: "string", parts: [] };

export function isFunction(kind: Kind): boolean {
  return kind === "function" || kind === "sequence" || kind === "tuple" || kind === "record";
}

export function isText(kind: Kind): boolean {
  return kind === "string" || kind === "name";
}

/** Whether it says nothing of the kind of a value. */
export function isOpen(kind: Kind): boolean {
  return kind === "unknown" || kind === "any";
}

/** Whether it is a model value on its own, which specs put beside values of every type. */
export function isNil({ kind, name }: Type): boolean {
  return kind === "name" && name === undefined;
}

export function sameType(a: Type, b: Type): boolean {
  const sameShape = a.kind === b.kind && a.name === b.name && a.parts.length === b.parts.length;
  return sameShape && `${a.fields}` === `${b.fields}` && a.parts.every((part, i) => sameType(part, b.parts[i]));
}

/** Whether values of the type `actual` are certainly not what `declared` describes. */
export function contradicts(declared: Type, actual: Type): boolean {
  if (isOpen(declared.kind) || isOpen(actual.kind) || isNil(actual)) return false;
  if (isText(declared.kind)) return !isText(actual.kind);
  const pairwise = () => declared.parts.some((part, i) => contradicts(part, actual.parts[i]));
  if (!isFunction(declared.kind) || !isFunction(actual.kind)) return declared.kind !== actual.kind || pairwise();
  if (declared.kind === "tuple" && actual.kind === "tuple") {
    return declared.parts.length !== actual.parts.length || pairwise();
  }
  const [[key, ...values], [actualKey, ...actualValues]] = [declared.parts, actual.parts];
  if (declared.fields && actual.fields) {
    const { fields } = actual;
    return declared.fields.some((field, i) => contradicts(values[i], actualValues[fields.indexOf(field)] ?? UNKNOWN));
  }
  return contradicts(key, actualKey) || values.some((value) => actualValues.some((it) => contradicts(value, it)));
}
