/** Reads our own tokens and spans out of ANTLR's parse tree. */
import type { ParserRuleContext, TerminalNode } from "antlr4ng";
import type { Span } from "../../source.js";
import type { Name } from "../ast.js";
import type { NamesContext } from "../generated/TlaParser.js";
import { spanning, type Token } from "./tokens.js";

export function firstToken(context: ParserRuleContext): Token {
  return context.start as Token;
}

export function tokenOf(terminal: TerminalNode): Token {
  return terminal.symbol as Token;
}

export function spanOf(context: ParserRuleContext): Span {
  return spanning(context.start as Token, context.stop as Token);
}

export function nameOf(token: Token): Name {
  return { name: token.text, span: spanning(token) };
}

export function namesOf(context: NamesContext | null): Name[] {
  return context?.NAME().map((name) => nameOf(tokenOf(name))) ?? [];
}

/** A child that the generated types make optional, in an alternative where the grammar requires it. */
export function required<Child>(child: Child | null): Child {
  if (child === null) throw new Error("the tree builder disagrees with the grammar");
  return child;
}
