/** The valuations of the inner variables, numbered as they appear. */
import { UNSET } from "../../tla/values/value.js";
import { StateStore } from "../explicit/state-store.js";
import { IntVector, lowestBit } from "../int-vector.js";
import type { Group } from "../symmetry/group.js";
import { type Bits, MAX_INNER_VALUES } from "./bitsets.js";
import { NotApplicable } from "./split.js";

export class InnerValues {
  private readonly buffer: Int32Array;
  private readonly store: StateStore;
  /** By member of the group and value: its image, or -1 until that is needed. */
  private readonly images: IntVector[] = [];

  constructor(
    private readonly variables: readonly number[],
    private readonly group: Group,
  ) {
    this.buffer = new Int32Array(variables.length);
    this.store = new StateStore(this.buffer);
  }

  get size(): number {
    return this.store.size;
  }

  /** The number of the inner part of a state. */
  numberOf(state: ArrayLike<number>): number {
    const { variables, buffer } = this;
    for (let i = 0; i < variables.length; i++) buffer[i] = state[variables[i]];
    if (buffer.includes(UNSET)) throw new NotApplicable("an action leaves a variable unassigned");
    return this.add();
  }

  private add(): number {
    const value = this.store.add(-1);
    if (value >= MAX_INNER_VALUES) throw new NotApplicable("the inner variables take too many values");
    return value;
  }

  load(value: number, state: Int32Array): void {
    const { variables, buffer } = this;
    this.store.load(value, buffer);
    for (let i = 0; i < variables.length; i++) state[variables[i]] = buffer[i];
  }

  image(value: number, member: number): number {
    const images = this.imagesUnder(member);
    if (images[value] < 0) {
      const { buffer } = this;
      this.store.load(value, buffer);
      for (let i = 0; i < buffer.length; i++) buffer[i] = this.group.image(buffer[i], member);
      images[value] = this.add();
    }
    return images[value];
  }

  private imagesUnder(member: number): Int32Array {
    this.images[member] ??= new IntVector();
    this.images[member].extend(this.size, -1);
    return this.images[member].data;
  }

  /** Adds the image of a set to another. */
  permuteInto(target: Bits, source: Bits, member: number): void {
    let images = this.imagesUnder(member);
    const into = target.words;
    for (let i = 0; i < source.length; i++) {
      for (let word = source.words[i]; word !== 0; word &= word - 1) {
        const value = (i << 5) + lowestBit(word);
        let image = images[value];
        if (image < 0) {
          image = this.image(value, member);
          images = this.imagesUnder(member);
        }
        into[image >> 5] |= 1 << image;
      }
    }
    target.length = (this.size + 31) >> 5;
    target.trim();
  }
}
