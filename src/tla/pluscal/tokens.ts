/** Cuts an algorithm into the tokens of grammars/PlusCalParser.g4. An expression reaches to the first token that it cannot have. */

import type { Source } from "../source.js";
import { PlusCalParser as P } from "../syntax/generated/PlusCalParser.js";
import { TlaLexer as T } from "../syntax/generated/TlaLexer.js";
import { scanner, Token } from "../syntax/parse/tokens.js";
import { CLOSING_BRACKETS, OPENING_BRACKETS, OPERAND_ENDS } from "../syntax/parse/vocabulary.js";

const WORDS = [
  "algorithm",
  "assert",
  "await",
  "begin",
  "call",
  "define",
  "do",
  "either",
  "else",
  "elsif",
  "end",
  "fair",
  "goto",
  "if",
  "macro",
  "or",
  "print",
  "procedure",
  "process",
  "return",
  "then",
  "variables",
  "while",
  "with",
] as const;

export const KEYWORDS: ReadonlyMap<string, number> = new Map([
  ...WORDS.map((word) => [word, P[word.toUpperCase() as Uppercase<typeof word>]] as const),
  ...Object.entries({ skip: P.SKIP_, variable: P.VARIABLES, when: P.AWAIT }),
  ...Object.entries({ "(": P.LPAREN, ")": P.RPAREN, "{": P.LBRACE, "}": P.RBRACE, ",": P.COMMA, ";": P.SEMICOLON }),
  ...Object.entries({ ":": P.COLON, "+": P.PLUS, "-": P.MINUS, "=": P.EQUALS, "\\in": P.MEMBER }),
  ...Object.entries({ ":=": P.BECOMES, "||": P.ALSO }),
]);

const BEFORE_EXPRESSION = [P.EQUALS, P.MEMBER, P.BECOMES, P.AWAIT, P.ASSERT, P.PRINT];
const CONDITIONAL = [P.IF, P.ELSIF, P.WHILE];

/** An expression or a define block, with its TLA+ tokens. */
export class Compound extends Token {
  constructor(
    type: number,
    readonly parts: readonly Token[],
  ) {
    super(type, "", parts[0].source, parts[0].start, parts[parts.length - 1].end, parts[0].column);
  }
}

/** From the word after the `--` at `start` to the end of the algorithm, and then EOF. */
export function tokenizeAlgorithm(source: Source, start: number): Token[] {
  return new Tokenizer(scanner({ source, start: start + 2, end: source.text.length }, [";"])).run();
}

class Tokenizer {
  private readonly output: Token[] = [];
  private readonly ahead: Token[] = [];
  /** The braces that are open, in the C syntax. */
  private depth = 0;

  constructor(private readonly scan: () => Token) {}

  run(): Token[] {
    const { output } = this;
    while (!this.isAtEnd()) this.read();
    const last = output[output.length - 1];
    return [...output, last.marker(P.EOF, last.end)];
  }

  private isAtEnd(): boolean {
    const [before, last] = [-2, -1].map((i) => this.output.at(i)?.type);
    return last === P.EOF || (last === P.RBRACE && this.depth === 0) || (last === P.ALGORITHM && before === P.END);
  }

  private read(): void {
    const previous = this.output.at(-1)?.type;
    const isName = this.peek().type === T.NAME && !KEYWORDS.has(this.peek().text);
    const next = isName ? this.peek(1).text : "";
    if (previous !== P.GOTO && ["[", ".", ":="].includes(next)) {
      this.compound(P.TARGET, this.expression());
      return;
    }
    const type = this.take(isName ? (next === ":" ? P.LABEL : P.NAME) : undefined);
    const isC = this.depth > 0;
    if (type === P.LBRACE || type === P.RBRACE) this.depth += type === P.LBRACE ? 1 : -1;
    if (previous === P.END) return;
    if (type === P.DEFINE) this.definitions(isC);
    else if (BEFORE_EXPRESSION.includes(type) || (CONDITIONAL.includes(type) && !isC))
      this.compound(P.EXPRESSION, this.expression());
    else if (CONDITIONAL.includes(type) || (next === "(" && previous !== P.MACRO && previous !== P.PROCEDURE))
      this.arguments();
  }

  private peek(offset = 0): Token {
    while (this.ahead.length <= offset) this.ahead.push(this.scan());
    return this.ahead[offset];
  }

  /** A token that PlusCal does not have gets a type that no rule takes. */
  private take(given?: number): number {
    const { type: own, text, source, start, end, column } = this.peek();
    const type = own === T.EOF ? P.EOF : (given ?? KEYWORDS.get(text) ?? P.DEFINITIONS);
    this.output.push(new Token(type, text, source, start, end, column));
    this.ahead.shift();
    return type;
  }

  private compound(type: number, parts: readonly Token[]): void {
    if (parts.length > 0) this.output.push(new Compound(type, parts));
  }

  private arguments(): void {
    for (let separator = "("; this.peek().text === separator; separator = ",") {
      this.take();
      this.compound(P.EXPRESSION, this.expression());
    }
  }

  private definitions(isC: boolean): void {
    if (isC && this.peek().text === "{" && this.take()) this.depth++;
    const isEnd = (token: Token, depth: number) =>
      isC ? token.text === "}" && depth === 0 : token.text === "end" && this.peek(1).text === "define";
    const parts = this.until((token, depth) => token.text === ";" || isEnd(token, depth));
    if (parts.length > 0) this.compound(P.DEFINITIONS, parts);
    else this.output.push(this.peek().marker(P.DEFINITIONS, this.peek().start));
    if (this.peek().text === ";") this.ahead.shift();
  }

  private expression(): Token[] {
    // Between a quantifier and its colon, a comma is the expression's own.
    let binders = 0;
    let last: Token | undefined;
    return this.until((token, depth) => {
      const { type, text } = token;
      const [isField, isOperand] = [last?.type === T.DOT, last !== undefined && OPERAND_ENDS.has(last.type)];
      last = token;
      if (text === ";" || text === ":=") return true;
      if (depth > 0) return false;
      if (type === T.QUANTIFIER) binders++;
      if (type === T.COLON && binders > 0) binders--;
      if (type === T.NAME) return KEYWORDS.has(text) && !isField && isOperand;
      return (
        CLOSING_BRACKETS.has(type) ||
        text === "||" ||
        (type === T.COMMA && binders === 0) ||
        (text === "{" && isOperand)
      );
    });
  }

  /** `depth` counts the brackets that are open before the token. */
  private until(isEnd: (token: Token, depth: number) => boolean): Token[] {
    const parts: Token[] = [];
    for (let depth = 0; ![T.EOF, T.END].includes(this.peek().type) && !isEnd(this.peek(), depth); this.ahead.shift()) {
      const token = this.peek();
      depth += OPENING_BRACKETS.has(token.type) ? 1 : CLOSING_BRACKETS.has(token.type) ? -1 : 0;
      parts.push(token);
    }
    return parts;
  }
}
