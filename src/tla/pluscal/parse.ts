/** The text of an algorithm to its tree. */

import {
  BufferedTokenStream,
  DefaultErrorStrategy,
  ListTokenSource,
  type Parser,
  type ParserRuleContext,
  type TerminalNode,
} from "antlr4ng";
import type { Source, Span } from "../source.js";
import { textOf } from "../source.js";
import type { Expr, Name } from "../syntax/ast.js";
import type * as Tree from "../syntax/generated/PlusCalParser.js";
import { PlusCalParser as P } from "../syntax/generated/PlusCalParser.js";
import { symbolOf, tighterOf } from "../syntax/operators.js";
import { checkNesting } from "../syntax/parse/brackets.js";
import { firstToken, nameOf, required, spanOf, tokenOf } from "../syntax/parse/contexts.js";
import { parseTokens } from "../syntax/parse/parse.js";
import { describe } from "../syntax/parse/syntax-error.js";
import { spanning, type Token } from "../syntax/parse/tokens.js";
import { nodesOf } from "../syntax/tree.js";
import type { Algorithm, Block, Declaration, Label, Phrase, Routine, Statement } from "./ast.js";
import { pluscalError } from "./ast.js";
import { Compound, KEYWORDS, tokenizeAlgorithm } from "./tokens.js";

/** `start` is the offset of the `--` before `algorithm`. */
export function parseAlgorithm(source: Source, start: number): Algorithm {
  const tokens = tokenizeAlgorithm(source, start);
  requireShallow(tokens);
  for (const [i, token] of tokens.entries()) token.tokenIndex = i;
  const parser = new P(new BufferedTokenStream(new ListTokenSource(tokens)));
  parser.errorHandler = new Complaint();
  const tree = parser.algorithm();
  const [p, c] = [tree.pAlgorithm(), tree.cAlgorithm()];
  const body = p ?? required(c);
  const name = nameOf(tokenOf(tree.NAME()));
  const main = p ? p.pBlock() : c?.cBlock();
  const definitions = body.DEFINITIONS()?.symbol;
  const processes = (p ? p.pProcess() : required(c).cProcess()).map((process) => {
    const id = declarationOf(process.declaration());
    if (id.value === undefined)
      throw pluscalError("A process needs an identifier.", id.name.span, "Write P = id, or P \\in Set.");
    return { ...routineOf(process), name: id.name, params: [], id, fairness: fairnessOf(process.fairness()) };
  });
  const withSignature = (
    routine: Tree.PMacroContext | Tree.CMacroContext | Tree.PProcedureContext | Tree.CProcedureContext,
  ) => ({
    ...routineOf(routine),
    name: nameOf(tokenOf(routine.signature().NAME())),
    params: declarationsOf(routine.signature().declarations()),
  });
  const unnamed = { name: { ...name, name: "" }, params: [], variables: [], fairness: fairnessOf(body.fairness()) };
  return {
    name: name.name,
    span: { source, start, end: tokens[tokens.length - 1].end },
    isFair: tree.FAIR() !== null,
    variables: declarationsOf(body.variables()?.declarations()),
    definitions: definitions instanceof Compound ? definitionsOf(definitions) : undefined,
    macros: (p ? p.pMacro() : required(c).cMacro()).map(withSignature),
    procedures: (p ? p.pProcedure() : required(c).cProcedure()).map(withSignature),
    processes: main ? [{ ...unnamed, body: blockOf(main) }] : processes,
  };
}

const PHRASES = new Map([
  [P.SKIP_, "a statement"],
  [P.EXPRESSION, "an expression"],
  [P.NAME, "a name"],
  [P.TARGET, "an assignment"],
]);

class Complaint extends DefaultErrorStrategy {
  override sync(): void {}

  override reportError(parser: Parser): never {
    return this.recoverInline(parser);
  }

  override recoverInline(parser: Parser): never {
    const found = parser.getCurrentToken() as Token;
    const types = parser.getExpectedTokens().toArray();
    const spellings = types
      .flatMap((type) => [...KEYWORDS].find(([, it]) => it === type)?.[0] ?? [])
      .map((it) => `\`${it}\``);
    const expected = [...PHRASES].find(([type]) => types.includes(type))?.[1] ?? spellings.join(" or ");
    throw pluscalError(
      `Expected ${expected}, found ${describe(found)}.`,
      found,
      "Check for a missing semicolon, `end` or brace before it.",
    );
  }
}

/** The parser recurs for each open statement, and in the C syntax no token need close one. */
function requireShallow(tokens: readonly Token[]): void {
  const opening = [P.IF, P.ELSIF, P.WHILE, P.EITHER, P.WITH, P.LBRACE];
  let depth = 0;
  for (const [i, token] of tokens.entries()) {
    if (opening.includes(token.type) && tokens[i - 1]?.type !== P.END) checkNesting(++depth, token);
    else if (token.type === P.END || token.type === P.RBRACE || token.type === P.LABEL) depth = Math.max(0, depth - 2);
  }
}

function routineOf(
  tree: { variables?(): Tree.VariablesContext | null } & (
    | { pBlock(): Tree.PBlockContext }
    | { cBlock(): Tree.CBlockContext }
  ),
): Pick<Routine, "variables" | "body"> {
  return {
    variables: declarationsOf(tree.variables?.()?.declarations()),
    body: blockOf("pBlock" in tree ? tree.pBlock() : tree.cBlock()),
  };
}

function fairnessOf(tree: Tree.FairnessContext | null): Routine["fairness"] {
  return tree ? (tree.PLUS() ? "SF" : "WF") : undefined;
}

function declarationsOf(tree?: Tree.DeclarationsContext | null): Declaration[] {
  return tree?.declaration().map(declarationOf) ?? [];
}

function declarationOf(tree: Tree.DeclarationContext): Declaration {
  const value = tree.EXPRESSION();
  return {
    name: nameOf(tokenOf(tree.NAME())),
    isMember: tree.MEMBER() !== null,
    value: value ? phraseOf(value) : undefined,
  };
}

function blockOf(tree: Tree.PBlockContext | Tree.CBlockContext): Block {
  const statements =
    "pStatement" in tree ? tree.pStatement().flatMap(statementsOf) : tree.cStatement().flatMap(statementsOf);
  return statements.flatMap((statement, i): Statement[] => {
    const isTail = (it?: Statement) => it?.label === undefined && (it?.kind === "return" || it?.kind === "goto");
    const next = statements[i + 1];
    if (statement.kind === "call" && isTail(next))
      return [
        { ...statement, span: spanning(statement.span, next.span), after: next.kind === "goto" ? next.to : "return" },
      ];
    return statements[i - 1]?.kind === "call" && isTail(statement) ? [] : [statement];
  });
}

/** Several, for a block in braces. */
function statementsOf(tree: Tree.PStatementContext | Tree.CStatementContext): Block {
  const [first, ...rest] = unlabelled(tree);
  const written = tree.label();
  if (written === null) return [first, ...rest];
  const label: Label = { ...nameOf(firstToken(written)), modifier: (written.PLUS() ?? written.MINUS())?.getText() };
  if (first.label) throw pluscalError("This statement has two labels.", first.label.span);
  return [{ ...first, label }, ...rest];
}

function unlabelled(tree: Tree.PStatementContext | Tree.CStatementContext): Block {
  const [simple, braces] = [tree.simple(), "cBlock" in tree ? tree.cBlock() : null];
  if (simple) return [simpleOf(simple)];
  if (braces) return blockOf(braces);
  const blocks = "pBlock" in tree ? tree.pBlock().map(blockOf) : tree.cStatement().map(statementsOf);
  const tests = [tree.EXPRESSION() ?? []].flat().map(phraseOf);
  const keyword = (tree.children[tree.label() ? 1 : 0] as TerminalNode).symbol as Token;
  const span = spanning(keyword, withoutSemicolon(tree));
  if (keyword.type === P.WHILE) return [{ kind: "while", value: tests[0], blocks, span }];
  if (keyword.type === P.EITHER) return [{ kind: "either", blocks, span }];
  if (keyword.type === P.IF)
    return tests.reduceRight<Block>(
      (otherwise, value, i) => [{ kind: "if", value, blocks: [blocks[i], otherwise], span }],
      blocks[tests.length] ?? [],
    );
  return declarationsOf(tree.declarations()).reduceRight<Block>((body, bound) => {
    if (bound.value === undefined)
      throw pluscalError(`Give ${bound.name.name} a value with = or \\in.`, bound.name.span);
    return [{ kind: "with", bound, blocks: [body], span }];
  }, blocks[0]);
}

function withoutSemicolon({ children, stop }: ParserRuleContext): Span {
  const before = children.at(-2);
  return stop?.type === P.SEMICOLON && before && "symbol" in before ? (before.symbol as Token) : (stop as Token);
}

function simpleOf(tree: Tree.SimpleContext): Statement {
  const [span, { type }, values] = [spanOf(tree), firstToken(tree), tree.EXPRESSION().map(phraseOf)];
  const name = (): Name => nameOf(tokenOf(required(tree.NAME())));
  if (type === P.TARGET)
    return {
      kind: "assign",
      span,
      assignments: tree.TARGET().map((it, i) => ({ target: phraseOf(it), value: values[i] })),
    };
  if (type === P.GOTO) return { kind: "goto", span, to: name() };
  if (type === P.CALL || type === P.NAME)
    return { kind: type === P.CALL ? "call" : "macro", span, name: name(), args: values };
  if (type === P.RETURN || type === P.SKIP_) return { kind: type === P.RETURN ? "return" : "skip", span };
  return { kind: type === P.AWAIT ? "await" : type === P.ASSERT ? "assert" : "print", span, value: values[0] };
}

function phraseOf(terminal: TerminalNode): Phrase {
  const { parts } = terminal.symbol as Compound;
  const last = parts[parts.length - 1];
  const expr = parseTokens([...parts, last.marker(P.EOF, last.end)]);
  const names = new Set(nodesOf(expr).flatMap(({ kind, span }) => (kind === "name" ? span.start : [])));
  return { words: wordsOf(parts, ({ start }) => names.has(start)), isLoose: isLoose(expr) };
}

/** The block is parsed as part of the translation, and nothing in it is renamed. */
function definitionsOf({ parts }: Compound): Phrase {
  return { words: wordsOf(parts, () => false), isLoose: false };
}

function wordsOf(tokens: readonly Token[], isName: (token: Token) => boolean): Phrase["words"] {
  let line = 0;
  return tokens.map((token, i) => {
    const { source, start, column } = token;
    line += source.text.slice(tokens[i - 1]?.end ?? start, start).split(/\r\n?|\n/).length - 1;
    return {
      text: textOf(token),
      span: spanning(token),
      line,
      column,
      isName: isName(token) && /^\w+$/.test(token.text),
    };
  });
}

function isLoose(expr: Expr): boolean {
  return (
    expr.kind === "junction" ||
    (expr.kind === "operator" && tighterOf(symbolOf("="), symbolOf(expr.symbol)) !== "right")
  );
}
