import { expect, test } from "vitest";
import { Work } from "../../src/cegis/work.js";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { countMade } from "../../src/intent/guards/counting.js";
import { Examples } from "../../src/intent/guards/examples.js";
import { joined, literalOf, syntaxOfGuard } from "../../src/intent/guards/formula.js";
import { OpenGraph } from "../../src/intent/guards/open-graph.js";
import { Pool } from "../../src/intent/guards/pool.js";
import { Comparisons } from "../../src/intent/guards/predicates.js";
import { Quantities } from "../../src/intent/guards/quantities.js";
import { Situations } from "../../src/intent/guards/situations.js";
import { isSafe, walk } from "../../src/intent/guards/walk.js";
import { writtenTerm } from "../../src/sketch/grammar/productions.js";
import { Horizon } from "../../src/tla/roles/viewpoint.js";
import { named } from "../../src/tla/syntax/build.js";
import { Random } from "../../src/tla/values/random.js";
import { ballot, cache, FLAGS, sketchOf } from "./protocols.js";

const conditional = cache();
conditional.spec = conditional.spec.replace(
  /Apply\(c, m\) == [\s\S]*?UNCHANGED latest/,
  (action) =>
    `${action.replace("/\\ MayApply", "").replace("Apply", "Take")}\nApply(c, m) == IF MayApply THEN Take(c, m) ELSE UNCHANGED <<latest, have, net, applied>>`,
);
const deadlocking = { ...FLAGS, config: FLAGS.config.replace("CHECK_DEADLOCK FALSE", "") };

test.each([
  ["a guard", cache(), Horizon.own],
  ["the condition of an IF", conditional, Horizon.shared],
  ["a guard of nodes that are alike", ballot(), Horizon.remote],
  ["a guard that can deadlock", deadlocking, Horizon.remote],
])(
  "for %s, a walk of the open graph agrees with the checker, and its nogoods refute only what is wrong",
  async (_, protocol, horizon) => {
    const sketch = sketchOf(protocol);
    const [model] = sketch.models;
    const [work, random] = [new Work(), new Random(7)];
    const quantities = new Quantities(sketch, 0, horizon);
    const situations = new Situations(sketch, new Map([[0, quantities]]), () => model);
    const examples = new Examples(situations, [0], new Map([[0, new Pool(quantities, work)]]), ["true"]);
    const graph = new OpenGraph(model, sketch.candidate([writtenTerm(named("TRUE"), 1)], 0).fillings, situations, work);
    const predicates = new Comparisons(quantities).all();
    const literal = () => literalOf(predicates[random.below(predicates.length)], random.below(2) === 0);
    const verdicts = new Set();
    for (let i = 0; i < 60; i++) {
      const guard = i % 3 === 0 ? literal() : joined(i % 3 === 1 ? "/\\" : "\\/", [literal(), literal()]);
      const seen = walk(graph, examples.truthsOf([guard]), work, () => {});
      if (examples.mayFail(0, guard) || seen.failsIn !== undefined) continue;
      const candidate = sketch.candidate(
        [
          writtenTerm(
            syntaxOfGuard(guard, () => false),
            1,
          ),
        ],
        0,
      );
      const { status, distinctStates } = await new EmbeddedVerifier(model).verify(candidate, {});
      if (status === "error") continue;
      verdicts.add(status);
      expect(isSafe(seen)).toBe(status === "ok");
      if (status === "ok") expect(examples.refutes([guard])).toBe(false);
      if (status === "ok" && graph.group === undefined) expect(seen.states.length).toBe(distinctStates);
      examples.see(seen);
      if (status !== "ok") expect(examples.refutes([guard])).toBe(true);
    }
    expect(verdicts.has("violated")).toBe(true);
  },
);

test("counting for all literals at once agrees with counting for each", () => {
  const random = new Random(3);
  const [size, words] = [20, 3];
  const holding = Int32Array.from({ length: size * words }, () => random.below(2 ** 16) * 65_537 + random.below(999));
  const outcomes = [0, 1].map(() => Uint8Array.from({ length: size }, () => random.below(2)));
  const lists = Array.from({ length: 200 }, () =>
    Array.from({ length: random.below(4) }, () => ({ at: random.below(size), truth: random.below(2) })),
  );
  const counter = countMade(lists, { words, holding }, outcomes);
  for (let literal = 0; literal < 32 * words; literal++) {
    const truthAt = (at) => outcomes[(holding[at * words + (literal >> 5)] >>> literal) & 1][at];
    expect(counter.at(literal)).toBe(
      lists.filter((list) => list.every(({ at, truth }) => truthAt(at) === truth)).length,
    );
  }
});
