import fc from "fast-check";
import { expect, test } from "vitest";
import { BreadthFirstSearch } from "../../src/check/coverage/breadth-first.js";
import { System } from "../../src/prove/encode/system.js";
import { alwaysMeet } from "../../src/prove/encode/vocabulary.js";
import { Simulator } from "../../src/prove/finite/circuit.js";
import { Instance, valuationOf } from "../../src/prove/finite/instance.js";
import { BOOL } from "../../src/prove/logic/sorts.js";
import { exists } from "../../src/prove/logic/terms.js";
import { parseIn } from "../../src/prove/problem.js";
import { orFailed } from "../../src/tla/eval/evaluator.js";
import { named, number, op } from "../../src/tla/syntax/build.js";
import { printExpression } from "../../src/tla/syntax/print.js";
import { TRUE } from "../../src/tla/values/value.js";
import { refusal } from "../models.js";
import { cfgWith, posed, withModules } from "./specs.js";

const CFG = cfgWith("Node = {n1, n2, n3} n1 = n1 n2 = n2 n3 = n3 Nil = Nil");

/** `@` stands for the next part. */
const form = (text, ...parts) =>
  fc.tuple(...parts).map((texts) => `(${texts.reduce((all, it) => all.replace("@", it), text)})`);
const oneOf = (leaves, ...forms) =>
  fc.oneof({ maxDepth: 3, depthIdentifier: "spec" }, fc.constantFrom(...leaves), ...forms);
const { bool, int, set, option, node, sequence, messages } = fc.letrec((of) => ({
  node: oneOf(
    ["a", "b"],
    form("IF @ THEN @ ELSE @", of("bool"), of("node"), of("node")),
    form("Head(@)", of("sequence")),
  ),
  option: oneOf(
    ["Nil", "f[a]"],
    of("node"),
    form("f[@]", of("node")),
    form("f[@]", of("option")),
    form("CASE @ -> @ [] OTHER -> Nil", of("bool"), of("option")),
  ),
  int: oneOf(
    ["x", "0", "1", "2"],
    form("(@ + @) % 3", of("int"), of("int")),
    form("Len(q)"),
    form("@ \\div 2", of("int")),
    form("CHOOSE i \\in {@, @} : \\A j \\in {x} : i >= j /\\ i = x", of("int"), fc.constant("x")),
  ),
  set: oneOf(
    ["s", "{}", "Node", "{a}"],
    ...["\\cup", "\\cap", "\\"].map((it) => form(`@ ${it} @`, of("set"), of("set"))),
    form("{k \\in Node : f[k] = @}", of("option")),
    form('{r.from : r \\in {o \\in m : o.type = "p"}}'),
    form("{q[i] : i \\in DOMAIN q}"),
  ),
  sequence: oneOf(
    ["q", "<<>>", "<<a>>"],
    form("Tail(@)", of("sequence")),
    form("SubSeq(q, 1, @)", of("int")),
    form("[q EXCEPT ![1] = b]"),
    form("IF Len(q) < 2 THEN Append(q, @) ELSE q", of("node")),
  ),
  messages: oneOf(
    ["m"],
    form('@ \\cup {[type |-> "p", from |-> @, n |-> @]}', of("messages"), of("node"), of("int")),
    form('@ \\cup {[type |-> "r", to |-> @]}', of("messages"), of("option")),
    form('{r2 \\in m : r2.type = "r" \\/ r2.n # @}', fc.constantFrom("x", "1")),
  ),
  bool: oneOf(
    ["TRUE", "a = b", "a \\in s"],
    ...["/\\", "\\/", "=>", "<=>"].map((it) => form(`@ ${it} @`, of("bool"), of("bool"))),
    form("~@", of("bool")),
    form("@ < @", of("int"), of("int")),
    form("@ = @", of("option"), of("option")),
    form("@ \\in @", of("option"), of("set")),
    form("@ \\subseteq @", of("set"), of("set")),
    form("@ = @", of("sequence"), of("sequence")),
    form("Cardinality(s \\cup {a}) * 2 > Cardinality(Node)"),
    form("Cardinality(@) >= 2", of("set")),
    form("\\E r3 \\in m : r3.n = x"),
    form("f \\in [Node -> Node]"),
  ),
}));

const specs = fc.tuple(bool, int, set, node, option, sequence, messages).map(([guard, x, s, key, value, q, m]) =>
  withModules(`CONSTANTS Node, Nil, n1, n2, n3
VARIABLES x, s, f, q, m
Init == \\E a \\in Node : x = 1 /\\ s = {a} /\\ f = [n \\in Node |-> IF n = a THEN Nil ELSE a] /\\ q = <<a>>
  /\\ m = {[type |-> "p", from |-> a, n |-> 0]}
Next == \\E a, b \\in Node : ${guard} /\\ x' = ${x} /\\ s' = ${s} /\\ f' = [f EXCEPT ![${key}] = ${value}] /\\ q' = ${q} /\\ m' = ${m}
Safe == x \\in 0..2`),
);

function posedIfValid(body) {
  try {
    return posed(body, CFG);
  } catch (error) {
    if (/already/.test(error.message)) return undefined;
    throw error;
  }
}

/** The bits of a real state, by evaluating the text of each cell. */
function reader(instance, model) {
  const textOf = (sort, value) => (sort.kind === "constant" ? named(sort.members[value]) : number(value));
  const test = (expr) => model.evaluator.compile(parseIn(model, printExpression(expr)));
  const cells = instance.cells.map(({ symbol: { params, result, describe }, args, value }) => {
    const own = (tag) =>
      describe(
        args.map((it, i) => textOf(params[i].sort, it)),
        tag,
      );
    if (result === BOOL) return [test(own(0))];
    return value.map(([it]) => test(result.kind === "tag" ? own(it) : op("=", own(0), textOf(result, it))));
  });
  return (state) => {
    model.evaluator.current.set(state);
    return cells.flatMap((tests, i) => {
      const truths = tests.map((it) => -(orFailed(it, []) === TRUE) | 0);
      return instance.cells[i].symbol.result === BOOL || truths.includes(-1) ? truths : truths.with(0, -1);
    });
  };
}

test("the encoding has the evaluator's steps, and fails wherever that does", () => {
  let [compared, failed] = [0, 0];
  const property = fc.property(specs, (body) => {
    // Two binders of one name may lie in each other.
    const problem = posedIfValid(body);
    fc.pre(problem !== undefined);
    const system = System.of(problem, true);
    const instance = Instance.within(Infinity, system, {
      members: new Map([[system.vocabulary.sorts[0], 3]]),
      numbers: 3,
      below: false,
    });
    const own = system.transitions.filter(({ isInitial }) => !isInitial);
    const steps = own
      .filter(({ kind }) => kind === "step")
      .flatMap((it) => instance.argumentsOf(it.params).map((args) => instance.step(it, valuationOf(it.params, args))));
    const failures = own
      .filter(({ kind }) => kind === "failure")
      .map(({ params, guard }) => instance.now.formula(exists(params, guard)));
    const simulator = new Simulator(instance.circuit, [
      ...failures,
      ...steps.flatMap(({ enabled, after }) => [enabled, ...after]),
    ]);
    const search = new BreadthFirstSearch(problem.instance, [], () => {});
    const isStuck = !search.advance(12) && !search.isComplete;
    const read = reader(instance, problem.instance);
    for (let i = 0; i < search.explored; i++) {
      const state = read(search.stateAt(i));
      const words = simulator.run(instance.bits, state);
      const ours = steps.filter(({ enabled }) => words[enabled]).map(({ after }) => `${after.map((it) => words[it])}`);
      const theirs = [...search.successorsOf(i)].map((it) => `${read(search.stateAt(it))}`);
      expect(new Set(ours.filter((it) => it !== `${state}`))).toEqual(new Set(theirs));
      compared += theirs.length;
    }
    if (!isStuck) return;
    const words = simulator.run(instance.bits, read(search.stateAt(search.explored)));
    expect(failures.some((it) => words[it] !== 0)).toBe(true);
    failed++;
  });
  fc.assert(property, { seed: 1, numRuns: 50, endOnFailure: true });
  expect(compared).toBeGreaterThan(300);
  expect(failed).toBeGreaterThan(5);
});

test("two thresholds are said to meet only if all sets that reach them do", () => {
  const threshold = fc.record({
    times: fc.integer({ min: 1, max: 4 }),
    plus: fc.integer({ min: -3, max: 3 }),
    ofBase: fc.integer({ min: 0, max: 3 }),
  });
  const reaches = ({ times, plus, ofBase }, size, base) => times * size + plus > ofBase * base;
  const upTo = (most) => Array.from({ length: most + 1 }, (_, i) => i);
  const missEachOther = (a, b) =>
    upTo(60).some(
      (base) => base > 0 && upTo(base).some((size) => reaches(a, size, base) && reaches(b, base - size, base)),
    );
  fc.assert(
    fc.property(threshold, threshold, (a, b) => !(alwaysMeet(a, b) && missEachOther(a, b))),
    { seed: 1, numRuns: 500 },
  );
  expect(alwaysMeet({ times: 2, plus: 0, ofBase: 1 }, { times: 2, plus: 1, ofBase: 1 })).toBe(true);
});

test.each([
  ["RECURSIVE R(_)\nR(n) == IF n = 0 THEN 0 ELSE R(n - 1)", "R(x)", "the recursive definition R"],
  ["", "x * x", "arithmetic that is not linear"],
  ["", "Cardinality({n \\in Node : x = 0})", "a cardinality that is stored"],
])("what has no first-order form is refused by name and place", async (definitions, update, construct) => {
  const body = withModules(
    `CONSTANT Node\nVARIABLE x\n${definitions}\nInit == x = 0\nNext == x' = ${update}\nSafe == x >= 0`,
  );
  const diagnostic = await refusal(() => System.of(posed(body, cfgWith("Node = {a}")), false));
  expect(diagnostic).toMatchObject({
    code: "not-provable",
    file: "M.tla",
    message: expect.stringContaining(construct),
  });
  expect(diagnostic.line).toBeGreaterThan(3);
});
