/** A cfg as every TLC reads it. Only the parts that one would reject or misread are changed. */
import { languageOperator } from "../../tla/semantics/language.js";
import type { Spec } from "../../tla/semantics/spec.js";
import { type Span, textOf } from "../../tla/source.js";
import type { Expr, Name } from "../../tla/syntax/ast.js";
import type { Assignment, Config } from "../../tla/syntax/config/config.js";
import { spanning, type Token, tokenize } from "../../tla/syntax/parse/tokens.js";
import { isUnicodeSymbol } from "./ascii.js";
import type { Wrapper } from "./wrapper.js";

export interface ConfigChanges {
  readonly keepSymmetry: boolean;
  /** Check nothing but that no state satisfies this predicate. */
  readonly unreachable?: string;
}

type Row = Assignment & { kind: "value" };
type Splice = readonly [span: Span, text: string];

/** Adds to the wrapper what the result refers to. */
export function stageConfig(spec: Spec, wrapper: Wrapper, { keepSymmetry, unreachable }: ConfigChanges): string {
  const { config } = spec;
  const { source } = config;
  const tokens = tokenize({ source, start: 0, end: source.text.length });
  const withKeyword = ({ span }: Name) =>
    spanning(tokens[tokens.findIndex(({ start }) => start === span.start) - 1], span);
  // TLC 1.7.4 has no ALIAS, and a later one would print it in place of the states.
  const dropped = [config.alias, keepSymmetry ? undefined : config.symmetry].flatMap((name) => name ?? []);
  const splices: Splice[] = [
    ...dropped.map(withKeyword).map((span): Splice => [span, `(* ${textOf(span)} *)`]),
    ...tablesOf(config).flatMap((rows) => moveToWrapper(rows, spec, wrapper)),
    ...(unreachable === undefined ? [] : withoutClaims(config, tokens)),
    ...tokens.filter(isUnicodeSymbol).map((token): Splice => [token, ` ${token.text} `]),
  ];
  // TLC takes a character that it does not know, a BOM included, for the end of the cfg.
  const text = spliced(source.text, splices).replaceAll("\uFEFF", "");
  if (unreachable === undefined) return text;
  return `${text}\nCHECK_DEADLOCK FALSE\nINVARIANT ${wrapper.define("Unreached", [], `~(${unreachable})`)}\n`;
}

function withoutClaims(config: Config, tokens: readonly Token[]): Splice[] {
  const claims = new Set(
    [...config.invariants, ...config.properties, ...config.postconditions].map(({ span }) => span),
  );
  for (const [i, token] of tokens.entries()) {
    if (token.text === "CHECK_DEADLOCK") claims.add(spanning(token, tokens[i + 1]));
    else if (/^POSTCONDITIONS?$/.test(token.text)) claims.add(token);
  }
  return [...claims].map((span) => [span, ""]);
}

/** The rows `c = v` or `f(a) = v` of each name. */
function tablesOf({ assignments }: Config): Row[][] {
  const tables = new Map<string, Row[]>();
  for (const row of assignments) {
    const key = `${row.module?.name} ${row.name.name}`;
    if (row.kind === "value") tables.set(key, [...(tables.get(key) ?? []), row]);
  }
  return [...tables.values()];
}

/** TLC reads decimal numbers, strings without escapes, TRUE, FALSE, model values, and sets of these. */
function isPlain(value: Expr): boolean {
  if (value.kind === "set") return value.items.every(isPlain);
  if (value.kind === "string") return !textOf(value.span).includes("\\");
  if (!/^\w+$/.test(textOf(value.span))) return false;
  return value.kind !== "name" || /^(TRUE|FALSE)$/.test(value.name) || !languageOperator(value.name);
}

function moveToWrapper(rows: readonly Row[], spec: Spec, wrapper: Wrapper): Splice[] {
  if (rows.every(({ args, value }) => [...args, value].every(isPlain))) return [];
  const last = rows[rows.length - 1];
  const { name } = last.name;
  const meaning = spec.scope.lookup(name);
  const removals = rows.map((row): Splice => [spanning(row.name.span, row.value.span), ""]);
  // TLC ignores a value for a name that the spec does not have, but rejects `<-` for it.
  if (meaning === undefined && last.module === undefined) return removals;
  const arity = meaning?.kind === "definition" ? meaning.definition.params.length : last.args.length;
  const params = Array.from({ length: arity }, () => wrapper.fresh("MC_argument"));
  const arm = ({ args, value }: Row) =>
    `${args.map((arg, i) => `${params[i]} = (${wrapper.value(arg)})`).join(" /\\ ")} -> (${wrapper.value(value)})`;
  const body = last.args.length === 0 ? wrapper.value(last.value) : `CASE ${rows.map(arm).join(" [] ")}`;
  const override = `${name} <- ${last.module ? `[${last.module.name}] ` : ""}${wrapper.define(name, params, body)}`;
  return removals.with(-1, [removals[rows.length - 1][0], override]);
}

/** A splice that starts inside an earlier one is left out. */
function spliced(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copied = 0;
  for (const [{ start, end }, replacement] of splices.toSorted(([a], [b]) => a.start - b.start)) {
    if (start < copied) continue;
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}
