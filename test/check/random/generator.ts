/** Random small specs. Each formula is made twice, as TLA+ text and as a JavaScript function for the reference checker. */
import { Random } from "../../../src/tla/values/random.js";

export const PROCESSES = ["p1", "p2"];

const formula = (text, holds) => ({ text, holds });
const all = (parts) =>
  formula(`(${parts.map((it) => it.text).join(" /\\ ")})`, (...at) => parts.every((it) => it.holds(...at)));
const some = (parts) =>
  formula(`(${parts.map((it) => it.text).join(" \\/ ")})`, (...at) => parts.some((it) => it.holds(...at)));
const sameFlags = (s, t) => PROCESSES.every((p) => s.f[p] === t.f[p]);

const SUBSCRIPTS = [
  formula("vars", (s, t) => s.x === t.x && s.y === t.y && sameFlags(s, t)),
  formula("x", (s, t) => s.x === t.x),
  formula("<<y, f>>", (s, t) => s.y === t.y && sameFlags(s, t)),
];

/** The `holds` of a formula takes a state, the next state, and the value of `p`. */
export function randomSpec(seed) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  const chance = (percent) => random.below(100) < percent;
  const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

  const test = (hasProcess) => {
    const [v, k] = [pick(["x", "y"]), random.below(3)];
    return pick([
      formula(`${v} = ${k}`, (s) => s[v] === k),
      formula(`${v} # ${k}`, (s) => s[v] !== k),
      formula(`${v} # ${k}`, (s) => s[v] !== k),
      formula("x <= y", (s) => s.x <= s.y),
      formula("(\\E q \\in P : ~f[q])", (s) => PROCESSES.some((q) => !s.f[q])),
      formula("Cardinality({q \\in P : f[q]}) # x", (s) => PROCESSES.filter((q) => s.f[q]).length !== s.x),
      ...(hasProcess ? [formula("f[p]", (s, _, p) => s.f[p]), formula("~f[p]", (s, _, p) => !s.f[p])] : []),
    ]);
  };
  const predicate = (hasProcess) =>
    chance(65) ? test(hasProcess) : pick([all, some, some])(times(2, () => test(hasProcess)));

  const update = (v) => {
    const k = random.below(3);
    const condition = test(true);
    return pick([
      formula(`UNCHANGED ${v}`, (s, t) => t[v] === s[v]),
      formula(`${v}' = ${v}`, (s, t) => t[v] === s[v]),
      formula(`${v}' = ${k}`, (_, t) => t[v] === k),
      formula(`${v}' = (${v} + 1) % 3`, (s, t) => t[v] === (s[v] + 1) % 3),
      formula(`(LET n == ${v} + 1 IN n < 3 /\\ ${v}' = n)`, (s, t) => t[v] === s[v] + 1),
      formula(`${v}' \\in 0..2 /\\ ${v}' # ${k}`, (_, t) => t[v] !== k),
      formula(`(\\E n \\in ${v}..2 : Set(${v}, n))`, (s, t) => t[v] >= s[v]),
      formula(
        `(IF ${condition.text} THEN ${v}' = ${k} ELSE UNCHANGED ${v})`,
        (s, t, p) => t[v] === (condition.holds(s, t, p) ? k : s[v]),
      ),
    ]);
  };
  const flagUpdate = () => {
    const setTo = (text, value) =>
      formula(`f' = [f EXCEPT ![p] = ${text}]`, (s, t, p) =>
        PROCESSES.every((q) => t.f[q] === (q === p ? value(s, p) : s.f[q])),
      );
    return pick([
      formula("UNCHANGED f", sameFlags),
      setTo("~@", (s, p) => !s.f[p]),
      setTo("TRUE", () => true),
      setTo("x = 0", (s) => s.x === 0),
    ]);
  };

  const bodies = times(2 + random.below(3), () =>
    all([...times(random.below(2), () => predicate(true)), update("x"), update("y"), flagUpdate()]),
  );
  const actions = bodies.map((body, i) => formula(`A${i}(p)`, body.holds));
  const anyProcess = (it) => formula(`(\\E p \\in P : ${it.text})`, (s, t) => PROCESSES.some((p) => it.holds(s, t, p)));
  const next = chance(50) ? anyProcess(some(actions)) : some(actions.map(anyProcess));
  const action = (hasProcess) => {
    const plain = pick([
      pick(actions),
      pick(actions),
      some([pick(actions), pick(actions)]),
      all([test(true), pick(actions)]),
    ]);
    return hasProcess ? plain : chance(25) ? formula("Next", next.holds) : anyProcess(plain);
  };
  const subscript = () => (chance(70) ? SUBSCRIPTS[0] : pick(SUBSCRIPTS));

  /** Temporal formulas are trees: see reference.ts. `of` closes one over a process. */
  const atom = (it) => ({ text: it.text, of: (p) => ({ op: "atom", holds: (s, t) => it.holds(s, t, p) }) });
  const temporal = (op, text, ...parts) => ({ text, of: (p) => ({ op, parts: parts.map((part) => part.of(p)) }) });
  const always = (it) => temporal("always", `[](${it.text})`, it);
  const eventually = (it) => temporal("eventually", `<>(${it.text})`, it);
  const not = (it) => temporal("not", `~(${it.text})`, it);
  const binary = (op, symbol, a, b) => temporal(op, `((${a.text}) ${symbol} (${b.text}))`, a, b);
  const as = (text, it) => ({ ...it, text });
  const angle = (a, v) => formula(`<<${a.text}>>_${v.text}`, (s, t, p) => a.holds(s, t, p) && !v.holds(s, t));
  const fairness = (hasProcess) => {
    const [a, v, strong] = [action(hasProcess), subscript(), chance(40)];
    const taken = angle(a, v);
    return {
      text: `${strong ? "SF" : "WF"}_${v.text}(${a.text})`,
      of: (p) => ({ op: "fair", strong, taken: (s, t) => taken.holds(s, t, p) }),
    };
  };
  const everyProcess = (it) => ({
    text: `(\\A p \\in P : ${it.text})`,
    of: () => ({ op: "and", parts: PROCESSES.map(it.of) }),
  });

  const liveness = (depth, hasProcess) => {
    const state = () => atom(predicate(hasProcess));
    const inner = () => liveness(depth - 1, hasProcess);
    const leadsTo = (a, b) => as(`((${a.text}) ~> (${b.text}))`, always(binary("or", "", not(a), eventually(b))));
    const implies = (a, b) => as(`((${a.text}) => (${b.text}))`, binary("or", "", not(a), b));
    const often = (it) => as(`[]<>${it.text}`, always(eventually(it)));
    const leaves = [
      () => eventually(state()),
      () => always(eventually(state())),
      () => eventually(always(state())),
      () => leadsTo(state(), state()),
      () => leadsTo(state(), always(state())),
      () => often(atom(angle(action(hasProcess), subscript()))),
      () => fairness(hasProcess),
    ];
    const nodes = [
      () => binary("or", "\\/", inner(), inner()),
      () => implies(inner(), inner()),
      () => implies(always(state()), inner()),
    ];
    return pick(depth > 0 && chance(40) ? nodes : leaves)();
  };

  const conditions = times(random.below(4), () => (chance(40) ? everyProcess(fairness(true)) : fairness(false)));
  if (chance(50))
    conditions.push({
      text: "WF_vars(Next)",
      of: () => ({ op: "fair", strong: false, taken: angle(next, SUBSCRIPTS[0]).holds }),
    });
  const live = chance(30) ? everyProcess(liveness(0, true)) : liveness(1, false);
  const invariant = chance(20) ? some(times(3, () => test(false))) : undefined;
  const stepRule = chance(15)
    ? some([test(false), formula("x' >= x", (s, t) => t.x >= s.x), action(false)])
    : undefined;
  const constraint = chance(15) ? formula("x + y < 4", (s) => s.x + s.y < 4) : undefined;
  const startsAnywhere = chance(25);
  const checkDeadlock = chance(30);
  const named = {
    Inv: invariant?.text,
    Step: stepRule && `[][${stepRule.text}]_vars`,
    Bound: constraint?.text,
    Live: live.text,
  };
  return {
    body: [
      "EXTENDS Naturals, FiniteSets, TLC\nCONSTANT P\nVARIABLES x, y, f\nvars == <<x, y, f>>\nSet(v, n) == v' = n",
      `Init == ${startsAnywhere ? "x \\in 0..2" : "x = 0"} /\\ y = 0 /\\ f = [p \\in P |-> FALSE]`,
      ...bodies.map((body, i) => `A${i}(p) == ${body.text}`),
      `Next == ${next.text}`,
      `Spec == ${["Init", "[][Next]_vars", ...conditions.map((it) => it.text)].join(" /\\ ")}`,
      ...Object.entries(named).flatMap(([name, text]) => (text ? [`${name} == ${text}`] : [])),
      "Perms == Permutations(P)",
    ].join("\n"),
    cfg: [
      `SPECIFICATION Spec\nCONSTANT P = {${PROCESSES}}\nCHECK_DEADLOCK ${checkDeadlock ? "TRUE" : "FALSE"}\nPROPERTY Live`,
      stepRule ? "PROPERTY Step" : "",
      invariant ? "INVARIANT Inv" : "",
      constraint ? "CONSTRAINT Bound" : "",
      "",
    ].join("\n"),
    meaning: {
      init: (s) => (startsAnywhere || s.x === 0) && s.y === 0 && PROCESSES.every((p) => !s.f[p]),
      next: next.holds,
      fairness: conditions.map((it) => it.of()).flatMap((it) => it.parts ?? [it]),
      live: live.of(),
      invariant: invariant?.holds ?? (() => true),
      step: (s, t) => s === t || (stepRule?.holds(s, t) ?? true),
      constraint: constraint?.holds ?? (() => true),
      checkDeadlock,
    },
  };
}
