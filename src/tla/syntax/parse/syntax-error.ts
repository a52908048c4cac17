/** Stops the parser at its first error, and says in plain words what it expected. */
import { DefaultErrorStrategy, type Parser } from "antlr4ng";
import { InputError } from "../../diagnostic.js";
import { textOf } from "../../source.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import type { Token } from "./tokens.js";
import { WORDS } from "./vocabulary.js";

/** If the first of these is among the expected token types, the phrase stands for them all. */
const PHRASES: ReadonlyMap<number, string> = new Map([
  [T.STRING, "an expression"],
  [T.END, "a definition, a declaration or `====`"],
  [T.DEFINITION, "a definition"],
  [T.NAME, "a name"],
  [T.EOF, "the end of the expression"],
  [T.LIST_END, "an operator or the next bullet"],
  [T.QED_STEP, "a proof step or QED"],
  [T.RULE, "`----`"],
  [T.LPAREN_ACTION, "an action in parentheses"],
  [T.INFIX, "an operator"],
  [T.NUMBER, "a number"],
]);

export class StopAtFirstError extends DefaultErrorStrategy {
  constructor(private readonly tokens: readonly Token[]) {
    super();
  }

  /** The default computes follow sets before every loop, in order to recover. */
  override sync(): void {}

  override reportError(parser: Parser): never {
    return this.recoverInline(parser);
  }

  override recoverInline(parser: Parser): never {
    const at = parser.getCurrentToken().tokenIndex;
    const found =
      this.tokens.find((token, i) => i >= at && token.end > token.start) ?? this.tokens[this.tokens.length - 1];
    const expected = describeExpected(parser.getExpectedTokens().toArray());
    const { type } = this.tokens[at];
    const shown = type === T.DEFINITION ? "the start of a definition" : describe(found);
    const where = type === T.LIST_END && found.type !== T.EOF ? " outside the bulleted item" : "";
    throw new InputError("syntax", `Expected ${expected}, found ${shown}${where}.`, found, this.hint(at, found));
  }

  private hint(at: number, found: Token): string {
    if (this.tokens[at].type === T.LIST_END && found.type !== T.EOF) {
      return "Finish the bulleted item before it. If it belongs to that item, indent it further than the bullet.";
    }
    if (this.tokens[at].type === T.DEFINITION) return "Finish what comes before it, or write `=` to compare.";
    if (this.tokens[this.afterHead(at)]?.type === T.EQUALS && found.type === T.NAME) {
      return "Write `==` to define a name, or add the missing operator before it.";
    }
    if (found.type !== T.NAME && /^[A-Z]+$/.test(found.text)) {
      return `${found.text} is a keyword of TLA+, so it cannot be a name. Check what comes before it.`;
    }
    return "Check for something missing or left over just before it.";
  }

  /** The index after a name and the parameters or bounds that follow it. */
  private afterHead(at: number): number {
    const next = this.tokens[at + 1]?.type;
    const closer = next === T.LPAREN ? T.RPAREN : next === T.LBRACKET ? T.RBRACKET : undefined;
    if (closer === undefined) return at + 1;
    let depth = 0;
    const closes = (type: number) => (type === next ? ++depth : type === closer ? --depth : depth) === 0;
    return this.tokens.findIndex(({ type }, i) => i > at && closes(type)) + 1;
  }
}

/** A token as a message shows it. */
export function describe(token: Token): string {
  if (token.type === T.EOF) return "the end of the text";
  return token.type === T.END ? "`====`" : quote(textOf(token));
}

function quote(text: string): string {
  return /^[A-Z]{2,}$/.test(text) ? text : `\`${text.length > 40 ? `${text.slice(0, 40)}...` : text}\``;
}

function describeExpected(types: readonly number[]): string {
  for (const [type, phrase] of PHRASES) if (types.includes(type)) return phrase;
  const words = [...WORDS.values()];
  const spellings = types.flatMap((type) => words.find((word) => word.type === type)?.text ?? []).map(quote);
  const last = spellings.pop();
  return spellings.length > 0 ? `${spellings.join(", ")} or ${last}` : `${last}`;
}
