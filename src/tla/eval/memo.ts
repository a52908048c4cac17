/**
 * Remembers the values of costly expressions by the variables and locals that they read. States share most of their
 * variables' values, so this spares most evaluation; it is what makes the evaluator fast.
 */
import { IMPURE, indicesOf } from "../semantics/facts.js";
import type { Expr } from "../semantics/ir.js";
import { FIRST_REFERENCE, UNSET } from "../values/value.js";
import { costOf, LOOKUP_COST } from "./analysis.js";
import { literal, literalOf, type SimpleCode } from "./code.js";
import { type Context, dependenceOf, nextReads } from "./context.js";

const MAX_KEYS = 8;
const MIN_BITS = 4;
const MAX_WORDS = 1 << 19;
/** No key is ever this mark. */
const VACANT = FIRST_REFERENCE - 1;

/** A table in which each key has one row and evicts what was there. It grows while that pays. */
export class MemoTable {
  rows!: Int32Array;
  /** Shifts a 32-bit hash down to a row number. */
  shift = 0;
  hits = 0;
  /** The misses left until the next review. */
  credit = 0;
  private patience = 1;

  constructor(private readonly width: number) {
    this.resize(MIN_BITS);
  }

  review(): void {
    const bits = 32 - this.shift;
    const misses = 2 << bits;
    if (this.rows.length * 4 <= MAX_WORDS) {
      this.resize(bits + 2);
    } else if (this.hits * 4 < misses) {
      // Keys hardly repeat. A small table at least stays in the processor's cache.
      this.resize(MIN_BITS);
      this.patience = Math.min(this.patience * 4, 256);
      this.credit = misses * this.patience;
    } else {
      this.credit = misses;
    }
    this.hits = 0;
  }

  /** For callers outside compiled code, whose results are natural numbers. Negative if `keys` has no row. */
  find(keys: Int32Array): number {
    const { rows } = this;
    const row = this.rowOf(keys);
    const count = this.width - 1;
    for (let i = 0; i < count; i++) if (rows[row + i] !== keys[i]) return -1;
    this.hits++;
    return rows[row + count];
  }

  store(keys: Int32Array, result: number): number {
    const row = this.rowOf(keys);
    for (let i = 0; i < this.width - 1; i++) this.rows[row + i] = keys[i];
    this.rows[row + this.width - 1] = result;
    if (--this.credit < 0) this.review();
    return result;
  }

  private rowOf(keys: Int32Array): number {
    let hash = 0;
    for (let i = 0; i < this.width - 1; i++) hash = Math.imul((hash + keys[i]) | 0, 0x9e3779b1);
    return (hash >>> this.shift) * this.width;
  }

  private resize(bits: number): void {
    this.rows = new Int32Array(this.width << bits).fill(VACANT);
    this.shift = 32 - bits;
    this.credit = 2 << bits;
  }
}

/** What the value of an expression is a function of, unless it is not one. */
export function keysOf(expr: Expr, cx: Context): SimpleCode[] | undefined {
  const dependence = dependenceOf(expr, cx.env);
  if (dependence.holes || dependence.opaque || (dependence.flags & IMPURE) !== 0) return undefined;
  const read = (state: Int32Array, bits: bigint) => indicesOf(bits).map((index) => `${cx.code.use(state)}[${index}]`);
  return [
    ...read(cx.machine.slots.current, cx.frame.primed ? 0n : dependence.reads),
    ...read(cx.machine.slots.next, nextReads(dependence, cx.frame)),
    ...dependence.atoms.filter((atom) => literalOf(atom) === undefined),
  ];
}

/** The keys on which to remember an expression, if that is likely to pay. */
export function memoKeys(expr: Expr, cx: Context): SimpleCode[] | undefined {
  const cost = costOf(expr);
  if (cost <= LOOKUP_COST + 1) return undefined;
  const keys = keysOf(expr, cx);
  return keys !== undefined && cost > LOOKUP_COST + keys.length && worthRemembering(keys, cx) ? keys : undefined;
}

export function worthRemembering(keys: readonly SimpleCode[], cx: Context): boolean {
  return cx.machine.remembers && keys.length <= MAX_KEYS && cx.varying.some((atom) => !keys.includes(atom));
}

/** Emits a look-up of `keys`, with the code of `compute` for a miss. An evaluation that fails is not remembered. */
export function remembered(keys: readonly SimpleCode[], cx: Context, compute: (cx: Context) => SimpleCode): SimpleCode {
  const { code } = cx;
  const inner = { ...cx, varying: keys };
  if (keys.length === 0) {
    const slot = `${code.use(Int32Array.of(UNSET))}[0]`;
    const result = code.variable(slot);
    code.block(`if (${result} === ${literal(UNSET)})`, () => code.line(`${slot} = ${result} = ${compute(inner)};`));
    return result;
  }
  const memo = code.use(new MemoTable(keys.length + 1));
  const values = keys.map((key) => code.constant(key));
  const hash = values.reduce((sofar, value) => `Math.imul(${sofar} + ${value} | 0, 0x9e3779b1 | 0)`, "0");
  const rows = code.constant(`${memo}.rows`);
  const row = code.constant(`(${hash} >>> ${memo}.shift) * ${keys.length + 1}`);
  const result = code.variable(`${rows}[${row} + ${keys.length}]`);
  code.line(`if (${values.map((value, i) => `${rows}[${row} + ${i}] === ${value}`).join(" && ")}) ${memo}.hits++;`);
  code.block("else", () => {
    code.line(`${result} = ${compute(inner)};`);
    code.line([...values, result].map((value, i) => `${rows}[${row} + ${i}] = ${value};`).join(" "));
    code.line(`if (--${memo}.credit < 0) ${memo}.review();`);
  });
  return result;
}
