import { describe, expect, test } from "vitest";
import { satisfies } from "../../src/cegis/constraint.js";
import { Generalizer } from "../../src/cegis/generalizer.js";
import { search } from "../../src/cegis/loop.js";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { evaluateTerm } from "../../src/enumerate/evaluate.js";
import { REDUCTIONS } from "../../src/enumerate/reduction.js";
import { LimitError } from "../../src/tla/diagnostic.js";
import { refusal } from "../models.js";
import { bruteForce, passes, randomSketch, sketchOf, totalSize } from "./random-sketch.js";

const SKETCHES = Number(process.env.SCYTHE_RANDOM_SKETCHES ?? 60);

function solve(sketch, reduction = "interpretation", poll = () => {}) {
  const verifiers = sketch.models.map((model) => new EmbeddedVerifier(model));
  return search(sketch, verifiers, { reduction, poll, acceptIdle: true });
}

async function answer(sketch) {
  const outcome = await solve(sketch);
  if (outcome.status !== "solved") return outcome.status;
  return sketch.complete(outcome.terms, outcome.verdicts[0].needShield).expressions.join("; ");
}

/** With the steps of all routes put together in every way. */
function sharesAny(constraints, terms) {
  const plainly = (constraint) => satisfies(constraint, (hole, at) => evaluateTerm(terms[hole], at));
  const partsOf = (constraint) => (constraint.kind === "all" ? constraint.operands : [constraint]);
  const routes = constraints.flatMap(partsOf).filter(({ kind }) => kind === "route");
  const steps = routes.flatMap(({ operands, places }) =>
    operands.flatMap((operand, i) => (plainly(operand) ? [[places[i - 1], places[i]]] : [])),
  );
  const reached = new Set([undefined]);
  for (const place of reached) for (const [from, to] of steps) if (from === place) reached.add(to);
  const holds = (part) => (part.kind === "route" ? reached.has(part.places.at(-1)) : plainly(part));
  return constraints.some((constraint) => partsOf(constraint).every(holds));
}

describe(`on ${SKETCHES} random sketches with partial operators`, async () => {
  const cases = [];
  for (let seed = 0; seed < SKETCHES; seed++) {
    const drawn = randomSketch(seed);
    cases.push({ ...drawn, completions: await bruteForce(drawn.sketch, drawn.cfg) });
  }

  test("a constraint rejects its own candidate, and no completion that is right, even with all routes joined", async () => {
    const kinds = new Set();
    for (const { sketch, completions, shown } of cases) {
      const verifier = new EmbeddedVerifier(sketch.models[0]);
      const generalizer = new Generalizer(sketch, 0, () => true);
      const constraints = [];
      for (const { terms, right } of completions) {
        const candidate = sketch.candidate(terms, 0);
        const verdict = await verifier.verify(candidate, { effort: 1 });
        const message = `${shown}\n${sketch.complete(terms, []).expressions.join("; ")}`;
        expect(verdict.status === "ok", message).toBe(right);
        if (right) continue;
        const sharing = generalizer.sharing(verdict, candidate);
        const shares = (other) => satisfies(sharing, (hole, at) => evaluateTerm(other[hole], at));
        expect(shares(terms), message).toBe(true);
        expect(completions.filter((other) => other.right && shares(other.terms)).length, message).toBe(0);
        constraints.push(sharing);
        const { loop } = verdict.trace;
        kinds.add(loop ? (loop.back ? "lasso" : "stuttering") : (verdict.violation?.kind ?? "error"));
      }
      for (const { terms, right } of completions) {
        if (right) expect(sharesAny(constraints, terms), shown).toBe(false);
      }
    }
    expect([...kinds].sort()).toEqual(["deadlock", "error", "invariant", "lasso", "property", "stuttering"]);
  });

  test.each(REDUCTIONS)("reduction %s agrees with brute force on the verdict and the least size", async (reduction) => {
    const statuses = new Set();
    for (const { sketch, cfg, completions, shown } of cases) {
      const sizes = completions.filter(({ right }) => right).map(({ terms }) => totalSize(terms));
      const outcome = await solve(sketch, reduction);
      statuses.add(outcome.status);
      expect(outcome.status, shown).toBe(sizes.length > 0 ? "solved" : "unrealizable");
      if (outcome.status !== "solved") continue;
      expect([totalSize(outcome.terms), outcome.least], shown).toEqual([Math.min(...sizes), true]);
      expect(await passes(sketch, outcome.terms, cfg, outcome.verdicts[0].needShield), shown).toBe(true);
    }
    expect(statuses.size).toBe(2);
  });
});

const counter = (next, rest = "") =>
  `EXTENDS Naturals\nCONSTANTS H, N\nVARIABLE x\nNext == ${next}\nSpec == x = 0 /\\ [][Next]_x /\\ WF_x(Next)\nMoves == <>(x = 1)\n${rest}`;
const CFG = "SPECIFICATION Spec CONSTANT N = 2 PROPERTY Moves CHECK_DEADLOCK FALSE";
const hole = (...productions) => ({ H: { grammar: { E: productions } } });

describe("a candidate with an endless state space", () => {
  test("is put off, and the answer is then not claimed to be least", async () => {
    const sketch = sketchOf(counter("x' = H"), CFG, { H: { grammar: { E: ["F", "F % 3"], F: ["x + 1"] } } });
    const outcome = await solve(sketch);
    expect([sketch.complete(outcome.terms, []).expressions, outcome.least]).toEqual([["(x + 1) % 3"], false]);
  });

  test("is tried again with more effort, in case it is only large", async () => {
    expect(await answer(sketchOf(counter("x < 9000 /\\ x' = H"), CFG, hole("x + 1")))).toBe("x + 1");
  });

  test.each(["x + 1", "2 * x + 1"])("never makes a sketch unrealizable: %s", async (production) => {
    const stop = ({ modelChecked }) => {
      if (modelChecked > 3) throw new Error("still searching");
    };
    await expect(solve(sketchOf(counter("x' = H"), CFG, hole(production)), "interpretation", stop)).rejects.toThrow(
      /still searching|integer/,
    );
  });
});

test("a completion must pass the extra checks too", async () => {
  const body = counter("H /\\ x' = x + 1", "Fills == <>[](x = N)");
  const cfg = `${CFG} PROPERTY Fills`;
  const holes = { H: { grammar: { E: ["x < 2", "x < F"], F: ["N"] } } };
  expect(await answer(sketchOf(body, cfg, holes))).toBe("x < 2");
  expect(await answer(sketchOf(body, cfg, holes, [cfg.replace("N = 2", "N = 3")]))).toBe("x < N");
});

test("a guard on whose later disjunct TLC would fail is shielded, and no other", async () => {
  const body = counter("H /\\ x' = 1");
  expect(await answer(sketchOf(body, CFG, hole("x = 0 \\/ <<1>>[x] = 1")))).toBe("(x = 0 \\/ <<1>>[x] = 1) = TRUE");
  expect(await answer(sketchOf(body, CFG, hole("x = 0 \\/ <<1, 1>>[x + 1] = 1")))).toBe(
    "x = 0 \\/ <<1, 1>>[x + 1] = 1",
  );
});

test("a failure that no hole has a part in is named", async () => {
  const outcome = await solve(sketchOf(counter("x' = H", "Inv == x > 0"), `${CFG} INVARIANT Inv`, hole("1", "E + 1")));
  expect(outcome.regardless.verdict.violation).toMatchObject({ kind: "invariant", name: "Inv" });
});

test("a sketch whose only candidate overflows ends at a limit", async () => {
  await expect(solve(sketchOf(counter("x' = H"), CFG, hole("2147483647 + x")))).rejects.toThrow(LimitError);
});

test.each([
  ["POSTCONDITION", "x' = H", `${CFG} POSTCONDITION Post`],
  ["TLCGet", 'TLCGet("level") = 1 /\\ x\' = H', CFG],
])("%s is refused, as its counterexamples cannot be replayed", async (name, next, cfg) => {
  const body = counter(next, "Post == TRUE").replace("Naturals", "Naturals, TLC");
  expect((await refusal(() => solve(sketchOf(body, cfg, hole("1"))))).message).toContain(name);
});

test("an update that a primed ENABLED reads is not left open", async () => {
  expect(await answer(sketchOf(counter("x' = H /\\ (ENABLED (x > 0 /\\ x' = x))'"), CFG, hole("0", "E + 1")))).toBe(
    "0 + 1",
  );
});
