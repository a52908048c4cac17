/** A naive checker for the specs of generator.ts. It shares no code and no algorithm with the product. */
export const STATES = [0, 1, 2].flatMap((x) =>
  [0, 1, 2].flatMap((y) => [false, true].flatMap((p1) => [false, true].map((p2) => ({ x, y, f: { p1, p2 } })))),
);

/** For each kind of safety violation that exists, the number of states in its shortest trace. */
export function exploreNaively(spec) {
  const depths = new Map(STATES.filter(spec.init).map((s) => [s, 1]));
  const violations = new Map();
  const found = (kind, length) => violations.set(kind, Math.min(length, violations.get(kind) ?? length));
  const successors = new Map();
  for (const [s, depth] of depths) {
    const steps = STATES.filter((t) => spec.next(s, t));
    if (!spec.invariant(s)) found("invariant Inv", depth);
    if (steps.length === 0 && spec.checkDeadlock) found("deadlock", depth);
    if (steps.some((t) => !spec.invariant(t))) found("invariant Inv", depth + 1);
    if (steps.some((t) => !spec.step(s, t))) found("property Step", depth + 1);
    successors.set(s, [...new Set([s, ...steps.filter(spec.constraint)])]);
    for (const t of successors.get(s)) if (!depths.has(t)) depths.set(t, depth + 1);
  }
  return { violations, successors };
}

/** How many of the states differ by more than a swap of p1 and p2. */
export function countOrbits(states) {
  return new Set([...states].map(({ x, y, f }) => `${x} ${y} ${f.p1 + f.p2}`)).size;
}

const enabled = (taken) => {
  const where = new Set(STATES.filter((s) => STATES.some((t) => taken(s, t))));
  return (s) => where.has(s);
};

function spelledOut(formula) {
  if (formula.op !== "fair") return formula.parts ? { ...formula, parts: formula.parts.map(spelledOut) } : formula;
  const nest = (ops, holds) => ops.reduceRight((inner, op) => ({ op, parts: [inner] }), { op: "atom", holds });
  const idle = nest(
    formula.strong ? ["eventually", "always", "not"] : ["always", "eventually", "not"],
    enabled(formula.taken),
  );
  return { op: "or", parts: [idle, nest(["always", "eventually"], formula.taken)] };
}

const temporalParts = (formula) => [
  ...(formula.parts ?? []).flatMap(temporalParts),
  ...(formula.op === "always" || formula.op === "eventually" ? [formula] : []),
];

/**
 * Whether a fair path of a graph violates the temporal property. A node is paired with every guess of which temporal
 * subformulas hold there; the guess at the next node determines it.
 */
export function violatesLiveness(spec, starts, successors, stateOf = (node) => node) {
  const property = spelledOut(spec.live);
  const parts = temporalParts(property);
  const holds = (formula, s, t, guess) => {
    if (formula.op === "atom") return formula.holds(s, t);
    if (formula.op === "not") return !holds(formula.parts[0], s, t, guess);
    if (formula.op === "and" || formula.op === "or") {
      return formula.parts[formula.op === "and" ? "every" : "some"]((part) => holds(part, s, t, guess));
    }
    return ((guess >> parts.indexOf(formula)) & 1) === 1;
  };
  const nodes = [...successors.keys()];
  const edges = [];
  for (const [from, targets] of successors) {
    for (const to of targets) {
      for (let later = 0; later < 1 << parts.length; later++) {
        const [s, t] = [stateOf(from), stateOf(to)];
        let now = 0;
        const honest = parts.map((part, i) => {
          const [here, afterwards] = [holds(part.parts[0], s, t, now), ((later >> i) & 1) === 1];
          const truth = part.op === "always" ? here && afterwards : here || afterwards;
          if (truth) now |= 1 << i;
          return truth === here;
        });
        const violates = starts.includes(from) && !holds(property, s, t, now);
        edges.push({
          from: now * nodes.length + nodes.indexOf(from),
          to: later * nodes.length + nodes.indexOf(to),
          s,
          t,
          honest,
          violates,
        });
      }
    }
  }
  const reached = closure(
    edges.filter((edge) => edge.violates).map((edge) => edge.to),
    edges,
  );
  const conditions = spec.fairness.map((it) => ({ ...it, enabled: enabled(it.taken) }));
  const recurring = [
    ...parts.map((_, i) => (edge) => edge.honest[i]),
    ...conditions.filter((it) => !it.strong).map((it) => (edge) => !it.enabled(edge.s) || it.taken(edge.s, edge.t)),
  ];
  const someChoice = (strong, allowed, wanted) => {
    if (strong.length === 0) return hasCycle(allowed, wanted);
    const [it, ...rest] = strong;
    return (
      someChoice(
        rest,
        allowed.filter((edge) => !it.enabled(edge.s)),
        wanted,
      ) || someChoice(rest, allowed, [...wanted, (edge) => it.taken(edge.s, edge.t)])
    );
  };
  return someChoice(
    conditions.filter((it) => it.strong),
    edges.filter((edge) => reached.has(edge.from)),
    recurring,
  );
}

function closure(starts, edges) {
  const out = new Map();
  for (const { from, to } of edges) out.set(from, [...(out.get(from) ?? []), to]);
  const reached = new Set(starts);
  for (const node of reached) for (const to of out.get(node) ?? []) reached.add(to);
  return reached;
}

/** Keeps the edges that can be reached from an edge of each wanted kind, until nothing changes. */
function hasCycle(edges, wanted) {
  const left = wanted.reduce((kept, kind) => {
    const reached = closure(
      kept.filter(kind).map((edge) => edge.to),
      kept,
    );
    return kept.filter((edge) => reached.has(edge.from));
  }, edges);
  return left.length > 0 && (left.length === edges.length || hasCycle(left, wanted));
}
