import { expect, test, vi } from "vitest";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { withChecksAhead } from "../../src/library/synthesis/ahead.js";
import { moduleText, summary } from "../models.js";
import { derive, load } from "../sketch/sketches.js";

const SPEC = moduleText(
  `EXTENDS Naturals
CONSTANTS Max, H
VARIABLE x
Init == x = 0
Next == H /\\ x' = x + 1
Small == x <= Max`,
  "Voting",
);
const cfg = (max) => `INIT Init NEXT Next CONSTANT Max = ${max} INVARIANT Small CHECK_DEADLOCK FALSE`;

/** The verdicts up to the first that is no pass, and how many of them were reached in this thread. */
async function checked(guard, maxima, workers) {
  const [main, ...extra] = maxima.map(cfg);
  const sketch = load(SPEC, { H: { grammar: { E: [guard] } } }, { cfg: main, extra });
  const terms = [derive(sketch.holes[0].grammar.nonTerminals[0])];
  const local = sketch.models.map((model) => new EmbeddedVerifier(model));
  const spies = local.map((verifier) => vi.spyOn(verifier, "verify"));
  const verdicts = [];
  for (const [i, verifier] of withChecksAhead(local, workers, 0).entries()) {
    const verdict = await verifier.verify(sketch.candidate(terms, i), { effort: 1 });
    verdicts.push([summary(verdict), verdict.warnings.map(({ code }) => code), verdict.trace?.steps.length]);
    if (verdict.status !== "ok") break;
  }
  return { verdicts, here: spies.filter((spy) => spy.mock.calls.length > 0).length };
}

test.each([
  ["passes come from the threads", "x < Max", [3, 5, 7], 3, 1],
  ["only as many threads start as there are spare workers", "x < Max", [3, 5, 7], 2, 2],
  ["a violation is found again in order", "x < 6", [6, 7, 5], 3, 3],
  ["a warning is found again in order", "x < Max", [3, 0], 2, 2],
])("extra checks ahead give the verdicts of one worker: %s", async (_, guard, maxima, workers, here) => {
  const { verdicts } = await checked(guard, maxima, 1);
  expect(await checked(guard, maxima, workers)).toEqual({ verdicts, here });
});
