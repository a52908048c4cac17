/** Equality, sets and functions on symbolic values. */

import { BOOL, newDimension, sameSort, sortName } from "../logic/sorts.js";
import {
  and,
  atMost,
  comprehension,
  eq,
  exists,
  FALSITY,
  forall,
  implies,
  not,
  numeral,
  or,
  substitute,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import { fresh } from "../logic/walk.js";
import {
  asSequence,
  constantTemplate,
  distinctTemplates,
  type Entry,
  isBetween,
  itemAt,
  merged,
  only,
  opened,
  rowTemplates,
  type Shape,
  type ShapeOf,
  type Symbolic,
  scalar,
  scalarTemplate,
  selected,
  sequence,
  sortTemplates,
  subsetTemplate,
  substituted,
  type Template,
  Unencodable,
} from "./symbolic.js";
import type { Subsets, Vocabulary } from "./vocabulary.js";

type SetShape = ShapeOf<"set">;

/** Under `when`, a value is the element of a template with these terms for its variables. */
interface Match {
  readonly when: Term;
  readonly values: ReadonlyMap<Term, Term>;
}

export const EMPTY: SetShape = { kind: "set", entries: [] };

export class Algebra {
  constructor(readonly vocabulary: Vocabulary) {}

  equal(a: Symbolic, b: Symbolic): Term {
    if (a === b) return TRUTH;
    return or(...a.flatMap((x) => b.map((y) => and(x.when, y.when, this.sameShape(x.shape, y.shape)))));
  }

  /** Values of different kinds are unequal, as a model value is to anything else. */
  private sameShape(a: Shape, b: Shape): Term {
    if (a.kind === "count" || b.kind === "count") throw new Unencodable("a cardinality that is stored");
    if (a.kind === "scalar")
      return b.kind === "scalar" && sameSort(a.term.sort, b.term.sort) ? eq(a.term, b.term) : FALSITY;
    if (a.kind === "atom") return b.kind === "atom" && a.atom === b.atom ? TRUTH : FALSITY;
    if (a.kind === "set" && b.kind === "set")
      return a.handle && b.handle && a.handle.sort === b.handle.sort
        ? eq(a.handle, b.handle)
        : and(this.included(a, b), this.included(b, a));
    if (a.kind === "set" || b.kind === "scalar" || b.kind === "atom" || b.kind === "set") return FALSITY;
    if (a.kind === "row" && b.kind === "row")
      return `${a.fields ?? a.parts.length}` === `${b.fields ?? b.parts.length}`
        ? and(...a.parts.map((it, i) => this.equal(it, b.parts[i])))
        : FALSITY;
    const [s, t] = [a, b].map(asSequence);
    if (s && t) {
      const index = variable(s.index.sort, "i");
      const same = implies(isBetween(numeral(1), index, s.length), this.equal(itemAt(s, index), itemAt(t, index)));
      return and(
        eq(s.length, t.length),
        [s, t].some(({ length }) => length === numeral(0)) ? TRUTH : forall([index], same),
      );
    }
    const [domain, other] = [a, b].map((it) => this.domainOf(it));
    return and(
      this.sameShape(domain, other),
      this.all(domain, (key) => this.equal(this.at(a, key), this.at(b, key))),
    );
  }

  all({ entries }: Pick<SetShape, "entries">, body: (element: Symbolic, entry: Entry) => Term, label?: string): Term {
    return and(
      ...entries
        .map((it) => opened(it, label))
        .map((it) => forall(it.variables, implies(it.guard, body(it.element, it)))),
    );
  }

  some(set: SetShape, body: (element: Symbolic) => Term): Term {
    return not(this.all(set, (element) => not(body(element))));
  }

  included(part: SetShape, whole: SetShape): Term {
    const { handle } = part;
    if (handle && whole.handle?.sort === handle.sort)
      return this.vocabulary.subsetsOf(handle.sort).includes(whole.handle, handle);
    return this.all(part, (element) => this.contains(whole, element));
  }

  contains({ entries }: Pick<SetShape, "entries">, value: Symbolic): Term {
    return or(
      ...entries.flatMap((entry) =>
        this.matches(entry.element, value).map(({ when, values }) => and(when, this.guardAt(entry, values))),
      ),
    );
  }

  /** A set that is given by its members is some set with those members, which spares Z3 an axiom of extensionality. */
  private guardAt({ guard }: Entry, values: ReadonlyMap<Term, Term>): Term {
    const computed = [...values].filter(([, term]) => term.op === "comprehension");
    const handles = fresh(computed.map(([it]) => it));
    const alike = computed.map(([, set], i) => {
      const subsets = this.vocabulary.subsetsOf(set.sort);
      const member = variable(subsets.base);
      return forall([member], eq(subsets.has(handles[i], member), subsets.has(set, member)));
    });
    return exists(
      handles,
      and(substitute(guard, new Map([...values, ...computed.map(([it], i) => [it, handles[i]] as const)])), ...alike),
    );
  }

  private matches([{ shape: form }]: Symbolic, value: Symbolic): Match[] {
    const found = value.flatMap(({ when, shape }): Match[] => {
      const under = (condition: Term, ...values: [Term, Term][]) => [
        { when: and(when, condition), values: new Map(values) },
      ];
      if (form.kind === "scalar" && form.term.op === "variable")
        return shape.kind === "scalar" && sameSort(shape.term.sort, form.term.sort)
          ? under(TRUTH, [form.term, shape.term])
          : [];
      if (form.kind === "set" && form.handle) {
        if (shape.kind !== "set") return [];
        const subsets = this.vocabulary.subsetsOf(form.handle.sort);
        return under(this.liesIn(shape, subsets), [form.handle, this.handleOf(shape, subsets)]);
      }
      if (form.kind !== "row" || form.parts.length === 0) return under(this.sameShape(form, shape));
      if (shape.kind === "sequence" || shape.kind === "function")
        throw new Unencodable("a function that is compared with the tuples of a set");
      if (shape.kind !== "row" || `${shape.fields ?? shape.parts.length}` !== `${form.fields ?? form.parts.length}`)
        return [];
      return form.parts.reduce<Match[]>(
        (sofar, part, i) =>
          sofar.flatMap((a) =>
            this.matches(part, shape.parts[i]).map((b) => ({
              when: and(a.when, b.when),
              values: new Map([...a.values, ...b.values]),
            })),
          ),
        under(TRUTH),
      );
    });
    return found.filter(({ when }) => when !== FALSITY);
  }

  /** Whether it has only members of the constant set. */
  liesIn(set: SetShape, { base }: Subsets): Term {
    return this.all({ entries: set.entries.filter(({ key }) => key !== sortName(base)) }, () => FALSITY);
  }

  handleOf(set: SetShape, subsets: Subsets): Term {
    const member = variable(subsets.base);
    return set.handle?.sort === subsets.sort
      ? set.handle
      : comprehension(subsets.sort, member, this.contains(set, scalar(member)));
  }

  /** The subsets that it is one of, if it has the members of one constant set. */
  subsetsFor({ entries }: SetShape): Subsets | undefined {
    const [{ shape }] = entries.length === 1 ? entries[0].element : only(EMPTY);
    return shape.kind === "scalar" && shape.term.sort.kind === "constant"
      ? this.vocabulary.subsetsOf(shape.term.sort)
      : undefined;
  }

  /** Templates that cover the value. */
  templatesOf(value: Symbolic): Template[] {
    const templates = value.flatMap(({ shape }): Template[] => {
      if (shape.kind === "scalar")
        return shape.term.sort === BOOL
          ? sortTemplates(BOOL).filter((it) => this.equal(it.element, only(shape)) !== FALSITY)
          : sortTemplates(shape.term.sort);
      if (shape.kind === "atom") return [constantTemplate(shape, shape.atom)];
      if (shape.kind === "row")
        return rowTemplates(
          shape.fields,
          shape.parts.map((it) => this.templatesOf(it)),
        );
      if (shape.kind !== "set")
        throw new Unencodable(`a set of ${shape.kind === "count" ? "cardinalitie" : shape.kind}s`);
      const subsets = this.subsetsFor(shape);
      if (subsets === undefined && shape.entries.length > 0)
        throw new Unencodable("a set of sets whose members are not those of one constant set");
      return [subsets ? subsetTemplate(subsets) : constantTemplate(EMPTY, "{}")];
    });
    return distinctTemplates(templates);
  }

  /** The set of the values of the templates that satisfy a formula. */
  where(templates: readonly Template[], test: (element: Symbolic) => Term): SetShape {
    const entries = distinctTemplates(templates)
      .map((it) => opened(it))
      .map(({ key, variables, element }) => ({ key, variables, element, guard: test(element) }));
    return { kind: "set", entries: entries.filter(({ guard }) => guard !== FALSITY) };
  }

  listed(values: readonly Symbolic[]): SetShape {
    return this.where(
      values.flatMap((it) => this.templatesOf(it)),
      (element) => or(...values.map((it) => this.equal(element, it))),
    );
  }

  /** One set of several, each under a condition. */
  either(cases: readonly (readonly [Term, SetShape])[]): SetShape {
    if (cases.length === 1) return cases[0][1];
    const set = this.where(
      cases.flatMap(([, it]) => it.entries),
      (element) => selected(cases.map(([when, it]) => [when, this.contains(it, element)])),
    );
    const handles = cases.flatMap(([when, { handle }]) =>
      handle && handle.sort === cases[0][1].handle?.sort ? [[when, handle] as const] : [],
    );
    return handles.length === cases.length && handles.length > 0 ? { ...set, handle: selected(handles) } : set;
  }

  interval(low: Term | undefined, high: Term | undefined): SetShape {
    const number = variable(newDimension());
    const guard = and(low ? atMost(low, number) : TRUTH, high ? atMost(number, high) : TRUTH);
    return { kind: "set", entries: [{ ...scalarTemplate(number), guard }] };
  }

  /** It is empty for what is no function. */
  domainOf(shape: Shape): SetShape {
    if (shape.kind === "function")
      return { kind: "set", entries: shape.entries.map((it) => ({ ...it, value: undefined })) };
    if (shape.kind === "sequence") return this.interval(numeral(1), shape.length);
    return shape.kind === "row" ? this.listed(shape.parts.map((_, i) => keyOfPart(shape, i))) : EMPTY;
  }

  /** What a function gives at a key of its domain. */
  at(shape: Shape, key: Symbolic): Symbolic {
    if (shape.kind === "row") return merged(shape.parts.map((part, i) => [this.equal(key, keyOfPart(shape, i)), part]));
    const entries =
      shape.kind === "function"
        ? shape.entries
        : shape.kind === "sequence"
          ? [{ element: scalar(shape.index), value: shape.item }]
          : [];
    return merged(
      entries.flatMap(({ element, value = [] }) =>
        this.matches(element, key).map(({ when, values }) => [when, substituted(value, values)] as const),
      ),
    );
  }

  /** With another value at one key, if it has that key. */
  except(shape: Shape, key: Symbolic, value: Symbolic): Shape {
    const changed = (own: Symbolic, old: Symbolic) =>
      merged([
        [this.equal(own, key), value],
        [not(this.equal(own, key)), old],
      ]);
    if (shape.kind === "row")
      return { ...shape, parts: shape.parts.map((part, i) => changed(keyOfPart(shape, i), part)) };
    if (shape.kind === "sequence")
      return sequence(shape.length, (index) => changed(scalar(index), itemAt(shape, index)));
    if (shape.kind !== "function") return shape;
    return {
      ...shape,
      entries: shape.entries
        .map((it) => opened(it))
        .map((it) => ({ ...it, value: changed(it.element, it.value ?? []) })),
    };
  }
}

function keyOfPart({ fields }: ShapeOf<"row">, position: number): Symbolic {
  return fields ? only({ kind: "atom", atom: `"${fields[position]}` }) : scalar(numeral(position + 1));
}
