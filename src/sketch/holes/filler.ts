/** Turns the terms of one hole into definitions for a checker, and into syntax for the user. */

import { hasAlternatives } from "../../tla/eval/analysis.js";
import type { Compiled } from "../../tla/eval/evaluator.js";
import type { Model } from "../../tla/model/model.js";
import { bodyFacts, factsOf, isStateless, stateIndices } from "../../tla/semantics/facts.js";
import type { Definition, Expr } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { namesAround, renameBinders } from "../../tla/syntax/binders.js";
import { printExpression } from "../../tla/syntax/print.js";
import { mapChildren, sameTree } from "../../tla/syntax/tree.js";
import { BOOLEAN } from "../../tla/types/type.js";
import type { Value } from "../../tla/values/value.js";
import type { Draft } from "../grammar/draft.js";
import type { Term } from "../grammar/grammar.js";
import { resolveAtHole } from "../grammar/resolve.js";
import type { Typing } from "../grammar/typing.js";
import type { Hole } from "../sketch.js";
import { type Knowledge, polish } from "./polish.js";

export class Filler {
  /** By the text of the expression, and then by instance. */
  private readonly definitions = new Map<string, Definition[]>();
  private readonly byTerm = new WeakMap<Term, { syntax: ast.Expr; definitions: Definition[] }>();

  /** `typings` are by instance. */
  constructor(
    private readonly hole: Hole,
    private readonly draft: Draft,
    private readonly typings: readonly Typing[],
  ) {}

  /** The same object for the same expression. It is made from what `syntax` gives, so that what is checked is shown. */
  definition(term: Term, instance: number): Definition {
    let known = this.byTerm.get(term);
    if (known === undefined) {
      const syntax = this.syntax(term);
      const text = printExpression(syntax);
      known = { syntax, definitions: this.definitions.get(text) ?? [] };
      this.definitions.set(text, known.definitions);
      this.byTerm.set(term, known);
    }
    const { name, span } = this.hole;
    const { scope, inputs: params } = this.draft.instances[instance];
    known.definitions[instance] ??= { name, span, params, body: resolveAtHole(known.syntax, scope, isTotal(term)) };
    return known.definitions[instance];
  }

  /**
   * A function of the `bound` names, and then of the hole's inputs, in the evaluator's current state. Nothing, if the
   * expression reads what the hole's grammar does not.
   */
  compile(
    expr: ast.Expr,
    bound: readonly string[],
    instance: number,
    { evaluator }: Model,
  ): Compiled<Value> | undefined {
    const { scope, inputs } = this.draft.instances[instance];
    const params = [...bound.map((name) => ({ name, arity: 0, span: expr.span })), ...inputs];
    const resolved = resolveAtHole(expr, scope.withLocals(params.slice(0, bound.length)), false);
    const { reads, locals } = factsOf(resolved);
    const isRead = (index: number) => this.draft.variables.includes(index);
    const fits =
      stateIndices(reads, evaluator.variables.length).every(isRead) && [...locals].every((it) => params.includes(it));
    let compiled: Compiled<Value> | undefined;
    const run: Compiled<Value> = (args) => {
      compiled ??= evaluator.compile(resolved, { params, fallible: true });
      return compiled(args);
    };
    return fits ? run : undefined;
  }

  /** Whether TLC, which tries every alternative of a guard, might meet an error that the guard's value does not. */
  mayNeedShield(term: Term, instance: number): boolean {
    return this.hole.kind === "pre" && !isTotal(term) && hasAlternatives(this.definition(term, instance).body);
  }

  syntax(term: Term): ast.Expr {
    const { instances } = this.draft;
    const [{ scope }] = instances;
    const raw = syntaxOf(term, (name) => scope.find(name) !== undefined);
    let provers: ((quantifier: ast.Expr) => boolean)[] | undefined;
    const knowledge: Knowledge = {
      isStandard: (symbol) => instances.every((it) => it.scope.lookup(symbol)?.kind === "builtin"),
      isConstant(name) {
        const meaning = scope.lookup(name);
        return meaning?.kind === "definition" && isStateless(bodyFacts(meaning.definition));
      },
      cannotFail: (quantifier) => {
        provers ??= this.typings.map((_, instance) => this.prover(raw, instance));
        return provers.every((proves) => proves(quantifier));
      },
    };
    const polished = polish(raw, knowledge);
    if (polished.kind !== "operator" || polished.symbol !== "~") return polished;
    // Only its type can show that a double negation of `flag[n]` may go.
    const bare = polish(raw, knowledge, true);
    const isBoolean = (typing: Typing, i: number) =>
      typing.assess(resolveAtHole(bare, instances[i].scope, true)).type === BOOLEAN;
    return sameTree(bare, polished) || !this.typings.every(isBoolean) ? polished : bare;
  }

  /** Says of a quantifier in `raw` whether it is proved not to fail. */
  private prover(raw: ast.Expr, instance: number): (quantifier: ast.Expr) => boolean {
    const meanings = new Map<ast.Expr, Expr>();
    const whole = resolveAtHole(raw, this.draft.instances[instance].scope, true, (node, _, proceed) => {
      const expr = proceed();
      meanings.set(node, expr);
      return expr;
    });
    const assessment = this.typings[instance].assess(whole);
    return (quantifier) => assessment.isTotal(meanings.get(quantifier) ?? whole);
  }
}

function isTotal({ production, operands }: Term): boolean {
  return production.total && operands.every(isTotal);
}

/** `(guard) = TRUE`, which TLC evaluates as a value. */
export function shield(guard: ast.Expr): ast.Expr {
  const { span } = guard;
  return { kind: "operator", symbol: "=", operands: [guard, { kind: "name", name: "TRUE", args: [], span }], span };
}

/** For each bound name of the grammar, its spelling in the expression; and all the spellings around a place. */
interface Names {
  readonly spellings: ReadonlyMap<string, string>;
  readonly around: readonly string[];
}

/** TLA+ lets no binder hide another, so an inner one gets a number: `x`, `x2`. `isTaken` rules out spellings. */
export function syntaxOf(root: Term, isTaken: (name: string) => boolean): ast.Expr {
  const expand = (term: Term, node: ast.Expr, names: Names): ast.Expr => {
    const slot = term.production.slots.findIndex((it) => it.node === node);
    if (slot >= 0) return expand(term.operands[slot], term.operands[slot].production.template, names);
    const introduced = namesAround(node);
    const fresh = new Map<string, string>();
    for (const name of new Set(introduced.flat())) {
      const used = [...names.around, ...fresh.values()];
      let spelling = name;
      for (let n = 2; name !== "@" && (used.includes(spelling) || (n > 2 && isTaken(spelling))); n++)
        spelling = name + n;
      fresh.set(name, spelling);
    }
    const spell = (name: string) => fresh.get(name) ?? name;
    let position = 0;
    const expanded = mapChildren(node, (child) => {
      const here = introduced[position++].map((name) => [name, spell(name)] as const);
      if (here.length === 0) return expand(term, child, names);
      const spellings = new Map([...names.spellings, ...here]);
      return expand(term, child, { spellings, around: [...names.around, ...here.map(([, spelling]) => spelling)] });
    });
    if (expanded.kind !== "name") return renameBinders(expanded, spell);
    return { ...expanded, name: names.spellings.get(expanded.name) ?? expanded.name };
  };
  return expand(root, root.production.template, { spellings: new Map(), around: [] });
}
