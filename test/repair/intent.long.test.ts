import { expect, test } from "vitest";
import { repairJob } from "../../src/library/repair/repair.js";
import { ballot, cache, inputsOf } from "../intent/protocols.js";
import { INIT_NEXT, moduleOf } from "../library/specs.js";

const context = { poll() {}, emit() {}, guard: async (work) => work(), usage: () => ({ seconds: 0 }) };
const run = (protocol, options = {}) =>
  repairJob({ ...inputsOf(protocol), skipExtraChecks: true, ...options }, context);
function stale(more = {}) {
  const { spec, config } = cache({ guard: "m.ver > 0", declare: "", ...more });
  return { spec, config: config.replace("{c1, c2}", "{c1}") };
}

test("a threshold is right for other numbers of nodes too", async () => {
  const { spec, config } = ballot("Cardinality(votes[c]) > 0");
  const { edits, neighbours } = await run(
    { spec: spec.replace(", HasWon", ""), config },
    { skipExtraChecks: false, actions: ["Win"] },
  );
  expect(edits).toMatchObject([{ action: "Win", after: expect.stringContaining("Node") }]);
  expect(neighbours.map(({ status }) => status)).toEqual(["ok", "ok"]);
});

test("a stated run is heeded", async () => {
  const skip = "Publish; Publish; Apply(c1, [to |-> c1, ver |-> 2])";
  const result = await run(stale({ below: `\\* @never ${skip}` }), { actions: ["Apply"] });
  expect(result.edits.map(({ after }) => after)).not.toContainEqual(expect.stringMatching(/^m\.ver >=? have\[c\]$/));
  expect(result.status).toBe("repaired");
});

test("a field is added to a message, and checked on receipt", async () => {
  const spec = moduleOf(`VARIABLES round, sent, net, acked, heard \\* @ghost
Init == round = 0 /\\ sent = FALSE /\\ net = {} /\\ acked = FALSE /\\ heard = {}
Ping == ~sent /\\ sent' = TRUE /\\ net' = net \\cup {[type |-> "ping"]} /\\ heard' = heard \\cup {round} /\\ UNCHANGED <<round, acked>>
Retry == round = 0 /\\ round' = 1 /\\ sent' = FALSE /\\ acked' = FALSE /\\ UNCHANGED <<net, heard>> \\* @fixed
Ack(m) == m.type = "ping" /\\ acked' = TRUE /\\ net' = net \\ {m} /\\ UNCHANGED <<round, sent, heard>>
Next == Ping \\/ Retry \\/ \\E m \\in net : Ack(m)
Fresh == acked => round \\in heard`);
  const config = `${INIT_NEXT}INVARIANT Fresh CHECK_DEADLOCK FALSE`;
  const { solutions } = await run({ spec, config }, { solutions: 8 });
  expect(solutions.map(({ edits }) => edits.at(-1).after)).toContainEqual(
    expect.stringMatching(/^m\.round >?= round$/),
  );
});

test("the first repair does not depend on how many are asked for, and the others differ from it by a run", async () => {
  const [one, three] = [await run(stale()), await run(stale(), { solutions: 3 })];
  expect(three.edits).toEqual(one.edits);
  expect(three.solutions.slice(1)).toMatchObject(
    [1, 2].map(() => ({ difference: { run: expect.stringMatching(/^Publish/) } })),
  );
});
