/** Reads a TLC configuration file, with the TLA+ lexer and, for values, the TLA+ parser. */

import { InputError } from "../../diagnostic.js";
import { type Source, textOf } from "../../source.js";
import type { Expr, Name } from "../ast.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import { pairBrackets } from "../parse/brackets.js";
import { nameOf } from "../parse/contexts.js";
import { parseTokens } from "../parse/parse.js";
import { describe } from "../parse/syntax-error.js";
import { spanning, type Token, tokenize } from "../parse/tokens.js";
import { OPENING_BRACKETS, OPERAND_ENDS, OPERATOR_TOKEN_TYPES } from "../parse/vocabulary.js";
import { closestName } from "../spelling.js";
import { mapChildren } from "../tree.js";
import { type Assignment, type Config, isPlainValue } from "./config.js";

type Single = "specification" | "init" | "next" | "symmetry" | "view" | "alias";
type List = "invariants" | "properties" | "constraints" | "actionConstraints" | "postconditions";

const SINGLES = new Map<string, Single>([
  ["SPECIFICATION", "specification"],
  ["INIT", "init"],
  ["NEXT", "next"],
  ["SYMMETRY", "symmetry"],
  ["VIEW", "view"],
  ["ALIAS", "alias"],
]);

const LISTS = new Map<string, List>([
  ["INVARIANT", "invariants"],
  ["INVARIANTS", "invariants"],
  ["PROPERTY", "properties"],
  ["PROPERTIES", "properties"],
  ["CONSTRAINT", "constraints"],
  ["CONSTRAINTS", "constraints"],
  ["ACTION_CONSTRAINT", "actionConstraints"],
  ["ACTION_CONSTRAINTS", "actionConstraints"],
  ["POSTCONDITION", "postconditions"],
  ["POSTCONDITIONS", "postconditions"],
]);

const UNSUPPORTED = ["_PERIODIC", "_RL_REWARD", "_POSSIBLE"];
const KEYWORDS = new Set([
  ...SINGLES.keys(),
  ...LISTS.keys(),
  ...UNSUPPORTED,
  "CONSTANT",
  "CONSTANTS",
  "CHECK_DEADLOCK",
]);

/** Keywords of TLA+ that a value may use. Any other word is a model value, as it is to TLC. */
const EXPRESSION_KEYWORDS = new Set([
  ...[T.IF, T.THEN, T.ELSE, T.CASE, T.OTHER, T.LET, T.IN, T.RECURSIVE, T.CHOOSE, T.LAMBDA, T.EXCEPT, T.PREFIX],
]);

const ASSIGNMENT_HINT = "Write `Name = value` or `Name <- Definition`, with no commas between them.";

export function parseConfig(source: Source): Config {
  const reader = new ConfigReader(tokenize({ source, start: 0, end: source.text.length }));
  const assignments: Assignment[] = [];
  const singles: Partial<Record<Single, Name>> = {};
  const lists: Record<List, Name[]> = {
    invariants: [],
    properties: [],
    constraints: [],
    actionConstraints: [],
    postconditions: [],
  };
  let checkDeadlock: boolean | undefined;
  for (let keyword = reader.keyword(); keyword; keyword = reader.keyword()) {
    const single = SINGLES.get(keyword.text);
    const list = LISTS.get(keyword.text);
    if (single) {
      if (singles[single]) throw repeated(keyword);
      singles[single] = reader.name(`Name a definition of the module after ${keyword.text}.`);
    } else if (list) {
      while (!reader.atSectionEnd()) lists[list].push(reader.name("List names of definitions, with no commas."));
    } else if (keyword.text === "CHECK_DEADLOCK") {
      if (checkDeadlock !== undefined) throw repeated(keyword);
      checkDeadlock = reader.boolean();
    } else if (UNSUPPORTED.includes(keyword.text)) {
      throw new InputError("unsupported", `${keyword.text} is not supported.`, keyword, "Remove it from the cfg.");
    } else {
      while (!reader.atSectionEnd()) assignments.push(reader.assignment());
    }
  }
  return { source, assignments, ...singles, ...lists, checkDeadlock: checkDeadlock ?? true };
}

/** The error for a word that has no other meaning, if it looks like a slip for a keyword. `Init` does not. */
export function misspeltKeyword({ name, span }: Name): InputError | undefined {
  const oneCase = name === name.toUpperCase() || name === name.toLowerCase();
  const keyword = oneCase ? closestName(name, [...KEYWORDS]) : undefined;
  if (keyword === undefined) return undefined;
  return new InputError("config-syntax", `${name} is not a keyword of a cfg.`, span, `Did you mean ${keyword}?`);
}

function repeated(keyword: Token): InputError {
  return new InputError("config-syntax", `${keyword.text} is given twice.`, keyword, "Keep one of them.");
}

/** TLC takes a string of a cfg letter by letter, so `"a\n"` has three characters. */
function withoutEscapes(value: Expr): Expr {
  return value.kind === "string"
    ? { ...value, value: textOf(value.span).slice(1, -1) }
    : mapChildren(value, withoutEscapes);
}

class ConfigReader {
  private readonly partners: Int32Array;
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {
    for (const [i, token] of tokens.entries()) {
      // No keyword ends an expression, so in `{IN, OUT}` both are model values.
      const isKeyword = EXPRESSION_KEYWORDS.has(token.type) && ![T.COMMA, T.RBRACE].includes(this.typeAt(i + 1));
      if (/^[A-Z]+$/.test(token.text) && !isKeyword) token.type = T.NAME;
    }
    this.partners = pairBrackets(tokens);
  }

  atSectionEnd(index = this.at): boolean {
    return this.typeAt(index) === T.EOF || KEYWORDS.has(this.tokens[index].text);
  }

  /** The keyword of the next section, if there is one. */
  keyword(): Token | undefined {
    if (!this.atSectionEnd()) {
      throw (
        misspeltKeyword(nameOf(this.tokens[this.at])) ??
        this.expected("a keyword", "Start a section with CONSTANTS, SPECIFICATION, INIT, NEXT, INVARIANT or the like.")
      );
    }
    return this.typeAt(this.at) === T.EOF ? undefined : this.tokens[this.at++];
  }

  boolean(): boolean {
    const { text } = this.tokens[this.at];
    if (text !== "TRUE" && text !== "FALSE") throw this.expected("TRUE or FALSE", "Write it in capitals.");
    this.at++;
    return text === "TRUE";
  }

  /** A name, an operator symbol, or `I!Name`. */
  name(hint: string): Name {
    const end = this.afterName(this.at);
    if (end === this.at || this.atSectionEnd()) throw this.expected("a name", hint);
    const parts = this.tokens.slice(this.at, end);
    this.at = end;
    return { name: parts.map(({ text }) => text).join(""), span: spanning(parts[0], parts[parts.length - 1]) };
  }

  assignment(): Assignment {
    const name = this.name(ASSIGNMENT_HINT);
    if (this.skip(T.GETS)) return { kind: "override", name, ...this.module(), replacement: this.name(ASSIGNMENT_HINT) };
    const args: Expr[] = [];
    if (this.skip(T.LPAREN)) {
      do args.push(this.value());
      while (this.skip(T.COMMA));
      if (!this.skip(T.RPAREN)) throw this.expected("`)`", ASSIGNMENT_HINT);
    }
    if (!this.skip(T.EQUALS)) throw misspeltKeyword(name) ?? this.expected("`=` or `<-`", ASSIGNMENT_HINT);
    return { kind: "value", name, ...this.module(), args, value: this.value() };
  }

  private module(): { module?: Name } {
    const { at } = this;
    if (this.typeAt(at) !== T.LBRACKET || this.typeAt(at + 1) !== T.NAME || this.partners[at] !== at + 2) return {};
    this.at += 3;
    return { module: nameOf(this.tokens[at + 1]) };
  }

  /** An expression, up to the next keyword or assignment, or to the end of an argument. */
  private value(): Expr {
    const start = this.at;
    // Between a quantifier and its colon, commas separate names.
    let binders = 0;
    // As in TLC, a model value may be named as a keyword is.
    const isLast = this.atSectionEnd(start + 1) || this.startsAssignment(start + 1, true);
    if (this.typeAt(start) === T.NAME && isLast) this.at++;
    for (; !this.atSectionEnd(); this.at = this.after(this.at)) {
      const type = this.typeAt(this.at);
      if (type === T.QUANTIFIER) binders++;
      else if (type === T.COLON && binders > 0) binders--;
      else if (type === T.RPAREN || (type === T.COMMA && binders === 0)) break;
      else if (this.startsAssignment(this.at, this.at === start)) break;
    }
    if (this.at === start) throw this.expected("a value", ASSIGNMENT_HINT);
    const last = this.tokens[this.at - 1];
    const value = parseTokens([...this.tokens.slice(start, this.at), last.marker(T.EOF, last.end)]);
    return isPlainValue(value) ? withoutEscapes(value) : value;
  }

  private startsAssignment(index: number, valueIsEmpty: boolean): boolean {
    if (!valueIsEmpty && !OPERAND_ENDS.has(this.typeAt(index - 1))) return false;
    const end = this.afterName(index);
    if (this.typeAt(end) === T.GETS) return end > index;
    if (this.typeAt(index) !== T.NAME) return false;
    const next = this.typeAt(this.typeAt(end) === T.LPAREN ? this.after(end) : end);
    // Two operands never follow each other, unless the second starts a definition in a LET.
    return valueIsEmpty ? next === T.EQUALS : next !== T.DEFINED_AS && next !== T.LBRACKET;
  }

  private afterName(index: number): number {
    const isName = (at: number) => this.typeAt(at) === T.NAME || OPERATOR_TOKEN_TYPES.has(this.typeAt(at));
    if (!isName(index)) return index;
    while (this.typeAt(index + 1) === T.BANG && isName(index + 2)) index += 2;
    return index + 1;
  }

  /** The index after a token, or after all that it brackets. */
  private after(index: number): number {
    return (OPENING_BRACKETS.has(this.typeAt(index)) ? this.partners[index] : index) + 1;
  }

  private typeAt(index: number): number {
    return this.tokens[index]?.type ?? T.EOF;
  }

  private skip(type: number): boolean {
    if (this.typeAt(this.at) !== type) return false;
    this.at++;
    return true;
  }

  private expected(what: string, hint: string): InputError {
    const found = this.tokens[this.at];
    return new InputError("config-syntax", `Expected ${what}, found ${describe(found)}.`, found, hint);
  }
}
