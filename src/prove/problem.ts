/** Reads a spec and its cfg as a claim about all instances. */

import { assignedValue } from "../check/symmetry/proof.js";
import { asWritten } from "../check/verifier.js";
import { InputError } from "../tla/diagnostic.js";
import { orFailed } from "../tla/eval/evaluator.js";
import type { Behaviours } from "../tla/model/model.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { factsOf, isStateless } from "../tla/semantics/facts.js";
import type { Definition, Expr } from "../tla/semantics/ir.js";
import { isConnective } from "../tla/semantics/ir.js";
import { loadModules, type Modules } from "../tla/semantics/modules.js";
import { isEndless, resolveSpec } from "../tla/semantics/spec.js";
import { freshName } from "../tla/syntax/binders.js";
import type { Assignment } from "../tla/syntax/config/config.js";
import { assignmentText } from "../tla/syntax/config/config.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { isModelValue } from "../tla/values/names.js";
import { FAILED, TRUE } from "../tla/values/value.js";
import type { Problem } from "./encode/system.js";

const STANDARD = ["Integers", "FiniteSets", "Sequences"];

export interface Posed extends Problem {
  /** The model of the cfg, in the scope of the lemmas. */
  readonly instance: Model;
  /** What a module of lemmas extends: the spec, and the standard modules that do not clash with it. */
  readonly bases: readonly string[];
  /** The cfg's overrides that the claim is made with, and those that it is made without. */
  readonly kept: readonly string[];
  readonly undone: readonly string[];
}

/** The modules of a model, under a new root with this text. */
export function extendedBy(model: Model, name: string, bases: readonly string[], body = ""): Modules {
  const text = `---- MODULE ${name} ----\nEXTENDS ${bases.join(", ")}\n${body}\n====\n`;
  return loadModules({ file: `${name}.tla`, text }, { sources: asWritten(model).sources() });
}

export function proofName({ spec: { modules } }: Model): string {
  return freshName(`${modules.root.name.name}Lemmas`, (it) => modules.byName.has(it));
}

export function parseIn({ spec }: Model, text: string): Expr {
  return resolveExpression(
    parseExpression({ source: { file: "lemma", text }, start: 0, end: text.length }),
    spec.scope,
  );
}

export function definitionOf({ name, module }: Assignment, { spec }: Pick<Model, "spec">): Definition | undefined {
  const meaning = module ? undefined : spec.scope.lookup(name.name);
  return meaning?.kind === "definition" ? meaning.definition : undefined;
}

/** The goals are the model's invariants. */
export function pose(written: Model): Posed {
  const { config, modules: own } = written.spec;
  const extended = (bases: readonly string[]) => extendedBy(written, proofName(written), bases);
  const fits = (bases: readonly string[]) => {
    try {
      return resolveSpec(extended(bases), config) !== undefined;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const root = own.root.name.name;
  const bases = fits([root, ...STANDARD]) ? [root, ...STANDARD] : [root, ...STANDARD.filter((it) => fits([root, it]))];
  const modules = extended(bases);
  const instance = buildModel(resolveSpec(modules, config));
  const bare = { spec: resolveSpec(modules, { ...config, assignments: [] }) };
  const valueIn = (it: Assignment) => assignedValue(it, instance);
  // An override that cuts an infinite set down, such as `Ballot = {0, 1}` for `Ballot == Nat`, serves the checker alone.
  const undone = config.assignments.filter((it) => {
    const original = definitionOf(it, bare);
    const isInfinite = original
      ? original.body.kind !== "unassigned" && isEndless(original) && isStateless(factsOf(original.body))
      : ["Nat", "Int", "Seq"].includes(it.name.name);
    return isInfinite && !isModelValue(valueIn(it));
  });
  const assignments = config.assignments.filter((it) => !undone.includes(it));
  const model = buildModel(resolveSpec(modules, { ...config, assignments, constraints: [], actionConstraints: [] }));
  const isGiven = (it: Assignment) => valueIn(it) !== FAILED;
  const isStray = (it: Assignment) => !it.module && definitionOf(it, model) === undefined;
  const names = new Set(written.invariants.map(({ name }) => name));
  return {
    model,
    instance,
    bases,
    given: [
      ...new Map(assignments.filter(isGiven).map((it) => [definitionOf(it, model) as Definition, valueIn(it)])),
    ].map(([definition, value]) => ({ definition, value })),
    kept: assignments.filter((it) => !isGiven(it) && !isStray(it)).map(assignmentText),
    undone: undone.map(assignmentText),
    disjuncts: disjunctsOf((model.behaviours as Behaviours).next, model),
    goals: model.invariants.filter(({ name }) => names.has(name)),
    parse: (text) => parseIn(model, text),
    holdsInConfig: (text) => orFailed(instance.evaluator.compile(parseIn(instance, text)), []) === TRUE,
  };
}

/** It looks into a definition only if the lemmas' module can name it, so that the text of each can be written there. */
function disjunctsOf(action: Expr, model: Model): readonly Expr[] {
  if (isConnective(action, "or")) return action.args.flatMap((it) => disjunctsOf(it, model));
  const isOpen = action.kind === "call" && action.args.length === 0 && isVisible(action.definition, model);
  const inner = isOpen ? disjunctsOf(action.definition.body, model) : [];
  return inner.length > 1 ? inner : [action];
}

export function isVisible(definition: Definition, { spec }: Model): boolean {
  const meaning = spec.scope.lookup(definition.name);
  return meaning?.kind === "definition" && meaning.definition === definition;
}
