import { expect, test } from "vitest";
import { Explorer } from "../../../src/check/explicit/explorer.js";
import { planFor } from "../../../src/check/explicit/plan.js";
import { SetChecker } from "../../../src/check/symbolic/checker.js";
import { isStandingAside, splitsFor } from "../../../src/check/symbolic/symbolic-check.js";
import { symmetryFor } from "../../../src/check/symmetry/choose.js";
import { NO_ARGUMENTS } from "../../../src/tla/eval/evaluator.js";
import { formatValue } from "../../../src/tla/values/inspect.js";
import { sketchOf } from "../../cegis/random-sketch.js";
import { expressionIn, modelOf, summary, verify } from "../../models.js";
import { randomModel } from "./generator.js";

const MODELS = Number(process.env.SCYTHE_RANDOM_MODELS ?? 30);
const KINDS = { invariant: "invariant Inv", step: "property Step", lasso: "property Live", deadlock: "deadlock" };

/** The set checker alone, on each legal split. It skips those where it stands aside. */
function* checkBySets(model, infer, fillings = []) {
  const plan = planFor(model);
  plan.dynamics.fill(fillings);
  const symmetry = symmetryFor(model, fillings, [], infer);
  const explorer = new Explorer(plan);
  if (symmetry?.proved === false || explorer.start(() => {}) !== undefined) return;
  for (const split of splitsFor(plan, fillings)) {
    try {
      const checker = new SetChecker(explorer, fillings, symmetry, split);
      checker.advance(Infinity, Infinity, () => {});
      yield { ...checker.finish(() => {}), symmetry };
    } catch (error) {
      if (!isStandingAside(error)) throw error;
    }
  }
}

/** The model whose only behaviour is the lasso must violate the property too, and stutter only where it is stuck. */
async function expectViolation({ steps, loop }, model, body) {
  const { evaluator } = model;
  evaluator.current.set(steps[steps.length - 1].state);
  if (!loop.back)
    expect(evaluator.compilePredicate(expressionIn(model, "ENABLED <<Next>>_vars"))(NO_ARGUMENTS)).toBe(false);
  else expect(loop.back.state).toEqual(steps[loop.start].state);
  const is = (i, prime) =>
    model.variables.map(({ name, index }) => `${name}${prime} = ${formatValue(steps[i].state[index])}`).join(" /\\ ");
  const moves = steps
    .map((_, i) => (i + 1 < steps.length ? i + 1 : loop.start))
    .map((to, i) => `(at = ${i} /\\ at' = ${to} /\\ ${is(to, "'")})`);
  const only = `${body}\nCONSTANTS p1, p2, p3\nVARIABLE at\nMove == ${moves.join(" \\/ ")}\nOnly == at = 0 /\\ ${is(0, "")} /\\ [][Move]_at /\\ WF_at(Move)\nLegal == [][Next]_vars`;
  const cfg = "SPECIFICATION Only CONSTANTS P = {p1, p2, p3} p1 = p1 p2 = p2 p3 = p3 PROPERTIES Legal Live";
  expect(summary(await verify(modelOf(only, cfg, { plain: true })))).toBe("property Live");
}

test(
  `agrees with the plain search on ${MODELS} random models: on every split, with no, inferred and declared symmetry`,
  async () => {
    const seen = new Set();
    for (let seed = 0; seed < MODELS; seed++) {
      const { body, cfg } = randomModel(seed);
      for (const declared of [false, true]) {
        const config = declared ? `${cfg} SYMMETRY Perms` : cfg;
        const shown = `seed ${seed}\n${body}\n${config}`;
        const plain = await verify(modelOf(body, config, { plain: true }));
        const model = modelOf(body, config);
        const usual = await verify(model);
        expect([summary(usual), usual.trace?.loop ? 0 : usual.trace?.steps.length], shown).toEqual([
          summary(plain),
          plain.trace?.loop ? 0 : plain.trace?.steps.length,
        ]);
        let replayed = false;
        for (const { result, distinctStates, symmetry } of [
          ...checkBySets(model, true),
          ...(declared ? [] : checkBySets(model, false)),
        ]) {
          const outcome = result.kind === "complete" ? `ok ${distinctStates}` : (KINDS[result.kind] ?? "error");
          // A model that both fails to evaluate and is unsafe may show either.
          if (plain.status === "ok" || ![outcome, plain.status].includes("error"))
            expect(outcome, shown).toBe(summary(plain));
          else expect(["complete", "lasso"], shown).not.toContain(result.kind);
          if (result.kind === "lasso" && !replayed) await expectViolation(result.trace, model, body);
          replayed = true;
          seen.add(`${result.kind} ${symmetry ? (symmetry.declared ? "declared" : "inferred") : "none"}`);
        }
      }
    }
    const wanted = ["complete", "invariant", "step", "lasso", "deadlock"].flatMap((kind) =>
      ["none", "inferred", "declared"].map((it) => `${kind} ${it}`),
    );
    expect([...seen]).toEqual(expect.arrayContaining(wanted));
  },
  Math.max(60_000, 1000 * MODELS),
);

test("agrees with the plain search on the filled text, whichever side of the split a hole reads", async () => {
  const body = `EXTENDS Naturals
CONSTANTS G, U
VARIABLES x, y
Init == x = 0 /\\ y = 0
Next == \\E i \\in 1..2 : (G /\\ x' = (x + i) % 5 /\\ y' = y) \\/ (y < 3 /\\ y' = U /\\ x' = x)
Inv == x # 4 \\/ y # 3`;
  const cfg = "INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE";
  const sketch = sketchOf(body, cfg, {
    G: { grammar: { B: ["x < 2", "y > i", "x + i <= y", "TRUE"] } },
    U: { grammar: { E: ["y + 1", "i", "(x + y) % 4", "y + i"] } },
  });
  const [guards, updates] = sketch.holes.map(({ grammar }) =>
    grammar.nonTerminals[0].productions.map((production) => ({ production, operands: [], size: 1 })),
  );
  const kinds = new Set();
  for (const terms of guards.flatMap((guard) => updates.map((update) => [guard, update]))) {
    const [{ text }] = sketch.complete(terms, []).sources;
    const expected = summary(await verify(modelOf(text, cfg, { plain: true })));
    const results = [...checkBySets(sketch.models[0], true, sketch.candidate(terms, 0).fillings)];
    expect(results.length, text).toBeGreaterThan(0);
    for (const { result, distinctStates } of results) {
      expect(result.kind === "complete" ? `ok ${distinctStates}` : KINDS[result.kind], text).toBe(expected);
      kinds.add(result.kind);
    }
  }
  expect([...kinds].sort()).toEqual(["complete", "invariant"]);
});

/** Six independent counters: 11 million states. */
const COUNTERS = String.raw`EXTENDS Naturals
VARIABLES left, right
vars == <<left, right>>
Init == left = <<0, 0, 0>> /\ right = <<0, 0, 0>>
Left(i) == left[i] < 14 /\ left' = [left EXCEPT ![i] = @ + 1] /\ UNCHANGED right
Right(i) == right[i] < 14 /\ right' = [right EXCEPT ![i] = @ + 1] /\ UNCHANGED left
Never == left[1] > 14 /\ UNCHANGED vars
Last == left = <<14, 14, 14>> /\ right = left /\ UNCHANGED vars
Next == Never \/ Last \/ \E i \in 1..3 : Left(i) \/ Right(i)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)
Inv == /\ left[1] + right[1] = 28 => TRUE
       /\ left[1] + right[1] = 29 => FALSE
Ends == <>(right[3] = 14)
Short == left # <<14, 14, 14>> \/ right # <<14, 14, 14>>`;

test("takes over a large model by itself, with the warnings and witnesses of the explicit search", async () => {
  const model = modelOf(COUNTERS, "SPECIFICATION Spec INVARIANT Inv PROPERTY Ends");
  const verdict = await verify(model, { reach: [expressionIn(model, "left[1] = 14 /\\ right[2] = 14")] });
  expect(summary(verdict)).toBe(`ok ${15 ** 6}`);
  expect(verdict.warnings.map(({ code, line }) => `${code} ${line}`)).toEqual([
    "action-never-taken 8",
    "premise-never-true 13",
    "trace-not-shortest undefined",
  ]);
  expect(verdict.witnesses[0].steps.length).toBeGreaterThanOrEqual(29);
});

test("stands aside where only inner guards keep the outer variables from growing for ever", async () => {
  const body = COUNTERS.replace("Left(i) == left[i] < 14", "Left(i) == left[i] < right[i]").replace(
    "right[i] < 14",
    "right[i] < 7",
  );
  expect(summary(await verify(modelOf(body, "SPECIFICATION Spec CHECK_DEADLOCK FALSE")))).toBe(`ok ${36 ** 3}`);
});

test("gives the trace of a violation that is beyond the explicit search", async () => {
  const verdict = await verify(modelOf(COUNTERS, "SPECIFICATION Spec INVARIANT Short"), { effort: 1 });
  expect([summary(verdict), verdict.trace.steps.length]).toEqual(["invariant Short", 85]);
});
