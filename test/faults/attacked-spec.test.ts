import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf } from "../library/specs.js";
import { FLOODED, FORMS, link, live, NODES, outcomeOf, QUIET, SAFE } from "./forms.js";
import { attack, labelsOf, synthesize } from "./runs.js";

const LINK = { body: link(), cfg: SAFE, channels: ["c"] };

test.each(FORMS)("an attacker is added to %s", async (_, form, expected) => {
  expect(outcomeOf(await attack(form))).toBe(expected);
});

describe("an attack", () => {
  test("has the attacker's steps marked, and the protocol's named with their arguments", async () => {
    const cfg = `SPECIFICATION Spec CONSTANT Node = {n1} INVARIANT Once ${QUIET}`;
    const { trace } = await attack({ body: NODES, cfg, channels: ["c"], faults: ["replay"] });
    expect(labelsOf(trace)).toEqual(["Send(n1)", "Copy_c(n1)", "Take(n1)", "Replay_c(n1, n1)", "Take(n1)"]);
    expect(trace.states.flatMap(({ "#meta": meta }) => (meta.attacker ? meta.index : []))).toEqual([2, 4]);
    expect(trace["#meta"].source).toBe("the-spec.tla");
  });

  test("that floods is explained", async () => {
    const result = await attack({ ...LINK, body: FLOODED, cfg: live(), faults: ["replay"] });
    expect(result).toMatchObject({ status: "violated", warnings: [{ code: "replay-flood" }] });
  });

  test("is shown as the ALIAS", async () => {
    const form = { ...LINK, body: `${link()}\nShown == [n |-> sent]`, cfg: `${SAFE} ALIAS Shown`, faults: ["drop"] };
    expect((await attack(form)).trace.states[0]["#meta"].changes).toEqual([{ path: "n", value: "0" }]);
  });

  test("is written with a cfg of the root's name, and in a matrix once for each fault and limit", async () => {
    const out = folderOf({});
    await attack({ ...LINK, faults: ["drop"], out: join(out, "one") });
    await attack({ ...LINK, out: join(out, "all") });
    expect(readdirSync(join(out, "one"))).toEqual([".scythe-out.json", "M.tla", "MAttacked.cfg", "MAttacked.tla"]);
    expect(readdirSync(join(out, "all"))).toEqual(["drop-1", "reorder-1", "replay-1"]);
  });
});

describe("capacity", () => {
  const targetsOf = async (form) => (await attack({ ...LINK, faults: ["replay"], ...form })).attacker.targets;

  test("is the longest that each channel gets alone, and the limit", async () => {
    expect(await targetsOf({ body: link({ start: "[p \\in 0..1 |-> <<>>]", at: "[1]" }) })).toEqual([
      { name: "c[0]", kind: "sequence", capacity: 1 },
      { name: "c[1]", kind: "sequence", capacity: 3 },
    ]);
  });

  test("is the same for the members that SYMMETRY swaps", async () => {
    const body = `CONSTANT Node
VARIABLE c
Init == \\E n \\in Node : c = [m \\in Node |-> IF m = n THEN <<1, 2>> ELSE <<>>]
Next == UNCHANGED c
Swaps == Permutations(Node)`;
    const cfg = "INIT Init NEXT Next CONSTANT Node = {n1, n2} SYMMETRY Swaps";
    expect(await targetsOf({ body, cfg, bases: "TLC" })).toEqual([{ name: "c[_]", kind: "sequence", capacity: 3 }]);
  });

  test.each([
    ["a guard on the length", "Len(c) < 1", 1],
    ["a guard that the protocol alone never meets", "Len(c) < 3", 3],
    ["no guard", "TRUE", 4],
    ["a guard that waits for an empty channel", "c = <<>>", 3],
    ["a guard on the length of something else", "Len(got) < 5", 4],
  ])("stops where the spec bounds the channel: %s", async (_, guard, capacity) => {
    const body = link().replace("Send == ", `Send == ${guard} /\\ `);
    expect(await targetsOf({ body, limit: 2 })).toEqual([{ name: "c", kind: "sequence", capacity }]);
  });

  test.each([
    ["a sequence", "<<1>>", "Len(c) > 0 /\\ c' = Append(Tail(c), 0) /\\ sum' = sum + Head(c)"],
    ["a set", "{1}", "\\E m \\in c : c' = (c \\ {m}) \\cup {0} /\\ sum' = sum + m"],
  ])("leaves room for a replay in %s that is always full", async (_, start, next) => {
    const body = `VARIABLES c, sum\nInit == c = ${start} /\\ sum = 0\nNext == ${next}\nInOrder == sum < 2`;
    expect(outcomeOf(await attack({ ...LINK, body, faults: ["replay"] }))).toBe("invariant InOrder");
  });

  test("bounds what the attacker adds", async () => {
    const form = { ...LINK, body: `${link()}\nShort == Len(c) <= 3`, faults: ["replay"] };
    const cfg = `INIT Init NEXT Next INVARIANT Short ${QUIET}`;
    expect(outcomeOf(await attack({ ...form, cfg, capacity: 2 }))).toBe("ok");
    expect(outcomeOf(await attack({ ...form, cfg, capacity: 3 }))).toBe("invariant Short");
  });
});

describe("the matrix", () => {
  const cellsOf = ({ matrix }) => matrix.map(({ name, fault, limit }) => `${name} ${fault} ${limit ?? "-"}`);

  test("has the least limit that breaks each claim", async () => {
    const result = await attack({ ...LINK, cfg: `${live()} INVARIANT InOrder`, limit: 3 });
    expect(cellsOf(result)).toEqual([
      ...["InOrder drop 1", "InOrder replay 1", "InOrder reorder 1"],
      ...["Arrives drop 2", "Arrives replay -", "Arrives reorder 3"],
    ]);
    expect(outcomeOf(result)).toBe("invariant InOrder");
    expect(result.verifiedBy.slice(0, 2)).toMatchObject([1, 2].map((limit) => ({ fault: "drop", limit })));
  });

  test("reports its cells as they are finished, and no attack only for finished faults", async () => {
    const reports = new Set();
    const emit = ({ kind, answer }) =>
      kind === "provisional" &&
      reports.add(`${answer.status} on ${answer.attacker.faults}, not ${answer.unfinished}: ${cellsOf(answer)}`);
    await attack({ ...LINK, cfg: live(), limit: 1 }, { emit });
    expect([...reports].slice(0, 2)).toEqual([
      "ok on drop, not replay,reorder: Arrives drop -",
      "ok on drop,reorder, not replay: Arrives drop -,Arrives reorder -",
    ]);
  });

  test("leaves out reorder for a set", async () => {
    const body = "VARIABLE c\nInit == c = {1}\nNext == UNCHANGED c\nInOrder == c \\subseteq {1}";
    expect(cellsOf(await attack({ ...LINK, body }))).toEqual(["InOrder drop -", "InOrder replay -"]);
  });

  test("has no cell where an attack makes the claim fail to evaluate", async () => {
    const body = `${link()}\nPartial == <<TRUE, TRUE, TRUE>>[Len(got) + 1]`;
    const result = await attack({ ...LINK, body, cfg: `${SAFE} INVARIANT Partial` });
    expect(result.undecided).toMatchObject([{ name: "Partial", fault: "replay", limit: 1 }]);
    expect(cellsOf(result).filter((cell) => cell.startsWith("Partial"))).toEqual([
      "Partial drop -",
      "Partial reorder -",
    ]);
  });
});

test.each([
  [{ channels: ["sent"] }, "sent is no sequence or set: it can be 0"],
  [{ channels: ["<<1>>"] }, "is not part of the state"],
  [{ channels: ["Tail(c)"] }, "is not part of the state"],
  [{ channels: ["c'"] }, "is primed"],
  [{ channels: ["c[sent]"] }, "has an index that depends on the state"],
  [{ channels: ["c.up"] }, "c.up is not part of the state: c can be <<>>"],
  [{ channels: ["queue"] }, "queue"],
  [{ channels: ["c\n====\nx"] }, "Expected"],
  [{ body: link({ start: "[up |-> <<>>, n |-> 0]", at: ".up" }) }, "c.n is no sequence or set"],
  [{ body: link({ start: "[up |-> <<>>]", at: ".up" }), channels: ["c", "c.up"] }, "overlap"],
  [{ body: link({ start: "[up |-> <<>>, s |-> {}]", at: ".up" }), channels: ["c.s"], faults: ["reorder"] }, "is a set"],
  [{ faults: ["crash"] }, "--channel needs a fault of channels, or a partition"],
  [{ faults: ["drop"], volatile: ["sent"] }, "--volatile needs --fault restart"],
  [{ channels: undefined, faults: ["restart"], volatile: ["nothing"] }, "no variable of a process"],
  [{ cfg: `INIT Init NEXT Next ${QUIET}` }, "claims nothing"],
  [{ cfg: "" }, "names no behaviours"],
])("bad input is refused with its cause (%#)", async (form, message) => {
  const result = await attack({ ...LINK, ...form });
  expect(result).toMatchObject({ cause: "input", diagnostics: [{ message: expect.stringContaining(message) }] });
});

describe("synthesis under attack", () => {
  const SKETCH = {
    body: `CONSTANTS Fresh, N
VARIABLES c, sent, got
vars == <<c, sent, got>>
Init == c = <<>> /\\ sent = 0 /\\ got = <<>>
Send == sent < N /\\ sent' = sent + 1 /\\ c' = Append(c, sent + 1) /\\ UNCHANGED got
Take == c # <<>> /\\ c' = Tail(c) /\\ UNCHANGED sent /\\ got' = IF Fresh THEN Append(got, Head(c)) ELSE got
Spec == Init /\\ [][Send \\/ Take]_vars /\\ WF_vars(Send) /\\ WF_vars(Take)
Strong == Init /\\ [][Send \\/ Take]_vars /\\ SF_vars(Send) /\\ SF_vars(Take)
InOrder == \\A i \\in DOMAIN got : got[i] = i
Arrives == <>(Len(got) = N)
Early == [](sent = 1 => got = <<>>)`,
    cfg: `${live()} INVARIANT InOrder CONSTANT N = 2`,
    holes: {
      text: JSON.stringify({ holes: { Fresh: { grammar: { G: ["TRUE", "Head(c) = N"], N: ["Len(got) + 1"] } } } }),
    },
    channels: ["c"],
  };

  test("finds what survives, on every instance, and says for which capacity", async () => {
    const extraChecks = [{ text: `${live("Strong")} INVARIANT InOrder CONSTANT N = 3` }];
    const result = await synthesize({ ...SKETCH, faults: ["replay"], extraChecks });
    expect(result.holes).toEqual({ Fresh: "Head(c) = Len(got) + 1" });
    expect(result.verifiedBy.map(({ constants }) => constants)).toEqual([
      ["N = 2", "FaultLimit = 1", "Capacity_c = 3"],
      ["N = 3", "FaultLimit = 1", "Capacity_c = 3"],
    ]);
  });

  test("proves that nothing does, names the attacker, and warns at the lines of the cfg", async () => {
    const cfg = `${SKETCH.cfg}\n\nCONSTANT Unused = 1`;
    const { status, warnings } = await synthesize({ ...SKETCH, cfg, faults: ["drop", "replay"] });
    expect(status).toBe("unrealizable");
    expect(warnings).toMatchObject([{ line: 3 }, { message: expect.stringMatching("FaultLimit = 1, Capacity_c = 3") }]);
  });

  test("refuses an answer that is right only while Tofu's reorder holds the messages back", async () => {
    const cfg = `${live()} PROPERTY Early CONSTANT N = 2`;
    const holes = { text: JSON.stringify({ holes: { Fresh: { grammar: { G: ["TRUE"] } } } }) };
    const form = { ...SKETCH, cfg, holes, faults: ["reorder"], capacity: 2, asTofu: true };
    expect(await synthesize(form)).toMatchObject({ status: "unrealizable" });
  });

  test("needs a channel", async () => {
    expect(outcomeOf(await synthesize({ ...SKETCH, channels: undefined, limit: 1 }))).toBe("bad-option");
  });
});
