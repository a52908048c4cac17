/** Turns the terms of one hole into definitions for a checker, and into syntax for the user. */

import { hasAlternatives } from "../../tla/eval/analysis.js";
import { bodyFacts, isStateless } from "../../tla/semantics/facts.js";
import type { Definition, Expr } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { printExpression } from "../../tla/syntax/print.js";
import { sameTree } from "../../tla/syntax/tree.js";
import { BOOLEAN } from "../../tla/types/type.js";
import type { Draft } from "../grammar/draft.js";
import type { Term } from "../grammar/grammar.js";
import { resolveAtHole } from "../grammar/resolve.js";
import { syntaxOf } from "../grammar/term-syntax.js";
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
        provers ??= instances.map((_, instance) => this.prover(raw, instance));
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
