/** What a spec already says. A missing guard or update is most often one that it has somewhere else. */

import { isLazy } from "../tla/eval/analysis.js";
import { expressionsOf } from "../tla/model/formulas.js";
import { bodyFacts, Flag, factsOf, isStateless } from "../tla/semantics/facts.js";
import type { Definition, Local } from "../tla/semantics/ir.js";
import { reachableDefinitions } from "../tla/semantics/ir.js";
import { languageOperator } from "../tla/semantics/language.js";
import type { Scope } from "../tla/semantics/scope.js";
import type { Expr } from "../tla/syntax/ast.js";
import { boundsOf, renamed } from "../tla/syntax/binders.js";
import { nodesOf } from "../tla/syntax/tree.js";
import { isText, type Type } from "../tla/types/type.js";
import { fits, typeKey } from "./fits.js";
import { usedDefinitions } from "./ranking/unused-names.js";
import type { Reading } from "./reading.js";
import { keyOf } from "./syntax.js";

/** An expression that may stand in some scope. */
export interface Term {
  readonly node: Expr;
  readonly type: Type;
  /** It reads a variable or a local. */
  readonly varies: boolean;
}

export interface PricedTerm extends Term {
  readonly cost: number;
}

interface Phrase extends PricedTerm {
  readonly free: readonly Local[];
  readonly bound: readonly string[];
  /** The other names and the operators in it. */
  readonly needs: readonly string[];
}

const MAX_NODES = 40;
/** A longer predicate that nothing uses is a claim that this cfg leaves out. */
const MAX_GUARD_NODES = 20;
const MAX_RENAMINGS = 24;
/** What it adds that a condition is from a claim or the initial predicate, which see more than an action should. */
const FOREIGN_CONDITION = 2;
const FRESH_NAMES = ["k", "m", "u", "w", "z"];

export class Phrasebook {
  private readonly phrases: Phrase[];
  /** The definitions that the behaviours use, and those that any formula of the cfg does. */
  private readonly acting: Set<Definition>;
  private readonly used: Set<Definition>;

  constructor(readonly reading: Reading) {
    this.acting = reachableDefinitions(expressionsOf(reading.model, ["next"]));
    const bodies = [...this.acting].flatMap(({ body }) => reading.writtenAs(body)?.node ?? []);
    const inActions = new Set(bodies.flatMap(nodesOf));
    this.used = usedDefinitions(reading.model);
    const phrases = new Map<string, Phrase>();
    for (const { node, expr } of reading.all) {
      const facts = factsOf(expr);
      if ((facts.flags & ~Flag.enabled) !== 0 || node.kind === "parentheses" || isLazy(expr)) continue;
      const nodes = nodesOf(node);
      const type = reading.typeOf(expr);
      const isLeaf = nodes.length === 1;
      if (nodes.length > MAX_NODES || nodes.some(({ kind }) => kind === "let" || kind === "lambda" || kind === "label"))
        continue;
      if (isLeaf && node.kind === "name" && !(isText(type.kind) && facts.locals.size === 0)) continue;
      const free = [...facts.locals];
      const bound = nodes.flatMap(boundsOf).flatMap(({ names }) => names.map(({ name }) => name));
      const names = nodes.flatMap((it) => (it.kind === "name" ? it.name : it.kind === "operator" ? it.symbol : []));
      if (free.some(({ name, arity }) => arity > 0 || !names.includes(name))) continue;
      const own = ["@", ...bound, ...free.map(({ name }) => name)];
      const needs = names.filter((name) => !own.includes(name) && !languageOperator(name));
      const distance = inActions.has(node) ? 0 : type.kind === "boolean" ? FOREIGN_CONDITION : 1;
      const cost = node.kind === "number" || !isLeaf ? 2 + (nodes.length > 10 ? 1 : 0) + distance : 1;
      const key = `${keyOf(node)} ${[type, ...free.map((local) => reading.typeOf(local))].map(typeKey)}`;
      const varies = !isStateless(facts) || free.length > 0;
      if (cost < (phrases.get(key)?.cost ?? Infinity))
        phrases.set(key, { node, type, varies, cost, free, bound, needs });
    }
    this.phrases = [...phrases.values()];
  }

  /** One that nothing uses may be what a lost guard used. One that only claims use is seldom of use in an action. */
  surchargeOf(definition: Definition): number {
    const isConstant = definition.params.length === 0 && isStateless(bodyFacts(definition));
    if (isConstant || this.acting.has(definition)) return 0;
    const { node } = this.reading.writtenAs(definition.body) ?? {};
    const isLong = definition.params.length === 0 && node !== undefined && nodesOf(node).length > MAX_GUARD_NODES;
    return this.used.has(definition) || isLong ? FOREIGN_CONDITION + 2 : -1;
  }

  /** Each phrase that can be said in a scope, once for each way to put its `locals` for the phrase's own. */
  termsIn(scope: Scope, locals: readonly Local[]): PricedTerm[] {
    const { reading } = this;
    return this.phrases.flatMap(({ node, type, varies, cost, free, bound, needs }) => {
      if (!needs.every((name) => scope.find(name))) return [];
      const rebound = new Map<string, string>();
      for (const name of bound)
        if (scope.find(name)) rebound.set(name, freshBoundName(scope, [...bound, ...rebound.values()]));
      let choices = [{ names: rebound, cost }];
      for (const local of free) {
        const options = locals.filter((other) => fits(reading.typeOf(local), reading.typeOf(other)));
        choices = choices.slice(0, MAX_RENAMINGS).flatMap((choice) =>
          options
            .filter(({ name }) => ![...choice.names.values()].includes(name))
            .map(({ name }) => ({
              names: new Map([...choice.names, [local.name, name]]),
              cost: choice.cost + (name === local.name || options.length === 1 ? 0 : 1),
            })),
        );
      }
      return choices.map((choice) => ({ node: renamed(node, choice.names), type, varies, cost: choice.cost }));
    });
  }
}

export function freshBoundName(scope: Scope, taken: readonly string[] = []): string {
  for (let i = 0; ; i++) {
    const name = FRESH_NAMES[i] ?? `k${i}`;
    if (!scope.find(name) && !taken.includes(name)) return name;
  }
}
