/** Unification that never fails: where two types disagree, both become `any`, and so do their parts. */
import { ANY, isFunction, isText, type Kind, type Shape, sameType, type Type } from "./type.js";

/** Deeper parts are read as `any`, which also ends types that contain themselves. */
const MAX_DEPTH = 5;
const NO_PARTS: readonly Cell[] = [];

/** A type that may still change. */
export class Cell {
  private parent?: Cell;

  constructor(private own: Shape<Cell>) {}

  static of(kind: Kind, ...parts: Cell[]): Cell {
    return new Cell({ kind, parts });
  }

  /** A copy, so that nothing which happens to it reaches other uses of the type. */
  static from(type: Type): Cell {
    return new Cell({ ...type, parts: type.parts.length === 0 ? NO_PARTS : type.parts.map(Cell.from) });
  }

  get shape(): Shape<Cell> {
    return this.root().own;
  }

  get kind(): Kind {
    return this.shape.kind;
  }

  read(depth = 0): Type {
    const { shape } = this;
    if (depth === MAX_DEPTH && shape.parts.length > 0) return ANY;
    return { ...shape, parts: shape.parts.map((part) => part.read(depth + 1)) };
  }

  /** Whether two of its values might be of kinds that cannot be compared. */
  isMixed(depth = 0): boolean {
    return this.kind === "any" || this.shape.parts.some((part) => depth === MAX_DEPTH || part.isMixed(depth + 1));
  }

  /** Makes the two one type. `onClash` hears of disagreements that no spec has on purpose. */
  unify(other: Cell, onClash?: () => void): void {
    const [a, b] = [this.root(), other.root()];
    if (a === b) return;
    const [left, right] = [a.own, b.own];
    b.parent = a;
    if (right.kind === "unknown") return;
    if (left.kind === "unknown") a.own = right;
    else if (isText(left.kind) && isText(right.kind)) a.own = left.name || right.kind === "string" ? left : right;
    else if (isFunction(left.kind) && isFunction(right.kind)) a.mergeFunctions(left, right, onClash);
    else if (left.kind === right.kind) left.parts[0]?.unify(right.parts[0], onClash);
    else {
      if (!goTogether(left, right) && !goTogether(right, left)) onClash?.();
      a.own = { kind: "any", parts: NO_PARTS };
      for (const part of [...left.parts, ...right.parts]) part.unify(Cell.of("any"));
    }
  }

  /** Tuples and records come in several shapes within one set, so what they hold is never a clash. */
  private mergeFunctions(left: Shape<Cell>, right: Shape<Cell>, onClash?: () => void): void {
    const [[key, ...values], [otherKey, ...otherValues]] = [left.parts, right.parts];
    const pairs: [Cell, Cell][] = [[key, otherKey]];
    if (left.fields && right.fields) {
      const fields = [...left.fields];
      right.fields.forEach((field, i) => {
        if (fields.includes(field)) pairs.push([values[fields.indexOf(field)], otherValues[i]]);
        else values[fields.push(field) - 1] = otherValues[i];
      });
      this.own = { kind: "record", parts: [key, ...values], fields };
    } else if (left.kind === right.kind && values.length === otherValues.length) {
      pairs.push(...values.map((value, i): [Cell, Cell] => [value, otherValues[i]]));
    } else {
      const [first, ...rest] = [...values, ...otherValues];
      pairs.push(...rest.map((value): [Cell, Cell] => [first, value]));
      const listed = [left, right].every(({ kind }) => kind === "tuple" || kind === "sequence");
      this.own = { kind: listed ? "sequence" : "function", parts: [key, first] };
    }
    const uniform = [left, right].every(({ kind }) => kind === "function" || kind === "sequence");
    for (const [a, b] of pairs) a.unify(b, uniform ? onClash : undefined);
  }

  private root(): Cell {
    let root: Cell = this;
    while (root.parent !== undefined) root = root.parent;
    if (root !== this) this.parent = root;
    return root;
  }
}

/** A model value can be compared with anything. Only a node beside a set is taken for a slip. */
function goTogether(a: Shape<Cell>, b: Shape<Cell>): boolean {
  return a.kind === "any" || (a.kind === "name" && (a.name === undefined || b.kind !== "set"));
}

/** A type for the values of both. It is `a` itself if that will do. */
export function joinTypes(a: Type, b: Type, onClash?: () => void): Type {
  if (b.kind === "unknown" || sameType(a, b)) return a;
  const cell = Cell.from(a);
  cell.unify(Cell.from(b), onClash);
  const joined = cell.read();
  return sameType(a, joined) ? a : joined;
}
