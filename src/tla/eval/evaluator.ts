/** Compiles expressions to JavaScript functions that run on two states, `current` and `next`. */
import { type Diagnostic, diagnostic, InputError } from "../diagnostic.js";
import type { Expr, Local } from "../semantics/ir.js";
import { EvaluationError } from "../values/error.js";
import { FAILED, type Value } from "../values/value.js";
import { ActionCompiler } from "./actions.js";
import { briefly, NOTHING_ASSIGNED } from "./assignments.js";
import { Code } from "./code.js";
import type { Binding, Context } from "./context.js";
import { value } from "./expressions.js";
import { ANYTHING } from "./locals.js";
import { Machine } from "./machine.js";
import { keysOf } from "./memo.js";
import { predicate } from "./predicates.js";

/** Takes the values of the parameters that it was compiled with. Throws an EvaluationError if it has no value. */
export type Compiled<Result> = (args: readonly Value[]) => Result;

/**
 * Calls `found` with each solution in `next`, in which a variable that the action does not assign is UNSET, until
 * `found` returns true; then it returns true itself. `next` must be all UNSET at the start, and is so again if it
 * returns false.
 */
export type CompiledAction = (args: readonly Value[], found: () => boolean) => boolean;

export const NO_ARGUMENTS: readonly Value[] = [];

export interface CompileOptions {
  readonly params?: readonly Local[];
  /** An argument may be FAILED, which is an error only if it is used. */
  readonly fallible?: boolean;
  /** Variables are read in `next`. For an action, this makes it an initial predicate. */
  readonly primed?: boolean;
  /** The caller remembers the results itself. */
  readonly remembered?: boolean;
}

export class Evaluator extends Machine {
  compile(expr: Expr, options: CompileOptions = {}): Compiled<Value> {
    return this.entry(expr, options, (cx) => value(expr, cx));
  }

  /** See `predicate` for `asGuard`. */
  compilePredicate(expr: Expr, options: CompileOptions & { asGuard?: boolean } = {}): Compiled<boolean> {
    return this.entry(expr, options, (cx) => predicate(expr, cx, options.asGuard));
  }

  compileAction(expr: Expr, options: CompileOptions & { traced?: boolean } = {}): CompiledAction {
    return this.entry(expr, options, (cx) => {
      const found = briefly(() => cx.code.line("if (found()) return true;"));
      new ActionCompiler(options.traced ? "traced" : "plain").action(expr, cx, NOTHING_ASSIGNED, found);
      return "false";
    });
  }

  /** The value of an expression of the user's that must have one. */
  evaluate(expr: Expr): Value {
    try {
      return this.compile(expr)([]);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      throw new InputError(error.code, error.describe(), this.lastSite() ?? expr.span);
    }
  }

  /** Call this before anything else is evaluated. */
  explain(error: EvaluationError): Diagnostic {
    return diagnostic(error.code, error.describe(), error.span ?? this.lastSite(), error.hint);
  }

  private entry<Result>(expr: Expr, options: CompileOptions, write: (cx: Context) => string): Result {
    const code = new Code();
    const kind = options.fallible ? "fallible" : "value";
    const params = options.params ?? [];
    const env = new Map<Local, Binding>(params.map((local, i) => [local, { kind, atom: code.constant(`args[${i}]`) }]));
    const cx = { machine: this, code, env, frame: { primed: options.primed ?? false }, varying: [ANYTHING] };
    code.line(`return ${write({ ...cx, varying: (options.remembered && keysOf(expr, cx)) || cx.varying })};`);
    return code.finish(["args", "found"]);
  }
}

/** The result of compiled code, or FAILED. */
export function orFailed(run: Compiled<Value>, args: readonly Value[]): Value {
  try {
    return run(args);
  } catch (error) {
    if (error instanceof EvaluationError) return FAILED;
    throw error;
  }
}
