/** Conditions: the spec's own, comparisons, junctions and quantifiers, in that order of size. */
import { isStateless } from "../../tla/semantics/facts.js";
import type * as ast from "../../tla/syntax/ast.js";
import { binding, named, op } from "../../tla/syntax/build.js";
import { isMixed, meets, NOTHING, NUMBER, type Sort, TRUTH } from "../../tla/types/sorts/sort.js";
import type { Block } from "./blocks.js";
import type { Add, Table } from "./table.js";
import { Values } from "./values.js";
import { suits, type Vocabulary, widest } from "./vocabulary.js";

/** Each sort that is quantified over has a grammar of its own under the binder. */
const MAX_QUANTIFIED = 5;

/** Gives a slot for an operand of a comparison. */
type Operand = (sort: Sort) => ast.Expr;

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
      const sets = this.vocabulary.blocks.filter(({ sort, cost }) => cost < 2 && (sort.element ?? NOTHING) !== NOTHING);
      for (const sort of widest(sets.map((block) => block.sort)).slice(0, MAX_QUANTIFIED)) {
        for (const form of ["\\A", "\\E"] as const) {
          add(binding(form, this.vocabulary.bound, this.values.plain(sort), this.about(sort.element ?? NOTHING)));
        }
      }
    });
  }

  /** One condition of the spec, or one comparison. */
  test(): ast.Expr {
    return this.table.slot("test", "Test", (add) => {
      const { blocks } = this.vocabulary;
      const value: Operand = (sort) => this.values.of(sort);
      this.addFacts(add, blocks, "Fact");
      this.addComparisons(add, blocks, value, value);
    });
  }

  /** A condition on the bound name, where that has this sort. */
  about(element: Sort): ast.Expr {
    const { table, vocabulary } = this;
    const suffix = `On${vocabulary.describe(element)}`;
    return table.slot(`about ${element.id}`, `Condition${suffix}`, (add) => {
      const blocks = vocabulary.under(element);
      const value: Operand = (sort) => this.values.of(sort);
      const bound: Operand = (sort) =>
        table.slot(`bound ${element.id} ${sort.id}`, vocabulary.describe(sort) + suffix, (add) => {
          for (const block of blocks) if (suits(block, sort)) add(block.expr, block.cost + vocabulary.distance(block));
        });
      this.addFacts(add, blocks, `Fact${suffix}`);
      this.addComparisons(add, [...blocks, ...vocabulary.blocks], bound, value);
      for (const symbol of ["/\\", "\\/"]) add(op(symbol, this.about(element), this.about(element)));
    });
  }

  private addFacts(add: Add, blocks: readonly Block[], name: string): void {
    // Among equals the first is the answer, so those about the action's parameters go first, and negations last.
    const isGeneral = ({ facts }: Block) => Number(facts.locals.size === 0);
    const facts = blocks
      .filter((it) => meets(it.sort, TRUTH) && varies(it))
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

  /** Compares values of the sorts that the blocks have. `subject` may be on either side. */
  private addComparisons(add: Add, blocks: readonly Block[], subject: Operand, other: Operand): void {
    const sorts = widest(blocks.filter((block) => block.cost === 0 && varies(block)).map(({ sort }) => sort));
    const compare = (symbols: readonly string[], left: Sort, right: Sort) => {
      for (const symbol of symbols) {
        add(op(symbol, subject(left), other(right)));
        if (subject !== other && symbol !== "=" && symbol !== "#") add(op(symbol, other(left), subject(right)));
      }
    };
    for (const sort of sorts) if (!sort.boolean && !sort.map && !isMixed(sort)) compare(["=", "#"], sort, sort);
    if (sorts.some(({ integer }) => integer) && this.vocabulary.has("<", "<=")) compare(["<", "<="], NUMBER, NUMBER);
    const sets = blocks.filter(({ cost, sort }) => cost === 0 && (sort.element ?? NOTHING) !== NOTHING);
    for (const sort of widest(sets.map((block) => block.sort))) {
      compare(["\\in", "\\notin"], sort.element ?? NOTHING, sort);
      compare(["\\subseteq"], sort, sort);
      add(op("~", op("\\subseteq", subject(sort), other(sort))));
    }
    const isCounted = sets.some(varies) && !sorts.some(({ integer }) => integer);
    if (isCounted && this.vocabulary.has("Cardinality", "<", "<=")) compare(["<", "<=", "="], NUMBER, NUMBER);
  }
}

function varies({ facts }: Block): boolean {
  return !isStateless(facts) || facts.locals.size > 0;
}
