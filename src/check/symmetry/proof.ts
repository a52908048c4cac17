/** Proves from its text that an expression cannot tell the members of a group's orbits apart. */

import { InputError } from "../../tla/diagnostic.js";
import { isLazy } from "../../tla/eval/analysis.js";
import { orFailed } from "../../tla/eval/evaluator.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, isStateless } from "../../tla/semantics/facts.js";
import { childrenOf, type Definition, type Expr } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import { operatorOf } from "../../tla/stdlib/table.js";
import type { Assignment } from "../../tla/syntax/config/config.js";
import { FAILED, type Value } from "../../tla/values/value.js";

import type { Group } from "./group.js";

export class SymmetryProof {
  /** Definitions that are known to respect the group. */
  private readonly symmetric = new Set<Definition>();

  constructor(
    readonly group: Group,
    private readonly model: Model,
  ) {}

  /** Whether permuting the variables and locals of an expression is proved to permute its value. */
  respects(expr: Expr): boolean {
    const visited = new Set<Definition>();
    const respects = this.visit(expr, visited);
    if (respects) for (const definition of visited) this.symmetric.add(definition);
    return respects;
  }

  private visit(expr: Expr, visited: Set<Definition>): boolean {
    if (expr.kind === "literal") return this.group.fixes(expr.value);
    if (expr.kind === "binding" && expr.op === "choose" && !choosesExtreme(expr)) return false;
    if (expr.kind === "builtin" && !operatorOf(expr.name).symmetric) return false;
    if ("definition" in expr && !this.symmetric.has(expr.definition) && !visited.has(expr.definition)) {
      visited.add(expr.definition);
      // A constant is judged by its value, however it is defined.
      const constant = constantValue(expr, this.model);
      if (constant === FAILED ? !this.visit(expr.definition.body, visited) : !this.group.fixes(constant)) return false;
    }
    return childrenOf(expr).every((child) => this.visit(child, visited));
  }
}

/** The value of a call of a constant, if it has one that can be built. Otherwise FAILED. */
export function constantValue(expr: Expr, { evaluator }: Model): Value {
  const facts = factsOf(expr);
  const constant = expr.kind === "call" && expr.args.length === 0 && isStateless(facts) && facts.locals.size === 0;
  if (!constant || facts.flags !== 0 || isLazy(expr)) return FAILED;
  try {
    return orFailed(evaluator.compile(expr), []);
  } catch (error) {
    if (error instanceof InputError) return FAILED;
    throw error;
  }
}

/** What an assignment of the cfg gives to a name without parameters, or FAILED. */
export function assignedValue({ name, module }: Assignment, model: Model): Value {
  const meaning = module ? undefined : model.spec.scope.lookup(name.name);
  if (meaning?.kind !== "definition" || meaning.definition.params.length > 0) return FAILED;
  return constantValue({ kind: "call", definition: meaning.definition, args: [], span: name.span }, model);
}

/** `CHOOSE x \in S : \A y \in S : x <= y` and its like, where the choice is among integers, which no permutation moves. */
function choosesExtreme({ binders: [binder], body }: Expr & { kind: "binding" }): boolean {
  if (body.kind !== "binding" || body.op !== "forall" || binder.tuple) return false;
  if (body.binders.some(({ domain }) => textOf(domain.span) !== textOf(binder.domain.span))) return false;
  const test = body.body;
  const isChosen = (arg: Expr) => arg.kind === "local" && arg.local === binder.locals[0];
  return test.kind === "builtin" && ["<=", ">="].includes(test.name) && test.args.some(isChosen);
}
