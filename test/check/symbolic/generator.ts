/** Random models of three processes, most of them symmetric, whose variables can mostly be split. */
import { Random } from "../../../src/tla/values/random.js";

const VARIABLES = {
  a: {
    init: "a = [p \\in P |-> 0]",
    tests: ["a[p] < 2", "a[p] = a[q]", "a[q] > 0", "(\\A r \\in P : a[r] <= a[p])", "(a[p] = 0 \\/ a[q] # 2)"],
    updates: [
      "a' = [a EXCEPT ![p] = (@ + 1) % 3]",
      "a' = [a EXCEPT ![p] = a[q]]",
      "(a[p] < 2 /\\ a' = [a EXCEPT ![p] = @ + 1])",
    ],
  },
  b: {
    init: "b = [p \\in P |-> FALSE]",
    tests: ["b[p]", "~b[q]", "(b[p] => b[q])", "Cardinality({r \\in P : b[r]}) < 2"],
    updates: [
      "b' = [b EXCEPT ![p] = ~@]",
      "b' = [b EXCEPT ![q] = TRUE]",
      "(\\E v \\in BOOLEAN : b' = [b EXCEPT ![p] = v])",
    ],
  },
  s: {
    init: "s = {}",
    tests: ["p \\notin s", "q \\in s", "s # P", "Majority(s) = (p \\in s)"],
    updates: ["s' = s \\cup {p}", "s' = s \\ {q}", "s' \\in {s, {p, q}}"],
  },
  t: { init: "t \\in P", tests: ["t = p", "t # q"], updates: ["t' = q", "t' \\in P \\ {t}"] },
  c: { init: "c = 0", tests: ["c < 2", "c # 1"], updates: ["c' = (c + 1) % 3", "c' = IF c < 2 THEN c + 1 ELSE c"] },
};

/** Formulas that read two variables, by those variables. A few can fail. */
const MIXED_TESTS = {
  ab: ["(\\E r \\in P : b[r] = (a[r] < a[p] + 1))", "(b[p] \\/ a[q] < 2)"],
  as: [
    "(\\A r \\in s : a[r] >= a[p])",
    "(LET n == Cardinality(s) IN a[p] <= n)",
    "[a EXCEPT ![p] = @ + Cardinality(s)][q] < 3",
  ],
  at: ["a[t] <= a[p]"],
  ac: ["a[p] <= c", "(IF c > 0 THEN 2 \\div c > a[p] ELSE TRUE)", "<<0, 1, 1>>[a[p] + c + 1] = 0"],
  bs: ["(\\E Q \\in SUBSET s : Majority(Q) => \\A r \\in Q : b[r])", "{r \\in s : b[r]} # {p}"],
  bt: ["b[t] = b[p]"],
  st: ["(t \\in s => p = t)"],
  sc: ["Cardinality(s) >= c", "ENABLED (s' = s /\\ c' = c /\\ (c > 0 \\/ p \\notin s))"],
};
const MIXED_UPDATES = {
  ac: ["a' = [a EXCEPT ![p] = c]"],
  bs: ["b' = [r \\in P |-> r \\in s]"],
  ba: ["b' = [b EXCEPT ![p] = a[q] > 0]"],
  st: ["s' = s \\cup {t}"],
  ca: ["c' = a[p]"],
};
const STEP_RULES = {
  a: "a'[p] >= a[p]",
  b: "b[p] => b'[p]",
  s: "s \\subseteq s'",
  c: "c' >= c",
  as: "p \\in s' => a'[p] >= a[p]",
  ab: "b[p] \\/ a'[p] = a[p]",
};

export function randomModel(seed) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  const chance = (percent) => random.below(100) < percent;
  const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const names = Object.keys(VARIABLES);
  while (names.length > 3) names.splice(random.below(names.length), 1);
  const usable = (table, wanted = () => true) =>
    Object.entries(table).flatMap(([key, texts]) =>
      [...key].every((name) => names.includes(name)) && wanted(key) ? texts : [],
    );
  const test = () =>
    chance(2)
      ? "p # First"
      : pick([...names.flatMap((name) => VARIABLES[name].tests), ...usable(MIXED_TESTS), "p # q"]);
  const update = (name) =>
    chance(50)
      ? pick([`UNCHANGED ${name}`, `${name}' = ${name}`])
      : pick([...VARIABLES[name].updates, ...usable(MIXED_UPDATES, (key) => key[0] === name)]);
  const action = () => {
    const conjuncts = [...times(random.below(3), test), ...names.map(update)];
    if (chance(25)) conjuncts.splice(random.below(conjuncts.length + 1), 0, test());
    return conjuncts.join(" /\\ ");
  };
  const predicate = () =>
    `(${pick(["\\E", "\\A"])} p \\in P : ${pick(["\\E", "\\A"])} q \\in P : ${pick(["", "~"])}(${test()}))`;
  const live = () => pick([`<>${predicate()}`, `[]<>${predicate()}`, `(${predicate()} ~> ${predicate()})`]);
  const count = 2 + random.below(3);
  const body = [
    `EXTENDS Naturals, FiniteSets, TLC\nCONSTANT P\nVARIABLES ${names}\nvars == <<${names}>>`,
    "First == CHOOSE r \\in P : TRUE\nMajority(Q) == 2 * Cardinality(Q) > Cardinality(P)\nPerms == Permutations(P)",
    ...times(count, (i) => `A${i}(p, q) == ${action()}`),
    `Next == \\E p, q \\in P : ${times(count, (i) => `A${i}(p, q)`).join(" \\/ ")}`,
    `Spec == ${names.map((name) => VARIABLES[name].init).join(" /\\ ")} /\\ [][Next]_vars /\\ WF_vars(Next)`,
    `Inv == (${predicate()} \\/ ${predicate()}) /\\ \\A p, q \\in P : ${test()} => (${test()} \\/ ${test()})`,
    `Step == [][\\A p \\in P : ${pick(usable(STEP_RULES))}]_${chance(70) ? "vars" : pick(names)}`,
    `Live == ${live()}${chance(40) ? ` \\/ <>${predicate()}` : ""}`,
  ].join("\n");
  const claim = pick(["INVARIANT Inv", "PROPERTY Step", "PROPERTY Live", "PROPERTY Live", ""]);
  return {
    body,
    cfg: `SPECIFICATION Spec CONSTANT P = {p1, p2, p3} ${claim} CHECK_DEADLOCK ${claim ? "FALSE" : "TRUE"}`,
  };
}
