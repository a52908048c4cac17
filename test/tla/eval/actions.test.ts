import { describe, expect, test } from "vitest";
import { LimitError } from "../../../src/tla/diagnostic.js";
import { checkText, modelOf, summary, verify } from "../../models.js";

const CFG = "INIT Init NEXT Next CHECK_DEADLOCK FALSE INVARIANT Inv";

describe("a failure that only some orders of model values meet is found without SYMMETRY", () => {
  const model = (use, inv = "TRUE") => String.raw`EXTENDS Integers, Sequences, TLC
    CONSTANT Proc
    VARIABLES inbox, phase
    Init == inbox = [p \in Proc |-> <<>>] /\ phase = "idle"
    Post(p) == phase = "idle" /\ phase' = "posted" /\ inbox' = [inbox EXCEPT ![p] = <<7>>]
    Next == (\E p \in Proc : Post(p)) \/ (phase = "posted" /\ UNCHANGED inbox /\ ${use})
    Inv == phase = "posted" => ${inv}`;

  test.each([
    [String.raw`phase' = "read" /\ \E p \in Proc : Head(inbox[p]) = 7`, undefined],
    [String.raw`\A p \in Proc : Head(inbox[p]) = 8 /\ phase' = "read"`, undefined],
    ["FALSE", String.raw`ENABLED (\E p \in Proc : Head(inbox[p]) = 7 /\ phase' = "read")`],
    ["FALSE", String.raw`ENABLED (phase' \in Proc /\ Head(inbox[phase']) = 7)`],
    ["FALSE", String.raw`7 \in UNION {{n \in Nat : n = Head(inbox[p])} : p \in Proc}`],
    ["FALSE", String.raw`inbox \notin [Proc -> {s \in Seq(Nat) : Head(s) = 8}]`],
  ])("%s, %s", async (use, inv) => {
    expect(summary(await checkText(model(use, inv), `${CFG} CONSTANT Proc = {p1, p2}`))).toBe("error");
  });
});

describe("actions that each name the one below twice compile to linear code", () => {
  const levels = Array.from({ length: 40 }, (_, i) => i);
  const model = (definitions, next) =>
    `EXTENDS Integers\nVARIABLE n\n${definitions}\nInit == n = 0\nNext == ${next}\nInv == n < 5`;

  test("as definitions with parameters", async () => {
    const steps = levels.map((i) => `A${i + 1}(k) == IF n > 2 THEN A${i}(k) ELSE A${i}(k + 5)`);
    const text = model(["A0(k) == n' = (n + k) % 5", ...steps].join("\n"), "A40(1)");
    expect(summary(await checkText(text, CFG))).toBe("ok 5");
  });

  test("in a LET", async () => {
    const steps = levels.map((i) => `A${i + 1} == IF n > 2 THEN A${i} ELSE A${i}`);
    expect(summary(await checkText(model("", `LET A0 == n' = (n + 1) % 5 ${steps.join(" ")} IN A40`), CFG))).toBe(
      "ok 5",
    );
  });
});

describe("what a spec asks of the checker", () => {
  const counter = (init, step, inv) =>
    `EXTENDS Integers, TLC, TLCExt\nVARIABLE c\nInit == c = ${init}\nNext == c < 9 /\\ ${step}\nInv == ${inv}`;

  test("the level is 0 in the initial predicate, and 1 in an initial state", async () => {
    const text = counter('TLCGet("level")', `c' = TLCGet("level")`, 'TLCGet("level") = c + 1');
    expect(summary(await checkText(text, CFG))).toBe("ok 10");
  });

  test("exit ends the search after the steps from the current state are checked", async () => {
    const step = `TLCSet("exit", c = 1) /\\ c' \\in {c, c + 1}`;
    expect(summary(await checkText(counter(0, step, "c # 2"), CFG))).toBe("invariant Inv");
    await expect(checkText(counter(0, step, "c # 3"), CFG)).rejects.toThrow(LimitError);
  });

  test.each([
    ['\\A s \\in {<<1..2>>} : ToString(s) # ""', true],
    ['ToString(<<1..2, {1, 2}>>) # ""', false],
    ['\\A s \\in {{1, 3}} : ToString(s) # ""', false],
  ])("%s warns that TLC may show an interval: %s", async (claim, warns) => {
    const { warnings } = await verify(modelOf(counter(9, "c' = c", claim), CFG));
    expect(warnings.some(({ code }) => code === "differs-from-tlc")).toBe(warns);
  });

  test("AssertError warns that it has not compared the message", async () => {
    const { status, warnings } = await verify(modelOf(counter(9, "c' = c", 'AssertError("?", c \\div 0)'), CFG));
    expect(status).toBe("ok");
    expect(warnings.map(({ code }) => code)).toContain("message-not-compared");
  });
});
