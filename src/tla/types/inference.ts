/** Infers the types of expressions. A definition is inferred afresh at each call, so it may be polymorphic. */
import { capturesOf } from "../semantics/facts.js";
import type { Binder, Definition, Expr, ExprOf, Local, Variable } from "../semantics/ir.js";
import { isModelValue, isString } from "../values/names.js";
import { isInteger } from "../values/scalars.js";
import { FALSE, TRUE, type Value } from "../values/value.js";
import { applicationType, builtinType } from "./builtins.js";
import type { Evidence, Typed } from "./evidence.js";
import type { Kind, Type } from "./type.js";
import { Cell } from "./unifier.js";

/** After this many calls, each definition keeps one type, so that nested calls cannot take exponential time. */
const MAX_FRESH_CALLS = 3000;

/** What is known of a local or an expression. */
export interface Known {
  readonly type: Type;
  /** It is proved to have a value. */
  readonly total: boolean;
}

export interface Binding {
  readonly cell: Cell;
  total: boolean;
  /** What an operator parameter stands for. */
  readonly operator?: Definition;
}

export interface Environment {
  variable(variable: Variable): Cell;
  hole(index: number, args: readonly Binding[]): Cell;
  /** Answers only for a definition that depends on nothing but the cfg. */
  constant(definition: Definition): Known | undefined;
}

interface Call {
  readonly params: readonly Binding[];
  readonly result: Cell;
  open: boolean;
}

export class Inference {
  readonly locals = new Map<Local, Binding>();
  /** The ranges of `evidence.risks` that belong to each quantifier or other binding. */
  readonly ranges = new Map<Expr, readonly [number, number]>();
  private readonly lastCalls = new Map<Definition, Call>();
  private freshCalls = 0;

  constructor(
    private readonly environment: Environment,
    private readonly evidence: Evidence,
  ) {}

  condition(expr: Expr): Cell {
    this.evidence.expect(this.typed(expr), "boolean");
    return Cell.of("boolean");
  }

  infer(expr: Expr): Cell {
    const { evidence } = this;
    switch (expr.kind) {
      case "literal": {
        const kind = kindOfLiteral(expr.value);
        return kind === "any" ? this.anything() : Cell.of(kind);
      }
      case "variable":
        return this.environment.variable(expr.variable);
      case "substituted":
        return this.infer(expr.value);
      case "local": {
        const binding = this.locals.get(expr.local);
        if (binding?.operator) return this.call(binding.operator, this.arguments(expr.args));
        if (binding === undefined || expr.args.length > 0) return this.anything(expr.args);
        evidence.mayFail(() => !binding.total);
        return binding.cell;
      }
      case "call": {
        const constant = this.environment.constant(expr.definition);
        if (constant === undefined) return this.call(expr.definition, this.arguments(expr.args));
        if (!constant.total) evidence.mayFail();
        return Cell.from(constant.type);
      }
      case "operator":
        this.callWithAnything(expr.definition);
        return this.anything();
      case "connective":
        return this.connective(expr);
      case "builtin":
        return builtinType(
          expr,
          expr.args.map((arg) => this.typed(arg)),
          evidence,
        );
      case "let":
        this.locals.set(expr.local, this.arguments([expr.value])[0]);
        return this.infer(expr.body);
      case "binding": {
        const from = evidence.risks.length;
        const result = this.binding(expr);
        this.ranges.set(expr, [from, evidence.risks.length]);
        return result;
      }
      case "except": {
        const target = this.typed(expr.target);
        const step = (outer: Cell, key: Expr) =>
          applicationType({ ...target, cell: outer }, key, this.typed(key), evidence);
        const old = expr.path.reduce(step, target.cell);
        this.locals.set(expr.old, { cell: old, total: true });
        evidence.agree(old, this.typed(expr.value));
        return target.cell;
      }
      case "hole":
        return this.environment.hole(expr.index, this.arguments(expr.args));
      case "unassigned":
      case "unsupported":
        return this.anything();
    }
  }

  private typed(expr: Expr): Typed {
    return { cell: this.infer(expr), span: expr.span };
  }

  private anything(parts: readonly Expr[] = []): Cell {
    for (const part of parts) this.infer(part).unify(Cell.of("any"));
    this.evidence.mayFail();
    return Cell.of("any");
  }

  /** An argument is evaluated only where it is used, so the local that stands for it may have no value. */
  private arguments(args: readonly Expr[]): Binding[] {
    return args.map((arg) =>
      arg.kind === "operator"
        ? { cell: Cell.of("any"), total: false, operator: arg.definition }
        : { cell: this.infer(arg), total: this.isPlain(arg) },
    );
  }

  /** Whether it has a value whatever the types turn out to be. */
  private isPlain(expr: Expr): boolean {
    if (expr.kind === "local") return this.locals.get(expr.local)?.total === true;
    if (expr.kind === "call") return this.environment.constant(expr.definition)?.total === true;
    return expr.kind === "literal" || expr.kind === "variable";
  }

  private callWithAnything(definition: Definition): void {
    this.call(
      definition,
      definition.params.map(() => ({ cell: Cell.of("any"), total: false })),
    );
  }

  private call(definition: Definition, args: readonly Binding[]): Cell {
    const { evidence } = this;
    const last = this.lastCalls.get(definition);
    if (last?.open || (last && this.freshCalls > MAX_FRESH_CALLS && capturesOf(definition).length === 0)) {
      return this.callAgain(last, args);
    }
    this.freshCalls++;
    const call = { params: args, result: Cell.of("unknown"), open: true };
    this.lastCalls.set(definition, call);
    for (const [i, param] of definition.params.entries()) this.locals.set(param, args[i]);
    // What a definition does with its operands is the spec's business, and no clash.
    const { strict } = evidence;
    evidence.strict = false;
    call.result.unify(this.infer(definition.body));
    evidence.strict = strict;
    call.open = false;
    return call.result;
  }

  private callAgain({ params, result }: Call, args: readonly Binding[]): Cell {
    this.evidence.mayFail();
    args.forEach(({ cell, total, operator }, i) => {
      params[i].cell.unify(cell);
      params[i].total &&= total;
      if (operator === undefined) return;
      result.unify(Cell.of("any"));
      if (!this.lastCalls.get(operator)?.open) this.callWithAnything(operator);
    });
    return result;
  }

  private connective({ op, args }: ExprOf<"connective">): Cell {
    const { evidence } = this;
    switch (op) {
      case "and":
      case "or":
      case "not":
      case "implies":
      case "equivalent":
        for (const arg of args) this.condition(arg);
        return Cell.of("boolean");
      case "if":
      case "case": {
        if (op === "case") evidence.mayFail();
        const result = Cell.of("unknown");
        args.forEach((arg, i) => {
          if (i % 2 === 0 && i + 1 < args.length) this.condition(arg);
          else result.unify(this.infer(arg));
        });
        return result;
      }
      case "equal":
      case "in":
      case "subseteq": {
        const [a, b] = args.map((arg) => this.typed(arg));
        if (op === "subseteq") for (const set of [a, b]) evidence.elementOf(set);
        evidence.compared(op === "in" ? evidence.agree(evidence.elementOf(b), a) : evidence.agree(a.cell, b));
        return Cell.of("boolean");
      }
      case "prime":
        evidence.mayFail();
        return this.infer(args[0]);
      default:
        evidence.mayFail();
        for (const arg of args) this.infer(arg);
        return Cell.of("boolean");
    }
  }

  private binding({ op, binders, body }: ExprOf<"binding">): Cell {
    const elements = binders.map((binder) => this.bind(binder));
    if (op === "map") return Cell.of("set", this.evidence.compared(this.infer(body)));
    if (op === "function") {
      const key = elements.length === 1 ? elements[0] : Cell.of("tuple", Cell.of("integer"), ...elements);
      return Cell.of("function", key, this.infer(body));
    }
    const truth = this.condition(body);
    if (op !== "choose") return op === "filter" ? Cell.of("set", elements[0]) : truth;
    this.evidence.mayFail();
    return elements[0];
  }

  private bind({ locals, tuple, domain }: Binder): Cell {
    const cell = this.evidence.elementOf(this.typed(domain));
    const items = tuple ? locals.map(() => Cell.of("unknown")) : [cell];
    if (tuple) this.evidence.expect({ cell, span: domain.span }, "tuple", Cell.of("integer"), ...items);
    for (const [i, local] of locals.entries()) this.locals.set(local, { cell: items[i], total: true });
    return cell;
  }
}

function kindOfLiteral(value: Value): Kind {
  if (value === TRUE || value === FALSE) return "boolean";
  if (isString(value)) return "string";
  if (isModelValue(value)) return "name";
  return isInteger(value) ? "integer" : "any";
}
