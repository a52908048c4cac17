import { describe, expect, test } from "vitest";
import { textAt } from "../../src/repair/change.js";
import { refusal } from "../models.js";
import { problemOf } from "./problems.js";

const HEAD = "VARIABLES x, y\nvars == <<x, y>>\nInit == x = 0 /\\ y = 0\n";
const placesIn = (body, cfg = undefined, options = {}) =>
  problemOf(HEAD + body, cfg, options).places.map((place) => `${place.action}: ${textAt(place) || "_"}`);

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

  test("leave out what a predicate to reach uses", () => {
    const places = placesIn("Top == 5\nFull == x = Top\nNext == ~Full /\\ x' = 1", undefined, { reach: ["Full"] });
    expect(places).toEqual(["Next: ~Full", "Next: _", "Next: x' = 1"]);
  });

  test("leave out a LET that is primed", () => {
    expect(placesIn("Next == LET m == x + 1 IN x' = 1 /\\ m' > m")).toEqual(["Next: _", "Next: x' = 1"]);
  });

  test.each([
    ["its definitions", "Top == 3\nNext == x' = 1 /\\ (x > 2 => Assert(x < Top, 0))", ["Next: x' = 1"]],
    [
      "the condition of an IF",
      "Next == IF y > x THEN Assert(FALSE, 0) /\\ x' = 0 ELSE y < 3 /\\ x' = 1",
      ["Next: _", "Next: x' = 0", "Next: y < 3", "Next: _", "Next: x' = 1"],
    ],
    [
      "the guards of a CASE",
      "Next == CASE y = 0 -> x' = 1 [] OTHER -> x' = Assert(FALSE, 0)",
      ["Next: _", "Next: x' = 1"],
    ],
    [
      "a definition in a condition",
      "Bad == y > x\nNext == x' = 1 /\\ IF Bad THEN Assert(FALSE, 0) ELSE TRUE",
      ["Next: x' = 1"],
    ],
    [
      "a guard before it",
      "Next == y > 0 /\\ Assert(x > 0, 0) /\\ y < 3 /\\ x' = 1",
      ["Next: y < 3", "Next: _", "Next: x' = 1"],
    ],
    [
      "an earlier disjunct",
      "Fine == y < 3\nNext == Fine \\/ (Assert(FALSE, 0) /\\ x' = 1)",
      ["Next: _", "Next: x' = 1"],
    ],
    [
      "its arguments, and the set that they come from",
      "Test(a, b) == Assert(a < 2, 0) /\\ x' = b\nNext == \\E i \\in 1..2 : LET j == i + 1 IN Test(j + y, 7)",
      ["Next: 7", "Test: _", "Test: x' = b"],
    ],
    [
      "the guards of its callers, and of the actions before it",
      "Move == y < 2 /\\ y' = 1\nTest == Assert(y' > x, 0)\nNext == x < 5 /\\ Move /\\ Test /\\ x' = 2",
      ["Move: y' = 1", "Next: _", "Next: x' = 2"],
    ],
    [
      "a LET that holds it",
      "Next == LET v == Assert(x > 0, 0) IN IF y > 0 THEN x' = v ELSE x' = 1",
      ["Next: _", "Next: x' = 1"],
    ],
    ["an action that is passed on", "When(c, A) == c /\\ A\nNext == When(y > 0, x' = 1 /\\ Assert(x > 0, 0))", []],
    [
      "nothing in another action",
      "A == x' = Assert(x > 0, 0)\nB == y > 0 /\\ x' = 1\nNext == A \\/ B",
      ["B: y > 0", "B: _", "B: x' = 1"],
    ],
  ])("leave out an Assert, and %s", (_, body, expected) => {
    expect(placesIn(`INSTANCE TLC\n${body}`)).toEqual(expected);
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
