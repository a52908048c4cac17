/**
 * Sorts are union types: they keep `Nil` beside values, and each shape of message apart. They say what a spec means to
 * hold, to guide derivation, and prove nothing. Equal sorts are one object.
 */

/** A record, or without `fields`, a tuple. */
export interface Row {
  readonly fields?: readonly string[];
  readonly parts: readonly Sort[];
  /** It is known only from the fields that are read. */
  readonly partial?: boolean;
}

interface Members {
  readonly boolean?: boolean;
  readonly integer?: boolean;
  /** Model values by name, and strings with a `"` in front. */
  readonly atoms: readonly string[];
  /** Of a set. */
  readonly element?: Sort;
  /** Of a sequence. */
  readonly item?: Sort;
  readonly map?: { readonly key: Sort; readonly value: Sort };
  readonly rows: readonly Row[];
}

export interface Sort extends Members {
  readonly id: number;
  readonly depth: number;
}

/** Deeper values are left out, which ends sorts that contain themselves. */
const MAX_DEPTH = 6;

const interned = new Map<string, Sort>();
const joins = new Map<string, Sort>();

export function sortOf(given: Partial<Members>): Sort {
  const { boolean = false, integer = false, element, item, map } = given;
  const atoms = [...new Set(given.atoms)].sort();
  const rows = (given.rows ?? []).map(withoutItself).sort((a, b) => (shapeOf(a) < shapeOf(b) ? -1 : 1));
  const layout = rows.map((row) => [shapeOf(row), row.parts.map(({ id }) => id)]);
  const key = JSON.stringify([boolean, integer, atoms, element?.id, item?.id, map?.key.id, map?.value.id, layout]);
  let sort = interned.get(key);
  if (sort === undefined) {
    const members = { boolean, integer, atoms, element, item, map, rows };
    const depth = partsOf(members).reduce((most, part) => Math.max(most, part.depth + 1), 0);
    sort = depth > MAX_DEPTH ? NOTHING : { ...members, id: interned.size, depth };
    interned.set(key, sort);
  }
  return sort;
}

/** No value is known. */
export const NOTHING: Sort = sortOf({});
export const TRUTH = sortOf({ boolean: true });
export const NUMBER = sortOf({ integer: true });

export const setOf = (element: Sort) => sortOf({ element });
export const sequenceOf = (item: Sort) => sortOf({ item });
export const mapOf = (key: Sort, value: Sort) => sortOf({ map: { key, value } });
export const tupleOf = (parts: readonly Sort[]) => sortOf(parts.length > 0 ? { rows: [{ parts }] } : { item: NOTHING });

export function recordOf(entries: readonly (readonly [string, Sort])[], partial = false): Sort {
  const sorted = entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return sortOf({ rows: [{ fields: sorted.map(([name]) => name), parts: sorted.map(([, sort]) => sort), partial }] });
}

export function partsOf({ element, item, map, rows }: Members): Sort[] {
  return [element, item, map?.key, map?.value, ...rows.flatMap(({ parts }) => parts)].filter((part) => !!part);
}

/** Where a variable holds both a record and that record's field, the record seems to contain itself. */
function withoutItself(row: Row): Row {
  const isOther = (inner: Row) => !row.fields || shapeOf(inner) !== shapeOf(row);
  const parts = row.parts.map((it) => (it.rows.every(isOther) ? it : sortOf({ ...it, rows: it.rows.filter(isOther) })));
  return { ...row, parts };
}

function shapeOf({ fields, parts, partial }: Row): string {
  return `${partial ? "?" : ""}${fields ?? parts.length}`;
}

export function isStringAtom(atom: string): boolean {
  return atom.startsWith('"');
}

/** The atoms are joined at once, or a long list of strings would make a sort for each of its prefixes. */
export function joinAll(sorts: readonly Sort[]): Sort {
  const together = sorts.length > 2 ? sortOf({ atoms: sorts.flatMap(({ atoms }) => atoms) }) : NOTHING;
  const isCovered = (sort: Sort) => together !== NOTHING && sort.depth === 0 && !sort.boolean && !sort.integer;
  return sorts.filter((sort) => !isCovered(sort)).reduce(join, together);
}

export function join(a: Sort, b: Sort): Sort {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  const key = `${a.id} ${b.id}`;
  const joined = joins.get(key) ?? merge(a, b);
  joins.set(key, joined);
  return joined;
}

function merge(a: Sort, b: Sort): Sort {
  const either = (x?: Sort, y?: Sort) => (x && y ? join(x, y) : (x ?? y));
  const rows = [...a.rows];
  for (const row of b.rows) {
    const at = rows.findIndex((other) => shapeOf(other) === shapeOf(row) || (other.partial && row.partial));
    if (at < 0) rows.push(row);
    else rows[at] = mergeRows(rows[at], row);
  }
  let map =
    a.map && b.map ? { key: join(a.map.key, b.map.key), value: join(a.map.value, b.map.value) } : (a.map ?? b.map);
  let item = either(a.item, b.item);
  // Tuples and functions on integers are sequences where they stand beside one, and `<<>>` is also the empty function.
  if (item === NOTHING && map && map.key !== NUMBER) item = undefined;
  if (item && map?.key === NUMBER) [item, map] = [join(item, map.value), undefined];
  const tuples = item ? rows.filter(({ fields }) => !fields) : [];
  return sortOf({
    boolean: a.boolean || b.boolean,
    integer: a.integer || b.integer,
    atoms: [...a.atoms, ...b.atoms],
    element: either(a.element, b.element),
    item: item && joinAll([item, ...tuples.flatMap(({ parts }) => parts)]),
    map,
    rows: rows.filter((row) => !tuples.includes(row)),
  });
}

function mergeRows(a: Row, b: Row): Row {
  if (!a.fields || !b.fields) return { parts: a.parts.map((part, i) => join(part, b.parts[i])) };
  const fields = [...new Set([...a.fields, ...b.fields])].sort();
  return { fields, parts: fields.map((field) => join(partAt(a, field), partAt(b, field))), partial: a.partial };
}

/** A field by its name, or an item by its number from 1. */
export function partAt({ fields, parts }: Row, selector: string | number): Sort {
  return parts[positionOf(fields, selector)] ?? NOTHING;
}

export function positionOf(fields: Row["fields"], selector: string | number): number {
  if (typeof selector === "string") return fields?.indexOf(selector) ?? -1;
  return fields ? -1 : selector - 1;
}

/** What the function, sequence or tuple gives at any key. */
export function valuesOf({ item = NOTHING, map, rows }: Sort): Sort {
  return joinAll([item, map?.value ?? NOTHING, ...rows.flatMap(({ parts }) => parts)]);
}

export function keysOf({ item, map, rows }: Sort): Sort {
  const atoms = rows.flatMap(({ fields = [] }) => fields.map((field) => `"${field}`));
  const integer = item !== undefined || rows.some(({ fields }) => !fields);
  return join(map?.key ?? NOTHING, sortOf({ atoms, integer }));
}

export function includes(whole: Sort, part: Sort): boolean {
  return join(whole, part) === whole;
}

/** Whether it has values of kinds that TLC refuses to compare. A model value can be compared with anything. */
export function isMixed({ boolean, integer, atoms, element, item, map, rows }: Sort): boolean {
  return (
    [boolean, integer, atoms.some(isStringAtom), element, item || map || rows.length > 0].filter(Boolean).length > 1
  );
}

/** Whether values of the two are meant to meet: in a comparison, or one in the place of the other. */
export function meets(a: Sort, b: Sort): boolean {
  if (includes(a, b) || includes(b, a)) return true;
  // Two enumerations that share only a Nil are not alike.
  const shared = a.atoms.filter((atom) => b.atoms.includes(atom)).length;
  const both = (x?: Sort, y?: Sort) => x !== undefined && y !== undefined && meets(x, y);
  const alike = (x: Row, y: Row) => shapeOf(x) === shapeOf(y) && x.parts.every((part, i) => meets(part, y.parts[i]));
  return (
    Boolean((a.boolean && b.boolean) || (a.integer && b.integer)) ||
    shared > 1 ||
    both(a.element, b.element) ||
    both(a.item, b.item) ||
    (both(a.map?.key, b.map?.key) && both(a.map?.value, b.map?.value)) ||
    a.rows.some((row) => b.rows.some((other) => alike(row, other)))
  );
}

/** The model values, strings and field names that its values may have in them, as atoms. */
export function atomsWithin(sort: Sort): string[] {
  const fields = sort.rows.flatMap(({ fields = [] }) => fields.map((field) => `"${field}`));
  return [...sort.atoms, ...fields, ...partsOf(sort).flatMap(atomsWithin)];
}
