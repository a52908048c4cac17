/**
 * The one inference: an abstract interpretation that evaluates expressions on types in place of values. Types flow
 * forward through operators, and back from comparisons and assignments to the variables. A definition is evaluated for each
 * call, so it may be polymorphic.
 */

import { cached } from "../cached.js";
import { capturesOf, isRecursive } from "../semantics/facts.js";
import type { Binder, Definition, Expr, ExprOf, Local, Variable } from "../semantics/ir.js";
import { eitherOf, mapWith, replacedIn, setWith, type TypeFlow, TypeRules, tupleWith } from "./flow.js";
import { builtinFlow, selectorOf } from "./operators.js";
import {
  ANY,
  BOOLEAN,
  INTEGER,
  includes,
  isComparable,
  literalType,
  NOTHING,
  type Type,
  tupleType,
  union,
} from "./type.js";

/** After this many calls, none is evaluated twice on the same types, so that nested calls cannot take exponential time. */
const MAX_FRESH_CALLS = 20_000;

export interface Environment {
  variable(variable: Variable): TypeFlow;
  hole(index: number, args: readonly TypeFlow[]): TypeFlow;
  /** A local from around the expression. */
  outer(local: Local): TypeFlow;
  /** Hears of each value that a local is given. */
  bind?(local: Local, type: Type): void;
}

/** A definition that is being evaluated: what it is so far known to give, and what its recursive calls give it. */
interface OpenCall {
  readonly args: readonly TypeFlow[];
  result: Type;
  params?: readonly Type[];
}

export class Inference extends TypeRules {
  /** The quantifiers and other bindings that are not proved to have a value. */
  readonly doubtful = new Set<Expr>();
  /** False once a call has been answered from another's result, which may have lost values. */
  isExact = true;
  private locals = new Map<Local, TypeFlow>();
  private readonly open = new Map<Definition, OpenCall>();
  private readonly calls = cached(
    (_: Definition) => new Map<string, { flow: TypeFlow; misfits: number; doubts: number }>(),
  );
  private freshCalls = 0;

  constructor(
    private readonly environment: Environment,
    guesses = false,
  ) {
    super(guesses);
  }

  condition(expr: Expr): TypeFlow {
    return this.expect(this.operand(expr), BOOLEAN);
  }

  flow(expr: Expr): TypeFlow {
    switch (expr.kind) {
      case "literal":
        return { type: literalType(expr.value) };
      case "variable":
        return this.environment.variable(expr.variable);
      case "substituted":
        return this.flow(expr.value);
      case "local": {
        const flow = this.locals.get(expr.local) ?? this.environment.outer(expr.local);
        if (expr.args.length > 0)
          return flow.operator ? this.apply(flow.operator, this.operands(expr.args)) : this.unknown();
        this.doubtUnless(!flow.mayFail);
        return flow;
      }
      case "call":
        return this.apply(expr.definition, this.operands(expr.args));
      case "operator":
        return { type: NOTHING, operator: expr.definition };
      case "connective":
        return this.connective(expr);
      case "builtin":
        return builtinFlow(expr, this.operands(expr.args), this, (definition, args) => this.apply(definition, args));
      case "let": {
        // A chain of thousands of LETs must not take as many frames.
        let rest: Expr = expr;
        for (; rest.kind === "let"; rest = rest.body) this.bind(rest.local, this.operand(rest.value));
        return this.flow(rest);
      }
      case "binding": {
        const { doubts } = this;
        const flow = this.binding(expr);
        if (this.doubts > doubts) this.doubtful.add(expr);
        return flow;
      }
      case "except": {
        const target = this.operand(expr.target);
        const old = expr.path.reduce((outer, key) => this.applied(outer, this.operand(key), selectorOf(key)), target);
        this.bind(expr.old, old);
        const value = this.operand(expr.value);
        this.unite(old, value);
        return { type: replacedIn(target.type, expr.path.map(selectorOf), value.type), learn: target.learn };
      }
      case "hole":
        return this.environment.hole(expr.index, this.operands(expr.args));
      default:
        return this.unknown();
    }
  }

  apply(definition: Definition, args: readonly TypeFlow[]): TypeFlow {
    const open = this.open.get(definition);
    if (open && isRecursive(definition)) {
      open.params = args.map(({ type }, i) => union(type, open.params?.[i] ?? NOTHING));
      this.isExact &&= args.every(({ operator }, i) => operator === open.args[i].operator);
      this.doubts++;
      return { type: open.result };
    }
    if (open) {
      // An operator that it was given has called it, as in `Map(LAMBDA s : Map(F, s), S)`. Both calls have the same locals.
      const { locals } = this;
      this.isExact &&= args.every(
        ({ operator }) => !operator || capturesOf(operator).every((it) => !definition.params.includes(it)),
      );
      this.locals = new Map(locals);
      const flow = this.body(definition, args);
      this.locals = locals;
      this.open.set(definition, open);
      return flow;
    }
    const key = args.map(({ type, mayFail, operator }) => (operator ? "op" : `${type.id}${mayFail ? "?" : ""}`)).join();
    const earlier = this.calls(definition).get(key);
    const isPlain = () => args.every((arg) => !arg.learn && !arg.operator) && capturesOf(definition).length === 0;
    if (earlier && (isPlain() || ++this.freshCalls > MAX_FRESH_CALLS)) {
      this.isExact &&= isPlain();
      this.misfits += earlier.misfits;
      this.doubts += earlier.doubts;
      return earlier.flow;
    }
    // What a definition does with its operands is the spec's business, and no clash.
    const { misfits, doubts, isStrict } = this;
    this.isStrict = false;
    const flow = this.body(definition, args);
    this.isStrict = isStrict;
    // Inside a recursion, the result may rest on one that is still growing.
    if ([...this.open.values()].every(({ params }) => !params))
      this.calls(definition).set(key, { flow, misfits: this.misfits - misfits, doubts: this.doubts - doubts });
    return flow;
  }

  /** Recursion is iterated to a fixed point, of the result and of the parameters. */
  private body(definition: Definition, args: readonly TypeFlow[]): TypeFlow {
    const call: OpenCall = { args, result: NOTHING };
    const { misfits } = this;
    this.open.set(definition, call);
    for (let params = args; ; ) {
      for (const [i, param] of definition.params.entries()) this.bind(param, params[i]);
      const flow = this.flow(definition.body);
      const wider = params.map((it, i) => ({ ...it, type: union(it.type, call.params?.[i] ?? NOTHING) }));
      if (!call.params || (includes(call.result, flow.type) && wider.every(({ type }, i) => type === params[i].type))) {
        this.open.delete(definition);
        return flow;
      }
      [call.result, params, this.misfits] = [union(call.result, flow.type), wider, misfits];
    }
  }

  private unknown(): TypeFlow {
    this.doubts++;
    return { type: ANY };
  }

  private operand(expr: Expr): TypeFlow {
    const { doubts } = this;
    const { type, learn, operator } = this.flow(expr);
    return { type, learn, operator, span: expr.span, mayFail: this.doubts > doubts };
  }

  private operands(exprs: readonly Expr[]): TypeFlow[] {
    return exprs.map((expr) => this.operand(expr));
  }

  private bind(local: Local, flow: TypeFlow): void {
    this.locals.set(local, flow);
    this.environment.bind?.(local, flow.type);
  }

  private connective({ op, args }: ExprOf<"connective">): TypeFlow {
    switch (op) {
      case "and":
      case "or":
      case "not":
      case "implies":
      case "equivalent":
        for (const arg of args) this.condition(arg);
        break;
      case "if":
      case "case": {
        const isTest = (i: number) => i % 2 === 0 && i + 1 < args.length;
        for (const test of args.filter((_, i) => isTest(i))) this.condition(test);
        this.doubtUnless(args.length % 2 === 1);
        return eitherOf(this.operands(args.filter((_, i) => !isTest(i))));
      }
      case "equal":
      case "in":
      case "subseteq": {
        const [a, b] = this.operands(args);
        const both =
          op === "in"
            ? this.unite(this.elementOf(b), a)
            : op === "equal"
              ? this.unite(a, b)
              : this.unite(this.elementOf(a), this.elementOf(b));
        this.doubtUnless(isComparable(both.type));
        break;
      }
      case "prime":
        this.doubts++;
        return this.flow(args[0]);
      default:
        this.doubts++;
        this.operands(args);
    }
    return { type: BOOLEAN };
  }

  private binding({ op, binders, body }: ExprOf<"binding">): TypeFlow {
    const elements = binders.map((binder) => this.element(binder));
    if (op === "function")
      return mapWith((elements.length > 1 ? tupleWith(elements) : elements[0]).type, this.flow(body));
    if (op === "map") {
      const element = this.flow(body);
      this.doubtUnless(isComparable(element.type));
      return setWith(element);
    }
    const truth = this.condition(body);
    this.doubtUnless(op !== "choose");
    return op === "choose" ? elements[0] : op === "filter" ? setWith(elements[0]) : truth;
  }

  private element({ locals, tuple, domain }: Binder): TypeFlow {
    const element = this.elementOf(this.operand(domain));
    if (!tuple) this.bind(locals[0], element);
    else this.expect(element, tupleType(locals.map(() => NOTHING)));
    for (const [i, local] of tuple ? locals.entries() : [])
      this.bind(local, this.applied(element, { type: INTEGER }, i + 1));
    return element;
  }
}
