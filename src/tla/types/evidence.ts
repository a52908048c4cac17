/** What inference learns besides types: where an evaluation might fail, and what is certainly wrong. */
import type { Span } from "../source.js";
import { isFunction, isOpen, type Kind, type Shape, type Type } from "./type.js";
import { Cell } from "./unifier.js";

/** An operand whose type is `found`, where one like `wanted` is needed. */
export interface Clash {
  readonly span: Span;
  readonly wanted: Type;
  readonly found: Type;
}

/** An expression's type, and its place. */
export interface Typed {
  readonly cell: Cell;
  readonly span: Span;
}

const ALWAYS = () => true;

export class Evidence {
  /** Each says, once all types are settled, whether one operation might fail. */
  readonly risks: (() => boolean)[] = [];
  /** The first one met while `strict`. */
  clash?: Clash;
  private waiting: { target: Cell; use: () => void }[] = [];

  constructor(public strict: boolean) {}

  mayFail(when: () => boolean = ALWAYS): void {
    this.risks.push(when);
  }

  /** The values are compared, with each other or with others of their type. */
  compared(cell: Cell): Cell {
    this.mayFail(() => cell.isMixed());
    return cell;
  }

  /** The operand holds values of the type `wanted`, or is compared with them. */
  agree(wanted: Cell, { cell, span }: Typed): Cell {
    const clash = this.strict && this.clash === undefined && { span, wanted: wanted.read(), found: cell.read() };
    wanted.unify(cell, () => {
      if (clash) this.clash = clash;
    });
    return wanted;
  }

  /** An operator takes only this kind of operand. Returns the parts. */
  expect({ cell, span }: Typed, kind: Kind, ...parts: Cell[]): readonly Cell[] {
    const wanted = Cell.of(kind, ...parts);
    const fits = isOpen(cell.kind) || cell.kind === kind || (isFunction(cell.kind) && isFunction(kind));
    if (this.strict && !fits) this.clash ??= { span, wanted: wanted.read(), found: cell.read() };
    cell.unify(wanted);
    this.mayFail(() => cell.kind !== kind);
    return parts;
  }

  elementOf(set: Typed): Cell {
    return this.expect(set, "set", Cell.of("unknown"))[0];
  }

  itemOf(sequence: Typed): Cell {
    return this.expect(sequence, "sequence", Cell.of("integer"), Cell.of("unknown"))[1];
  }

  /** A part of a function. It is picked only once the kind of function is known, as `t[1]` fits several. */
  partOf(target: Typed, pick: (shape: Shape<Cell>) => Cell | undefined): Cell {
    const result = Cell.of("unknown");
    const { cell } = target;
    const use = () => {
      const picked = isFunction(cell.kind) ? pick(cell.shape) : undefined;
      result.unify(picked ?? this.expect(target, "function", Cell.of("unknown"), Cell.of("unknown"))[1]);
    };
    if (cell.kind === "unknown") this.waiting.push({ target: cell, use });
    else use();
    return result;
  }

  /** Picks the parts of the functions whose kind has become known. */
  settle(): void {
    for (;;) {
      const ready = this.waiting.filter(({ target }) => target.kind !== "unknown");
      if (ready.length === 0) return;
      this.waiting = this.waiting.filter(({ target }) => target.kind === "unknown");
      for (const { use } of ready) use();
    }
  }
}
