import { expect, test, vi } from "vitest";
import { repairJob } from "../../src/library/repair/repair.js";
import { Candidates } from "../../src/repair/candidates.js";
import { inputsOf } from "../intent/protocols.js";
import { INIT_NEXT, moduleOf } from "../library/specs.js";

const context = { poll() {}, emit() {}, guard: async (work) => work(), usage: () => ({ seconds: 0 }) };
async function editsOf(body, claims, options = {}) {
  const inputs = inputsOf({ spec: moduleOf(body), config: `${INIT_NEXT}${claims} CHECK_DEADLOCK FALSE` });
  const result = await repairJob({ ...inputs, skipExtraChecks: true, solutions: 1, ...options }, context);
  return { ...result, after: result.edits?.map(({ after }) => after) };
}

test("a count that reaches zero leaves its bag, although the constraint then stops every copy", async () => {
  const { after } = await editsOf(
    `VARIABLES bag, sent
Init == bag = [m \\in {} |-> 0] /\\ sent = FALSE
Add(m) == bag' = IF m \\in DOMAIN bag THEN [bag EXCEPT ![m] = @ + 1] ELSE [k \\in DOMAIN bag \\cup {m} |-> 1]
Send == ~sent /\\ sent' = TRUE /\\ Add([type |-> "ping"])
Receive(m) == m.type = "ping" /\\ bag' = [bag EXCEPT ![m] = @ - 1] /\\ UNCHANGED sent
Duplicate(m) == Add(m) /\\ UNCHANGED sent \\* @fixed
Next == Send \\/ \\E m \\in DOMAIN bag : Receive(m) \\/ Duplicate(m)
Small == \\A m \\in DOMAIN bag : bag[m] <= 1
IsBag == \\A m \\in DOMAIN bag : bag[m] > 0`,
    "CONSTRAINT Small INVARIANT IsBag",
  );
  expect(after).toEqual([expect.stringContaining("DOMAIN bag \\ {m}")]);
});

test("a variable that is both updated and UNCHANGED is taken out of the UNCHANGED", async () => {
  const { diff } = await editsOf(
    `VARIABLES x, y
Init == x = 0 /\\ y = 0
Step == /\\ x = 0
        /\\ x' = 1
        /\\ UNCHANGED <<x, y>>
Next == Step
Spec == Init /\\ [][Next]_<<x, y>> /\\ WF_x(Next)
Done == <>(x = 1)`,
    "",
    { config: { file: "M.cfg", text: "SPECIFICATION Spec PROPERTY Done CHECK_DEADLOCK FALSE" } },
  );
  expect(diff).toContain("+        /\\ UNCHANGED y");
});

const reader = (more) => `VARIABLES queue, got, pc
Init == queue = <<>> /\\ got = 0 /\\ pc = "read"
Write == queue = <<>> /\\ got = 0 /\\ queue' = <<1>> /\\ UNCHANGED <<got, pc>>
Read == pc = "read" /\\ got' = Head(queue) /\\ queue' = Tail(queue) /\\ pc' = "use"
Use == pc = "use" /\\ pc' = "done" /\\ got' = ${more} /\\ UNCHANGED queue
Next == Write \\/ Read \\/ Use`;

test("a reader waits for a message if another step uses it", async () => {
  const spec = moduleOf(reader("got + 1")).replace("EXTENDS", "EXTENDS Sequences,");
  const { after } = await editsOf("", "", { spec: { file: "M.tla", text: spec } });
  expect(after).toEqual(["queue # <<>>"]);
});

test("an EXCEPT of the wrong variable starts from its own", async () => {
  const { after } = await editsOf(
    `VARIABLES asked, granted
Init == asked = [n \\in 1..2 |-> FALSE] /\\ granted = asked
Ask(n) == asked' = [asked EXCEPT ![n] = TRUE] /\\ UNCHANGED granted
Grant(n) == asked[n] /\\ ~granted[3 - n] /\\ granted' = [asked EXCEPT ![n] = TRUE] /\\ UNCHANGED asked
Next == \\E n \\in 1..2 : Ask(n) \\/ Grant(n)
One == ~(granted[1] /\\ granted[2])`,
    "INVARIANT One",
  );
  expect(after).toEqual(["granted' = [granted EXCEPT ![n] = TRUE]"]);
});

test("a handler does not pass by throwing away the messages of others", async () => {
  const { after } = await editsOf(
    `VARIABLES net, open, value
Init == net = {[type |-> "fill"], [type |-> "close"]} /\\ open = TRUE /\\ value = "none"
Fill(m) == m.type = "fill" /\\ net' = net \\ {m} /\\ value' = (IF open THEN "old" ELSE value) /\\ UNCHANGED open
Close(m) == m.type = "close" /\\ net' = net \\ {m} /\\ value' = "none" /\\ UNCHANGED open
Next == \\E m \\in net : Fill(m) \\/ Close(m)
Fresh == [type |-> "close"] \\notin net => value = "none"`,
    "INVARIANT Fresh",
    { actions: ["Close"] },
  );
  expect(after).toEqual([expect.not.stringMatching(/^net' = /)]);
});

const LABELS = `VARIABLES pc, lit
Init == pc = "Off" /\\ lit = FALSE
Off == pc = "Off" /\\ pc' = "Warm" /\\ lit' = FALSE
Warm == pc = "Warm" /\\ pc' = "On" /\\ lit' = TRUE
On == pc' = "Shine" /\\ UNCHANGED lit
Shine == pc = "Shine" /\\ pc' = "Off" /\\ UNCHANGED lit
Next == Off \\/ Warm \\/ On \\/ Shine
Lit == pc = "Shine" => lit`;

test("a step gets back the test of its label, unless the smallest edit is asked for", async () => {
  expect((await editsOf(LABELS, "INVARIANT Lit")).after).toEqual(['pc = "On"']);
  expect((await editsOf(LABELS, "INVARIANT Lit", { prefer: "smallest" })).after).not.toEqual(['pc = "On"']);
});

test("to leave out the candidates that the good runs show to be worse does not change the repair", async () => {
  const pruned = await editsOf(LABELS, "INVARIANT Lit");
  const spy = vi.spyOn(Candidates.prototype, "isPromising").mockReturnValue(true);
  const plain = await editsOf(LABELS, "INVARIANT Lit");
  spy.mockRestore();
  expect(plain.stats.modelChecked).toBeGreaterThan(pruned.stats.modelChecked);
  expect(plain.edits).toEqual(pruned.edits);
});
