import { describe, expect, it } from "vitest";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { printExpression } from "../../../src/tla/syntax/print.js";
import { refusalOf, sourceOf } from "./text.js";

const configOf = (text) => parseConfig(sourceOf(text));

function show({ name, module, args, value, replacement }) {
  const where = module ? `[${module.name}] ` : "";
  if (replacement) return `${name.name} <- ${where}${replacement.name}`;
  return `${[name.name, ...args.map((arg) => printExpression(arg))].join(" ")} = ${where}${printExpression(value)}`;
}

describe("parseConfig", () => {
  it("reads every section, across comments, repeats and line ends", () => {
    const config = configOf(
      "\uFEFFINIT I (* a (* b *) *) NEXT\r\nN \\* c\r\nINVARIANTS A B PROPERTY INVARIANT C PROPERTIES P CONSTRAINT K " +
        "ACTION_CONSTRAINTS L SYMMETRY Y VIEW V ALIAS Z POSTCONDITION Q SPECIFICATION S CHECK_DEADLOCK FALSE",
    );
    const named = (...names) => names.map((name) => ({ name }));
    const [init, next, symmetry, view, alias, specification] = named("I", "N", "Y", "V", "Z", "S");
    expect(config).toMatchObject({ init, next, symmetry, view, alias, specification, checkDeadlock: false });
    expect(config).toMatchObject({ invariants: named("A", "B", "C"), properties: named("P"), constraints: named("K") });
    expect(config).toMatchObject({ actionConstraints: named("L"), postconditions: named("Q") });
  });

  it("checks for deadlock unless told not to", () => {
    expect(configOf("").checkDeadlock).toBe(true);
  });

  it.each([
    ["N = -42 S = 0..4 T = <<1, 2>>", ["N = -42", "S = 0..4", "T = <<1, 2>>"]],
    ['a = a s = "x-y" f(a, {1, 2}) = b g(1) = 2', ["a = a", 's = "x-y"', "f a {1, 2} = b", "g 1 = 2"]],
    ["a <- B c <- [M] D e = [M] f r = [a |-> 1]", ["a <- B", "c <- [M] D", "e = [M] f", "r = [a |-> 1]"]],
    ["n = 1 \\o <- Join I!c <- D", ["n = 1", "\\o <- Join", "I!c <- D"]],
    ["S = {NEW, INIT, STATE} t = NEXT INIT Init", ["S = {NEW, INIT, STATE}", "t = NEXT"]],
    ["n = LET a == 1 b == 2 IN a\n  + b m = 1", ["n = LET a == 1 b == 2 IN a + b", "m = 1"]],
    ["p = \\E x, y \\in S : x = y q = 1", ["p = \\E x, y \\in S : x = y", "q = 1"]],
  ])("reads the constants %j", (text, assignments) => {
    expect(configOf(`CONSTANTS ${text}`).assignments.map(show)).toEqual(assignments);
  });

  it.each([
    ["N = 3", "Expected a keyword, found `N`."],
    ["INIT", "Expected a name, found the end of the text."],
    ["INIT NEXT N", "Expected a name, found NEXT."],
    ["INIT A INIT B", "INIT is given twice."],
    ["INVARIANTS A, B", "Expected a name, found `,`."],
    ["CONSTANT N", "Expected `=` or `<-`, found the end of the text."],
    ["CONSTANT N =\nM = 3", "Expected a value, found `M`."],
    ["CONSTANT N =\nINIT Init", "Expected a value, found INIT."],
    ["CONSTANT N = 1, M = 2", "Expected a name, found `,`."],
    ["CONSTANT S = {1", "This `{` is never closed."],
    ["CHECK_DEADLOCK no", "Expected TRUE or FALSE, found `no`."],
    ["_PERIODIC P", "_PERIODIC is not supported."],
  ])("refuses %j", (text, message) => {
    expect(refusalOf(() => configOf(text))).toMatchObject({ message, hint: expect.any(String) });
  });
});
