/** Normal forms. Terms with the same form have the same value everywhere, FAILED included. */
import { LRUCache } from "lru-cache";
import type { NonTerminal, Production, Term } from "../sketch/grammar/grammar.js";
import { type Connective, connect, type Dnf } from "./dnf.js";

/** Interned: equal forms are one object. One that is no combination of others is its own only atom. */
export interface Form extends Dnf {
  readonly id: number;
}

type Algebra = "boolean" | "set";

const CONNECTIVES = {
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  implies: (a, b) => !a || b,
  same: (a, b) => a === b,
  differ: (a, b) => a !== b,
  without: (a, b) => a && !b,
  not: (a) => !a,
} satisfies Record<string, Connective>;

type ConnectiveName = keyof typeof CONNECTIVES;

const ALGEBRAIC = new Map<string, readonly [Algebra, ConnectiveName]>([
  ["/\\", ["boolean", "and"]],
  ["\\/", ["boolean", "or"]],
  ["=>", ["boolean", "implies"]],
  ["<=>", ["boolean", "same"]],
  ["\\cap", ["set", "and"]],
  ["\\cup", ["set", "or"]],
  ["\\", ["set", "without"]],
]);

export class NormalForms {
  private readonly byKey = new Map<string, Form>();
  private readonly byId: Form[] = [];
  private readonly productionIds = new Map<Production, number>();
  private readonly operands = new WeakMap<Term, { form: Form; total: boolean }>();
  private readonly combinations = new LRUCache<string, Form>({ max: 1 << 14 });

  get count(): number {
    return this.byId.length;
  }

  of(production: Production, operands: readonly Term[]): Form {
    return this.describe(production, operands).form;
  }

  private describe(production: Production, terms: readonly Term[]): { form: Form; total: boolean } {
    const operands = terms.map((term) => {
      const known = this.operands.get(term) ?? this.describe(term.production, term.operands);
      this.operands.set(term, known);
      return known;
    });
    if (production.unit) return operands[0];
    const forms = operands.map(({ form }) => form);
    const total = production.total && operands.every((operand) => operand.total);
    // What may fail is neither reordered nor dropped: it equals only the same production on equal operands.
    const form = (total ? this.rewrite(production, forms) : undefined) ?? this.atom(this.head(production), ...forms);
    return { form, total };
  }

  private head(production: Production): string {
    if (production.operator !== undefined) return production.operator;
    if (!this.productionIds.has(production)) this.productionIds.set(production, this.productionIds.size);
    return `production${this.productionIds.get(production)}`;
  }

  private rewrite({ template, operator = "", slots }: Production, forms: readonly Form[]): Form | undefined {
    if (template.kind === "set" && template.items.length === 0) return this.constant("set", false);
    if (template.kind === "name" && ["TRUE", "FALSE"].includes(template.name)) {
      return this.constant("boolean", template.name === "TRUE");
    }
    const sort = slots[0]?.nonTerminal.sort;
    const shared = slots.every((slot) => slot.nonTerminal.sort === sort) ? sort : "other";
    const algebraic = ALGEBRAIC.get(operator);
    if (algebraic !== undefined && algebraic[0] === shared) {
      return forms.reduce((left, right) => this.combine(...algebraic, left, right));
    }
    if (operator === "~" && shared === "boolean") return this.negate(forms[0]);
    return forms.length === 2 ? this.orient(operator, shared, forms[0], forms[1]) : undefined;
  }

  private orient(operator: string, sort: NonTerminal["sort"], left: Form, right: Form): Form | undefined {
    switch (operator) {
      case "=":
        return this.equal(sort, left, right);
      case "#":
        return this.negate(this.equal(sort, left, right));
      case "<":
        return this.less(left, right);
      case ">":
        return this.less(right, left);
      case "<=":
        return this.negate(this.less(right, left));
      case ">=":
        return this.negate(this.less(left, right));
      case "\\notin":
        return this.negate(this.atom("\\in", left, right));
      case "\\subseteq":
        return sort === "set" ? this.empty(this.combine("set", "without", left, right)) : undefined;
      case "+":
      case "*":
        return this.unordered(operator, left, right);
      default:
        return undefined;
    }
  }

  private equal(sort: NonTerminal["sort"], left: Form, right: Form): Form {
    if (sort === "set") return this.empty(this.combine("set", "differ", left, right));
    if (sort === "boolean") return this.combine("boolean", "same", left, right);
    return left === right ? this.constant("boolean", true) : this.unordered("=", left, right);
  }

  private less(left: Form, right: Form): Form {
    return left === right ? this.constant("boolean", false) : this.atom("<", left, right);
  }

  private empty(set: Form): Form {
    return set === this.constant("set", false) ? this.constant("boolean", true) : this.atom("is empty", set);
  }

  private negate(form: Form): Form {
    return this.combine("boolean", "not", form, form);
  }

  private combine(algebra: Algebra, name: ConnectiveName, left: Form, right: Form): Form {
    const head = `${algebra} ${name}`;
    const key = `${head} ${left.id} ${right.id}`;
    let form = this.combinations.get(key);
    if (form === undefined) {
      const dnf = connect(CONNECTIVES[name], left, right);
      form = dnf === undefined ? this.atom(head, left, right) : this.canonical(algebra, dnf);
      this.combinations.set(key, form);
    }
    return form;
  }

  private constant(algebra: Algebra, value: boolean): Form {
    return this.canonical(algebra, { atoms: [], minterms: value ? "1" : "0" });
  }

  private canonical(algebra: Algebra, dnf: Dnf): Form {
    return dnf.minterms === "01"
      ? this.byId[dnf.atoms[0]]
      : this.intern(`${algebra}:${dnf.atoms}:${dnf.minterms}`, dnf);
  }

  private unordered(head: string, left: Form, right: Form): Form {
    return left.id < right.id ? this.atom(head, left, right) : this.atom(head, right, left);
  }

  private atom(head: string, ...operands: Form[]): Form {
    return this.intern(`${head}(${operands.map(({ id }) => id)})`, { atoms: [this.count], minterms: "01" });
  }

  private intern(key: string, { atoms, minterms }: Dnf): Form {
    let form = this.byKey.get(key);
    if (form === undefined) {
      form = { id: this.count, atoms, minterms };
      this.byKey.set(key, form);
      this.byId.push(form);
    }
    return form;
  }
}
