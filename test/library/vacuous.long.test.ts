import { expect, test } from "vitest";
import { repair, synthesize } from "../../src/index.js";
import { moduleOf } from "./specs.js";

const inputOf = (body, config) => ({
  spec: { text: moduleOf(body) },
  config: { text: `${config} CHECK_DEADLOCK FALSE` },
});
const holeOf = (...productions) => ({ text: JSON.stringify({ holes: { H: { grammar: { E: productions } } } }) });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** It overflows at the third step, whatever the stamp is. */
const stamped = (limit) => `CONSTANT H
VARIABLES stamp, load
Init == stamp = 0 /\\ load = 0
Next == load < ${limit} /\\ load' = load + 1 /\\ stamp' = H
Bound == stamp <= 2
Safe == load < 3 /\\ stamp \\in 0..9`;
const BOUNDED = "INIT Init NEXT Next CONSTRAINT Bound INVARIANT Safe";

test.each(["7", "stamp + 2"])("%s, which hides a violation behind the constraint, is no answer", async (update) => {
  const result = await synthesize({ ...inputOf(stamped(5), BOUNDED), holes: holeOf(update) });
  expect(result).toMatchObject({ status: "limit", limit: { message: expect.stringMatching(/Safe .* Bound/) } });
});

test("an answer may leave a constraint if only the type of the bounded variable fails past it", async () => {
  const result = await synthesize({
    ...inputOf(stamped(2).replace("load < 2", "(load < 2 \\/ stamp > 2)").replace("load + 1", "2"), BOUNDED),
    holes: holeOf("stamp + 3"),
  });
  expect(result.status).toBe("solved");
});

const retrying = (update) => `VARIABLES tries, won
Init == tries = 0 /\\ won = FALSE
Try == ~won /\\ tries' = ${update} /\\ UNCHANGED won
Win == tries = 2 /\\ won' = TRUE /\\ UNCHANGED tries
Spec == Init /\\ [][Try \\/ Win]_<<tries, won>> /\\ WF_tries(Try)
Bound == tries < 4
Wins == <>won`;
const LIVE = "SPECIFICATION Spec CONSTRAINT Bound PROPERTY Wins";

test.each(["tries + 1", "tries + 2", "IF tries = 2 THEN 9 ELSE 2"])(
  "%s does not win liveness by escape",
  async (update) => {
    const result = await synthesize({ ...inputOf(`CONSTANT H\n${retrying("H")}`, LIVE), holes: holeOf(update) });
    expect(result).toMatchObject({ status: "limit", limit: { kind: "search" } });
  },
);

test("a queue may outgrow its constraint under liveness, as it can shrink again", async () => {
  const body = `CONSTANT H
VARIABLES queue, got
Put == queue' = H /\\ UNCHANGED got
Get == queue # <<>> /\\ queue' = Tail(queue) /\\ got' = TRUE
Spec == queue = <<>> /\\ got = FALSE /\\ [][Put \\/ Get]_<<queue, got>> /\\ WF_queue(Put) /\\ WF_queue(Get)
Bound == Len(queue) < 3
Gets == <>got`;
  const input = inputOf(body, "SPECIFICATION Spec CONSTRAINT Bound PROPERTY Gets");
  expect(await synthesize({ ...input, holes: holeOf("Append(queue, 0)") })).toMatchObject({ status: "solved" });
});

test("a guard that leaves no fair behaviour is passed over for one that does not", async () => {
  const body = `CONSTANT H
VARIABLE x
Up == x < 2 /\\ x' = x + 1
Spec == x = 0 /\\ [][H /\\ Up]_x /\\ WF_x(Up)
Tops == <>(x = 2)`;
  const input = inputOf(body, "SPECIFICATION Spec PROPERTY Tops");
  expect(await synthesize({ ...input, holes: holeOf("x = 0", "E \\/ x = 1") })).toMatchObject({
    holes: { H: "x = 0 \\/ x = 1" },
  });
  expect(await synthesize({ ...input, holes: holeOf("x = 0") })).toMatchObject({
    status: "unrealizable",
    warnings: [{ code: "vacuous-completion" }],
  });
});

/** `flips` only counts, so the VIEW is sound until a guard reads it. */
const door = (guard) => `VARIABLES lit, open, flips
Init == lit = FALSE /\\ open = FALSE /\\ flips = 0
Flip == ~open /\\ lit' = ~lit /\\ flips' = (flips + 1) % 4 /\\ UNCHANGED open
Open == ${guard} /\\ open' = TRUE /\\ UNCHANGED <<lit, flips>>
Next == Flip \\/ Open
View == <<lit, open>>
Safe == ~(lit /\\ open)`;
const VIEWED = "INIT Init NEXT Next VIEW View INVARIANT Safe";

test("a grammar that reads what the VIEW hides is checked without the VIEW", async () => {
  const result = await synthesize({ ...inputOf(`CONSTANT H\n${door("H")}`, VIEWED), holes: holeOf("flips # 1") });
  expect([result.status, codesOf(result)]).toEqual(["unrealizable", ["view-dropped"]]);
});

test("a derived grammar reads nothing that the VIEW hides, and keeps the VIEW", async () => {
  const result = await synthesize(inputOf(`CONSTANT H\n${door("H")}`, VIEWED));
  expect(result).toMatchObject({ holes: { H: "~lit" }, verifiedBy: [{ distinctStates: 3 }] });
});

test("no repair rests on the VIEW for an edit that reads what it hides", async () => {
  const result = await repair({ ...inputOf(door("~open"), VIEWED), actions: ["Open"], solutions: 3 });
  expect(result.status).toBe("repaired");
  for (const solution of result.solutions) {
    expect(codesOf(solution).includes("view-dropped")).toBe(
      solution.edits.some(({ after }) => after.includes("flips")),
    );
  }
});

test("a guard may not put off a failure until the constraint hides it", async () => {
  const body = `CONSTANT H
VARIABLES time, phase
Init == time = 0 /\\ phase = "cold"
Wait == phase = "cold" /\\ time' = time + 1 /\\ UNCHANGED phase
Heat == phase = "cold" /\\ H /\\ phase' = "warm" /\\ time' = time + 1
Burn == phase = "warm" /\\ phase' = "burnt" /\\ UNCHANGED time
Next == Wait \\/ Heat \\/ Burn
Bound == time <= 2
Safe == phase = "burnt" => time < 0`;
  const result = await synthesize({ ...inputOf(body, BOUNDED), holes: holeOf("time = 2") });
  expect(result.limit.message).toMatch(/H == time = 2 violates Safe once it has left the constraint Bound/);
});

test("a repair may not put off breaking a bound until the constraint hides it", async () => {
  const body = `VARIABLES time, on, heat
Init == time = 0 /\\ on = FALSE /\\ heat = 0
Wait == time' = time + 1 /\\ heat' = (IF on THEN heat + 1 ELSE 0) /\\ UNCHANGED on
Start == ~on /\\ time >= 1 /\\ on' = TRUE /\\ UNCHANGED <<time, heat>>
Next == Wait \\/ Start
Bound == time <= 3
Safe == heat <= 2`;
  expect(await repair(inputOf(body, BOUNDED))).toMatchObject({ status: "repaired", edits: [{ action: "Wait" }] });
});

test("the type of a variable that takes its values from a bounded one may fail past the constraint", async () => {
  const body = `CONSTANT H
VARIABLES ticket, sent, seen
Init == ticket = 0 /\\ sent = {} /\\ seen = 0
Send == ticket' = H /\\ sent' = sent \\cup {ticket} /\\ UNCHANGED seen
Read == \\E t \\in sent : seen' = t /\\ UNCHANGED <<ticket, sent>>
Next == Send \\/ Read
Bound == ticket <= 2
Safe == sent \\subseteq 0..2 /\\ seen < 3 /\\ ticket \\notin sent`;
  const result = await synthesize({ ...inputOf(body, BOUNDED), holes: holeOf("ticket", "ticket + 1") });
  expect(result).toMatchObject({ status: "solved", holes: { H: "ticket + 1" } });
});

test("where a counter's constraint ends every fair behaviour, a guard is judged without the counter", async () => {
  const body = `CONSTANT H
VARIABLES time, stage
vars == <<time, stage>>
Wait == time' = time + 1 /\\ UNCHANGED stage
Work == H /\\ stage' = stage + 1 /\\ UNCHANGED time
Spec == time = 0 /\\ stage = 0 /\\ [][Wait \\/ Work]_vars /\\ WF_vars(Wait) /\\ WF_vars(Work)
Bound == time <= 2
Wins == <>(stage = 2)`;
  const solve = (guard) => synthesize({ ...inputOf(body, LIVE), holes: holeOf(guard) });
  const right = await solve("stage < 2");
  expect([right.status, codesOf(right)]).toEqual(["solved", expect.arrayContaining(["no-fair-behaviour"])]);
  expect((await solve("stage < 1")).status).toBe("limit");
  expect((await solve("stage < 2 /\\ time = 0")).status).toBe("limit");
});

test("an answer may not freeze the view while an invariant of what it hides goes wrong", async () => {
  const body = `CONSTANT H
VARIABLES slot, wear
Init == slot = 0 /\\ wear = 0
Next == slot' = H /\\ wear' = wear + 1
View == slot
Safe == wear < 4`;
  const result = await synthesize({ ...inputOf(body, VIEWED), holes: holeOf("slot") });
  expect(result.limit.message).toMatch(/violates Safe in a state that the VIEW hides/);
});

const rooms = (guard) => `VARIABLE room
Init == room = [r \\in 1..2 |-> [lit |-> FALSE, visits |-> 0]]
On(r) == ${guard} /\\ room' = [room EXCEPT ![r].lit = TRUE, ![r].visits = @ + 1]
Off(r) == room[r].lit /\\ room' = [room EXCEPT ![r].lit = FALSE]
Next == \\E r \\in 1..2 : On(r) \\/ Off(r)
View == [r \\in 1..2 |-> room[r].lit]
Safe == ~(room[1].lit /\\ room[2].lit)`;

test("a VIEW that shows some fields is kept for new text that reads no others", async () => {
  const sketch = inputOf(`CONSTANT H\n${rooms("H")}`, VIEWED);
  const kept = { verifiedBy: [{ distinctStates: 3 }] };
  expect(await synthesize({ ...sketch, holes: holeOf("\\A s \\in 1..2 : ~room[s].lit") })).toMatchObject(kept);
  const derived = await synthesize(sketch);
  expect([derived.status, codesOf(derived).includes("view-dropped")]).toEqual(["solved", false]);
  const repaired = await repair(inputOf(rooms("(\\E s \\in 1..2 : ~room[s].lit)"), VIEWED));
  expect(repaired).toMatchObject({ status: "repaired", ...kept });
});

test.each(["\\A s \\in 1..2 : room[s].visits = 0", "room[1] = room[2] /\\ room[room[1].visits + 1].lit"])(
  "%s reads a field that the VIEW hides",
  async (guard) => {
    const result = await synthesize({ ...inputOf(`CONSTANT H\n${rooms("H")}`, VIEWED), holes: holeOf(guard) });
    expect(codesOf(result)).toContain("view-dropped");
  },
);
