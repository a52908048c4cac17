/** A grammar as it is written, in holes.json or in a file of its own. */

import { InputError } from "../../tla/diagnostic.js";
import { type Source, type Span, textOf } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { TlaLexer } from "../../tla/syntax/generated/TlaLexer.js";
import { parseExpression, parseTokens } from "../../tla/syntax/parse/parse.js";
import { type Token, tokenize } from "../../tla/syntax/parse/tokens.js";
import { namesIn } from "../../tla/syntax/tree.js";
import type { Vocabulary } from "../derive/vocabulary.js";
import type { JsonNode, Text } from "../holes-file/json.js";

export interface Rule extends ast.Name {
  readonly productions: readonly ast.Expr[];
  readonly weight?: number;
}

export interface Derivation {
  readonly vocabulary: Vocabulary;
  /** How far a production or an answer looks, and the parts of it that are past what its process knows. */
  horizonOf(expr: ast.Expr): number;
  beyond(expr: ast.Expr): ast.Expr[];
  /** The rules without the productions that look further. None, if nothing is left. */
  within(horizon: number): readonly Rule[];
}

export interface Rules {
  /** Equal for grammars whose rules have the same text. */
  readonly key: string;
  /** Set if the user did not write it. */
  readonly derived?: Derivation;
  /** The first is the start. It parses, so ask only for one of several equal grammars. */
  list(): readonly Rule[];
}

export const ALTERNATIVES_HINT = 'In holes.json, each alternative is a string of its own: ["a", "b"], not ["a | b"].';

/** The operators whose single backslash JSON takes for an escape, as in `\n` and `\/`, without a complaint. */
const SWALLOWED = /(?<!\\)\\(?:notin|neq|neg|times|bullet|bigcirc|forall)\b|(?<=[\s"])\\\/(?=\s)/;

/** Parses the TLA+ in JSON strings. The grammars of a sketch repeat each other, so each text is parsed once. */
export class ExpressionReader {
  private readonly parsed = new Map<string, ast.Expr>();

  read(written: Text): ast.Expr {
    refuseSingleBackslash(written.span);
    const tree = this.parsed.get(written.text) ?? parseText(written);
    this.parsed.set(written.text, tree);
    return relocated(tree, written) as ast.Expr;
  }
}

function refuseSingleBackslash(string: Span): void {
  const match = SWALLOWED.exec(textOf(string));
  if (match === null) return;
  const [operator] = match;
  const start = string.start + match.index;
  const message = `JSON reads the ${operator.slice(0, 2)} of ${operator} as an escape.`;
  const place = { source: string.source, start, end: start + operator.length };
  throw new InputError("json-syntax", message, place, `Write the backslash twice: \\${operator}.`);
}

function parseText({ text, span, spanOf }: Text): ast.Expr {
  try {
    return parseExpression({ source: { file: span.source.file, text }, start: 0, end: text.length });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { code, message, hint, line = 1, column = 1, excerpt } = error.diagnostic;
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    const start =
      lines.slice(0, line - 1).join("").length + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    const end = Math.min(text.length, start + (excerpt?.length ?? 1));
    const advice = /(^|\s)\|(\s|$)/.test(text) ? ALTERNATIVES_HINT : hint;
    throw new InputError(
      code,
      message,
      spanOf(start, end),
      advice ?? "Write one TLA+ expression, with each \\ doubled.",
    );
  }
}

/** A copy of a part of a tree, whose spans point into the JSON string. */
function relocated(part: unknown, written: Text): unknown {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return part.map((item) => relocated(item, written));
  const copy: Record<string, unknown> = { ...part };
  for (const key in copy) {
    const value = copy[key];
    copy[key] = key === "span" ? written.spanOf((value as Span).start, (value as Span).end) : relocated(value, written);
  }
  return copy;
}

export function inlineRules({ members, span }: JsonNode, reader: ExpressionReader): Rules {
  if (members.size === 0) throw noRules(span);
  const rules = [...members.values()].map(({ key, members }) => {
    const { text: name, span } = key as Text;
    if (!/^\w*[A-Za-z]\w*$/.test(name)) {
      throw new InputError("bad-grammar", `"${name}" cannot name a non-terminal.`, span, "Use letters, digits and _.");
    }
    return { name, span, texts: [...members.values()].map(({ text }) => text) };
  });
  return {
    key: JSON.stringify(rules.map(({ name, texts }) => [name, ...texts.map(({ text }) => text)])),
    list: () =>
      startFirst(
        rules.map(({ name, span, texts }) => ({ name, span, productions: texts.map((it) => reader.read(it)) })),
      ),
  };
}

/**
 * Tools sort the keys of JSON. So the first key is not the start if a rule that it does not reach uses it: then the start
 * is the one rule that reaches all others.
 */
function startFirst(rules: readonly Rule[]): readonly Rule[] {
  const uses = new Map(rules.map(({ name, productions }) => [name, productions.flatMap(namesIn)]));
  const reachedFrom = ({ name }: Rule) => {
    const reached = new Set([name]);
    for (const next of reached) for (const used of uses.get(next) ?? []) if (uses.has(used)) reached.add(used);
    return reached;
  };
  const [first] = rules;
  const reached = reachedFrom(first);
  const user = rules.find(({ name }) => !reached.has(name) && uses.get(name)?.includes(first.name));
  if (user === undefined) return rules;
  const starts = rules.filter((rule) => reachedFrom(rule).size === rules.length);
  if (starts.length === 1) return [starts[0], ...rules.filter((rule) => rule !== starts[0])];
  const message = `It is not clear which non-terminal is the start: ${first.name} comes first, but is a part of ${user.name}.`;
  throw new InputError(
    "bad-grammar",
    message,
    first.span,
    "Put the start first, and remove the rules that it does not need.",
  );
}

/** `weights` has a number for some of the non-terminals. */
export function weighted(rules: Rules, weights: JsonNode, values: Readonly<Record<string, number>>): Rules {
  const list = () => {
    const plain = rules.list();
    for (const { key } of weights.members.values()) {
      const { text, span } = key as Text;
      if (plain.some(({ name }) => name === text)) continue;
      throw new InputError("bad-grammar", `The grammar has no non-terminal ${text}.`, span, "Remove its weight.");
    }
    return plain.map((rule) => (weights.members.has(rule.name) ? { ...rule, weight: values[rule.name] } : rule));
  };
  return { key: rules.key + JSON.stringify(values), list };
}

const FORM = "Write each rule like `E ::= {} | {n} | E \\cup E`.";
const OPENERS = new Set(["(", "[", "{", "<<"]);
const CLOSERS = new Set([")", "]", "}", ">>", "]_", ">>_"]);

/** A rule runs from `Name ::=` to the next one. Comments are those of TLA+. */
export function parseGrammarFile(source: Source): Rules {
  const tokens = tokenize({ source, start: 0, end: source.text.length });
  const last = tokens.length - 1;
  if (last === 0) throw noRules(tokens[0]);
  const heads = [...tokens.keys()].filter((i) => tokens[i].type === TlaLexer.NAME && tokens[i + 1].text === "::=");
  if (heads[0] !== 0) throw new InputError("syntax", "Expected a rule.", tokens[0], FORM);
  const rules: Rule[] = [];
  heads.forEach((head, i) => {
    const { text: name, start, end } = tokens[head];
    if (rules.some((rule) => rule.name === name)) {
      throw new InputError("bad-grammar", `${name} has a rule already.`, tokens[head], "Join the two with `|`.");
    }
    const productions = parseAlternatives(tokens.slice(head + 1, heads[i + 1] ?? last));
    rules.push({ name, span: { source, start, end }, productions });
  });
  const key = JSON.stringify(
    rules.map(({ name, productions }) => [name, ...productions.map(({ span }) => textOf(span))]),
  );
  return { key, list: () => rules };
}

/** The tokens start with `::=`. */
function parseAlternatives(tokens: readonly Token[]): ast.Expr[] {
  const groups: Token[][] = [];
  let depth = 0;
  for (const token of tokens.slice(tokens[1]?.text === "|" ? 1 : 0)) {
    if (groups.length === 0 || (depth <= 0 && token.text === "|")) groups.push([]);
    groups[groups.length - 1].push(token);
    depth += OPENERS.has(token.text) ? 1 : CLOSERS.has(token.text) ? -1 : 0;
  }
  return groups.map(([separator, ...body]) => {
    const end = body.at(-1);
    if (!end) throw new InputError("syntax", `Expected a production after \`${separator.text}\`.`, separator, FORM);
    return parseTokens([...body, end.marker(TlaLexer.EOF, end.end)]);
  });
}

function noRules(span: Span): InputError {
  return new InputError("empty-grammar", "The grammar has no rules.", span, "Add a non-terminal and its productions.");
}
