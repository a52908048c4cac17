/** What an expression depends on, looking through definitions. Ask only after the cfg's overrides are in place. */

import { operatorOf } from "../stdlib/table.js";
import { childrenOf, type Definition, type Expr, type Local, type Variable } from "./ir.js";

export interface Facts {
  /** The variables that it reads in the current state and in the next, as bits by index. */
  readonly reads: bigint;
  readonly primedReads: bigint;
  /** The locals that are free in it. */
  readonly locals: ReadonlySet<Local>;
  /** Those of them that stand under a prime or ENABLED, where the expression behind them matters, not its value. */
  readonly shifted: ReadonlySet<Local>;
  /** The indices of the holes in it. What a hole reads is not counted in `reads`. */
  readonly holes: ReadonlySet<number>;
  readonly flags: number;
}

export const Flag = {
  /** It has a prime or the like outside ENABLED. */
  action: 1,
  temporal: 2,
  /** It reads or writes something of the checker's, as TLCGet and TLCSet do. */
  volatile: 4,
  /** It prints or picks at random. */
  effect: 8,
  enabled: 16,
  /** With `effect`: it picks at random. */
  random: 32,
} as const;

/** The flags of an expression that must be evaluated each time, and no sooner than it is written. */
export const IMPURE = Flag.volatile | Flag.effect;

/** The flags of an expression that may have another value when it is evaluated again on the same states. */
export const UNREPEATABLE = Flag.volatile | Flag.random;

const EFFECT_FLAGS = { volatile: Flag.volatile, prints: Flag.effect, random: Flag.effect | Flag.random };

const NONE: ReadonlySet<never> = new Set();
const EMPTY: Facts = { reads: 0n, primedReads: 0n, locals: NONE, shifted: NONE, holes: NONE, flags: 0 };

const settled = new WeakMap<Expr, Facts>();
/** While recursive definitions are being worked out: the current guesses, and results that rest on them. */
const guesses = new Map<Definition, Facts>();
const open = new Set<Definition>();
let provisional = new Map<Expr, Facts>();
const guessesUsed = new Set<Definition>();
const recursive = new WeakSet<Definition>();

export function factsOf(expr: Expr): Facts {
  let facts = settled.get(expr) ?? provisional.get(expr);
  if (facts === undefined) {
    facts = compute(expr);
    (guessesUsed.size === 0 ? settled : provisional).set(expr, facts);
  }
  return facts;
}

/** The facts of a definition's body, in which its parameters are free. Recursion is iterated to a fixed point. */
export function bodyFacts(definition: Definition): Facts {
  if (open.has(definition)) {
    guessesUsed.add(definition);
    const path = [...open];
    for (const member of path.slice(path.indexOf(definition))) recursive.add(member);
    return guesses.get(definition) ?? EMPTY;
  }
  const known = settled.get(definition.body);
  if (known !== undefined) return known;
  open.add(definition);
  let facts = factsOf(definition.body);
  while (guessesUsed.has(definition) && weight(facts) !== weight(guesses.get(definition) ?? EMPTY)) {
    guesses.set(definition, facts);
    provisional = new Map();
    facts = factsOf(definition.body);
  }
  open.delete(definition);
  if (guessesUsed.delete(definition) && guessesUsed.size === 0) {
    for (const [expr, result] of provisional) settled.set(expr, result);
    provisional = new Map();
    guesses.clear();
  }
  return facts;
}

/** Every cycle of calls has a definition for which this holds. */
export function isRecursive(definition: Definition): boolean {
  bodyFacts(definition);
  return recursive.has(definition);
}

/** A constant that prints or picks at random. As in TLC it does so once, so nothing may look into its body. */
export function isFixed(definition: Definition): boolean {
  const facts = bodyFacts(definition);
  return (
    (facts.flags & ~Flag.random) === Flag.effect &&
    definition.params.length === 0 &&
    facts.locals.size === 0 &&
    isStateless(facts)
  );
}

/** Whether a call may be replaced by the definition's body. */
export function canUnfold(definition: Definition): boolean {
  return !isRecursive(definition) && !isFixed(definition);
}

/** The locals from around a definition that it uses: those of an enclosing operator, LET or binder. */
export function capturesOf(definition: Definition): Local[] {
  return [...bodyFacts(definition).locals].filter((local) => !definition.params.includes(local));
}

export function has(facts: Facts, flag: number): boolean {
  return (facts.flags & flag) !== 0;
}

/** Whether it has the same value in every state, given the values of its locals. */
export function isStateless(facts: Facts): boolean {
  return facts.reads === 0n && facts.primedReads === 0n && facts.holes.size === 0;
}

/** The indices of the state's own variables among `bits`, which may also have substituted ones. */
export function stateIndices(bits: bigint, width: number): number[] {
  return indicesOf(BigInt.asUintN(width, bits));
}

export function indicesOf(bits: bigint): number[] {
  const indices: number[] = [];
  for (let rest = bits, index = 0; rest !== 0n; rest >>= 1n, index++) if (rest & 1n) indices.push(index);
  return indices;
}

/** Facts only grow from one round of a fixed point to the next, so equal weights mean equal facts. */
function weight(facts: Facts): bigint {
  const sizes = facts.locals.size + facts.shifted.size + facts.holes.size;
  return facts.reads + facts.primedReads + BigInt(sizes + facts.flags);
}

function compute(expr: Expr): Facts {
  switch (expr.kind) {
    case "variable":
      return { ...EMPTY, reads: 1n << BigInt(expr.variable.index) };
    case "substituted":
      return join([factsOf(expr.value), { ...EMPTY, reads: 1n << BigInt(expr.variable.index) }]);
    case "local":
      return join([{ ...EMPTY, locals: new Set([expr.local]) }, ...expr.args.map(factsOf)]);
    case "call":
      return isFixed(expr.definition) ? EMPTY : bind(bodyFacts(expr.definition), expr.definition.params, expr.args);
    case "operator":
      return without(bodyFacts(expr.definition), expr.definition.params);
    case "let":
      return bind(factsOf(expr.body), [expr.local], [expr.value]);
    case "binding": {
      const bound = expr.binders.flatMap((binder) => binder.locals);
      return join([...expr.binders.map((binder) => factsOf(binder.domain)), without(factsOf(expr.body), bound)]);
    }
    case "except":
      return join([factsOf(expr.target), ...expr.path.map(factsOf), without(factsOf(expr.value), [expr.old])]);
    case "hole":
      return join([{ ...EMPTY, holes: new Set([expr.index]) }, ...expr.args.map(factsOf)]);
    case "connective":
      return connectiveFacts(expr);
    default: {
      const facts = join(childrenOf(expr).map(factsOf));
      const effect = expr.kind === "builtin" ? operatorOf(expr.name).effect : undefined;
      return effect === undefined ? facts : flagged(facts, EFFECT_FLAGS[effect]);
    }
  }
}

function connectiveFacts({ op, args }: Expr & { kind: "connective" }): Facts {
  const parts = args.map(factsOf);
  const all = join(parts);
  switch (op) {
    case "prime":
      return primed(all);
    case "unchanged":
      return join([all, primed(all)]);
    case "box":
    case "angle":
      return join([all, primed(parts[1])]);
    case "enabled":
      return { ...all, primedReads: 0n, shifted: all.locals, flags: (all.flags & ~Flag.action) | Flag.enabled };
    case "compose":
      return flagged({ ...all, shifted: all.locals }, Flag.action);
    case "always":
    case "eventually":
    case "leadsTo":
    case "weakFairness":
    case "strongFairness":
      return flagged({ ...all, shifted: all.locals }, Flag.temporal);
    default:
      return all;
  }
}

function primed(facts: Facts): Facts {
  const primedReads = facts.reads | facts.primedReads;
  return flagged({ ...facts, reads: 0n, primedReads, shifted: facts.locals }, Flag.action);
}

function flagged(facts: Facts, flag: number): Facts {
  return { ...facts, flags: facts.flags | flag };
}

/** The facts of `body` with `args` in the place of `params`. An argument that is never used counts for nothing. */
function bind(body: Facts, params: readonly Local[], args: readonly Expr[]): Facts {
  const parts = [without(body, params)];
  params.forEach((param, i) => {
    const arg = factsOf(args[i]);
    if (body.locals.has(param)) parts.push(arg);
    if (body.shifted.has(param)) {
      parts.push({ ...arg, primedReads: has(body, Flag.action) ? arg.reads : 0n, shifted: arg.locals });
    }
    // An operator that is passed in may prime whatever the body gives it.
    if (shiftsItsArguments(args[i])) {
      const given = join([body, ...args.map(factsOf)]);
      parts.push(without({ ...given, primedReads: given.reads | given.primedReads, shifted: given.locals }, params));
    }
  });
  return join(parts);
}

/** Whether an argument is an operator that puts a parameter under a prime or ENABLED. */
export function shiftsItsArguments(arg: Expr): boolean {
  return arg.kind === "operator" && arg.definition.params.some((param) => bodyFacts(arg.definition).shifted.has(param));
}

function without(facts: Facts, bound: readonly Local[]): Facts {
  if (!bound.some((local) => facts.locals.has(local))) return facts;
  const rest = (locals: ReadonlySet<Local>) => new Set([...locals].filter((local) => !bound.includes(local)));
  return { ...facts, locals: rest(facts.locals), shifted: facts.shifted.size > 0 ? rest(facts.shifted) : NONE };
}

export function join(parts: readonly Facts[]): Facts {
  let result = parts[0] ?? EMPTY;
  for (let i = 1; i < parts.length; i++) {
    const part = parts[i];
    if (part === EMPTY) continue;
    result = {
      reads: result.reads | part.reads,
      primedReads: result.primedReads | part.primedReads,
      locals: unite(result.locals, part.locals),
      shifted: unite(result.shifted, part.shifted),
      holes: unite(result.holes, part.holes),
      flags: result.flags | part.flags,
    };
  }
  return result;
}

function unite<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): ReadonlySet<T> {
  if (a.size === 0) return b;
  for (const item of b) if (!a.has(item)) return new Set([...a, ...b]);
  return a;
}

export function bitsOf(variables: Iterable<Variable>): bigint {
  return [...variables].reduce((bits, { index }) => bits | (1n << BigInt(index)), 0n);
}

export function hasBit(bits: bigint, { index }: Variable): boolean {
  return ((bits >> BigInt(index)) & 1n) === 1n;
}
