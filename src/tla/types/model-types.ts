/** The types of a model's variables, locals and holes: the least that cover all that the spec assigns or compares. */

import { BEHAVIOUR_ROLES, CLAIM_ROLES, CONSTRAINT_ROLES, expressionsOf } from "../model/formulas.js";
import type { Model } from "../model/model.js";
import type { Definition, Expr, Local } from "../semantics/ir.js";
import type { Clash, TypeFlow } from "./flow.js";
import { Inference } from "./inference.js";
import { annotationAt, formatType, type Notation, typeOfNotation } from "./notation.js";
import { ANY, includes, joinAll, NOTHING, namesKey, partsOf, type Type, union } from "./type.js";

/** The types of the models in the public corpus settle within half as many rounds. Those that do not prove nothing. */
const MAX_ROUNDS = 24;

/** A type invariant tells of types even if the cfg does not check it. */
export const TYPE_INVARIANT = /Type_?(OK|Inv|Correct)/i;

/** What is known of a local or an expression. */
export interface Known {
  readonly type: Type;
  /** It is proved to have a value. */
  readonly total: boolean;
}

export interface Assessment extends Known {
  /** No operator gets an operand of another type than the spec gives it. */
  readonly fits: boolean;
  readonly clash?: Clash;
  /** By the index of each hole in the expression: its arguments. */
  readonly given: readonly (readonly Known[] | undefined)[];
  /** Whether a quantifier inside the expression is proved not to fail. */
  isTotal(quantifier: Expr): boolean;
}

/**
 * Every value that a variable can take has its type, provided that `isSound`, and that `fill` was told of all that the holes
 * give. It never refuses a spec: what it cannot type is `any`.
 */
export class ModelTypes {
  /** Over all calls of their definitions. */
  readonly locals = new Map<Local, Type>();
  /** All that the types are inferred from. */
  readonly formulas: readonly Expr[];
  /** False if the inference stopped at a limit, so that its types are only guesses. */
  isSound = true;
  private readonly variables: Type[];
  private readonly holes: Type[] = [];
  private readonly holeArguments: Known[][] = [];
  private changes = 0;
  /** It keeps the types of calls from one expression to the next. */
  private reader: Inference;
  private scene: { locals?: ReadonlyMap<Local, Known>; holes?: readonly Type[]; given: Known[][] } = { given: [] };

  constructor(private readonly model: Model) {
    const { scope } = model.spec;
    const typeInvariants = scope.names().flatMap((name) => {
      const meaning = TYPE_INVARIANT.test(name) ? scope.lookup(name) : undefined;
      return meaning?.kind === "definition" && meaning.definition.params.length === 0 ? [meaning.definition.body] : [];
    });
    this.formulas = [
      ...typeInvariants,
      ...expressionsOf(model, [...BEHAVIOUR_ROLES, ...CLAIM_ROLES, ...CONSTRAINT_ROLES]),
    ];
    this.variables = model.variables.map(() => NOTHING);
    this.reader = this.newReader();
    for (const { index, span } of model.variables) {
      const annotation = annotationAt(span);
      if (annotation) this.variables[index] = this.ofNotation(annotation);
    }
    this.settle();
  }

  variable(index: number): Type {
    return this.variables[index];
  }

  /** The type of what stands in a hole's place. */
  place(hole: number): Type {
    return this.holes[hole] ?? NOTHING;
  }

  /** What is known of an argument, over all evaluations of these holes. */
  argument(holes: readonly number[], position: number): Known {
    return holes.reduce((sofar, hole) => joinKnown(sofar, this.holeArguments[hole]?.[position]), UNSEEN);
  }

  /** Takes into account that holes give values of these types, which may widen every other type. */
  fill(types: Iterable<readonly [hole: number, type: Type]>): void {
    const { changes } = this;
    for (const [hole, type] of types) this.cell(this.holes, hole).learn?.(type);
    if (this.changes > changes) this.settle();
  }

  /** The type of any node of the model, or of a new expression over its locals. */
  of(expr: Expr): Type {
    return this.reader.flow(expr).type;
  }

  /** Types an expression, which changes none of the model's types. `holes` has the types of the holes in it. */
  assess(expr: Expr, locals?: ReadonlyMap<Local, Known>, holes?: readonly Type[]): Assessment {
    const { reader } = this;
    const { misfits, doubts } = reader;
    const given: Known[][] = [];
    [this.scene, reader.clash] = [{ locals, holes, given }, undefined];
    const { type } = reader.flow(expr);
    this.scene = { given: [] };
    const isSound = this.isSound && reader.isExact;
    const isTotal = (quantifier: Expr) => isSound && !reader.doubtful.has(quantifier);
    return {
      type,
      total: isSound && reader.doubts === doubts,
      fits: reader.misfits === misfits,
      clash: reader.clash,
      given,
      isTotal,
    };
  }

  /** How ill a type suits one parameter of an operator, whatever the others are given. */
  misfitsOf(definition: Definition, position: number, type: Type): number {
    const { misfits } = this.reader;
    this.reader.apply(
      definition,
      definition.params.map((_, i) => ({ type: i === position ? type : NOTHING })),
    );
    return this.reader.misfits - misfits;
  }

  /** The strings and model values that the variables keep together with those of this type, as in `pc`. */
  familyOf(type: Type): Type {
    const within = (whole: Type): Type[] => [whole, ...partsOf(whole).flatMap(within)];
    const homes = type.depth > 0 || type.atoms.length === 0 ? [] : this.variables.flatMap(within);
    return joinAll([type, ...homes.filter((home) => includes(home, type))]);
  }

  /** A name such as NODE stands for the members of a constant that is annotated as Set(NODE), or is called Node or Nodes. */
  ofNotation(notation: Notation): Type {
    const hasMembers = (constant: Definition, name: string) =>
      [name, `${name}S`].includes(constant.name.toUpperCase()) || annotationAt(constant.span)?.parts[0]?.name === name;
    return typeOfNotation(notation, (name) => {
      const sets = this.model.spec.constants.filter((constant) => hasMembers(constant, name));
      return joinAll(sets.map(({ body }) => this.of(body).element ?? NOTHING));
    });
  }

  /** The members of a constant set go by its name, as an uninterpreted sort, whatever the cfg calls them. */
  format(type: Type): string {
    const sorts = this.model.spec.constants.flatMap(({ name, params, body }) =>
      params.length > 0 ? [] : (this.of(body).element?.atoms ?? []).map((atom) => [atom, name.toUpperCase()] as const),
    );
    return formatType(type, new Map(sorts.reverse()));
  }

  private newReader(): Inference {
    return new Inference({
      variable: ({ index }) => ({ type: this.variables[index] ?? ANY }),
      hole: (index, args) => {
        note(this.scene.given, index, args);
        return { type: this.scene.holes?.[index] ?? NOTHING };
      },
      outer: (local) => {
        const { type = this.locals.get(local) ?? NOTHING, total = true } = this.scene.locals?.get(local) ?? {};
        return { type, mayFail: !total };
      },
    });
  }

  /** Guesses come last, since what is read in one action is mostly written in full in another. */
  private settle(): void {
    for (let [round, guesses] = [1, false]; ; round++) {
      const [changes, names] = [this.changes, namesKey()];
      const inference: Inference = new Inference(
        {
          variable: ({ index }) => this.cell(this.variables, index),
          hole: (index, args) => {
            note(this.holeArguments, index, args);
            return this.cell(this.holes, index);
          },
          bind: (local, type) => this.locals.set(local, union(this.locals.get(local) ?? NOTHING, type)),
          outer: () => ({ type: ANY }),
        },
        guesses,
      );
      inference.isStrict = false;
      for (const formula of this.formulas) inference.condition(formula);
      const isSettled = this.changes === changes && namesKey() === names;
      this.isSound &&= inference.isExact && (isSettled || round < MAX_ROUNDS);
      if (round === MAX_ROUNDS || (isSettled && (guesses || inference.misfits === 0))) break;
      guesses ||= isSettled;
    }
    this.reader = this.newReader();
  }

  private cell(types: Type[], index: number): TypeFlow {
    const learn = (learnt: Type) => {
      const before = types[index] ?? NOTHING;
      types[index] = union(before, learnt);
      if (types[index] !== before) this.changes++;
    };
    return { type: types[index] ?? NOTHING, learn };
  }
}

export const UNSEEN: Known = { type: NOTHING, total: true };

/** What holds of both. It is `a` itself if that will do. */
export function joinKnown(a: Known, b: Known = a): Known {
  const type = union(a.type, b.type);
  return type === a.type && (b.total || !a.total) ? a : { type, total: a.total && b.total };
}

function note(given: Known[][], hole: number, args: readonly TypeFlow[]): void {
  given[hole] = args.map(({ type, mayFail }, i) => joinKnown({ type, total: !mayFail }, given[hole]?.[i]));
}
