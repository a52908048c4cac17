/** The sort of an expression, with a way back to the variables and holes that it comes from. */
import {
  joinAll,
  keysOf,
  mapOf,
  meets,
  NOTHING,
  NUMBER,
  partAt,
  positionOf,
  recordOf,
  type Sort,
  sequenceOf,
  setOf,
  sortOf,
  valuesOf,
} from "./sort.js";

export interface Flow {
  readonly sort: Sort;
  /** Tells its sources that it is compared with, or is given, values of this sort. */
  readonly learn?: (sort: Sort) => void;
}

/** What one evaluation of sorts keeps track of. */
export interface Inquiry {
  /** What is known only from how it is read may be taken for a function or a record. */
  readonly guessing: boolean;
  /** How often an operand was not of a sort that its operator takes. */
  misfits: number;
}

/** A flow that is made of others. `back` gives the sort that each source learns. */
export function madeOf(sort: Sort, sources: readonly Flow[], back: (learnt: Sort, source: number) => Sort): Flow {
  if (sources.every(({ learn }) => learn === undefined)) return { sort };
  const learn = (learnt: Sort) => {
    for (const [i, source] of learnt === NOTHING ? [] : sources.entries()) source.learn?.(back(learnt, i));
  };
  return { sort, learn };
}

export function anyOf(flows: readonly Flow[]): Flow {
  return madeOf(joinAll(flows.map(({ sort }) => sort)), flows, (learnt) => learnt);
}

/** The two are compared, or stand in each other's place. */
export function unite(a: Flow, b: Flow, inquiry: Inquiry): Flow {
  if (!meets(a.sort, b.sort)) inquiry.misfits++;
  a.learn?.(b.sort);
  b.learn?.(a.sort);
  return anyOf([a, b]);
}

export function expect(flow: Flow, sort: Sort, inquiry: Inquiry): Flow {
  unite(flow, { sort }, inquiry);
  return { sort };
}

export function elementOf(set: Flow, inquiry: Inquiry): Flow {
  expect(set, setOf(NOTHING), inquiry);
  return madeOf(set.sort.element ?? NOTHING, [set], setOf);
}

export function setWith(element: Flow): Flow {
  return madeOf(setOf(element.sort), [element], (learnt) => learnt.element ?? NOTHING);
}

export function itemOf(sequence: Flow, inquiry: Inquiry): Flow {
  expect(sequence, sequenceOf(NOTHING), inquiry);
  return madeOf(valuesOf(sequence.sort), [sequence], sequenceOf);
}

export function sequenceWith(item: Flow): Flow {
  return madeOf(sequenceOf(item.sort), [item], valuesOf);
}

/** `target[key]`. `selector` is the key, if that is written as a string or a number. */
export function applied(target: Flow, key: Flow, selector: string | number | undefined, inquiry: Inquiry): Flow {
  const { map, item, rows } = target.sort;
  const positionIn = ({ fields, parts }: Sort["rows"][number]) =>
    selector === undefined || positionOf(fields, selector) >= parts.length ? -1 : positionOf(fields, selector);
  const having = rows.filter((row) => positionIn(row) >= 0);
  if (selector !== undefined && having.length > 0) {
    const sort = joinAll(having.map((row) => partAt(row, selector)));
    // A field that several shapes have may well hold something else in each.
    const learners = having.filter((row) => having.length === 1 || partAt(row, selector) === NOTHING);
    return madeOf(sort, [target], (learnt) =>
      sortOf({ rows: learners.map((row) => ({ ...row, parts: row.parts.with(positionIn(row), learnt) })) }),
    );
  }
  if (map || item || (rows.length > 0 && selector === undefined)) {
    expect(key, keysOf(target.sort), inquiry);
    const back = (learnt: Sort) => (map ? mapOf(map.key, learnt) : item ? sequenceOf(learnt) : NOTHING);
    return madeOf(valuesOf(target.sort), [target], back);
  }
  inquiry.misfits++;
  if (!inquiry.guessing) return { sort: NOTHING };
  const guess = (learnt: Sort) =>
    typeof selector === "string" ? recordOf([[selector, learnt]], true) : mapOf(key.sort, learnt);
  if (key.sort !== NUMBER) target.learn?.(guess(NOTHING));
  return madeOf(NOTHING, [target], guess);
}
