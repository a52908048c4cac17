/** Where an expression is being compiled: into which function, and with what behind its locals. */
import { type Facts, Flag, factsOf } from "../semantics/facts.js";
import type { Definition, Expr, Local } from "../semantics/ir.js";
import type { Span } from "../source.js";
import type { Code, Section, SimpleCode } from "./code.js";
import type { Machine } from "./machine.js";

/** TLA+ passes arguments by name. The other kinds are cheaper, and are used where the difference cannot show. */
export type Binding =
  | { readonly kind: "value"; readonly atom: SimpleCode }
  /** A value that may be FAILED, which is an error once it is used. */
  | { readonly kind: "fallible"; readonly atom: SimpleCode }
  /** A JavaScript function: of no arguments for a value that may never be needed, else an operator. */
  | { readonly kind: "closure"; readonly atom: SimpleCode }
  | NameBinding;

export interface NameBinding {
  readonly kind: "name";
  readonly expr: Expr;
  readonly env: Env;
  /** Where the binding was made. Code that its uses share is declared there. */
  readonly home?: { readonly frame: Frame; readonly section: Section };
  /** Lets the uses in the home frame share one evaluation. */
  readonly cache?: { variable?: string; thunk?: SimpleCode; copies: number };
  /** The function that runs it as an action, once it is used too often to be written out. */
  action?: SimpleCode;
  dependence?: Dependence;
}

export type Env = ReadonlyMap<Local, Binding>;

/** A choice of the state that variables are read in. Priming and ENABLED each start a new one. */
export interface Frame {
  /** Variables are read in the next state. An initial predicate is compiled this way too. */
  readonly primed: boolean;
}

export interface Context {
  readonly machine: Machine;
  readonly code: Code;
  readonly env: Env;
  readonly frame: Frame;
  /** What tells one run of this code from another. An expression that depends on less is worth remembering. */
  readonly varying: readonly SimpleCode[];
  /** Within a recursive function: the Map of the items that it has computed. */
  readonly recursion?: { readonly definition: Definition; readonly frame: Frame; readonly items: SimpleCode };
}

export function withBindings(cx: Context, bindings: Iterable<readonly [Local, Binding]>): Context {
  return { ...cx, env: new Map([...cx.env, ...bindings]) };
}

export function withValues(cx: Context, locals: readonly Local[], atoms: readonly SimpleCode[]): Context {
  return withBindings(
    cx,
    locals.map((local, i) => [local, { kind: "value", atom: atoms[i] }]),
  );
}

export function primed(cx: Context): Context {
  return { ...cx, frame: { primed: true } };
}

export function bindingOf(local: Local, env: Env): Binding {
  const binding = env.get(local);
  if (binding === undefined) throw new Error(`${local.name} is not bound`);
  return binding;
}

/** Records that the next operation belongs to `span`, in case it fails. */
export function mark({ machine, code }: Context, span: Span): void {
  if (span.source.text === "") return;
  code.line(`${code.use(machine.site)}[0] = ${machine.sites.push(span) - 1};`);
}

/** Evaluates an operation that can fail. */
export function checked(cx: Context, span: Span, operation: string): SimpleCode {
  mark(cx, span);
  return cx.code.constant(operation);
}

export function invoke(cx: Context, span: Span, operation: unknown, ...args: SimpleCode[]): SimpleCode {
  return checked(cx, span, `${cx.code.use(operation)}(${args})`);
}

/** The facts of an expression together with those of what its locals stand for. */
export interface Dependence extends Pick<Facts, "reads" | "primedReads" | "flags"> {
  readonly holes: boolean;
  /** The values of the locals that it comes down to. */
  readonly atoms: readonly SimpleCode[];
  /** It uses a closure, which may depend on anything. */
  readonly opaque: boolean;
}

export function dependenceOf(expr: Expr, env: Env): Dependence {
  const facts = factsOf(expr);
  let { reads, primedReads, flags } = facts;
  let holes = facts.holes.size > 0;
  let opaque = false;
  const atoms = new Set<SimpleCode>();
  for (const local of facts.locals) {
    const binding = bindingOf(local, env);
    if (binding.kind !== "name") {
      if (binding.kind === "closure") opaque = true;
      else atoms.add(binding.atom);
      continue;
    }
    const inner = dependenceBehind(binding);
    reads |= inner.reads;
    primedReads |= inner.primedReads;
    flags |= inner.flags;
    holes ||= inner.holes;
    // What an operator does with its arguments is not tracked, so one that primes may prime anything here.
    opaque ||= inner.opaque || (local.arity > 0 && (inner.flags & Flag.action) !== 0);
    if (facts.shifted.has(local) && (facts.flags & Flag.action) !== 0) primedReads |= inner.reads;
    for (const atom of inner.atoms) atoms.add(atom);
  }
  return { reads, primedReads, flags, holes, opaque, atoms: [...atoms] };
}

export function dependenceBehind(binding: NameBinding): Dependence {
  binding.dependence ??= dependenceOf(binding.expr, binding.env);
  return binding.dependence;
}

/** Whether it is the same in every state and frame. */
export function isRigid({ reads, primedReads, holes }: Dependence): boolean {
  return reads === 0n && primedReads === 0n && !holes;
}

/** The variables that it reads in the next state. */
export function nextReads({ reads, primedReads }: Dependence, frame: Frame): bigint {
  return frame.primed ? reads | primedReads : primedReads;
}
