/** Small specs, each with the verdict that every verifier must give. */
import { expect } from "vitest";
import { dynamicsOf, sameState } from "../../src/check/dynamics/dynamics.js";
import { buildModel } from "../../src/tla/model/model.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../src/tla/semantics/spec.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { formatValue } from "../../src/tla/values/inspect.js";

export function modelOf(body, cfg) {
  const text = `---- MODULE Small ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n${body}\n====\n`;
  return buildModel(
    resolveSpec(loadModules({ file: "Small.tla", text }), parseConfig({ file: "Small.cfg", text: cfg })),
  );
}

/** An outcome as plain data. It also checks that the trace is a behaviour. */
export function summaryOf(outcome, model) {
  const { steps = [], loop = undefined } = outcome.trace ?? {};
  const all = [...steps, ...(loop?.back ? [loop.back] : [])];
  for (const [i, { state }] of all.slice(1).entries()) {
    const dynamics = dynamicsOf(model);
    expect(dynamics.instances.some((instance) => dynamics.takes(instance, all[i].state, state))).toBe(true);
  }
  if (loop) expect(sameState(all.at(-1).state, steps[loop.start].state)).toBe(true);
  const label = ({ name, args }) => [name, ...args.map((arg) => `${arg.name}=${formatValue(arg.value)}`)].join(" ");
  return {
    status: outcome.status,
    kind: outcome.violation?.kind,
    name: outcome.violation?.name,
    line: (outcome.diagnostic ?? outcome.violation?.detail)?.line,
    states: steps.map(({ state }) => state.map(formatValue).join(" ")),
    actions: all.slice(1).map(({ action }) => label(action)),
    loop: loop && (loop.back ? `back to ${loop.start}` : "stuttering"),
    distinctStates: outcome.distinctStates,
  };
}

export const COUNTER = `VARIABLE x
Init == x = 0
Add(n) == x < 3 /\\ x' = x + n
Next == \\E n \\in {1} : Add(n)
Wrap == Next \\/ (x = 3 /\\ x' = 1)`;

const TOKEN = `CONSTANT Node
VARIABLES holder, done
Init == holder \\in Node /\\ done = FALSE
Pass(n) == holder' = n /\\ UNCHANGED done
Next == \\E n \\in Node : Pass(n)
Spec == Init /\\ [][Next]_<<holder, done>> /\\ WF_<<holder, done>>(Next)
Symmetry == Permutations(Node)`;

const GATHER = `CONSTANT Node
VARIABLE seen
Init == seen = {}
Join(n) == seen' = seen \\cup {n}
Next == \\E n \\in Node : Join(n)
Symmetry == Permutations(Node)`;

const PLAIN = "INIT Init NEXT Next CHECK_DEADLOCK FALSE";
const NODES = "CONSTANT Node = {a, b, c} SYMMETRY Symmetry";

/** `severalRuns` marks those that one run of TLC does not settle. */
export const SMALL_SPECS = [
  {
    name: "passes, and counts the states",
    body: `${COUNTER}\nSpec == Init /\\ [][Wrap]_x /\\ WF_x(Wrap)\nSmall == x < 4\nLive == []<>(x = 3)`,
    cfg: "SPECIFICATION Spec INVARIANT Small PROPERTY Live",
    expected: { status: "ok", distinctStates: 4 },
  },
  {
    name: "gives the path to a broken invariant, with actions and arguments, whatever the ALIAS",
    body: `${COUNTER}\nSmall == x < 4\nTiny == x < 2\nShown == [twice |-> 2 * x]`,
    cfg: `${PLAIN} INVARIANTS Small Tiny ALIAS Shown`,
    expected: { kind: "invariant", name: "Tiny", line: 9, states: ["0", "1", "2"], actions: ["Add n=1", "Add n=1"] },
  },
  {
    name: "reads every kind of value",
    body: `CONSTANT M
VARIABLES x, y
Init == x = 0 /\\ y = <<>>
Next == x' = 1 /\\ y' = <<"a\\"b", M, -1, 1..2, [a |-> {}], [i \\in {0, 2} |-> TRUE], SUBSET {1}, "a b" :> 1>>
Start == x = 0`,
    cfg: `${PLAIN} CONSTANT M = m INVARIANT Start`,
    expected: {
      states: ["0 <<>>", '1 <<"a\\"b", m, -1, {1, 2}, [a |-> {}], (0 :> TRUE @@ 2 :> TRUE), {{}, {1}}, ("a b" :> 1)>>'],
    },
  },
  {
    name: "finds a deadlock",
    body: COUNTER,
    cfg: "INIT Init NEXT Next",
    expected: { kind: "deadlock", states: ["0", "1", "2", "3"] },
  },
  {
    name: "names a broken action property",
    body: `${COUNTER}\nGrows == [][x' > x]_x`,
    cfg: "INIT Init NEXT Wrap PROPERTY Grows",
    expected: { kind: "property", name: "Grows", states: ["0", "1", "2", "3", "1"], loop: undefined },
  },
  {
    name: "gives a lasso, and names its property",
    body: `${COUNTER}\nSpec == Init /\\ [][Wrap]_x /\\ WF_x(Wrap)\nHolds == <>(x = 3)\nReturns == []<>(x = 0)`,
    cfg: "SPECIFICATION Spec PROPERTIES Holds Returns",
    expected: { kind: "property", name: "Returns", loop: expect.stringMatching(/^back to/) },
  },
  {
    name: "gives a behaviour that ends in stuttering",
    body: `${COUNTER}\nSpec == Init /\\ [][Next]_x /\\ WF_x(Next)\nEnds == <>(x = 4)`,
    cfg: "SPECIFICATION Spec PROPERTY Ends CHECK_DEADLOCK FALSE",
    expected: { kind: "property", name: "Ends", states: ["0", "1", "2", "3"], loop: "stuttering" },
  },
  {
    name: "names a false assumption",
    body: `${COUNTER}\nCONSTANT N\nASSUME N > 0\nASSUME Large == N > 5`,
    cfg: `${PLAIN} CONSTANT N = 1`,
    expected: { kind: "assumption", name: "Large", line: 10, states: [] },
  },
  {
    name: "reports a failed Assert",
    body: `${COUNTER}\nChecked == Next /\\ Assert(x < 1, "too large")`,
    cfg: "INIT Init NEXT Checked",
    expected: { kind: "assert", line: 8, states: ["0", "1"] },
  },
  {
    name: "reports an action without a value, with the path to it",
    body: `${COUNTER}\nIndexed == <<1>>[x + 1] = 1 /\\ Next`,
    cfg: "INIT Init NEXT Indexed",
    expected: { status: "error", line: 8, states: ["0", "1"] },
  },
  {
    name: "reports an invariant without a value, with the path to it",
    body: `${COUNTER}\nDivides == 2 \\div (2 - x) > 0`,
    cfg: `${PLAIN} INVARIANT Divides`,
    expected: { status: "error", line: 8, states: ["0", "1", "2"] },
  },
  {
    name: "reports an action that leaves a variable out",
    body: "VARIABLES x, y\nInit == x = 0 /\\ y = 0\nNext == x' = 1 /\\ (x = 0 => y' = 0)",
    cfg: PLAIN,
    expected: { status: "error", states: ["0 0", "1 0"] },
  },
  {
    name: "reports an initial predicate without a value",
    body: `${COUNTER}\nBroken == \\E i \\in {0} : x = <<1>>[i]`,
    cfg: "INIT Broken NEXT Next",
    expected: { status: "error", line: 8, states: [] },
  },
  {
    name: "reports an invariant without a value in an initial state",
    body: `${COUNTER}\nDivides == 1 \\div x = 1`,
    cfg: `${PLAIN} INVARIANT Divides`,
    expected: { status: "error", line: 8, states: ["0"] },
    severalRuns: true,
  },
  {
    name: "reports a temporal property without a value",
    body: `${COUNTER}\nSpec == Init /\\ [][Wrap]_x /\\ WF_x(Wrap)\nIndexed == <>(<<1>>[x + 1] = 3)`,
    cfg: "SPECIFICATION Spec PROPERTY Indexed",
    expected: { status: "error", line: 9, states: ["0", "1"] },
    severalRuns: true,
  },
  {
    name: "finds an initial state that breaks an invariant",
    body: `${COUNTER}\nPositive == x > 0`,
    cfg: `${PLAIN} INVARIANT Positive`,
    expected: { kind: "invariant", name: "Positive", states: ["0"] },
  },
  {
    name: "finds an initial state that breaks a property",
    body: `${COUNTER}\nFromOne == x = 1 /\\ [][Next]_x`,
    cfg: `${PLAIN} PROPERTY FromOne`,
    expected: { kind: "property", name: "FromOne", states: ["0"] },
  },
  {
    name: "counts one state for each orbit",
    body: GATHER,
    cfg: `${PLAIN} ${NODES}`,
    expected: { status: "ok", distinctStates: 4 },
  },
  {
    name: "gives a real path under symmetry",
    body: `${GATHER}\nFew == Cardinality(seen) < 3`,
    cfg: `${PLAIN} ${NODES} INVARIANT Few`,
    expected: { kind: "invariant", name: "Few", states: ["{}", "{a}", "{a, b}", "{a, b, c}"] },
  },
  {
    name: "finds a fair cycle that stays within one orbit",
    body: `${TOKEN}\nEnds == <>done`,
    cfg: `SPECIFICATION Spec ${NODES} PROPERTY Ends`,
    expected: { kind: "property", name: "Ends", loop: expect.stringMatching(/^back to/) },
    severalRuns: true,
  },
  {
    name: "drops a symmetry that liveness does not respect",
    body: `${TOKEN}\nFair == Spec /\\ \\A n \\in Node : WF_holder(Pass(n))\nAll == \\A n \\in Node : []<>(holder = n)`,
    cfg: `SPECIFICATION Fair ${NODES} PROPERTY All`,
    expected: { status: "ok", distinctStates: 3 },
  },
  {
    name: "takes expressions as values in the cfg",
    body: `CONSTANTS N, S, T, F(_), Nil
VARIABLE x
Init == x = <<N, S, T, F(1), F(-2)>>
Next == UNCHANGED x
Never == x = <<>>`,
    cfg: `${PLAIN} INVARIANT Never
CONSTANTS Nil = Nil N = -42 S = {i * 2 : i \\in 0..1} T = <<Nil, "a\\"b">> F(1) = one F(-2) = <<two>> Unused = -1`,
    expected: { states: ['<<-42, {0, 2}, <<Nil, "a\\"b">>, one, <<two>>>>'] },
  },
  {
    name: "takes Unicode, a BOM and CRLF",
    body: "VARIABLE x\r\nInit ≜ x ∈ {0}\r\nNext ≜ ∨ ∧ x ≤ 1\r\n         ∧ x' = x + 1\r\n       ∨ x' = 0",
    cfg: "\uFEFFINIT Init\r\nNEXT Next\r\n",
    expected: { status: "ok", distinctStates: 3 },
  },
  {
    name: "takes proofs whose library is not at hand",
    body: `${COUNTER}\nINSTANCE TLAPS\nLEMMA Zero == Init => x = 0 BY SMTT(10) DEF Init\nTHEOREM Init => x < 1 BY Zero, PTL`,
    cfg: PLAIN,
    expected: { status: "ok", distinctStates: 4 },
  },
];
