/** What is left of a guard, an action or a property once the outer variables are fixed: a relation on inner values. */
import { IntVector } from "../int-vector.js";
import { lowestBit } from "../lowest-bit.js";
import { Bits } from "./bitsets.js";

/** The values that one value is related to. A test gives the value itself, or none. */
export type Evaluate = (value: number) => readonly number[];

/** What the relations of one check have cost. */
export interface Work {
  relations: number;
  evaluations: number;
}

const NONE: readonly number[] = [];

/** It is evaluated on a value only when a set with that value asks, and never again. */
export class Relation {
  /** The values that are related to some value, and to some other value. Valid where `prepare` has been. */
  enabled: Int32Array = new Int32Array(0);
  moves: Int32Array = this.enabled;
  private known: Int32Array = this.enabled;
  /** By value that moves: its one successor, or the complement of an index into `several`. */
  private targets?: IntVector;
  private readonly several: (readonly number[])[] = [];
  /** The values that move, and may also stay. */
  private readonly staying: number[] = [];
  private readonly sequels = new Map<Relation, Relation>();
  /** Unique within the check. */
  readonly id: number;

  /** Without `evaluate` it is the identity. */
  constructor(
    readonly work: Work,
    private readonly evaluate?: Evaluate,
  ) {
    this.id = work.relations++;
  }

  get isIdentity(): boolean {
    return this.evaluate === undefined;
  }

  /** This relation, which must be a test, and then another where the test holds. */
  followedBy(sequel: Relation): Relation {
    if (this.isIdentity) return sequel;
    let both = this.sequels.get(sequel);
    if (both === undefined) {
      both = new Relation(this.work, (value) => (this.successors(value).length > 0 ? sequel.successors(value) : NONE));
      this.sequels.set(sequel, both);
    }
    return both;
  }

  successors(value: number): readonly number[] {
    const word = value >> 5;
    const bit = 1 << value;
    this.reserve(word + 1);
    if ((this.known[word] & bit) === 0) this.learn(value);
    if ((this.moves[word] & bit) === 0) return this.enabled[word] & bit ? [value] : NONE;
    const target = (this.targets as IntVector).data[value];
    return target >= 0 ? [target] : this.several[~target];
  }

  prepare(bits: Bits): this {
    this.reserve(bits.length);
    for (let i = 0; i < bits.length; i++) {
      for (let word = bits.words[i] & ~this.known[i]; word !== 0; word &= word - 1)
        this.learn((i << 5) + lowestBit(word));
    }
    return this;
  }

  /** Adds the successors of a set to another. */
  imageInto(target: Bits, source: Bits): void {
    this.movesInto(target, source, source.occupied());
    for (let i = 0; i < source.length; i++) target.words[i] |= source.words[i] & this.enabled[i] & ~this.moves[i];
    target.length = Math.max(target.length, source.length);
    for (const value of this.staying) if (source.has(value)) target.add(value);
  }

  /** Adds only the successors that differ from the value they follow. `occupied` is that of `source`. */
  movesInto(target: Bits, source: Bits, occupied: Int32Array): void {
    this.reserve(source.length);
    const { known, moves } = this;
    const { words } = source;
    for (let at = 0; at < occupied.length; at++) {
      const i = occupied[at];
      for (let word = words[i] & ~known[i]; word !== 0; word &= word - 1) this.learn((i << 5) + lowestBit(word));
      for (let word = words[i] & moves[i]; word !== 0; word &= word - 1) {
        const value = (i << 5) + lowestBit(word);
        const next = (this.targets as IntVector).data[value];
        if (next >= 0) target.add(next);
        else for (const one of this.several[~next]) if (one !== value) target.add(one);
      }
    }
  }

  private reserve(length: number): void {
    if (length <= this.known.length) return;
    const longer = (words: Int32Array) => {
      const copy = new Int32Array(2 * length);
      copy.set(words);
      return copy;
    };
    [this.known, this.enabled, this.moves] = [longer(this.known), longer(this.enabled), longer(this.moves)];
  }

  private learn(value: number): void {
    const successors = this.evaluate ? this.evaluate(value) : [value];
    const word = value >> 5;
    const bit = 1 << value;
    this.work.evaluations++;
    this.known[word] |= bit;
    if (successors.length > 0) this.enabled[word] |= bit;
    if (successors.every((successor) => successor === value)) return;
    this.moves[word] |= bit;
    if (successors.includes(value)) this.staying.push(value);
    this.targets ??= new IntVector();
    this.targets.extend(value + 1, 0);
    this.targets.data[value] = successors.length === 1 ? successors[0] : ~(this.several.push(successors) - 1);
  }
}

const frontier = new Bits();
const found = new Bits();

/** Adds to a set all that the relations lead to from it. With `within`, it goes only through what that test passes. */
export function saturate(bits: Bits, steps: readonly Relation[], within?: Relation): Bits {
  frontier.clear().include(bits);
  while (frontier.length > 0) {
    found.clear();
    const occupied = frontier.occupied();
    for (const step of steps) step.movesInto(found, frontier, occupied);
    found.sift(bits.words, false);
    if (within !== undefined) found.sift(within.prepare(found).enabled, true);
    bits.include(found);
    frontier.clear().include(found);
  }
  return bits;
}
