import { describe, expect, test } from "vitest";
import { judgeClaims } from "../../src/check/claims.js";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { narrowed } from "../../src/check/narrow.js";
import { asWritten } from "../../src/check/verifier.js";
import { baselineOf } from "../../src/faults/baseline.js";
import { channelsAt } from "../../src/faults/channels.js";
import { attackedModel } from "../../src/faults/matrix.js";
import { lossesOf } from "../../src/faults/nodes/durability.js";
import { findAttack } from "../../src/index.js";
import { attackerOf, targetsOf } from "../../src/library/attack/targets.js";
import { loadModel } from "../../src/library/stages/inputs.js";
import { inputs, LOCK, MAJORITY, PIPE, RING, TWO_PHASE } from "./node-protocols.js";
import { attackInThread } from "./runs.js";

const poll = () => undefined;

function attackOn(model, options) {
  const targets = targetsOf(model, options, poll);
  const sample = baselineOf(model, targets.paths, { budget: 1000, poll });
  return attackerOf(channelsAt(targets.paths, sample, model, false), targets, options);
}

async function outcomeOf(model) {
  const { rulings } = await judgeClaims(new EmbeddedVerifier(model), asWritten(model));
  const { distinctStates } = await new EmbeddedVerifier(narrowed(model, [])).verify(asWritten(model), {});
  return { verdicts: rulings.map(({ name, status }) => `${name} ${status}`), distinctStates };
}

describe.each([
  ["two-phase commit", TWO_PHASE, ["rm", "tm", "yes"], undefined],
  ["a majority", MAJORITY, ["phase"], undefined],
  ["a ring", RING, ["has"], undefined],
  ["a lock server", LOCK, ["state", "owner"], ["net"]],
  ["a pipe", PIPE, ["sent", "got"], undefined],
])("on %s the gadgets agree with fault actions in the spec", (_, protocol, variables, channels) => {
  const cases = [
    ["crash", 1, []],
    ["crash", 2, []],
    ["partition", 1, []],
    ["restart", 2, variables],
    ...variables.map((name) => ["restart", 1, [name]]),
  ];
  test.each(cases)("%s, limit %i, losing %j", async (fault, limit, volatile) => {
    const model = loadModel(inputs(protocol));
    const attacker = attackOn(model, { faults: [fault], limit, volatile, channels });
    const constants = `CONSTANTS Fault = "${fault}" Limit = ${limit} Lost = {${volatile.map((it) => `"${it}"`)}}`;
    const config = { text: `SPECIFICATION Faulty\n${constants}\n${protocol.config}` };
    const [added, written] = [attackedModel(model, attacker), loadModel({ spec: { text: protocol.own }, config })];
    const [ours, theirs] = [await outcomeOf(added), await outcomeOf(written)];
    expect(ours.verdicts).toEqual(theirs.verdicts);
    // A process that has nothing to lose does not restart, and so does not use the limit up.
    if (fault !== "restart" || volatile === variables) expect(ours.distinctStates).toBe(theirs.distinctStates);
  });
});

const cells = ({ matrix }, fault) =>
  Object.fromEntries(matrix.filter((it) => it.fault === fault).map(({ name, limit }) => [name, limit]));

test("two-phase commit blocks when its coordinator crashes", async () => {
  const result = await findAttack({ ...inputs(TWO_PHASE), faults: ["crash"] });
  expect(result).toMatchObject({ status: "violated", violation: { name: "Decides" } });
  expect(result.attacker.processes).toEqual([
    { set: "RM", members: ["r1", "r2"], variables: ["rm"] },
    { members: ['"TM"'], variables: ["tm", "yes"] },
  ]);
  const steps = result.trace.states.map((it) => it["#meta"]);
  expect(steps.flatMap((it) => it.fault ?? [])).toEqual([
    { kind: "crash", description: '"TM" crashes.', subject: '"TM"' },
  ]);
  expect(steps.map((it) => it.label)).toContain("Prepare(r1)");
});

test("with no option, a majority of three survives one crash and not two, and goes on beside a cut", async () => {
  const result = await findAttack(inputs(MAJORITY));
  expect(cells(result, "crash")).toEqual({ Majority: 2, Everyone: 2 });
  expect(cells(result, "partition")).toEqual({ Majority: undefined, Everyone: 1 });
  expect(result.attacker.targets).toMatchObject([{ name: "msgs", kind: "set" }]);
});

test("a property may use Crashed without defining it", async () => {
  const spec = MAJORITY.spec.replace("Crashed == {}\nMinority == {}\n", "");
  const result = await findAttack({ ...inputs({ ...MAJORITY, spec }), faults: ["crash"] });
  expect(result.status).toBe("ok");
});

test("an election needs its term and vote on disk, and nothing else", async () => {
  const { durability } = await findAttack({
    spec: "protocols/election/election.tla",
    faults: ["restart"],
    constants: ["MaxTerm=1"],
  });
  expect(durability).toMatchObject({ volatile: [["role", "votes"]], exhaustive: true });
  expect(durability.durable.map(({ variable, violation }) => [variable, violation.name])).toEqual([
    ["term", "OneLeaderPerTerm"],
    ["votedFor", "OneLeaderPerTerm"],
  ]);
});

test.each([
  ["two-phase commit", TWO_PHASE],
  ["a pipe", PIPE],
  ["a lock server", LOCK],
])("runs that are used again change no safe set of %s", async (_, protocol) => {
  const model = loadModel(inputs(protocol));
  const attacker = attackOn(model, { faults: ["restart"] });
  const check = async (lost) => {
    const attacked = attackedModel(model, { ...attacker, nodes: { ...attacker.nodes, volatile: lost } });
    const verifier = new EmbeddedVerifier(attacked);
    return { lost, verifier, verdict: await verifier.verify(asWritten(attacked), {}) };
  };
  const safe = async (reusesRuns) =>
    (await lossesOf(attacker.nodes.processes, { check, reusesRuns })).safe.map((it) => it.lost);
  expect(await safe(true)).toEqual(await safe(false));
});

test("faults can be confined to some messages, and a step names its message", async () => {
  const attack = (only) => findAttack({ ...inputs(LOCK), channels: ["net"], faults: ["drop"], only });
  const { trace } = await attack('m.type = "no" /\\ m.dst = c2');
  const [fault] = trace.states.flatMap((it) => it["#meta"].fault ?? []);
  expect(fault.description).toMatch(/^\[.*"no".*c2.*\] is dropped from net\.$/);
  expect((await attack('m.type = "other"')).status).toBe("ok");
  expect((await attack("m.type = Other")).diagnostics).toMatchObject([
    { code: "unknown-name", file: "--only", column: 10 },
  ]);
});

test("a spec without processes is refused, with the comment that settles it", async () => {
  const body = (comment) => `---- MODULE Spec ----
CONSTANT Node ${comment}
VARIABLE voted
Init == voted = {}
Vote(n) == voted' = voted \\cup {n}
Spec == Init /\\ [][\\E n \\in Node : Vote(n)]_voted /\\ \\A n \\in Node : WF_voted(Vote(n))
All == <>(voted = Node)
====`;
  const attack = (comment) =>
    findAttack(inputs({ spec: body(comment), config: "CONSTANT Node = {a, b} PROPERTY All" }));
  expect((await attack("")).diagnostics).toMatchObject([
    { code: "no-processes", line: 2, hint: expect.stringContaining("CONSTANT Node \\* @nodes") },
  ]);
  expect(cells(await attack("\\* @nodes"), "crash")).toMatchObject({ All: 1 });
});

/** A node asks another, and is done when it has seen its message. Each case is one way of writing that. */
function relay({
  start = "{}",
  send = "@ \\cup {[from |-> n]}",
  sees,
  takes = "@",
  more = "",
  fair = "WF_vars(Get(n))",
}) {
  const spec = `---- MODULE Spec ----
EXTENDS Naturals, Sequences, FiniteSets, TLC
CONSTANT Node
VARIABLES step, inbox
vars == <<step, inbox>>
Crashed == {}
Init == step = [n \\in Node |-> 0] /\\ inbox = [n \\in Node |-> ${start}]
Put(n, k) == n # k /\\ step[n] = 0 /\\ step' = [step EXCEPT ![n] = 1] /\\ inbox' = [inbox EXCEPT ![k] = ${send}]
Get(n) == step[n] = 1 /\\ ${sees} /\\ step' = [step EXCEPT ![n] = 2] /\\ inbox' = [inbox EXCEPT ![n] = ${takes}]
Next == \\E n \\in Node : Get(n) ${more} \\/ \\E k \\in Node : Put(n, k)
Spec == Init /\\ [][Next]_vars /\\ \\A n \\in Node : ${fair} /\\ WF_vars(\\E k \\in Node : Put(n, k))
Done == \\A n \\in Node : <>(step[n] = 2)
====`;
  return inputs({ spec, config: "CONSTANT Node = {a, b} PROPERTY Done CHECK_DEADLOCK FALSE" });
}

const QUEUE = { start: "<<>>", send: "Append(@, [from |-> n])" };

test.each([
  ["a count", { sees: "Cardinality(inbox[n]) >= 1" }, "violated"],
  ["a head that stays", { ...QUEUE, sees: "inbox[n] # <<>> /\\ Head(inbox[n]).from # n" }, "violated"],
  [
    "a bag's index",
    {
      start: "[m \\in [from : Node] |-> 0]",
      send: "[@ EXCEPT ![[from |-> n]] = @ + 1]",
      sees: "(\\E m \\in [from : Node] : inbox[n][m] > 0)",
    },
    "violated",
  ],
  [
    "a queue that is cut short",
    { ...QUEUE, sees: "inbox[n] # <<>>", takes: "SubSeq(@, 2, Len(@))" },
    "a queue is read like this",
  ],
  ["a set that is emptied", { sees: "inbox[n] # {}", takes: "{}" }, "a set of messages is replaced"],
  [
    "a reply that keeps its sender",
    { sees: "inbox[n] # {}", takes: "@ \\cup {[m EXCEPT !.seen = TRUE] : m \\in @}" },
    "who sent",
  ],
  ["ENABLED", { sees: "inbox[n] # {}", more: "\\/ (~ENABLED Get(n) /\\ UNCHANGED vars)" }, "uses ENABLED"],
  [
    "fairness without WF",
    { sees: "inbox[n] # {}", fair: "([]<>(~ENABLED Get(n)) \\/ []<><<Get(n)>>_vars)" },
    "without WF or SF",
  ],
])("no message crosses a cut by %s", async (_, form, expected) => {
  const result = await attackInThread({ ...relay(form), channels: ["inbox"], faults: ["partition"] });
  expect(result.diagnostics?.[0].message ?? result.status).toContain(expected);
});

test("a store that only grows, and the variables of a PlusCal process, can be lost", async () => {
  const lost = async (body) => {
    const spec = `---- MODULE Spec ----\nEXTENDS Naturals\nCONSTANT Node\n${body}\n====`;
    const result = await attackInThread({
      ...inputs({ spec, config: "CONSTANT Node = {a, b} INVARIANT Safe CHECK_DEADLOCK FALSE" }),
      faults: ["restart"],
    });
    return result.durability?.volatile ?? result.diagnostics[0].message;
  };
  const store = (start, at) => `VARIABLES stored, up, acked
Put(n) == up[n] /\\ up' = [up EXCEPT ![n] = FALSE] /\\ stored' = [stored EXCEPT !${at} = @ \\cup {1}] /\\ acked' = acked \\cup {n}
Spec == stored = ${start} /\\ up = [n \\in Node |-> TRUE] /\\ acked = {} /\\ [][\\E n \\in Node : Put(n)]_<<stored, up, acked>>
Safe == \\A n \\in acked : 1 \\in stored${at}`;
  expect(await lost(store("[n \\in Node |-> {}]", "[n]"))).toEqual([["up"]]);
  expect(
    await lost(
      `${store("[k \\in {0} |-> [n \\in Node |-> {}]]", "[0][n]").replace("up[n] /\\", "up[n] /\\ stored[0][n] = {} /\\")}`,
    ),
  ).toContain("not its first index");
  const once = `(* --algorithm Once { variable count = 0;
  process (w \\in Node) variable sent = FALSE; { Go: if (~sent) { count := count + 1; sent := TRUE } } } *)
\\* BEGIN TRANSLATION
\\* END TRANSLATION
Safe == count <= 2`;
  expect((await lost(once)).toSorted()).toEqual([["pc"], ["sent"]]);
});
