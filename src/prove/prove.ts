/** Proves a model's invariants for all instances, or refutes them on one. See docs/internals/proofs.md. */

import { BreadthFirstSearch } from "../check/coverage/breadth-first.js";
import { assignedValue } from "../check/symmetry/proof.js";
import type { Model } from "../tla/model/model.js";
import { inspect } from "../tla/values/inspect.js";
import { FAILED } from "../tla/values/value.js";
import { System } from "./encode/system.js";
import { type Violated, violationBeyond } from "./larger.js";
import { subterms } from "./logic/walk.js";
import { type Posed, parseIn, pose } from "./problem.js";
import type { Proof } from "./proof.js";
import { type Impasse, ProofSearch, STAGES } from "./search.js";
import { loadZ3 } from "./smt/z3.js";
import { FormulaPrinter } from "./text/formulas.js";

export type Outcome = {
  readonly problem: Posed;
} /** `numbers` is an interval, as TLA+ text, around those that the cfg's states have. */ & (
  | { readonly kind: "proof"; readonly proof: Proof; readonly numbers: string }
  | ({ readonly kind: "violation" } & Violated)
  | { readonly kind: "impasse"; readonly impasse: Impasse }
);

export interface ProofWatcher {
  /** Called often. It may throw a LimitError. */
  poll(): void;
  checking(model: Model, states: number): void;
}

export function printerFor({ model }: Posed, integers?: string): FormulaPrinter {
  return new FormulaPrinter((name) => model.spec.scope.find(name) !== undefined, integers);
}

/** The model must have invariants, and no other claims. */
export async function proveModel(model: Model, { poll, checking }: ProofWatcher): Promise<Outcome> {
  const problem = pose(model);
  const system = System.of(problem, false);
  const z3 = await loadZ3();
  const searchOf = (own: System) => new ProofSearch(own, printerFor(problem), z3, poll);
  const proved = (proof: Proof): Outcome => ({
    problem,
    kind: "proof",
    proof,
    numbers: checkOnStates(proof, problem, poll),
  });
  const search = searchOf(system);
  let outcome = search.run(STAGES[0]);
  if ("steps" in outcome) return proved(outcome);
  const suspect = outcome.reason === "reached" ? outcome.instance?.size : undefined;
  const violation = await violationBeyond(model, problem, system.vocabulary.sorts, suspect, checking);
  if (violation) return { problem, kind: "violation", ...violation };
  if (outcome.reason === "induction" || outcome.reason === "unconfirmed") outcome = search.run(STAGES[1]);
  if ("steps" in outcome) return proved(outcome);
  const fixed = System.of(problem, true);
  const last = fixed.fixed.length > system.fixed.length ? searchOf(fixed).run(STAGES[0]) : outcome;
  return "steps" in last ? proved(last) : { problem, kind: "impasse", impasse: outcome };
}

/** How many of the cfg's states are looked at, and how many evaluations of its body one lemma may take on them. */
const CROSS_CHECK = { states: 3000, evaluations: 300_000 };

/** The evaluator shares no code with the encoder, so a lemma that is false in a real state shows a fault in one of them. */
function checkOnStates({ hypotheses }: Proof, problem: Posed, poll: () => void): string {
  const { instance } = problem;
  const search = new BreadthFirstSearch(instance, [], poll);
  search.advance(CROSS_CHECK.states);
  const states = Array.from({ length: search.size }, (_, i) => search.stateAt(i));
  const constants = instance.spec.config.assignments
    .map((it) => assignedValue(it, instance))
    .filter((it) => it !== FAILED);
  const values = new Set([...constants, ...states.flat()]);
  const numbers = new Set([0]);
  for (const value of values) {
    const seen = inspect(value);
    if (seen.kind === "integer") numbers.add(seen.value);
    if (seen.kind === "tuple") numbers.add(seen.items.length);
    for (const it of "items" in seen
      ? seen.items
      : "fields" in seen
        ? seen.fields.map(([, part]) => part)
        : "entries" in seen
          ? seen.entries.flat()
          : [])
      values.add(it);
  }
  const sorted = [...numbers].sort((a, b) => a - b);
  const [least, most] = [sorted[0] - 1, sorted[sorted.length - 1] + 1];
  const interval = `(${least})..${most}`;
  const printer = printerFor(problem, interval);
  for (const { clause, formula, text } of hypotheses) {
    if (clause === undefined) continue;
    const binders = subterms([formula]).filter(({ op }) => op === "forall" || op === "exists");
    const cost = binders.reduce(
      (product, { args: [{ sort }] }) => product * (sort.kind === "int" ? most - least + 1 : 2),
      1,
    );
    const holds = instance.evaluator.compilePredicate(parseIn(instance, printer.clause(clause)));
    const count = Math.min(states.length, Math.floor(CROSS_CHECK.evaluations / cost));
    for (let i = 0; i < count; i++) {
      instance.evaluator.current.set(states[Math.floor((i * states.length) / count)]);
      if (!holds([])) throw new Error(`The lemma ${text} is false in a state of the cfg.`);
    }
  }
  return interval;
}
