/** The new values of a variable: the old one first, then changes to it, then anything else of its type. */

import { isStateless } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { binding, conditional, except, fieldStep, named, number, op, select, set } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { INTEGER, NOTHING, setType, type Type } from "../../tla/types/type.js";
import type { BuildingBlock } from "./blocks.js";
import type { Conditions } from "./conditions.js";
import type { Add, Table } from "./table.js";
import { isLiteral } from "./values.js";
import { suits, type Vocabulary } from "./vocabulary.js";

/** How many parts of a variable an EXCEPT may change, and how many of them it may change in pairs. */
const MAX_PARTS = 24;
const MAX_PAIRED = 6;

interface Part {
  readonly block: BuildingBlock;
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
  start(type: Type, variable?: Variable): ast.Expr {
    const { vocabulary, conditions } = this;
    const old = vocabulary.blocks.find(({ place }) => place && place.variable === variable && place.path.length === 0);
    const value = () =>
      this.table.slot("new", "NewValue", (add) => {
        if (old && variable) this.addUpdates(add, old, variable, type);
        else add(conditions.values.of(type));
        if (type.boolean) add(conditions.condition(), 2);
      });
    return this.table.slot("start", "Update", (add) => {
      add(value());
      if (!type.boolean) add(conditional(conditions.test(), value(), value()), 1);
    });
  }

  /** What can be made of an expression that stands there now, and keeps it as a part. `variable` is the one that it updates. */
  around(old: ast.Expr, type: Type, variable?: Variable): ast.Expr {
    const { table, conditions } = this;
    const changed = table.slot(old, "Changed", (add) => {
      this.addChanges(add, old, type);
      if (variable) this.addExcepts(add, old, variable);
      for (const { fields = [], parts } of variable ? [] : type.rows) {
        for (const [i, field] of fields.entries())
          add(except(old, { path: [fieldStep(field)], value: conditions.values.of(parts[i]) }));
      }
    });
    return table.slot(changed, "Around", (add) => {
      add(changed);
      for (const value of [conditions.values.of(type), changed]) add(conditional(conditions.test(), value, old), 2);
    });
  }

  private addUpdates(add: Add, old: BuildingBlock, variable: Variable, type: Type): void {
    const { vocabulary } = this;
    const { values } = this.conditions;
    add(old.expr);
    this.addExcepts(add, old.expr, variable);
    this.addChanges(add, old.expr, type);
    if (!type.map && !type.element && !type.item) {
      add(values.of(type), 1);
      return;
    }
    const spread = vocabulary.spread(variable);
    if (type.map) this.addMaps((it) => add(it, 2 + spread), old.expr, type.map.key, type.map.value);
    // Another variable's value is seldom the new value of a collection, so it comes after changes and constants.
    for (const literal of values.literals(type)) add(literal, 1);
    for (const block of vocabulary.blocks.filter((it) => it !== old && !isLiteral(it.expr) && suits(it, type))) {
      const isOwn = (block.facts.reads & old.facts.reads) !== 0n || (isStateless(block.facts) && block.cost === 0);
      const writes = { ...block, accesses: block.accesses.filter(({ write }) => write) };
      const distance = block.expr.kind === "function" ? spread : vocabulary.writeDistance(writes);
      if (isOwn)
        add(block.expr, Math.max(1, values.weightOf(block)) + Math.max(distance, vocabulary.distance(block, variable)));
    }
    add(values.of(type), 2 + spread);
  }

  private addChanges(add: Add, old: ast.Expr, type: Type): void {
    const { vocabulary, conditions } = this;
    const { values } = conditions;
    const { element = NOTHING, item } = type;
    if (type.boolean) add(op("~", old), 2);
    if (type.integer && vocabulary.has("+", "-")) {
      for (const symbol of ["+", "-"]) add(op(symbol, old, number(1)), 1 + values.counting);
      for (const symbol of ["+", "-"]) add(op(symbol, old, values.plain(INTEGER)), 1 + values.counting);
      add(op("-", number(1), old), 2 + values.counting);
    }
    if (element !== NOTHING) {
      const one = () => set(values.of(element));
      for (const symbol of ["\\cup", "\\"]) add(op(symbol, old, one()));
      for (const symbol of ["\\cup", "\\", "\\cap"]) add(op(symbol, old, values.of(type)), 1);
      add(op("\\cup", op("\\", old, one()), one()), 1);
      add(binding("filter", vocabulary.bound, old, conditions.about(element)), 2);
    }
    if (item && vocabulary.has("Append", "Tail", "\\o", "SubSeq", "Len")) {
      add(named("Append", old, values.of(item)));
      add(named("Tail", old), 1);
      add(op("\\o", old, values.plain(type)), 2);
      add(named("Append", named("Tail", old), values.of(item)), 2);
      if (vocabulary.has("-")) add(named("SubSeq", old, number(1), op("-", named("Len", old), number(1))), 2);
    }
  }

  private addExcepts(add: Add, old: ast.Expr, variable: Variable): void {
    const parts = this.vocabulary.blocks
      .flatMap((block): Part[] => {
        const { place, cost } = block;
        const weight = cost + this.vocabulary.writeDistance(block);
        return place?.variable === variable && place.path.length > 0 ? [{ block, path: place.path, weight }] : [];
      })
      .sort((a, b) => a.weight - b.weight)
      .slice(0, MAX_PARTS);
    const clause = ({ block, path }: Part) => ({ path, value: this.change(block) });
    for (const part of parts) add(except(old, clause(part)), part.weight);
    const texts = parts.map(({ block }) => printExpression(block.expr));
    const holds = (outer: string, inner: string) => inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
    const leaves = parts.filter((_, i) => !texts.some((text) => holds(texts[i], text)));
    const paired = leaves.slice(0, MAX_PAIRED);
    paired.forEach((first, i) => {
      for (const second of paired.slice(i + 1)) {
        add(except(old, clause(first), clause(second)), first.weight + second.weight);
      }
    });
    if (paired.length < 3 || paired.some(({ path }) => !("field" in path[path.length - 1]))) return;
    // Each field of a record may change at once.
    add(except(old, ...paired.map(clause)));
  }

  private change({ expr, type, place }: BuildingBlock): ast.Expr {
    const name = `New${this.vocabulary.describe(type)}`;
    return this.table.slot(place, name, (add) => {
      add(this.conditions.values.of(type));
      this.addChanges(add, expr, type);
    });
  }

  /** Changes at many keys at once, such as a broadcast. */
  private addMaps(add: Add, old: ast.Expr, key: Type, value: Type): void {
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
      const some = conditional(op("\\in", named(bound), values.of(setType(key))), change(), here());
      for (const body of [change(), some]) add(binding("function", bound, op("DOMAIN", old), body));
    }
  }
}
