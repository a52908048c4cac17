/** Reads and writes holes.json. */

import { dirname, isAbsolute, join } from "node:path";
import type * as z from "zod/mini";
import { InputError } from "../../tla/diagnostic.js";
import { readSource, type Source, type Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { printExpression } from "../../tla/syntax/print.js";
import { closestName } from "../../tla/syntax/spelling.js";
import { type Notation, parseType } from "../../tla/types/notation.js";
import {
  type Derivation,
  ExpressionReader,
  inlineRules,
  parseGrammarFile,
  type Rule,
  type Rules,
  weighted,
} from "../grammar/rules.js";
import type { Place } from "../holes/place.js";
import { JsonNode, type Text } from "./json.js";
import { type HolesJson, holesSchema, KEYS, MAX_WEIGHT } from "./schema.js";

export interface At {
  readonly action: ast.Name;
  readonly guard?: ast.Expr;
  readonly update?: ast.Name;
}

/** What the user asks of one hole. */
export interface HoleRequest extends ast.Name {
  readonly type?: { readonly notation: Notation; readonly text: string; readonly span: Span };
  readonly at?: At;
  /** Where it is cut into a complete spec. A hole without a place is a CONSTANT of the spec. */
  readonly place?: Place;
  readonly rules?: Rules;
}

/** A request whose grammar is given or derived. */
export type RuledRequest = HoleRequest & { readonly rules: Rules };

export interface HolesFile {
  readonly holes: readonly HoleRequest[];
  /** Each reads a cfg, which need not exist if it is skipped. */
  readonly extraChecks: readonly (() => Source)[];
  /** The predicates that a completion must reach. Their text is in `json`. */
  readonly reach: readonly ast.Expr[];
  readonly json: HolesJson;
}

export function readHolesFile(source: Source): HolesFile {
  if (source.text === "") {
    const hint =
      "A shell empties a file that output is redirected to. Restore or remove it, and use scythe grammar --write.";
    throw new InputError("bad-holes-file", `${source.file} is empty.`, source.file, hint);
  }
  const { root, value } = JsonNode.parse(source);
  const { error, data: json } = holesSchema.safeParse(value);
  if (error) throw explain(error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0], root);

  const read = ({ text, span }: Text) => readSource(isAbsolute(text) ? text : join(dirname(source.file), text), span);
  const reader = new ExpressionReader();
  const files = new Map<string, Rules>();
  const rulesOf = (grammar: JsonNode): Rules => {
    if (!grammar.isString) return inlineRules(grammar, reader);
    const path = grammar.text;
    const rules = files.get(path.text) ?? parseGrammarFile(read(path));
    files.set(path.text, rules);
    return rules;
  };
  const valuesOf = (key: string) => [...(root.members.get(key)?.members.values() ?? [])];
  const holes = valuesOf("holes").map(({ key, members }): HoleRequest => {
    const [type, at, grammar] = [members.get("type")?.text, members.get("at"), members.get("grammar")];
    const [name, weights, rules] = [nameOf(key as Text), members.get("weights"), grammar && rulesOf(grammar)];
    if (weights && !rules) {
      throw new InputError("bad-holes-file", "Weights need a grammar.", weights.span, "Add one, or remove them.");
    }
    return {
      ...name,
      type: type && { notation: parseType(type.text, type.spanOf), text: type.text, span: type.span },
      at: at && readAt(at, reader),
      rules: rules && weights ? weighted(rules, weights, json.holes[name.name].weights ?? {}) : rules,
    };
  });
  const extraChecks = valuesOf("extraChecks").map((path) => () => read(path.text));
  return { holes, extraChecks, reach: valuesOf("reach").map(({ text }) => reader.read(text)), json };
}

/** What `given` says, with the rules of each hole in place of a path or of nothing. */
export function writeHolesFile(
  requests: readonly RuledRequest[],
  given: HolesJson = { holes: {} },
  rulesOf?: (derivation: Derivation) => readonly Rule[],
): string {
  const holes = requests.map(({ name, rules }) => {
    const hole = given.holes[name];
    if (typeof hole?.grammar === "object") return [name, hole];
    const list = rules.derived && rulesOf ? rulesOf(rules.derived) : rules.list();
    const grammar = Object.fromEntries(list.map((it) => [it.name, it.productions.map((p) => printExpression(p))]));
    const weights = list.flatMap(({ name, weight }) => (weight ? [[name, weight]] : []));
    return [name, { ...hole, grammar, weights: weights.length > 0 ? Object.fromEntries(weights) : undefined }];
  });
  const text = JSON.stringify({ ...given, holes: Object.fromEntries(holes) }, undefined, 2);
  return `${text.replace(/^( *)(".*": )\[\n((?: +".*\n)+) *\]/gm, (_, indent, key, items) => filled(indent, key, items))}\n`;
}

const WIDTH = 118;

/** A list of strings, from one on each line to as many as fit. */
function filled(indent: string, key: string, items: string): string {
  const lines = [`${indent}${key}[`];
  for (const [i, item] of items.trim().split(/\n */).entries()) {
    if (i > 0 && lines[lines.length - 1].length + item.length >= WIDTH) lines.push(`${indent}  ${item}`);
    else lines[lines.length - 1] += i > 0 ? ` ${item}` : item;
  }
  return `${lines.join("\n")}]`;
}

function nameOf({ text, span }: Text): ast.Name {
  return { name: text, span };
}

function readAt({ members }: JsonNode, reader: ExpressionReader): At {
  const [action, guard, update] = ["action", "guard", "update"].map((key) => members.get(key)?.text);
  if (guard && update) {
    throw new InputError("bad-holes-file", "`at` has both a guard and an update.", update.span, "Make two holes.");
  }
  if (update?.text.endsWith("'")) {
    throw new InputError("bad-holes-file", "An update names a variable.", update.span, "Leave out the prime.");
  }
  return { action: nameOf(action as Text), guard: guard && reader.read(guard), update: update && nameOf(update) };
}

const EXPECTED: Readonly<Record<string, string>> = { string: "a string", array: "a list" };
const EXAMPLE = 'A file looks like {"holes": {"Name": {"grammar": {"E": ["0", "E + 1"]}}}}.';

function explain(issue: z.core.$ZodIssue, root: JsonNode): InputError {
  let json = root;
  for (const key of issue.path) {
    const member = json.members.get(key);
    if (!member) return new InputError("bad-holes-file", `The key "${String(key)}" is missing.`, json.span, EXAMPLE);
    json = member;
  }
  if (issue.code === "unrecognized_keys") {
    const [key] = issue.keys;
    const similar = closestName(key, KEYS);
    const hint =
      similar && similar !== key
        ? `Did you mean "${similar}"?`
        : "The file takes holes, extraChecks and reach, a hole takes type, at, grammar and weights, and at takes action, guard and update.";
    return new InputError(
      "unknown-key",
      `The key "${key}" means nothing here.`,
      json.members.get(key)?.key?.span,
      hint,
    );
  }
  const inner = issue.code === "invalid_union" ? issue.errors.flat().find(({ path }) => path.length > 0) : undefined;
  if (inner) return explain(inner, json);
  if (issue.path[2] === "weights" && issue.path.length > 3) {
    return new InputError(
      "bad-holes-file",
      "This is no weight.",
      json.span,
      `Give a whole number up to ${MAX_WEIGHT}.`,
    );
  }
  const expected = issue.code === "invalid_type" ? (EXPECTED[issue.expected] ?? "an object") : "an object or a path";
  return new InputError("bad-holes-file", `Expected ${expected} here.`, json.span, EXAMPLE);
}
