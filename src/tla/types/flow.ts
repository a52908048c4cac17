/** The type of an expression with a way back to the variables and holes that it comes from, and the operators on those. */

import type { Definition } from "../semantics/ir.js";
import type { Span } from "../source.js";
import {
  ANY,
  clashes,
  INTEGER,
  isOnly,
  isStringAtom,
  joinAll,
  type Kind,
  keysOf,
  kindsOf,
  mapType,
  meets,
  NOTHING,
  partAt,
  positionOf,
  recordType,
  type Selector,
  sequenceType,
  setType,
  type Type,
  tupleType,
  typeOf,
  unfolded,
  union,
  valuesOf,
} from "./type.js";

export interface TypeFlow {
  readonly type: Type;
  /** Tells its sources that it is compared with, or is given, values of this type. */
  readonly learn?: (type: Type) => void;
  /** Of an operand: where it is written. */
  readonly span?: Span;
  /** Of an argument: it is not proved to have a value, or it is an operator. */
  readonly mayFail?: boolean;
  readonly operator?: Definition;
}

/** An operand whose type is `found`, where one like `wanted` is needed. */
export interface Clash {
  readonly span: Span;
  readonly wanted: Type;
  readonly found: Type;
}

/** What an inference finds besides types, and the steps that find it. */
export class TypeRules {
  /** How often an operand was not of a type that its operator takes elsewhere in the spec. */
  misfits = 0;
  /** How often an operation was not proved to have a value. */
  doubts = 0;
  /** The first one met while `isStrict`. */
  clash?: Clash;
  isStrict = true;

  /** With `guesses`, what is known only from how it is read may be taken for a function or a record. */
  constructor(readonly guesses = false) {}

  doubtUnless(isSafe: boolean): void {
    if (!isSafe) this.doubts++;
  }

  /** The two are compared, or stand in each other's place. */
  unite(a: TypeFlow, b: TypeFlow): TypeFlow {
    if (!meets(a.type, b.type)) {
      this.misfits++;
      const [wanted, found] = b.span ? [a, b] : [b, a];
      if (this.isStrict && found.span && clashes(a.type, b.type))
        this.clash ??= { span: found.span, wanted: wanted.type, found: found.type };
    }
    a.learn?.(b.type);
    b.learn?.(a.type);
    return eitherOf([a, b]);
  }

  /** An operator takes only this kind of operand, of which `type` is the least. */
  expect(flow: TypeFlow, type: Type, kind: Kind = kindsOf(type)[0]): TypeFlow {
    this.doubtUnless(isOnly(flow.type, kind));
    const kinds = kindsOf(flow.type);
    if (this.isStrict && flow.span && !flow.type.any && kinds.length > 0 && !kinds.includes(kind))
      this.clash ??= { span: flow.span, wanted: type, found: flow.type };
    if (!meets(flow.type, type)) this.misfits++;
    flow.learn?.(type);
    return { type };
  }

  elementOf(set: TypeFlow): TypeFlow {
    this.expect(set, setType(NOTHING));
    const { element = NOTHING, any, irregular } = set.type;
    this.doubtUnless(!irregular);
    return { ...madeOf(any ? union(element, ANY) : element, [set], setType), span: set.span };
  }

  itemOf(sequence: TypeFlow): TypeFlow {
    const { atoms, map, rows, irregular } = unfolded(sequence.type);
    this.doubtUnless(!map && !irregular && rows.every(({ fields }) => !fields));
    // A string is a sequence to Len, Tail, SubSeq and `\o`.
    if (atoms.some(isStringAtom) && kindsOf(sequence.type).length === 1) this.doubts++;
    else this.expect(sequence, sequenceType(NOTHING));
    return { ...madeOf(valuesOf(sequence.type), [sequence], sequenceType), span: sequence.span };
  }

  /** `target[key]`. `selector` is the key, if that is written as a string or a number. */
  applied(target: TypeFlow, key: TypeFlow, selector: Selector | undefined): TypeFlow {
    this.doubts++;
    const { map, item, rows } = unfolded(target.type);
    const type = valuesOf(target.type, selector);
    const having = rows.filter(({ fields, parts }) => selector !== undefined && positionOf(fields, selector) in parts);
    if (selector !== undefined && having.length > 0) {
      // A field that several shapes have may well hold something else in each.
      const learners = having.filter((row) => having.length === 1 || partAt(row, selector) === NOTHING);
      const back = (learnt: Type) =>
        typeOf({
          rows: learners.map((row) => ({ ...row, parts: row.parts.with(positionOf(row.fields, selector), learnt) })),
        });
      return madeOf(type, [target], back);
    }
    if (map || item || (rows.length > 0 && selector === undefined)) {
      this.unite({ type: keysOf(target.type) }, key);
      return madeOf(type, [target], (learnt) =>
        map ? mapType(map.key, learnt) : item ? sequenceType(learnt) : NOTHING,
      );
    }
    this.misfits++;
    if (rows.length === 0) this.expect({ ...target, learn: undefined }, mapType(key.type, NOTHING));
    if (!this.guesses) return { type };
    const guess = (learnt: Type) =>
      typeof selector === "string" ? recordType([[selector, learnt]], true) : mapType(key.type, learnt);
    if (key.type !== INTEGER) target.learn?.(guess(NOTHING));
    return madeOf(type, [target], guess);
  }
}

/** A flow that is made of others. `back` gives the type that each source learns. */
export function madeOf(
  type: Type,
  sources: readonly TypeFlow[],
  back: (learnt: Type, source: number) => Type,
): TypeFlow {
  if (sources.every(({ learn }) => learn === undefined)) return { type };
  // Sources are shared, as in `LET b == a \cup a`, so each lesson is passed on once.
  let last = NOTHING;
  const learn = (learnt: Type) => {
    if (learnt === NOTHING || learnt === last) return;
    last = learnt;
    for (const [i, source] of sources.entries()) source.learn?.(back(learnt, i));
  };
  return { type, learn };
}

export function eitherOf(flows: readonly TypeFlow[]): TypeFlow {
  return madeOf(joinAll(flows.map(({ type }) => type)), flows, (learnt) => learnt);
}

export function setWith(element: TypeFlow): TypeFlow {
  return madeOf(setType(element.type), [element], (learnt) => learnt.element ?? NOTHING);
}

export function mapWith(key: Type, value: TypeFlow): TypeFlow {
  return madeOf(mapType(key, value.type), [value], (learnt) => valuesOf(learnt));
}

export function tupleWith(items: readonly TypeFlow[]): TypeFlow {
  return madeOf(tupleType(items.map(({ type }) => type)), items, ({ rows, item = NOTHING }, i) =>
    joinAll([item, ...rows.filter(({ parts }) => parts.length === items.length).map((row) => partAt(row, i + 1))]),
  );
}

export function recordWith(fields: readonly string[], values: readonly TypeFlow[]): TypeFlow {
  const type = recordType(fields.map((field, i) => [field, values[i].type]));
  const alike = ({ rows }: Type) => rows.filter((row) => `${row.fields}` === `${type.rows[0]?.fields}`);
  return madeOf(type, values, (learnt, i) => joinAll(alike(learnt).map((row) => partAt(row, fields[i]))));
}

/** The type of a function after an EXCEPT has put `value` at the end of a path. A key that is no literal may be any. */
export function replacedIn(old: Type, path: readonly (Selector | undefined)[], value: Type): Type {
  if (path.length === 0) return union(old, value);
  const type = unfolded(old);
  const [selector, ...rest] = path;
  const { item, map } = type;
  const inner = (part: Type) => replacedIn(part, rest, value);
  const rows = type.rows.map((row) => ({
    ...row,
    parts: row.parts.map((part, i) =>
      selector === undefined || positionOf(row.fields, selector) === i ? inner(part) : part,
    ),
  }));
  return typeOf({ ...type, rows, item: item && inner(item), map: map && { ...map, value: inner(map.value) } });
}
