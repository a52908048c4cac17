/** Random small sketches with finite grammars, some of whose productions can fail, and their solutions by brute force. */
import { dynamicsOf } from "../../src/check/dynamics/dynamics.js";
import { loadSketch } from "../../src/sketch/load.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { Random } from "../../src/tla/values/random.js";
import { modelOf, moduleText, verify } from "../models.js";

export function sketchOf(body, cfg, holes, extraChecks = []) {
  return loadSketch({
    modules: loadModules({ file: "M.tla", text: moduleText(body) }),
    config: parseConfig({ file: "M.cfg", text: cfg }),
    holes: { file: "holes.json", text: JSON.stringify({ holes }) },
    extraChecks: extraChecks.map((text) => parseConfig({ file: "Large.cfg", text })),
  });
}

/** Where a guard `G` and an update `U` can stand. */
const ACTIONS = [
  "G /\\ x' = U /\\ y' = y",
  "G /\\ x' = U /\\ y' = y",
  "x # 2 /\\ x' = U /\\ G /\\ y' = (y + i) % 3",
  "~G /\\ x' = U /\\ UNCHANGED y",
  "IF G THEN x' = U /\\ y' = y ELSE y' = 0 /\\ x' = x",
  "x' = U /\\ x' # y /\\ G /\\ y' = x",
  "(G \\/ y = 2) /\\ x' = U /\\ y' = y",
  "G /\\ x' = 2 \\div (y + i) /\\ y' = U",
  "LET n == U IN CASE G -> x' = n /\\ y' = y [] OTHER -> UNCHANGED vars",
  "(G /\\ y' = (y + 1) % 3 /\\ x' = x) \\/ (x' = U /\\ y' = y)",
  "\\E j \\in 0..y : G /\\ x' = j /\\ y' = U",
  "~ENABLED (G /\\ x' = 0) /\\ x' = U /\\ y' = y",
];
const TWO_GUARDS = [
  "G /\\ H /\\ x' = U /\\ y' = y",
  "G /\\ x' = U /\\ H /\\ y' = y",
  "G /\\ 2 \\div (y + i) > 0 /\\ H /\\ x' = U /\\ y' = y",
  "(G /\\ x' = U /\\ y' = y) \\/ (H /\\ y' = x /\\ x' = x)",
];
const OTHERS = [
  "y' = (y + 1) % 3 /\\ x' = x",
  "y < 2 /\\ y' = y + 1 /\\ x' = x",
  "x = 2 /\\ x' = 0 /\\ y' = 1",
  "x # y /\\ y' = x /\\ x' = x",
];
const FAIRNESS = [
  "WF_vars(Next)",
  "WF_vars(B) /\\ \\A i \\in 0..1 : WF_vars(A(i))",
  "WF_vars(B) /\\ SF_vars(\\E i \\in 0..1 : A(i))",
  "SF_vars(B) /\\ SF_x(A(1))",
  "WF_vars(B) /\\ WF_(x + y)(A(0))",
  "SF_vars(A(1) /\\ x' > x) /\\ WF_vars(Next)",
  "[]<><<A(1)>>_x /\\ WF_vars(B)",
];
const PROPERTIES = [
  "<>(x = 2)",
  "[]<>(x = 1)",
  "<>[](x # 0)",
  "x = 1 ~> x = 0",
  "[](x = 2 => y # 0) /\\ <>(x # 0)",
  "[][x' >= x]_x /\\ <>(x > 0)",
  "[](x <= y) /\\ []<>(y = 2)",
  "<>(x = 1 /\\ y = 0) \\/ [](y = 1 => <>(x = 2))",
  "[](y # 2) => <>(x = 1)",
  "(y = 1 ~> x = 2) /\\ []<><<x' # y>>_vars",
  "[](\\A k \\in 1..2 : (x = k => y # k) /\\ (k = 2 => x # k)) /\\ <>(x = 1)",
  "[][(y = 1 => x' # 0) /\\ ~(y' = 2 /\\ x = 2)]_vars /\\ <>(x > 0)",
  "[][x' # 2 \\/ y = 1]_y /\\ []<>(x = 2)",
];
const TESTS = [
  "x = 0",
  "x < y",
  "y # i",
  "x < 2",
  "y > 0",
  "<<0, 1>>[y] = x",
  "2 \\div x = 1",
  "i = 1",
  "\\E k \\in 0..x : 1 \\div (1 - k) = y",
];
const NUMBERS = ["0", "1", "2", "x", "y", "i", "2 \\div y", "<<1, 2>>[x]"];

export function randomSketch(seed) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  const two = (items) => [...new Set([pick(items), pick(items)])];
  const twoGuards = random.below(4) === 0;
  const action = twoGuards ? pick(TWO_GUARDS) : pick(ACTIONS);
  const guard = { grammar: { S: ["T", twoGuards ? "~T" : pick(["~T", "T /\\ T", "T \\/ T"])], T: two(TESTS) } };
  const update = {
    grammar: { E: ["N", ...(twoGuards ? [] : [pick(["(N + 1) % 3", "(N + N) % 3"])])], N: two(NUMBERS) },
  };
  const holes = twoGuards ? { G: guard, H: guard, U: update } : { G: guard, U: update };
  const body = `EXTENDS Naturals
CONSTANTS ${Object.keys(holes)}
VARIABLES x, y
vars == <<x, y>>
A(i) == ${action}
B == ${pick(OTHERS)}
Next == B \\/ \\E i \\in 0..1 : A(i)
Spec == x = 0 /\\ y = 0 /\\ [][Next]_vars /\\ ${pick(FAIRNESS)}
Claim == ${pick(PROPERTIES)}`;
  const cfg = `SPECIFICATION Spec PROPERTY Claim CHECK_DEADLOCK ${pick(["TRUE", "FALSE"])}`;
  return { sketch: sketchOf(body, cfg, holes), cfg, shown: `seed ${seed}\n${body}\n${cfg}\n${JSON.stringify(holes)}` };
}

function product(lists) {
  return lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}

function termsOf({ productions }) {
  return productions.flatMap((production) =>
    product(production.slots.map((slot) => termsOf(slot.nonTerminal))).map((operands) => ({
      production,
      operands,
      size: totalSize(operands) + (production.unit ? 0 : 1),
    })),
  );
}

export function totalSize(terms) {
  return terms.reduce((sum, term) => sum + term.size, 0);
}

function plainModel(sketch, terms, cfg, shielded) {
  return modelOf(sketch.complete(terms, shielded).sources[0].text, cfg, { plain: true });
}

/** Checks the filled text as a spec of its own, in the plain way. */
export async function passes(sketch, terms, cfg, shielded) {
  return (await verify(plainModel(sketch, terms, cfg, shielded))).status === "ok";
}

/** The states as "x,y", the steps between them as one text, and whether `A` takes one of those. */
function behaviourOf(model) {
  const states = new Map([["0,0", [0, 0]]]);
  const steps = new Set();
  let moves = false;
  for (const [from, state] of states) {
    for (const { state: next, instance } of dynamicsOf(model).stepsFrom(state)) {
      if (`${next}` === from) continue;
      states.set(`${next}`, next);
      steps.add(`${from}>${next}`);
      moves ||= instance.node.naming.name === "A";
    }
  }
  return { states: [...states.keys()], graph: [...steps].sort().join(" "), moves };
}

export async function bruteForce(sketch, cfg) {
  const guards = sketch.holes.flatMap(({ kind }, i) => (kind === "pre" ? [i] : []));
  const completions = [];
  for (const terms of product(sketch.holes.map(({ grammar }) => termsOf(grammar.nonTerminals[0])))) {
    const model = plainModel(sketch, terms, cfg, guards);
    const { status, vacuity } = await verify(model);
    const right = status === "ok" && !vacuity.noFairBehaviour && !vacuity.deadEnd;
    completions.push({ terms, right, passes: status === "ok", ...(right && behaviourOf(model)) });
  }
  return completions;
}
