/** Types as text, in Apalache's notation: in holes.json, in the table of operators, and in `@type: T;` comments. */

import type { Diagnostic } from "../diagnostic.js";
import { diagnostic, InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import { checkNesting } from "../syntax/parse/brackets.js";
import {
  BOOLEAN,
  INTEGER,
  isStringAtom,
  keysOf,
  kindsOf,
  mapType,
  NOTHING,
  type Row,
  recordType,
  sequenceType,
  setType,
  type Type,
  tupleType,
  valuesOf,
} from "./type.js";

/** A type as it is written. A `sort` is a name such as NODE. The last part of `=>` is the operator's result. */
export interface Notation {
  readonly kind: "Bool" | "Int" | "Str" | "Set" | "Seq" | "->" | "=>" | "tuple" | "record" | "sort" | "variable";
  readonly parts: readonly Notation[];
  readonly fields?: readonly string[];
  readonly name?: string;
}

const HINT = "Types are Bool, Int, Str, Set(T), Seq(T), <<T, U>>, T -> U, { a: T } and upper-case names such as NODE.";

/** `spanOf` gives the place of a range of the text. A type variable, such as `a`, stands for any type. */
export function parseType(text: string, spanOf: (start: number, end: number) => Span): Notation {
  const tokens = [...text.matchAll(/\w+|<<|>>|->|=>|\S|$/gu)];
  let at = 0;
  const place = () => spanOf(tokens[at].index, tokens[at].index + tokens[at][0].length);
  const refuse = (what: string): never => {
    const found = tokens[at][0] === "" ? "the type ends" : `found \`${tokens[at][0]}\``;
    throw new InputError("bad-type", `Expected ${what}, but ${found}.`, place(), HINT);
  };
  const take = (token: string) => tokens[at][0] === token && ++at > 0;
  const expect = (token: string) => take(token) || refuse(`\`${token}\``);
  const word = (pattern: RegExp) => (pattern.test(tokens[at][0]) ? tokens[at++][0] : undefined);
  const list = (item: () => Notation, closer: string): Notation[] => {
    const items = [item()];
    while (take(",")) items.push(item());
    expect(closer);
    return items;
  };
  const whole = (depth: number): Notation => {
    checkNesting(depth, place());
    const left = primary(() => whole(depth + 1));
    return take("->") ? { kind: "->", parts: [left, whole(depth + 1)] } : left;
  };
  const primary = (inner: () => Notation): Notation => {
    if (take("(")) {
      const parts = list(inner, ")");
      return (parts.length > 1 ? expect("=>") : take("=>")) ? { kind: "=>", parts: [...parts, inner()] } : parts[0];
    }
    for (const kind of ["Set", "Seq"] as const) {
      if (!take(kind)) continue;
      expect("(");
      const parts = [inner()];
      expect(")");
      return { kind, parts };
    }
    if (take("<<")) return { kind: "tuple", parts: list(inner, ">>") };
    if (take("{")) {
      const fields: string[] = [];
      const field = () => {
        fields.push(word(/^\w/) ?? refuse("the name of a field"));
        expect(":");
        return inner();
      };
      return { kind: "record", parts: list(field, "}"), fields };
    }
    const name = word(/^([a-z]|Bool|Int|Str|[A-Z_][A-Z0-9_]*)$/) ?? refuse("a type");
    const scalar = (["Bool", "Int", "Str"] as const).find((it) => it === name);
    return { kind: scalar ?? (/^[a-z]$/.test(name) ? "variable" : "sort"), parts: [], name };
  };
  const type = whole(0);
  return tokens[at][0] === "" ? type : refuse("the end of the type");
}

/** The signature of an operator of the table. */
export function parseSignature(text: string): Notation {
  const type = parseType(text, (start, end) => ({ source: { file: "the table of operators", text }, start, end }));
  return type.kind === "=>" ? type : { kind: "=>", parts: [type] };
}

/** `members` gives the values of a sort. `Str` and type variables add nothing to what the spec itself tells. */
export function typeOfNotation(
  { kind, parts, fields = [], name = "" }: Notation,
  members: (sort: string) => Type,
): Type {
  const types = parts.map((part) => typeOfNotation(part, members));
  if (kind === "Set") return setType(types[0]);
  if (kind === "Seq") return sequenceType(types[0]);
  if (kind === "->") return mapType(types[0], types[1]);
  if (kind === "tuple") return tupleType(types);
  if (kind === "record") return recordType(fields.map((field, i) => [field, types[i]]));
  return kind === "Bool" ? BOOLEAN : kind === "Int" ? INTEGER : kind === "sort" ? members(name) : NOTHING;
}

/** Whether no value of the type is what `declared` describes. A lone model value, such as Nil, goes with anything. */
export function contradicts({ kind, parts, fields = [] }: Notation, type: Type): boolean {
  const kinds = kindsOf(type).filter((it) => it !== "modelValue" || type.atoms.length > 1);
  if (kind === "variable" || type.any || kinds.length === 0) return false;
  if (kind === "Bool" || kind === "Int") return !kinds.includes(kind === "Int" ? "integer" : "boolean");
  if (kind === "Str" || kind === "sort") return type.atoms.length === 0;
  if (kind === "Set") return type.element === undefined || contradicts(parts[0], type.element);
  if (!kinds.includes("function")) return true;
  if (kind === "Seq") return !keysOf(type).integer || contradicts(parts[0], valuesOf(type));
  if (kind === "->") return contradicts(parts[0], keysOf(type)) || contradicts(parts[1], valuesOf(type));
  const isOtherLength =
    kind === "tuple" && !type.item && !type.map && type.rows.every((row) => row.parts.length !== parts.length);
  return isOtherLength || parts.some((part, i) => contradicts(part, valuesOf(type, fields[i] ?? i + 1)));
}

/** The members of a union are parted by `|`, and a recursive record has only the names of its fields. `sorts` has the name of the sort of each atom that is in one. */
export function formatType(type: Type, sorts: ReadonlyMap<string, string> = new Map()): string {
  const { any, boolean, integer, atoms, element, item, map, rows } = type;
  const show = (part: Type) => formatType(part, sorts);
  const enclosed = (part: Type) => (part.map || show(part).includes(" | ") ? `(${show(part)})` : show(part));
  const row = ({ fields, parts }: Row) =>
    fields
      ? `{ ${parts.map((part, i) => `${fields[i]}: ${show(part)}`).join(", ")} }`
      : `<<${parts.map(show).join(", ")}>>`;
  const members = [
    ...[boolean && "Bool", integer && "Int"],
    ...new Set(atoms.map((atom) => sorts.get(atom) ?? (isStringAtom(atom) ? "Str" : atom))),
    ...[element && `Set(${show(element)})`, item && `Seq(${show(item)})`],
    map && `${enclosed(map.key)} -> ${map.value.map ? show(map.value) : enclosed(map.value)}`,
    ...rows.map(row),
    ...type.named.map((shape) => `{ ${shape.replaceAll(",", ", ")} }`),
    any && "any",
  ];
  return members.filter(Boolean).join(" | ") || "a";
}

/** Aliases may be defined by others. */
const MAX_ALIAS_DEPTH = 4;
const MAX_TYPE_LENGTH = 2000;

/** The annotation of the name at this place. One that cannot be read is only a comment, as it is to TLC. */
export function annotationAt(span: Span): Notation | undefined {
  const annotation = readAnnotation(span);
  return annotation instanceof InputError ? undefined : annotation;
}

export function annotationWarnings(declared: readonly { name: string; span: Span }[]): Diagnostic[] {
  return declared.flatMap(({ name, span }) => {
    const error = readAnnotation(span);
    if (!(error instanceof InputError)) return [];
    return diagnostic("annotation-not-read", `The @type of ${name} is not used. ${error.message}`, span, HINT);
  });
}

/** `@type: T;` or `@type("T")`, with nothing but comments between it and the name. */
function readAnnotation(span: Span): Notation | InputError | undefined {
  const { text } = span.source;
  const start = text.lastIndexOf("@type", span.start);
  const stretch = start < 0 ? "" : text.slice(start, span.start);
  const [, plain, quoted, rest] = /^@type(?::([^;]*);|\("([^"]*)"\))([\s\S]*)$/.exec(stretch) ?? [];
  const written = plain ?? quoted;
  const isInBlock = text.lastIndexOf("(*", start) > text.lastIndexOf("*)", start);
  const after = rest?.replace(isInBlock ? /^[\s\S]*?\*\)/ : /^.*/, "");
  if (written === undefined || after.replace(/\\\*.*|\(\*[\s\S]*?\*\)|VARIABLES?|CONSTANTS?/g, "").trim() !== "")
    return undefined;
  const aliases = new Map([...text.matchAll(/@typeAlias:\s*(\w+)\s*=([^;]*);/g)].map(([, name, type]) => [name, type]));
  let expanded = written;
  for (let depth = 0; depth < MAX_ALIAS_DEPTH && expanded.length < MAX_TYPE_LENGTH; depth++) {
    expanded = expanded.replace(/\$?(\w+)\b(?!\s*:)/g, (word, name) =>
      aliases.has(name) ? `(${aliases.get(name)})` : word,
    );
  }
  try {
    return parseType(
      expanded
        .replace(/\/\/.*|\\\*/g, "")
        .replaceAll("[", "{")
        .replaceAll("]", "}"),
      () => span,
    );
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
