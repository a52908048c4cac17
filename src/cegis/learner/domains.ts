/**
 * The theory that ties literals to classes. A literal of a hole allows a set of its classes, and the hole's domain is
 * what all its true literals allow. There is no variable per class: sets are bitsets, end to end in typed arrays.
 */
import { lowestBit } from "../../check/int-vector.js";
import type { Clause, Literal } from "../../sat/literal.js";
import { withRoom } from "../../sat/room.js";
import type { Theory } from "../../sat/solver.js";
import { THEORY, type Trail } from "../../sat/trail.js";

class Domain {
  readonly words: number;
  /** The positive literal of each variable. Variable i allows mask 2i when true, and mask 2i + 1 when false. */
  readonly literals: Literal[] = [];
  masks: Int32Array = new Int32Array(0);
  /** The whole domain, and then what was left after each literal of `narrowers`. */
  history: Int32Array;
  readonly narrowers: Literal[] = [];
  /** It may imply literals that are not yet assigned. */
  changed = false;
  /** Room for a bitset, or a list of its words. */
  readonly scratch: Int32Array;

  constructor(size: number) {
    this.words = (size + 31) >> 5;
    this.history = new Int32Array(this.words).fill(-1);
    this.history[this.words - 1] = -1 >>> (-size & 31);
    this.scratch = new Int32Array(this.words);
  }

  /** Where the present domain starts in `history`. */
  get top(): number {
    return this.narrowers.length * this.words;
  }
}

export class Domains implements Theory {
  private readonly domains: Domain[];
  /** By variable. */
  private readonly owners: (Domain | undefined)[] = [];
  private readonly ranks: number[] = [];
  /** Each narrowing: its place on the trail, and the domain. */
  private readonly positions: number[] = [];
  private readonly narrowed: Domain[] = [];
  private seen = 0;

  /** By hole: how many members its domain has. */
  constructor(sizes: readonly number[]) {
    this.domains = sizes.map((size) => new Domain(size));
  }

  get bytes(): number {
    return this.domains.reduce((sum, { masks, history }) => sum + masks.byteLength + history.byteLength, 0);
  }

  /** Makes a new variable say that the hole is in `members`. Member `either`, if given, fits both of its values. */
  define(literal: Literal, hole: number, members: Int32Array, either?: number): void {
    const domain = this.domains[hole];
    const { words } = domain;
    while (this.owners.length < literal >> 1) {
      this.owners.push(undefined);
      this.ranks.push(0);
    }
    const rank = domain.literals.push(literal) - 1;
    this.owners.push(domain);
    this.ranks.push(rank);
    const start = 2 * rank * words;
    domain.masks = withRoom(domain.masks, start + 2 * words);
    for (let word = 0; word < words; word++) {
      const both = either !== undefined && either >> 5 === word ? 1 << either : 0;
      domain.masks[start + word] = members[word] | both;
      domain.masks[start + words + word] = ~members[word] | both;
    }
    domain.changed = true;
  }

  /** The first member left in a hole's domain. */
  first(hole: number): number {
    return firstMember(this.domains[hole]);
  }

  prefer(variable: number): Literal | undefined {
    const domain = this.owners[variable];
    if (domain === undefined) return undefined;
    const member = firstMember(domain);
    const whenFalse = this.maskOf(2 * variable + 1, domain);
    return 2 * variable + ((domain.masks[whenFalse + (member >> 5)] >>> member) & 1);
  }

  propagate(trail: Trail): Clause | undefined {
    const { literals, reasons } = trail;
    for (; this.seen < literals.length; this.seen++) {
      const literal = literals[this.seen];
      const domain = this.owners[literal >> 1];
      if (domain === undefined || reasons[literal >> 1] === THEORY || this.narrow(domain, literal)) continue;
      return [literal ^ 1, ...this.explain(literal ^ 1)];
    }
    for (const domain of this.domains) if (domain.changed) assignImplied(domain, trail);
    this.seen = literals.length;
    return undefined;
  }

  /** Goes back through the narrowings, and takes only those without which a member against the literal is left. */
  explain(literal: Literal): Clause {
    const domain = this.owners[literal >> 1] as Domain;
    const { words, masks, history, narrowers, scratch: against } = domain;
    const start = this.maskOf(literal ^ 1, domain);
    for (let word = 0; word < words; word++) against[word] = masks[start + word];
    const clause: Literal[] = [];
    for (let step = narrowers.length - 1; step >= 0; step--) {
      let word = 0;
      while (word < words && (history[step * words + word] & against[word]) === 0) word++;
      if (word === words) continue;
      clause.push(narrowers[step] ^ 1);
      const mask = this.maskOf(narrowers[step], domain);
      for (word = 0; word < words; word++) against[word] &= masks[mask + word];
    }
    return clause;
  }

  backtrack(length: number): void {
    this.seen = Math.min(this.seen, length);
    while (this.positions.length > 0 && this.positions[this.positions.length - 1] >= length) {
      this.positions.pop();
      this.narrowed.pop()?.narrowers.pop();
    }
  }

  private maskOf(literal: Literal, domain: Domain): number {
    return (2 * this.ranks[literal >> 1] + (literal & 1)) * domain.words;
  }

  /** False, with nothing changed, if the literal would leave the domain empty. */
  private narrow(domain: Domain, literal: Literal): boolean {
    const { words, masks, top } = domain;
    domain.history = withRoom(domain.history, top + 2 * words);
    const { history } = domain;
    const mask = this.maskOf(literal, domain);
    let left = 0;
    let lost = 0;
    for (let word = 0; word < words; word++) {
      const kept = history[top + word] & masks[mask + word];
      history[top + words + word] = kept;
      left |= kept;
      lost |= kept ^ history[top + word];
    }
    if (left === 0) return false;
    if (lost !== 0) {
      domain.narrowers.push(literal);
      domain.changed = true;
      this.positions.push(this.seen);
      this.narrowed.push(domain);
    }
    return true;
  }
}

/** Domains soon become sparse, so only their words that are not zero are compared with the masks. */
function assignImplied(domain: Domain, trail: Trail): void {
  const { words, masks, history, literals, top, scratch: occupied } = domain;
  const { values } = trail;
  let count = 0;
  for (let word = 0; word < words; word++) if (history[top + word] !== 0) occupied[count++] = word;
  for (let rank = 0; rank < literals.length; rank++) {
    if (values[literals[rank]] !== 0) continue;
    const mask = 2 * rank * words;
    let whenTrue = 0;
    let whenFalse = 0;
    for (let i = 0; i < count && (whenTrue === 0 || whenFalse === 0); i++) {
      const word = occupied[i];
      whenTrue |= history[top + word] & masks[mask + word];
      whenFalse |= history[top + word] & masks[mask + words + word];
    }
    if (whenTrue === 0) trail.assign(literals[rank] ^ 1, THEORY);
    else if (whenFalse === 0) trail.assign(literals[rank], THEORY);
  }
  domain.changed = false;
}

function firstMember({ history, top }: Domain): number {
  let word = 0;
  while (history[top + word] === 0) word++;
  const bits = history[top + word];
  return 32 * word + lowestBit(bits);
}
