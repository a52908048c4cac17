/** Tracks, while an action is compiled, which variables have a value, and joins each part to the code that follows it. */
import type { Expr, Variable } from "../semantics/ir.js";
import { equal } from "../values/order.js";
import { FIRST_REFERENCE, UNSET } from "../values/value.js";
import { literal, type SimpleCode } from "./code.js";
import { type Context, dependenceOf, invoke, nextReads } from "./context.js";
import { readTooSoon } from "./expressions.js";

/** What is known at compile time of the variables assigned so far, as bits by index. */
export interface Assigned {
  readonly surely: bigint;
  readonly maybe: bigint;
}

export const NOTHING_ASSIGNED: Assigned = { surely: 0n, maybe: 0n };

/** Emits the rest of the action. One that is `brief` may be emitted more than once. */
export interface Rest {
  (assigned: Assigned): void;
  brief?: boolean;
}

export function briefly(emit: () => void): Rest {
  return Object.assign(emit, { brief: true });
}

export function bitOf(variable: Variable): bigint {
  return 1n << BigInt(variable.index);
}

export function includes(bits: bigint, variable: Variable): boolean {
  return (bits & bitOf(variable)) !== 0n;
}

export function adding(variable: Variable, { surely, maybe }: Assigned): Assigned {
  return { surely: surely | bitOf(variable), maybe: maybe | bitOf(variable) };
}

export function afterUnknown(expr: Expr, cx: Context, { surely, maybe }: Assigned): Assigned {
  const dependence = dependenceOf(expr, cx.env);
  return { surely, maybe: dependence.opaque ? -1n : maybe | nextReads(dependence, cx.frame) };
}

export function slotOf(variable: Variable, { code, machine }: Context): string {
  return `${code.use(machine.slots.next)}[${variable.index}]`;
}

export function assign(
  variable: Variable,
  atom: SimpleCode,
  { span }: Expr,
  cx: Context,
  assigned: Assigned,
  rest: Rest,
): void {
  const { code } = cx;
  const slot = slotOf(variable, cx);
  if (!includes(assigned.maybe, variable)) {
    code.line(`${slot} = ${atom};`);
    rest(adding(variable, assigned));
    code.line(`${slot} = ${literal(UNSET)};`);
    return;
  }
  const old = code.constant(slot);
  const agrees = code.variable(true);
  code.line(`if (${old} === ${literal(UNSET)}) ${slot} = ${atom};`);
  code.line(`else if (${old} < ${literal(FIRST_REFERENCE)}) ${code.use(readTooSoon)}(${code.use(variable)});`);
  code.block("else", () => code.line(`${agrees} = ${invoke(cx, span, equal, old, atom)};`));
  code.block(`if (${agrees})`, () => rest(adding(variable, assigned)));
  code.line(`${slot} = ${old};`);
}

export function inSequence<Part>(
  parts: readonly Part[],
  assigned: Assigned,
  rest: Rest,
  emit: (part: Part, assigned: Assigned, rest: Rest) => void,
): void {
  const from = (i: number): Rest => (i === parts.length ? rest : (sofar) => emit(parts[i], sofar, from(i + 1)));
  from(0)(assigned);
}

export function continuation({ code }: Context, fill: () => void, name?: string): SimpleCode {
  const body = () => {
    fill();
    return "false";
  };
  return code.closure([], body, name);
}

/** Lets several branches go on with `rest`, whose code is emitted once and knows what holds after all of them. */
export function shared(cx: Context, rest: Rest, emitBranches: (rest: Rest) => void): void {
  if (rest.brief) {
    emitBranches(rest);
    return;
  }
  const { code } = cx;
  const section = code.reserve();
  const name = code.fresh();
  let joined: Assigned = { surely: -1n, maybe: 0n };
  const jump = (assigned: Assigned) => {
    joined = { surely: joined.surely & assigned.surely, maybe: joined.maybe | assigned.maybe };
    code.line(`if (${name}()) return true;`);
  };
  emitBranches(Object.assign(jump, { brief: true }));
  code.within(section, () => continuation(cx, () => rest(joined), name));
}
