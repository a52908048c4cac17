/** Runs the lexer, and gives its tokens their types, their offsets and their columns as SANY counts them. */
import { type Token as AntlrToken, CharStream } from "antlr4ng";
import { InputError } from "../../diagnostic.js";
import type { Source, Span } from "../../source.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import { checkNesting } from "./brackets.js";
import { WORDS } from "./vocabulary.js";

const TAB_STOP = 8;
const LONGEST_SPELLING = "\\sqsubseteq".length;

export class Token implements AntlrToken, Span {
  readonly line = 0;
  readonly channel = 0;
  readonly tokenSource = null;
  readonly inputStream = null;
  tokenIndex = -1;

  constructor(
    public type: number,
    /** The canonical spelling. */
    readonly text: string,
    readonly source: Source,
    readonly start: number,
    readonly end: number,
    /** From 0, in code points, with tabs expanded. */
    readonly column: number,
  ) {}

  get stop(): number {
    return this.end - 1;
  }

  /** A token without text at an offset. */
  marker(type: number, offset: number): Token {
    return new Token(type, "", this.source, offset, offset, this.column);
  }
}

/** From the start of one span to the end of another. */
export function spanning(first: Span, last: Span = first): Span {
  return { source: first.source, start: first.start, end: last.end };
}

/** The tokens of a range, and then EOF. */
export function tokenize(span: Span): Token[] {
  const next = scanner(span);
  const tokens = [next()];
  while (tokens[tokens.length - 1].type !== T.EOF) tokens.push(next());
  return tokens;
}

/** The tokens from the first module header to the `====` that matches it, and then EOF. */
export function tokenizeModule(source: Source): Token[] {
  const start = source.text.search(/(?<!-)-{4,}[ \t]*MODULE/);
  if (start < 0) {
    const hint = "Start the module with a line such as `---- MODULE Name ----`.";
    throw new InputError("syntax", "There is no module header.", source.file, hint);
  }
  const next = scanner({ source, start, end: source.text.length });
  const tokens: Token[] = [];
  const headers: Token[] = [];
  do {
    const token = next();
    tokens.push(token);
    if (token.type === T.HEADER) checkNesting(headers.push(token), token);
    else if (token.type === T.END) headers.pop();
    else if (token.type === T.EOF) {
      const hint = "End the module with a line of four or more `=`.";
      throw new InputError("syntax", "The module has no closing `====`.", token, hint);
    }
  } while (headers.length > 0);
  const last = tokens[tokens.length - 1];
  tokens.push(last.marker(T.EOF, last.end));
  return tokens;
}

/** Gives one token after another. `foreign` are signs that TLA+ lacks, such as the semicolon of PlusCal. */
export function scanner({ source, start: base, end: limit }: Span, foreign: readonly string[] = []): () => Token {
  // ANTLR counts code points. With no surrogate pair left to join, its offsets are those of UTF-16.
  const text = source.text.slice(base, limit).replace(/[\uD800-\uDFFF]/g, "\uFFFD");
  // The lexer cannot go back once it has met the end, so no token may touch that.
  const input = CharStream.fromString(`${text}\n`);
  const lexer = new T(input);
  const columnAt = columnCounter(source.text, base);
  return () => {
    let raw = lexer.nextToken();
    while (raw.type === T.COMMENT) {
      const comment = { source, start: base + raw.start, end: base + raw.stop + 1 };
      raw = lexer.nextToken();
      if (raw.type === T.EOF && lexer.mode !== T.DEFAULT_MODE) {
        const hint = "Close it with `*)`. Comments nest, so each `(*` inside it needs its own.";
        throw new InputError("syntax", "This comment is never closed.", comment, hint);
      }
    }
    if (raw.type === T.EOF) return new Token(T.EOF, "", source, limit, limit, columnAt(limit));
    const start = base + raw.start;
    let spelling = source.text.slice(start, base + raw.stop + 1);
    if ((raw.type === T.SIGN && !foreign.includes(spelling)) || raw.type === T.NAME) {
      spelling = (raw.type === T.SIGN ? knownSign : knownName)(spelling, source, start);
      input.seek(raw.start + spelling.length);
    }
    const word = WORDS.get(spelling);
    const end = start + spelling.length;
    return new Token(word?.type ?? raw.type, word?.text ?? spelling, source, start, end, columnAt(start));
  };
}

/** The start of a word that is one token: `WF_vars` is two. */
function knownName(text: string, source: Source, start: number): string {
  if (/^[WS]F_(?![WS]F_)/.test(text)) return text.slice(0, 3);
  if (text === "_" || /[a-zA-Z]/.test(text)) return text;
  const place = { source, start, end: start + text.length };
  throw new InputError("syntax", "A name needs a letter.", place, "Add one, or write a number with digits only.");
}

/** The longest start of `text` that is a token. */
function knownSign(text: string, source: Source, start: number): string {
  // `I!!!(a, b)` selects the operator `!!`.
  if (text === "!!!") return "!";
  for (let length = Math.min(text.length, LONGEST_SPELLING); length > 0; length--) {
    if (WORDS.has(text.slice(0, length))) return text.slice(0, length);
  }
  const place = { source, start, end: start + 1 };
  if (text === '"') {
    const hint = 'Close it on the same line. The escapes are \\", \\\\, \\t, \\n, \\f and \\r.';
    throw new InputError("syntax", "This string is never closed, or has an unknown escape.", place, hint);
  }
  const point = source.text.codePointAt(start) ?? 0;
  const code = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  const character = String.fromCodePoint(point);
  const shown = /[\p{C}\p{Z}]/u.test(character) ? code : `\`${character}\` (${code})`;
  const undecoded = point === 0xfffd || point === 0;
  const hint = undecoded
    ? "The file seems to be in another encoding. Save it as UTF-8."
    : "Remove it, or put it in a string or a comment.";
  throw new InputError("syntax", `The character ${shown} has no meaning in TLA+.`, place, hint);
}

/** Gives the column of each offset that it is asked for. The offsets start at `from` and must not decrease. */
export function columnCounter(text: string, from: number): (offset: number) => number {
  let at = from;
  while (at > 0 && text[at - 1] !== "\n" && text[at - 1] !== "\r") at--;
  let column = 0;
  return (offset) => {
    for (; at < offset; at++) {
      const unit = text.charCodeAt(at);
      if (unit === 10 || unit === 13) column = 0;
      else if (unit === 9) column += TAB_STOP - (column % TAB_STOP);
      else if (unit !== 0xfeff && (unit < 0xdc00 || unit > 0xdfff)) column++;
    }
    return column;
  };
}
