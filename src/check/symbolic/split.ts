/**
 * Divides the variables into outer ones, whose values are visited one by one, and inner ones, whose values are kept in
 * sets. A split is legal if no conjunct that assigns an outer variable reads or assigns an inner one.
 */

import type { Conjunct } from "../../tla/actions/conjuncts.js";
import type { StateStore } from "../explicit/state-store.js";

export interface Split {
  /** As bits by index. */
  readonly innerBits: bigint;
  readonly inner: readonly number[];
  readonly outer: readonly number[];
}

const MAX_SPLITS = 64;
const MAX_SAMPLE = 400_000;
/** A split is used only if it promises to divide the work by this much. */
const MIN_GAIN = 2;
/** The price of an inner value, in outer states. Each one is evaluated once for every variant of every action. */
const INNER_PRICE = 8;

/** The legal splits that are made of whole `seeds`, each a set of variables that are to be inner together. */
export function legalSplits(conjuncts: readonly Conjunct[], seeds: readonly bigint[], width: number): Split[] {
  const indices = Array.from({ length: width }, (_, index) => index);
  const everything = (1n << BigInt(width)) - 1n;
  const closure = (bits: bigint): bigint => {
    const larger = conjuncts.reduce(
      (sofar, { reads, writes }) => ((reads | writes) & sofar ? sofar | writes : sofar),
      bits,
    );
    return larger === bits ? bits : closure(larger);
  };
  const smallest = new Set(seeds.map((seed) => closure(seed) & everything));
  const found = new Set(smallest);
  for (const bits of found) for (const more of smallest) if (found.size < MAX_SPLITS) found.add(bits | more);
  found.delete(0n);
  found.delete(everything);
  return [...found].map((innerBits) => {
    const isInner = (index: number) => ((innerBits >> BigInt(index)) & 1n) === 1n;
    return { innerBits, inner: indices.filter(isInner), outer: indices.filter((index) => !isInner(index)) };
  });
}

export interface RatedSplit {
  readonly split: Split;
  readonly innerValues: number;
  readonly promising: boolean;
}

/** Best first: by how few outer and inner values they make out of the states found so far. */
export function rateSplits(splits: readonly Split[], store: StateStore, width: number): RatedSplit[] {
  const size = Math.min(store.size, MAX_SAMPLE);
  const state = new Int32Array(width);
  const hashes = Array.from(state, () => new Int32Array(size));
  for (let i = 0; i < size; i++) {
    store.load(i, state);
    for (let index = 0; index < width; index++) {
      const hash = Math.imul(state[index] + (index << 24), 0x9e3779b1);
      hashes[index][i] = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    }
  }
  const distinct = (variables: readonly number[]) => countDistinct(variables.map((index) => hashes[index]));
  const rated = splits.map((split) => {
    const innerValues = distinct(split.inner);
    const cost = distinct(split.outer) + INNER_PRICE * innerValues;
    return { split, innerValues, cost, promising: cost * MIN_GAIN <= size };
  });
  return rated.sort((a, b) => a.cost - b.cost);
}

/** Estimates the distinct rows of some columns of hashes by the buckets that their sums fall in. */
function countDistinct(columns: readonly Int32Array[]): number {
  const shift = Math.clz32(4 * columns[0].length);
  const buckets = new Uint8Array(2 ** (32 - shift));
  let count = 0;
  for (let row = 0; row < columns[0].length; row++) {
    let sum = 0;
    for (let i = 0; i < columns.length; i++) sum = (sum + columns[i][row]) | 0;
    count += 1 - buckets[sum >>> shift];
    buckets[sum >>> shift] = 1;
  }
  return count;
}

/** The set checker cannot decide this model. That says nothing about the model: the explicit search goes on. */
export class NotApplicable {
  constructor(readonly reason: string) {}
}
