/** The search for a proof: which instances, which atoms, which conditions, and when to ask Z3. */

import { Random } from "../tla/values/random.js";
import type { System } from "./encode/system.js";
import { Simulator } from "./finite/circuit.js";
import { type Bits, Instance, type Size } from "./finite/instance.js";
import { type Atom, mineAtoms } from "./infer/atoms.js";
import { type Hypothesis, hypothesis, Inference, type InferenceLimits, type Obligation } from "./infer/inference.js";
import { SampledInstance } from "./infer/sampled.js";
import { subterms } from "./logic/walk.js";
import { type Proof, ProofBuilder } from "./proof.js";
import { Prover } from "./smt/confirm.js";
import type { Z3 } from "./smt/z3.js";
import type { FormulaPrinter } from "./text/formulas.js";

/** Why there is no proof. */
export interface Impasse extends Partial<Obligation> {
  /**
   * `reached`: a sample breaks the claim. `induction`: no lemma excludes the state. `unconfirmed`: Z3 did not confirm what holds on the
   * finite instances. `size`: no instance is small enough and has a state.
   */
  readonly reason: "reached" | "induction" | "unconfirmed" | "size";
  readonly instance?: Instance;
  readonly state?: Bits;
}

export const STAGES: readonly (InferenceLimits & { readonly isWide: boolean })[] = [
  { isWide: false, budget: 28, effort: 3e7, rounds: 250 },
  { isWide: true, budget: 36, effort: 6e7, rounds: 250 },
];

/** In steps of the simulator, for the first instance and for each other one. */
const SAMPLING = { first: 1e8, other: 1.5e7 };
/** An instance with more ground steps times cells is left out. */
const MAX_GROUND = { first: 2e7, other: 2e6 };

export class ProofSearch {
  private readonly goals: Hypothesis[];
  private readonly conditions: Hypothesis[];
  /** Those about sets are assumed from the start, and each other one once a state that lacks it stands in the way. */
  private assumed: Hypothesis[];
  private readonly sampled = new Map<string, SampledInstance | undefined>();
  private readonly random = new Random(1);
  private readonly builder: ProofBuilder;

  constructor(
    private readonly system: System,
    private readonly printer: FormulaPrinter,
    z3: Z3,
    private readonly poll: () => void,
  ) {
    this.goals = system.goals.map((it) => hypothesis("goal", it));
    this.conditions = system.conditions.map((it) => hypothesis("condition", it));
    this.assumed = this.conditions.filter(({ formula }) =>
      subterms([formula]).some(({ sort }) => sort.kind === "subsets"),
    );
    this.builder = new ProofBuilder(system, new Prover(system, z3, poll), printer, this.conditions);
  }

  run(stage: (typeof STAGES)[number]): Proof | Impasse {
    const atoms = mineAtoms(this.system, stage.isWide, (it) => this.printer.isPrintable(it));
    for (;;) {
      const outcome = this.attempt(atoms, stage);
      const lacking = "reason" in outcome ? this.conditionAgainst(outcome) : undefined;
      if (lacking === undefined) return outcome;
      this.assumed = [...this.assumed, lacking];
      this.sampled.clear();
    }
  }

  /** The weakest that is false in the state. */
  private conditionAgainst({ instance, state }: Impasse): Hypothesis | undefined {
    if (!instance || !state) return undefined;
    const wires = this.conditions.map(({ formula }) => instance.now.formula(formula));
    const words = new Simulator(instance.circuit, wires).run(instance.bits, state);
    return this.conditions.findLast((it, i) => words[wires[i]] === 0 && !this.assumed.includes(it));
  }

  private attempt(atoms: readonly Atom[], limits: InferenceLimits): Proof | Impasse {
    const { system, goals } = this;
    const inference = new Inference(system, goals, this.assumed, limits, this.poll);
    const added = new Set<SampledInstance>();
    let impasse: Impasse = { reason: "size" };
    for (const { sampled, solved } of ladderOf(system)) {
      for (const where of [...solved, ...sampled].flatMap((size) => this.sample(size, added.size === 0) ?? [])) {
        if (added.has(where)) continue;
        const { instance, samples } = where;
        const states = samples.counterexamples(goals.map(({ formula }) => instance.now.formula(formula)));
        const at = states.findIndex(Boolean);
        if (at >= 0) return { reason: "reached", claim: goals[at], instance, state: states[at] };
        where.useAtoms(atoms);
        inference.add(where);
        added.add(where);
      }
      const wanted = solved.flatMap((size) => this.sample(size, false) ?? []);
      if (wanted.length === 0) continue;
      const obstacle = inference.strengthen(wanted);
      if (obstacle) return { ...obstacle, reason: "induction", instance: obstacle.where.instance };
      inference.minimise();
      const outcome = this.builder.confirm(inference);
      if ("steps" in outcome) return outcome;
      impasse = { ...outcome, reason: "unconfirmed" };
    }
    return impasse;
  }

  /** Nothing if it is too large, or the premises leave it no state. */
  private sample(size: Size, isFirst: boolean): SampledInstance | undefined {
    const key = `${[...size.members.values()]} ${size.numbers} ${size.below}`;
    if (!this.sampled.has(key)) {
      const kind = isFirst ? "first" : "other";
      const instance = Instance.within(MAX_GROUND[kind], this.system, size);
      const sampled = instance && new SampledInstance(instance, this.assumed, SAMPLING[kind], this.random, this.poll);
      this.sampled.set(key, sampled?.samples.count ? sampled : undefined);
    }
    return this.sampled.get(key);
  }
}

/** At each rung the lemmas are made inductive on the `solved` instances, and then Z3 is asked. The others only give samples. */
function ladderOf({ vocabulary, symbols, transitions }: System): { solved: Size[]; sampled: Size[] }[] {
  const hasNumbers = symbols.some(({ params, result }) =>
    [result, ...params.map(({ sort }) => sort)].some(({ kind }) => kind === "int"),
  );
  const size = (members: (own: number) => number, numbers: number, below = false): Size => ({
    members: new Map(
      vocabulary.sorts.map((sort) => [sort, members(sort.kind === "constant" ? sort.members.length : 0)]),
    ),
    numbers: hasNumbers ? numbers : 0,
    below: hasNumbers && below,
  });
  const hasQuorums = transitions.some(({ guard }) => subterms([guard]).some(({ sort }) => sort.kind === "subsets"));
  const usual = (own: number) => Math.min(Math.max(own, 2), 3);
  return [
    {
      solved: [size(usual, 3), size(() => 2, 3, true), size(() => 1, 3), size(usual, 4)],
      // Of three or four, a majority is all but one, which makes false lemmas true.
      sampled: [
        size(usual, 5),
        size((own) => usual(own) + 1, 4),
        ...(hasQuorums ? [size((own) => (own > 2 ? 5 : 2), 3)] : []),
      ],
    },
    {
      solved: [
        size(() => 3, 3),
        size((own) => Math.min(own, 5), 3),
        size((own) => usual(own) + 1, 3),
        size(() => 2, 5),
        size(usual, 3, true),
      ],
      sampled: [],
    },
    { solved: [size(() => 4, 4), size((own) => usual(own) + 2, 3)], sampled: [] },
  ];
}
