import { expect, test } from "vitest";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { asWritten } from "../../src/check/verifier.js";
import { checkAnswerOf } from "../../src/library/stages/conclude.js";
import { loadModel } from "../../src/library/stages/inputs.js";
import { moduleOf } from "../library/specs.js";

const PROTOCOL = `CONSTANT Node
VARIABLES val, seen, tick
vars == <<val, seen, tick>>
Init == val = [n \\in Node |-> 0] /\\ seen = {0} /\\ tick = FALSE
Set(n) == tick /\\ val[n] = 0 /\\ val' = [val EXCEPT ![n] = 1] /\\ seen' = seen \\cup {1} /\\ UNCHANGED tick
Tick == tick' = ~tick /\\ UNCHANGED <<val, seen>>
Spec == Init /\\ [][Tick \\/ \\E n \\in Node : Set(n)]_vars
Ticking == Spec /\\ WF_vars(Tick)
Same(p, q) == val[p] = val[q]`;

async function violationOf(claim, config) {
  const text = `CONSTANT Node = {a, b}\n${config} Claim`;
  const model = loadModel({ spec: { text: moduleOf(`${PROTOCOL}\nClaim == ${claim}`) }, config: { text } });
  const verifier = new EmbeddedVerifier(model);
  return checkAnswerOf(await verifier.verify(asWritten(model), {}), verifier, {});
}

const outline = ({ violation }) =>
  violation.because
    .slice(1)
    .map(({ expression, value, note }) => `${expression} is ${value}${note ? `. ${note}` : ""}`);

test("it goes through quantifiers and definitions to the two values that differ", async () => {
  const { violation, trace } = await violationOf(
    "seen # {} /\\ \\A x, y \\in Node : Same(x, y)",
    "SPECIFICATION Spec INVARIANT",
  );
  expect(violation.because.map(({ expression, value, depth }) => [depth, expression, value])).toEqual([
    [0, "Claim", "FALSE"],
    [1, "\\A x, y \\in Node : Same(x, y)", "FALSE"],
    [2, "Same(x, y)", "FALSE"],
    [3, "val[p] = val[q]", "FALSE"],
    [4, "val[p]", "1"],
    [4, "val[q]", "0"],
  ]);
  expect(violation.because[3]).toMatchObject({
    bindings: { x: "a", y: "b", p: "a", q: "b" },
    file: "Spec.tla",
    line: 11,
    column: 15,
  });
  expect(trace.states[2]["#meta"].changes).toContainEqual({ path: "seen", value: "{0, 1}", added: "{1}" });
});

test.each([
  ["~\\E n \\in Node : val[n] > 0", "INVARIANT", ["val[n] > 0 is TRUE", "val[n] is 1", "0 is 0"]],
  ["tick => IF 1 \\in seen THEN ~tick ELSE TRUE", "INVARIANT", ["~tick is FALSE", "tick is TRUE"]],
  ["\\E n \\in seen : n = 2", "INVARIANT", ["seen is {0}"]],
  ["[][seen' = seen]_vars", "PROPERTY", ["seen' is {0, 1}", "seen is {0}"]],
])("%s is explained", async (claim, kind, ending) => {
  expect(outline(await violationOf(claim, `SPECIFICATION Spec ${kind}`)).slice(-ending.length)).toEqual(ending);
});

test("a lasso says what never happens, and which fairness is missing", async () => {
  const idle = await violationOf("<>tick", "SPECIFICATION Spec PROPERTY");
  expect(outline(idle)).toEqual(["<>tick is FALSE. It never happens. In state 1:", "tick is FALSE"]);
  expect(idle.violation.starved).toEqual([{ action: "Tick", fairness: "weak" }]);
  const busy = await violationOf("tick ~> 1 \\in seen", "SPECIFICATION Ticking PROPERTY");
  expect(outline(busy)[0]).toMatch(/The left side holds in state 2, and the right side never follows/);
  expect(busy.violation.starved).toEqual(["Set(a)", "Set(b)"].map((action) => ({ action, fairness: "strong" })));
});
