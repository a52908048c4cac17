/** Evaluates expressions on sorts instead of values. A definition is evaluated for each call, so it may be polymorphic. */
import { capturesOf } from "../../semantics/facts.js";
import type { Binder, Definition, Expr, ExprOf, Local, Variable } from "../../semantics/ir.js";
import { isModelValue, isString, nameOf } from "../../values/names.js";
import { isInteger } from "../../values/scalars.js";
import { FALSE, TRUE, type Value } from "../../values/value.js";
import { anyOf, applied, elementOf, expect, type Flow, type Inquiry, setWith, unite } from "./flow.js";
import { mapWith, operatorFlow, selectorOf, tupleWith } from "./operators.js";
import { join, NOTHING, NUMBER, type Sort, sortOf, TRUTH, tupleOf } from "./sort.js";

/** After this many calls, none is evaluated twice on the same sorts, so that nested calls cannot take exponential time. */
const MAX_FRESH_CALLS = 20_000;

export interface Surroundings {
  variable(variable: Variable): Flow;
  hole(index: number): Flow;
  /** Hears of each value that a local is given. */
  bind?(local: Local, sort: Sort): void;
  /** The sort of a local from around the expression. */
  outer(local: Local): Sort;
}

/** An operator parameter stands for a definition. */
type Binding = Flow & { readonly operator?: Definition };

export class Interpreter implements Inquiry {
  misfits = 0;
  private readonly locals = new Map<Local, Binding>();
  /** What each definition that is being evaluated is so far known to give. */
  private readonly open = new Map<Definition, { sort: Sort; recursive: boolean }>();
  private readonly calls = new Map<Definition, Map<string, { flow: Flow; misfits: number }>>();
  private freshCalls = 0;

  constructor(
    private readonly surroundings: Surroundings,
    readonly guessing = false,
  ) {}

  condition(expr: Expr): Flow {
    return expect(this.flow(expr), TRUTH, this);
  }

  flow(expr: Expr): Flow {
    switch (expr.kind) {
      case "literal":
        return { sort: literalSort(expr.value) };
      case "variable":
        return this.surroundings.variable(expr.variable);
      case "substituted":
        return this.flow(expr.value);
      case "local": {
        const binding = this.locals.get(expr.local) ?? { sort: this.surroundings.outer(expr.local) };
        return binding.operator ? this.apply(binding.operator, this.flows(expr.args)) : binding;
      }
      case "call":
        return this.apply(expr.definition, this.flows(expr.args));
      case "connective":
        return this.connective(expr);
      case "builtin":
        return operatorFlow(expr, this.flows(expr.args), this);
      case "let":
        this.bind(expr.local, this.flow(expr.value));
        return this.flow(expr.body);
      case "binding":
        return this.binding(expr);
      case "except": {
        const target = this.flow(expr.target);
        const old = expr.path.reduce((outer, key) => applied(outer, this.flow(key), selectorOf(key), this), target);
        this.bind(expr.old, old);
        unite(old, this.flow(expr.value), this);
        return target;
      }
      case "hole":
        return this.surroundings.hole(expr.index);
      default:
        return { sort: NOTHING };
    }
  }

  private flows(exprs: readonly Expr[]): Binding[] {
    return exprs.map((it) => (it.kind === "operator" ? { sort: NOTHING, operator: it.definition } : this.flow(it)));
  }

  private bind(local: Local, binding: Binding): void {
    this.locals.set(local, binding);
    this.surroundings.bind?.(local, binding.sort);
  }

  apply(definition: Definition, args: readonly Binding[]): Flow {
    const open = this.open.get(definition);
    if (open) {
      open.recursive = true;
      return { sort: open.sort };
    }
    const isPlain = () => args.every((arg) => !arg.learn && !arg.operator) && capturesOf(definition).length === 0;
    const known = this.calls.get(definition) ?? new Map();
    this.calls.set(definition, known);
    const key = args.map(({ sort }) => sort.id).join();
    const earlier = known.get(key);
    if (earlier && (isPlain() || ++this.freshCalls > MAX_FRESH_CALLS)) {
      this.misfits += earlier.misfits;
      return earlier.flow;
    }
    const before = this.misfits;
    for (const [i, param] of definition.params.entries()) this.bind(param, args[i]);
    const flow = this.body(definition);
    known.set(key, { flow, misfits: this.misfits - before });
    return flow;
  }

  /** Recursion is iterated to a fixed point. */
  private body(definition: Definition): Flow {
    const [call, { misfits }] = [{ sort: NOTHING, recursive: false }, this];
    this.open.set(definition, call);
    let flow = this.flow(definition.body);
    while (call.recursive && join(call.sort, flow.sort) !== call.sort) {
      call.sort = join(call.sort, flow.sort);
      this.misfits = misfits;
      flow = this.flow(definition.body);
    }
    this.open.delete(definition);
    return flow;
  }

  private connective({ op, args }: ExprOf<"connective">): Flow {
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
        return anyOf(this.flows(args.filter((_, i) => !isTest(i))));
      }
      case "equal":
      case "in":
      case "subseteq": {
        const [a, b] = this.flows(args);
        unite(op === "subseteq" ? elementOf(a, this) : a, op === "equal" ? b : elementOf(b, this), this);
        break;
      }
      case "prime":
        return this.flow(args[0]);
      default:
        this.flows(args);
    }
    return { sort: TRUTH };
  }

  private binding({ op, binders, body }: ExprOf<"binding">): Flow {
    const elements = binders.map((binder) => this.element(binder));
    if (op === "map") return setWith(this.flow(body));
    if (op === "function")
      return mapWith((elements.length > 1 ? tupleWith(elements) : elements[0]).sort, this.flow(body));
    const truth = this.condition(body);
    return op === "choose" ? elements[0] : op === "filter" ? setWith(elements[0]) : truth;
  }

  private element({ locals, tuple, domain }: Binder): Flow {
    const element = elementOf(this.flow(domain), this);
    if (tuple) expect(element, tupleOf(locals.map(() => NOTHING)), this);
    locals.forEach((local, i) => {
      const item = () => applied(element, { sort: NUMBER }, i + 1, this);
      this.bind(local, tuple ? item() : element);
    });
    return element;
  }
}

/** A compound value is an instance of a quantified property, and tells nothing that the actions do not. */
function literalSort(value: Value): Sort {
  if (value === TRUE || value === FALSE) return TRUTH;
  if (isString(value)) return sortOf({ atoms: [`"${nameOf(value)}`] });
  if (isModelValue(value)) return sortOf({ atoms: [nameOf(value)] });
  return isInteger(value) ? NUMBER : NOTHING;
}
