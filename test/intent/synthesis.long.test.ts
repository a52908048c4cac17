import picocolors from "picocolors";
import { describe, expect, test } from "vitest";
import { synthesize } from "../../src/index.js";
import { documentOf } from "../../src/report/documents/result.js";
import { formatDocument } from "../../src/report/terminal.js";
import { moduleOf } from "../library/specs.js";
import { ballot, cache, FLAGS, inputsOf } from "./protocols.js";

const run = (protocol, options = {}) => synthesize({ ...inputsOf(protocol), skipExtraChecks: true, ...options });
const NEIGHBOURS = { skipExtraChecks: false };
const textOf = (result) => formatDocument(documentOf(result, "synth"), picocolors.createColors(false));
const grammarOf = (hole, grammar) => ({ text: JSON.stringify({ holes: { [hole]: { grammar } } }) });

/** No version comes twice, so the two comparisons do the same. */
const NEWER = expect.stringMatching(/^m\.ver >=? have\[c\]$/);

describe("the answer that was meant", () => {
  test("is the guard that allows the most by what its process knows", async () => {
    const result = await run(cache(), NEIGHBOURS);
    expect(result).toMatchObject({
      holes: { MayApply: NEWER },
      intent: { horizon: "own", maximal: true },
      least: false,
    });
    expect(textOf(result)).toContain(
      "Assumed: nodes Cache; channels net; ghosts applied; bounds MaxVer; environment Lose.",
    );
    expect(textOf(result)).toMatch(/It also passes with .*MaxVer = 4/);
  });

  test("is not what `smallest` gives", async () => {
    const result = await run(cache(), { prefer: "smallest" });
    expect(result.intent).toBeUndefined();
    expect(result.holes.MayApply).not.toEqual(NEWER);
  });

  test("has an update that keeps its variable of use", async () => {
    const result = await run(cache({ declare: "MayApply, Kept", update: "Kept" }));
    expect(result.holes).toEqual({ MayApply: NEWER, Kept: "m.ver" });
  });

  test("holds for other numbers of nodes", async () => {
    const result = await run(ballot(), NEIGHBOURS);
    expect(result.holes.HasWon).toBe("2 * Cardinality(votes[c]) > Cardinality(Node)");
    expect(result.intent.neighbours.map(({ change, status }) => `${change} ${status}`).sort()).toEqual([
      "Node = {a, b, c, c4} ok",
      "Node = {a, b} ok",
    ]);
  });

  test("looks at other processes only where it must, and says so", async () => {
    const result = await run(FLAGS);
    expect(result).toMatchObject({
      holes: { MayEnter: '\\A x \\in Proc : pc[x] # "in"' },
      intent: { horizon: "remote" },
    });
    expect(textOf(result)).toContain("No good answer keeps to the process's own state");
  });

  test("leaves to a sibling action the messages that it takes", async () => {
    const spec = moduleOf(`CONSTANT MayKeep
VARIABLES queue, kept
Init == queue = <<>> /\\ kept = 0
Send == \\E n \\in 1..3 : Len(queue) < 2 /\\ queue' = Append(queue, n) /\\ UNCHANGED kept
Keep == queue # <<>> /\\ MayKeep /\\ kept' = Head(queue) /\\ queue' = Tail(queue)
Skip == queue # <<>> /\\ Head(queue) <= kept /\\ queue' = Tail(queue) /\\ UNCHANGED kept
Next == Send \\/ Keep \\/ Skip
Rises == [][kept' >= kept]_kept`);
    const { holes } = await run({ spec, config: "INIT Init NEXT Next PROPERTY Rises" });
    expect(["kept < Head(queue)", "Head(queue) > kept"]).toContain(holes.MayKeep);
  });

  test("is sought within a grammar of the user's on request", async () => {
    const holes = grammarOf("MayApply", { G: ["m.ver = 1", "m.ver > E"], E: ["have[c]"] });
    expect((await run(cache(), { holes })).holes.MayApply).toBe("m.ver = 1");
    expect((await run(cache(), { holes, prefer: "intended" })).holes.MayApply).toBe("m.ver > have[c]");
  });

  test("warns of a neighbour that no answer passes, unless an ASSUME rules it out", async () => {
    const holes = grammarOf("HasWon", { G: ["Cardinality(votes[c]) > 1"] });
    const { spec, config } = ballot();
    const assuming = { spec: spec.replace("VARIABLES", "ASSUME Cardinality(Node) < 4\nVARIABLES"), config };
    const warningsOf = async (protocol) =>
      (await run(protocol, { holes, prefer: "intended", ...NEIGHBOURS })).warnings.map(({ code }) => code);
    expect(await warningsOf(ballot())).toEqual(["fails-on-neighbour"]);
    expect(await warningsOf(assuming)).toEqual([]);
  });

  test("may be a message whose shape only its reader shows", async () => {
    const spec = moduleOf(`CONSTANT Reply
VARIABLES msgs, done
Init == msgs = {} /\\ done = FALSE
Ask == msgs' = msgs \\cup {[type |-> "ask", id |-> 7]} /\\ UNCHANGED done
Answer == \\E m \\in msgs : m.type = "ask" /\\ msgs' = msgs \\cup {Reply} /\\ UNCHANGED done
Finish == \\E m \\in msgs : m.type = "reply" /\\ m.about = 7 /\\ done' = TRUE /\\ UNCHANGED msgs
Next == Ask \\/ Answer \\/ Finish
Spec == Init /\\ [][Next]_<<msgs, done>> /\\ WF_<<msgs, done>>(Next)
Ends == <>done`);
    const { holes } = await run({ spec, config: "SPECIFICATION Spec PROPERTY Ends" }, { prefer: "smallest" });
    expect(holes.Reply).toMatch(/^\[type \|-> "reply", about \|-> (7|m\.id)\]$/);
  });
});

describe("a dialogue", () => {
  const holes = grammarOf("MayApply", { G: ["m.ver = have[c] + 1", "m.ver > have[c]"] });
  const SKIP = "Publish; Publish; Apply(c1, [to |-> c1, ver |-> 2])";

  test("shows the shortest run that tells two answers apart", async () => {
    const { solutions } = await run(cache(), { holes, solutions: 2 });
    expect(solutions[1].difference).toMatchObject({
      onlyIn: "this",
      run: expect.stringMatching(/^Publish; Publish; Apply\(/),
    });
  });

  test.each([
    [`\\* @possible ${SKIP}`, "m.ver > have[c]"],
    ["\\* @possible Publish; Publish;\n\\*   Apply(c1, [ver |-> 2, to |-> c1])", "m.ver > have[c]"],
    [`\\* @never ${SKIP}`, "m.ver = have[c] + 1"],
  ])("follows %s", async (below, answer) => {
    const { solutions, allSolutions } = await run(cache({ below }), { holes, solutions: 2 });
    expect([solutions.map((it) => it.holes.MayApply), allSolutions]).toEqual([[answer], true]);
  });

  test("holds a learned guard to a stated run too", async () => {
    expect((await run(cache({ below: `\\* @never ${SKIP}` }))).holes.MayApply).toBe("m.ver = have[c] + 1");
  });

  test("says which stated run no completion agrees with", async () => {
    const result = await run(cache({ below: "\\* @possible Apply" }), { holes, explain: true });
    expect(result).toMatchObject({
      status: "unrealizable",
      counterexamples: [{ violation: { kind: "possible", name: "Apply" } }],
    });
  });

  test.each([
    ["Publish; Aply(c1)", "unknown-name", 23],
    ["Apply(c9)", "unknown-name", 20],
    ["Publish(1)", "bad-run", 14],
  ])("refuses the run %s", async (text, code, column) => {
    expect((await run(cache({ below: `\\* @possible ${text}` }), { holes })).diagnostics).toMatchObject([
      { code, column },
    ]);
  });
});

describe("a search that stalls", () => {
  const counting = (claim) => ({
    spec: moduleOf(
      `CONSTANT Step\nVARIABLES x, y\nInit == x = 0 /\\ y = 0\nNext == x' = x + 1 /\\ y' = Step\nInv == ${claim}`,
    ),
    config: "INIT Init NEXT Next INVARIANT Inv",
  });

  test("names the variable that grows without end", async () => {
    const stop = new AbortController();
    const onProgress = (event) => event.kind === "stall" && event.stall.growing && stop.abort();
    const result = await run(counting("y = 0"), {
      holes: grammarOf("Step", { E: ["0"] }),
      timeout: 3,
      signal: stop.signal,
      onProgress,
    });
    expect(result.stall.growing).toEqual({ variable: "x", candidate: { Step: "0" } });
    expect(textOf(result)).toContain("grows without end");
  });

  test("shows the closest miss", async () => {
    const stop = new AbortController();
    const onProgress = (event) => event.kind === "stall" && stop.abort();
    const holes = grammarOf("Step", { E: ["y", "E + 1"] });
    const result = await run(counting("y = x * x"), {
      holes,
      timeout: 3,
      signal: stop.signal,
      onProgress,
      reduction: "none",
    });
    expect(result.stall.closest).toMatchObject({ violation: { name: "Inv" }, candidate: { Step: "y + 1" } });
  });
});
