/** The first token pass: tells apart the tokens whose role depends on their neighbours, so that the grammar is LL(1). */

import { TlaLexer as T } from "../generated/TlaLexer.js";
import { pairBrackets } from "./brackets.js";
import type { Token } from "./tokens.js";
import { INFIX_TYPES, OPENING_BRACKETS, OPERAND_ENDS, OPERATOR_TOKEN_TYPES } from "./vocabulary.js";

const SELECTORS = new Set([...OPERATOR_TOKEN_TYPES, T.LANGLE, T.RANGLE, T.COLON, T.NUMBER]);
const BEFORE_ANY_WORD = new Set([T.DOT, T.HEADER, T.EXTENDS, T.INSTANCE]);
const BEFORE_STEP = new Set([...OPERAND_ENDS, T.PROOF, T.QED, T.OBVIOUS]);

/** An operator between one token of each set is named there, not applied. */
const BEFORE_OPERATOR_NAME = new Set([T.LPAREN, T.COMMA, T.GETS, T.WITH, T.DEF]);
const AFTER_OPERATOR_NAME = new Set([
  ...[T.RPAREN, T.COMMA, T.GETS, T.IN, T.STEP, T.DEFINITION, T.LOCAL, T.INSTANCE, T.THEOREM, T.ASSUME, T.ASSUMPTION],
  ...[T.CONSTANT, T.VARIABLE, T.RECURSIVE, T.USE, T.HIDE, T.HEADER, T.RULE, T.END],
]);

/** Changes the types of `tokens`, and returns them with a DEFINITION before each definition. */
export function classify(tokens: readonly Token[]): Token[] {
  markNames(tokens);
  const marked = markHeads(tokens, pairBrackets(tokens));
  markByPosition(marked);
  return marked;
}

/** Selectors after `!`, and keywords as the names of fields and modules. */
function markNames(tokens: readonly Token[]): void {
  for (let i = 1; i < tokens.length - 1; i++) {
    const token = tokens[i];
    const before = tokens[i - 1].type;
    if (before === T.BANG && SELECTORS.has(token.type)) token.type = T.SYMBOL;
    else if (BEFORE_ANY_WORD.has(before) || tokens[i + 1].type === T.MAPS_TO) {
      if (/^[A-Z]+_?$/.test(token.text)) token.type = T.NAME;
    }
  }
}

/** The constructs that are known only from a token further on: definitions, labels, records and fairness. */
function markHeads(tokens: readonly Token[], partners: Int32Array): Token[] {
  const typeAt = (index: number) => tokens[index]?.type ?? T.EOF;
  const skipBack = (last: number) =>
    typeAt(last) === T.RPAREN || typeAt(last) === T.RBRACKET ? partners[last] - 1 : last;

  const headEndingAt = (last: number): number => {
    if (typeAt(last) === T.POSTFIX) return last - 1;
    if (typeAt(last) !== T.NAME) return skipBack(last);
    if (INFIX_TYPES.has(typeAt(last - 1)) && typeAt(last - 2) === T.NAME) return last - 2;
    const prefixed = typeAt(last - 1) === T.PREFIX || typeAt(last - 1) === T.BOX;
    return prefixed && !BEFORE_OPERATOR_NAME.has(typeAt(last - 2)) ? last - 1 : last;
  };

  const afterSubscript = (first: number): number => {
    if (OPENING_BRACKETS.has(typeAt(first))) return partners[first] + 1;
    for (let at = first + 1; ; ) {
      if (typeAt(at) === T.BANG) at += 2;
      else if (typeAt(at) === T.LPAREN && [T.LPAREN, T.BANG].includes(typeAt(partners[at] + 1))) at = partners[at] + 1;
      else return at;
    }
  };

  const heads = new Set<number>();
  tokens.forEach((token, i) => {
    if (token.type === T.DEFINED_AS) {
      heads.add(headEndingAt(i - 1));
    } else if (token.type === T.DOUBLE_COLON) {
      const name = skipBack(i - 1);
      if (typeAt(name) !== T.NAME || typeAt(name - 1) === T.BANG) return;
      tokens[name].type = typeAt(i + 1) === T.ASSUME ? T.ASSUME_LABEL : T.LABEL;
    } else if (token.type === T.LBRACKET) {
      const separator = typeAt(i + 2);
      if (typeAt(i + 1) === T.NAME && (separator === T.MAPS_TO || separator === T.COLON))
        token.type = T.LBRACKET_RECORD;
    } else if (token.type === T.FAIRNESS) {
      const action = afterSubscript(i + 1);
      if (typeAt(action) === T.LPAREN) tokens[action].type = T.LPAREN_ACTION;
    }
  });

  const marked: Token[] = [];
  tokens.forEach((token, i) => {
    if (heads.has(i)) marked.push(token.marker(T.DEFINITION, token.start));
    marked.push(token);
  });
  return marked;
}

/** Operators and step numbers, which mean one thing after an operand and another where one is due. */
function markByPosition(tokens: readonly Token[]): void {
  let before: number = T.EOF;
  for (let i = 0; i < tokens.length - 1; i++) {
    const token = tokens[i];
    const after = tokens[i + 1].type;
    if (token.type === T.STEP) {
      if (after === T.QED) token.type = T.QED_STEP;
      else if (!BEFORE_STEP.has(before) && /\w$/.test(token.text)) token.type = T.SYMBOL;
    } else if (token.type === T.CASE && before === T.STEP) {
      token.type = T.STEP_CASE;
    } else if (OPERATOR_TOKEN_TYPES.has(token.type) && !OPERAND_ENDS.has(before)) {
      token.type = roleBeforeOperand(token, before, after);
    }
    before = token.type;
  }
}

function roleBeforeOperand(operator: Token, before: number, after: number): number {
  if (BEFORE_OPERATOR_NAME.has(before) && AFTER_OPERATOR_NAME.has(after)) return T.SYMBOL;
  if (operator.type === T.PREFIX || operator.type === T.BOX || operator.text === "-") return T.PREFIX;
  // The words `\land` and `\lor` are never bullets.
  if (isBulletShaped(operator)) return T.BULLET;
  return after === T.LPAREN || after === T.BANG ? T.SYMBOL : operator.type;
}

export function isBulletShaped({ text, start, end }: Token): boolean {
  return (text === "/\\" || text === "\\/") && end - start <= 2;
}
