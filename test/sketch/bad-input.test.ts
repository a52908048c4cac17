import { expect, test } from "vitest";
import { CFG, GUARD, load, refusal, UPDATE, voting } from "./sketches.js";

const TRUE = { H: { grammar: { E: ["TRUE"] } } };

test.each([
  ['{"holes": {,}}', "json-syntax", ","],
  ['{"holes": {"H": {"grammar": {"E": ["E \\cup E"]}}}}', "json-syntax", "\\"],
  ['{"holes": {"H": {"gramar": {}}}}', "unknown-key", '"gramar"'],
  ['\uFEFF{\r\n"holes": {}, "extra": 1}', "unknown-key", '"extra"'],
  ['{"holes": {"H": {}, "H": {}}}', "duplicate-key", '"H"'],
  ['{"holes": {"H": {"grammar": {"E": [1]}}}}', "bad-holes-file", "1"],
  ['{"holes": {"H": {"grammar": 2}}}', "bad-holes-file", "2"],
  ["{}", "bad-holes-file", "{}"],
  ['{"holes": {"H": {"grammar": "none.grammar"}}}', "missing-file", '"none.grammar"'],
  ['{"holes": {"H": {}}, "extraChecks": ["none.cfg"]}', "missing-file", '"none.cfg"'],
  ['{"holes": {"H": {"type": "Set(node)"}}}', "bad-type", "node"],
  ['{"holes": {"H": {"weights": {"E": 1}}}}', "bad-holes-file", '{"E": 1}'],
  ['{"holes": {"H": {"grammar": {"E": ["TRUE"]}, "weights": {"E": -1}}}}', "bad-holes-file", "-1"],
  ['{"holes": {"H": {"grammar": {"E": ["TRUE"]}, "weights": {"F": 1}}}}', "bad-grammar", '"F"'],
  ['{"holes": {"G": {}}}', "unknown-hole", '"G"'],
  ['{"holes": {"H": {"grammar": {}}}}', "empty-grammar", "{}"],
])("%s is refused as %s", (text, code, at) => {
  const found = refusal(() => load(voting(GUARD), text));
  expect(found).toMatchObject({ code, at, file: "holes.json", hint: expect.any(String) });
});

test.each([
  [UPDATE, { E: ["{}", "E \\cup vots"] }, undefined, "unknown-name", "vots"],
  [UPDATE, { E: ["{} \\cup ) 1"] }, undefined, "syntax", ")"],
  [UPDATE, { E: ["E \\cup E"] }, undefined, "empty-grammar", '"E"'],
  [UPDATE, { E: ["votes'"] }, undefined, "bad-production", "votes'"],
  [GUARD, { E: ["<>TRUE"] }, undefined, "bad-production", "<>TRUE"],
  [GUARD, { E: ["~H"] }, undefined, "bad-production", "~H"],
  [GUARD, { E: ["\\A n \\in Node : TRUE"] }, undefined, "duplicate-name", "n"],
  ["LET v == count' IN H", { E: ["v = 1"] }, undefined, "bad-production", "v = 1"],
  [UPDATE, { E: ["votes \\cup 1"] }, undefined, "wrong-type", "1"],
  [UPDATE, { E: ["E \\cup E", "votes", "count"] }, undefined, "wrong-type", "count"],
  [UPDATE, { E: ["votes", "n"] }, undefined, "wrong-type", "n"],
  [UPDATE, { E: ["{X}"], X: ["n", "1"] }, "Set(NODE)", "wrong-type", "1"],
  [UPDATE, { E: ["votes"] }, "Int", "wrong-type", '"Int"'],
  [GUARD, { E: ["count + 1"] }, undefined, "wrong-type", "count + 1"],
  [GUARD, { E: ["votes = count"] }, undefined, "wrong-type", "count"],
  [GUARD, { E: ["X > 0"], X: ["count", "votes"] }, undefined, "wrong-type", "votes"],
])("in %s, %j of type %s is refused as %s", (action, grammar, type, code, at) => {
  const found = refusal(() => load(voting(action), { H: { grammar, type } }));
  expect(found).toMatchObject({ code, at, file: "holes.json", hint: expect.any(String) });
});

test.each([
  ["count' = H", ["Nil", "count", "E + 1"], "Int"],
  [GUARD, ["count = Nil", "n = 1", "Either(n) = 1"], "Bool"],
  ["votes' = H", ['{<<"a", 1>>, <<"b", {}, n>>}', "{Nil}"], undefined],
])("in %s, the mixed types of %j are accepted", (action, productions, type) => {
  const spec = voting(action, { above: 'Either(m) == IF m = Nil THEN "none" ELSE 1' });
  const { grammar } = load(spec, { H: { grammar: { E: productions }, type } }).holes[0];
  expect(grammar.nonTerminals[0].productions).toHaveLength(productions.length);
});

test.each([
  ["in Init", voting("TRUE", { init: "H" }), "", "misplaced-hole"],
  ["in an assumption", voting("TRUE", { below: "ASSUME H" }), "", "misplaced-hole"],
  ...["INVARIANT", "PROPERTY", "CONSTRAINT", "ACTION_CONSTRAINT", "VIEW"].map((keyword) => [
    `reached from ${keyword}`,
    voting("Ok", { above: "Ok == H" }),
    `${keyword} Ok`,
    "misplaced-hole",
  ]),
  ["under a prime", voting("Ok'", { above: "Ok == H" }), "", "misplaced-hole"],
  ["primed as an argument", voting("After(H)", { above: "After(p) == p'" }), "", "misplaced-hole"],
  ["used twice", voting("H /\\ H"), "", "repeated-hole"],
  ["never used", voting("TRUE"), "", "unused-hole"],
  ["outside Next", voting("TRUE", { above: "Idle == H" }), "", "unused-hole"],
  ["that the cfg assigns", voting(GUARD), "H = TRUE", "assigned-hole"],
])("a hole %s is refused", (_, spec, cfg, code) => {
  expect(refusal(() => load(spec, TRUE, { cfg: `${CFG} ${cfg}` }))).toMatchObject({ code, at: "H" });
});

test("a production may not use an operator that holds a hole", () => {
  const spec = voting("Ok /\\ K", { declare: "CONSTANTS H, K", above: "Ok == H" });
  expect(refusal(() => load(spec, { ...TRUE, K: { grammar: { E: ["~Ok"] } } })).message).toContain("the hole H");
});

test.each(["count = 0", "flag[n]"])("a hole with arguments may not read %s", (production) => {
  const spec = voting("H(flag)", { declare: "CONSTANT H(_)" });
  expect(refusal(() => load(spec, { H: { grammar: { E: [production] } } })).message).toContain("not an argument");
});

test("without holes.json, a constant that has no value is a hole", () => {
  expect(load(voting(GUARD)).holes).toMatchObject([{ name: "H", derived: expect.anything() }]);
  expect(refusal(() => load(voting("TRUE", { declare: "" }))).code).toBe("no-holes");
});

test.each([
  ['{"E": ["n \\notin votes"]}', "twice: \\\\notin"],
  ['{"E": ["TRUE \\/ FALSE"]}', "twice: \\\\/"],
  ['{"S": ["votes", "Node"], "B": ["votes = Node"]}', "If B should be, put it first"],
  ['{"E": ["TRUE | votes = Node"]}', "a string of its own"],
  ['{"E": ["count = 0 | count = 1"]}', "a string of its own"],
  ['{"E": ["Later"]}', "Move it above"],
])("the grammar %s gets the hint %s", (grammar, hint) => {
  const spec = voting(GUARD, { below: "Later == TRUE" });
  expect(refusal(() => load(spec, `{"holes": {"H": {"grammar": ${grammar}}}}`)).hint).toContain(hint);
});

test("an update is named without its prime", () => {
  const holes = { H: { at: { action: "Vote", update: "votes'" }, grammar: { E: ["{}"] } } };
  expect(refusal(() => load(voting("TRUE", { declare: "" }), holes)).hint).toBe("Leave out the prime.");
});

test("a cfg without behaviours is named as the cause", () => {
  const found = refusal(() => load(voting(GUARD), TRUE, { extra: ["CONSTANTS Node = {a} Nil = Nil"] }));
  expect(found).toMatchObject({ code: "no-specification", file: "Extra.cfg" });
});
