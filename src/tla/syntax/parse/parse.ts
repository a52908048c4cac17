/** TLA+ text to syntax trees: lexer, two token passes, parser, tree builder. A syntax error is an InputError. */
import { BufferedTokenStream, ListTokenSource } from "antlr4ng";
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
export function parseModule(source: Source): Module {
  const tokens = tokenizeModule(source);
  const tree = parserOf(tokens).wholeModule();
  return buildModule(tree.module(), { tokens, identifiers: identifiersOf(tokens) });
}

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
