/** What can be said about one hole, as literals over its present classes. */
import type { Classes, Enumerator } from "../../enumerate/enumerator.js";
import type { Literal } from "../../sat/literal.js";
import type { Solver } from "../../sat/solver.js";
import type { Unary } from "../../sat/totalizer.js";
import { FALSE, TRUE, type Value } from "../../tla/values/value.js";
import type { Domains } from "./domains.js";

/** Up to this many values on one interpretation are said to exclude each other, pair by pair. */
const MAX_EXCLUSIVE = 8;

/**
 * The members of a hole's domain are its classes and perhaps, unless they are closed, the wildcard. That stands for
 * every term beyond them, so it has the frontier's size and may give any value. What cannot be satisfied even by
 * wildcards cannot be satisfied at all.
 */
export function memberCount({ terms, frontier }: Classes, wildcard: boolean): number {
  return terms.length + (wildcard && frontier !== Infinity ? 1 : 0);
}

export class HoleLiterals {
  readonly classes: Classes;
  /** By how much the hole's size exceeds that of its smallest term. */
  readonly excess: Unary;
  /** The hole is one of its classes. Nothing if it has no wildcard. */
  readonly enumerated: Literal | undefined;
  private readonly wildcard: number | undefined;
  private readonly members: Int32Array;
  private readonly byMembers = new Map<string, Literal>();
  /** By interpretation and value. */
  private readonly byValue: Map<Value, Literal>[] = [];

  constructor(
    private readonly hole: number,
    private readonly enumerator: Enumerator,
    private readonly count: number,
    private readonly target: { readonly solver: Solver; readonly domains: Domains; readonly truth: Literal },
  ) {
    this.classes = enumerator.classes;
    const { terms, frontier } = this.classes;
    this.wildcard = count > terms.length ? terms.length : undefined;
    this.members = new Int32Array((count + 31) >> 5);
    this.byMembers.set(this.members.join(), target.truth ^ 1);
    const sizeOf = (member: number) => (member === this.wildcard ? frontier : terms[member].size);
    this.excess = Array.from({ length: sizeOf(count - 1) - terms[0].size }, (_, excess) =>
      this.among((member) => sizeOf(member) > terms[0].size + excess),
    );
    this.enumerated = this.wildcard === undefined ? undefined : this.among((member) => member < terms.length);
  }

  gives(at: number, value: Value): Literal {
    if (value === FALSE && this.enumerator.alwaysBoolean) return this.gives(at, TRUE) ^ 1;
    this.byValue[at] ??= new Map();
    const others = this.byValue[at];
    const known = others.get(value);
    if (known !== undefined) return known;
    const column = this.enumerator.column(at);
    const members = this.members.fill(0);
    for (let member = 0; member < column.length; member++) {
      if (column[member] === value) members[member >> 5] |= 1 << member;
    }
    const literal = this.wildcard === undefined ? this.shared() : this.define(this.wildcard);
    if (this.wildcard !== undefined && others.size < MAX_EXCLUSIVE) {
      for (const other of others.values()) this.target.solver.addClause([literal ^ 1, other ^ 1]);
    }
    others.set(value, literal);
    return literal;
  }

  /** The hole is a member in this range, and with `total`, a class that cannot fail. */
  within(from: number, to: number, total: boolean): Literal {
    const { terms } = this.classes;
    return this.among((member) => member >= from && member < to && (!total || terms[member]?.total === true));
  }

  among(accepts: (member: number) => boolean): Literal {
    const members = this.members.fill(0);
    for (let member = this.count - 1; member >= 0; member--) {
      if (accepts(member)) members[member >> 5] |= 1 << member;
    }
    return this.shared();
  }

  /** Statements that no member tells apart are one variable, and so are their opposites. */
  private shared(): Literal {
    const { members } = this;
    const sign = members[0] & 1;
    if (sign === 1) {
      for (let word = 0; word < members.length; word++) members[word] = ~members[word];
      members[members.length - 1] &= -1 >>> (-this.count & 31);
    }
    const key = members.join();
    const literal = this.byMembers.get(key) ?? this.define(undefined);
    this.byMembers.set(key, literal);
    return literal ^ sign;
  }

  private define(either: number | undefined): Literal {
    const literal = this.target.solver.addVariable("essential");
    this.target.domains.define(literal, this.hole, this.members, either);
    return literal;
  }
}
