/** The types of a model's variables, constants and holes, and of new expressions over them. */
import type { Model } from "../model/model.js";
import { bodyFacts, isStateless } from "../semantics/facts.js";
import type { Definition, Expr, Local } from "../semantics/ir.js";
import { type Clash, Evidence } from "./evidence.js";
import { type Binding, Inference, type Known } from "./inference.js";
import { ANY, type Type, UNKNOWN } from "./type.js";
import { Cell, joinTypes } from "./unifier.js";

export interface Assessment extends Known {
  readonly clash?: Clash;
  /** By the index of each hole in the expression: its arguments. */
  readonly given: readonly (readonly Known[] | undefined)[];
  /** Whether a quantifier inside the expression is proved not to fail. */
  isTotal(quantifier: Expr): boolean;
}

/** Every value that a variable can take has its type, provided that `fill` was told of all that the holes give. */
export class ModelTypes {
  private readonly variables: readonly Cell[];
  private readonly places: Cell[] = [];
  private readonly uses: (readonly Binding[])[][] = [];
  private readonly constants = new Map<Definition, Known | undefined>();
  private readonly evidence = new Evidence(false);

  constructor(private readonly model: Model) {
    this.variables = model.variables.map(() => Cell.of("unknown"));
    const inference = new Inference(
      {
        variable: ({ index }) => this.variables[index],
        hole: (index, args) => {
          this.uses[index] ??= [];
          this.uses[index].push(args);
          return this.cellOf(index);
        },
        constant: (definition) => this.constant(definition),
      },
      this.evidence,
    );
    const { init, next, fairness = [] } = model.behaviours ?? {};
    for (const formula of [init, ...model.invariants.map(({ expr }) => expr), next, ...fairness]) {
      if (formula !== undefined) inference.condition(formula);
    }
    this.evidence.settle();
  }

  variable(index: number): Type {
    return this.variables[index].read();
  }

  /** What is known of a constant, or of a definition that depends on constants alone. */
  constant(definition: Definition): Known | undefined {
    if (this.constants.has(definition)) return this.constants.get(definition);
    const facts = definition.params.length === 0 ? bodyFacts(definition) : undefined;
    const closed = facts !== undefined && isStateless(facts) && facts.locals.size === 0;
    // While it is being inferred, a recursive use finds this.
    this.constants.set(definition, closed ? { type: ANY, total: false } : undefined);
    if (!closed) return undefined;
    const { type, total } = this.assess(definition.body);
    const [element] = type.parts;
    const names = type.kind === "set" && element.kind === "name" && this.model.spec.constants.includes(definition);
    const parts = names ? [{ ...element, name: element.name ?? definition.name.toUpperCase() }] : type.parts;
    const known = { type: { ...type, parts }, total };
    this.constants.set(definition, known);
    return known;
  }

  /** The type of what stands in a hole's place. */
  place(hole: number): Type {
    return this.cellOf(hole).read();
  }

  /** What is known of an argument, over all evaluations of these holes. */
  argument(holes: readonly number[], position: number): Known {
    const bindings = holes.flatMap((hole) => this.uses[hole] ?? []).map((args) => args[position]);
    const type = bindings.reduce((sofar, { cell }) => joinTypes(sofar, cell.read()), UNKNOWN);
    return { type, total: bindings.every(({ total }) => total) };
  }

  /** Takes into account that a hole gives values of this type, which may widen every other type. */
  fill(hole: number, type: Type): void {
    this.cellOf(hole).unify(Cell.from(type));
    this.evidence.settle();
  }

  /** Types an expression, which changes none of the model's types. `holes` has the types of the holes in it. */
  assess(expr: Expr, locals: ReadonlyMap<Local, Known> = new Map(), holes: readonly Type[] = []): Assessment {
    const evidence = new Evidence(true);
    const uses: [number, readonly Binding[]][] = [];
    const inference = new Inference(
      {
        variable: ({ index }) => Cell.from(this.variable(index)),
        hole: (index, args) => {
          uses.push([index, args]);
          return Cell.from(holes[index]);
        },
        constant: (definition) => this.constant(definition),
      },
      evidence,
    );
    for (const [local, { type, total }] of locals) inference.locals.set(local, { cell: Cell.from(type), total });
    const cell = inference.infer(expr);
    evidence.strict = false;
    evidence.settle();
    const given: Known[][] = [];
    for (const [index, args] of uses) {
      given[index] = args.map(({ cell, total }, i) => joinKnown({ type: cell.read(), total }, given[index]?.[i]));
    }
    const isSafe = (from?: number, to?: number) => !evidence.risks.slice(from, to).some((risk) => risk());
    const isTotal = (quantifier: Expr) => isSafe(...(inference.ranges.get(quantifier) ?? []));
    return { type: cell.read(), total: isSafe(), clash: evidence.clash, given, isTotal };
  }

  private cellOf(hole: number): Cell {
    this.places[hole] ??= Cell.of("unknown");
    return this.places[hole];
  }
}

/** What holds of both. It is `a` itself if that will do. */
export function joinKnown(a: Known, b: Known = a): Known {
  const type = joinTypes(a.type, b.type);
  return type === a.type && (b.total || !a.total) ? a : { type, total: a.total && b.total };
}
