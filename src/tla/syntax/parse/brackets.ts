import { InputError, locate } from "../../diagnostic.js";
import type { Span } from "../../source.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import type { Token } from "./tokens.js";
import { CLOSING_BRACKETS, OPENING_BRACKETS } from "./vocabulary.js";

/** How deep constructs may nest. A list, or a chain such as `a + b + c`, is one level however long it is. */
const MAX_NESTING = 256;

export function checkNesting(depth: number, place: Span): void {
  if (depth <= MAX_NESTING) return;
  const message = `This is nested more than ${MAX_NESTING} levels deep, which is the limit.`;
  throw new InputError("nesting-too-deep", message, place, "Move inner parts into definitions of their own.");
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<<": ">>" };

/** At the index of each bracket, the index of its partner. Refuses brackets that do not pair up. */
export function pairBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length);
  const open: number[] = [];
  const depths = new Int32Array(tokens.length);
  tokens.forEach((token, index) => {
    if (OPENING_BRACKETS.has(token.type)) {
      // A subscript is nested in the bracket that has just closed.
      const isSubscript = index > 0 && [T.RBRACKET_SUB, T.RANGLE_SUB].includes(tokens[index - 1].type);
      const outer = isSubscript ? partners[index - 1] : open.at(-1);
      depths[index] = outer === undefined ? 1 : depths[outer] + 1;
      checkNesting(depths[index], token);
      open.push(index);
    } else if (CLOSING_BRACKETS.has(token.type)) {
      const partner = open.pop();
      if (partner === undefined || tokens[partner].text !== CLOSING_BRACKETS.get(token.type)) {
        const closesOuter = open.some((outer) => tokens[outer].text === CLOSING_BRACKETS.get(token.type));
        if (partner !== undefined && closesOuter) throw unclosed(tokens[partner]);
        throw unopened(token, partner === undefined ? undefined : tokens[partner]);
      }
      partners[partner] = index;
      partners[index] = partner;
    } else if ((token.type === T.END || token.type === T.EOF) && open.length > 0) {
      throw unclosed(tokens[open[open.length - 1]]);
    }
  });
  return partners;
}

function unclosed(opener: Token): InputError {
  const hint = `Add the \`${CLOSERS[opener.text]}\` that ends it.`;
  return new InputError("syntax", `This \`${opener.text}\` is never closed.`, opener, hint);
}

function unopened(closer: Token, opener: Token | undefined): InputError {
  const message = opener
    ? `Expected \`${CLOSERS[opener.text]}\` to close the \`${opener.text}\` of line ${locate(opener).line}, found \`${closer.text}\`.`
    : `This \`${closer.text}\` closes nothing.`;
  return new InputError("syntax", message, closer, "Check that the brackets pair up.");
}
