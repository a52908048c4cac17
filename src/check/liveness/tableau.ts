/**
 * An automaton for a temporal formula, built as the search asks for it. A node is the set of formulas that the rest of
 * the behaviour owes. A behaviour satisfies the formula if it has a run on which no `<>` is put off for ever.
 */
import { LimitError } from "../../tla/diagnostic.js";
import { flatten, type Temporal } from "../../tla/model/temporal.js";
import { atomsIn } from "./goals.js";
import type { AtomBit, Labeller } from "./labeller.js";
import { Labels } from "./labels.js";

const MAX_MOVES = 20_000;

export interface Move {
  readonly node: number;
  /** The `<>` formulas that it puts off, as one of the tableau's `postponements`. */
  readonly postponed: number;
  /** Whether an accepting run can make the move infinitely often. */
  readonly repeatable: boolean;
}

interface Debt {
  readonly owed: bigint;
  readonly postponed: bigint;
}

const PAID: readonly Debt[] = [{ owed: 0n, postponed: 0n }];

export class Tableau {
  readonly postponements = new Labels();
  /** By node. Node 0 is the initial one. */
  private readonly nodes: (readonly Temporal[])[];
  private readonly numbers = new Map<bigint, number>();
  private readonly bits = new Map<Temporal, bigint>();
  /** Each `P` of a conjunct `<>[]P`. It only restricts cycles, so it needs no nodes. */
  private readonly persistent: Temporal[] = [];
  /** The `<>` formulas under no `[]`. A run owes each only once, so it cannot put one off on its cycle. */
  private readonly oneOff: bigint;
  /** The bits of a label that the formula asks about. Labels that agree on them are one letter. */
  private readonly relevant: bigint;
  private readonly letters = new Labels();
  private readonly letterByLabel: number[] = [];
  /** By node, the state's letter and the step's. */
  private readonly known: (readonly Move[])[][][] = [];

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
    const bitsOf = (formulas: Temporal[]) => formulas.reduce((bits, inner) => bits | this.bitOf(inner), 0n);
    this.oneOff = bitsOf(eventualities(formula, false)) & ~bitsOf(eventualities(formula, true));
    this.relevant = atomsIn(formula).reduce((bits, atom) => bits | (labeller.atoms.get(atom) as AtomBit).bit, 0n);
  }

  letterOf(label: number): number {
    const known = this.letterByLabel;
    while (known.length <= label) known.push(this.letters.of(this.labeller.labels.bits[known.length] & this.relevant));
    return known[label];
  }

  /** The moves from a node on a state, by the letter of the step. Ask `movesOn` for those that are missing. */
  row(node: number, stateLetter: number): (readonly Move[])[] {
    this.known[node] ??= [];
    this.known[node][stateLetter] ??= [];
    return this.known[node][stateLetter];
  }

  movesOn(node: number, stateLetter: number, stepLetter: number): readonly Move[] {
    const letter = { state: this.letters.bits[stateLetter], step: this.letters.bits[stepLetter] };
    const persists = this.persistent.every((formula) => this.expand(formula, letter).length > 0);
    const moves = this.expand({ kind: "and", operands: this.nodes[node] }, letter).map(({ owed, postponed }) => ({
      node: this.nodeOf(owed),
      postponed: this.postponements.of(postponed),
      repeatable: persists && (postponed & this.oneOff) === 0n,
    }));
    this.row(node, stateLetter)[stepLetter] = moves;
    return moves;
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

/** The `<>` formulas within a formula that are, or are not, under a `[]`. */
function eventualities(formula: Temporal, renewed: boolean, underAlways = false): Temporal[] {
  if ("operands" in formula) return formula.operands.flatMap((operand) => eventualities(operand, renewed, underAlways));
  if (!("operand" in formula)) return [];
  const inner = eventualities(formula.operand, renewed, underAlways || formula.kind === "always");
  return formula.kind === "eventually" && renewed === underAlways ? [formula, ...inner] : inner;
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
