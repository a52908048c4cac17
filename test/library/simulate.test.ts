import { expect, test } from "vitest";
import { simulate } from "../../src/index.js";
import { ENDLESS_EVALUATION, ENDLESS_STATES, INIT_NEXT, moduleOf, RING } from "./specs.js";

const run = (body, config, options) =>
  simulate({ spec: { text: moduleOf(body) }, config: { text: config }, seed: 1, ...options });

/** Only `Raise` matters, and the noise makes too many states for a search to find its run. */
const NOISY = `VARIABLES x, noise
Init == x = 0 /\\ noise = [i \\in 1..8 |-> 0]
Raise == x' = x + 1 /\\ UNCHANGED noise
Stir(i) == noise' = [noise EXCEPT ![i] = @ + 1] /\\ UNCHANGED x
Never == x < 0 /\\ UNCHANGED <<x, noise>>
Next == Raise \\/ Never \\/ \\E i \\in 1..8 : Stir(i)
Low == x < 22`;

test("a violation is shortened to the steps that matter, and is the same for any number of workers", async () => {
  const [one, two] = await Promise.all([1, 2].map((workers) => run(NOISY, `${INIT_NEXT}INVARIANT Low`, { workers })));
  expect(one).toMatchObject({ status: "violated", seed: 1, violation: { name: "Low" } });
  expect(one.trace.states.slice(1).map((it) => it["#meta"].label)).toEqual(Array(22).fill("Raise"));
  expect(one.run.steps).toBeGreaterThan(60);
  expect([two.run, two.trace]).toEqual([one.run, one.trace]);
});

test("without a violation it has counts and coverage, and never says ok", async () => {
  const result = await run(NOISY, INIT_NEXT, { runs: 50, depth: 10 });
  expect(result).toMatchObject({
    status: "no-violation-found",
    runs: 50,
    steps: 500,
    longest: 10,
    coverage: { Never: 0 },
  });
  expect(result.coverage.Raise + result.coverage.Stir).toBe(500);
});

test.each([
  [
    "a loop that breaks a property",
    RING,
    "SPECIFICATION Fair PROPERTY Settles",
    { violation: { name: "Settles" }, trace: { loop: 0 } },
  ],
  ["no loop that is unfair", RING, "SPECIFICATION Fair PROPERTY Moves", { status: "no-violation-found" }],
  [
    "no deadlock at a constraint",
    RING,
    "SPECIFICATION Spec CONSTRAINT Small",
    { status: "no-violation-found", longest: 1 },
  ],
  ["a deadlock", `${RING}\nOnce == x = 0 /\\ x' = 1`, "INIT Init NEXT Once", { violation: { kind: "deadlock" } }],
  ["a false assumption", `${RING}\nASSUME FALSE`, INIT_NEXT, { violation: { kind: "assumption" } }],
  [
    "an expression without a value",
    `${RING}\nOdd == <<TRUE>>[x + 1]`,
    `${INIT_NEXT}INVARIANT Odd`,
    { status: "error", claim: "Odd" },
  ],
])("it finds %s", async (_, body, config, expected) => {
  expect(await run(body, config, { runs: 20 })).toMatchObject(expected);
});

test("to be stopped is its normal end, unless no run has finished", async () => {
  const stoppedAt = (kind, body) => {
    const controller = new AbortController();
    const onProgress = (event) => event.kind === kind && controller.abort();
    return run(body, INIT_NEXT, { signal: controller.signal, onProgress });
  };
  expect((await stoppedAt("simulation", ENDLESS_STATES)).status).toBe("no-violation-found");
  expect((await stoppedAt("print", ENDLESS_EVALUATION)).status).toBe("limit");
});
