import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/tla/source.js";
import { editModule } from "../../../src/tla/syntax/edit/edit.js";
import { parseModule } from "../../../src/tla/syntax/parse/parse.js";
import { printExpression } from "../../../src/tla/syntax/print.js";
import { childrenOf, junctsOf, replaceNode, sameTree } from "../../../src/tla/syntax/tree.js";
import { expressionOf, inModule, moduleOf, sourceOf } from "./text.js";
import { trees } from "./trees.js";

const descendants = (expr) => [expr, ...childrenOf(expr).flatMap(descendants)];
const nodesOf = (module) => module.units.flatMap((unit) => (unit.body ? descendants(unit.body) : []));
/** The outermost node whose text starts so. */
const find = (module, start) => nodesOf(module).find((node) => textOf(node.span).startsWith(start));
const hole = (module) => nodesOf(module).find((node) => node.name === "Hole");
const undeclare = (module, names) =>
  module.units
    .flatMap((unit) => unit.names ?? [])
    .flatMap((name) => (names.includes(name.name) ? [{ kind: "undeclare", name }] : []));

describe("replace", () => {
  it.each([
    ["A == x' = Hole \\* why", "a \\cup b", "A == x' = a \\cup b \\* why"],
    ["A == x' = Hole", "a \\/ b", "A == x' = (a \\/ b)"],
    ["A == /\\ Hole\n     /\\ b", "\\E x : p \\/ q", "A == /\\ \\E x : p \\/ q\n     /\\ b"],
    ["A == Hole /\\ b", "\\E x : p", "A == (\\E x : p) /\\ b"],
    ["A == a /\\ Hole /\\ b", "p /\\ q", "A == a /\\ p /\\ q /\\ b"],
    ["A == (Hole) * 2", "a + b", "A == (a + b) * 2"],
    ["A == x'=Hole", "<<>>", "A == x'= <<>>"],
    ["A == <<x<Hole>>", "1", "A == <<x<1 >>"],
    ["A == S\\Hole", "int", "A == S\\ int"],
    ["A == {Hole : x \\in S}", "x \\in T", "A == {(x \\in T) : x \\in S}"],
    ["A == Hole => /\\ a\n             /\\ b", "p", "A == p => /\\ a\n          /\\ b"],
    [
      "A == Hole => /\\ \\/ a\n\t\t\\/ b\n\t     /\\ c",
      "longer",
      "A == longer => /\\ \\/ a\n\t\t  \\/ b\n\t       /\\ c",
    ],
    ["A == Hole = /\\ a\n            /\\ b\n           => c", "p", "A == p = /\\ a\n         /\\ b\n        => c"],
    ["A == Hole => /\\ a\n             /\\ b", '"😀"', 'A == "😀" => /\\ a\n            /\\ b'],
  ])("in %j puts %s", (before, by, after) => {
    const module = moduleOf(before);
    expect(editModule(module, [{ kind: "replace", node: hole(module), by: expressionOf(by) }]).text).toBe(
      inModule(after),
    );
  });
});

describe("conjoin", () => {
  it.each([
    ["A == /\\ a \\* why\n     /\\ b", "p \\/ q", "A == /\\ p \\/ q\n     /\\ a \\* why\n     /\\ b"],
    ["A ==\n\t∧ a", "p", "A ==\n\t∧ p\n\t∧ a"],
    ["A == a /\\ b", "p \\/ q", "A == (p \\/ q) /\\ a /\\ b"],
    ["A == a => b", "p /\\ q", "A == p /\\ q /\\ (a => b)"],
    ["A == \\/ a\n     \\/ b", "p", "A == p /\\ \\/ a\n          \\/ b"],
  ])("in %j adds %s", (before, guard, after) => {
    const module = moduleOf(before);
    const edit = { kind: "conjoin", node: module.units[0].body, guard: expressionOf(guard) };
    expect(editModule(module, [edit]).text).toBe(inModule(after));
  });
});

describe("undeclare", () => {
  it.each([
    ["CONSTANTS A, B, C", ["A"], "CONSTANTS B, C"],
    ["CONSTANTS A, B(_, _), C(_, _)", ["B"], "CONSTANTS A, C(_, _)"],
    ["CONSTANTS A, B, C \\* why", ["B", "C"], "CONSTANTS A \\* why"],
    ["CONSTANTS\n  A, \\* why\n  B\nVARIABLE x", ["B"], "CONSTANTS\n  A \\* why\nVARIABLE x"],
    ["CONSTANTS A,\n  B\nVARIABLE x", ["A", "B"], "VARIABLE x"],
    ["CONSTANT A VARIABLE x", ["A"], "VARIABLE x"],
  ])("from %j removes %j", (before, names, after) => {
    const module = moduleOf(before);
    expect(editModule(module, undeclare(module, names)).text).toBe(inModule(after));
  });
});

describe("editModule", () => {
  it("makes several edits, and keeps the BOM, the line ends and the text around the module", () => {
    const saved = (body) => `\uFEFFabove\n${inModule(body)}below`.replaceAll("\n", "\r\n");
    const module = parseModule(sourceOf(saved("CONSTANT Hole\nA == Hole => /\\ a\n             /\\ b")));
    const edits = [
      ...undeclare(module, ["Hole"]),
      { kind: "replace", node: hole(module), by: expressionOf("h") },
      { kind: "conjoin", node: find(module, "/\\ a"), guard: expressionOf("g") },
      { kind: "replace", node: find(module, "a"), by: expressionOf("c") },
    ];
    expect(editModule(module, edits).text).toBe(saved("A == h => /\\ g\n          /\\ c\n          /\\ b"));
  });

  it("refuses an edit inside a replaced node", () => {
    const module = moduleOf("A == 1 + Hole");
    const edits = [module.units[0].body, hole(module)].map((node) => ({
      kind: "replace",
      node,
      by: expressionOf("2"),
    }));
    expect(() => editModule(module, edits)).toThrow("inside a replaced node");
  });

  it("throws if the text does not read as the edited tree", () => {
    const module = moduleOf("A == 2 * Hole");
    const by = { ...hole(module), name: "a + b" };
    expect(() => editModule(module, [{ kind: "replace", node: hole(module), by }])).toThrow("change the meaning");
  });

  it("can put any expression at any node", () => {
    const property = fc.property(trees, trees, fc.nat(), fc.boolean(), (tree, other, pick, replace) => {
      const head = `A == (${printExpression(tree)}) => `;
      const module = moduleOf(`${head}/\\ a\n${" ".repeat(head.length)}/\\ b`);
      const nodes = nodesOf(module);
      const node = nodes[pick % nodes.length];
      const edit = replace ? { kind: "replace", node, by: other } : { kind: "conjoin", node, guard: other };
      const [before, after] = [module, parseModule(editModule(module, [edit]))].map(({ units }) => units[0].body);
      // A guard joins a list as one more item, so only a replacement has one tree that it must give.
      if (replace) expect(sameTree(after, replaceNode(before, node, other))).toBe(true);
      else
        expect(
          [...junctsOf(other, "/\\"), ...junctsOf(node, "/\\")].every((part) =>
            descendants(after).some((it) => sameTree(it, part)),
          ),
        ).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
