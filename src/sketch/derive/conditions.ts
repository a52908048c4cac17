/** Conditions: the spec's own, comparisons, junctions and quantifiers, in that order of size. */
import { isStateless } from "../../tla/semantics/facts.js";
import type * as ast from "../../tla/syntax/ast.js";
import { binding, named, op } from "../../tla/syntax/build.js";
import { BOOLEAN, INTEGER, isMixed, meets, NOTHING, type Type } from "../../tla/types/type.js";
import type { BuildingBlock } from "./blocks.js";
import type { Add, Table } from "./table.js";
import { Values } from "./values.js";
import { suits, type Vocabulary, widest } from "./vocabulary.js";

/** Each type that is quantified over has a grammar of its own under the binder. */
const MAX_QUANTIFIED = 5;

/** Gives a slot for an operand of a comparison. */
type Operand = (type: Type) => ast.Expr;

export class Conditions {
  readonly values: Values;

  constructor(
    private readonly table: Table,
    private readonly vocabulary: Vocabulary,
    counting: number,
  ) {
    this.values = new Values(table, vocabulary, () => this.test(), counting);
  }

  guard(): ast.Expr {
    return this.table.slot("guard", "Guard", (add) => {
      add(named("TRUE"));
      add(this.condition());
    });
  }

  condition(): ast.Expr {
    return this.table.slot("condition", "Condition", (add) => {
      add(this.test());
      for (const symbol of ["/\\", "\\/"]) add(op(symbol, this.condition(), this.condition()));
      add(this.quantified());
    });
  }

  private quantified(): ast.Expr {
    return this.table.slot("quantified", "Quantified", (add) => {
      const sets = this.vocabulary.blocks.filter(({ type, cost }) => cost < 2 && (type.element ?? NOTHING) !== NOTHING);
      for (const type of widest(sets.map((block) => block.type)).slice(0, MAX_QUANTIFIED)) {
        for (const form of ["\\A", "\\E"] as const) {
          add(binding(form, this.vocabulary.bound, this.values.plain(type), this.about(type.element ?? NOTHING)));
        }
      }
    });
  }

  /** One condition of the spec, or one comparison. */
  test(): ast.Expr {
    return this.table.slot("test", "Test", (add) => {
      const { blocks } = this.vocabulary;
      const value: Operand = (type) => this.values.of(type);
      this.addFacts(add, blocks, "Fact");
      this.addComparisons(add, blocks, value, value);
    });
  }

  /** A condition on the bound name, where that has this type. */
  about(element: Type): ast.Expr {
    const { table, vocabulary } = this;
    const suffix = `On${vocabulary.describe(element)}`;
    return table.slot(`about ${element.id}`, `Condition${suffix}`, (add) => {
      const blocks = vocabulary.under(element);
      const value: Operand = (type) => this.values.of(type);
      const bound: Operand = (type) =>
        table.slot(`bound ${element.id} ${type.id}`, vocabulary.describe(type) + suffix, (add) => {
          for (const block of blocks) if (suits(block, type)) add(block.expr, block.cost + vocabulary.distance(block));
        });
      this.addFacts(add, blocks, `Fact${suffix}`);
      this.addComparisons(add, [...blocks, ...vocabulary.blocks], bound, value);
      for (const symbol of ["/\\", "\\/"]) add(op(symbol, this.about(element), this.about(element)));
    });
  }

  private addFacts(add: Add, blocks: readonly BuildingBlock[], name: string): void {
    // Among equals the first is the answer, so those about the action's parameters go first, and negations last.
    const isGeneral = ({ facts }: BuildingBlock) => Number(facts.locals.size === 0);
    const facts = blocks
      .filter((it) => meets(it.type, BOOLEAN) && varies(it))
      .sort((a, b) => isGeneral(a) - isGeneral(b));
    const fact = () =>
      this.table.slot(blocks, name, (add) => {
        for (const block of facts) {
          add(block.expr, Math.max(0, block.cost - 1) + this.vocabulary.distance(block));
        }
      });
    add(fact(), 1);
    add(this.table.slot(facts, `Not${name}`, (add) => add(op("~", fact()))));
  }

  /** Compares values of the types that the blocks have. `subject` may be on either side. */
  private addComparisons(add: Add, blocks: readonly BuildingBlock[], subject: Operand, other: Operand): void {
    const types = widest(blocks.filter((block) => block.cost === 0 && varies(block)).map(({ type }) => type));
    const compare = (symbols: readonly string[], left: Type, right: Type) => {
      for (const symbol of symbols) {
        add(op(symbol, subject(left), other(right)));
        if (subject !== other && symbol !== "=" && symbol !== "#") add(op(symbol, other(left), subject(right)));
      }
    };
    for (const type of types) if (!type.boolean && !type.map && !isMixed(type)) compare(["=", "#"], type, type);
    if (types.some(({ integer }) => integer) && this.vocabulary.has("<", "<=")) compare(["<", "<="], INTEGER, INTEGER);
    const sets = blocks.filter(({ cost, type }) => cost === 0 && (type.element ?? NOTHING) !== NOTHING);
    for (const type of widest(sets.map((block) => block.type))) {
      compare(["\\in", "\\notin"], type.element ?? NOTHING, type);
      compare(["\\subseteq"], type, type);
      add(op("~", op("\\subseteq", subject(type), other(type))));
    }
    const isCounted = sets.some(varies) && !types.some(({ integer }) => integer);
    if (isCounted && this.vocabulary.has("Cardinality", "<", "<=")) compare(["<", "<=", "="], INTEGER, INTEGER);
  }
}

function varies({ facts }: BuildingBlock): boolean {
  return !isStateless(facts) || facts.locals.size > 0;
}
