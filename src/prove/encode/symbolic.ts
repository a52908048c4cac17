/** A TLA+ value as first-order terms: one of several shapes, each under a condition. */

import { BOOL, newDimension, type Sort, sortName } from "../logic/sorts.js";
import {
  and,
  atMost,
  eq,
  FALSITY,
  ite,
  numeral,
  or,
  pairing,
  substitute,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import type { Subsets } from "./vocabulary.js";

export type Shape =
  /** A truth value, an integer, or a member of a constant set. */
  | { readonly kind: "scalar"; readonly term: Term }
  /** A string, or a model value that is in no constant set, as `Type.atoms` spells it. */
  | { readonly kind: "atom"; readonly atom: string }
  /** A record, or without `fields`, a tuple. */
  | { readonly kind: "row"; readonly fields?: readonly string[]; readonly parts: readonly Symbolic[] }
  /** `handle` is the same set as a term. */
  | { readonly kind: "set"; readonly entries: readonly Entry[]; readonly handle?: Term }
  | { readonly kind: "function"; readonly entries: readonly Entry[] }
  | { readonly kind: "sequence"; readonly length: Term; readonly index: Term; readonly item: Symbolic }
  /** A sum of cardinalities, which can only be compared. Its quotient by `divisor` is added to `outside`. */
  | { readonly kind: "count"; readonly inside: Sum; readonly divisor: number; readonly outside: Sum };

export type ShapeOf<Kind extends Shape["kind"]> = Extract<Shape, { kind: Kind }>;

export interface Sum {
  readonly constant: number;
  readonly parts: readonly (readonly [factor: number, set: ShapeOf<"set">])[];
}

export interface Case {
  readonly when: Term;
  readonly shape: Shape;
}

/** Where the value is defined, one of the cases holds, and all that hold agree. */
export type Symbolic = readonly Case[];

/** All values of one form, such as the records of one tag. `element` has each of the `variables` once, and no other term. */
export interface Template {
  readonly key: string;
  readonly variables: readonly Term[];
  readonly element: Symbolic;
}

/** The elements, or the keys, of one template that satisfy `guard`. */
export interface Entry extends Template {
  readonly guard: Term;
  /** Of a function. */
  readonly value?: Symbolic;
}

/** A construct that has no first-order form. The encoder adds its place. */
export class Unencodable extends Error {}

export const only = (shape: Shape): Symbolic => [{ when: TRUTH, shape }];
export const scalar = (term: Term): Symbolic => only({ kind: "scalar", term });

export function subsetValue(subsets: Subsets, handle: Term): Symbolic {
  const element = variable(subsets.base);
  return only({ kind: "set", handle, entries: [{ ...scalarTemplate(element), guard: subsets.has(handle, element) }] });
}

export function scalarTemplate(element: Term): Template {
  return { key: sortName(element.sort), variables: [element], element: scalar(element) };
}

/** The term of the first case that holds, or else of the last. */
export function selected(cases: readonly (readonly [when: Term, term: Term])[]): Term {
  return cases.slice(0, -1).reduceRight((rest, [when, term]) => ite(when, term, rest), cases[cases.length - 1][1]);
}

/** One value of several, with the cases of one shape made into one where that is possible. */
export function merged(values: readonly (readonly [when: Term, value: Symbolic])[]): Symbolic {
  const cases = values.flatMap(([outer, value]) => value.map(({ when, shape }) => ({ when: and(outer, when), shape })));
  const groups = new Map<unknown, Case[]>();
  for (const it of cases.filter(({ when }) => when !== FALSITY))
    groups.set(mergingKey(it.shape), [...(groups.get(mergingKey(it.shape)) ?? []), it]);
  const result = [...groups.values()].map((group): Case => {
    const [{ shape }] = group;
    const when = or(...group.map((it) => it.when));
    const each = <Part>(part: (shape: never) => Part) => group.map((it) => [it.when, part(it.shape as never)] as const);
    if (group.length === 1 || shape.kind === "atom") return { when, shape };
    if (shape.kind !== "row")
      return { when, shape: { kind: "scalar", term: selected(each((it: ShapeOf<"scalar">) => it.term)) } };
    return {
      when,
      shape: { ...shape, parts: shape.parts.map((_, i) => merged(each((it: ShapeOf<"row">) => it.parts[i]))) },
    };
  });
  return result.length === 1 ? only(result[0].shape) : result;
}

function mergingKey(shape: Shape): unknown {
  if (shape.kind === "scalar") return `sort ${sortName(shape.term.sort)}`;
  return shape.kind === "atom"
    ? `atom ${shape.atom}`
    : shape.kind === "row"
      ? `row ${shape.fields ?? shape.parts.length}`
      : shape;
}

export function substituted(value: Symbolic, values: ReadonlyMap<Term, Term>): Symbolic {
  if (values.size === 0) return value;
  const without = (bound: readonly Term[]) => new Map([...values].filter(([it]) => !bound.includes(it)));
  const entry = (it: Entry): Entry => {
    const inner = without(it.variables);
    return { ...it, guard: substitute(it.guard, inner), value: it.value && substituted(it.value, inner) };
  };
  const visit = (shape: Shape): Shape => {
    switch (shape.kind) {
      case "scalar":
        return { ...shape, term: substitute(shape.term, values) };
      case "row":
        return { ...shape, parts: shape.parts.map((it) => substituted(it, values)) };
      case "set":
        return {
          ...shape,
          entries: shape.entries.map(entry),
          handle: shape.handle && substitute(shape.handle, values),
        };
      case "function":
        return { ...shape, entries: shape.entries.map(entry) };
      case "sequence":
        return {
          ...shape,
          length: substitute(shape.length, values),
          item: substituted(shape.item, without([shape.index])),
        };
      case "count":
        throw new Unencodable("a cardinality that is stored");
      default:
        return shape;
    }
  };
  return value
    .map(({ when, shape }) => ({ when: substitute(when, values), shape: visit(shape) }))
    .filter(({ when }) => when !== FALSITY);
}

/** The entry over new variables, which may then be free. */
export function opened<Own extends Template & Partial<Entry>>(entry: Own, label?: string): Own {
  const variables = entry.variables.map((it) =>
    variable(it.sort, entry.variables.length === 1 ? (label ?? it.label) : it.label),
  );
  const values = pairing(entry.variables, variables);
  const { guard, element, value } = entry;
  return {
    ...entry,
    variables,
    element: substituted(element, values),
    guard: guard && substitute(guard, values),
    value: value && substituted(value, values),
  };
}

/** More forms than this in one set would make too many predicates. */
const MAX_TEMPLATES = 256;

export function rowTemplates(
  fields: readonly string[] | undefined,
  columns: readonly (readonly Template[])[],
): Template[] {
  if (columns.reduce((count, { length }) => count * length, 1) > MAX_TEMPLATES)
    throw new Unencodable(`a set with over ${MAX_TEMPLATES} forms of element`);
  const rows = columns.reduce<Template[][]>(
    (sofar, column) => sofar.flatMap((row) => column.map((it) => [...row, it])),
    [[]],
  );
  return rows.map((row) => {
    const parts = row.map((it, i) => opened(it, fields?.[i]));
    return {
      key: `[${fields ?? ""}|${parts.map(({ key }) => key)}]`,
      variables: parts.flatMap(({ variables }) => variables),
      element: only({ kind: "row", fields, parts: parts.map(({ element }) => element) }),
    };
  });
}

export function constantTemplate(shape: Shape, key: string): Template {
  return { key, variables: [], element: only(shape) };
}

export function sortTemplates(sort: Sort): Template[] {
  if (sort !== BOOL) return [scalarTemplate(variable(sort.kind === "int" ? newDimension() : sort))];
  return [FALSITY, TRUTH].map((term) => constantTemplate({ kind: "scalar", term }, term === TRUTH ? "TRUE" : "FALSE"));
}

export function subsetTemplate(subsets: Subsets): Template {
  const handle = variable(subsets.sort);
  return { key: sortName(subsets.sort), variables: [handle], element: subsetValue(subsets, handle) };
}

export function distinctTemplates(templates: readonly Template[]): Template[] {
  return [...new Map(templates.map((it) => [it.key, it])).values()];
}

export function itemAt({ index, item }: ShapeOf<"sequence">, position: Term): Symbolic {
  return substituted(item, pairing([index], [position]));
}

export function sequence(length: Term, itemOf: (index: Term) => Symbolic): ShapeOf<"sequence"> {
  const index = variable(length.op === "number" ? newDimension() : length.sort, "i");
  return { kind: "sequence", length, index, item: itemOf(index) };
}

/** A tuple is one too. */
export function asSequence(shape: Shape): ShapeOf<"sequence"> | undefined {
  if (shape.kind !== "row" || shape.fields) return shape.kind === "sequence" ? shape : undefined;
  return sequence(numeral(shape.parts.length), (index) =>
    merged(shape.parts.map((part, i) => [eq(index, numeral(i + 1)), part])),
  );
}

export function isBetween(low: Term, term: Term, high: Term): Term {
  return and(atMost(low, term), atMost(term, high));
}
