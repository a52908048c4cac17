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
