/** Checks that holes stand only in actions, and says what they are there. */

import { Arguments } from "../../tla/actions/arguments.js";
import { updatesAmong } from "../../tla/actions/conjuncts.js";
import { InputError } from "../../tla/diagnostic.js";
import { describeFormula, formulasOf, rolesExcept } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { bodyFacts, type Facts, Flag, factsOf, has } from "../../tla/semantics/facts.js";
import { type Expr, isConnective, type Local, reachableNodes, reference } from "../../tla/semantics/ir.js";
import type { Site } from "./sites.js";

export class Placement {
  /** All that the next-state action and the fairness conditions reach. */
  private readonly nodes: readonly Expr[];
  readonly args: Arguments;

  /** Refuses a hole that is out of place. `names` and `sites` are by hole. */
  constructor(
    model: Model,
    private readonly names: readonly string[],
    private readonly sites: readonly Site[],
  ) {
    for (const formula of formulasOf(model, rolesExcept("next", "fairness"))) {
      this.refuseHoles(
        factsOf(formula.expr),
        `is part of ${describeFormula(formula)}`,
        "A hole can stand only in an action.",
      );
    }
    const { behaviours, spec } = model;
    if (behaviours === undefined) {
      const { file } = spec.config.source;
      const hint = "Add SPECIFICATION, or INIT and NEXT. The cfg of an extra check must be complete too.";
      throw new InputError("no-specification", `${file} has no SPECIFICATION to check the holes against.`, file, hint);
    }
    const inNext = factsOf(behaviours.next).holes;
    const unused = names.findIndex((_, hole) => !inNext.has(hole));
    if (unused >= 0) {
      const message = `The next-state action of ${spec.config.source.file} does not use the hole ${names[unused]}.`;
      throw new InputError("unused-hole", message, sites[unused].node.span, "Add its action to Next.");
    }
    const actions = [behaviours.next, ...behaviours.fairness];
    this.nodes = [...reachableNodes(actions)];
    this.args = new Arguments(actions);
    for (const node of this.nodes) this.visit(node);
  }

  /** The holes that stand where a truth value is needed. */
  conditions(): Set<number> {
    const conditions = new Set([this.nodes[0], ...this.nodes.flatMap(conditionsIn)]);
    const holes = new Set<number>();
    for (const node of conditions) {
      if (node.kind === "hole") holes.add(node.index);
      for (const outcome of this.outcomesOf(node)) conditions.add(outcome);
    }
    return holes;
  }

  /** Tuples of any types go into one set or sequence, so the others there do not tell what such a hole should be. */
  isInTuple(hole: number): boolean {
    return this.nodes.some((node) => node.kind === "builtin" && node.name === "<<>>" && factsOf(node).holes.has(hole));
  }

  /** The variables whose new values a hole has a part in, as bits by index. */
  updatedBy(hole: number): bigint {
    const isFed = (value: Expr) => this.args.withValues(value).some((it) => factsOf(it).holes.has(hole));
    return updatesAmong(this.nodes).reduce((bits, { target, value }) => (isFed(value) ? bits | target : bits), 0n);
  }

  /** The runs of two or more adjacent conjuncts that are holes and are `alike`. */
  runs(alike: (a: number, b: number) => boolean): number[][] {
    const runs: number[][] = [];
    for (const node of this.nodes) {
      if (!isConnective(node, "and")) continue;
      node.args.forEach((conjunct, i) => {
        const before = node.args[i - 1];
        if (conjunct.kind !== "hole") return;
        if (before?.kind === "hole" && alike(before.index, conjunct.index)) runs[runs.length - 1].push(conjunct.index);
        else runs.push([conjunct.index]);
      });
    }
    return runs.filter((run) => run.length > 1);
  }

  /** Why a hole cannot read a local, if what stands behind it is no function of the current state. */
  faultOf(local: Local): string | undefined {
    for (const facts of this.args.withValues(reference(local)).map(factsOf)) {
      for (const hole of facts.holes) return `depends on the hole ${this.names[hole]}`;
      if (has(facts, Flag.action)) return "speaks of the next state";
    }
    return undefined;
  }

  private visit(node: Expr): void {
    const refusePrimed = (expr: Expr) =>
      this.refuseHoles(factsOf(expr), "is under a prime", "A hole reads only the current state: move it out.");
    const bind = (local: Local, value: Expr, body: Facts) => {
      if (body.shifted.has(local) && !has(body, Flag.enabled | Flag.temporal)) refusePrimed(value);
    };
    if (node.kind === "let") bind(node.local, node.value, factsOf(node.body));
    if (node.kind === "call") {
      for (const [i, param] of node.definition.params.entries()) bind(param, node.args[i], bodyFacts(node.definition));
    }
    if (node.kind === "connective" && PRIMING.has(node.op)) refusePrimed(node.args[node.args.length - 1]);
    if (node.kind === "unassigned") {
      const message = `The hole ${node.name} is passed as an operator.`;
      throw new InputError("repeated-hole", message, node.span, "Use it once, with its arguments.");
    }
  }

  /** The expressions whose value a node takes for its own. */
  private outcomesOf(node: Expr): readonly Expr[] {
    if (node.kind === "call") return [node.definition.body];
    if (node.kind === "let") return [node.body];
    if (node.kind === "local") return this.args.valuesOf(node.local);
    return isConnective(node, "if") || isConnective(node, "case") ? node.args : [];
  }

  private refuseHoles({ holes }: Facts, fault: string, hint: string): void {
    for (const hole of holes) {
      throw new InputError(
        "misplaced-hole",
        `The hole ${this.names[hole]} ${fault}.`,
        this.sites[hole].node.span,
        hint,
      );
    }
  }
}

/** Each primes its last operand. */
const PRIMING = new Set(["prime", "unchanged", "box", "angle", "weakFairness", "strongFairness"]);
const LOGICAL = new Set(["and", "or", "not", "implies", "equivalent", "enabled"]);

function conditionsIn(node: Expr): readonly Expr[] {
  if (node.kind === "binding") return node.op === "map" || node.op === "function" ? [] : [node.body];
  if (node.kind !== "connective") return [];
  const { op, args } = node;
  if (op === "if" || op === "case") return args.filter((_, i) => i % 2 === 0 && i + 1 < args.length);
  return LOGICAL.has(op) ? args : [];
}
