/** The expressions of each sort: blocks, literals, arithmetic, set algebra, and constructors. */
import type * as ast from "../../tla/syntax/ast.js";
import { except, named, number, op, record, set, string, tuple } from "../../tla/syntax/build.js";
import { childrenOf } from "../../tla/syntax/tree.js";
import { isMixed, NOTHING, NUMBER, type Row, type Sort } from "../../tla/types/sorts/sort.js";
import type { Block } from "./blocks.js";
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

  weightOf(block: Block): number {
    return block.cost + (counts(block.expr) ? this.counting : 0);
  }

  of(sort: Sort): ast.Expr {
    const name = `${this.vocabulary.describe(sort)}Expr`;
    return this.table.slot(`value ${sort.id}`, name, (add) => {
      add(this.plain(sort));
      if (sort.boolean) add(this.test(), 1);
      if (sort.integer) this.addArithmetic((it, weight = 0) => add(it, weight + this.counting));
      if (sort.element) this.addSets(add, sort, sort.element);
      if (sort.item) this.addSequences(add, sort, sort.item);
      if (sort.map) {
        const path = [{ indices: [this.plain(sort.map.key)] }];
        add(except(this.plain(sort), { path, value: this.of(sort.map.value) }));
      }
      for (const row of sort.rows) this.addRow(add, row);
    });
  }

  /** Blocks and literals. Operators that would make the classes endless take only these. */
  plain(sort: Sort): ast.Expr {
    const { vocabulary } = this;
    const name = `${vocabulary.describe(sort)}Atom`;
    return this.table.slot(`plain ${sort.id}`, name, (add) => {
      const blocks = vocabulary.blocks.filter((block) => !block.sort.boolean && suits(block, sort));
      for (const literal of this.literals(sort)) add(literal);
      for (const block of blocks)
        if (!isLiteral(block.expr)) add(block.expr, this.weightOf(block) + vocabulary.distance(block));
      if (!sort.integer || !vocabulary.has("Cardinality")) return;
      const sets = vocabulary.blocks.filter(({ cost, sort }) => cost === 0 && sort.element);
      for (const counted of widest(sets.map((block) => block.sort))) add(named("Cardinality", this.of(counted)), 1);
    });
  }

  literals(sort: Sort): ast.Expr[] {
    return [
      ...(sort.boolean ? [named("TRUE"), named("FALSE")] : []),
      ...(sort.integer ? [0, 1, ...this.vocabulary.numbers()].map(number) : []),
      ...(sort.element ? [set()] : []),
      ...(sort.item ? [tuple()] : []),
      ...this.vocabulary.strings(sort).map(string),
    ];
  }

  private addArithmetic(add: Add): void {
    const operand = () => this.plain(NUMBER);
    if (!this.vocabulary.has("+", "-", "*", "%")) return;
    for (const symbol of ["+", "-"]) add(op(symbol, operand(), number(1)), 1);
    for (const symbol of ["+", "-"]) add(op(symbol, operand(), operand()), 2);
    add(op("*", number(2), operand()), 2);
    add(op("%", op("+", operand(), number(1)), operand()), 3);
  }

  private addSets(add: Add, sort: Sort, element: Sort): void {
    if (element !== NOTHING) add(set(this.of(element)));
    const operand = () => (isMixed(sort) ? this.plain(sort) : this.of(sort));
    for (const symbol of ["\\cup", "\\", "\\cap"]) add(op(symbol, operand(), operand()));
  }

  private addSequences(add: Add, sort: Sort, item: Sort): void {
    if (item !== NOTHING) add(tuple(this.of(item)), 1);
    if (!this.vocabulary.has("Append", "Tail")) return;
    if (item !== NOTHING) add(named("Append", this.plain(sort), this.of(item)));
    add(named("Tail", this.plain(sort)), 1);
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
