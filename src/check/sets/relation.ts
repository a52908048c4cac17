/** What is left of a guard, an action or a property once the outer variables are fixed: a relation on inner values. */
import { IntVector } from "../int-vector.js";
import { Bits, lowestBit } from "./bitsets.js";

/** The values that one value is related to. A test gives the value itself, or none. */
export type Evaluate = (value: number) => readonly number[];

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
  private readonly sequels = new Map<Relation, Relation>();

  /** Without `evaluate` it is the identity. */
  constructor(private readonly evaluate?: Evaluate) {}

  get isIdentity(): boolean {
    return this.evaluate === undefined;
  }

  /** This relation, which must be a test, and then another where the test holds. */
  followedBy(sequel: Relation): Relation {
    if (this.isIdentity) return sequel;
    let both = this.sequels.get(sequel);
    if (both === undefined) {
      both = new Relation((value) => (this.successors(value).length > 0 ? sequel.successors(value) : NONE));
      this.sequels.set(sequel, both);
    }
    return both;
  }

  successors(value: number): readonly number[] {
    const [word, bit] = [value >> 5, 1 << value];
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

  /** Adds the successors of a set to another: all of them, or only those that differ from the value they follow. */
  imageInto(target: Bits, source: Bits, onlyMoves: boolean): void {
    const { enabled, moves, targets, several } = this.prepare(source);
    for (let i = 0; i < source.length; i++) {
      if (!onlyMoves) target.words[i] |= source.words[i] & enabled[i] & ~moves[i];
      for (let word = source.words[i] & moves[i]; word !== 0; word &= word - 1) {
        const value = (i << 5) + lowestBit(word);
        const next = (targets as IntVector).data[value];
        if (next >= 0) target.add(next);
        else for (const one of several[~next]) if (one !== value || !onlyMoves) target.add(one);
      }
    }
    if (!onlyMoves) target.length = Math.max(target.length, source.length);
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
    const [word, bit] = [value >> 5, 1 << value];
    this.known[word] |= bit;
    if (successors.length > 0) this.enabled[word] |= bit;
    if (successors.every((successor) => successor === value)) return;
    this.moves[word] |= bit;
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
    for (const step of steps) step.imageInto(found, frontier, true);
    found.sift(bits.words, false);
    if (within !== undefined) found.sift(within.prepare(found).enabled, true);
    bits.include(found);
    frontier.clear().include(found);
  }
  return bits;
}
