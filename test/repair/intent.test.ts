import picocolors from "picocolors";
import { expect, test } from "vitest";
import { repairJob } from "../../src/library/repair/repair.js";
import { documentOf } from "../../src/report/documents/result.js";
import { formatDocument } from "../../src/report/terminal.js";
import { cache, inputsOf } from "../intent/protocols.js";
import { INIT_NEXT, moduleOf } from "../library/specs.js";

const context = { poll() {}, emit() {}, guard: async (work) => work(), usage: () => ({ seconds: 0 }) };
const run = (protocol, options = {}) =>
  repairJob({ ...inputsOf(protocol), skipExtraChecks: true, ...options }, context);
const textOf = (result) => formatDocument(documentOf(result, "repair"), picocolors.createColors(false));
function stale(more = {}) {
  const { spec, config } = cache({ guard: "m.ver > 0", declare: "", ...more });
  return { spec, config: config.replace("{c1, c2}", "{c1}") };
}

test("the protocol gets the check, the ghost stays, and the result says what is taken away", async () => {
  const result = await run(stale());
  expect(result).toMatchObject({
    edits: [{ action: "Apply", after: expect.stringMatching(/have\[c\]/) }],
    roles: { ghosts: ["applied"], environment: ["Lose"] },
  });
  expect(result.kept).toBeGreaterThan(0.9);
  expect(textOf(result)).toMatch(/It keeps \d+% of what a sample of the good runs does/);
});

const BLIND = {
  spec: moduleOf(`CONSTANT Node
VARIABLES pc, inside \\* @ghost
Init == pc = [n \\in Node |-> "out"] /\\ inside = 0
Enter(n) == pc[n] = "out" /\\ pc' = [pc EXCEPT ![n] = "in"] /\\ inside' = inside + 1
Next == \\E n \\in Node : Enter(n)
Nobody == inside < 1 \\/ \\E n \\in Node : pc[n] = "out"`),
  config: `${INIT_NEXT}CONSTANT Node = {a, b} INVARIANT Nobody CHECK_DEADLOCK FALSE`,
};

test("an action that the user has fixed is not edited", async () => {
  expect(await run(BLIND, { keep: ["Enter"] })).toMatchObject({ status: "not-found", reason: "nothing-to-edit" });
});

test("where no edit is good, it says whether the process could know", async () => {
  const spec = moduleOf(`VARIABLES armed, \\* @ghost
          shots
Init == armed \\in BOOLEAN /\\ shots = "none"
Fire == shots = "none" /\\ shots' = "fired" /\\ UNCHANGED armed
Rest == shots = "none" /\\ shots' = "rested" /\\ UNCHANGED armed
Next == Fire \\/ Rest
Safe == shots # "none" => (shots = "fired") = armed`);
  const result = await run({ spec, config: `${INIT_NEXT}INVARIANT Safe CHECK_DEADLOCK FALSE` });
  expect(result).toMatchObject({ status: "not-found", dilemma: { isDistinguishable: false, differing: ["armed"] } });
  expect(textOf(result)).toContain("the process lacks the information");
});

test("one change is made in sibling actions", async () => {
  const spec = moduleOf(`VARIABLES x, y
Init == x = 0 /\\ y = 0
A == x + y <= 2 /\\ x' = x + 1 /\\ UNCHANGED y
B == x + y <= 2 /\\ y' = y + 1 /\\ UNCHANGED x
Next == A \\/ B
Fits == x + y # 3`);
  const { edits } = await run({ spec, config: `${INIT_NEXT}INVARIANT Fits CHECK_DEADLOCK FALSE` });
  expect(edits.map(({ after }) => after)).toEqual([edits[0].after, edits[0].after]);
});

test("a claim is not made to hold by making its premise false", async () => {
  const spec = moduleOf(`VARIABLES up, done
Init == up = TRUE /\\ done = "none"
Crash == up /\\ up' = FALSE /\\ UNCHANGED done \\* @fixed
Commit == done = "none" /\\ done' = "yes" /\\ UNCHANGED up
Next == Crash \\/ Commit
Inv == done = "yes" => up /\\ done \\in {"yes", "no"}`);
  const { edits = [] } = await run({ spec, config: `${INIT_NEXT}INVARIANT Inv CHECK_DEADLOCK FALSE` });
  expect(edits.filter(({ after }) => after.startsWith("done'"))).toEqual([]);
});
