/** Normal forms. Terms with the same form have the same value everywhere, FAILED included. */
import { LRUCache } from "lru-cache";
import type { NonTerminal, Production, Term } from "../sketch/grammar/grammar.js";

/** Interned: equal forms are one object. One that is no combination of others is its own only atom. */
export interface NormalForm extends Dnf {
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
} satisfies Record<string, BooleanOperator>;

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
  private readonly byKey = new Map<string, NormalForm>();
  private readonly byId: NormalForm[] = [];
  private readonly productionIds = new Map<Production, number>();
  private readonly operands = new WeakMap<Term, { form: NormalForm; total: boolean }>();
  private readonly combinations = new LRUCache<string, NormalForm>({ max: 1 << 14 });

  get count(): number {
    return this.byId.length;
  }

  of(production: Production, operands: readonly Term[]): NormalForm {
    return this.describe(production, operands).form;
  }

  private describe(production: Production, terms: readonly Term[]): { form: NormalForm; total: boolean } {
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

  private rewrite(
    { template, operator = "", slots }: Production,
    forms: readonly NormalForm[],
  ): NormalForm | undefined {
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

  private orient(
    operator: string,
    sort: NonTerminal["sort"],
    left: NormalForm,
    right: NormalForm,
  ): NormalForm | undefined {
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

  private equal(sort: NonTerminal["sort"], left: NormalForm, right: NormalForm): NormalForm {
    if (sort === "set") return this.empty(this.combine("set", "differ", left, right));
    if (sort === "boolean") return this.combine("boolean", "same", left, right);
    return left === right ? this.constant("boolean", true) : this.unordered("=", left, right);
  }

  private less(left: NormalForm, right: NormalForm): NormalForm {
    return left === right ? this.constant("boolean", false) : this.atom("<", left, right);
  }

  private empty(set: NormalForm): NormalForm {
    return set === this.constant("set", false) ? this.constant("boolean", true) : this.atom("is empty", set);
  }

  private negate(form: NormalForm): NormalForm {
    return this.combine("boolean", "not", form, form);
  }

  private combine(algebra: Algebra, name: ConnectiveName, left: NormalForm, right: NormalForm): NormalForm {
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

  private constant(algebra: Algebra, value: boolean): NormalForm {
    return this.canonical(algebra, { atoms: [], minterms: value ? "1" : "0" });
  }

  private canonical(algebra: Algebra, dnf: Dnf): NormalForm {
    return dnf.minterms === "01"
      ? this.byId[dnf.atoms[0]]
      : this.intern(`${algebra}:${dnf.atoms}:${dnf.minterms}`, dnf);
  }

  private unordered(head: string, left: NormalForm, right: NormalForm): NormalForm {
    return left.id < right.id ? this.atom(head, left, right) : this.atom(head, right, left);
  }

  private atom(head: string, ...operands: NormalForm[]): NormalForm {
    return this.intern(`${head}(${operands.map(({ id }) => id)})`, { atoms: [this.count], minterms: "01" });
  }

  private intern(key: string, { atoms, minterms }: Dnf): NormalForm {
    let form = this.byKey.get(key);
    if (form === undefined) {
      form = { id: this.count, atoms, minterms };
      this.byKey.set(key, form);
      this.byId.push(form);
    }
    return form;
  }
}

/** Boolean functions in full disjunctive normal form, which is canonical. Set algebra is the same on membership. */
export interface Dnf {
  /** Ascending, and only those on which the function depends. */
  readonly atoms: readonly number[];
  /** Character m is "1" if the form has the minterm in which atom i is true just when bit i of m is set. */
  readonly minterms: string;
}

export type BooleanOperator = (left: boolean, right: boolean) => boolean;

/** A form has up to 2^atoms minterms. */
const MAX_ATOMS = 8;

/** Nothing if the two have more than MAX_ATOMS atoms between them. */
export function connect(connective: BooleanOperator, left: Dnf, right: Dnf): Dnf | undefined {
  const atoms = [...new Set([...left.atoms, ...right.atoms])].sort((a, b) => a - b);
  if (atoms.length > MAX_ATOMS) return undefined;
  const inLeft = reader(left, atoms);
  const inRight = reader(right, atoms);
  let table = Array.from({ length: 1 << atoms.length }, (_, minterm) => connective(inLeft(minterm), inRight(minterm)));
  for (let position = atoms.length - 1; position >= 0; position--) {
    const bit = 1 << position;
    if (table.some((value, minterm) => value !== table[minterm ^ bit])) continue;
    table = table.filter((_, minterm) => (minterm & bit) === 0);
    atoms.splice(position, 1);
  }
  return { atoms, minterms: table.map(Number).join("") };
}

/** The function's value on a minterm over `atoms`, which include its own. */
function reader(dnf: Dnf, atoms: readonly number[]): (minterm: number) => boolean {
  const positions = dnf.atoms.map((atom) => atoms.indexOf(atom));
  return (minterm) =>
    dnf.minterms[positions.reduce((own, position, i) => own | (((minterm >> position) & 1) << i), 0)] === "1";
}
