/** Replaces what SMT-LIB lacks by new functions with axioms: CHOOSE, sets that are given by their members, and `%` of an unknown. */

import { cached } from "../../tla/cached.js";
import type { Vocabulary } from "../encode/vocabulary.js";
import type { FunctionSymbol, Sort } from "../logic/sorts.js";
import {
  and,
  applied,
  arithmetic,
  atMost,
  eq,
  exists,
  forall,
  implies,
  less,
  numeral,
  pairing,
  rebuilt,
  substitute,
  type Term,
  variable,
} from "../logic/terms.js";
import { abstracted, patternOf } from "../logic/walk.js";

export class Lifter {
  readonly axioms: Term[] = [];
  private readonly symbols = new Map<string, FunctionSymbol>();

  constructor(private readonly vocabulary: Vocabulary) {}

  readonly lifted = cached((written: Term): Term => {
    const term = rebuilt(written, written.args.map(this.lifted));
    if (term.op === "mod" && term.args[1].op !== "number") return this.remainder(term);
    if (term.op !== "choose" && term.op !== "comprehension") return term;
    // All that it reads from outside is an argument, so that equal arguments give one value.
    const { body: pattern, variables, values } = abstracted(term, () => true);
    const [params, args] = [
      [...new Set([...variables, ...pattern.free])],
      [...values, ...pattern.free.filter((it) => !variables.includes(it))],
    ];
    const [bound, body] = pattern.args;
    const symbol = this.symbol(term.op, patternOf(pattern, params), params, term.sort, (value) =>
      term.op === "choose"
        ? implies(exists([bound], body), substitute(body, pairing([bound], [value])))
        : forall([bound], eq(this.vocabulary.subsetsOf(term.sort).has(value, bound), body)),
    );
    return applied(symbol, args);
  });

  private remainder({ args, sort }: Term): Term {
    const [a, b] = [variable(sort), variable(sort)];
    const zero = numeral(0);
    const isRemainder = (it: Term) => and(atMost(zero, it), less(it, b));
    const near = [a, arithmetic("+", a, b), arithmetic("-", a, b)];
    const axiom = (value: Term) =>
      implies(less(zero, b), and(isRemainder(value), ...near.map((it) => implies(isRemainder(it), eq(value, it)))));
    return applied(this.symbol("remainder", "%", [a, b], sort, axiom), args);
  }

  private symbol(
    stem: string,
    key: string,
    params: readonly Term[],
    result: Sort,
    axiom: (value: Term) => Term,
  ): FunctionSymbol {
    let symbol = this.symbols.get(key);
    if (symbol === undefined) {
      symbol = { name: `${stem}!${this.symbols.size}`, params, result, role: "parameter" };
      this.symbols.set(key, symbol);
      this.axioms.push(forall(params, axiom(applied(symbol, params))));
    }
    return symbol;
  }
}
