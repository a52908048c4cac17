import { expect, test } from "vitest";
import { itemsOf } from "../../../src/tla/values/heap.js";
import { TRUE } from "../../../src/tla/values/value.js";
import { modelOf, summary, verify } from "../../models.js";
import { randomSpec } from "./generator.js";
import { countOrbits, exploreNaively, STATES, violatesLiveness } from "./reference.js";

const SPECS = Number(process.env.SCYTHE_RANDOM_SPECS ?? 70);

function stateOf({ state: [x, y, f] }) {
  const [p1, p2] = itemsOf(f).map((flag) => flag === TRUE);
  return STATES.find((s) => s.x === x && s.y === y && s.f.p1 === p1 && s.f.p2 === p2);
}

/** The trace is a behaviour of the spec, and a lasso is fair and violates the property. */
function expectGenuine({ steps, loop }, spec) {
  const states = [...steps, ...(loop?.back ? [loop.back] : [])].map(stateOf);
  expect(spec.init(states[0]) && states.slice(1).every((t, i) => spec.next(states[i], t))).toBe(true);
  if (loop === undefined) return;
  expect(states[states.length - 1]).toBe(states[loop.start]);
  const successors = new Map(steps.map((_, i) => [i, [i + 1 < steps.length ? i + 1 : loop.start]]));
  expect(violatesLiveness(spec, [0], successors, (i) => states[i])).toBe(true);
}

test(`agrees with a naive checker on ${SPECS} random specs: as it is, without memos and masks, and with SYMMETRY`, async () => {
  const seen = new Set();
  for (let seed = 0; seed < SPECS; seed++) {
    const { body, cfg, meaning } = randomSpec(seed);
    const { violations, successors } = exploreNaively(meaning);
    const live = violations.size > 0 || !violatesLiveness(meaning, STATES.filter(meaning.init), successors);
    for (const variant of ["fast", "plain", "symmetric"]) {
      const symmetric = variant === "symmetric";
      const verdict = await verify(
        modelOf(body, symmetric ? `${cfg}SYMMETRY Perms` : cfg, { plain: variant === "plain" }),
      );
      const reduced = symmetric && !verdict.warnings.some(({ code }) => code === "symmetry-dropped");
      const outcome = summary(verdict);
      const count = reduced ? countOrbits(successors.keys()) : successors.size;
      const expected = violations.size > 0 ? [...violations.keys()] : [live ? `ok ${count}` : "property Live"];
      expect(expected, `seed ${seed}, ${variant}\n${body}\n${cfg}`).toContain(outcome);
      if (verdict.trace) expectGenuine(verdict.trace, meaning);
      if (violations.size > 0) expect(verdict.trace.steps.length).toBe(violations.get(outcome));
      seen.add(`${reduced ? "reduced " : ""}${outcome.replace(/ \d+/, "")}`);
    }
  }
  const kinds = ["ok", "deadlock", "invariant Inv", "property Step", "property Live"];
  expect([...seen]).toEqual(expect.arrayContaining([...kinds, "reduced ok", "reduced property Live"]));
});
