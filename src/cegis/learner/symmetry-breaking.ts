/** Finds holes that the constraints treat alike, so that their terms need be tried in one order only. */
import type { Atom, Constraint } from "../constraint.js";

/** The term of `first` comes no later among the classes than that of `second`. */
export interface Order {
  readonly first: number;
  readonly second: number;
  /** It is about terms that cannot fail, and no others. */
  readonly totalOnly: boolean;
}

export class SymmetryBreaking {
  /** Stays the same object for as long as its content is the same. */
  orders: readonly Order[];
  /** Swapping the terms of two holes in a group keeps the truth of every constraint so far. */
  private groups: readonly (readonly number[])[];
  private readonly seen = new WeakSet<Constraint>();

  /** Each of `alike` is the holes of one grammar. See `SpaceOptions` for `interchangeable`. */
  constructor(
    alike: readonly (readonly number[])[],
    private readonly interchangeable: readonly (readonly number[])[],
    private readonly intern: (atom: Atom) => number,
  ) {
    this.groups = alike.filter((group) => group.length > 1);
    this.orders = this.currentOrders();
  }

  /** Holes stay together if each junction has the same atoms of both among its operands. */
  see(constraint: Constraint): void {
    if (this.groups.length === 0 || this.seen.has(constraint)) return;
    this.seen.add(constraint);
    if (constraint.kind === "not") {
      this.see(constraint.operand);
      return;
    }
    const atoms: Atom[] = [];
    for (const operand of constraint.kind === "atom" ? [constraint] : constraint.operands) {
      if (operand.kind !== "atom") this.see(operand);
      // The steps of a route cannot trade places.
      else if (constraint.kind === "route") this.split([operand]);
      else atoms.push(operand);
    }
    if (atoms.length > 0) this.split(atoms);
  }

  private split(atoms: readonly Atom[]): void {
    if (this.groups.every((group) => group.every((hole) => this.alike(atoms, group[0], hole)))) return;
    const parts = (group: readonly number[]): (readonly number[])[] => {
      if (group.length < 2) return [];
      const same = group.filter((hole) => this.alike(atoms, group[0], hole));
      return [same, ...parts(group.filter((hole) => !same.includes(hole)))];
    };
    this.groups = this.groups.flatMap(parts).filter((group) => group.length > 1);
    this.orders = this.currentOrders();
  }

  private alike(atoms: readonly Atom[], first: number, second: number): boolean {
    if (first === second) return true;
    const [left, right] = [first, second].map((hole) => atoms.filter((atom) => atom.hole === hole));
    const same = (atom: Atom, i: number) =>
      atom.value === right[i].value && this.intern(atom) === this.intern(right[i]);
    return left.length === right.length && left.every(same);
  }

  /** One kind of swap keeps the constraints and the other keeps the behaviours, so the two are never mixed. */
  private currentOrders(): Order[] {
    const { groups, interchangeable } = this;
    const totalOnly = !interchangeable.every((run) => groups.some((group) => run.every((it) => group.includes(it))));
    return (totalOnly ? interchangeable : groups).flatMap((group) =>
      group.slice(1).map((second, index) => ({ first: group[index], second, totalOnly })),
    );
  }
}
