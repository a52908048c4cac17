/** Asks the SAT solver whether a transition of a finite instance can break a formula. */

import type { Literal } from "../../sat/literal.js";
import { Solver } from "../../sat/solver.js";
import { Random } from "../../tla/values/random.js";
import type { Transition } from "../encode/system.js";
import type { FunctionSymbol } from "../logic/sorts.js";
import { applied, pairing, substitute, type Term } from "../logic/terms.js";
import { Simulator } from "./circuit.js";
import type { Bits, GroundStep, Instance } from "./instance.js";
import { inputsOf } from "./instance.js";

export type Answer =
  /** `core` has the wires among the assumed ones that are needed. */
  | { readonly kind: "holds"; readonly core: readonly Literal[] }
  | { readonly kind: "broken"; readonly before: Bits; readonly after: Bits }
  | { readonly kind: "undecided" };

export class StepSolver {
  readonly step: GroundStep;
  /** By node. */
  private readonly literals = new Map<number, Literal>();
  /** By variable of the solver: the position of its input among the bits. */
  private readonly positions: (number | undefined)[] = [];
  private readonly positionOf: ReadonlyMap<Literal, number>;
  private readonly solver: Solver;
  private readonly successor: Simulator;
  private prefer: (position: number | undefined) => boolean | undefined = () => undefined;

  constructor(
    private readonly instance: Instance,
    { params, guard, updates, isInitial }: Transition,
  ) {
    const symbols = params.map(
      ({ sort, label }): FunctionSymbol => ({ name: label, params: [], result: sort, role: "parameter" }),
    );
    const put = (term: Term) =>
      substitute(
        term,
        pairing(
          params,
          symbols.map((it) => applied(it, [])),
        ),
      );
    this.step = instance.step({
      guard: put(guard),
      updates: new Map([...updates].map(([symbol, it]) => [symbol, put(it)])),
      isInitial,
    });
    this.successor = new Simulator(instance.circuit, this.step.after);
    this.positionOf = new Map(instance.bits.map((it, i) => [it, i]));
    this.solver = new Solver({
      propagate: () => undefined,
      explain: () => [],
      backtrack() {},
      prefer: (variable) => {
        const isOn = this.prefer(this.positions[variable]);
        return isOn === undefined ? undefined : 2 * variable + (isOn ? 0 : 1);
      },
    });
    const premises = instance.system.premises.map(({ formula }) => instance.now.formula(formula));
    // The members of a constant set are alike, so the first one that a step takes may as well be the first of all.
    const firsts = symbols.filter(
      ({ result }, i) =>
        result.kind === "constant" && !isInitial && symbols.findIndex((it) => it.result === result) === i,
    );
    for (const wire of [this.step.enabled, ...premises, ...firsts.map((it) => instance.now.cell(it, [])[0][1])])
      this.solver.addClause([this.encoded(wire)]);
  }

  /** A step from a state in which the wires are on. It differs little from the state `near`, or else is drawn at random. */
  solve(wires: readonly Literal[], maxConflicts: number, near: Bits | Random): Answer {
    const { solver, instance, successor } = this;
    const assumptions = wires.map((it) => this.encoded(it));
    const isRandom = near instanceof Random;
    const start = solver.conflicts;
    // A search that goes on for long needs the phases that the solver saves.
    this.prefer = (at) =>
      solver.conflicts > start + 200
        ? undefined
        : isRandom
          ? near.below(2) === 0
          : at === undefined
            ? undefined
            : near[at] !== 0;
    if (isRandom) for (const wire of this.step.after) this.encoded(wire);
    const result = solver.solve(assumptions, maxConflicts);
    if (result === undefined) return { kind: "undecided" };
    if (result.kind === "unsatisfiable")
      return { kind: "holds", core: wires.filter((_, i) => result.core.includes(assumptions[i])) };
    const isOn = (input: Literal, otherwise: boolean) => {
      const literal = this.literals.get(input >> 1);
      return literal === undefined ? otherwise : solver.holds(literal);
    };
    const isFirst = (input: Literal) => instance.groups.get(input)?.[0] === input;
    const before = Int8Array.from(instance.bits, (it, i) => -isOn(it, isRandom ? isFirst(it) : near[i] !== 0));
    for (const input of instance.choices.flatMap(inputsOf)) successor.set(input, -isOn(input, isFirst(input)));
    const words = successor.run(instance.bits, before);
    return { kind: "broken", before, after: Int8Array.from(this.step.after, (it) => words[it]) };
  }

  private encoded(wire: Literal): Literal {
    const { solver, literals, instance } = this;
    const node = wire >> 1;
    if (!literals.has(node)) {
      const operands = instance.circuit.gates[node]?.map((it) => this.encoded(it));
      if (operands) {
        const gate = solver.addVariable("auxiliary");
        literals.set(node, gate);
        for (const it of operands) solver.addClause([gate ^ 1, it]);
        solver.addClause([gate, ...operands.map((it) => it ^ 1)]);
      } else this.addInput(2 * node);
    }
    return (literals.get(node) as Literal) ^ (wire & 1);
  }

  private addInput(input: Literal): void {
    const { solver } = this;
    const group = this.instance.groups.get(input);
    const own = (group ?? [input]).map((it) => {
      const literal = solver.addVariable("essential");
      this.literals.set(it >> 1, literal);
      this.positions[literal >> 1] = this.positionOf.get(it);
      return literal;
    });
    if (group) solver.addClause(own);
    for (const [i, a] of own.entries()) for (const b of own.slice(0, i)) solver.addClause([a ^ 1, b ^ 1]);
  }
}
