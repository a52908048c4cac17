/** The new values of a variable: the old one first, then changes to it, then anything else of its sort. */
import { isStateless } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { binding, conditional, except, named, number, op, select, set } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { NOTHING, NUMBER, type Sort, setOf } from "../../tla/types/sorts/sort.js";
import type { Block } from "./blocks.js";
import type { Conditions } from "./conditions.js";
import type { Add, Table } from "./table.js";
import { isLiteral } from "./values.js";
import { suits, type Vocabulary } from "./vocabulary.js";

/** How many parts of a variable an EXCEPT may change, and how many of them it may change in pairs. */
const MAX_PARTS = 24;
const MAX_PAIRED = 6;

interface Part {
  readonly block: Block;
  readonly path: readonly ast.PathStep[];
  readonly weight: number;
}

export class Updates {
  constructor(
    private readonly table: Table,
    private readonly vocabulary: Vocabulary,
    private readonly conditions: Conditions,
  ) {}

  /** `variable` is the one that gets the value, if it is known. */
  start(sort: Sort, variable?: Variable): ast.Expr {
    const { vocabulary, conditions } = this;
    const old = vocabulary.blocks.find(({ place }) => place && place.variable === variable && place.path.length === 0);
    const value = () =>
      this.table.slot("new", "NewValue", (add) => {
        if (old && variable) this.addUpdates(add, old, variable, sort);
        else add(conditions.values.of(sort));
        if (sort.boolean) add(conditions.condition(), 2);
      });
    return this.table.slot("start", "Update", (add) => {
      add(value());
      if (!sort.boolean) add(conditional(conditions.test(), value(), value()), 1);
    });
  }

  private addUpdates(add: Add, old: Block, variable: Variable, sort: Sort): void {
    const { vocabulary } = this;
    const { values } = this.conditions;
    add(old.expr);
    this.addExcepts(add, old, variable);
    this.addChanges(add, old.expr, sort);
    if (!sort.map && !sort.element && !sort.item) {
      add(values.of(sort), 1);
      return;
    }
    const spread = vocabulary.spread(variable);
    if (sort.map) this.addMaps((it) => add(it, 2 + spread), old.expr, sort.map.key, sort.map.value);
    // Another variable's value is seldom the new value of a collection, so it comes after changes and constants.
    for (const literal of values.literals(sort)) add(literal, 1);
    for (const block of vocabulary.blocks.filter((it) => it !== old && !isLiteral(it.expr) && suits(it, sort))) {
      const isOwn = (block.facts.reads & old.facts.reads) !== 0n || (isStateless(block.facts) && block.cost === 0);
      const writes = { ...block, accesses: block.accesses.filter(({ write }) => write) };
      const distance = block.expr.kind === "function" ? spread : vocabulary.writeDistance(writes);
      if (isOwn)
        add(block.expr, Math.max(1, values.weightOf(block)) + Math.max(distance, vocabulary.distance(block, variable)));
    }
    add(values.of(sort), 2 + spread);
  }

  private addChanges(add: Add, old: ast.Expr, sort: Sort): void {
    const { vocabulary, conditions } = this;
    const { values } = conditions;
    const { element = NOTHING, item } = sort;
    if (sort.boolean) add(op("~", old), 2);
    if (sort.integer && vocabulary.has("+", "-")) {
      for (const symbol of ["+", "-"]) add(op(symbol, old, number(1)), 1 + values.counting);
      for (const symbol of ["+", "-"]) add(op(symbol, old, values.plain(NUMBER)), 1 + values.counting);
      add(op("-", number(1), old), 2 + values.counting);
    }
    if (element !== NOTHING) {
      const one = () => set(values.of(element));
      for (const symbol of ["\\cup", "\\"]) add(op(symbol, old, one()));
      for (const symbol of ["\\cup", "\\", "\\cap"]) add(op(symbol, old, values.of(sort)), 1);
      add(op("\\cup", op("\\", old, one()), one()), 1);
      add(binding("filter", vocabulary.bound, old, conditions.about(element)), 2);
    }
    if (item && vocabulary.has("Append", "Tail", "\\o", "SubSeq", "Len")) {
      add(named("Append", old, values.of(item)));
      add(named("Tail", old), 1);
      add(op("\\o", old, values.plain(sort)), 2);
      add(named("Append", named("Tail", old), values.of(item)), 2);
      if (vocabulary.has("-")) add(named("SubSeq", old, number(1), op("-", named("Len", old), number(1))), 2);
    }
  }

  private addExcepts(add: Add, old: Block, variable: Variable): void {
    const parts = this.vocabulary.blocks
      .flatMap((block): Part[] => {
        const { place, cost } = block;
        const weight = cost + this.vocabulary.writeDistance(block);
        return place?.variable === variable && place.path.length > 0 ? [{ block, path: place.path, weight }] : [];
      })
      .sort((a, b) => a.weight - b.weight)
      .slice(0, MAX_PARTS);
    const clause = ({ block, path }: Part) => ({ path, value: this.change(block) });
    for (const part of parts) add(except(old.expr, clause(part)), part.weight);
    const texts = parts.map(({ block }) => printExpression(block.expr));
    const holds = (outer: string, inner: string) => inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
    const leaves = parts.filter((_, i) => !texts.some((text) => holds(texts[i], text)));
    const paired = leaves.slice(0, MAX_PAIRED);
    paired.forEach((first, i) => {
      for (const second of paired.slice(i + 1)) {
        add(except(old.expr, clause(first), clause(second)), first.weight + second.weight);
      }
    });
    if (paired.length < 3 || paired.some(({ path }) => !("field" in path[path.length - 1]))) return;
    // Each field of a record may change at once.
    add(except(old.expr, ...paired.map(clause)));
  }

  private change({ expr, sort, place }: Block): ast.Expr {
    const name = `New${this.vocabulary.describe(sort)}`;
    return this.table.slot(place, name, (add) => {
      add(this.conditions.values.of(sort));
      this.addChanges(add, expr, sort);
    });
  }

  /** Changes at many keys at once, such as a broadcast. */
  private addMaps(add: Add, old: ast.Expr, key: Sort, value: Sort): void {
    const { bound } = this.vocabulary;
    const { values } = this.conditions;
    const here = () => select(old, { indices: [named(bound)] });
    const changes = [
      () => values.plain(value),
      ...(value.element ? [() => op("\\cup", here(), set(values.of(value.element ?? NOTHING)))] : []),
      ...(value.item && this.vocabulary.has("Append")
        ? [() => named("Append", here(), values.of(value.item ?? NOTHING))]
        : []),
    ];
    for (const change of changes) {
      const some = conditional(op("\\in", named(bound), values.of(setOf(key))), change(), here());
      for (const body of [change(), some]) add(binding("function", bound, op("DOMAIN", old), body));
    }
  }
}
