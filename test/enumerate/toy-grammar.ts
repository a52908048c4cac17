/**
 * A small language with partial operators and binders, and plain enumeration to compare with. Integers are 0 to 3, and
 * sets of them are bit masks. An interpretation is the integers a and b, the sets s and t, and the Booleans p and q.
 */
import fc from "fast-check";
import { FAILED, FALSE, TRUE } from "../../src/tla/values/value.js";

const truth = (holds) => (holds ? TRUE : FALSE);
const members = (set) => [0, 1, 2, 3].filter((member) => set & (1 << member));

const strict =
  (apply) =>
  (...operands) => {
    const values = operands.map((operand) => operand());
    return values.includes(FAILED) ? FAILED : apply(...values);
  };

const shortCircuit = (decisive, result) => (left, right) => {
  const value = left();
  if (value === FAILED) return FAILED;
  return value === decisive ? result : right();
};

const quantifier = (decisive) => (domain, body) => {
  const set = domain();
  if (set === FAILED) return FAILED;
  for (const x of members(set)) {
    const value = body(x);
    if (value === FAILED || value === decisive) return value;
  }
  return truth(decisive === FALSE);
};

const OPERATORS = {
  "~": strict((x) => truth(x === FALSE)),
  "/\\": shortCircuit(FALSE, FALSE),
  "\\/": shortCircuit(TRUE, TRUE),
  "=>": shortCircuit(FALSE, TRUE),
  "<=>": strict((x, y) => truth(x === y)),
  "=": strict((x, y) => truth(x === y)),
  "#": strict((x, y) => truth(x !== y)),
  "<": strict((x, y) => truth(x < y)),
  "<=": strict((x, y) => truth(x <= y)),
  ">": strict((x, y) => truth(x > y)),
  ">=": strict((x, y) => truth(x >= y)),
  "\\in": strict((x, set) => truth(set & (1 << x))),
  "\\notin": strict((x, set) => truth(!(set & (1 << x)))),
  "\\subseteq": strict((x, y) => truth((x & ~y) === 0)),
  "\\cup": strict((x, y) => x | y),
  "\\cap": strict((x, y) => x & y),
  "\\": strict((x, y) => x & ~y),
  "+": strict((x, y) => (x + y) % 4),
  "\\div": strict((x, y) => (y === 0 ? FAILED : Math.floor(x / y))),
};

const OTHERS = {
  only: strict((x) => 1 << x),
  min: strict((set) => members(set)[0] ?? FAILED),
  succ: strict((x) => x + 1),
  "\\A": quantifier(FALSE),
  "\\E": quantifier(TRUE),
  /** `let N M` is M with x bound to N. */
  let: (value, body) => (value() === FAILED ? FAILED : body(value())),
};

const PARTIAL = ["\\div", "min", "risky"];
const BINDERS = ["\\A", "\\E", "let"];
const SORTS = { B: "boolean", I: "integer", S: "set" };

function leaf(name, [a, b, s, t, p, q], x) {
  const risky = a === 0 ? FAILED : truth(b > 1);
  return { a, b, s, t, p, q, x, risky, TRUE, FALSE, "{}": 0, 0: 0, 1: 1 }[name];
}

/**
 * Rules such as `{ B: "p | ~ B | \\E S Bx" }`, in prefix notation. A non-terminal's first letter is its sort, and it
 * may read x if its name ends in x.
 */
export function grammarOf(rules, weights = {}) {
  const nonTerminals = Object.keys(rules).map((name) => ({
    name,
    bound: name.endsWith("x") ? ["x"] : [],
    sort: SORTS[name[0]],
    weight: weights[name],
    productions: [],
  }));
  const named = (name) => nonTerminals.find((nonTerminal) => nonTerminal.name === name);
  for (const nonTerminal of nonTerminals) {
    for (const text of rules[nonTerminal.name].split(" | ")) {
      const [head, ...names] = text.split(" ");
      const unit = head in rules;
      const slots = (unit ? [head] : names).map((name) => ({ nonTerminal: named(name) }));
      const apply = unit ? (operand) => operand() : (OPERATORS[head] ?? OTHERS[head]);
      nonTerminal.productions.push({
        template: head === "{}" ? { kind: "set", items: [] } : { kind: "name", name: head, args: [] },
        slots,
        unit,
        head,
        operator: head in OPERATORS ? head : undefined,
        total: !PARTIAL.includes(head),
        evaluate(at, bound, operand) {
          if (apply === undefined) return leaf(head, at.values, bound[0]);
          const binds = (slot) => BINDERS.includes(head) && slot === 1;
          const thunks = slots.map((slot, index) => (x) => {
            const inner = binds(index) ? [x] : bound;
            return operand(index, slot.nonTerminal.bound.length === 0 ? [] : inner);
          });
          return apply(...thunks);
        },
      });
    }
  }
  return { nonTerminals, variables: [] };
}

export function show({ production, operands }) {
  if (production.unit) return show(operands[0]);
  return operands.length === 0 ? production.head : `(${[production.head, ...operands.map(show)].join(" ")})`;
}

/** Every term of the start up to a size, smallest first. */
export function termsOf(grammar, maxSize) {
  const memo = new Map();
  const tuples = (slots, size) => {
    if (slots.length === 0 || size < 0) return size === 0 ? [[]] : [];
    return Array.from({ length: size }, (_, index) => index + 1).flatMap((part) =>
      tuples(slots.slice(1), size - part).flatMap((rest) =>
        ofSize(slots[0].nonTerminal, part).map((first) => [first, ...rest]),
      ),
    );
  };
  const derive = (nonTerminal, size, through) =>
    nonTerminal.productions.flatMap((production) => {
      const next = production.slots[0]?.nonTerminal;
      const cost = (nonTerminal.weight ?? 0) + (production.unit ? 0 : 1);
      if (cost > 0) return tuples(production.slots, size - cost).map((operands) => ({ production, operands, size }));
      if (through.includes(next)) return [];
      return derive(next, size, [...through, next]).map((operand) => ({ production, operands: [operand], size }));
    });
  const ofSize = (nonTerminal, size) => {
    const key = `${nonTerminal.name} ${size}`;
    if (!memo.has(key)) memo.set(key, derive(nonTerminal, size, [nonTerminal]));
    return memo.get(key);
  };
  return Array.from({ length: maxSize }, (_, index) => ofSize(grammar.nonTerminals[0], index + 1)).flat();
}

export const anyInterpretation = fc
  .tuple(fc.nat(3), fc.nat(3), fc.nat(15), fc.nat(15), fc.boolean().map(truth), fc.boolean().map(truth))
  .map((values) => ({ instance: 0, values }));

const some = (always, ...options) =>
  fc
    .shuffledSubarray(options, { minLength: 1, maxLength: Math.min(3, options.length) })
    .map((chosen) => [always, ...chosen].join(" | "));

/** No term of these is larger than FINITE_SIZE. Their units form a cycle. */
export const anyFiniteRules = fc.record({
  B: some("B1", "/\\ B1 B1", "\\/ B1 B1", "=> B1 B1", "~ B1", "\\E S Bx", "\\A S Bx", "= S S", "< I I"),
  B1: some("B2", "risky", "q", "TRUE", "\\in I1 S1"),
  B2: fc.constantFrom("p", "p | B1"),
  Bx: some("< Ix I1", "= Ix Ix", "\\in Ix S1", "B1"),
  Ix: some("x", "I1", "\\div I1 I1"),
  S: some("S1", "only I1", "\\cup S1 S1", "\\ S1 S1"),
  S1: some("s", "t", "{}"),
  I: some("I1", "min S1", "+ I1 I1"),
  I1: some("a", "b", "0"),
});
export const FINITE_SIZE = 11;

export const anyInfiniteRules = fc.record({
  B: some("\\in I S", "/\\ B B", "\\/ B B", "~ B", "risky", "p", "\\E S Bx", "\\A S Bx", "= S S", "<= I I"),
  Bx: some("< Ix Ix", "~ Bx", "/\\ Bx Bx", "\\in Ix S", "B"),
  Ix: some("x", "I", "+ Ix Ix", "\\div Ix Ix"),
  S: some("s", "t", "{}", "only I", "\\cup S S", "\\cap S S", "\\ S S"),
  I: some("a", "b", "1", "min S", "+ I I"),
});

/** Drops the rules that the start does not reach, as a real grammar has none. */
export function reachable(rules) {
  const names = new Set([Object.keys(rules)[0]]);
  for (const name of names) for (const word of rules[name].split(" ")) if (word in rules) names.add(word);
  return Object.fromEntries([...names].map((name) => [name, rules[name]]));
}
