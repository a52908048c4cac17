/**
 * The official translator takes the algorithm's checksum after it has translated, which changes the tree: at the end of each
 * inner block of a step, a jump has become the assignments that it stands for. This makes the same tree.
 */

import type { Name } from "../syntax/ast.js";
import {
  type Assignment,
  type Block,
  beforeLabel,
  blocksOf,
  labelsIn,
  type Phrase,
  type Routine,
  type Statement,
} from "./ast.js";
import type { Names } from "./names.js";
import { DEFAULT_VALUE } from "./steps.js";

export class Leftovers {
  constructor(
    private readonly names: Names,
    private readonly routine: Routine,
    private readonly hasPc: boolean,
  ) {}

  /** A block of whole steps, after which control goes to `next`. */
  steps(block: Block, next: string): Block {
    return block.map((statement, i) => {
      const following = this.firstLabel(block.slice(i + 1)) ?? next;
      if (statement.kind === "while")
        return { ...statement, blocks: [this.steps(statement.blocks[0], this.firstLabel([statement]) as string)] };
      const isLast = block[i + 1]?.label !== undefined || i + 1 === block.length;
      return isLast ? this.inside(statement, following, true).statement : statement;
    });
  }

  private firstLabel(block: Block): string | undefined {
    const label = block.find((it) => it.label)?.label;
    return label && this.names.label(label, this.routine);
  }

  /** `goesOn`: it has not said where control goes. */
  private inside(statement: Statement, next: string, isOutermost = false): { statement: Statement; goesOn: boolean } {
    if (!("blocks" in statement)) return { statement, goesOn: this.hasPc };
    const hasLabels = labelsIn(statement.blocks.flat()).length > 0;
    const parts = statement.blocks.map((block) => {
      const [first, rest] = beforeLabel(block);
      const target = this.firstLabel(rest) ?? next;
      const isLeft = isOutermost && hasLabels && first.length === 0;
      return {
        ...(isLeft ? { block: first, goesOn: false } : this.ending(first, target)),
        target,
        rest: this.steps(rest, next),
      };
    });
    const goesOn = !hasLabels && parts.every((it) => it.goesOn);
    const blocks = parts.map((it) => [
      ...it.block,
      ...(it.goesOn && !goesOn ? [this.jump(it.target)] : []),
      ...it.rest,
    ]);
    return { statement: { ...statement, blocks }, goesOn };
  }

  private ending(block: Block, next: string): { block: Block; goesOn: boolean } {
    const [before, last] = [block.slice(0, -1), block.at(-1)];
    if (last === undefined) return { block, goesOn: this.hasPc };
    if (last.kind === "goto")
      return { block: [...before, this.jump(this.names.label(last.to, this.routine))], goesOn: false };
    if (last.kind === "call") return { block: [...before, ...this.call(last, next)], goesOn: false };
    if (last.kind === "return") {
      const restored = ["pc", ...this.frameOf(this.routine)].map((it) => this.set(it, this.saved(it)));
      return {
        block: [
          ...before,
          ...[...restored, this.set("stack", this.phrase("Tail ( stack )"))].map((it) => this.assign(it)),
        ],
        goesOn: false,
      };
    }
    const { statement, goesOn } = this.inside(last, next);
    const blocks = blocksOf(statement).map((it) => beforeLabel(it)[0]);
    return { block: [...before, "blocks" in statement ? { ...statement, blocks } : statement], goesOn };
  }

  private call({ name, args, after }: Statement & { kind: "call" }, next: string): Block {
    const { names, routine } = this;
    const callee = names.procedure(name);
    const isTail = after === "return";
    const back = isTail ? "Head ( stack ) . pc" : `"${after ? names.label(after as Name, routine) : next}"`;
    const fields = [
      `procedure |-> "${names.declared(callee)}"`,
      `pc |-> ${back}`,
      ...this.frameOf(callee).map((it) => `${it} |-> ${it}`),
    ];
    const pushed = this.set(
      "stack",
      this.phrase(`<< [ ${fields.join(" ,\n")} ] >>\n\\o ${isTail ? "Tail ( stack )" : "stack"}`),
    );
    const dropped = isTail
      ? routine.variables.map((it) => names.declared(it)).map((it) => this.set(it, this.saved(it)))
      : [];
    const passed = callee.params.map((it, i) => this.set(names.declared(it), args[i]));
    const first = isTail && callee === routine ? passed : [...dropped, pushed, ...passed];
    return [
      ...(first.length > 0 ? [this.assign(...first)] : []),
      ...callee.variables.map((it) =>
        this.assign(this.set(names.declared(it), it.value ?? this.phrase(DEFAULT_VALUE))),
      ),
      this.jump(names.label(labelsIn(callee.body)[0], callee)),
    ];
  }

  private frameOf({ variables, params }: Routine): string[] {
    return [...variables, ...params].map((it) => this.names.declared(it));
  }

  private saved(field: string): Phrase {
    return this.phrase(`Head ( stack ) . ${field}`);
  }

  private jump(label: string): Statement {
    return this.assign(this.set("pc", this.phrase(`"${label}"`)));
  }

  private set(variable: string, value: Phrase): Assignment {
    return { target: this.phrase(variable), value };
  }

  private assign(...assignments: Assignment[]): Statement {
    return { kind: "assign", assignments, span: this.routine.name.span };
  }

  /** As one word, which the dump cuts up again. */
  private phrase(text: string): Phrase {
    return { words: [{ text, span: this.routine.name.span, line: 0, column: 0, isName: false }], isLoose: false };
  }
}
