/**
 * A type is a set of values, written as a union. So `Nil` can stand beside nodes (an option), each shape of message is
 * kept apart (a variant), and the strings of one enumeration are a family of their own. TLA+ has no types, so these
 * describe a spec and never restrict it. Equal types are one object.
 */

import { cached } from "../cached.js";
import { inspect } from "../values/inspect.js";
import type { Value } from "../values/value.js";

/** A record, or without `fields`, a tuple. */
export interface Row {
  readonly fields?: readonly string[];
  readonly parts: readonly Type[];
  /** It is known only from the fields that are read. */
  readonly partial?: boolean;
}

interface Members {
  /** It may have values of which nothing is known. */
  readonly any?: boolean;
  readonly boolean?: boolean;
  readonly integer?: boolean;
  /** Model values by name, and strings with a `"` in front. */
  readonly atoms: readonly string[];
  /** Of a set. */
  readonly element?: Type;
  /** Of a sequence. */
  readonly item?: Type;
  /** The usual operators may fail on it: the set may be infinite, or the sequence any function on integers. */
  readonly irregular?: boolean;
  readonly map?: { readonly key: Type; readonly value: Type };
  readonly rows: readonly Row[];
  /** The shapes of records that stand for all records of their shape: see `folded`. */
  readonly named: readonly string[];
}

export interface Type extends Members {
  readonly id: number;
  readonly depth: number;
  /** How deeply records nest in it. */
  readonly nesting: number;
}

/** These end types that contain themselves: a deeper type is `any`, and a record that is nested deeper goes by its shape. */
const MAX_DEPTH = 12;
const MAX_NESTING = 3;
/** The atom that stands for every string. */
const ANY_STRING = '"\0';

const interned = new Map<string, Type>();
/** By shape, all the records that were folded. It only grows. */
const summaries = new Map<string, Type>();
const joins = new Map<string, Type>();

export function typeOf(given: Partial<Members>): Type {
  const { any = false, boolean = false, integer = false, irregular = false, element, item, map } = given;
  const [atoms, named] = [given.atoms, given.named].map((names) => [...new Set(names)].sort());
  const rows = (given.rows ?? []).map(bounded).sort((a, b) => (shapeOf(a) < shapeOf(b) ? -1 : 1));
  const layout = rows.map((row) => [shapeOf(row), row.parts.map(({ id }) => id)]);
  const inner = [element, item, map?.key, map?.value].map((part) => part?.id);
  const key = JSON.stringify([any, boolean, integer, irregular, atoms, named, inner, layout]);
  let type = interned.get(key);
  if (type === undefined) {
    const members = { any, boolean, integer, irregular, atoms, named, element, item, map, rows };
    const depth = partsOf(members).reduce((most, part) => Math.max(most, part.depth + 1), 0);
    const inRecords = rows.flatMap(({ fields, parts }) => (fields ? parts.map((part) => part.nesting + 1) : []));
    const nesting = Math.max(0, ...inRecords, ...partsOf(members).map((part) => part.nesting));
    type = depth > MAX_DEPTH ? ANY : { ...members, id: interned.size, depth, nesting };
    interned.set(key, type);
  }
  return type;
}

/** It has no value, as the elements of `{}` have none. */
export const NOTHING: Type = typeOf({});
export const ANY: Type = typeOf({ any: true });
export const BOOLEAN = typeOf({ boolean: true });
export const INTEGER = typeOf({ integer: true });
export const STRING = typeOf({ atoms: [ANY_STRING] });

export const setType = (element: Type) => typeOf({ element });
export const sequenceType = (item: Type) => typeOf({ item });
export const mapType = (key: Type, value: Type) => typeOf({ map: { key, value } });
export const tupleType = (parts: readonly Type[]) =>
  typeOf(parts.length > 0 ? { rows: [{ parts }] } : { item: NOTHING });

export function recordType(entries: readonly (readonly [string, Type])[], partial = false): Type {
  const sorted = entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return typeOf({ rows: [{ fields: sorted.map(([name]) => name), parts: sorted.map(([, type]) => type), partial }] });
}

export function literalType(value: Value): Type {
  const seen = inspect(value);
  const all = (values: readonly Value[]) => joinAll(values.map(literalType));
  switch (seen.kind) {
    case "boolean":
    case "integer":
      return seen.kind === "boolean" ? BOOLEAN : INTEGER;
    case "string":
    case "modelValue":
      return typeOf({ atoms: [(seen.kind === "string" ? '"' : "") + seen.value] });
    case "set":
      return setType(all(seen.items));
    case "tuple":
      return tupleType(seen.items.map(literalType));
    case "record":
      return recordType(seen.fields.map(([name, item]) => [name, literalType(item)]));
    case "function":
      return mapType(all(seen.entries.map(([key]) => key)), all(seen.entries.map(([, item]) => item)));
    default:
      return ANY;
  }
}

export function partsOf({ element, item, map, rows }: Members): Type[] {
  return [element, item, map?.key, map?.value, ...rows.flatMap(({ parts }) => parts)].filter((part) => !!part);
}

/** A reply that holds its request, or a variable that holds a record and then that record's field, nests records without end. */
function bounded(row: Row): Row {
  return row.fields ? { ...row, parts: row.parts.map((part) => folded(part, MAX_NESTING - 1, shapeOf(row))) } : row;
}

/** The type with names for its records of this shape, and for those below `levels` others. That makes it recursive. */
function folded(type: Type, levels: number, shape?: string): Type {
  const isFolded = (row: Row) => row.fields !== undefined && (levels === 0 || shapeOf(row) === shape);
  if (type.nesting <= levels && !type.rows.some(isFolded)) return type;
  for (const row of type.rows.filter(isFolded)) {
    const whole = typeOf({ rows: [row] });
    summaries.set(shapeOf(row), union(whole, summaries.get(shapeOf(row)) ?? NOTHING));
  }
  const { element, item, map, rows, named } = type;
  const inner = (part: Type) => folded(part, levels);
  return typeOf({
    ...type,
    element: element && inner(element),
    item: item && inner(item),
    map: map && { key: inner(map.key), value: inner(map.value) },
    rows: rows
      .filter((row) => !isFolded(row))
      .map((row) => ({ ...row, parts: row.parts.map((part) => folded(part, levels - (row.fields ? 1 : 0))) })),
    named: [...named, ...rows.filter(isFolded).map(shapeOf)],
  });
}

/** The type with what its names stand for in their place. */
export function unfolded(type: Type): Type {
  if (type.named.length === 0) return type;
  return type.named.reduce(
    (sofar, shape) => union(sofar, summaries.get(shape) ?? NOTHING),
    typeOf({ ...type, named: [] }),
  );
}

/** It changes when some name comes to stand for more. */
export function namesKey(): string {
  return [...summaries.values()].map(({ id }) => id).join();
}

export function shapeOf({ fields, parts, partial }: Row): string {
  return `${partial ? "?" : ""}${fields ?? parts.length}`;
}

export function isStringAtom(atom: string): boolean {
  return atom.startsWith('"');
}

/** The atoms are joined at once, or a long list of strings would make a type for each of its prefixes. */
export function joinAll(types: readonly Type[]): Type {
  const together = types.length > 2 ? typeOf({ atoms: types.flatMap(({ atoms }) => atoms) }) : NOTHING;
  const isCovered = (it: Type) =>
    together !== NOTHING && it.depth + it.named.length === 0 && !it.boolean && !it.integer && !it.any;
  return types.filter((type) => !isCovered(type)).reduce(union, together);
}

export function union(a: Type, b: Type): Type {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  const key = `${a.id} ${b.id}`;
  const joined = joins.get(key) ?? merge(a, b);
  joins.set(key, joined);
  return joined;
}

function merge(a: Type, b: Type): Type {
  const either = (x?: Type, y?: Type) => (x && y ? union(x, y) : (x ?? y));
  const rows = [...a.rows];
  for (const row of b.rows) {
    const at = rows.findIndex((other) => shapeOf(other) === shapeOf(row) || (other.partial && row.partial));
    if (at < 0) rows.push(row);
    else rows[at] = mergeRows(rows[at], row);
  }
  let map =
    a.map && b.map ? { key: union(a.map.key, b.map.key), value: union(a.map.value, b.map.value) } : (a.map ?? b.map);
  let [item, irregular] = [either(a.item, b.item), a.irregular || b.irregular];
  // Tuples and functions on integers are sequences where they stand beside one, and `<<>>` is also the empty function.
  if (item === NOTHING && map && map.key !== INTEGER) item = undefined;
  if (item && map?.key === INTEGER) [item, map, irregular] = [union(item, map.value), undefined, true];
  const tuples = item ? rows.filter(({ fields }) => !fields) : [];
  return typeOf({
    any: a.any || b.any,
    boolean: a.boolean || b.boolean,
    integer: a.integer || b.integer,
    atoms: [...a.atoms, ...b.atoms],
    named: [...a.named, ...b.named],
    element: either(a.element, b.element),
    item: item && joinAll([item, ...tuples.flatMap(({ parts }) => parts)]),
    irregular,
    map,
    rows: rows.filter((row) => !tuples.includes(row)),
  });
}

export function mergeRows(a: Row, b: Row): Row {
  if (!a.fields || !b.fields) return { parts: a.parts.map((part, i) => union(part, b.parts[i])) };
  const fields = [...new Set([...a.fields, ...b.fields])].sort();
  return { fields, parts: fields.map((field) => union(partAt(a, field), partAt(b, field))), partial: a.partial };
}

/** A field by its name, or an item by its number from 1. */
export type Selector = string | number;

export function partAt({ fields, parts }: Row, selector: Selector): Type {
  return parts[positionOf(fields, selector)] ?? NOTHING;
}

export function positionOf(fields: Row["fields"], selector: Selector): number {
  if (typeof selector === "string") return fields?.indexOf(selector) ?? -1;
  return fields ? -1 : selector - 1;
}

/** What a function, sequence, tuple or record gives at a key, or at any key. */
export function valuesOf(type: Type, selector?: Selector): Type {
  const { any, item = NOTHING, map, rows } = unfolded(type);
  const ofRows = rows.flatMap((row) => (selector === undefined ? row.parts : partAt(row, selector)));
  return joinAll([any ? ANY : NOTHING, item, map?.value ?? NOTHING, ...ofRows]);
}

export function keysOf(type: Type): Type {
  const { any, item, map, rows } = unfolded(type);
  const atoms = rows.flatMap(({ fields = [] }) => fields.map((field) => `"${field}`));
  const integer = item !== undefined || rows.some(({ fields }) => !fields);
  return union(map?.key ?? NOTHING, typeOf({ any, atoms, integer }));
}

export function includes(whole: Type, part: Type): boolean {
  return union(whole, part) === whole;
}

export type Kind = "boolean" | "integer" | "string" | "modelValue" | "set" | "function";

export function kindsOf({ boolean, integer, atoms, element, item, map, rows, named }: Type): Kind[] {
  const [string, modelValue] = [atoms.some(isStringAtom), !atoms.every(isStringAtom)];
  const present = {
    boolean,
    integer,
    string,
    modelValue,
    set: element,
    function: item || map || rows.length + named.length > 0,
  };
  return Object.entries(present).flatMap(([kind, isThere]) => (isThere ? (kind as Kind) : []));
}

/** Whether all its values are certainly of this kind. */
export function isOnly(type: Type, kind: Kind): boolean {
  return !type.any && kindsOf(type).every((it) => it === kind);
}

/** Whether it has values of kinds that TLC refuses to compare. A model value can be compared with anything. */
export function isMixed(type: Type): boolean {
  return kindsOf(type).filter((kind) => kind !== "modelValue").length > 1;
}

/** Whether it is proved that any two of its values can be compared. */
export const isComparable: (type: Type) => boolean = cached((type: Type) => {
  const { any, atoms, element, item, map, rows } = type;
  const tags = new Set(atoms.flatMap((atom) => /^[^"]_(?=.)/.exec(atom) ?? []));
  if (
    any ||
    type.named.length > 0 ||
    isMixed(type) ||
    (tags.size > 0 && (tags.size > 1 || !isOnly(type, "modelValue")))
  )
    return false;
  if (!kindsOf(type).includes("function")) return element === undefined || isComparable(element);
  // Values are compared only at equal domains, so records of different shapes may differ in a field.
  return [keysOf(type), ...(item || map ? [valuesOf(type)] : rows.flatMap(({ parts }) => parts))].every(isComparable);
});

/** Whether it says what each value is, with no guess in it. Only such a type proves anything. */
export const isProved: (type: Type) => boolean = cached(
  (type: Type) => !type.any && !type.rows.some(({ partial }) => partial) && partsOf(type).every(isProved),
);

/** Whether values of the two are meant to meet: in a comparison, or one in the place of the other. */
export function meets(a: Type, b: Type): boolean {
  if (includes(a, b) || includes(b, a)) return true;
  // Two enumerations that share only a Nil are not alike.
  const shared = a.atoms.filter((atom) => b.atoms.includes(atom)).length;
  const coversStrings = (x: Type, y: Type) => x.atoms.includes(ANY_STRING) && y.atoms.some(isStringAtom);
  const both = (x?: Type, y?: Type) => x !== undefined && y !== undefined && meets(x, y);
  const alike = (x: Row, y: Row) => shapeOf(x) === shapeOf(y) && x.parts.every((part, i) => meets(part, y.parts[i]));
  return (
    Boolean((a.boolean && b.boolean) || (a.integer && b.integer)) ||
    shared > 1 ||
    coversStrings(a, b) ||
    coversStrings(b, a) ||
    both(a.element, b.element) ||
    both(a.item, b.item) ||
    (both(a.map?.key, b.map?.key) && both(a.map?.value, b.map?.value)) ||
    a.rows.some((row) => b.rows.some((other) => alike(row, other)))
  );
}

/**
 * Whether no spec would bring values of the two together on purpose. A lone model value, such as Nil, goes with anything,
 * and several go with all but a set. Tuples and records come in many shapes, so what they hold is never a clash.
 */
export function clashes(a: Type, b: Type): boolean {
  const [ofA, ofB] = [a, b].map((it) => kindsOf(it).filter((kind) => kind !== "modelValue" || it.atoms.length > 1));
  const goTogether = (x: Kind, y: Kind) => {
    if (x !== y) return [x, y].includes("modelValue") && ![x, y].includes("set");
    if (x === "set") return !clashes(a.element ?? NOTHING, b.element ?? NOTHING);
    return (
      x !== "function" ||
      [a, b].some(({ rows, named }) => rows.length + named.length > 0) ||
      !clashes(valuesOf(a), valuesOf(b))
    );
  };
  if (a.any || b.any || ofA.length === 0 || ofB.length === 0) return false;
  return !ofA.some((x) => ofB.some((y) => goTogether(x, y)));
}

/** The model values, strings and field names that its values may have in them, as atoms. */
export function atomsWithin(type: Type): string[] {
  const fields = type.rows.flatMap(({ fields = [] }) => fields.map((field) => `"${field}`));
  return [...type.atoms, ...fields, ...partsOf(type).flatMap(atomsWithin)];
}

/** The strings that it names. */
export function stringsOf({ atoms }: Type): string[] {
  return atoms.flatMap((atom) => (atom.startsWith('"') && atom !== ANY_STRING ? atom.slice(1) : []));
}
