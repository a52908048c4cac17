/** Puts a candidate's functions behind the holes of a model. */

import { hasAlternatives } from "../../tla/eval/analysis.js";
import type { Compiled, Evaluator } from "../../tla/eval/evaluator.js";
import type { Consult } from "../../tla/eval/machine.js";
import type { Definition } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { booleanValue } from "../../tla/values/scalars.js";
import type { Value } from "../../tla/values/value.js";

interface CompiledFilling {
  readonly value: Compiled<Value>;
  asGuard: Compiled<Value>;
  /** As a guard, it has failed on a disjunct after one that held. */
  needsShield: boolean;
}

const compiled = new WeakMap<Definition, CompiledFilling>();

function compile(filling: Definition, evaluator: Evaluator): CompiledFilling {
  const options = { params: filling.params, fallible: true };
  const value = evaluator.compile(filling.body, options);
  const result = { value, asGuard: value, needsShield: false };
  if (!hasAlternatives(filling.body)) return result;
  let exhaustive: Compiled<boolean> | undefined;
  result.asGuard = (args) => {
    exhaustive ??= evaluator.compilePredicate(filling.body, { ...options, asGuard: true });
    try {
      return result.needsShield ? value(args) : booleanValue(exhaustive(args));
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      const truth = value(args);
      result.needsShield = true;
      return truth;
    }
  };
  return result;
}

/** A filling has the meaning that TLA+ gives it. Where TLC would fail on it all the same, see `needsShield`. */
export function consultOf(fillings: readonly Definition[], evaluator: Evaluator): Consult {
  const functions = fillings.map((filling) => {
    if (!compiled.has(filling)) compiled.set(filling, compile(filling, evaluator));
    return compiled.get(filling) as CompiledFilling;
  });
  return (hole, args, asGuard) => (asGuard ? functions[hole].asGuard(args) : functions[hole].value(args));
}

export function needsShield(filling: Definition): boolean {
  return compiled.get(filling)?.needsShield === true;
}
