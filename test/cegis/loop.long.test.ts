import { describe, expect, test } from "vitest";
import { not, satisfies } from "../../src/cegis/constraint.js";
import { shrinkingCores } from "../../src/cegis/explain/core.js";
import { Generalizer } from "../../src/cegis/generalize/generalizer.js";
import { completions as allCompletions, search } from "../../src/cegis/loop.js";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { REDUCTIONS } from "../../src/enumerate/reduction.js";
import { evaluateTerm } from "../../src/enumerate/vectors.js";
import { LimitError } from "../../src/tla/diagnostic.js";
import { expressionIn, refusal } from "../models.js";
import { bruteForce, passes, randomSketch, sketchOf, totalSize } from "./random-sketch.js";

const SKETCHES = Number(process.env.SCYTHE_RANDOM_SKETCHES ?? 40);

function solve(sketch, reduction = "interpretation", poll = () => {}) {
  const verifiers = sketch.models.map((model) => new EmbeddedVerifier(model));
  return search(sketch, verifiers, { reduction, poll, acceptIdle: true });
}

/** Runs the search to its end. */
async function eventsOf(sketch, options) {
  const verifiers = sketch.models.map((model) => new EmbeddedVerifier(model));
  const events = [];
  const running = allCompletions(sketch, verifiers, { reduction: "interpretation", poll() {}, ...options });
  let step = await running.next();
  for (; !step.done; step = await running.next()) events.push(step.value);
  const accepted = events.filter(({ kind }) => kind === "accepted").map(({ completion }) => completion);
  return {
    accepted,
    regardless: step.value.regardless,
    refutations: events.flatMap(({ refutation }) => refutation ?? []),
    work: events.at(-1)?.work ?? 0,
  };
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
  const steps = routes.flatMap(({ operands, waypoints }) =>
    operands.flatMap((operand, i) => (plainly(operand) ? [[waypoints[i - 1], waypoints[i]]] : [])),
  );
  const reached = new Set([undefined]);
  for (const place of reached) for (const [from, to] of steps) if (from === place) reached.add(to);
  const holds = (part) => (part.kind === "route" ? reached.has(part.waypoints.at(-1)) : plainly(part));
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
      for (const { terms, passes: right } of completions) {
        const candidate = sketch.candidate(terms, 0);
        const verdict = await verifier.verify(candidate, { effort: 1 });
        const message = `${shown}\n${sketch.complete(terms, []).expressions.join("; ")}`;
        expect(verdict.status === "ok", message).toBe(right);
        if (right) continue;
        const sharing = generalizer.sharing(verdict, candidate);
        const shares = (other) => satisfies(sharing, (hole, at) => evaluateTerm(other[hole], at));
        expect(shares(terms), message).toBe(true);
        expect(completions.filter((other) => other.passes && shares(other.terms)).length, message).toBe(0);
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

  const solvable = cases
    .map((it) => ({ ...it, right: it.completions.filter(({ right }) => right) }))
    .filter(({ right }) => right.length > 0);
  const leastOf = (completions) => Math.min(...completions.map(({ terms }) => totalSize(terms)));
  const known = ({ sketch, right }, { terms }) => {
    const textOf = (it) => `${sketch.complete(it, []).expressions}`;
    return right.find((other) => textOf(other.terms) === textOf(terms));
  };

  test("the answer has the fewest idle holes, and is called least only if no right completion is smaller", async () => {
    let passedOver = 0;
    for (const drawn of solvable) {
      const { sketch, right, shown } = drawn;
      const verifier = new EmbeddedVerifier(sketch.models[0]);
      const idle = [];
      for (const { terms, moves } of right) {
        const { coverage } = await verifier.verify(sketch.candidate(terms, 0), { effort: 1, coverage: "actions" });
        expect(coverage.actions.find(({ name }) => name === "A").changes, shown).toBe(moves);
        expect(moves || coverage.idle.length > 0, shown).toBe(true);
        idle.push(coverage.idle.length);
      }
      const best = right.filter((_, i) => idle[i] === Math.min(...idle));
      const [found] = (await eventsOf(sketch)).accepted;
      expect([found.idle.length, totalSize(found.terms), found.least], shown).toEqual([
        Math.min(...idle),
        leastOf(best),
        leastOf(best) === leastOf(right),
      ]);
      if (!found.least) passedOver++;
    }
    expect(passedOver).toBeGreaterThan(0);
  });

  test("a state to reach is reached by the least completion that can, or by none", async () => {
    const outcomes = new Set();
    for (const drawn of solvable) {
      for (const [x, y] of [
        [1, 0],
        [2, 1],
        [0, 2],
      ]) {
        const reach = [expressionIn(drawn.sketch.models[0], `x = ${x} /\\ y = ${y}`)];
        const reaching = drawn.right.filter(({ states }) => states.includes(`${x},${y}`));
        const [found] = (await eventsOf(drawn.sketch, { reach, acceptIdle: true })).accepted;
        expect(found ? totalSize(found.terms) : Infinity, drawn.shown).toBe(leastOf(reaching));
        if (found) expect(reaching, drawn.shown).toContain(known(drawn, found));
        outcomes.add(found ? leastOf(reaching) > leastOf(drawn.right) : "none");
      }
    }
    expect(outcomes.size).toBe(3);
  });

  test("each state graph is listed once, the busy ones first", async () => {
    let most = 0;
    for (const [i, drawn] of solvable.entries()) {
      const reduction = REDUCTIONS[i % REDUCTIONS.length];
      const { accepted } = await eventsOf(drawn.sketch, { several: true, reduction });
      const graphs = accepted.map((completion) => known(drawn, completion).graph);
      expect(graphs.sort(), drawn.shown).toEqual([...new Set(drawn.right.map(({ graph }) => graph))].sort());
      const degenerate = accepted.map(({ idle }) => idle.length > 0);
      expect(degenerate, drawn.shown).toEqual([...degenerate].sort());
      most = Math.max(most, graphs.length);
    }
    expect(most).toBeGreaterThan(3);
  });

  test("no completion escapes a core, and some escapes it without any one member", async () => {
    let dropped = 0;
    for (const { sketch, completions, shown } of cases) {
      if (completions.some((it) => it.passes)) continue;
      const { refutations, regardless, work } = await eventsOf(sketch);
      if (regardless) continue;
      const core = [...shrinkingCores(sketch, refutations, { reduction: "interpretation", work, poll() {} })].at(-1);
      const conditions = core.refutations.map(({ constraint }) => not(constraint));
      const isEscaped = (some) => completions.some(({ terms }) => !sharesAny(some, terms));
      expect([isEscaped(conditions), core.minimal], shown).toEqual([false, true]);
      for (const left of conditions) expect(isEscaped(conditions.filter((it) => it !== left)), shown).toBe(true);
      dropped += refutations.length - conditions.length;
    }
    expect(dropped).toBeGreaterThan(0);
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

describe("a run too large to learn from at once", () => {
  const sketch = () =>
    sketchOf(counter("x < 700 /\\ H /\\ x' = x + 1"), CFG, {
      H: { grammar: { E: ["x < F"], F: ["650", "600 + 50", "660"] } },
    });
  const statesOf = ({ accepted }) => accepted.map(({ verdicts }) => verdicts[0].distinctStates);

  test("hides no completion that differs only late in it", async () => {
    expect(statesOf(await eventsOf(sketch(), { several: true })).sort()).toEqual([651, 661]);
  });

  test.each([
    [655, [661]],
    [665, []],
  ])("is no reason to call x = %d out of reach", async (x, states) => {
    const drawn = sketch();
    expect(statesOf(await eventsOf(drawn, { reach: [expressionIn(drawn.models[0], `x = ${x}`)] }))).toEqual(states);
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
