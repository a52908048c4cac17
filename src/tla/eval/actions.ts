/**
 * Compiles an action, or an initial predicate, into a search for the states that satisfy it. It follows TLC: conjuncts
 * run left to right, and the first `x' = e` or `x' \in S` gives `x'` its value. The code for the rest of the action is
 * nested in that of each conjunct. Any of it may `return true` to end the search.
 */

import { bodyFacts, canUnfold, isRecursive, stateIndices } from "../semantics/facts.js";
import {
  type Binder,
  connective,
  type Definition,
  type Expr,
  type ExprOf,
  isConnective,
  type Variable,
} from "../semantics/ir.js";
import { sizeToList } from "../values/symbolic.js";
import { UNSET } from "../values/value.js";
import { hasAlternatives, sizeOf } from "./analysis.js";
import {
  type Assigned,
  adding,
  afterUnknown,
  assign,
  bitOf,
  briefly,
  continuation,
  includes,
  inSequence,
  NOTHING_ASSIGNED,
  type Rest,
  shared,
  slotOf,
} from "./assignments.js";
import { callFunction, inputsOf, pass, unfold, unfoldFully } from "./calls.js";
import { literal, type SimpleCode } from "./code.js";
import {
  bindingOf,
  type Context,
  checked,
  dependenceBehind,
  dependenceOf,
  invoke,
  type NameBinding,
  nextReads,
  primed,
  withBindings,
} from "./context.js";
import { branches, holeArguments, refuse, unsupported, value } from "./expressions.js";
import { actionItem } from "./functions.js";
import { ANYTHING, needsName } from "./locals.js";
import { bindElement, forEach, itemOf } from "./loops.js";
import { componentsOf, isCounted, junction, predicate, unchanged } from "./predicates.js";

/** `traced` hands guard and update holes to the machine's tracer. `enabling` is the search of an ENABLED. */
export type Mode = "plain" | "traced" | "enabling";

/**
 * An action is written out where it is named, which lets the compiler see what is assigned. If each action names the one
 * below it twice, that takes exponential space, so one of over LARGE_ACTION nodes is called after MAX_COPIES copies.
 * Any values keep the code linear; these are high enough that an ordinary helper action is always written out.
 */
const MAX_COPIES = 4;
const LARGE_ACTION = 500;

/** In an action that is called, any variable may have been assigned. */
const ANYTHING_ASSIGNED: Assigned = { surely: 0n, maybe: -1n };

export function enabled({ args, free = [] }: ExprOf<"connective">, cx: Context): SimpleCode {
  const { code } = cx;
  const callback = code.fresh();
  const search = code.closure([callback], () => {
    const found = briefly(() => code.line(`if (${callback}()) return true;`));
    new ActionCompiler("enabling", free).action(args[0], { ...cx, frame: { primed: false } }, NOTHING_ASSIGNED, found);
    return "false";
  });
  return code.constant(`${code.use(cx.machine)}.attempt(${search}, ${cx.frame.primed}, ${code.use(free)})`);
}

/** `A \cdot B` as a test of the step that the machine holds. */
export function composed(expr: ExprOf<"connective">, cx: Context): SimpleCode {
  const search = continuation(cx, () =>
    new ActionCompiler("plain").composition(expr, cx, ANYTHING_ASSIGNED, () => cx.code.line("return true;")),
  );
  return cx.code.constant(`${search}()`);
}

export class ActionCompiler {
  /** How often each definition and each LET action has been written out. */
  private readonly copies = new Map<Definition | NameBinding, number>();

  /** `free` has the substituted variables that count as variables. */
  constructor(
    private readonly mode: Mode,
    private readonly free: readonly Variable[] = [],
  ) {}

  action(expr: Expr, cx: Context, assigned: Assigned, rest: Rest): void {
    const dependence = dependenceOf(expr, cx.env);
    const open = nextReads(dependence, cx.frame) & ~assigned.surely;
    const searching = open !== 0n || dependence.opaque || (this.mode === "traced" && dependence.holes);
    if (searching && this.search(expr, cx, assigned, rest)) return;
    cx.code.block(`if (${predicate(expr, cx, this.mode !== "enabling")})`, () => rest(assigned));
  }

  /** Returns false, having emitted nothing, if the expression can only be tested. */
  private search(expr: Expr, cx: Context, assigned: Assigned, rest: Rest): boolean {
    if (this.callsShared(expr, cx, () => rest(afterUnknown(expr, cx, assigned)))) return true;
    const inner = unfold(expr, cx, "action");
    if (inner !== undefined) {
      this.action(...inner, assigned, rest);
    } else if (expr.kind === "connective") {
      return this.connective(expr, cx, assigned, rest);
    } else if (expr.kind === "binding" && expr.op === "exists") {
      forEach(expr.binders, cx, (at) => this.action(expr.body, at, assigned, rest));
    } else if (expr.kind === "binding" && expr.op === "forall") {
      // Which elements are reached, and what is assigned by then, depends on their order; see `looksPastWitnesses`.
      if (this.mode !== "traced" && !isCounted(expr.binders)) cx.machine.noteHiddenFailure();
      const meanwhile = afterUnknown(expr, cx, assigned);
      const domains = expr.binders.map((binder) => value(binder.domain, cx));
      this.everyElement(expr, domains, expr.binders.length - 1, cx, meanwhile, () => rest(meanwhile));
    } else if (expr.kind === "call" && isRecursive(expr.definition)) {
      this.callAction(expr, cx, () => rest(afterUnknown(expr, cx, assigned)));
    } else if (expr.kind === "builtin" && expr.name === "[]") {
      const item = actionItem(expr, cx);
      if (item === undefined) return false;
      this.action(...item, assigned, rest);
    } else if (expr.kind === "hole" && this.mode === "traced") {
      const args = holeArguments(expr, cx);
      const onwards = continuation(cx, () => rest(assigned));
      cx.code.line(`${cx.code.use(cx.machine)}.tracer.guard(${expr.index}, ${args}, ${onwards});`);
    } else {
      return false;
    }
    return true;
  }

  private connective(expr: ExprOf<"connective">, cx: Context, assigned: Assigned, rest: Rest): boolean {
    const { op, args } = expr;
    const [a, b] = args;
    const run = (part: Expr, onwards: Rest) => this.action(part, cx, assigned, onwards);
    switch (op) {
      case "and":
        inSequence(args, assigned, rest, (conjunct, sofar, onwards) => this.action(conjunct, cx, sofar, onwards));
        return true;
      case "or":
        shared(cx, rest, (onwards) => {
          for (const disjunct of args) run(disjunct, onwards);
        });
        return true;
      case "if":
      case "case":
        shared(cx, rest, (onwards) => branches(expr, cx, (arm) => run(arm, onwards)));
        return true;
      case "implies":
        shared(cx, rest, (onwards) => {
          cx.code.block(`if (${predicate(a, cx)})`, () => run(b, onwards));
          cx.code.block("else", () => onwards(assigned));
        });
        return true;
      case "unchanged":
        this.unchanged(a, cx, assigned, rest);
        return true;
      case "box":
        shared(cx, rest, (onwards) => {
          run(a, onwards);
          this.unchanged(b, cx, assigned, onwards);
        });
        return true;
      case "angle":
        run(a, (after) => cx.code.block(`if (${this.changes(b, cx)})`, () => rest(after)));
        return true;
      case "compose":
        this.composition(expr, cx, assigned, () => rest(afterUnknown(expr, cx, assigned)));
        return true;
      case "equal":
      case "in":
      case "subseteq":
        return this.assignment(expr, cx, assigned, rest);
      default:
        return false;
    }
  }

  /** Each of the two actions has a frame of its own, as its unprimed or its primed variables are those of the state between. */
  composition(expr: ExprOf<"connective">, cx: Context, assigned: Assigned, done: () => void): void {
    const { code } = cx;
    if (dependenceOf(expr, cx.env).holes) {
      refuse(unsupported("a hole in an action composition", expr), cx);
      return;
    }
    const [first, second] = expr.args.map((action, i) => {
      const onwards = code.fresh();
      const own = { ...cx, frame: { primed: false }, varying: [ANYTHING] };
      return code.closure([onwards], () => this.procedure(action, own, onwards, i === 0 ? NOTHING_ASSIGNED : assigned));
    });
    const rest = continuation(cx, done);
    const kept = stateIndices(~dependenceOf(expr, cx.env).primedReads, cx.machine.variables.length);
    code.line(
      `if (${checked(cx, expr.span, `${code.use(cx.machine)}.compose(${first}, ${second}, ${rest}, [${kept}])`)}) return true;`,
    );
  }

  private assignment(expr: ExprOf<"connective">, cx: Context, assigned: Assigned, rest: Rest): boolean {
    const { op, args, span } = expr;
    const variable = this.targetOf(args[0], cx);
    if (variable === undefined || includes(assigned.surely, variable)) return false;
    if (op === "equal") {
      const [update, inner] = this.mode === "traced" ? unfoldFully(args[1], cx, "action") : [args[1], cx];
      const pending = update.kind === "hole" && this.mode === "traced" && !includes(assigned.maybe, variable);
      const atom = pending
        ? cx.code.constant(`${cx.code.use(cx.machine)}.tracer.update(${update.index}, ${holeArguments(update, inner)})`)
        : value(args[1], cx);
      assign(variable, atom, expr, cx, assigned, rest);
      return true;
    }
    const domain: Expr = op === "in" ? args[1] : { kind: "builtin", name: "SUBSET", args: [args[1]], span };
    const binder: Binder = { locals: [{ name: variable.name, arity: 0, span }], tuple: false, domain };
    const fresh = { ...assigned, maybe: assigned.maybe & ~bitOf(variable) };
    const tryEach = (onwards: Rest) =>
      forEach([binder], cx, (_, atom) => assign(variable, atom, expr, cx, fresh, onwards));
    if (!includes(assigned.maybe, variable)) {
      tryEach(rest);
      return true;
    }
    shared(cx, rest, (onwards) => {
      cx.code.block(`if (${slotOf(variable, cx)} === ${literal(UNSET)})`, () => tryEach(onwards));
      cx.code.block("else", () =>
        cx.code.block(`if (${predicate(expr, cx)})`, () => onwards(adding(variable, assigned))),
      );
    });
    return true;
  }

  private unchanged(subscript: Expr, outer: Context, assigned: Assigned, rest: Rest): void {
    inSequence(componentsOf(subscript, outer), assigned, rest, ([part, cx], sofar, onwards) => {
      const variable = this.variableIn(part);
      if (variable !== undefined) assign(variable, value(part, cx), part, cx, sofar, onwards);
      else if (part.kind === "substituted") this.unchanged(part.value, cx, sofar, onwards);
      else cx.code.block(`if (${unchanged(part, cx)})`, () => onwards(sofar));
    });
  }

  private variableIn(form: Expr): Variable | undefined {
    const counts = form.kind === "variable" || (form.kind === "substituted" && this.free.includes(form.variable));
    return counts ? form.variable : undefined;
  }

  /** The variable, if the expression is one in the next state. */
  private targetOf(expr: Expr, cx: Context): Variable | undefined {
    const [form, inner] = unfoldFully(expr, cx, "action");
    const variable = this.variableIn(form);
    if (variable !== undefined) return inner.frame.primed ? variable : undefined;
    if (form.kind === "substituted") return this.targetOf(form.value, inner);
    return isConnective(form, "prime") && !inner.frame.primed ? this.targetOf(form.args[0], primed(inner)) : undefined;
  }

  /** The test of `<<A>>_v`. For ENABLED, a variable that `A` leaves free can change. */
  private changes(subscript: Expr, outer: Context): SimpleCode {
    if (this.mode !== "enabling") return `(!${unchanged(subscript, outer)})`;
    const differs = ([part, cx]: [Expr, Context]) => {
      const variable = this.variableIn(part);
      return variable ? `(${slotOf(variable, cx)} !== ${value(part, cx)})` : `(!${unchanged(part, cx)})`;
    };
    const parts = componentsOf(subscript, outer).map((component) => () => differs(component));
    return junction(true, outer, parts);
  }

  /** `\A` as a conjunction: the rest of the action after one element is the body for the next. */
  private everyElement(
    expr: ExprOf<"binding">,
    domains: readonly SimpleCode[],
    depth: number,
    cx: Context,
    assigned: Assigned,
    done: () => void,
  ): void {
    const { code } = cx;
    const binder = expr.binders[depth];
    const size = invoke(cx, binder.domain.span, sizeToList, domains[depth]);
    const index = code.fresh();
    const step = code.closure([index], (self) => {
      code.block(`if (${index} === ${size})`, done);
      code.block("else", () => {
        const inner = bindElement(binder, itemOf(cx, domains[depth], index), cx);
        const onwards = briefly(() => code.line(`if (${self}(${index} + 1)) return true;`));
        if (depth === 0) this.action(expr.body, inner, assigned, onwards);
        else this.everyElement(expr, domains, depth - 1, inner, assigned, () => onwards(assigned));
      });
      return "false";
    });
    code.line(`if (${step}(0)) return true;`);
  }

  /** Emits a call instead of one more copy of an action, if it has enough copies and a call means the same. */
  private callsShared(expr: Expr, cx: Context, done: () => void): boolean {
    const hasEnough = (action: Definition | NameBinding) => {
      const copies = this.copies.get(action) ?? 0;
      this.copies.set(action, copies + 1);
      return copies >= MAX_COPIES;
    };
    if (expr.kind === "call" && canUnfold(expr.definition) && sizeOf(expr.definition.body) > LARGE_ACTION) {
      if (!hasEnough(expr.definition) || !passesValues(expr, cx)) return false;
      this.callAction(expr, cx, done);
      return true;
    }
    const binding = expr.kind === "local" && expr.local.arity === 0 ? bindingOf(expr.local, cx.env) : undefined;
    if (binding?.kind !== "name" || binding.home?.frame !== cx.frame || !hasEnough(binding)) return false;
    const { code } = cx;
    const onwards = code.fresh();
    const own = { ...cx, env: binding.env, varying: [ANYTHING] };
    binding.action ??= code.within(binding.home.section, () =>
      code.closure([onwards], () => this.procedure(binding.expr, own, onwards)),
    );
    code.line(`if (${binding.action}(${continuation(cx, done)})) return true;`);
    return true;
  }

  /** Calls the function for a definition, which takes the rest of the action as an argument. */
  private callAction(call: ExprOf<"call">, cx: Context, done: () => void): void {
    const { definition } = call;
    const all = inputsOf(call, cx, "action");
    // An argument such as `x'` may get its value in there, so the function is made for that variable.
    const targets = all.flatMap(([local, binding]) => {
      const isPlain = binding.kind === "name" && local.arity === 0 && !bodyFacts(definition).shifted.has(local);
      const variable = isPlain ? this.targetOf(binding.expr, { ...cx, env: binding.env }) : undefined;
      if (variable === undefined || this.free.includes(variable)) return [];
      const own: Expr = { kind: "variable", variable, span: call.span };
      const expr = cx.frame.primed ? own : connective("prime", [own], call.span);
      return { local, variable, binding: { kind: "name", expr, env: new Map() } as const };
    });
    const passed = all.filter(([local]) => targets.every((it) => it.local !== local));
    const inputs = pass(call, passed, cx, (_, binding) => binding.kind === "value");
    const purpose = `${this.mode} ${this.free.map(({ index }) => index)} ${targets.map((it) => `${it.local.name} ${it.variable.index}`)}`;
    const stopped = callFunction(definition, purpose, inputs, [continuation(cx, done)], cx, (own, [onwards]) =>
      this.procedure(
        definition.body,
        withBindings(
          own,
          targets.map((it) => [it.local, it.binding]),
        ),
        onwards,
      ),
    );
    cx.code.line(`if (${stopped}) return true;`);
  }

  /** The body of a function that runs an action and calls `onwards` with each solution. */
  private procedure(action: Expr, cx: Context, onwards: SimpleCode, assigned = ANYTHING_ASSIGNED): SimpleCode {
    const rest = briefly(() => cx.code.line(`if (${onwards}()) return true;`));
    this.action(action, cx, assigned, rest);
    return "false";
  }
}

/** Whether only the values of a call's inputs matter: none is an action, a target such as `x'`, or has a hole. */
function passesValues(call: ExprOf<"call">, cx: Context): boolean {
  return inputsOf(call, cx, "action").every(([local, binding]) => {
    if (binding.kind !== "name") return true;
    const dependence = dependenceBehind(binding);
    const isPlain = nextReads(dependence, cx.frame) === 0n && !dependence.holes && !hasAlternatives(binding.expr);
    return isPlain && !needsName(local, binding, call.definition.body);
  });
}
