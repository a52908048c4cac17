/**
 * Finds what a formula asks of the outer variables and of its action's parameters: its largest subexpressions that
 * read nothing else, such as `config[i]`. Where these probes have equal values, the formula is the same function of the
 * inner variables.
 */

import { readsOf } from "../../tla/actions/conjuncts.js";
import { isLazy } from "../../tla/eval/analysis.js";
import { close, open, openBinding, type Part } from "../../tla/model/closure.js";
import { factsOf } from "../../tla/semantics/facts.js";
import {
  type Binder,
  childrenOf,
  connective,
  type Definition,
  type Expr,
  type Local,
  reference,
  type Variable,
} from "../../tla/semantics/ir.js";

/** After this many nodes, the rest of a formula is taken to ask for whole variables. */
const MAX_VISITS = 2000;

export interface ProbeScope {
  readonly variables: readonly Variable[];
  readonly innerBits: bigint;
  readonly fillings: readonly Definition[];
}

export function probesOf(formula: Part, params: readonly Local[], scope: ProbeScope): Expr[] {
  const probes: Expr[] = [];
  let visits = 0;
  const isOuter = (expr: Expr) =>
    ((readsOf(expr, scope.fillings) | factsOf(expr).primedReads) & scope.innerBits) === 0n;
  const add = (probe: Expr, primed: boolean) => probes.push(primed ? connective("prime", [probe], probe.span) : probe);

  /** An outer expression under binders is a probe as a table over their domains, if those are outer too. */
  const tabulate = (expr: Expr, binders: readonly Binder[]): Expr | undefined => {
    const table = binders.reduceRight<Expr>((body, binder) => {
      const needed = binder.locals.some((local) => factsOf(body).locals.has(local));
      return needed ? { kind: "binding", op: "function", binders: [binder], body, span: expr.span } : body;
    }, expr);
    return isOuter(table) && [...factsOf(table).locals].every((local) => params.includes(local)) ? table : undefined;
  };

  const visit = (part: Part, binders: readonly Binder[], primed: boolean): void => {
    const closed = close(part);
    const facts = factsOf(closed);
    const outerReads = (readsOf(closed, scope.fillings) | facts.primedReads) & ~scope.innerBits;
    if (outerReads === 0n && !params.some((param) => facts.locals.has(param))) return;
    const { expr, around } = part;
    const inner = open(part);
    const table = expr.kind === "operator" || isLazy(closed) ? undefined : tabulate(closed, binders);
    if (table !== undefined) {
      add(table, primed);
    } else if (++visits > MAX_VISITS || (inner === undefined && isOpaque(expr))) {
      for (const probe of wholeInputs(closed, params, scope)) add(probe, primed);
    } else if (inner !== undefined) {
      visit(inner, binders, primed);
    } else if (expr.kind === "binding") {
      const { binders: own, body } = openBinding(expr, around);
      for (const { domain } of expr.binders) visit({ expr: domain, around }, binders, primed);
      visit(body, [...binders, ...own], primed);
    } else {
      // Under a prime, the domains of the binders around it are those of another state, so they make no tables.
      const shifts = expr.kind === "connective" && expr.op === "prime";
      const hidden = expr.kind === "except" ? [{ local: expr.old, value: reference({ ...expr.old }) }] : [];
      for (const child of childrenOf(expr)) {
        const within = expr.kind === "except" && child === expr.value ? [...around, ...hidden] : around;
        visit({ expr: child, around: within }, shifts ? [] : binders, primed || shifts);
      }
    }
  };
  visit(formula, [], false);
  return probes;
}

const TRANSPARENT = new Set([
  "and",
  "or",
  "not",
  "implies",
  "equivalent",
  "if",
  "case",
  "equal",
  "in",
  "subseteq",
  "prime",
]);

function isOpaque(expr: Expr): boolean {
  if (expr.kind === "connective") return !TRANSPARENT.has(expr.op);
  return expr.kind !== "builtin" && expr.kind !== "binding" && expr.kind !== "except";
}

/** The outer variables and the parameters that an expression reads, each as a whole. */
export function wholeInputs(
  expr: Expr,
  params: readonly Local[],
  { variables, innerBits, fillings }: ProbeScope,
): Expr[] {
  const { span } = expr;
  const among = (bits: bigint) =>
    variables
      .filter(({ index }) => ((bits & ~innerBits) >> BigInt(index)) & 1n)
      .map((variable): Expr => ({ kind: "variable", variable, span }));
  return [
    ...among(readsOf(expr, fillings)),
    ...among(factsOf(expr).primedReads).map((variable) => connective("prime", [variable], span)),
    ...params.filter((param) => factsOf(expr).locals.has(param)).map((param) => reference(param)),
  ];
}
