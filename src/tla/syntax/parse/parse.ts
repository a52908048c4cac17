/** TLA+ text to syntax trees: lexer, two token passes, parser, tree builder. A syntax error is an InputError. */

import { BufferedTokenStream, ListTokenSource } from "antlr4ng";
import { cached } from "../../cached.js";
import type { Source, Span } from "../../source.js";
import type { Expr, Module } from "../ast.js";
import { TlaParser } from "../generated/TlaParser.js";
import { unquoteString } from "../literals.js";
import { buildExpression } from "./build-expression.js";
import { buildModule } from "./build-module.js";
import { classify } from "./classify.js";
import { layOut } from "./layout.js";
import { StopAtFirstError } from "./syntax-error.js";
import { type Token, tokenize, tokenizeModule } from "./tokens.js";

/** Parses the first module of a source. Text above its header and below its `====` is ignored. */
export const parseModule = cached((source: Source): Module => {
  const tokens = tokenizeModule(source);
  const tree = parserOf(tokens).wholeModule();
  return buildModule(tree.module(), { tokens, identifiers: identifiersOf(tokens) });
});

/** Parses a range that holds exactly one expression. The tree's spans point into the same source. */
export function parseExpression(span: Span): Expr {
  return parseTokens(tokenize(span));
}

/** Parses the tokens of one expression, of which the last is EOF. */
export function parseTokens(tokens: readonly Token[]): Expr {
  return buildExpression(parserOf(tokens).wholeExpression().expression(), 0);
}

function parserOf(lexed: readonly Token[]): TlaParser {
  const tokens = layOut(classify(lexed));
  for (let i = 0; i < tokens.length; i++) tokens[i].tokenIndex = i;
  const parser = new TlaParser(new BufferedTokenStream(new ListTokenSource(tokens)));
  parser.errorHandler = new StopAtFirstError(tokens);
  return parser;
}

function identifiersOf(tokens: readonly Token[]): string[] {
  const seen = new Set<string>();
  for (const { type, text } of tokens) {
    if (type === TlaParser.NAME || type === TlaParser.LABEL) seen.add(text);
    else if (type === TlaParser.STRING) seen.add(unquoteString(text));
  }
  return [...seen];
}

/**
 * The section that starts with `---- KIND name ----` at or after `from`. It keeps its file and its line numbers. A
 * module runs to the end of the file, since its parser stops by itself; a cfg is without its two rules.
 */
export function sectionOf(source: Source, kind: "MODULE" | "CONFIG", name: string, from: number): Source | undefined {
  const { file, text } = source;
  const headers = [...text.matchAll(/^-{4,}[ \t]*(MODULE|CONFIG)[ \t]+(\w+)[ \t]*-{4,}/gm)];
  const header = headers.find((match) => match.index >= from && match[1] === kind && match[2] === name);
  if (header === undefined) return undefined;
  const start = kind === "MODULE" ? header.index : header.index + header[0].length;
  const rest = kind === "MODULE" ? text.slice(start) : text.slice(start).split(/^={4}/m, 1)[0];
  return { file, text: text.slice(0, start).replace(/[^\r\n]+/g, "") + rest };
}
