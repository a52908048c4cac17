import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configWarnings } from "../../../src/tla/model/warnings.js";
import { readSource } from "../../../src/tla/source.js";
import { modelOf, valueIn } from "../../models.js";
import { refusalOf } from "../syntax/text.js";

const CONSTANT = "EXTENDS Sequences\nCONSTANT C\nSeven == 7\nASSUME TRUE";
const codesOf = (model) => configWarnings(model).map(({ code }) => code);

test.each([
  [String.raw`C = "x\ty"`, "Len(C)", "4", []],
  [String.raw`C = {"\\"}`, "{Len(s) : s \\in C}", "{2}", []],
  [String.raw`C = <<"x\ty">>`, "Len(C[1])", "3", []],
  ["C = {IF, OTHER}", "C", "{IF, OTHER}", []],
  ["C <- Seven C = 1", "C", "7", ["overridden-value"]],
  ["C = 1 C <- Seven", "C", "7", ["overridden-value"]],
  ["C = 1 C = 2", "C", "2", []],
  ["C = {BOOLEAN}", "C", "{{FALSE, TRUE}}", ["differs-from-tlc"]],
  ["C = SUBSET BOOLEAN", "{} \\in C", "TRUE", []],
])("%s makes %s = %s", (assignments, expression, value, codes) => {
  const model = modelOf(CONSTANT, `CONSTANTS ${assignments}`);
  expect([valueIn(model, expression), codesOf(model)]).toEqual([value, codes]);
});

const SPEC = `EXTENDS Naturals
CONSTANT Many
VARIABLE v
Run == v = 0 /\\ [][v' = 1]_v
Guarded == Run /\\ Many
Zero == v = 0
Starts == Zero /\\ [](v < 2)`;

test("a state predicate under PROPERTY draws a warning, and the first conjunct of a specification does not", () => {
  const model = modelOf(SPEC, "CONSTANT Many = TRUE SPECIFICATION Run PROPERTIES Starts Run Zero");
  expect(configWarnings(model)).toMatchObject([{ code: "initial-property", message: expect.stringContaining("Zero") }]);
});

test("a specification is refused if a constant makes it false", () => {
  const cfg = (value) => `CONSTANT Many = ${value} SPECIFICATION Guarded`;
  expect(codesOf(modelOf(SPEC, cfg("TRUE")))).toEqual([]);
  expect(refusalOf(() => modelOf(SPEC, cfg("FALSE")))).toMatchObject({ code: "false-specification", line: 6 });
});

test.each([
  ["Reals", "Real == {1}", "Real", "{1}"],
  ["RealTime", "Deadline == 9", "Deadline", "9"],
  ["FiniteSets", "Cardinality(S) == 0\nPair == Cardinality({4, 5})", "<<Pair, Cardinality({4})>>", "<<2, 1>>"],
])("the user's own %s is read, under the operators that TLC implements", (name, body, expression, value) => {
  expect(valueIn(modelOf(`EXTENDS ${name}`, "", { modules: { [name]: body } }), expression)).toBe(value);
});

test.each([
  ["little endian", Buffer.from("\uFEFFINIT Init", "utf16le")],
  ["big endian", Buffer.from("\uFEFFINIT Init", "utf16le").swap16()],
  ["without a mark", Buffer.from("INIT Init", "utf16le")],
])("UTF-16, %s, is refused as that", (_, bytes) => {
  const file = join(mkdtempSync(join(tmpdir(), "scythe-")), "M.cfg");
  writeFileSync(file, bytes);
  expect(refusalOf(() => readSource(file))).toMatchObject({ code: "encoding", hint: "Save it as UTF-8." });
});
