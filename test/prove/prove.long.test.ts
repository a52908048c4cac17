import { expect, test } from "vitest";
import { System } from "../../src/prove/encode/system.js";
import { obligationsOf } from "../../src/prove/infer/inference.js";
import { Prover } from "../../src/prove/smt/confirm.js";
import { loadZ3 } from "../../src/prove/smt/z3.js";
import { constantsText } from "../../src/tla/syntax/config/config.js";
import { modelOf, verify } from "../models.js";
import { cfgWith, election, MAJORITY, outcomeOf, posed, QUEUE, TICKETS, TOKEN, withModules } from "./specs.js";

const textsOf = ({ proof }, kind) => proof.hypotheses.filter((it) => it.kind === kind).map(({ text }) => text);

/** Whether Z3 finds the goals and the lemmas inductive, with no search and no checker to catch a fault first. */
async function isInductive(body, cfg, lemmas) {
  const system = System.of(posed(body, cfg), false);
  const prover = new Prover(system, await loadZ3(), () => {});
  const claims = [...system.goals, ...lemmas.map((text) => system.predicate(text))].map((it) => ({
    ...it,
    kind: "lemma",
  }));
  return [...claims, undefined].every((claim) =>
    obligationsOf(system, claim).every((it) => prover.discharge(it, claims)),
  );
}

test.each([
  ["a token", TOKEN],
  ["a majority", MAJORITY],
  ["tickets", TICKETS],
  ["a queue", QUEUE],
])("%s is proved, and no mutant that the checker refutes is", async (_, [body, cfg]) => {
  const outcome = await outcomeOf(body, cfg);
  expect(outcome.kind).toBe("proof");
  expect(textsOf(outcome, "condition")).toEqual([]);
  const lemmas = textsOf(outcome, "lemma");
  expect(await isInductive(body, cfg, lemmas)).toBe(true);
  let refuted = 0;
  for (const guard of body.match(/^ {2}\/\\ (?!UNCHANGED)[^'\n]*$/gm)) {
    const mutant = body.replace(guard, "  /\\ TRUE");
    const { status } = await verify(modelOf(mutant, cfg), { bound: { states: 5000 } });
    if (status === "ok" || status === "undecided") continue;
    expect(await isInductive(mutant, cfg, lemmas), guard).toBe(false);
    refuted++;
  }
  expect(refuted).toBeGreaterThan(0);
});

test("quorums that only the cfg makes meet are a condition, and those that the spec assumes to are not", async () => {
  const guard = "\\E Q \\in Quorum : Q \\subseteq votes[n]";
  const cfg = cfgWith("Node = {n1, n2, n3} Quorum = {{n1, n2}, {n1, n3}, {n2, n3}}");
  expect(textsOf(await outcomeOf(election(guard, ", Quorum"), cfg), "condition")).toEqual([
    "\\A Q1, Q2 \\in Quorum : Q1 \\cap Q2 # {}",
  ]);
  const assumed = ", Quorum\nASSUME \\A P, Q \\in Quorum : P \\cap Q # {}";
  expect(textsOf(await outcomeOf(election(guard, assumed), cfg), "condition")).toEqual([]);
});

const counter = (next, safe) =>
  withModules(`CONSTANT Max\nVARIABLE x\nInit == x = 0\nNext == ${next}\nBound == x <= Max\nSafe == ${safe}`);

test.each([
  [
    "half is no majority",
    election("2 * Cardinality(votes[n]) >= Cardinality(Node)"),
    cfgWith("Node = {n1, n2, n3}"),
    /Node = \{n1, n2\}/,
  ],
  [
    "two votes are a majority of three only",
    election("Cardinality(votes[n]) >= 2"),
    cfgWith("Node = {n1, n2, n3}"),
    /n3, n4\}/,
  ],
  [
    "three votes are one of five only",
    election("Cardinality(votes[n]) >= 3"),
    cfgWith("Node = {n1, n2, n3}"),
    /n5, n6/,
  ],
  [
    "a constraint is not assumed",
    counter("x' = x + 1", "x # 30"),
    `${cfgWith("Max = 3")} CONSTRAINT Bound`,
    /Max = \d\d/,
  ],
  ["a bound is not taken from the cfg", counter("x < Max /\\ x' = x + 1", "x # 7"), cfgWith("Max = 3"), /Max = 9/],
])("%s", async (_, body, cfg, constants) => {
  const { kind, model } = await outcomeOf(body, cfg);
  expect(kind).toBe("violation");
  expect(`${constantsText(model.spec.config)}`).toMatch(constants);
});

test("an override that cuts an infinite set down is undone", async () => {
  const body = withModules("VARIABLE x\nBallot == Nat\nInit == x = 0\nNext == x' \\in Ballot\nSafe == x # 100");
  expect((await outcomeOf(body, cfgWith("Ballot = {0, 1}"))).kind).not.toBe("proof");
});

test("an expression that may have no value on another instance leaves the spec unproved", async () => {
  const body = withModules(
    "CONSTANT Node\nVARIABLE x\nInit == x \\in Node\nNext == x' = CHOOSE n \\in Node : n # x\nSafe == x \\in Node",
  );
  const { impasse } = await outcomeOf(body, cfgWith("Node = {n1, n2}"));
  expect(impasse.transition).toMatchObject({ kind: "failure", name: expect.stringContaining("CHOOSE") });
});

test("a sign that only the cfg gives a number is a condition", async () => {
  expect(
    textsOf(await outcomeOf(counter("x < Max /\\ x' = x + 1", "x <= Max"), cfgWith("Max = 3")), "condition"),
  ).toEqual(["Max >= 0"]);
});
