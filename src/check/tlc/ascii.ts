/** Spells a module's Unicode operators in ASCII, which is all that TLC 1.7.4 reads. */
import type { Source } from "../../tla/source.js";
import { textOf } from "../../tla/source.js";
import { type Patch, rewrite } from "../../tla/syntax/edit/rewrite.js";
import { TlaLexer as T } from "../../tla/syntax/generated/TlaLexer.js";
import { classify } from "../../tla/syntax/parse/classify.js";
import { layOut } from "../../tla/syntax/parse/layout.js";
import { type Token, tokenizeModule } from "../../tla/syntax/parse/tokens.js";

export function isUnicodeSymbol(token: Token): boolean {
  return token.type !== T.STRING && /\P{ASCII}/u.test(textOf(token));
}

/** Bulleted lists stay aligned. Comments and strings stay as they are, and so does a module without such operators. */
export function asciiModule(source: Source): string {
  const tokens = tokenizeModule(source);
  const symbols = tokens.filter(isUnicodeSymbol);
  const text = symbols.length === 0 ? source.text : rewrite(source, tokens, patchOf(source, symbols));
  // SANY skips a BOM above the header, but not one that joining two files left inside the module.
  return text.replace(/(?<!^)\uFEFF/g, "");
}

function patchOf(source: Source, symbols: readonly Token[]): Patch {
  const lists = new Map<number, number>();
  const firstBullets: Token[] = [];
  for (const token of layOut(classify(tokenizeModule(source)))) {
    if (token.type === T.BULLET && token.column !== firstBullets.at(-1)?.column) firstBullets.push(token);
    else if (token.type === T.LIST_END) lists.set((firstBullets.pop() as Token).start, token.end);
  }
  const replaced = new Map(symbols.map(({ start, end, text }) => [start, { end, text }]));
  return { replaced, lists, before: new Map(), after: new Map(), deleted: new Set(), bullets: new Map() };
}
