import { describe, expect, test } from "vitest";
import { search } from "../../../src/cegis/loop.js";
import { EmbeddedVerifier } from "../../../src/check/embedded.js";
import { moduleText } from "../../models.js";
import { CFG, GUARD, load, refusal, UPDATE, voting } from "../sketches.js";

async function solve(sketch) {
  const verifiers = sketch.models.map((model) => new EmbeddedVerifier(model));
  const outcome = await search(sketch, verifiers, { reduction: "interpretation", poll() {} });
  return outcome.status === "solved" ? sketch.complete(outcome.terms, []) : outcome;
}

const productionsOf = (sketch) => Object.values(JSON.parse(sketch.holesFile()).holes.H.grammar).flat();

function sketchOf(body, holes?, claims = "INVARIANT Inv") {
  const spec = moduleText(`EXTENDS Naturals, Sequences, FiniteSets\nCONSTANTS Node, Nil\n${body}`, "Voting");
  return load(spec, holes, { cfg: `${CFG} CHECK_DEADLOCK FALSE ${claims}` });
}

/** `x` must follow `y`, which takes `step`. */
function following(init, step) {
  return sketchOf(`CONSTANT H\nVARIABLES x, y, k\nInit == x = ${init} /\\ y = ${init} /\\ k = 0
Next == \\E n \\in Node : k < 2 /\\ k' = k + 1 /\\ x' = H /\\ y' = ${step}\nInv == x = y`);
}

describe("an update", () => {
  test.each([
    ["Nil", "n", "n"],
    ["{}", `y \\cup {[type |-> "b", by |-> n]}`, 'x \\cup {[type |-> "b", by |-> n]}'],
    ["<<>>", "Append(y, n)", "Append(x, n)"],
    ["[m \\in Node |-> Nil]", "[y EXCEPT ![n] = k]", "[x EXCEPT ![n] = k]"],
    ["[m \\in Node |-> [up |-> FALSE]]", "[y EXCEPT ![n].up = TRUE]", "[x EXCEPT ![n].up = TRUE]"],
  ])("from %s by %s is found", async (init, step, expected) => {
    expect((await solve(following(init, step))).expressions).toEqual([expected]);
  });

  test("whose type nothing else reveals takes the action's parameters", async () => {
    const sketch = sketchOf(`CONSTANT H\nVARIABLES x, k\nInit == x = {} /\\ k = 0
Act(n) == k = 0 /\\ k' = 1 /\\ x' = H\nNext == \\E n \\in Node : Act(n)\nInv == Cardinality(x) = k`);
    expect((await solve(sketch)).expressions).toEqual(["x \\cup {n}"]);
  });

  test("takes the type that holes.json gives", () => {
    const body = "CONSTANT H\nVARIABLE x\nInit == x = {}\nNext == \\E n \\in Node : x' = H";
    expect(productionsOf(sketchOf(body, { H: { type: "Set(<<NODE, Bool>>)" } }, ""))).toContain(
      "<<NodeAtom, BoolAtom>>",
    );
  });

  test("that can read nothing of its type is refused", () => {
    const body = "CONSTANT H(_)\nVARIABLES x, k\nInit == x \\in Node /\\ k = 0\nNext == x' = H(k) /\\ k' = k";
    expect(refusal(() => sketchOf(body, undefined, ""))).toMatchObject({ code: "empty-grammar" });
  });
});

describe("the building blocks", () => {
  const above = "Few(S) == Cardinality(S) < 2\nOther(m) == \\E n \\in Node : n # m /\\ n \\in votes";
  const below =
    "Late == count > 7\nSome(m) == \\E n \\in votes : flag[n] /\\ n # m\nInv == \\A m \\in Node : Some(m) \\/ Late";
  const spec = voting(GUARD, { above, below });
  const productions = productionsOf(load(spec, undefined, { cfg: `${CFG} INVARIANT Inv` }));

  test.each([
    "Few(votes)",
    "Other(n)",
    "n \\in votes",
    "flag[n]",
    "count > 7",
    "\\E n2 \\in votes : flag[n2] /\\ n2 # n",
  ])("include %s", (block) => expect(productions).toContain(block));

  test.each(["Late", "Some(n)", "Few(n)", "Init", "vars"])("leave out %s", (block) =>
    expect(productions).not.toContain(block),
  );

  const SUM = "RECURSIVE Sum(_)\nSum(k) == IF k = 0 THEN 0 ELSE k + Sum(k - 1)";
  const SIZE = "RECURSIVE Size(_)\nSize(S) == IF S = {} THEN 0 ELSE 1 + Size(S \\ {CHOOSE e \\in S : TRUE})";

  test.each([
    [`${SUM}\nBlock == Sum(count) > 2`, false],
    ["Block == \\A f \\in [1..12 -> 1..12] : f[1] > count", false],
    ["Wide == 40\nBlock == Cardinality(SUBSET (1..Wide)) > count", false],
    [`${SIZE}\nBlock == Size(votes) > 1`, true],
    ["fact[k \\in Nat] == IF k = 0 THEN 1 ELSE k * fact[k - 1]\nBlock == fact[count] > 1", true],
    ["Block == \\E S \\in SUBSET Node : S = votes", true],
  ])("take in only what ends soon: %s", (above, isTaken) => {
    const spec = voting(GUARD, { above, below: "Inv == Block \\/ TRUE" });
    expect(productionsOf(load(spec, undefined, { cfg: `${CFG} INVARIANT Inv` })).includes("Block")).toBe(isTaken);
  });

  test("take in a constant that the actions evaluate, whatever its definition", () => {
    const spec = voting(`count < Top /\\ ${GUARD}`, { above: `${SUM}\nTop == Sum(3)` });
    expect(productionsOf(load(spec))).toContain("Top");
  });

  test("leave out what is cut", () => {
    const complete = voting("count * 7 > 3 /\\ UNCHANGED vars", { declare: "" });
    const sketch = load(complete, { H: { at: { action: "Act", guard: "count * 7 > 3" } } });
    expect(productionsOf(sketch).join()).not.toContain("7");
  });

  test("read only the arguments of a hole that has some", () => {
    const sketch = load(voting("H(votes) /\\ UNCHANGED vars", { declare: "CONSTANT H(_)" }));
    expect(productionsOf(sketch).join(" ")).not.toMatch(/\b(n|count|log|flag)\b/);
  });

  test("use no module that is not extended", () => {
    const plain = moduleText(
      "CONSTANTS Node, Nil, H\nVARIABLES s, k\nInit == s = {1} /\\ k = 0\nNext == k' = H /\\ s' = s",
      "Voting",
    );
    expect(productionsOf(load(plain)).join(" ")).not.toMatch(/Cardinality|[+<]/);
  });
});

describe("holes.json", () => {
  test.each([GUARD, UPDATE])("as derived for %s is the same each time, and loads as the same grammar", (action) => {
    const derived = load(voting(action));
    const given = load(voting(action), derived.holesFile());
    const shapeOf = ({ holes }) =>
      holes[0].grammar.nonTerminals.map((it) => [it.name, it.weight ?? 0, it.productions.length]);
    expect(load(voting(action)).holesFile()).toBe(derived.holesFile());
    expect(shapeOf(given)).toEqual(shapeOf(derived));
    expect([derived, given].map(({ holes }) => holes[0].derived !== undefined)).toEqual([true, false]);
  });

  test("keeps a grammar that is given, and the place of a hole", () => {
    const holes = { H: { grammar: { E: ["TRUE", "~ E"] } }, G: { at: { action: "Write" } } };
    expect(JSON.parse(load(voting(GUARD), holes).holesFile()).holes).toMatchObject(holes);
  });

  test("keeps the predicates to reach", () => {
    const given = JSON.stringify({ holes: { H: {} }, reach: ["count = 2"] });
    expect(JSON.parse(load(voting(GUARD), given).holesFile()).reach).toEqual(["count = 2"]);
  });
});

describe("locality", () => {
  const lock = (guard) => `CONSTANT H\nVARIABLES holds, owner\nInit == holds = [m \\in Node |-> FALSE] /\\ owner = Nil
Take(n, m) == H /\\ ${guard} /\\ holds' = [holds EXCEPT ![n] = TRUE]
Next == \\E n, m \\in Node : Take(n, m)\nInv == \\A n, m \\in Node : holds[n] /\\ holds[m] => n = m`;
  const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

  test("a local answer comes before a shorter one that is not", async () => {
    const completion = await solve(sketchOf(lock("m # n /\\ owner' = n")));
    expect([completion.expressions[0], codesOf(completion)]).toEqual(["owner = Nil", []]);
  });

  test("an answer that must read another node draws a warning", async () => {
    const { warnings } = await solve(sketchOf(lock("m # n /\\ owner' = owner")));
    expect(warnings).toMatchObject([
      { code: "non-local", message: expect.stringContaining("holds at a node other than n") },
    ]);
  });

  test.each([
    ["m # n", ["non-local"]],
    ["m # n /\\ holds[m] \\in BOOLEAN", []],
  ])("with a given grammar beside %s, the warnings are %j", async (guard, codes) => {
    const sketch = sketchOf(lock(`${guard} /\\ owner' = owner`), { H: { grammar: { E: ["~holds[m]"] } } });
    expect(codesOf(await solve(sketch))).toEqual(codes);
  });
});
