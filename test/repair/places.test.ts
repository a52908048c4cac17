import { describe, expect, test } from "vitest";
import { textAt } from "../../src/repair/text.js";
import { refusal } from "../models.js";
import { readingOf } from "./problems.js";

const HEAD = "VARIABLES x, y\nvars == <<x, y>>\nInit == x = 0 /\\ y = 0\n";
const placesIn = (body, cfg = undefined, options = {}) =>
  readingOf(HEAD + body, cfg, options).places.map((place) => `${place.action}: ${textAt(place) || "_"}`);

describe("the places that may be edited", () => {
  test.each([
    ["Next == x < 2 /\\ x' = x + 1 /\\ UNCHANGED y", ["x < 2", "_", "x' = x + 1", "UNCHANGED y"]],
    ["Next == UNCHANGED vars", ["_", "UNCHANGED x", "UNCHANGED y"]],
    ["Next == IF x = 0 THEN x' = 1 ELSE x' \\in {0}", ["_", "x = 0", "_", "x' = 1", "_", "{0}"]],
    ["Next == CASE x = 0 -> x' = 1 [] OTHER -> x' = 0", ["_", "x = 0", "_", "x' = 1", "_", "x' = 0"]],
    ["Next == \\E i \\in 1..2 : LET j == i + 1 IN x' = j", ["1..2", "_", "x' = j", "i + 1"]],
  ])("of %s", (next, expected) => {
    expect(placesIn(next)).toEqual(expected.map((text) => `Next: ${text}`));
  });

  test("take in a helper of the actions, and an assignment to a parameter", () => {
    const body = "Small == x < 2\nSet(v, e) == v = e\nNext == Small /\\ Set(x', 1)";
    expect(placesIn(body)).toEqual(["Next: Small", "Small: x < 2", "Next: _", "Next: 1", "Set: _", "Set: e"]);
  });

  test.each([
    ["an invariant", "INIT Init NEXT Next INVARIANT Claim", "Claim == Small"],
    ["a constraint", "INIT Init NEXT Next CONSTRAINT Claim", "Claim == Small"],
    ["a property", "INIT Init NEXT Next PROPERTY Claim", "Claim == <>Small"],
    ["the initial predicate", "INIT Start NEXT Next", "Start == Init /\\ Small"],
    ["a fair action's own guard", "SPECIFICATION Spec", "Spec == Init /\\ [][Next]_vars /\\ WF_vars(Small /\\ Next)"],
    ["fairness", "SPECIFICATION Spec", "Spec == Init /\\ [][Next]_vars /\\ (<>Small => WF_vars(Next))"],
  ])("leave out what %s uses", (_, cfg, user) => {
    const places = placesIn(`Small == x < 2\nNext == Small /\\ x' = 1\n${user}`, cfg);
    expect(places).toEqual(["Next: Small", "Next: _", "Next: x' = 1"]);
  });

  test.each([
    ["an Assert", 'INSTANCE TLC\nTop == 3\nNext == x\' = 1 /\\ (x > 2 => Assert(x < Top, "big"))'],
    ["a LET that is primed", "Next == LET m == x + 1 IN x' = 1 /\\ m' > m"],
  ])("leave out %s, and what it uses", (_, body) => {
    expect(placesIn(body)).toEqual(["Next: _", "Next: x' = 1"]);
  });

  test("leave out a definition that is primed as an argument", () => {
    const body = "D == x + 1\nRises(e) == e' > 0\nNext == D > 0 /\\ x' = 1 /\\ Rises(D)";
    expect(placesIn(body)).not.toContain("D: x + 1");
  });

  test("leave out a LET that the initial predicate shares", () => {
    const body = "Spec == LET m == 3 IN x = m /\\ y = 0 /\\ [][x' = m]_vars";
    expect(placesIn(body, "SPECIFICATION Spec")).toEqual(["Spec: _", "Spec: x' = m"]);
  });

  test("leave out an action that a property names", () => {
    const body = "A == x' = 1\nB == x' = 2\nNext == A \\/ B\nClaim == [][~A]_vars";
    expect(placesIn(body, "INIT Init NEXT Next PROPERTY Claim")).toEqual(["B: _", "B: x' = 2"]);
  });

  test("lie in an instantiated module too", () => {
    const others = { Inner: "VARIABLE v\nStep == v' = 1" };
    expect(placesIn("I == INSTANCE Inner WITH v <- x\nNext == I!Step", undefined, { others })).toEqual([
      "Step: _",
      "Step: v' = 1",
    ]);
  });

  test("are narrowed to some actions and their helpers", async () => {
    const body = "One == 1\nA == x' = One\nB == x' = One + 1\nNext == A \\/ B";
    expect(placesIn(body, undefined, { actions: ["B"] })).toEqual(["B: _", "B: x' = One + 1", "One: 1"]);
    expect(await refusal(() => placesIn(body, undefined, { actions: ["Nxt"] }))).toMatchObject({
      code: "unknown-action",
      hint: "Did you mean Next?",
    });
  });
});
