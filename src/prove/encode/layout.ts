/** The symbols that hold a variable or a constant of some type, and their definitions once it is given a value. */

import type { Expr } from "../../tla/syntax/ast.js";
import { fieldStep, named, number, op, record, select, set, string, tuple } from "../../tla/syntax/build.js";
import type { Row, Type } from "../../tla/types/type.js";
import { isStringAtom, NOTHING } from "../../tla/types/type.js";
import { BOOL, type FunctionSymbol, newDimension, type Sort, sameSort } from "../logic/sorts.js";
import {
  and,
  applied,
  eq,
  FALSITY,
  forall,
  implies,
  meet,
  not,
  numeral,
  or,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import type { Algebra } from "./algebra.js";
import {
  asSequence,
  type Case,
  constantTemplate,
  type Entry,
  isBetween,
  itemAt,
  merged,
  only,
  rowTemplates,
  type Shape,
  type ShapeOf,
  type Symbolic,
  selected,
  sortTemplates,
  subsetValue,
  type Template,
  Unencodable,
} from "./symbolic.js";

/** Takes the definitions of symbols, and what must hold for a value to fit them. */
export interface Store {
  define(symbol: FunctionSymbol, definition: Term): void;
  owe(condition: Term): void;
}

export interface Layout {
  readonly value: Symbolic;
  store(value: Symbolic, to: Store): void;
}

/** The place of a part in the whole. `text` gives it as TLA+, from the texts of the `params`. */
interface Position {
  readonly name: string;
  readonly params: readonly Term[];
  readonly presence: Term;
  text(textOf: (param: Term) => Expr): Expr;
}

/** The layout of the values of one shape. */
interface Alternative {
  readonly shape: Shape;
  /** The shape as this alternative holds it, if it can. */
  take(shape: Shape): Shape | undefined;
  store(cases: readonly Case[], to: Store): void;
}

export class Layouts {
  /** `hasHandles`: a set of the members of a constant set is one term, not a predicate. */
  constructor(
    private readonly algebra: Algebra,
    private readonly role: FunctionSymbol["role"],
    private readonly hasHandles = false,
  ) {}

  of(name: string, type: Type): Layout {
    return this.layout(type, { name, params: [], presence: TRUTH, text: () => named(name) });
  }

  private symbol(
    { name, params, presence, text }: Position,
    result: Sort,
    describe = (part: Expr, _textOf: (param: Term) => Expr, _tag: number): Expr | undefined => part,
  ): Term {
    const symbol = this.algebra.vocabulary.declare({
      name,
      params,
      result,
      presence,
      role: this.role,
      describe(args, tag) {
        const textOf = (param: Term) => args[params.indexOf(param)];
        return describe(text(textOf), textOf, tag);
      },
    });
    return applied(symbol, params);
  }

  /** The sorts of its scalars, and its other atoms. */
  private scalarsOf({ any, named: recursive, atoms, boolean, integer }: Type): { sorts: Sort[]; lone: string[] } {
    const { sortOfAtom } = this.algebra.vocabulary;
    if (any || recursive.length > 0 || atoms.some((atom) => atom.includes("\0")))
      throw new Unencodable("a value whose type is not known, or nests without end");
    const sorts = [
      ...(boolean ? [BOOL] : []),
      ...(integer ? [newDimension()] : []),
      ...new Set(atoms.flatMap((it) => sortOfAtom.get(it) ?? [])),
    ];
    return { sorts, lone: atoms.filter((it) => !sortOfAtom.has(it)) };
  }

  private layout(type: Type, at: Position): Layout {
    const { sorts, lone } = this.scalarsOf(type);
    const { element, item, map, rows } = type;
    const others: ((at: Position) => Alternative)[] = [
      ...sorts.map((sort) => (own: Position) => this.scalar(sort, own)),
      ...rows.filter(({ partial }) => !partial).map((row) => (own: Position) => this.row(row, own)),
      ...(element ? [(own: Position) => this.set(element, own)] : []),
      ...(item ? [(own: Position) => this.sequence(item, own)] : []),
      ...(map ? [(own: Position) => this.map(map, own)] : []),
    ];
    const makers = [...lone.map((atom) => () => atomAlternative(atom)), ...others];
    const test = (part: Expr, _: unknown, tag: number) => {
      if (tag < lone.length) return op("=", part, this.atomText(lone[tag]));
      const sort = sorts[tag - lone.length];
      if (sort?.kind === "constant") return op("\\in", part, named(sort.name));
      const texts = lone.map((it) => this.atomText(it));
      return others.length > 1
        ? undefined
        : texts.length === 1
          ? op("#", part, texts[0])
          : op("\\notin", part, set(...texts));
    };
    const name = this.algebra.vocabulary.freshName(`Case-${at.name}`);
    const tag =
      makers.length > 1
        ? this.symbol({ ...at, name: `${at.name}-case` }, { kind: "tag", name, size: makers.length }, test)
        : undefined;
    const conditions = makers.map((_, i) => (tag ? eq(tag, numeral(i, tag.sort)) : TRUTH));
    const alternatives = makers.map((make, i) => make({ ...at, presence: and(at.presence, conditions[i]) }));
    return {
      value: alternatives.map(({ shape }, i) => ({ when: conditions[i], shape })),
      store(value, to) {
        const homes = value.map(({ when, shape }) => ({
          when,
          shape,
          home: alternatives.findIndex((it) => it.take(shape)),
        }));
        for (const { when, shape } of homes.filter(({ home }) => home < 0)) {
          if (shape.kind === "count") throw new Unencodable("a cardinality that is stored");
          to.owe(not(when));
        }
        const housed = homes.filter(({ home }) => home >= 0);
        if (tag && housed.length > 0)
          define(to, tag, selected(housed.map(({ when, home }) => [when, numeral(home, tag.sort)])));
        for (const [i, alternative] of alternatives.entries()) {
          const cases = housed
            .filter(({ home }) => home === i)
            .map(({ when, shape }) => ({ when, shape: alternative.take(shape) as Shape }));
          if (cases.length > 0) alternative.store(cases, within(to, [], or(...cases.map(({ when }) => when))));
        }
      },
    };
  }

  private scalar(sort: Sort, at: Position): Alternative {
    const term = this.symbol(at, sort);
    return {
      shape: { kind: "scalar", term },
      take: (shape) => (shape.kind === "scalar" && sameSort(shape.term.sort, sort) ? shape : undefined),
      store: (cases, to) => define(to, term, selected(each(cases, (it: ShapeOf<"scalar">) => it.term))),
    };
  }

  private row({ fields, parts }: Row, at: Position): Alternative {
    const step = (i: number) => (fields ? fieldStep(fields[i]) : { indices: [number(i + 1)] });
    const layouts = parts.map((type, i) =>
      this.layout(type, {
        ...at,
        name: `${at.name}.${fields?.[i] ?? i + 1}`,
        text: (textOf) => select(at.text(textOf), step(i)),
      }),
    );
    return {
      shape: { kind: "row", fields, parts: layouts.map(({ value }) => value) },
      take: (shape) =>
        shape.kind === "row" && `${shape.fields ?? shape.parts.length}` === `${fields ?? parts.length}`
          ? shape
          : undefined,
      store(cases, to) {
        for (const [i, layout] of layouts.entries())
          layout.store(merged(each(cases, (it: ShapeOf<"row">) => it.parts[i])), to);
      },
    };
  }

  private set(element: Type, at: Position): Alternative {
    const { algebra } = this;
    const templates = this.templatesOf(element);
    const take = (shape: Shape) => (shape.kind === "set" ? shape : undefined);
    const whole = (cases: readonly Case[]) => algebra.either(each(cases, (it: ShapeOf<"set">) => it));
    const subsets = this.hasHandles ? algebra.subsetsFor(algebra.where(templates, () => TRUTH)) : undefined;
    if (subsets === undefined) {
      const entries = this.predicates(templates, at, (part) => part);
      return {
        shape: { kind: "set", entries },
        take,
        store: (cases, to) => this.storeMembers(entries, whole(cases), to),
      };
    }
    const handle = this.symbol(at, subsets.sort);
    return {
      shape: subsetValue(subsets, handle)[0].shape,
      take,
      store(cases, to) {
        to.owe(algebra.liesIn(whole(cases), subsets));
        define(to, handle, selected(each(cases, (it: ShapeOf<"set">) => algebra.handleOf(it, subsets))));
      },
    };
  }

  private map({ key, value }: { key: Type; value: Type }, at: Position): Alternative {
    const { algebra } = this;
    const keys = this.predicates(this.templatesOf(key), { ...at, name: `${at.name}-domain` }, (part) =>
      op("DOMAIN", part),
    );
    const layouts = keys.map(({ variables, element, guard }) =>
      this.layout(value, {
        name: at.name,
        params: [...at.params, ...variables],
        presence: and(at.presence, guard),
        text: (textOf) => select(at.text(textOf), { indices: [this.elementText(element, textOf)] }),
      }),
    );
    return {
      shape: { kind: "function", entries: keys.map((it, i) => ({ ...it, value: layouts[i].value })) },
      take: (shape) => (["function", "row", "sequence"].includes(shape.kind) ? shape : undefined),
      store: (cases, to) => {
        const domain = algebra.either(each(cases, (it: Shape) => algebra.domainOf(it)));
        this.storeMembers(keys, domain, to);
        for (const [i, { variables, element }] of keys.entries())
          layouts[i].store(
            merged(each(cases, (it: Shape) => algebra.at(it, element))),
            within(to, variables, algebra.contains(domain, element)),
          );
      },
    };
  }

  private sequence(item: Type, at: Position): Alternative {
    const length = this.symbol({ ...at, name: `${at.name}-length` }, newDimension(), (part) => named("Len", part));
    const index = variable(length.sort, "i");
    meet(length.sort, numeral(0));
    const items = this.layout(item, {
      name: at.name,
      params: [...at.params, index],
      presence: and(at.presence, isBetween(numeral(1), index, length)),
      text: (textOf) => select(at.text(textOf), { indices: [textOf(index)] }),
    });
    return {
      shape: { kind: "sequence", length, index, item: items.value },
      take: asSequence,
      store(cases, to) {
        const size = selected(each(cases, (it: ShapeOf<"sequence">) => it.length));
        define(to, length, size);
        items.store(
          merged(each(cases, (it: ShapeOf<"sequence">) => itemAt(it, index))),
          within(to, [index], isBetween(numeral(1), index, size)),
        );
      },
    };
  }

  private predicates(templates: readonly Template[], at: Position, setOf: (part: Expr) => Expr): Entry[] {
    return templates.map((template) => {
      const { variables, element } = template;
      const name = [at.name, ...[...template.key.matchAll(/"(\w+)/g)].map(([, word]) => word)].join("-");
      const test = (part: Expr, textOf: (param: Term) => Expr) =>
        op("\\in", this.elementText(element, textOf), setOf(part));
      return { ...template, guard: this.symbol({ ...at, name, params: [...at.params, ...variables] }, BOOL, test) };
    });
  }

  private storeMembers(entries: readonly Entry[], members: ShapeOf<"set">, to: Store): void {
    const { algebra } = this;
    to.owe(
      algebra.all(members, (element) =>
        algebra.contains({ entries: entries.map((it) => ({ ...it, guard: TRUTH })) }, element),
      ),
    );
    for (const { guard, element } of entries) define(to, guard, algebra.contains(members, element));
  }

  private templatesOf(type: Type): Template[] {
    const { sorts, lone } = this.scalarsOf(type);
    const { element, item, map, rows } = type;
    if (map || (item && item !== NOTHING)) throw new Unencodable("a set of functions or sequences");
    const inner = element && this.algebra.where(this.templatesOf(element), () => TRUTH);
    return [
      ...sorts.flatMap(sortTemplates),
      ...lone.map((atom) => constantTemplate({ kind: "atom", atom }, atom)),
      ...rows
        .filter(({ partial }) => !partial)
        .flatMap(({ fields, parts }) =>
          rowTemplates(
            fields,
            parts.map((it) => this.templatesOf(it)),
          ),
        ),
      ...(inner ? this.algebra.templatesOf(only(inner)) : []),
      ...(item ? rowTemplates(undefined, []) : []),
    ];
  }

  private atomText(atom: string): Expr {
    return isStringAtom(atom) ? string(atom.slice(1)) : named(this.algebra.vocabulary.nameOfAtom.get(atom) ?? atom);
  }

  private elementText([{ shape }]: Symbolic, textOf: (param: Term) => Expr): Expr {
    if (shape.kind === "atom") return this.atomText(shape.atom);
    if (shape.kind === "scalar")
      return shape.term.op === "variable" ? textOf(shape.term) : named(shape.term === TRUTH ? "TRUE" : "FALSE");
    if (shape.kind !== "row") return shape.kind === "set" && shape.handle ? textOf(shape.handle) : set();
    const parts = shape.parts.map((it) => this.elementText(it, textOf));
    return shape.fields ? record(shape.fields, parts) : tuple(...parts);
  }
}

function atomAlternative(atom: string): Alternative {
  return {
    shape: { kind: "atom", atom },
    take: (shape) => (shape.kind === "atom" && shape.atom === atom ? shape : undefined),
    store() {},
  };
}

/** The cases all have the shape that `part` takes. */
function each<Own extends Shape, Part>(cases: readonly Case[], part: (shape: Own) => Part): (readonly [Term, Part])[] {
  return cases.map(({ when, shape }) => [when, part(shape as Own)]);
}

function define(to: Store, { symbol, sort }: Term, definition: Term): void {
  meet(sort, definition);
  to.define(symbol as FunctionSymbol, definition);
}

function within(to: Store, variables: readonly Term[], guard: Term): Store {
  return guard === FALSITY
    ? { define() {}, owe() {} }
    : { ...to, owe: (condition) => to.owe(forall(variables, implies(guard, condition))) };
}
