/** Follows a formula inwards, to what gives it its value in one state, or on one step. */

import { locate } from "../../tla/diagnostic.js";
import { type Evaluator, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import type { Part, Surroundings } from "../../tla/model/closure.js";
import { close, open, openBinding, valuesBound, whole } from "../../tla/model/closure.js";
import { Flag, factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import type { Expr, ExprOf } from "../../tla/semantics/ir.js";
import { childrenOf, connective, isConnective } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import { formatUpTo } from "../../tla/values/inspect.js";
import { elementsOf } from "../../tla/values/sets.js";
import type { Value } from "../../tla/values/value.js";
import { FAILED, FALSE, TRUE } from "../../tla/values/value.js";

/** One link of the chain from a claim to the values that decide it. */
export interface Reason {
  /** On one line. */
  readonly expression: string;
  readonly value: string;
  /** The bound names and parameters around it, with their values. */
  readonly bindings: Readonly<Record<string, string>>;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** It explains the nearest one before it that has a lower depth. */
  readonly depth: number;
  /** Of a temporal formula: what the behaviour does. */
  readonly note?: string;
}

export interface Position {
  readonly bindings: Reason["bindings"];
  readonly depth: number;
}

/** The most reasons in all, operands of one junction that are followed, and choices of a quantifier that are tried. */
const MOST = { reasons: 60, operands: 4, choices: 200_000, valueLength: 2000 };

export class Reasons {
  readonly all: Reason[] = [];

  constructor(private readonly evaluator: Evaluator) {}

  /** Returns where the reasons for it go. A text that only repeats the one before is left out. */
  add({ span }: Expr, value: Value, at: Position, note?: string): Position {
    const expression = textOf(span)
      .replace(/\\\*.*|\(\*.*?\*\)/g, "")
      .replace(/\s+/g, " ")
      .trim();
    const { file, line, column } = locate(span);
    const last = this.all.at(-1);
    if (last?.expression === expression && last.depth < at.depth && note === undefined) return at;
    const text = formatUpTo(value, MOST.valueLength);
    if (this.all.length < MOST.reasons)
      this.all.push({ expression, value: text, ...at, file, line, column, ...(note && { note }) });
    return { ...at, depth: at.depth + 1 };
  }

  /** In the evaluator's states. A list of conjuncts and a LET are passed through in silence, as their text is long. */
  explain(part: Part, at: Position, value = this.valueOf(part)): undefined {
    if (value === FAILED || this.all.length >= MOST.reasons) return;
    const { expr, around } = part;
    const inner = (it: Expr): Part => ({ expr: it, around });
    const opened = open(part);
    if (opened !== undefined) {
      const isNamed = expr.kind === "call" || (expr.kind === "local" && expr.args.length > 0);
      const within = isNamed
        ? this.add(expr, value, at)
        : expr.kind === "let"
          ? this.withBound(opened, around, at)
          : at;
      return this.explain(opened, expr.kind === "call" ? this.withArguments(expr, around, within) : within, value);
    }
    if (expr.kind === "substituted") return this.explain(inner(expr.value), at, value);
    const operands = childrenOf(expr).map(inner);
    if (isConnective(expr, "and") || isConnective(expr, "or")) {
      if (value === (expr.op === "and" ? FALSE : TRUE))
        return this.explain(operands.find((it) => this.valueOf(it) === value) as Part, at, value);
      const within = this.add(expr, value, at);
      for (const operand of operands.slice(0, MOST.operands)) this.explain(operand, within);
      return;
    }
    const within = this.add(expr, value, at);
    if (expr.kind === "binding") {
      const isWitnessed = (expr.op === "forall" && value === FALSE) || (expr.op === "exists" && value === TRUE);
      const witness = isWitnessed ? this.witnessOf(expr, around, value) : undefined;
      if (witness) return this.explain(witness, this.withBound(witness, around, within), value);
      for (const { domain } of expr.binders) this.operand(inner(domain), within);
    } else if (isConnective(expr, "not") || isConnective(expr, "box") || isConnective(expr, "angle")) {
      this.explain(operands[0], within);
    } else if (isConnective(expr, "implies")) {
      this.explain(operands[this.valueOf(operands[0]) === FALSE ? 0 : 1], within);
    } else if (isConnective(expr, "if") || isConnective(expr, "case")) {
      const test = operands.findIndex((it, i) => i % 2 === 0 && i + 1 < operands.length && this.valueOf(it) === TRUE);
      this.explain(operands[test < 0 ? operands.length - 1 : test + 1], within);
    } else if (isConnective(expr, "unchanged")) {
      this.operand(operands[0], within);
      const after = this.valueOf(inner(connective("prime", [expr.args[0]], expr.span)));
      if (after !== FAILED) this.add(expr.args[0], after, within, "after the step");
    } else if (!isConnective(expr, "enabled") && !isConnective(expr, "prime") && !isSelection(expr)) {
      for (const operand of operands) this.operand(operand, within);
    }
  }

  /** The position with the names that a part has beyond those `around`. */
  withBound({ around: inner }: Part, around: Surroundings, at: Position): Position {
    const bound = inner
      .slice(around.length)
      .flatMap(({ local, value }) =>
        value.kind === "literal" ? [[local.name, formatUpTo(value.value, MOST.valueLength)]] : [],
      );
    return { ...at, bindings: { ...at.bindings, ...Object.fromEntries(bound) } };
  }

  withArguments({ definition, args }: ExprOf<"call">, around: Surroundings, at: Position): Position {
    const values = definition.params.flatMap((local, i) => {
      const value = local.arity === 0 ? this.valueOf({ expr: args[i], around }) : FAILED;
      return value === FAILED ? [] : { local, value: { kind: "literal", value, span: local.span } as const };
    });
    return this.withBound({ expr: definition.body, around: values }, [], at);
  }

  private operand(part: Part, at: Position): void {
    const value = this.valueOf(part);
    const { expr } = part;
    if (value === FAILED) return;
    const within = this.add(expr, value, at);
    // What is counted says more than the count.
    if (expr.kind === "builtin" && ["Cardinality", "Len"].includes(expr.name))
      this.operand({ ...part, expr: expr.args[0] }, within);
  }

  private valueOf(part: Part): Value {
    const expr = close(part);
    if (expr.kind === "operator" || has(factsOf(expr), Flag.temporal | IMPURE)) return FAILED;
    return orFailed(this.evaluator.compile(expr), NO_ARGUMENTS);
  }

  /** The body, with the first choice of its names for which it has this value. */
  private witnessOf(expr: ExprOf<"binding">, around: Surroundings, value: Value): Part | undefined {
    const { binders, body } = openBinding(expr, around);
    const run = this.evaluator.compile(close(body), { params: binders.flatMap(({ locals }) => locals) });
    const sets = binders.map(({ domain }) => elementsOf(this.valueOf(whole(domain))));
    let left = MOST.choices;
    const find = (args: readonly Value[], i: number): readonly Value[] | undefined => {
      if (i === binders.length) return left-- > 0 && orFailed(run, args) === value ? args : undefined;
      for (const element of sets[i]) {
        const found = left > 0 ? find([...args, ...valuesBound(binders[i], element)], i + 1) : undefined;
        if (found) return found;
      }
      return undefined;
    };
    const args = find([], 0);
    const bound = expr.binders
      .flatMap(({ locals }) => locals)
      .map((local, i) => ({
        local,
        value: { kind: "literal", value: args?.[i] ?? FAILED, span: local.span } as const,
      }));
    return args && { expr: expr.body, around: [...around, ...bound] };
  }
}

/** `flag[n]` is told by its own value. */
function isSelection(expr: Expr): boolean {
  return expr.kind === "builtin" && expr.name === "[]";
}
