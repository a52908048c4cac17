/**
 * An automaton for a temporal formula, built as the search asks for it. A node is the set of formulas that the rest of
 * the behaviour owes. A behaviour satisfies the formula if it has a run on which no `<>` is put off for ever.
 */
import { LimitError } from "../../tla/diagnostic.js";
import { flatten, type Temporal } from "../../tla/model/temporal.js";
import type { AtomBit, Labeller } from "./labeller.js";

const MAX_MOVES = 20_000;

export interface Move {
  readonly node: number;
  /** The `<>` formulas that it puts off, as bits. */
  readonly postponed: bigint;
}

/** What the automaton can do on a state and a step from it. */
export interface Moves {
  readonly moves: readonly Move[];
  /** Whether the step may be taken infinitely often. */
  readonly repeatable: boolean;
}

interface Debt {
  readonly owed: bigint;
  readonly postponed: bigint;
}

const PAID: readonly Debt[] = [{ owed: 0n, postponed: 0n }];

export class Tableau {
  /** By node. Node 0 is the initial one. */
  private readonly nodes: (readonly Temporal[])[];
  private readonly numbers = new Map<bigint, number>();
  private readonly bits = new Map<Temporal, bigint>();
  /** Each `P` of a conjunct `<>[]P`. It only restricts cycles, so it needs no nodes. */
  private readonly persistent: Temporal[] = [];
  /** By node, state label and step label. */
  private readonly known: Moves[][][] = [];

  constructor(
    formula: Temporal,
    private readonly labeller: Labeller,
  ) {
    const rest: Temporal[] = [];
    for (const conjunct of flatten("and", formula)) {
      const inner =
        conjunct.kind === "eventually" && conjunct.operand.kind === "always" ? conjunct.operand.operand : undefined;
      if (inner !== undefined && isPropositional(inner)) this.persistent.push(inner);
      else rest.push(conjunct);
    }
    this.nodes = [rest];
  }

  /** The moves from a node on a state, by step label. Ask `movesOn` for those that are missing. */
  row(node: number, stateLabel: number): Moves[] {
    this.known[node] ??= [];
    this.known[node][stateLabel] ??= [];
    return this.known[node][stateLabel];
  }

  movesOn(node: number, stateLabel: number, stepLabel: number): Moves {
    const { bits } = this.labeller.labels;
    const letter = { state: bits[stateLabel], step: bits[stepLabel] };
    const debts = this.expand({ kind: "and", operands: this.nodes[node] }, letter);
    const moves = debts.map(({ owed, postponed }) => ({ node: this.nodeOf(owed), postponed }));
    const result = { moves, repeatable: this.persistent.every((formula) => this.expand(formula, letter).length > 0) };
    this.row(node, stateLabel)[stepLabel] = result;
    return result;
  }

  private nodeOf(owed: bigint): number {
    let node = this.numbers.get(owed);
    if (node === undefined) {
      node = this.nodes.push([...this.bits].filter(([, bit]) => owed & bit).map(([formula]) => formula)) - 1;
      this.numbers.set(owed, node);
    }
    return node;
  }

  private bitOf(formula: Temporal): bigint {
    if (!this.bits.has(formula)) this.bits.set(formula, 1n << BigInt(this.bits.size));
    return this.bits.get(formula) as bigint;
  }

  /** The ways to satisfy a formula from a position with these labels, by what each leaves to the next position. */
  private expand(formula: Temporal, letter: { state: bigint; step: bigint }): readonly Debt[] {
    switch (formula.kind) {
      case "atom": {
        const { bit, onStep, inverted } = this.labeller.atoms.get(formula.expr) as AtomBit;
        const set = ((onStep ? letter.step : letter.state) & bit) !== 0n;
        return (set !== inverted) === formula.holds ? PAID : [];
      }
      case "and":
        return formula.operands.reduce((debts, operand) => combine(debts, this.expand(operand, letter)), PAID);
      case "or":
        return lightest(formula.operands.flatMap((operand) => this.expand(operand, letter)));
      case "always": {
        // `[]<>P` renews its `<>P` at every position, so that need not be owed as well.
        const renewed = formula.operand.kind === "eventually" ? this.bitOf(formula.operand) : 0n;
        const debts = this.expand(formula.operand, letter);
        return debts.map(({ owed, postponed }) => ({ owed: (owed & ~renewed) | this.bitOf(formula), postponed }));
      }
      case "eventually": {
        const bit = this.bitOf(formula);
        return lightest([...this.expand(formula.operand, letter), { owed: bit, postponed: bit }]);
      }
      case "fairness":
        throw new Error("fairness must be spelled out");
    }
  }
}

function isPropositional(formula: Temporal): boolean {
  return formula.kind === "atom" || ("operands" in formula && formula.operands.every(isPropositional));
}

function combine(left: readonly Debt[], right: readonly Debt[]): readonly Debt[] {
  if (left.length * right.length > MAX_MOVES) {
    throw new LimitError("search", `A temporal formula is over the limit of ${MAX_MOVES} alternatives in one state.`);
  }
  return lightest(
    left.flatMap((a) => right.map((b) => ({ owed: a.owed | b.owed, postponed: a.postponed | b.postponed }))),
  );
}

/** Drops each debt that includes another: a run that takes it on does as well with the other. */
function lightest(debts: readonly Debt[]): readonly Debt[] {
  const within = (a: Debt, b: Debt) => (a.owed & ~b.owed) === 0n && (a.postponed & ~b.postponed) === 0n;
  return debts.filter((debt, i) => !debts.some((other, j) => within(other, debt) && (j < i || !within(debt, other))));
}
