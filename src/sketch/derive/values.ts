/** The expressions of each type: blocks, literals, arithmetic, set algebra, and constructors. */
import type * as ast from "../../tla/syntax/ast.js";
import { except, named, number, op, record, set, string, tuple } from "../../tla/syntax/build.js";
import { childrenOf } from "../../tla/syntax/tree.js";
import { INTEGER, isMixed, NOTHING, type Row, type Type } from "../../tla/types/type.js";
import type { BuildingBlock } from "./blocks.js";
import type { Add, Table } from "./table.js";
import { suits, type Vocabulary, widest } from "./vocabulary.js";

export class Values {
  /** `test` gives a slot for a condition. `counting` is what arithmetic adds to the size. */
  constructor(
    private readonly table: Table,
    private readonly vocabulary: Vocabulary,
    private readonly test: () => ast.Expr,
    readonly counting: number,
  ) {}

  weightOf(block: BuildingBlock): number {
    return block.cost + (counts(block.expr) ? this.counting : 0);
  }

  of(type: Type): ast.Expr {
    const name = `${this.vocabulary.describe(type)}Expr`;
    return this.table.slot(`value ${type.id}`, name, (add) => {
      add(this.plain(type));
      if (type.boolean) add(this.test(), 1);
      if (type.integer) this.addArithmetic((it, weight = 0) => add(it, weight + this.counting));
      if (type.element) this.addSets(add, type, type.element);
      if (type.item) this.addSequences(add, type, type.item);
      if (type.map) {
        const path = [{ indices: [this.plain(type.map.key)] }];
        add(except(this.plain(type), { path, value: this.of(type.map.value) }));
      }
      for (const row of type.rows) this.addRow(add, row);
    });
  }

  /** Blocks and literals. Operators that would make the classes endless take only these. */
  plain(type: Type): ast.Expr {
    const { vocabulary } = this;
    const name = `${vocabulary.describe(type)}Atom`;
    return this.table.slot(`plain ${type.id}`, name, (add) => {
      const blocks = vocabulary.blocks.filter((block) => !block.type.boolean && suits(block, type));
      for (const literal of this.literals(type)) add(literal);
      for (const block of blocks)
        if (!isLiteral(block.expr)) add(block.expr, this.weightOf(block) + vocabulary.distance(block));
      if (!type.integer || !vocabulary.has("Cardinality")) return;
      const sets = vocabulary.blocks.filter(({ cost, type }) => cost === 0 && type.element);
      for (const counted of widest(sets.map((block) => block.type))) add(named("Cardinality", this.of(counted)), 1);
    });
  }

  literals(type: Type): ast.Expr[] {
    return [
      ...(type.boolean ? [named("TRUE"), named("FALSE")] : []),
      ...(type.integer ? [0, 1, ...this.vocabulary.numbers()].map(number) : []),
      ...(type.element ? [set()] : []),
      ...(type.item ? [tuple()] : []),
      ...this.vocabulary.strings(type).map(string),
    ];
  }

  private addArithmetic(add: Add): void {
    const operand = () => this.plain(INTEGER);
    if (!this.vocabulary.has("+", "-", "*", "%")) return;
    for (const symbol of ["+", "-"]) add(op(symbol, operand(), number(1)), 1);
    for (const symbol of ["+", "-"]) add(op(symbol, operand(), operand()), 2);
    add(op("*", number(2), operand()), 2);
    add(op("%", op("+", operand(), number(1)), operand()), 3);
  }

  private addSets(add: Add, type: Type, element: Type): void {
    if (element !== NOTHING) add(set(this.of(element)));
    const operand = () => (isMixed(type) ? this.plain(type) : this.of(type));
    for (const symbol of ["\\cup", "\\", "\\cap"]) add(op(symbol, operand(), operand()));
  }

  private addSequences(add: Add, type: Type, item: Type): void {
    if (item !== NOTHING) add(tuple(this.of(item)), 1);
    if (!this.vocabulary.has("Append", "Tail")) return;
    if (item !== NOTHING) add(named("Append", this.plain(type), this.of(item)));
    add(named("Tail", this.plain(type)), 1);
  }

  /** A part that can be only one string, such as the type of a message, is written out and costs nothing. */
  private addRow(add: Add, { fields, parts }: Row): void {
    const values = parts.map((part) => {
      const [only] = this.vocabulary.strings(part);
      const isFixed = only !== undefined && part.atoms.length === 1 && !isMixed(part);
      return isFixed ? string(only) : part.integer ? this.of(part) : this.plain(part);
    });
    const order = fields && this.vocabulary.ordered(fields);
    add(
      order
        ? record(
            order,
            order.map((field) => values[fields.indexOf(field)]),
          )
        : tuple(...values),
    );
  }
}

function counts(expr: ast.Expr): boolean {
  return (expr.kind === "operator" && ["+", "-", "*"].includes(expr.symbol)) || childrenOf(expr).some(counts);
}

export function isLiteral(expr: ast.Expr): boolean {
  return expr.kind === "number" || ("items" in expr && expr.items.length === 0);
}
