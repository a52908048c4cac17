/** What is left of a guard, an action or a property once the outer variables are fixed: a relation on inner values. */
import { IntVector, lowestBit } from "../int-vector.js";
import { Bits } from "./bitsets.js";

/** The values that one value is related to. A test gives the value itself, or none. */
export type Evaluate = (value: number) => readonly number[];

/** What the relations of one check have cost. */
export interface RelationWork {
  relations: number;
  evaluations: number;
}

const NONE: readonly number[] = [];

/** Where the values that move go. A relation shares this with those that only restrict it, which spares the cache. */
class Targets {
  /** By value: its one successor, or the complement of an index into `several`. */
  readonly of = new IntVector();
  readonly several: (readonly number[])[] = [];
  /** The values that move, and may also stay. */
  readonly staying: number[] = [];
}

/** A relation where a test holds. */
interface Restriction {
  readonly test: Relation;
  readonly sequel: Relation;
}

/** It is evaluated on a value only when a set with that value asks, and never again. */
export class Relation {
  /** The values that are related to some value, and to some other value. Valid where `prepare` has been. */
  enabled: Int32Array = new Int32Array(0);
  moves: Int32Array = this.enabled;
  private known: Int32Array = this.enabled;
  private readonly targets: Targets;
  private readonly sequels = new Map<Relation, Relation>();
  /** Unique within the check. */
  readonly id: number;

  /** Without a definition it is the identity. */
  constructor(
    readonly work: RelationWork,
    private readonly definition?: Evaluate | Restriction,
  ) {
    this.id = work.relations++;
    this.targets = typeof definition === "object" ? definition.sequel.targets : new Targets();
  }

  get isIdentity(): boolean {
    return this.definition === undefined;
  }

  /** This relation, which must be a test, and then another where the test holds. */
  followedBy(sequel: Relation): Relation {
    if (this.isIdentity) return sequel;
    let both = this.sequels.get(sequel);
    if (both === undefined) {
      both = new Relation(this.work, { test: this, sequel });
      this.sequels.set(sequel, both);
    }
    return both;
  }

  successors(value: number): readonly number[] {
    const word = value >> 5;
    const bit = 1 << value;
    this.prepareWord(word, bit);
    if ((this.moves[word] & bit) === 0) return this.enabled[word] & bit ? [value] : NONE;
    const target = this.targets.of.data[value];
    return target >= 0 ? [target] : this.targets.several[~target];
  }

  prepare(bits: Bits): this {
    this.reserve(bits.length);
    for (let i = 0; i < bits.length; i++)
      if ((bits.words[i] & ~this.known[i]) !== 0) this.prepareWord(i, bits.words[i]);
    return this;
  }

  /** Adds the successors of a set to another. */
  imageInto(target: Bits, source: Bits): void {
    this.movesInto(target, source, source.occupied(), target);
    for (let i = 0; i < source.length; i++) target.words[i] |= source.words[i] & this.enabled[i] & ~this.moves[i];
    target.length = Math.max(target.length, source.length);
    for (const value of this.targets.staying) {
      if (source.has(value) && (this.enabled[value >> 5] & (1 << value)) !== 0) target.add(value);
    }
  }

  /** Adds the successors that differ from the value they follow and are not in `except`. `occupied` is that of `source`. */
  movesInto(target: Bits, source: Bits, occupied: Int32Array, except: Bits): void {
    this.reserve(source.length);
    const { known, moves } = this;
    const { of, several } = this.targets;
    const { words } = source;
    for (let at = 0; at < occupied.length; at++) {
      const i = occupied[at];
      if ((words[i] & ~known[i]) !== 0) this.prepareWord(i, words[i]);
      for (let word = words[i] & moves[i]; word !== 0; word &= word - 1) {
        const value = (i << 5) + lowestBit(word);
        const next = of.data[value];
        if (next < 0) {
          for (const one of several[~next]) if (one !== value && !except.has(one)) target.add(one);
        } else if (!except.has(next)) {
          target.add(next);
        }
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

  /** Learns the relation on the values of one word of a set. */
  private prepareWord(i: number, values: number): void {
    this.reserve(i + 1);
    const { definition } = this;
    const open = values & ~this.known[i];
    if (open === 0) return;
    if (definition === undefined) {
      this.enabled[i] |= open;
    } else if (typeof definition === "function") {
      for (let word = open; word !== 0; word &= word - 1) this.learn((i << 5) + lowestBit(word), definition);
    } else {
      const { test, sequel } = definition;
      test.prepareWord(i, open);
      const passed = open & test.enabled[i];
      sequel.prepareWord(i, passed);
      this.enabled[i] |= passed & sequel.enabled[i];
      this.moves[i] |= passed & sequel.moves[i];
    }
    this.known[i] |= open;
  }

  private learn(value: number, evaluate: Evaluate): void {
    const successors = evaluate(value);
    const { of, several, staying } = this.targets;
    this.work.evaluations++;
    if (successors.length > 0) this.enabled[value >> 5] |= 1 << value;
    if (successors.every((successor) => successor === value)) return;
    this.moves[value >> 5] |= 1 << value;
    if (successors.includes(value)) staying.push(value);
    of.extend(value + 1, 0);
    of.data[value] = successors.length === 1 ? successors[0] : ~(several.push(successors) - 1);
  }
}

const found = new Bits();

/**
 * Adds to a set all that the relations lead to from `frontier`, a part of it, which is used up. With `within`, it goes
 * only through what that test passes.
 */
export function saturate(bits: Bits, frontier: Bits, steps: readonly Relation[], within?: Relation): Bits {
  while (frontier.length > 0) {
    found.clear();
    const occupied = frontier.occupied();
    for (const step of steps) step.movesInto(found, frontier, occupied, bits);
    if (within !== undefined) found.sift(within.prepare(found).enabled, true);
    bits.include(found);
    frontier.clear().include(found);
  }
  return bits;
}
