/** Finds reachable states of a finite instance, by simulating its circuit on 32 states at a time. */

import type { Literal } from "../../sat/literal.js";
import type { Random } from "../../tla/values/random.js";
import { BOOL, type Sort } from "../logic/sorts.js";
import { OFF, Simulator } from "./circuit.js";
import { wireOf } from "./frame.js";
import type { Cell } from "./instance.js";
import { type Bits, type Instance, inputsOf, tuplesOf, valuationOf } from "./instance.js";
import { lowestLane, Samples } from "./samples.js";

interface Move {
  readonly enabled: Literal;
  /** Pairs of the position of a bit that it may change, and the wire of its next value. */
  readonly changes: Int32Array;
  /** Each transition is as likely as any other, however many arguments it takes. */
  readonly weight: number;
}

/** States are told apart up to symmetry, by the least of their hashes under each permutation, if there are no more than this. */
const MAX_PERMUTATIONS = 12;
const MAX_DEPTH = 80;

export class Sampler {
  private readonly moves: Move[];
  private readonly simulator: Simulator;
  /** By bit and permutation. */
  private readonly keys: Int32Array;
  private readonly width: number;
  private readonly seen = new Set<number>();

  constructor(
    private readonly instance: Instance,
    private readonly random: Random,
    poll: () => void,
  ) {
    const { system, bits, circuit } = instance;
    this.moves = system.transitions
      .filter(({ kind, isInitial }) => kind === "step" && !isInitial)
      .flatMap((transition) => {
        const steps = instance.argumentsOf(transition.params).flatMap((args) => {
          poll();
          const { enabled, after } = instance.step(transition, valuationOf(transition.params, args));
          return enabled === OFF
            ? []
            : { enabled, changes: Int32Array.from(after.flatMap((it, i) => (it === bits[i] ? [] : [i, it]))) };
        });
        return steps.map((it) => ({ ...it, weight: 1 / Math.sqrt(steps.length) }));
      });
    this.simulator = new Simulator(
      circuit,
      this.moves.flatMap(({ enabled, changes }) => [enabled, ...changes.filter((_, i) => i & 1)]),
    );
    const images = permutedBits(instance);
    const plain = bits.map(() => random.below(2 ** 32) | 0);
    this.width = images.length;
    this.keys = Int32Array.from(bits.flatMap((_, bit) => images.map((image) => plain[image[bit]])));
  }

  /** How many states can be explored with so much work. */
  affords(work: number): number {
    return 32 * Math.ceil(work / (this.simulator.size + 100 * this.instance.bits.length));
  }

  /** Adds the states that are new, and what follows from them, breadth first. Says whether there are no more. */
  search(samples: Samples, starts: readonly Bits[], most: number): boolean {
    const limit = samples.count + most;
    let explored = samples.count;
    for (const state of starts) this.keep(samples, state);
    while (explored < samples.count && samples.count < limit) {
      const end = Math.min(samples.count, (explored | 31) + 1);
      const batch = samples.batches[explored >> 5].slice();
      const first = explored & ~31;
      this.expand(batch, (lane, move, hash) => {
        this.seen.add(hash);
        samples.add(this.moved(samples.at(first + lane), lane, move));
      });
      explored = end;
    }
    return explored === samples.count;
  }

  /** Random walks that go only to new states. One that is stuck starts again, at a start or at any sample. */
  walk(samples: Samples, starts: readonly Bits[], most: number): void {
    const { random } = this;
    for (const state of starts) this.keep(samples, state);
    if (starts.length === 0 || samples.count === 0) return;
    let lanes = Array.from({ length: 32 }, (_, i) => ({ state: starts[i % starts.length], depth: 0 }));
    for (let round = 0, idle = 0; round < most / 32 && idle < 8; round++) {
      const batch = new Samples(this.instance);
      for (const { state } of lanes) batch.add(state);
      const totals = new Float64Array(32);
      const chosen: (Move | undefined)[] = [];
      this.expand(batch.batches[0], (lane, move) => {
        totals[lane] += move.weight;
        if ((random.below(2 ** 30) / 2 ** 30) * totals[lane] < move.weight) chosen[lane] = move;
      });
      idle = chosen.length === 0 ? idle + 1 : 0;
      lanes = lanes.map(({ state, depth }, lane) => {
        const move = chosen[lane];
        if (!move || depth > MAX_DEPTH)
          return {
            state:
              random.below(3) === 0 ? starts[random.below(starts.length)] : samples.at(random.below(samples.count)),
            depth: 0,
          };
        const next = this.moved(state.slice(), lane, move);
        this.keep(samples, next);
        return { state: next, depth: depth + 1 };
      });
    }
  }

  /** From now on every state is new again. */
  forget(): void {
    this.seen.clear();
  }

  private keep(samples: Samples, state: Bits): void {
    const { keys, width } = this;
    const hashes = new Int32Array(width);
    for (let bit = 0; bit < state.length; bit++)
      if (state[bit]) for (let p = 0; p < width; p++) hashes[p] ^= keys[bit * width + p];
    const hash = Math.min(...hashes);
    if (!this.seen.has(hash)) samples.add(state);
    this.seen.add(hash);
  }

  private moved(state: Bits, lane: number, { changes }: Move): Bits {
    for (let i = 0; i < changes.length; i += 2)
      state[changes[i]] = -((this.simulator.words[changes[i + 1]] >> lane) & 1);
    return state;
  }

  /** Visits the steps to states that are not yet seen. A successor's hash comes from the bits that change, without building it. */
  private expand(batch: Int32Array, visit: (lane: number, move: Move, hash: number) => void): void {
    const { keys, width, simulator, instance } = this;
    for (const cell of instance.choices) setAtRandom(cell, simulator, this.random);
    const words = simulator.run(instance.bits, batch);
    const flip = (hashes: Int32Array, bit: number, lanes: number) => {
      for (let rest = lanes; rest !== 0; rest &= rest - 1) {
        const at = lowestLane(rest) * width;
        for (let p = 0; p < width; p++) hashes[at + p] ^= keys[bit * width + p];
      }
    };
    const own = new Int32Array(32 * width);
    for (let bit = 0; bit < batch.length; bit++) flip(own, bit, batch[bit]);
    const next = own.slice();
    for (const move of this.moves) {
      const { enabled, changes } = move;
      if (words[enabled] === 0) continue;
      next.set(own);
      for (let i = 0; i < changes.length; i += 2)
        flip(next, changes[i], (words[changes[i + 1]] ^ batch[changes[i]]) & words[enabled]);
      for (let rest = words[enabled]; rest !== 0; rest &= rest - 1) {
        const lane = lowestLane(rest);
        let hash = next[lane * width];
        for (let p = 1; p < width; p++) hash = Math.min(hash, next[lane * width + p]);
        if (!this.seen.has(hash)) visit(lane, move, hash);
      }
    }
  }
}

/** Gives the cell a value of its own in each lane. */
export function setAtRandom(cell: Cell, simulator: Simulator, random: Random): void {
  const picks = Array.from({ length: 32 }, () => random.below(cell.value.length));
  for (const [i, input] of inputsOf(cell).entries())
    simulator.set(
      input,
      picks.reduce((word, it, lane) => (it === i ? word | (1 << lane) : word), 0),
    );
}

function permutationsOf(items: readonly number[]): number[][] {
  return items.length === 0
    ? [[]]
    : items.flatMap((it, i) => permutationsOf(items.toSpliced(i, 1)).map((rest) => [it, ...rest]));
}

/** For each permutation of the constant sets, where each bit goes. */
function permutedBits(instance: Instance): number[][] {
  let count = 1;
  const sorts = [...instance.size.members]
    .filter(([, size]) => {
      const factorial = Array.from({ length: size }, (_, i) => i + 1).reduce((a, b) => a * b);
      if (count * factorial <= MAX_PERMUTATIONS) count *= factorial;
      else return false;
      return true;
    })
    .map(([sort]) => sort);
  const positions = new Map(instance.bits.map((it, i) => [it, i]));
  return tuplesOf(sorts.map((sort) => permutationsOf(instance.domainOf(sort)))).map((permutations) => {
    const image = (sort: Sort, value: number): number => {
      if (sort.kind !== "subsets") return permutations[sorts.indexOf(sort)]?.[value] ?? value;
      return instance
        .domainOf(sort.base)
        .reduce((mask, it) => ((value >> it) & 1 ? mask | (1 << image(sort.base, it)) : mask), 0);
    };
    return instance.cells.flatMap(({ symbol, args, value }) => {
      const other = instance.now.cell(
        symbol,
        args.map((it, i) => image(symbol.params[i].sort, it)),
      );
      return (symbol.result === BOOL ? [1] : value.map(([it]) => image(symbol.result, it))).map(
        (it) => positions.get(wireOf(other, it)) as number,
      );
    });
  });
}
