/** Types in Apalache's notation. */
import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import { checkNesting } from "../syntax/parse/nesting.js";
import { ANY, BOOLEAN, INTEGER, STRING, type Type } from "./type.js";

const SCALARS = new Map([
  ["Bool", BOOLEAN],
  ["Int", INTEGER],
  ["Str", STRING],
]);

const HINT = "Types are Bool, Int, Str, Set(T), Seq(T), <<T, U>>, T -> U, { a: T } and upper-case names such as NODE.";

/** `spanOf` gives the place of a range of the text. A type variable, such as `a`, stands for any type. */
export function parseType(text: string, spanOf: (start: number, end: number) => Span): Type {
  const tokens = [...text.matchAll(/\w+|<<|>>|->|\S|$/gu)];
  let at = 0;
  const place = () => spanOf(tokens[at].index, tokens[at].index + tokens[at][0].length);
  const refuse = (what: string): never => {
    const found = tokens[at][0] === "" ? "the type ends" : `found \`${tokens[at][0]}\``;
    throw new InputError("bad-type", `Expected ${what}, but ${found}.`, place(), HINT);
  };
  const take = (token: string) => tokens[at][0] === token && ++at > 0;
  const expect = (token: string) => take(token) || refuse(`\`${token}\``);
  const word = (pattern: RegExp) => (pattern.test(tokens[at][0]) ? tokens[at++][0] : undefined);
  const list = <Item>(item: () => Item, closer: string): Item[] => {
    const items = [item()];
    while (take(",")) items.push(item());
    expect(closer);
    return items;
  };

  const whole = (depth: number): Type => {
    checkNesting(depth, place());
    const left = primary(() => whole(depth + 1));
    return take("->") ? { kind: "function", parts: [left, whole(depth + 1)] } : left;
  };
  const primary = (inner: () => Type): Type => {
    const enclosed = () => {
      expect("(");
      const type = inner();
      expect(")");
      return type;
    };
    if (tokens[at][0] === "(") return enclosed();
    if (take("Set")) return { kind: "set", parts: [enclosed()] };
    if (take("Seq")) return { kind: "sequence", parts: [INTEGER, enclosed()] };
    if (take("<<")) return { kind: "tuple", parts: [INTEGER, ...list(inner, ">>")] };
    if (take("{")) {
      const fields: string[] = [];
      const field = () => {
        fields.push(word(/^\w/) ?? refuse("the name of a field"));
        expect(":");
        return inner();
      };
      return { kind: "record", parts: [STRING, ...list(field, "}")], fields };
    }
    if (word(/^[a-z]$/)) return ANY;
    const name = word(/^(Bool|Int|Str|[A-Z_][A-Z0-9_]*)$/) ?? refuse("a type");
    return SCALARS.get(name) ?? { kind: "name", parts: [], name };
  };

  const type = whole(0);
  return tokens[at][0] === "" ? type : refuse("the end of the type");
}

/** What is not known is written as the type variable `a`. */
export function formatType({ kind, parts, fields, name }: Type): string {
  const [first, ...rest] = parts.map(formatType);
  switch (kind) {
    case "unknown":
    case "any":
      return "a";
    case "boolean":
      return "Bool";
    case "integer":
      return "Int";
    case "string":
      return "Str";
    case "name":
      return name ?? "MODEL_VALUE";
    case "set":
      return `Set(${first})`;
    case "sequence":
      return `Seq(${rest[0]})`;
    case "tuple":
      return rest.length === 0 ? "Seq(a)" : `<<${rest.join(", ")}>>`;
    case "record":
      return `{ ${rest.map((value, i) => `${fields?.[i]}: ${value}`).join(", ")} }`;
    case "function":
      return `${parts[0].kind === "function" ? `(${first})` : first} -> ${rest[0]}`;
  }
}
