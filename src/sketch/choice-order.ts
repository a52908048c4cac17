/**
 * TLC's CHOOSE orders strings, fields and model values by where the cfg and the text first have them (see name-order.ts).
 * A search goes by the order of the sketch under its main cfg. An answer that is written in, or another cfg, may have
 * another order, and then behave otherwise.
 */

import { expressionsOf, SEARCH_ROLES } from "../tla/model/formulas.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { factsOf, isStateless } from "../tla/semantics/facts.js";
import { type Definition, type Expr, reachableNodes } from "../tla/semantics/ir.js";
import { loadModules, type Modules } from "../tla/semantics/modules.js";
import { hasOrderInForce, valueNames } from "../tla/semantics/name-order.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Source, Span } from "../tla/source.js";
import { operatorOf } from "../tla/stdlib/table.js";
import { named, tuple } from "../tla/syntax/build.js";
import type { Config } from "../tla/syntax/config/config.js";
import { nodesOf } from "../tla/syntax/tree.js";
import { ModelTypes } from "../tla/types/model-types.js";
import { atomsWithin, isProved, isStringAtom } from "../tla/types/type.js";
import type { Template } from "./holes/template.js";
import type { Hole } from "./sketch.js";

/** A CHOOSE, or an operator such as ToString, with the names whose order it sees. */
interface Choice {
  readonly span: Span;
  readonly names: readonly string[];
  readonly isConstant: boolean;
}

/** Whether a completion has any choice at all. Most have none, and then their text need not be read. */
export function hasChoices(model: Model, fillings: readonly Definition[]): boolean {
  return choiceNodes([...expressionsOf(model, SEARCH_ROLES), ...fillings.map(({ body }) => body)]).length > 0;
}

/** The first choice of a complete spec that a check in this thread may make otherwise than TLC does. */
export function reorderedChoice([root, ...sources]: readonly Source[], config: Config): Span | undefined {
  const modules = loadModules(root, { sources });
  if (hasOrderInForce(modules, config)) return undefined;
  const choices = choicesOf(buildModel(resolveSpec(modules, config)));
  return choices.find(({ names }) => isReordered(names, modules, config))?.span;
}

/** Whether some completion may have a reordered choice. Each hole is tried with none of its productions, and with all in both orders. */
export function mayReorder(models: readonly Model[], holes: readonly Hole[], template: Template): boolean {
  const written = holes.map(({ grammar }) =>
    grammar.nonTerminals.flatMap(({ productions }) => productions.map((it) => it.template)),
  );
  const nodes = written.flat().flatMap(nodesOf);
  const strings = nodes.flatMap((node) => (node.kind === "string" ? `"${node.value}` : []));
  const choices = models.map((model) => {
    const own = choicesOf(model).map(({ names, isConstant }) => (isConstant ? names : [...names, ...strings]));
    return nodes.some(({ kind }) => kind === "choose") ? [[...strings, ...allNames(model)]] : own;
  });
  if (choices.flat().every((names) => new Set(names).size < 2)) return false;
  const seesStrings = choices.flat(2).some(isStringAtom);
  const none = holes.map(() => named("TRUE"));
  const fillings = written.flatMap((all, i) => [all, all.toReversed()].map((it) => none.with(i, tuple(...it))));
  return [none, ...(seesStrings ? fillings : [])].some((filling) => {
    const [root, ...sources] = template.fill(filling);
    const modules = loadModules(root, { sources });
    return models.some(({ spec }, i) => choices[i].some((names) => isReordered(names, modules, spec.config)));
  });
}

function choiceNodes(roots: readonly Expr[]) {
  return [...reachableNodes(roots)].flatMap((node) => {
    if (node.kind === "binding" && node.op === "choose") return { node, operands: [node.binders[0].domain] };
    const isOrdered = node.kind === "builtin" && operatorOf(node.name).pure && !operatorOf(node.name).symmetric;
    return isOrdered ? { node, operands: node.args } : [];
  });
}

function choicesOf(model: Model): Choice[] {
  const seen = choiceNodes(expressionsOf(model, SEARCH_ROLES));
  if (seen.length === 0) return [];
  const types = new ModelTypes(model);
  const namesIn = (operand: Expr) =>
    types.isSound && isProved(types.of(operand)) ? atomsWithin(types.of(operand)) : allNames(model);
  return seen.map(({ node, operands }) => ({
    span: node.span,
    names: operands.flatMap(namesIn),
    isConstant: operands.map(factsOf).every((facts) => isStateless(facts) && facts.locals.size === 0),
  }));
}

/** Each name both as a string and as a model value. */
function allNames({ spec }: Model): string[] {
  return [...valueNames(spec.modules, spec.config)].flatMap((name) => [name, `"${name}`]);
}

/** A string is never ordered against a model value by their names. */
function isReordered(atoms: readonly string[], modules: Modules, config: Config): boolean {
  const strings = atoms.filter(isStringAtom).map((atom) => atom.slice(1));
  const modelValues = atoms.filter((atom) => !isStringAtom(atom));
  return [strings, modelValues].some((names) => !hasOrderInForce(modules, config, new Set(names)));
}
