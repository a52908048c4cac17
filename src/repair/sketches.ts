/** Makes the most suspect places into sketches with derived grammars, for expressions that no short list holds. */
import { completions } from "../cegis/loop.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { loadSketch } from "../sketch/load.js";
import { InputError, LimitError } from "../tla/diagnostic.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { OutOfWork } from "./candidate-checker.js";
import type { Candidates, Strategy } from "./candidates.js";
import { MAX_COST } from "./mutations/edit-space.js";
import type { RepairPlace } from "./places.js";
import { WORK } from "./problem.js";

/** How many sketches are made of each kind of place. */
const QUOTAS: Readonly<Record<RepairPlace["kind"], number>> = { gap: 4, guard: 2, value: 3, kept: 2, omitted: 0 };
/** The work of one sketch before the next has its turn. */
const TURN = 400;
/** A sketch is given up if one step on the main instance polls more often than this. */
const MAX_POLLS = 4000;

export async function* sketches(candidates: Candidates): Strategy {
  const suspects = candidates.context.suspects.filter(({ isInAll }) => isInAll).map(({ place }) => place);
  const open = suspects.filter((place) => place.kind !== "value" || place.variable !== undefined);
  const chosen = open.filter(
    (place) => open.filter(({ kind }) => kind === place.kind).indexOf(place) < QUOTAS[place.kind],
  );
  const queue = chosen.map((place) => solve(candidates, place));
  for (let next = queue.shift(); next; next = queue.shift()) {
    const end = candidates.work + TURN;
    let done = false;
    while (!done && candidates.work < end) {
      done = (await next.next()).done === true;
      yield;
    }
    if (!done) queue.push(next);
  }
}

async function* solve(candidates: Candidates, place: RepairPlace): Strategy {
  const { problem, progress } = candidates.context;
  const [config, ...extraChecks] = problem.configs;
  let [polls, counted] = [0, 0];
  candidates.otherWork += WORK.sketch;
  try {
    const sketch = loadSketch({ modules: problem.modules, config, places: [place], extraChecks });
    progress.sketches++;
    const events = completions(
      sketch,
      sketch.models.map((model) => new EmbeddedVerifier(model)),
      {
        reduction: problem.reduction,
        reach: problem.reach(sketch.models[0]),
        several: true,
        poll({ instance, states }) {
          problem.poll(Object.assign(progress, { instance, states }));
          if ((instance === 0 && ++polls > MAX_POLLS) || candidates.mustStop()) throw new OutOfWork();
        },
      },
    );
    for await (const event of events) {
      candidates.otherWork += event.work - counted;
      [polls, counted] = [0, event.work];
      if (event.kind === "refuted") progress.modelChecked++;
      if (event.kind === "accepted") {
        const [text] = sketch.complete(
          event.completion.terms,
          event.completion.verdicts[0].needShield ?? [],
        ).expressions;
        const by = parseExpression({ source: { file: "", text }, start: 0, end: text.length });
        const cost = Math.min(event.completion.terms[0].size + 2, MAX_COST);
        await candidates.check([{ place, node: place.original, by, cost }]);
      }
      yield;
    }
  } catch (error) {
    // Not every place can be a hole of a sketch, and the limits of one sketch are not those of the search.
    const isOwnLimit = error instanceof LimitError && ["search", "set-size", "recursion"].includes(error.limit);
    if (!(error instanceof InputError || error instanceof OutOfWork || isOwnLimit)) throw error;
  }
}
