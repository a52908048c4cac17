/** The sorts of a model's variables, locals and holes: the least that cover all that the spec assigns or compares. */

import type { Model } from "../../model/model.js";
import type { Definition, Expr, Local } from "../../semantics/ir.js";
import type { Type } from "../type.js";
import { annotationAt, sortOfType } from "./annotations.js";
import type { Flow } from "./flow.js";
import { Interpreter } from "./interpreter.js";
import { atomsWithin, join, joinAll, NOTHING, type Sort } from "./sort.js";

/** Sorts settle in a few rounds. Those that have not by then are good enough to guide a search. */
const MAX_ROUNDS = 12;
/** A type invariant tells of sorts even if the cfg does not check it. */
export const TYPE_INVARIANT = /Type_?(OK|Inv|Correct)/i;

export class ModelSorts {
  readonly locals = new Map<Local, Sort>();
  /** All that the sorts are inferred from. */
  readonly formulas: readonly Expr[];
  private readonly variables: Sort[];
  private readonly holes: Sort[] = [];
  private changed = false;
  private reader: Interpreter;

  constructor(private readonly model: Model) {
    const { behaviours, spec } = model;
    const claims = [model.invariants, model.initialProperties, model.actionProperties, model.temporalProperties];
    const typeInvariants = spec.scope.names().flatMap((name) => {
      const meaning = TYPE_INVARIANT.test(name) ? spec.scope.lookup(name) : undefined;
      return meaning?.kind === "definition" && meaning.definition.params.length === 0 ? [meaning.definition.body] : [];
    });
    this.formulas = [
      ...typeInvariants,
      ...(behaviours ? [behaviours.init, behaviours.next] : []),
      ...[...claims, model.constraints, model.actionConstraints].flat().map(({ expr }) => expr),
    ];
    this.variables = model.variables.map(() => NOTHING);
    this.reader = this.newReader();
    for (const { index, span } of model.variables) {
      const type = annotationAt(span);
      if (type) this.variables[index] = this.ofType(type);
    }
    this.settle();
  }

  variable(index: number): Sort {
    return this.variables[index];
  }

  /** The sort of what stands in a hole's place. */
  place(hole: number): Sort {
    return this.holes[hole] ?? NOTHING;
  }

  /** Takes into account that a hole gives values of this sort. */
  fill(hole: number, sort: Sort): void {
    if (join(this.place(hole), sort) === this.place(hole)) return;
    this.holes[hole] = join(this.place(hole), sort);
    this.settle();
  }

  of(expr: Expr): Sort {
    return this.reader.flow(expr).sort;
  }

  /** Those of the variables and the constants. */
  atoms(): string[] {
    const constants = this.model.spec.constants.map(({ body }) => this.of(body));
    return [...this.variables, ...constants].flatMap(atomsWithin);
  }

  /** The sort of a new expression. Nothing, if it gives some operator an operand of another sort than the spec does. */
  assess(expr: Expr): Sort | undefined {
    const { misfits } = this.reader;
    const { sort } = this.reader.flow(expr);
    return this.reader.misfits === misfits ? sort : undefined;
  }

  /** How ill a sort suits one parameter of an operator, whatever the others are given. */
  misfitsOf(definition: Definition, position: number, sort: Sort): number {
    const { misfits } = this.reader;
    this.reader.apply(
      definition,
      definition.params.map((_, i) => ({ sort: i === position ? sort : NOTHING })),
    );
    return this.reader.misfits - misfits;
  }

  /** A name such as NODE stands for the members of a constant that is annotated as Set(NODE), or is called Node or Nodes. */
  ofType(type: Type): Sort {
    const hasMembers = (constant: Definition, name: string) =>
      [name, `${name}S`].includes(constant.name.toUpperCase()) || annotationAt(constant.span)?.parts[0]?.name === name;
    return sortOfType(type, (name) => {
      const sets = this.model.spec.constants.filter((constant) => hasMembers(constant, name));
      return joinAll(sets.map(({ body }) => this.reader.flow(body).sort.element ?? NOTHING));
    });
  }

  private newReader(): Interpreter {
    return new Interpreter({
      variable: ({ index }) => ({ sort: this.variables[index] }),
      hole: () => ({ sort: NOTHING }),
      outer: (local) => this.locals.get(local) ?? NOTHING,
    });
  }

  /** Guesses come last, since what is read in one action is mostly written in full in another. */
  private settle(): void {
    for (const guessing of [false, true]) {
      this.changed = true;
      for (let round = 0; this.changed && round < MAX_ROUNDS; round++) {
        this.changed = false;
        const interpreter = new Interpreter(
          {
            variable: ({ index }) => this.cell(this.variables, index),
            hole: (index) => this.cell(this.holes, index),
            bind: (local, sort) => this.locals.set(local, join(this.locals.get(local) ?? NOTHING, sort)),
            outer: () => NOTHING,
          },
          guessing,
        );
        for (const formula of this.formulas) interpreter.condition(formula);
      }
    }
    this.reader = this.newReader();
  }

  private cell(sorts: Sort[], index: number): Flow {
    const learn = (learnt: Sort) => {
      const before = sorts[index] ?? NOTHING;
      sorts[index] = join(before, learnt);
      this.changed ||= sorts[index] !== before;
    };
    return { sort: sorts[index] ?? NOTHING, learn };
  }
}
