/** Gives the names in productions and terms the meanings that they have where a hole stands. */

import { InputError } from "../../tla/diagnostic.js";
import { resolveExpression } from "../../tla/semantics/expressions.js";
import { type Facts, Flag, factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import { type Expr, type Local, reachableNodes, reference } from "../../tla/semantics/ir.js";
import { languageOperator } from "../../tla/semantics/language.js";
import { type Interceptor, Scope } from "../../tla/semantics/scope.js";
import { unknownName } from "../../tla/semantics/unknown-name.js";
import type * as ast from "../../tla/syntax/ast.js";
import { ALTERNATIVES_HINT } from "./rules.js";
import type { Variant, VariantProduction } from "./specialise.js";

/** A production in one model. Each slot is a `hole` whose arguments are the bound names of its non-terminal. */
export interface ResolvedProduction {
  readonly expr: Expr;
  readonly facts: Facts;
  /** For the bound names of its own non-terminal. */
  readonly bound: readonly Local[];
}

const MEMBERSHIP = new Set(["\\in", "\\notin", "\\subseteq"]);

/**
 * The evaluator answers `x \in A \cup B` without B if it can. A slot is evaluated whole, and so is B in TLC. Unless the
 * expression is `total`, such a set is therefore built first, so that a term fails exactly where its productions do.
 */
export function resolveAtHole(written: ast.Expr, scope: Scope, total: boolean, own?: Interceptor): Expr {
  const sets = new Set<ast.Expr>();
  const intercept: Interceptor = (node, inner, proceed) => {
    if (!total && node.kind === "operator" && MEMBERSHIP.has(node.symbol)) sets.add(node.operands[1]);
    const expr = own ? own(node, inner, proceed) : proceed();
    const built = sets.has(node) && expr.kind === "builtin" && expr.args.length > 0;
    return built ? { kind: "builtin", name: "TLCEval", args: [expr], span: expr.span } : expr;
  };
  const context = { ...scope.module, entries: new Map(), outer: scope, intercept, incomplete: false };
  return resolveExpression(written, new Scope(context));
}

/** `holes` are the names of the sketch's holes, by index. */
export function resolveProductions(
  variants: readonly Variant[],
  scope: Scope,
  holes: readonly string[],
): Map<VariantProduction, ResolvedProduction> {
  const resolved = new Map<VariantProduction, ResolvedProduction>();
  const seen = new Set<Expr>();
  const heads = variants.map(({ name }) => name);
  for (const alternative of variants.flatMap(({ alternatives }) => alternatives)) {
    const { span } = alternative.template;
    const bound = alternative.head.bound.map((name) => ({ name, arity: 0, span }));
    const unknown = alternative.free.find(
      ({ name }) => !alternative.head.bound.includes(name) && !scope.find(name) && !languageOperator(name),
    );
    if (unknown) throw unknownInGrammar(unknown, heads, scope);
    const slots = new Set<Expr>();
    const expr = resolveAtHole(alternative.template, scope, false, slotInterceptor(alternative, bound, slots));
    for (const node of reachableNodes([expr], (it) => !seen.has(it))) {
      seen.add(node);
      const name =
        node.kind === "unassigned" ? node.name : node.kind === "hole" && !slots.has(node) && holes[node.index];
      if (!name || !holes.includes(name)) continue;
      const hint = "A production can use only operators that have no hole in them.";
      throw new InputError("bad-production", `This production depends on the hole ${name}.`, span, hint);
    }
    resolved.set(alternative, { expr, facts: requireStateFunction(expr), bound });
  }
  return resolved;
}

function unknownInGrammar(name: ast.Name, heads: readonly string[], scope: Scope): InputError {
  if (scope.module.entries.has(name.name)) {
    const message = `${name.name} is not defined until after the hole.`;
    return new InputError("unknown-name", message, name.span, "Move it above the definition that has the hole.");
  }
  const known = [...heads, ...scope.names()];
  const { code, message, hint } = unknownName(name, known, " where the hole stands").diagnostic;
  const general = "Use a non-terminal of the grammar, or a name that is declared, defined or bound above the hole.";
  return new InputError(code, message, name.span, hint === undefined || hint.startsWith("Declare") ? general : hint);
}

function slotInterceptor(
  { slots, free, operands }: VariantProduction,
  bound: readonly Local[],
  made: Set<Expr>,
): Interceptor {
  return (node, scope, proceed) => {
    if (node.kind === "operator" && node.symbol === "|" && !scope.find("|")) {
      throw new InputError("bad-production", "This production has a `|` in it.", node.span, ALTERNATIVES_HINT);
    }
    if (node.kind !== "name") return proceed();
    const { span } = node;
    const outer = (name: string) => bound.find((local) => local.name === name);
    const index = slots.findIndex((slot) => slot.node === node);
    if (index < 0) {
      const local = free.includes(node) && outer(node.name);
      return local ? reference(local, span) : proceed();
    }
    const args = operands[index].bound.map((name) =>
      slots[index].around.includes(name)
        ? resolveExpression({ kind: "name", name, args: [], span }, scope)
        : reference(outer(name) as Local, span),
    );
    const slot: Expr = { kind: "hole", index, args, span };
    made.add(slot);
    return slot;
  };
}

function requireStateFunction(expr: Expr): Facts {
  const facts = factsOf(expr);
  const refuse = (fault: string, hint: string) =>
    new InputError("bad-production", `This production ${fault}.`, expr.span, hint);
  const hint = "A hole reads only the current state: leave out primes, UNCHANGED and temporal operators.";
  if (has(facts, Flag.temporal)) throw refuse("is a temporal formula", hint);
  if (has(facts, Flag.action)) throw refuse("speaks of the next state", hint);
  if (has(facts, IMPURE)) throw refuse("prints, picks at random or reads TLC's registers", "Leave that operator out.");
  const operator = [...facts.locals].find(({ arity }) => arity > 0);
  if (operator)
    throw refuse(`uses the operator parameter ${operator.name}`, "Name its result in a LET around the hole.");
  return facts;
}
