/** Boolean circuits of AND gates with negated inputs. Equal gates are one. A wire is a `Literal` over the circuit's nodes. */
import type { Literal } from "../../sat/literal.js";

export const ON: Literal = 0;
export const OFF: Literal = 1;

export class Circuit {
  /** By node: the wires into a gate, and nothing for an input. Node 0 is the gate without any. */
  readonly gates: (readonly Literal[] | undefined)[] = [[]];
  private readonly known = new Map<string, Literal>();

  input(): Literal {
    return 2 * (this.gates.push(undefined) - 1);
  }

  and(wires: readonly Literal[]): Literal {
    if (wires.includes(OFF)) return OFF;
    const sorted = wires.filter((it) => it !== ON).sort((a, b) => a - b);
    if (sorted.length < 2) return sorted[0] ?? ON;
    if (sorted.some((it, i) => (it ^ 1) === sorted[i + 1])) return OFF;
    const distinct = sorted.filter((it, i) => it !== sorted[i + 1]);
    if (distinct.length === 1) return distinct[0];
    const key = distinct.join();
    let gate = this.known.get(key);
    if (gate === undefined) {
      gate = 2 * (this.gates.push(distinct) - 1);
      this.known.set(key, gate);
    }
    return gate;
  }

  or(wires: readonly Literal[]): Literal {
    return this.and(wires.map((it) => it ^ 1)) ^ 1;
  }
}

/** Evaluates some wires on 32 inputs at once, one in each bit of a word. */
export class Simulator {
  /** By wire, so that a gate need not test for negation. */
  readonly words: Int32Array;
  /** For each gate: its wire, how many go into it, and those. */
  private readonly program: Int32Array;

  constructor({ gates }: Circuit, roots: Iterable<Literal>) {
    const isNeeded = new Uint8Array(gates.length);
    for (const root of roots) isNeeded[root >> 1] = 1;
    for (let node = gates.length - 1; node > 0; node--)
      if (isNeeded[node]) for (const wire of gates[node] ?? []) isNeeded[wire >> 1] = 1;
    const program: number[] = [];
    for (const [node, wires] of gates.entries()) {
      if (!wires || !isNeeded[node]) continue;
      program.push(2 * node, wires.length);
      for (const wire of wires) program.push(wire);
    }
    this.program = Int32Array.from(program);
    this.words = new Int32Array(2 * gates.length).map((_, wire) => (wire === ON ? -1 : wire > OFF ? -(wire & 1) : 0));
  }

  /** The cost of one run. */
  get size(): number {
    return this.program.length;
  }

  set(input: Literal, word: number): void {
    this.words[input] = word;
    this.words[input ^ 1] = ~word;
  }

  run(inputs: readonly Literal[], values: ArrayLike<number>): Int32Array {
    const { words, program } = this;
    for (let i = 0; i < inputs.length; i++) this.set(inputs[i], values[i]);
    for (let at = 0; at < program.length; ) {
      const gate = program[at];
      const end = at + 2 + program[at + 1];
      let word = -1;
      for (at += 2; at < end; at++) word &= words[program[at]];
      words[gate] = word;
      words[gate + 1] = ~word;
    }
    return words;
  }
}
