/**
 * The second token pass: reads the columns of bullets, so that the grammar is context-free. A bulleted list ends at the
 * first token that is not right of its bullets, or that belongs to a construct around it, such as a comma or THEN. So
 * the pass keeps a stack of what is open. It refuses nothing that is malformed: the parser does, and says why.
 */

import { TlaLexer as T } from "../generated/TlaLexer.js";
import { checkNesting } from "./brackets.js";
import { isBulletShaped } from "./classify.js";
import type { Token } from "./tokens.js";
import { CLOSING_BRACKETS, INFIX_TYPES, OPENING_BRACKETS, OPERAND_ENDS } from "./vocabulary.js";

interface Open {
  /** Where its first token is in the input. */
  readonly index: number;
  /** The token type that it waits for. A list, and a CASE after an arrow, wait for nothing and can end anywhere. */
  awaits: number | undefined;
  /** The first bullet of the innermost list: this one, or one around it. */
  readonly bullet: Token | undefined;
}

const AWAITED: ReadonlyMap<number, number> = new Map([
  [T.IF, T.ELSE],
  [T.LET, T.IN],
  [T.CASE, T.ARROW],
  [T.QUANTIFIER, T.COLON],
  [T.CHOOSE, T.COLON],
  [T.LAMBDA, T.COLON],
  ...[...OPENING_BRACKETS].map((bracket): [number, number] => [bracket, T.RPAREN]),
]);

/** Only after one of these is an ASSUME nested in another. */
const BEFORE_HYPOTHESIS = new Set([T.ASSUME, T.COMMA, T.DOUBLE_COLON]);

/** What an expression can go on with after an operand. */
const CONTINUATIONS = new Set([
  ...INFIX_TYPES,
  ...[T.POSTFIX, T.DOT, T.BANG, T.LBRACKET, T.LPAREN, T.LPAREN_ACTION, T.DOUBLE_COLON, T.BULLET, T.BOX],
]);

/** Changes the types of `tokens`, and returns them with a LIST_END after each bulleted list. */
export function layOut(tokens: readonly Token[]): Token[] {
  const pass = new Layout(tokens);
  for (let index = 0; index < tokens.length; index++) pass.read(index);
  return pass.output;
}

class Layout {
  readonly output: Token[] = [];
  private readonly stack: Open[] = [];

  constructor(private readonly tokens: readonly Token[]) {}

  read(index: number): void {
    const token = this.tokens[index];
    const afterOperand = index > 0 && OPERAND_ENDS.has(this.tokens[index - 1].type);
    if (this.endListsLeftOf(token)) {
      token.type = T.BULLET;
    } else {
      if (afterOperand && !CONTINUATIONS.has(token.type)) this.endWhile((open) => open.awaits === undefined);
      this.track(token, index);
    }
    this.output.push(token);
  }

  /** Ends the lists that the token is not inside of. Says whether it is the next bullet of one. */
  private endListsLeftOf(token: Token): boolean {
    for (let bullet = this.top?.bullet; bullet && token.column <= bullet.column; bullet = this.top?.bullet) {
      this.endWhile((open) => this.tokens[open.index] !== bullet);
      if (token.column === bullet.column && token.text === bullet.text && token.type === T.INFIX) {
        if (isBulletShaped(token)) return true;
      }
      this.end();
    }
    return false;
  }

  private track(token: Token, index: number): void {
    const isHypothesis = token.type === T.ASSUME && BEFORE_HYPOTHESIS.has(this.tokens[index - 1]?.type);
    const awaits = isHypothesis ? T.PROVE : AWAITED.get(token.type);
    if (awaits !== undefined || token.type === T.BULLET) {
      const bullet = token.type === T.BULLET ? token : this.top?.bullet;
      checkNesting(this.stack.push({ index, awaits, bullet }), token);
      return;
    }
    if (token.type === T.BOX) this.endWhile((open) => this.tokens[open.index].type === T.BULLET);
    const top = this.top;
    if (!top) return;
    if (token.type === T.BOX && top.awaits === undefined) top.awaits = T.ARROW;
    else if (top.awaits !== (CLOSING_BRACKETS.has(token.type) ? T.RPAREN : token.type)) this.refine(top.index, token);
    else if (token.type === T.ARROW && this.tokens[index - 1].type !== T.OTHER) top.awaits = undefined;
    else this.end();
  }

  /** Tells what a bracket opens from a separator that stands directly in it. */
  private refine(index: number, separator: Token): void {
    const bracket = this.tokens[index];
    if (bracket.type === T.LBRACKET && separator.type === T.MAPS_TO) {
      bracket.type = T.LBRACKET_FUNCTION;
    } else if (bracket.type === T.LBRACE && separator.type === T.COLON && this.startsBinder(index + 1)) {
      bracket.type = T.LBRACE_FILTER;
    } else if (bracket.type === T.LPAREN && separator.type === T.COMMA) {
      const before = this.tokens[index - 1];
      if (before?.type === T.PREFIX && before.text === "-") before.type = T.SYMBOL;
    }
  }

  /** Whether `x \in` or `<<x, y>> \in` starts here. */
  private startsBinder(index: number): boolean {
    const typeAt = (offset: number) => this.tokens[index + offset]?.type;
    if (typeAt(0) !== T.LANGLE) return typeAt(0) === T.NAME && typeAt(1) === T.MEMBER;
    let at = 1;
    while (typeAt(at) === T.NAME && typeAt(at + 1) === T.COMMA) at += 2;
    return typeAt(at) === T.NAME && typeAt(at + 1) === T.RANGLE && typeAt(at + 2) === T.MEMBER;
  }

  private get top(): Open | undefined {
    return this.stack.at(-1);
  }

  private endWhile(shouldEnd: (open: Open) => boolean): void {
    for (let open = this.top; open && shouldEnd(open); open = this.top) this.end();
  }

  private end(): void {
    const open = this.stack.pop();
    if (!open || this.tokens[open.index].type !== T.BULLET) return;
    const last = this.output[this.output.length - 1];
    this.output.push(last.marker(T.LIST_END, last.end));
  }
}
