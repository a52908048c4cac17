/** Writes first-order formulas as TLA+. A lemma is read back from this text before Z3 sees it. */

import type { Bound, Expr } from "../../tla/syntax/ast.js";
import { binding, conditional, named, negation, number, op, span } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { type Clause, variablesOf, withoutDefined } from "../logic/clause.js";
import { BOOL, type Sort, sortName } from "../logic/sorts.js";
import { and, conjunctsIn, FALSITY, not, pairing, substitute, type Term, TRUTH } from "../logic/terms.js";

type Names = ReadonlyMap<Term, Expr>;

class Unprintable extends Error {}

const SYMBOLS: Readonly<Record<string, string>> = { div: "\\div", mod: "%" };

export class FormulaPrinter {
  /** `integers` is the set that numbers range over. */
  constructor(
    private readonly isTaken: (name: string) => boolean,
    private readonly integers = "Int",
  ) {}

  isPrintable(formula: Term): boolean {
    try {
      this.clause({ premises: [], conclusions: [formula] });
      return true;
    } catch (error) {
      if (error instanceof Unprintable) return false;
      throw error;
    }
  }

  clause(clause: Clause): string {
    const own = withoutDefined(clause);
    return printExpression(
      this.quantified("\\A", variablesOf(own), new Map(), (names) => this.implication(own, names)),
    );
  }

  expression(term: Term, names: Names): Expr {
    const { op: own, args, symbol, value, sort } = term;
    const part = (it: Term) => this.expression(it, names);
    const described = (it: Term, tag: number) => it.symbol?.describe?.(it.args.map(part), tag) ?? unprintable();
    if (term === TRUTH || term === FALSITY) return named(term === TRUTH ? "TRUE" : "FALSE");
    switch (own) {
      case "variable":
        return names.get(term) as Expr;
      case "number":
        return value < 0 ? op("-.", number(-value)) : number(value);
      case "apply":
        return symbol?.role === "parameter" || sort.kind === "tag" ? unprintable() : described(term, 0);
      case "not":
        return negation(part(args[0]));
      case "and":
        return joined("/\\", withoutImplied(args).map(part));
      case "or":
        return joined(
          "\\/",
          withoutImplied(args.map(not)).map((it) => part(not(it))),
        );
      case "=":
        if (args[0].sort.kind === "tag")
          return args[1].op === "number" ? described(args[0], args[1].value) : unprintable();
        return op("=", ...(args[0].op === "variable" ? args.toReversed() : args).map(part));
      case "<":
        return args[0].op === "number" ? op(">", part(args[1]), part(args[0])) : op("<", ...args.map(part));
      case "ite":
        return conditional(part(args[0]), part(args[1]), part(args[2]));
      case "forall":
      case "exists":
        return this.quantifier(term, names);
      case "comprehension": {
        const name = this.nameFor(args[0], names);
        return binding(
          "filter",
          name,
          this.domainOf(args[0].sort),
          this.expression(args[1], new Map([...names, [args[0], named(name)]])),
        );
      }
      case "choose":
        return unprintable();
      default:
        return op(SYMBOLS[own] ?? own, ...args.map(part));
    }
  }

  private implication({ premises, conclusions }: Clause, names: Names): Expr {
    // Without a conclusion, the last premise is denied.
    if (conclusions.length === 0)
      return this.implication({ premises: premises.slice(0, -1), conclusions: [not(premises.at(-1) ?? TRUTH)] }, names);
    const conclusion = joined(
      "\\/",
      conclusions.map((it) => this.expression(it, names)),
    );
    return premises.length === 0 ? conclusion : op("=>", this.expression(and(...premises), names), conclusion);
  }

  /** `\A x \in Node : x \in Q => P` is written `\A x \in Q : P`. */
  private quantifier(term: Term, names: Names): Expr {
    const [bound, body] = term.args;
    const isUniversal = term.op === "forall";
    const name = this.nameFor(bound, names);
    const inner = new Map([...names, [bound, named(name)]]);
    const conjuncts = conjunctsIn(isUniversal ? not(body) : body);
    const first = this.expression(conjuncts[0], inner);
    const isMembership =
      first.kind === "operator" &&
      first.symbol === "\\in" &&
      first.operands[0] === inner.get(bound) &&
      conjuncts[0].symbol?.role !== "state" &&
      conjuncts.length > 1 &&
      conjuncts[0].op === "apply";
    const rest = isMembership ? conjuncts.slice(1) : conjuncts;
    const text = isUniversal ? this.expression(not(and(...rest)), inner) : this.expression(and(...rest), inner);
    return binding(
      isUniversal ? "\\A" : "\\E",
      name,
      isMembership ? first.operands[1] : this.domainOf(bound.sort),
      text,
    );
  }

  private quantified(symbol: "\\A", variables: readonly Term[], outer: Names, body: (names: Names) => Expr): Expr {
    const names = new Map(outer);
    const bounds = [...new Set(variables.map(({ sort }) => sortName(sort)))].map((sort): Bound => {
      const own = variables.filter((it) => sortName(it.sort) === sort);
      const written = own.map((it) => {
        const name = this.nameFor(it, names);
        names.set(it, named(name));
        return { name, span };
      });
      return { names: written, tuple: false, domain: this.domainOf(own[0].sort), span };
    });
    return bounds.length === 0 ? body(names) : { kind: "quantifier", symbol, bounds, body: body(names), span };
  }

  private domainOf(sort: Sort): Expr {
    if (sort.kind === "subsets") return op("SUBSET", this.domainOf(sort.base));
    return sort.kind === "tag" || sort === BOOL
      ? unprintable()
      : named(sort.kind === "int" ? this.integers : sortName(sort));
  }

  /** The initial of its set, or i, j, k for a number, and Q for a subset. */
  private nameFor({ sort }: Term, names: Names): string {
    const used = new Set([...names.values()].map((it) => printExpression(it)));
    const stems =
      sort.kind === "int"
        ? ["i", "j", "k"]
        : [sort.kind === "subsets" ? "Q" : (/[a-z]/i.exec(sortName(sort))?.[0] ?? "x").toLowerCase()];
    for (let n = 1; ; n++) {
      const name = stems.map((it) => (n === 1 ? it : `${it}${n}`)).find((it) => !used.has(it) && !this.isTaken(it));
      if (name) return name;
    }
  }
}

function unprintable(): never {
  throw new Unprintable();
}

function joined(symbol: string, parts: readonly Expr[]): Expr {
  return parts.reduce((a, b) => op(symbol, a, b));
}

/** `x \in Node /\ x = n` is `x = n`, as `n` is a member. */
function withoutImplied(conjuncts: readonly Term[]): Term[] {
  const implied = conjuncts.flatMap(({ op: own, args }) => {
    const { symbol, args: at } = args.find((it) => it.op === "apply") ?? TRUTH;
    const isEquation = own === "=" && args.some((it) => it.op === "variable" && it.sort.kind === "constant");
    const last =
      isEquation && symbol?.presence && conjunctsIn(substitute(symbol.presence, pairing(symbol.params, at))).at(-1);
    return last && last.op === "=" && last.args[0].sort.kind === "tag" ? last : [];
  });
  return conjuncts.filter((it) => !implied.includes(it));
}
