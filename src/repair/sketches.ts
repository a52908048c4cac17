/** Makes the most suspect places into sketches: guards are learned, and updates are enumerated. */

import type { Accepted, SearchProgress } from "../cegis/events.js";
import { completions } from "../cegis/loop.js";
import { Work } from "../cegis/work.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { searchFormulasOf } from "../check/explicit/plan.js";
import type { Verifier } from "../check/verifier.js";
import { CompletionChecker } from "../intent/checker.js";
import { GuardLearner } from "../intent/guards/learner.js";
import { TooManyRuns } from "../intent/guards/open-graph.js";
import { Pool } from "../intent/guards/pool.js";
import { Quantities } from "../intent/guards/quantities.js";
import type { Place } from "../sketch/holes/place.js";
import { loadSketch } from "../sketch/load.js";
import type { Sketch } from "../sketch/sketch.js";
import { InputError } from "../tla/diagnostic.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import { factsOf, has, IMPURE } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/syntax/ast.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { childrenOf } from "../tla/syntax/tree.js";
import { isOwnLimit, OutOfWork } from "./candidate-checker.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";
import { WORK } from "./problem.js";

/** How many sketches are made of gaps, of conditions that are there, and of updates. */
const QUOTAS = { gaps: 5, conditions: 5, updates: 5 };
/** The work of one sketch before the next has its turn. */
const TURN = 400;
/** A sketch is given up if one step on the main instance polls more often than this. */
const MAX_POLLS = 4000;

/** A node of a place, which becomes the hole. */
type Target = Pick<CandidateEdit, "place" | "node">;

/** Gives each answer, and nothing as a sign of any other step. */
type Solver = (
  sketch: Sketch,
  work: Work,
  poll: (figures?: Partial<SearchProgress>) => void,
) => AsyncGenerator<Accepted | undefined>;

export function learnedGuards(candidates: Candidates, horizon: number, neighbours = false): Strategy {
  const { editSpace } = candidates.context;
  const places = candidates.context.openPlaces;
  const gaps = places.filter(({ kind }) => kind === "gap").map((place) => ({ place, node: place.original }));
  const conditions = places
    .filter(({ kind, variable }) => kind !== "gap" && variable === undefined)
    .flatMap((place) => editSpace.conditionsIn(place).flatMap((node) => (mayBeTooWeak(node) ? { place, node } : [])));
  const targets = [...gaps.slice(0, QUOTAS.gaps), ...conditions.slice(0, QUOTAS.conditions)];
  // Neighbours are dear, so they are only for the places in which some edit has passed.
  const hasPassed = ({ place }: Target) =>
    candidates.passing.some(({ changes }) => changes.some((it) => it.place === place));
  return inTurns(
    candidates,
    (neighbours ? targets.filter(hasPassed) : targets).map((target) =>
      learnedGuard(candidates, target, horizon, neighbours),
    ),
  );
}

function learnedGuard(candidates: Candidates, target: Target, horizon: number, neighbours: boolean): Strategy {
  const { problem } = candidates.context;
  return solve(candidates, target, async function* (sketch, work, poll) {
    if (searchFormulasOf(sketch.models[0]).some((expr) => has(factsOf(expr), IMPURE))) return;
    const options = { reduction: problem.reduction, reach: problem.reach(sketch.models[0]), neighbours };
    const checker = new CompletionChecker(sketch, verifiersOf(sketch), options, work, poll);
    // A new condition may look as far as the one that it replaces.
    const before = Math.min(sketch.holes[0].derived?.horizonOf(target.node) ?? horizon, Horizon.remote);
    const pools = new Map([[0, new Pool(new Quantities(sketch, 0, Math.max(horizon, before)), work)]]);
    const steps = new GuardLearner({ sketch, checker, work, poll }, pools, []).run(() => true);
    for (let step = await steps.next(); !step.done; step = await steps.next())
      yield step.value && "features" in step.value ? step.value.completion : undefined;
  });
}

export function enumeratedUpdates(candidates: Candidates): Strategy {
  const { problem } = candidates.context;
  const places = candidates.context.openPlaces.filter(
    ({ kind, variable }) => variable !== undefined && kind !== "omitted",
  );
  const solver: Solver = async function* (sketch, work, poll) {
    const options = { reduction: problem.reduction, reach: problem.reach(sketch.models[0]), several: true, poll };
    for await (const event of completions(sketch, verifiersOf(sketch), options)) {
      work.done = event.work;
      yield event.kind === "accepted" ? event.completion : undefined;
    }
  };
  const chosen = places.slice(0, QUOTAS.updates);
  return inTurns(
    candidates,
    chosen.map((place) => solve(candidates, { place, node: place.original }, solver)),
  );
}

/** An equation or a conjunction can only lack something, which a gap supplies. */
function mayBeTooWeak(node: Expr): boolean {
  const isTag = childrenOf(node).some(({ kind }) => kind === "string");
  return !isTag && !("symbol" in node && ["=", "/\\", "~", "\\in"].includes(node.symbol));
}

function verifiersOf({ models }: Sketch): Verifier[] {
  return models.map((model) => new EmbeddedVerifier(model));
}

async function* inTurns(candidates: Candidates, queue: Strategy[]): Strategy {
  for (let next = queue.shift(); next; next = queue.shift()) {
    const [end, [best]] = [candidates.work + TURN, candidates.passing];
    let done = false;
    while (!done && candidates.work < end) {
      done = (await next.next()).done === true;
      yield;
    }
    // One that has just taken the lead goes on.
    if (!done) queue.splice(candidates.passing[0] === best ? queue.length : 0, 0, next);
  }
}

async function* solve(candidates: Candidates, { place, node }: Target, solver: Solver): Strategy {
  const { problem, progress } = candidates.context;
  const [config, ...extraChecks] = problem.configs;
  const work = new Work();
  let [polls, counted] = [0, 0];
  const poll = ({ instance = 0, states = 0 } = {}) => {
    problem.poll(Object.assign(progress, { instance: Math.min(instance, extraChecks.length), states }));
    if ((instance === 0 && ++polls > MAX_POLLS) || candidates.mustStop()) throw new OutOfWork();
  };
  candidates.otherWork += WORK.sketch;
  try {
    const hole: Place = node === place.original ? place : { kind: "value", node };
    const sketch = loadSketch({ modules: problem.modules, config, places: [hole], extraChecks, roles: problem.roles });
    progress.sketches++;
    for await (const answer of solver(sketch, work, poll)) {
      candidates.otherWork += work.done - counted;
      [polls, counted] = [0, work.done];
      if (answer) {
        const [text] = sketch.complete(answer.terms, answer.verdicts[0].needShield ?? []).expressions;
        const by = parseExpression({ source: { file: "", text }, start: 0, end: text.length });
        const change = { place, node, by, cost: answer.terms[0].size + 2 };
        if (candidates.mayWrite(change)) await candidates.consider([change]);
      }
      yield;
    }
  } catch (error) {
    // Not every place can be a hole of a sketch, and the limits of one sketch are not those of the search.
    if (
      !(error instanceof InputError || error instanceof OutOfWork || error instanceof TooManyRuns || isOwnLimit(error))
    )
      throw error;
  }
}
