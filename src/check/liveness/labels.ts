/** Sets of small numbers, each stored once, so that a state or an edge carries a single integer. 0 is the empty set. */
export class Labels {
  /** By label: its members as bits. */
  readonly bits: bigint[] = [0n];
  private readonly numbers = new Map([[0n, 0]]);
  private readonly unions: number[][] = [[]];

  of(bits: bigint): number {
    let label = this.numbers.get(bits);
    if (label === undefined) {
      label = this.bits.push(bits) - 1;
      this.numbers.set(bits, label);
      this.unions.push([]);
    }
    return label;
  }

  union(a: number, b: number): number {
    if (a === 0 || a === b) return b;
    if (b === 0) return a;
    const row = this.unions[a];
    row[b] ??= this.of(this.bits[a] | this.bits[b]);
    return row[b];
  }
}
