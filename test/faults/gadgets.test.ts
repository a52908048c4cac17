/** Compares what a receiver can get under each attacker with a model that is written without TLA+. */
import { expect, test } from "vitest";
import { attackedSpec } from "../../src/faults/attacked-spec.js";
import { baselineOf } from "../../src/faults/baseline.js";
import { channelsAt } from "../../src/faults/channels.js";
import { pathsOf } from "../../src/faults/paths.js";
import { buildModel } from "../../src/tla/model/model.js";
import { resolveSpec } from "../../src/tla/semantics/spec.js";
import { formatValue } from "../../src/tla/values/inspect.js";
import { modelOf } from "../models.js";

const SENT = [1, 2, 1, 3];
const ROOM = 2;
const MOST = 4;

const specOf = (start, at) => `EXTENDS Naturals, Sequences
VARIABLES c, n, got
Put(q) == c' = ${at ? `[c EXCEPT !${at} = q]` : "q"}
Init == c = ${start} /\\ n = 0 /\\ got = <<>>
Next == \\/ n < ${SENT.length} /\\ Len(c${at}) < ${ROOM} /\\ Put(Append(c${at}, <<${SENT}>>[n + 1])) /\\ n' = n + 1 /\\ got' = got
        \\/ c${at} # <<>> /\\ Len(got) < ${MOST} /\\ Put(Tail(c${at})) /\\ got' = Append(got, Head(c${at})) /\\ n' = n`;

function valuesIn(model, text) {
  const paths = pathsOf(text, model);
  return { paths, seen: baselineOf(model, paths, { budget: Number.POSITIVE_INFINITY, poll() {} }) };
}

function received(body, attacker) {
  const model = modelOf(body, "INIT Init NEXT Next");
  const { paths, seen } = valuesIn(model, "c");
  const channels = channelsAt(paths, seen, model, true).map((channel) => ({ ...channel, bound: ROOM, longest: ROOM }));
  const { modules, adapt } = attackedSpec([model], { ...attacker, channels });
  const attacked = buildModel(resolveSpec(modules, adapt(model.spec.config)));
  return [...valuesIn(attacked, "got").seen.values.get("got")].map(formatValue).sort();
}

/** A reorder of exactly `size` messages. It may be waiting to start only if it is not Tofu's. */
function reorderSteps(s, size, asTofu) {
  const [head, ...tail] = s.queue;
  const collects = s.queue.length > 0 && s.collected < size;
  const collect = collects ? [{ ...s, queue: tail, held: [...s.held, head], collected: s.collected + 1 }] : [];
  const releases = s.collected === size && s.queue.length < ROOM ? s.held : [];
  const release = releases.map((m, i) => ({ ...s, queue: [...s.queue, m], held: s.held.toSpliced(i, 1) }));
  const steps = [...collect, ...release];
  return { steps, urgent: steps.length > 0 && (asTofu || s.collected > 0) };
}

function stepsFrom(s, { faults, limit, asTofu }) {
  const [head, ...tail] = s.queue;
  const { steps, urgent } = faults.includes("reorder") ? reorderSteps(s, limit, asTofu) : { steps: [] };
  const add = (enabled, change) => enabled && steps.push({ ...s, ...change });
  const hasRoom = s.queue.length < ROOM;
  add(!urgent && hasRoom && s.n < SENT.length, { queue: [...s.queue, SENT[s.n]], n: s.n + 1 });
  add(!urgent && head && s.got.length < MOST, { queue: tail, got: [...s.got, head] });
  add(faults.includes("drop") && head && s.drops < limit, { queue: tail, drops: s.drops + 1 });
  add(faults.includes("replay") && head && s.copies.length < limit, { copies: [...s.copies, head].sort() });
  for (const copy of s.copies) add(hasRoom, { queue: [...s.queue, copy] });
  return steps;
}

function expected(attacker) {
  const got = new Set();
  const states = new Set([JSON.stringify({ queue: [], n: 0, got: [], drops: 0, copies: [], held: [], collected: 0 })]);
  for (const text of states) {
    const state = JSON.parse(text);
    got.add(`<<${state.got.join(", ")}>>`);
    for (const next of stepsFrom(state, attacker)) states.add(JSON.stringify(next));
  }
  return [...got].sort();
}

const ATTACKERS = [
  { faults: ["drop"], limit: 2, asTofu: false },
  { faults: ["replay"], limit: 2, asTofu: false },
  ...[1, 2, 3].map((limit) => ({ faults: ["reorder"], limit, asTofu: false })),
  { faults: ["drop", "reorder"], limit: 2, asTofu: true },
  { faults: ["drop", "replay"], limit: 1, asTofu: false },
];

test.each(ATTACKERS)("%j lets through what the plain model does", (attacker) => {
  expect(received(specOf("<<>>", ""), attacker)).toEqual(expected(attacker));
});

test.each(["drop", "replay", "reorder"])("%s does the same to a member of a function", (fault) => {
  const attacker = { faults: [fault], limit: 2, asTofu: false };
  expect(received(specOf("[k \\in {0} |-> <<>>]", "[0]"), attacker)).toEqual(expected(attacker));
});

test("a replay with overApproximates lets through all that one without does", () => {
  const attacker = { faults: ["replay"], limit: 2, asTofu: false };
  const more = received(specOf("<<>>", ""), { ...attacker, overApproximates: true });
  expect(more).toEqual(expect.arrayContaining([...expected(attacker), "<<3>>"]));
});
