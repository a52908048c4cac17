/** Decides whether the cfg's SYMMETRY may be used. */
import { InputError } from "../../tla/diagnostic.js";
import { orFailed } from "../../tla/eval/evaluator.js";
import { isVast } from "../../tla/eval/usage.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, IMPURE, isStateless } from "../../tla/semantics/facts.js";
import { childrenOf, type Definition, type Expr } from "../../tla/semantics/ir.js";
import { entriesOf, isFunction } from "../../tla/values/functions.js";
import { itemsOf, kindOf, SET } from "../../tla/values/heap.js";
import { brief } from "../../tla/values/inspect.js";
import { isModelValue } from "../../tla/values/names.js";
import { FAILED, type Value } from "../../tla/values/value.js";
import { atomsOf, goalsOf } from "../liveness/goals.js";
import { Group } from "./group.js";

const declared = new WeakMap<Model, DeclaredSymmetry | undefined>();

/**
 * The declared group, unless it could give a wrong verdict. As in TLC, the user vouches for their own text where only
 * safety is checked. Fillings and `sought` predicates must be symmetric. For liveness the quotient keeps cycles apart only if each fairness
 * condition and each predicate of the properties is symmetric on its own, which `\A n : WF_v(A(n))` is not.
 */
export function soundSymmetry(
  model: Model,
  fillings: readonly Definition[],
  sought: readonly Expr[] = [],
): Group | undefined {
  if (!declared.has(model)) declared.set(model, model.symmetry && new DeclaredSymmetry(model, model.symmetry));
  const symmetry = declared.get(model);
  const sound =
    symmetry?.suitsLiveness &&
    [...fillings.map(({ body }) => body), ...sought].every((expr) => symmetry.respects(expr));
  return sound ? symmetry.group : undefined;
}

class DeclaredSymmetry {
  readonly group: Group;
  readonly suitsLiveness: boolean;
  /** Definitions that are known to respect the group. */
  private readonly symmetric = new Set<Definition>();

  constructor(
    private readonly model: Model,
    permutations: Expr,
  ) {
    this.group = groupOf(model.evaluator.evaluate(permutations), permutations);
    const { behaviours, temporalProperties, constraints, actionConstraints, view } = model;
    this.suitsLiveness =
      behaviours === undefined ||
      temporalProperties.length === 0 ||
      (view === undefined &&
        [
          behaviours.next,
          ...[...constraints, ...actionConstraints].map(({ expr }) => expr),
          ...atomsOf(goalsOf(model)),
        ].every((expr) => this.respects(expr)));
  }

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
    if (expr.kind === "builtin" && (expr.name.startsWith("To") || isPicking(expr))) return false;
    if ("definition" in expr && !this.symmetric.has(expr.definition) && !visited.has(expr.definition)) {
      visited.add(expr.definition);
      const constant = this.constantValue(expr);
      if (constant === FAILED ? !this.visit(expr.definition.body, visited) : !this.group.fixes(constant)) return false;
    }
    return childrenOf(expr).every((child) => this.visit(child, visited));
  }

  /** A constant is judged by its value, however it is defined. */
  private constantValue(expr: Expr): Value {
    const facts = factsOf(expr);
    const constant = expr.kind === "call" && expr.args.length === 0 && isStateless(facts) && facts.locals.size === 0;
    if (!constant || facts.flags !== 0 || isVast(expr)) return FAILED;
    try {
      return orFailed(this.model.evaluator.compile(expr), []);
    } catch (error) {
      if (error instanceof InputError) return FAILED;
      throw error;
    }
  }
}

function isPicking(expr: Expr & { kind: "builtin" }): boolean {
  return !expr.name.startsWith("Print") && (factsOf({ ...expr, args: [] }).flags & IMPURE) !== 0;
}

/** `CHOOSE x \in S : \A y \in S : x <= y` and its like, where the choice is among integers, which no permutation moves. */
function choosesExtreme({ binders: [binder], body }: Expr & { kind: "binding" }): boolean {
  if (body.kind !== "binding" || body.op !== "forall" || binder.tuple) return false;
  const test = body.body;
  const isChosen = (arg: Expr) => arg.kind === "local" && arg.local === binder.locals[0];
  return test.kind === "builtin" && ["<=", ">="].includes(test.name) && test.args.some(isChosen);
}

function groupOf(permutations: Value, { span }: Expr): Group {
  const refuse = (what: Value) =>
    new InputError(
      "bad-symmetry",
      `SYMMETRY needs a set of permutations of model values, but it has ${brief(what)}.`,
      span,
      "Define it as Permutations(S), for a set S of model values.",
    );
  if (kindOf(permutations) !== SET) throw refuse(permutations);
  const generators = itemsOf(permutations).map((permutation) => {
    const mapping = new Map(isFunction(permutation) ? entriesOf(permutation) : [[permutation, FAILED]]);
    const images = new Set(mapping.values());
    if (![...mapping.keys()].every((key) => isModelValue(key) && images.has(key))) throw refuse(permutation);
    return mapping;
  });
  return new Group(generators);
}
