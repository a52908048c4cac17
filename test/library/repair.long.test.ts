import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { repairJob } from "../../src/library/repair/repair.js";
import { scythe } from "../cli/scythe.js";
import { LOCK_CONFIG, lockWith } from "../repair/problems.js";
import { folderOf, INIT_NEXT, moduleOf } from "./specs.js";

/** The job runs in this thread, which spares each test the start of another. */
const context = { poll() {}, emit() {}, guard: async (work) => work(), usage: () => ({ seconds: 0 }) };
const run = (body, config, options = {}) =>
  repairJob({ spec: { text: moduleOf(body) }, config: { text: config }, ...options }, context);

const counterWith = (grow) => `CONSTANT Max
VARIABLE x
Init == x = 0
Grow == ${grow}
Reset == x = Max /\\ x' = 0
Next == Grow \\/ Reset
Bounded == x <= Max`;
const counterConfig = (max) => `${INIT_NEXT}CONSTANT Max = ${max} INVARIANT Bounded`;

test("a spec that passes is left alone", async () => {
  const result = await run(lockWith("holder = {}"), LOCK_CONFIG);
  expect(result).toMatchObject({ status: "already-correct", verifiedBy: [{ distinctStates: 3 }], written: [] });
});

test("a spec that passes against a stated run is refused", async () => {
  await expect(run(`${lockWith("holder = {}")}\n\\* @never Take`, LOCK_CONFIG)).rejects.toThrow("it has this run");
});

test("a ghost is not falsified through a definition", async () => {
  const body = `VARIABLES x,
          seen \\* @ghost
Init == x = 0 /\\ seen = {}
Entry == x + 1
Next == x < 2 /\\ x' = x + 1 /\\ seen' = seen \\cup {Entry}
Few == 2 \\notin seen`;
  const { edits = [] } = await run(body, `${INIT_NEXT}INVARIANT Few CHECK_DEADLOCK FALSE`);
  expect(edits.map(({ action }) => action)).toEqual(["Next"]);
});

test("a missing guard is added, and the spec is compared with what it was", async () => {
  expect(await run(lockWith(""), LOCK_CONFIG)).toMatchObject({
    status: "repaired",
    original: { violation: { name: "Mutex" } },
    edits: [{ action: "Take", before: "", after: "holder = {}" }],
    before: { distinctStates: 4, idleActions: [] },
    after: { distinctStates: 3, actions: ["Take", "Give"], idleActions: [] },
  });
});

test("an update is restored after a failure of liveness", async () => {
  const result = await run(lockWith("holder = {}", "holder"), LOCK_CONFIG, { actions: ["Give"] });
  expect(result).toMatchObject({ edits: [{ action: "Give" }], after: { distinctStates: 3 } });
});

test("an extra check and a state to reach refuse what only the small instance allows", async () => {
  const options = { extraChecks: [{ text: counterConfig(4) }], reach: ["x = Max"], actions: ["Grow"] };
  const result = await run(counterWith("x < 3 /\\ x' = x + 1"), counterConfig(2), options);
  expect(result).toMatchObject({ edits: [{ after: "x < Max" }], verifiedBy: [{}, { distinctStates: 5 }] });
});

test("an expression without a value is repaired too", async () => {
  const result = await run("VARIABLE x\nInit == x = 1\nNext == x' = <<2, 3>>[x]", INIT_NEXT);
  expect(result).toMatchObject({ status: "repaired", originalFailure: { diagnostic: { line: 5 } } });
});

const FLAG = "VARIABLE on\nInit == on = FALSE\nSet == on' = TRUE\nNext == Set\n";

test("no action is killed to make an invariant hold", async () => {
  const result = await run(`${FLAG}Off == ~on`, `${INIT_NEXT}INVARIANT Off CHECK_DEADLOCK FALSE`);
  expect(result).toMatchObject({ status: "not-found", suspects: [{ action: "Set" }, { action: "Set" }] });
  expect(result.tried.refused).toBeGreaterThan(0);
  expect(result.refusedEdits[0]).toMatchObject([{ action: "Set" }]);
});

test("a guard that takes away only the wrong states comes before an update that hides them", async () => {
  const body = `VARIABLES pc, holders
Init == pc = [n \\in 1..3 |-> "out"] /\\ holders = {}
Enter(n) == pc[n] = "out" /\\ pc' = [pc EXCEPT ![n] = "in"] /\\ holders' = holders \\cup {n}
Leave(n) == pc[n] = "in" /\\ pc' = [pc EXCEPT ![n] = "out"] /\\ holders' = holders \\ {n}
Next == \\E n \\in 1..3 : Enter(n) \\/ Leave(n)
Mutex == \\A a, b \\in holders : a = b`;
  expect(await run(body, `${INIT_NEXT}INVARIANT Mutex`)).toMatchObject({ after: { distinctStates: 4 } });
});

test.each([
  ["its UNCHANGED", "x' = 1 /\\ UNCHANGED y", "UNCHANGED vars", "TRUE", ["x' = 1 /\\ UNCHANGED <<y, z>>"]],
  ["many places", "x' = 1", "x' = 0 /\\ y' = 0", "TRUE", ["UNCHANGED y", "UNCHANGED z"]],
  ["an update", "x' = 1 /\\ UNCHANGED y", "UNCHANGED vars", "x = z", ["z' = 1"]],
])("a forgotten variable is put into %s", async (_, a, b, claim, added) => {
  const body = `VARIABLES x, y, z
vars == <<x, y, z>>
Init == x = 0 /\\ y = 0 /\\ z = 0
A == ${a}
B == ${b}
Next == A \\/ B
Claim == ${claim}`;
  const { diff } = await run(body, `${INIT_NEXT}INVARIANT Claim`);
  for (const text of added) expect(diff).toContain(text);
});

test("an edit with endless states is reported as undecided", async () => {
  const body =
    "VARIABLE x\nNext == x' = x\nSpec == x = 0 /\\ [][Next]_x /\\ WF_x(Next)\nRises == []<><<x' > x>>_x /\\ [][x' = x + 1]_x";
  const { status, warnings } = await run(body, "SPECIFICATION Spec PROPERTY Rises");
  expect([status, ...warnings.map(({ code }) => code)]).toEqual(["not-found", "undecided-edits"]);
});

test.each([
  ["before-any-step", "Claim == on"],
  ["nothing-to-edit", "Claim == ~on /\\ ENABLED Next"],
])("nothing is tried for the reason %s", async (reason, claim) => {
  expect(await run(FLAG + claim, `${INIT_NEXT}INVARIANT Claim`)).toMatchObject({ status: "not-found", reason });
});

test("an edit in a PlusCal translation names its label", async () => {
  const body = `VARIABLES pc, ok
Init == pc = "a" /\\ ok = TRUE
\\* BEGIN TRANSLATION
Step == pc = "a" /\\ pc' = "Done" /\\ ok' = FALSE
\\* END TRANSLATION
Fine == ok`;
  expect(await run(body, "INIT Init NEXT Step INVARIANT Fine CHECK_DEADLOCK FALSE")).toMatchObject({
    edits: [{ label: "a", after: "ok' = TRUE" }],
    warnings: [{ code: "pluscal-translation" }],
  });
});

test("git applies what the command prints, and --write makes the same edit", async () => {
  const saved = (grow) => `\uFEFF${moduleOf(counterWith(`\t${grow}`))}`.replaceAll("\n", "\r\n");
  const files = { "Spec.tla": saved("x <= Max /\\ x' = x + 1"), "Spec.cfg": counterConfig(2) };
  const [written, patched] = [folderOf(files), folderOf(files)];
  const { stdout, exitCode } = await scythe(written, ["repair", "Spec.tla", "--write", "--action", "Grow"]);
  expect(exitCode).toBe(0);
  await execa("git", ["apply"], { cwd: patched, input: stdout });
  for (const folder of [written, patched]) {
    expect(readFileSync(join(folder, "Spec.tla"), "utf8")).toBe(saved("x < Max /\\ x' = x + 1"));
  }
});

test.each([
  ["Head(queue)", "queue # <<>>"],
  ["queue[n]", "n \\in DOMAIN queue"],
])("%s is guarded by what it needs", async (read, guard) => {
  const body = `VARIABLES queue, total
Init == queue = <<>> /\\ total = 0
Put == queue = <<>> /\\ queue' = <<1>> /\\ UNCHANGED total
Take(n) == /\\ total = 0
           /\\ total' = ${read}
           /\\ UNCHANGED queue
Next == Put \\/ \\E n \\in {1} : Take(n)`;
  const { edits } = await run(body, `${INIT_NEXT}CHECK_DEADLOCK FALSE`);
  expect(edits).toMatchObject([{ action: "Take", after: guard }]);
});
