/** Encodes the expressions of the IR. Whatever may have no value owes the condition under which it has one. */

import { InputError } from "../../tla/diagnostic.js";
import { isRecursive } from "../../tla/semantics/facts.js";
import type { Binder, Definition, Expr, ExprOf, Local, Variable } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import { literalType } from "../../tla/types/type.js";
import { formatValue, inspect } from "../../tla/values/inspect.js";
import type { Value } from "../../tla/values/value.js";
import { BOOL } from "../logic/sorts.js";
import {
  and,
  chosen,
  eq,
  exists,
  FALSITY,
  forall,
  implies,
  not,
  numeral,
  or,
  substitute,
  type Term,
  TRUTH,
} from "../logic/terms.js";
import type { Algebra } from "./algebra.js";
import type { Counting } from "./counting.js";
import { Operators } from "./operators.js";
import {
  type Entry,
  merged,
  only,
  opened,
  type Shape,
  type ShapeOf,
  type Symbolic,
  scalar,
  selected,
  substituted,
  Unencodable,
} from "./symbolic.js";

type SetShape = ShapeOf<"set">;

/** Arguments and LET definitions are encoded where they are used, as TLA+ evaluates them. */
type Environment = ReadonlyMap<
  Local,
  { readonly value: Symbolic } | { readonly expr: Expr; readonly env: Environment }
>;

export interface Scene {
  readonly env: Environment;
  readonly isPrimed: boolean;
  read(variable: Variable, isPrimed: boolean): Symbolic;
  owe(condition: Term, span: Span): void;
}

/** Within the scope of some variables, where a condition holds. */
export function assuming(scene: Scene, condition: Term, variables: readonly Term[] = []): Scene {
  return { ...scene, owe: (owed, span) => scene.owe(forall(variables, implies(condition, owed)), span) };
}

export function withValue(scene: Scene, local: Local, value: Symbolic): Scene {
  return { ...scene, env: new Map([...scene.env, [local, { value }]]) };
}

export class Encoder {
  /** The formulas that the spec has names for. */
  readonly predicates = new Set<Term>();
  private readonly operators: Operators;

  constructor(
    readonly algebra: Algebra,
    readonly counting: Counting,
    private readonly constants: ReadonlyMap<Definition, Symbolic>,
  ) {
    this.operators = new Operators(this);
  }

  /** Gives what cannot be encoded its place. */
  at<Result>({ span }: { span: Span }, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unencodable)) throw error;
      throw new InputError(
        "not-provable",
        `A proof cannot have ${error.message}.`,
        span,
        "docs/guide/prove.md lists what it can have.",
      );
    }
  }

  /** What stands behind LETs, calls and parameters. */
  unfolded(expr: Expr, scene: Scene): [Expr, Scene] {
    const named = (locals: readonly Local[], args: readonly Expr[], outer = scene.env): Scene => ({
      ...scene,
      env: new Map([...outer, ...locals.map((local, i) => [local, { expr: args[i], env: scene.env }] as const)]),
    });
    if (expr.kind === "let") return this.unfolded(expr.body, named([expr.local], [expr.value]));
    if (expr.kind === "substituted") return this.unfolded(expr.value, scene);
    if (expr.kind === "call" && !this.constants.has(expr.definition)) {
      if (isRecursive(expr.definition)) this.at(expr, () => refuse(`the recursive definition ${expr.definition.name}`));
      return this.unfolded(expr.definition.body, named(expr.definition.params, expr.args));
    }
    const binding = expr.kind === "local" ? scene.env.get(expr.local) : undefined;
    if (expr.kind !== "local" || binding === undefined || "value" in binding) return [expr, scene];
    const [inner, own] = this.unfolded(binding.expr, { ...scene, env: binding.env });
    const isApplied = inner.kind === "operator" && expr.args.length > 0;
    return isApplied
      ? this.unfolded(inner.definition.body, named(inner.definition.params, expr.args, own.env))
      : [inner, own];
  }

  value(written: Expr, outer: Scene): Symbolic {
    const [expr, scene] = this.unfolded(written, outer);
    const value = this.at(expr, () => this.unfoldedValue(expr, scene));
    const shape = value[0]?.shape;
    if (expr !== written && shape?.kind === "scalar" && shape.term.sort === BOOL) this.predicates.add(shape.term);
    return value;
  }

  /** The cases of one kind. It must have no other. */
  cases<Part>(value: Symbolic, { span }: Expr, scene: Scene, take: (shape: Shape) => Part | undefined): [Term, Part][] {
    const cases = value.flatMap(({ when, shape }): [Term, Part][] => {
      const part = take(shape);
      return part === undefined ? [] : [[when, part]];
    });
    if (cases.length < value.length) scene.owe(or(...cases.map(([when]) => when)), span);
    return cases;
  }

  formula(expr: Expr, scene: Scene): Term {
    const cases = this.cases(this.value(expr, scene), expr, scene, (it) =>
      it.kind === "scalar" && it.term.sort === BOOL ? it.term : undefined,
    );
    return cases.length > 0 ? selected(cases) : FALSITY;
  }

  integer(value: Symbolic, expr: Expr, scene: Scene): Term {
    const take = (it: Shape) =>
      it.kind === "count"
        ? this.counting.termOf(it)
        : it.kind === "scalar" && it.term.sort.kind === "int"
          ? it.term
          : undefined;
    const cases = this.cases(value, expr, scene, take);
    return cases.length > 0 ? selected(cases) : numeral(0);
  }

  set(expr: Expr, scene: Scene): SetShape {
    return this.algebra.either(
      this.cases(this.value(expr, scene), expr, scene, (it) => (it.kind === "set" ? it : undefined)),
    );
  }

  /** The scene with the names of a binder for one element. */
  bind({ locals, tuple, domain }: Binder, element: Symbolic, scene: Scene): Scene {
    if (!tuple) return withValue(scene, locals[0], element);
    const rows = this.cases(element, domain, scene, (it) =>
      it.kind === "row" && !it.fields && it.parts.length === locals.length ? it.parts : undefined,
    );
    return locals.reduce(
      (inner, local, i) => withValue(inner, local, merged(rows.map(([when, parts]) => [when, parts[i]]))),
      scene,
    );
  }

  /** As in the evaluator, this goes by the structure of the set, which may be one of sets or functions. */
  member(value: Symbolic, written: Expr, outer: Scene): Term {
    const [expr, scene] = this.unfolded(written, outer);
    if (expr.kind === "binding" && expr.op === "filter") {
      const inside = this.member(value, expr.binders[0].domain, scene);
      return inside === FALSITY
        ? inside
        : and(inside, this.formula(expr.body, this.bind(expr.binders[0], value, assuming(scene, inside))));
    }
    const byStructure =
      expr.kind === "builtin" ? this.at(expr, () => this.operators.member(value, expr, scene)) : undefined;
    return byStructure ?? this.at(expr, () => this.algebra.contains(this.set(expr, scene), value));
  }

  /** `SUBSET S` and `\subseteq`. */
  included(part: SetShape, whole: Expr, scene: Scene): Term {
    const [expr, inner] = this.unfolded(whole, scene);
    const isStructured = expr.kind === "binding" || (expr.kind === "builtin" && expr.name !== "[]");
    if (!isStructured) return this.algebra.included(part, this.set(expr, inner));
    return this.algebra.all(part, (element, { guard, variables }) =>
      this.member(element, expr, assuming(inner, guard, variables)),
    );
  }

  private unfoldedValue(expr: Expr, scene: Scene): Symbolic {
    switch (expr.kind) {
      case "literal":
        return literalValue(expr.value, this.algebra);
      case "variable":
        return scene.read(expr.variable, scene.isPrimed);
      case "local":
        return (scene.env.get(expr.local) as { value: Symbolic }).value;
      case "call":
        return this.constants.get(expr.definition) as Symbolic;
      case "connective":
        return this.connective(expr, scene);
      case "builtin":
        return this.operators.value(expr, scene);
      case "binding":
        return this.binding(expr, scene);
      case "except":
        return this.except(this.value(expr.target, scene), expr.path, expr, scene);
      default:
        return refuse(expr.kind === "unsupported" ? expr.construct : "this expression");
    }
  }

  private connective(expr: ExprOf<"connective">, scene: Scene): Symbolic {
    const { op, args } = expr;
    const [a, b] = args;
    switch (op) {
      case "and":
      case "or": {
        const sign = (it: Term) => (op === "and" ? it : not(it));
        const all = args.reduce(
          (sofar, it) => (sofar === FALSITY ? sofar : and(sofar, sign(this.formula(it, assuming(scene, sofar))))),
          TRUTH,
        );
        return scalar(sign(all));
      }
      case "not":
        return scalar(not(this.formula(a, scene)));
      case "implies": {
        const premise = this.formula(a, scene);
        return scalar(premise === FALSITY ? TRUTH : implies(premise, this.formula(b, assuming(scene, premise))));
      }
      case "equivalent":
        return scalar(eq(this.formula(a, scene), this.formula(b, scene)));
      case "if":
      case "case":
        return merged(this.arms(expr, scene).map(([when, arm]) => [when, this.value(arm, assuming(scene, when))]));
      case "equal":
        return scalar(this.operators.equal(a, b, scene));
      case "in":
        return scalar(this.member(this.value(a, scene), b, scene));
      case "subseteq":
        return scalar(this.included(this.set(a, scene), b, scene));
      case "prime":
        return this.value(a, { ...scene, isPrimed: true });
      case "unchanged":
        return scalar(this.algebra.equal(this.value(a, { ...scene, isPrimed: true }), this.value(a, scene)));
      default:
        return refuse(op === "enabled" ? "ENABLED" : "a temporal operator, or a composition of actions");
    }
  }

  /** Of an IF or a CASE. As in TLC, the first arm whose guard holds is taken. */
  arms({ args, span }: ExprOf<"connective">, scene: Scene): [Term, Expr][] {
    const arms: [Term, Expr][] = [];
    let rest = TRUTH;
    for (let i = 0; i + 1 < args.length && rest !== FALSITY; i += 2) {
      const guard = this.formula(args[i], assuming(scene, rest));
      arms.push([and(rest, guard), args[i + 1]]);
      rest = and(rest, not(guard));
    }
    if (args.length % 2 === 1) arms.push([rest, args[args.length - 1]]);
    else scene.owe(not(rest), span);
    return arms.filter(([when]) => when !== FALSITY);
  }

  /** Each way to give the binders elements of their templates, with the scene inside. */
  instances(
    binders: readonly Binder[],
    scene: Scene,
  ): (Omit<Entry, "element"> & { elements: Symbolic[]; scene: Scene })[] {
    const start = { key: "", variables: [] as readonly Term[], guard: TRUTH, elements: [] as Symbolic[], scene };
    return binders.reduce(
      (sofar, binder) =>
        sofar.flatMap((outer) =>
          this.set(binder.domain, outer.scene).entries.map((entry) => {
            const { key, variables, guard, element } = opened(entry, binder.locals[0].name);
            const inner = this.bind(binder, element, assuming(outer.scene, guard, variables));
            const keys = outer.key === "" ? key : `${outer.key},${key}`;
            return {
              key: keys,
              variables: [...outer.variables, ...variables],
              guard: and(outer.guard, guard),
              elements: [...outer.elements, element],
              scene: inner,
            };
          }),
        ),
      [start],
    );
  }

  private binding({ op, binders, body, span }: ExprOf<"binding">, outer: Scene): Symbolic {
    const { algebra } = this;
    const instances = this.instances(binders, outer);
    if (op === "map") {
      const images = instances.map((it) => ({ ...it, image: this.value(body, it.scene) }));
      const isImage = (element: Symbolic) =>
        or(
          ...images.map(({ variables, guard, image }) => exists(variables, and(guard, algebra.equal(element, image)))),
        );
      return only(
        algebra.where(
          images.flatMap(({ image }) => algebra.templatesOf(image)),
          isImage,
        ),
      );
    }
    if (op === "function") {
      const entries = instances.map(({ key, variables, guard, elements, scene }) => ({
        ...(elements.length === 1
          ? { key, element: elements[0] }
          : { key: `[|${key}]`, element: only({ kind: "row", parts: elements }) }),
        variables,
        guard,
        value: this.value(body, scene),
      }));
      return only({ kind: "function", entries });
    }
    const entries = instances
      .map(({ key, variables, guard, elements, scene }) => {
        const truth = this.formula(body, scene);
        return { key, variables, element: elements[0], guard: and(guard, op === "forall" ? not(truth) : truth) };
      })
      .filter(({ guard }) => guard !== FALSITY);
    if (op === "filter") return only({ kind: "set", entries });
    const isSome = or(...entries.map(({ variables, guard }) => exists(variables, guard)));
    if (op !== "choose") return scalar(op === "forall" ? not(isSome) : isSome);
    outer.owe(isSome, span);
    if (entries.length > 1) refuse("a CHOOSE among values of several forms");
    return entries.flatMap((entry) => chosenOf(entry));
  }

  private except(target: Symbolic, path: readonly Expr[], clause: ExprOf<"except">, scene: Scene): Symbolic {
    const { algebra } = this;
    if (path.length === 0) return this.value(clause.value, withValue(scene, clause.old, target));
    const key = this.value(path[0], scene);
    const cases = this.cases(target, clause, scene, functionIn).map(([when, shape]) => {
      const isKey = and(when, algebra.contains(algebra.domainOf(shape), key));
      if (isKey === FALSITY) return [when, only(shape)] as const;
      return [
        when,
        only(
          algebra.except(
            shape,
            key,
            this.except(algebra.at(shape, key), path.slice(1), clause, assuming(scene, isKey)),
          ),
        ),
      ] as const;
    });
    return merged(cases);
  }
}

export function functionIn(shape: Shape): Shape | undefined {
  return ["function", "row", "sequence"].includes(shape.kind) ? shape : undefined;
}

export function refuse(construct: string): never {
  throw new Unencodable(construct);
}

/** Each part is chosen so that the later ones can be. */
function chosenOf({ key, variables, guard, element }: Entry): Symbolic {
  const values = new Map<Term, Term>();
  for (const [i, it] of variables.entries())
    values.set(it, chosen(`${key}${i}`, it, substitute(exists(variables.slice(i + 1), guard), values)));
  return substituted(element, values);
}

export function literalValue(value: Value, algebra: Algebra): Symbolic {
  const seen = inspect(value);
  const inner = (it: Value) => literalValue(it, algebra);
  if (seen.kind === "boolean") return scalar(seen.value ? TRUTH : FALSITY);
  if (seen.kind === "integer") return scalar(numeral(seen.value));
  if ("items" in seen)
    return only(
      seen.kind === "set" ? algebra.listed(seen.items.map(inner)) : { kind: "row", parts: seen.items.map(inner) },
    );
  const [atom] = literalType(value).atoms;
  if (atom === undefined || algebra.vocabulary.sortOfAtom.has(atom))
    refuse(`the value ${formatValue(value)} of the cfg`);
  return only({ kind: "atom", atom });
}
