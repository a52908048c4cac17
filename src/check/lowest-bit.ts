/** The position of the lowest bit that is set in a word, which must not be zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}
