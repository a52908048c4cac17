/** A spec and its cfg, sorted into what a checker needs: the behaviours, and what is claimed of them. */

import { InputError } from "../diagnostic.js";
import { Evaluator } from "../eval/evaluator.js";
import { Flag, factsOf, has, isStateless } from "../semantics/facts.js";
import {
  connective,
  type Definition,
  type Expr,
  isConnective,
  reachableNodes,
  type Variable,
} from "../semantics/ir.js";
import { resolvePath } from "../semantics/names.js";
import type { Spec } from "../semantics/spec.js";
import { textOf } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { misspeltKeyword } from "../syntax/config/parse.js";
import { closestName } from "../syntax/spelling.js";
import { isString, nameOf } from "../values/names.js";
import { FALSE } from "../values/value.js";
import { close, conjunctsOf, openFully, type Part, whole } from "./closure.js";
import { Level, requireLevel } from "./levels.js";
import { expansionsOf, valueIfConstant } from "./temporal.js";
import { strayNames } from "./warnings.js";

/** A formula, or a conjunct of one, under the name that the cfg has for it. */
export interface Claim {
  readonly name: string;
  readonly expr: Expr;
}

export interface Behaviours {
  readonly init: Expr;
  readonly next: Expr;
  /** The other temporal conjuncts of the specification. */
  readonly fairness: readonly Expr[];
}

export interface Claims {
  /** INVARIANT, and each `[]P` of a PROPERTY. */
  readonly invariants: Claim[];
  /** The state predicates of a PROPERTY, which are about initial states. */
  readonly initialProperties: Claim[];
  /** Each `[][A]_v` of a PROPERTY, as `[A]_v`. */
  readonly actionProperties: Claim[];
  readonly temporalProperties: Claim[];
}

export interface Model extends Claims {
  readonly spec: Spec;
  readonly variables: readonly Variable[];
  readonly evaluator: Evaluator;
  /** Absent if the cfg names none, so that only the assumptions are checked. */
  readonly behaviours?: Behaviours;
  readonly constraints: readonly Claim[];
  readonly actionConstraints: readonly Claim[];
  readonly postconditions: readonly Claim[];
  readonly view?: Expr;
  readonly symmetry?: Expr;
  readonly alias?: Expr;
  readonly checkDeadlock: boolean;
}

export interface ModelOptions {
  /** Constants that need no value, because they stand for holes. */
  readonly holes?: readonly Definition[];
  readonly evaluator?: Evaluator;
}

export function buildModel(spec: Spec, { holes = [], evaluator = new Evaluator(spec) }: ModelOptions = {}): Model {
  const { config, variables } = spec;
  requireValues(spec, holes);
  for (const constant of spec.constants) {
    const { name, params, body } = constant;
    if (params.length === 0 && !holes.includes(constant))
      requireLevel(body, Level.constant, `The value of the constant ${name}`);
    if (params.length === 0 && [...reachableNodes([body])].some(readsProgress))
      throw new InputError("level", `The value of the constant ${name} changes as the search goes on.`, body.span);
  }
  const claim = (name: ast.Name, role: string, level: Level): Claim => ({
    name: name.name,
    expr: requireLevel(formulaNamed(name, spec), level, `${role} ${name.name}`),
  });
  const optional = (name: ast.Name | undefined, role: string, level: Level) => name && claim(name, role, level).expr;
  const claims: Claims = { invariants: [], initialProperties: [], actionProperties: [], temporalProperties: [] };
  for (const name of config.invariants) claims.invariants.push(claim(name, "The invariant", Level.state));
  for (const name of config.properties) sortProperty(name.name, whole(formulaNamed(name, spec)), claims, evaluator);
  for (const { body } of spec.assumptions) requireLevel(body, Level.constant, "An assumption");
  const behaviours = behavioursOf(spec, evaluator);
  const unchecked = [...config.invariants, ...config.properties][0];
  if (behaviours === undefined && unchecked !== undefined) {
    const message = `The cfg asks for ${unchecked.name}, but names no behaviours to check it on.`;
    throw new InputError("no-specification", message, unchecked.span, "Add SPECIFICATION, or INIT and NEXT.");
  }
  return {
    ...claims,
    spec,
    variables,
    evaluator,
    behaviours,
    constraints: config.constraints.map((name) => claim(name, "The constraint", Level.state)),
    actionConstraints: config.actionConstraints.map((name) => claim(name, "The action constraint", Level.action)),
    postconditions: config.postconditions.map((name) => claim(name, "The postcondition", Level.constant)),
    view: optional(config.view, "The view", Level.state),
    symmetry: optional(config.symmetry, "The symmetry set", Level.constant),
    alias: optional(config.alias, "The alias", Level.action),
    checkDeadlock: config.checkDeadlock,
  };
}

function readsProgress(node: Expr): boolean {
  const [key] = node.kind === "builtin" && node.name === "TLCGet" ? node.args : [];
  return (
    key?.kind === "literal" &&
    isString(key.value) &&
    ["diameter", "distinct", "generated", "queue"].includes(nameOf(key.value))
  );
}

function requireValues(spec: Spec, holes: readonly Definition[]): void {
  const { constants, config } = spec;
  const missing = constants.find((constant) => constant.body.kind === "unassigned" && !holes.includes(constant));
  if (missing === undefined) return;
  const { name, params, span } = missing;
  const stray = strayNames(spec).find((it) => closestName(it.name, [name]) ?? closestName(name, [it.name]));
  if (stray) {
    const message = `The spec declares no ${stray.name}, and its constant ${name} has no value.`;
    throw new InputError("unassigned-constant", message, stray.span, `Did you mean ${name}?`);
  }
  const line =
    params.length > 0 ? `${name} <- SomeDefinition` : `${name} = ${name === "defaultInitValue" ? name : "..."}`;
  const origin = name === "defaultInitValue" ? "PlusCal declares it for variables without an initial value. " : "";
  const message = `${config.source.file} gives the constant ${name} no value.`;
  const otherwise = origin ? "" : " If it is a hole, run scythe synth, and list it in holes.json if you have one.";
  throw new InputError("unassigned-constant", message, span, `${origin}Add "CONSTANT ${line}" to the cfg.${otherwise}`);
}

function formulaNamed(name: ast.Name, spec: Spec): Expr {
  // A misspelt keyword reads as one more name of the list before it.
  const slip = spec.scope.find(name.name) ? undefined : misspeltKeyword(name);
  if (slip) throw slip;
  return resolvePath([{ ...name, args: [] }], spec.scope, name.span);
}

function isTemporal(part: Part): boolean {
  return has(factsOf(close(part)), Flag.temporal);
}

/** What `[]` is applied to, if the part is `[]F`. */
function underAlways(part: Part): Part | undefined {
  const { expr, around } = openFully(part);
  return isConnective(expr, "always") ? { expr: expr.args[0], around } : undefined;
}

function isBoxAction(part: Part): boolean {
  return isConnective(openFully(part).expr, "box");
}

function sortProperty(name: string, property: Part, claims: Claims, evaluator: Evaluator): void {
  for (const part of conjunctsOf(property, isTemporal)) {
    const always = underAlways(part);
    if (!isTemporal(part)) {
      claims.initialProperties.push({ name, expr: requireLevel(close(part), Level.state, `The property ${name}`) });
    } else if (always && isBoxAction(always)) {
      claims.actionProperties.push({ name, expr: requireLevel(close(always), Level.action, `The action in ${name}`) });
    } else if (always && !isTemporal(always)) {
      claims.invariants.push({ name, expr: requireLevel(close(always), Level.state, `What follows [] in ${name}`) });
    } else if (isUniversal(part)) {
      for (const instance of expansionsOf(openFully(part), evaluator)) sortProperty(name, instance, claims, evaluator);
    } else {
      claims.temporalProperties.push({ name, expr: close(part) });
    }
  }
}

function isUniversal(part: Part): boolean {
  const { expr } = openFully(part);
  return expr.kind === "binding" && expr.op === "forall";
}

function behavioursOf(spec: Spec, evaluator: Evaluator): Behaviours | undefined {
  const { specification, init, next } = spec.config;
  const half = init ?? next;
  if (specification && half) {
    throw new InputError("bad-config", "The cfg has both SPECIFICATION and INIT or NEXT.", half.span, "Keep one.");
  }
  if (specification) return splitSpecification(specification, spec, evaluator);
  if (half === undefined) return undefined;
  if (!init || !next) throw new InputError("bad-config", "The cfg needs both INIT and NEXT.", half.span);
  return {
    init: requireLevel(formulaNamed(init, spec), Level.state, `The initial predicate ${init.name}`),
    next: requireLevel(formulaNamed(next, spec), Level.action, `The action ${next.name}`),
    fairness: [],
  };
}

function splitSpecification(name: ast.Name, spec: Spec, evaluator: Evaluator): Behaviours | undefined {
  const inits: Expr[] = [];
  const nexts: Expr[] = [];
  const fairness: Expr[] = [];
  const refuse = (what: string, place: Part | ast.Name, hint: string) =>
    new InputError(
      "unsupported",
      `The specification ${name.name} ${what}.`,
      ("expr" in place ? place.expr : place).span,
      hint,
    );
  for (const part of conjunctsOf(whole(formulaNamed(name, spec)), isTemporal)) {
    const always = underAlways(part);
    if (!isTemporal(part)) {
      inits.push(requireLevel(close(part), Level.state, `The initial predicate of ${name.name}`));
    } else if (always && isBoxAction(always)) {
      if (nexts.length > 0) throw refuse("has a second [][A]_v", part, "Conjoin the two actions in one.");
      const { expr, around } = openFully(always);
      const action = close({ expr: (expr as Expr & { args: Expr[] }).args[0], around });
      nexts.push(requireLevel(action, Level.action, `The next-state action of ${name.name}`));
    } else if (always && !isTemporal(always) && !isStateless(factsOf(close(always)))) {
      throw refuse("has a conjunct []P", part, "Conjoin P to the initial predicate and P' to the action.");
    } else {
      fairness.push(close(part));
    }
  }
  // As in TLC, only a name is refused. Any other conjunct that is false leaves no initial state, which is a warning.
  const isName = (expr: Expr) => expr.kind === "literal" || (expr.kind === "call" && expr.args.length === 0);
  const falsehood = inits.find((conjunct) => isName(conjunct) && valueIfConstant(conjunct, evaluator) === FALSE);
  if (falsehood) {
    const message = `The specification ${name.name} has no behaviour, because ${textOf(falsehood.span)} is false.`;
    const hint = "Change the constants in the cfg. A condition on constants belongs in an ASSUME.";
    throw new InputError("false-specification", message, falsehood.span, hint);
  }
  if (inits.length === 0 && spec.variables.length === 0) return undefined;
  const form = "Write it as Init /\\ [][Next]_vars /\\ Fairness.";
  if (nexts.length === 0) throw refuse("has no conjunct [][Next]_vars", name, form);
  if (inits.length === 0) throw refuse("has no initial predicate", name, form);
  return { init: inits.length === 1 ? inits[0] : connective("and", inits, inits[0].span), next: nexts[0], fairness };
}
