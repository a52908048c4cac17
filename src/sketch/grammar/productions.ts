/** Makes a draft into a grammar that can be evaluated. */

import { type Compiled, orFailed } from "../../tla/eval/evaluator.js";
import type { Model } from "../../tla/model/model.js";
import { languageOperator } from "../../tla/semantics/language.js";
import type * as ast from "../../tla/syntax/ast.js";
import { childrenOf, unwrap } from "../../tla/syntax/tree.js";
import type { Value } from "../../tla/values/value.js";
import type { Draft } from "./draft.js";
import type { Grammar, NonTerminal, Production, Term } from "./grammar.js";
import type { ResolvedProduction } from "./resolve.js";
import type { Rule } from "./rules.js";
import type { Variant, VariantProduction } from "./specialise.js";
import type { Typing } from "./typing.js";

/** `typings` and `models` are by instance. What the grammar claims holds in all of them. */
export function buildGrammar(draft: Draft, typings: readonly Typing[], models: readonly Model[]): Grammar {
  const sortOf = (variant: Variant): NonTerminal["sort"] =>
    (["boolean", "integer", "set"] as const).find((sort) => typings.every((it) => it.isOnly(variant, sort))) ?? "other";
  const nonTerminals = draft.variants.map((variant) => {
    const productions: Production[] = [];
    return { name: variant.name, bound: variant.bound, weight: variant.weight, sort: sortOf(variant), productions };
  });
  draft.variants.forEach(({ alternatives }, head) => {
    for (const alternative of alternatives) {
      const { template, slots, operands } = alternative;
      nonTerminals[head].productions.push({
        template,
        slots: slots.map(({ node }, i) => ({ node, nonTerminal: nonTerminals[draft.variants.indexOf(operands[i])] })),
        unit: slots[0]?.node === template,
        operator: operatorOf(alternative, draft),
        total: typings.every((typing) => typing.isTotal(alternative)),
        evaluate: evaluatorOf(alternative, draft, models),
      });
    }
  });
  return { nonTerminals, variables: draft.variables };
}

const BRACKETS: Readonly<Record<string, string>> = { apply: "[]", set: "{}", tuple: "<<>>" };

function operatorOf({ template, slots }: VariantProduction, { instances }: Draft): string | undefined {
  const operands = childrenOf(template);
  const onSlots = operands.length > 0 && operands.every((operand, i) => unwrap(operand) === slots[i]?.node);
  if (!onSlots) return undefined;
  if (template.kind !== "operator" && template.kind !== "junction" && template.kind !== "name") {
    return BRACKETS[template.kind];
  }
  const symbol = template.kind === "name" ? template.name : template.symbol;
  const standard = languageOperator(symbol) || instances.every(({ scope }) => scope.lookup(symbol)?.kind === "builtin");
  return standard ? symbol : undefined;
}

/** A production in one model. Positions are those in the values of an interpretation. */
interface Program {
  readonly run: Compiled<Value>;
  readonly variablePositions: readonly number[];
  readonly inputPositions: readonly number[];
}

/** This is the learner's inner loop, so it compiles on first use and copies only what the production reads. */
function evaluatorOf(alternative: VariantProduction, draft: Draft, models: readonly Model[]): Production["evaluate"] {
  const { variables } = draft;
  const programs: Program[] = [];
  const compile = (instance: number): Program => {
    const { inputs, productions } = draft.instances[instance];
    const { expr, facts, bound } = productions.get(alternative) as ResolvedProduction;
    const read = inputs.filter((input) => facts.locals.has(input));
    programs[instance] = {
      run: models[instance].evaluator.compile(expr, { params: [...read, ...bound], fallible: true }),
      variablePositions: [...variables.keys()].filter((position) => (facts.reads >> BigInt(variables[position])) & 1n),
      inputPositions: read.map((input) => variables.length + inputs.indexOf(input)),
    };
    return programs[instance];
  };
  return ({ instance, values }, bound, operand) => {
    const { run, variablePositions, inputPositions } = programs[instance] ?? compile(instance);
    const { evaluator } = models[instance];
    const { current, consult } = evaluator;
    for (const position of variablePositions) current[variables[position]] = values[position];
    let args = bound;
    if (inputPositions.length > 0) {
      const all = inputPositions.map((position) => values[position]);
      for (const value of bound) all.push(value);
      args = all;
    }
    evaluator.consult = operand;
    try {
      return orFailed(run, args);
    } finally {
      evaluator.consult = consult;
    }
  };
}

/** The part of a grammar that has the productions of these rules. It reads the same interpretations. */
export function restricted({ nonTerminals, variables }: Grammar, rules: readonly Rule[]): Grammar {
  const templates = new Set(rules.flatMap(({ productions }) => productions.map(unwrap)));
  const copies = new Map<NonTerminal, NonTerminal>();
  const copyOf = (original: NonTerminal): NonTerminal => {
    const known = copies.get(original);
    if (known) return known;
    const productions: Production[] = [];
    const copy = { ...original, productions };
    copies.set(original, copy);
    for (const production of original.productions.filter(({ template }) => templates.has(template))) {
      const slots = production.slots.map(({ node, nonTerminal }) => ({ node, nonTerminal: copyOf(nonTerminal) }));
      productions.push({ ...production, slots });
    }
    return copy;
  };
  copyOf(nonTerminals[0]);
  return { nonTerminals: [...copies.values()], variables };
}

/** A term that no grammar derives. It must read only what the grammar of its hole does. */
export function writtenTerm(template: ast.Expr, size: number): Term {
  const evaluate = () => {
    throw new Error("a written term is not enumerated");
  };
  return { production: { template, slots: [], unit: false, total: false, evaluate }, operands: [], size };
}
