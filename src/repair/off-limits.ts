/** What repair may not touch, and which names stand for more than a value. */
import { nodesReached } from "../sketch/reach.js";
import type { Model } from "../tla/model/model.js";
import { bodyFacts, Flag, factsOf, has, isStateless } from "../tla/semantics/facts.js";
import { childrenOf, type Definition, type Expr, isConnective, type Local } from "../tla/semantics/ir.js";
import type { Span } from "../tla/source.js";

/**
 * The definitions that say what is right, or where behaviours start: an edit there would change the question. Those that
 * an action primes are among them, as a hole has no value in the next state. Each is given by the span of its name, or
 * for a LET without parameters, of its value.
 */
export function fixedDefinitions(models: readonly Model[]): Set<Span> {
  const fixed = new Set<Definition>();
  const values: Expr[] = [];
  for (const { spec, behaviours, view, symmetry, ...model } of models) {
    const { invariants, properties, constraints, actionConstraints, postconditions } = spec.config;
    const named = [invariants, properties, constraints, actionConstraints, postconditions]
      .flat()
      .flatMap(({ name }) => {
        const meaning = spec.scope.lookup(name);
        return meaning?.kind === "definition" ? [meaning.definition] : [];
      });
    const inActions = nodesReached(behaviours ? [behaviours.next] : []).flatMap(fixedParts);
    const defined = behaviours ? new Arguments(behaviours.next).definedFor(inActions) : [];
    const roots = [
      ...named.map((definition): Expr => ({ kind: "operator", definition, span: definition.span })),
      ...[...spec.assumptions, ...spec.constants.filter(({ params }) => params.length === 0)].map(({ body }) => body),
      ...[behaviours?.init, view, symmetry].flatMap((expr) => expr ?? []),
      ...(behaviours?.fairness ?? []).flatMap(besideActions),
      ...model.invariants.map(({ expr }) => expr),
      ...inActions,
      ...defined,
    ];
    values.push(...defined, ...nodesReached(roots, fixed).flatMap((node) => (node.kind === "let" ? node.value : [])));
  }
  return new Set([...fixed, ...values].map(({ span }) => span));
}

/** What a node of an action primes or asserts. */
function fixedParts(node: Expr): readonly Expr[] {
  if (node.kind === "call") {
    const { definition } = node;
    return node.args.filter((_, i) => bodyFacts(definition).shifted.has(definition.params[i]));
  }
  return isConnective(node, "prime") || isConnective(node, "unchanged") || isAssert(node) ? [node] : [];
}

/** What an Assert claims is a property. */
export function isAssert(expr: Expr): boolean {
  return expr.kind === "builtin" && expr.name === "Assert";
}

/** The parts of a fairness condition, but for the actions that it names. */
function besideActions(expr: Expr): Expr[] {
  const facts = factsOf(expr);
  if (!has(facts, Flag.temporal | Flag.action | Flag.enabled)) return [expr];
  const body = expr.kind === "call" && has(facts, Flag.temporal) ? [expr.definition.body] : [];
  return [...childrenOf(expr), ...body].flatMap(besideActions);
}

/** What the parameters and LET definitions of an action stand for. */
export class Arguments {
  private readonly given = new Map<Local, Expr[]>();
  /** The values of LET definitions. */
  readonly defined = new Map<Local, Expr>();

  constructor(action: Expr) {
    const give = (local: Local, value: Expr) => this.given.set(local, [...(this.given.get(local) ?? []), value]);
    for (const node of nodesReached([action])) {
      if (node.kind === "call") for (const [i, param] of node.definition.params.entries()) give(param, node.args[i]);
      if (node.kind !== "let") continue;
      give(node.local, node.value);
      this.defined.set(node.local, node.value);
    }
  }

  /** The values of the LET definitions that some expressions use, perhaps through others. */
  definedFor(exprs: readonly Expr[]): Expr[] {
    const reached = new Set(exprs);
    for (const expr of reached) {
      for (const local of factsOf(expr).locals) reached.add(this.defined.get(local) ?? expr);
    }
    return [...reached].slice(new Set(exprs).size);
  }

  /** Whether it speaks of the next state, perhaps through a parameter. */
  isAction(expr: Expr): boolean {
    return this.leadsTo(expr, (part) => has(factsOf(part), Flag.action), new Set());
  }

  readsState(expr: Expr): boolean {
    return this.leadsTo(expr, (part) => !isStateless(factsOf(part)), new Set());
  }

  private leadsTo(expr: Expr, test: (part: Expr) => boolean, seen: Set<Local>): boolean {
    if (test(expr)) return true;
    const fresh = [...factsOf(expr).locals].filter((local) => !seen.has(local));
    for (const local of fresh) seen.add(local);
    return fresh.some((local) => this.given.get(local)?.some((value) => this.leadsTo(value, test, seen)));
  }
}
