/**
 * Which integers of a spec measure the same thing: terms, log positions, times. Two do if the spec ever compares, adds or
 * assigns them to each other. It is inference by unification, as for Kennedy's dimension types (ESOP 1994). It proves
 * nothing, and only says which comparisons are worth trying.
 */

import { cached } from "../cached.js";
import { expressionsOf, SEARCH_ROLES } from "../model/formulas.js";
import type { Model } from "../model/model.js";
import { canUnfold, factsOf, isStateless } from "../semantics/facts.js";
import type { Definition, Expr, ExprOf, Local, Variable } from "../semantics/ir.js";
import { ORDERS } from "../syntax/tree.js";
import { isInteger, numberOf } from "../values/scalars.js";

/** The integers at one place of a value, and the places inside it. */
export class Dimension {
  private parent?: Dimension;
  readonly parts = new Map<string, Dimension>();
  /** The numbers that the spec gives it or compares it with. */
  readonly literals = new Set<number>();
  /** The spec adds two of them. Terms and times are only ever compared, or advanced by a constant. */
  isAdditive = false;

  get root(): Dimension {
    this.parent &&= this.parent.root;
    return this.parent ?? this;
  }

  part(label: string): Dimension {
    const { parts } = this.root;
    if (!parts.has(label)) parts.set(label, new Dimension());
    return (parts.get(label) as Dimension).root;
  }

  unify(other: Dimension): void {
    const [a, b] = [this.root, other.root];
    if (a === b) return;
    b.parent = a;
    a.isAdditive ||= b.isAdditive;
    for (const literal of b.literals) a.literals.add(literal);
    for (const [label, part] of b.parts) {
      const { parts } = a.root;
      // A type may hold itself, so no part is made anew here.
      if (parts.has(label)) parts.get(label)?.unify(part);
      else parts.set(label, part);
    }
  }
}

export const MEMBER = "member";
export const KEY = "key";
const ITEM = "item";

/** Their operands and their result have one dimension. */
const UNIFORM = new Set(["\\cup", "\\cap", "\\", "\\o", "@@", "Tail", "TLCEval"]);
/** The most calls that are looked into for one formula. */
const MAX_CALLS = 5000;

type Locals = ReadonlyMap<Local, Dimension>;

export class Dimensions {
  private readonly named = new Map<Variable | Definition | Local, Dimension>();
  /** How many places of variables have each unit. */
  private readonly places = new Map<Dimension, number>();
  private readonly holes: Dimension[] = [];
  private readonly lengths = new Set<Dimension>();
  /** The dimension of every `Cardinality`. */
  readonly count = new Dimension();
  /** Set if the last expression mixes dimensions, adds two terms or times, or has a number that is foreign to its place. */
  hasClash = false;
  private isSettled = false;
  /** What is unified now must not touch the dimensions of the model. */
  private isApart = false;
  private calls = 0;

  constructor(private readonly model: Model) {
    for (const formula of expressionsOf(model, SEARCH_ROLES)) this.of(formula);
    this.isSettled = true;
    const visit = (dimension: Dimension, around: readonly Dimension[]): void => {
      this.places.set(dimension, (this.places.get(dimension) ?? 0) + 1);
      for (const [label, { root }] of around.includes(dimension) ? [] : dimension.parts) {
        if (label === KEY) this.lengths.add(root);
        visit(root, [...around, dimension]);
      }
    };
    for (const variable of model.variables) visit(this.dimensionNamed(variable), []);
  }

  /** `bound` gives the dimensions of names that the model does not have. */
  of(expr: Expr, bound: (local: Local) => Dimension | undefined = () => undefined): Dimension {
    [this.calls, this.hasClash] = [0, false];
    const locals = [...factsOf(expr).locals].map(
      (local) => [local, bound(local) ?? this.dimensionNamed(local)] as const,
    );
    return this.visit(expr, new Map(locals)).root;
  }

  /** An integer that the spec relates to no other may go with any. */
  areAlike(a: Dimension, b: Dimension): boolean {
    return a.root === b.root || this.isLone(a) || this.isLone(b);
  }

  /** Whether it counts something, so that one more, or two of them together, have a meaning. */
  isAmount(dimension: Dimension): boolean {
    const { root } = dimension;
    return root.isAdditive || root === this.count.root || this.isLone(root);
  }

  /** As a program counter, it has several numbers for its values. */
  isLabel({ root }: Dimension): boolean {
    return [...root.literals].filter((it) => it > 0).length > 1;
  }

  /** Whether a number has a meaning for it: `term > 2` can be right only for the model at hand. */
  admits(dimension: Dimension, value: number): boolean {
    const isSmall = value < 2 && (this.isAmount(dimension) || this.isLength(dimension));
    return isSmall || dimension.root.literals.has(value) || (this.isLone(dimension) && this.isLabel(dimension));
  }

  /** Whether an expression is odd in the place of a hole: see `hasClash`. */
  clashesAt(hole: number, expr: Expr): boolean {
    this.same([this.of(expr), this.holes[hole] ?? new Dimension()]);
    return this.hasClash;
  }

  isLength({ root }: Dimension): boolean {
    return this.lengths.has(root);
  }

  isLone({ root }: Dimension): boolean {
    return (this.places.get(root) ?? 0) <= 1 && !this.lengths.has(root) && root !== this.count.root;
  }

  /** For each parameter of an operator that reads no variable, the first that its body relates it to. */
  relatedParameters({ params, body }: Definition): number[] {
    const own = params.map(() => new Dimension());
    [this.isSettled, this.isApart, this.calls] = [false, true, 0];
    this.visit(body, new Map(params.map((param, i) => [param, own[i]])));
    [this.isSettled, this.isApart] = [true, false];
    return own.map(({ root }) => own.findIndex((it) => it.root === root));
  }

  private dimensionNamed(name: Variable | Definition | Local): Dimension {
    if (!this.named.has(name)) this.named.set(name, new Dimension());
    return (this.named.get(name) as Dimension).root;
  }

  /** Once the model is read, a new expression relates nothing. Its dimension is then that of its first part that has one. */
  private same(dimensions: readonly Dimension[]): Dimension {
    if (this.isSettled) {
      const known = dimensions.filter(({ root }) => this.places.has(root));
      this.hasClash ||= known.some((it) => !this.areAlike(it, known[0]));
      const numbers = dimensions.flatMap((it) => (known.includes(it) ? [] : [...it.literals]));
      this.hasClash ||= known.length > 0 && numbers.some((it) => !this.admits(known[0], it));
      return known[0] ?? dimensions[0];
    }
    for (const dimension of dimensions) dimensions[0].unify(dimension);
    return dimensions[0];
  }

  private holding(parts: readonly (readonly [string, Dimension])[]): Dimension {
    const whole = new Dimension();
    for (const [label, dimension] of parts)
      whole.parts.set(label, this.same([dimension, whole.parts.get(label) ?? dimension]));
    return whole;
  }

  private bind(locals: Locals, added: readonly (readonly [Local, Dimension])[]): Locals {
    for (const [local, dimension] of this.isApart ? [] : added)
      if (!this.named.has(local)) this.named.set(local, dimension);
    return new Map([...locals, ...added]);
  }

  private visit(expr: Expr, locals: Locals): Dimension {
    const of = (it: Expr) => this.visit(it, locals);
    switch (expr.kind) {
      case "literal": {
        const dimension = new Dimension();
        if (isInteger(expr.value)) dimension.literals.add(numberOf(expr.value));
        return dimension;
      }
      case "variable":
        return this.dimensionNamed(expr.variable);
      case "hole":
        this.holes[expr.index] ??= new Dimension();
        return this.holes[expr.index];
      case "substituted":
        return of(expr.value);
      case "local":
        return locals.get(expr.local) ?? new Dimension();
      case "call": {
        const { definition } = expr;
        if (this.model.spec.constants.includes(definition))
          return this.isApart ? new Dimension() : this.dimensionNamed(definition);
        const args = definition.params.map((param, i) => [param, of(expr.args[i])] as const);
        return canUnfold(definition) && this.calls++ < MAX_CALLS
          ? this.visit(definition.body, this.bind(locals, args))
          : new Dimension();
      }
      case "let":
        return this.visit(expr.body, this.bind(locals, [[expr.local, of(expr.value)]]));
      case "except": {
        const target = of(expr.target);
        const old = expr.path.reduce((dimension, key) => this.select(dimension, key, locals), target);
        this.same([old, this.visit(expr.value, this.bind(locals, [[expr.old, old]]))]);
        return target;
      }
      case "binding":
        return this.binding(expr, locals);
      case "connective":
        return this.connective(expr, expr.args.map(of));
      case "builtin":
        return expr.name === "[]"
          ? this.select(of(expr.args[0]), expr.args[1], locals)
          : this.builtin(expr, expr.args.map(of));
      default:
        return new Dimension();
    }
  }

  private select(target: Dimension, key: Expr, locals: Locals): Dimension {
    if (key.kind === "literal" && !target.root.parts.has(ITEM)) return target.part(`${key.value}`);
    this.same([target.part(KEY), this.visit(key, locals)]);
    return target.part(ITEM);
  }

  private binding({ op, binders, body }: ExprOf<"binding">, locals: Locals): Dimension {
    const sets = binders.map(({ domain }) => this.visit(domain, locals));
    const bound = binders.flatMap(({ locals: own, tuple }, i) =>
      own.map((local, at) => [local, tuple ? sets[i].part(MEMBER).part(`${at + 1}`) : sets[i].part(MEMBER)] as const),
    );
    const result = this.visit(body, this.bind(locals, bound));
    if (op === "function")
      return this.holding([
        [KEY, sets[0].part(MEMBER)],
        [ITEM, result],
      ]);
    if (op === "map") return this.holding([[MEMBER, result]]);
    return op === "filter" ? sets[0] : op === "choose" ? sets[0].part(MEMBER) : new Dimension();
  }

  private connective({ op, args: written }: ExprOf<"connective">, args: readonly Dimension[]): Dimension {
    if (op === "prime") return args[0];
    if (op === "if" || op === "case") return this.same(args.filter((_, i) => i % 2 === 1 || i === args.length - 1));
    if (op === "equal" || op === "subseteq") this.same(args);
    // A type such as `x \in 0..Max` says nothing of what x measures.
    if (op === "in" && !isStateless(factsOf(written[1]))) this.same([args[0], args[1].part(MEMBER)]);
    return new Dimension();
  }

  private varies(expr: Expr): boolean {
    const facts = factsOf(expr);
    return !isStateless(facts) || facts.locals.size > 0;
  }

  private builtin(expr: ExprOf<"builtin">, args: readonly Dimension[]): Dimension {
    const { name } = expr;
    const [a, b] = args;
    if (UNIFORM.has(name)) return this.same(args);
    if (ORDERS.has(name)) this.same(args);
    switch (name) {
      case "-.":
        return expr.args[0].kind === "literal"
          ? this.visit({ ...expr.args[0], value: -expr.args[0].value }, new Map())
          : a;
      case "+":
      case "-":
      case "%": {
        const summands = args.filter((_, i) => expr.args[i].kind !== "literal");
        const sum = summands.length > 0 ? this.same(summands) : a;
        const isTotal = name === "+" && expr.args.every((it) => this.varies(it));
        const isLeap = expr.args.some((it) => it.kind === "literal" && it.value !== 1 && name !== "%");
        if (!this.isSettled) sum.root.isAdditive ||= isTotal;
        else this.hasClash ||= (isTotal || isLeap) && !this.isAmount(sum);
        return sum;
      }
      case "*":
      case "\\div":
        return expr.args[0].kind === "literal" ? b : a;
      case "..":
        return this.holding([[MEMBER, this.same(args)]]);
      case "{}":
        return this.holding(args.map((it) => [MEMBER, it]));
      case "<<>>":
        return this.holding(args.map((it, i) => [args.length === 1 ? ITEM : `${i + 1}`, it]));
      case "[|->]":
        return this.holding(
          expr.args.flatMap((it, i) => (i % 2 === 0 && it.kind === "literal" ? [[`${it.value}`, args[i + 1]]] : [])),
        );
      case "SUBSET":
        return this.holding([[MEMBER, a]]);
      case "UNION":
        return a.part(MEMBER);
      case "DOMAIN":
        return this.holding([[MEMBER, a.part(KEY)]]);
      case "Len":
        return a.part(KEY);
      case "Head":
        return a.part(ITEM);
      case "Append":
        this.same([a.part(ITEM), b]);
        return a;
      case "SubSeq":
        this.same([a.part(KEY), ...args.slice(1)]);
        return a;
      default:
        return name === "Cardinality" ? this.count : new Dimension();
    }
  }
}

export const dimensionsOf = cached((model: Model) => new Dimensions(model));
