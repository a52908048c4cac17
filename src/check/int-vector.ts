/** A list of 32-bit integers that grows, outside the JavaScript heap. */
export class IntVector {
  /** Replaced when the list grows. What lies past `length` is unspecified. */
  data = new Int32Array(256);
  length = 0;

  push(item: number): void {
    if (this.length === this.data.length) this.reserve(1);
    this.data[this.length++] = item;
  }

  /** Makes room for `count` more items. */
  reserve(count: number): void {
    if (this.length + count <= this.data.length) return;
    const larger = new Int32Array(Math.max(2 * this.data.length, this.length + count));
    larger.set(this.data.subarray(0, this.length));
    this.data = larger;
  }

  /** Lengthens the list to `length`, if it is shorter, with copies of `item`. */
  extend(length: number, item: number): void {
    if (length <= this.length) return;
    this.reserve(length - this.length);
    this.data.fill(item, this.length, length);
    this.length = length;
  }
}

/** The position of the lowest bit that is set in a word, which must not be zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function countBits(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
