/** Turns a flat sequence of operands and operators into a tree, by SANY's rules. */
import { InputError } from "../../diagnostic.js";
import type { Span } from "../../source.js";
import type { Expr } from "../ast.js";
import { type OperatorSymbol, symbolOf, tighterOf } from "../operators.js";
import { spanning } from "./tokens.js";

type Arm = { guard: Expr; value: Expr };

/** A construct that waits for its last operand. All but an operator reach as far right as they can. */
type Pending = { readonly at: Span } & (
  | { readonly kind: "operator"; readonly operator: OperatorSymbol; readonly operands: Expr[] }
  | { readonly kind: "case"; readonly arms: Arm[]; guard: Expr | undefined }
  | { readonly kind: "open"; readonly complete: (last: Expr, span: Span) => Expr }
);

/** Takes the parts of one expression from left to right. It does not recurse, so a chain may have any length. */
export class OperatorStack {
  private readonly pending: Pending[] = [];

  get depth(): number {
    return this.pending.length;
  }

  prefix(symbol: string, at: Span): void {
    this.pending.push({ kind: "operator", at, operator: symbolOf(symbol), operands: [] });
  }

  /** The head of IF, LET or a binder, up to its last operand. */
  open(at: Span, complete: (last: Expr, span: Span) => Expr): void {
    this.pending.push({ kind: "open", at, complete });
  }

  /** A label reaches as far as it can too, but must not change how the operators around it group. */
  label(at: Span, complete: (last: Expr, span: Span) => Expr): void {
    const outer = this.pending.at(-1);
    this.open(at, (last, span) => {
      if (outer?.kind === "operator" && last.kind === "operator") {
        const inner = symbolOf(last.symbol);
        if (inner.fixity !== "prefix" && tighterOf(outer.operator, inner) !== "right") {
          const hint = "Put the label and what it names in parentheses.";
          throw new InputError("syntax", "This label changes how the operators around it group.", at, hint);
        }
      }
      return complete(last, span);
    });
  }

  firstArm(guard: Expr, at: Span): void {
    this.pending.push({ kind: "case", at, arms: [], guard });
  }

  /** `value [] guard ->`, with no guard for OTHER. The arm goes to the innermost CASE that has no OTHER yet. */
  nextArm(value: Expr, guard: Expr | undefined, at: Span): void {
    for (let top = this.pending.at(-1); top; top = this.pending.at(-1)) {
      if (top.kind === "case" && top.guard) {
        top.arms.push({ guard: top.guard, value });
        top.guard = guard;
        return;
      }
      value = this.reduce(value);
    }
    const hint = "OTHER is the last arm, and under a bullet each `[]` stands right of the bullet.";
    throw new InputError("syntax", "This `[]` continues no CASE.", at, hint);
  }

  infix(left: Expr, symbol: string, at: Span): void {
    const operator = symbolOf(symbol);
    const operand = this.operandOf(operator, left, at);
    const top = this.pending.at(-1);
    if (top?.kind === "operator" && top.operator === operator && symbol === "\\X") top.operands.push(operand);
    else this.pending.push({ kind: "operator", at: operand.span, operator, operands: [operand] });
  }

  postfix(left: Expr, symbol: string, at: Span): Expr {
    const operand = this.operandOf(symbolOf(symbol), left, at);
    return { kind: "operator", symbol, operands: [operand], span: spanning(operand.span, at) };
  }

  finish(last: Expr): Expr {
    while (this.pending.length > 0) last = this.reduce(last);
    return last;
  }

  /** Applies the pending operators that bind tighter than the next one, and returns what is left for it. */
  private operandOf(next: OperatorSymbol, operand: Expr, at: Span): Expr {
    for (let top = this.pending.at(-1); top?.kind === "operator"; top = this.pending.at(-1)) {
      const tighter = tighterOf(top.operator, next);
      if (!tighter) throw conflict(top.operator, next, at);
      if (tighter === "right" || (top.operator === next && next.symbol === "\\X")) break;
      operand = this.reduce(operand);
    }
    return operand;
  }

  private reduce(last: Expr): Expr {
    const top = this.pending.pop() as Pending;
    const span = spanning(top.at, last.span);
    switch (top.kind) {
      case "operator":
        return { kind: "operator", symbol: top.operator.symbol, operands: [...top.operands, last], span };
      case "case":
        return top.guard
          ? { kind: "case", arms: [...top.arms, { guard: top.guard, value: last }], span }
          : { kind: "case", arms: top.arms, other: last, span };
      case "open":
        return top.complete(last, span);
    }
  }
}

function conflict(left: OperatorSymbol, right: OperatorSymbol, at: Span): InputError {
  const message =
    left === right
      ? `\`${left.symbol}\` does not chain: it is not associative.`
      : `\`${left.symbol}\` and \`${right.symbol}\` cannot be mixed: neither binds tighter than the other.`;
  const bullets = left.low === symbolOf("/\\").low ? " If these are bullets, line them up in one column." : "";
  return new InputError("precedence-conflict", message, at, `Add parentheses to say which comes first.${bullets}`);
}
