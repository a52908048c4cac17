/**
 * An automaton for a temporal formula, built as the search asks for it. A node is the set of formulas that the rest of
 * the behaviour owes. A behaviour satisfies the formula if it has a run on which no `<>` is put off for ever.
 */
import { LimitError } from "../../tla/diagnostic.js";
import { flatten, type Temporal } from "../../tla/model/temporal.js";
import { atomsIn, isPropositional, type StreettPair, streettPair } from "./goals.js";
import { Labels } from "./label-tests.js";
import type { AtomBit, Labeller } from "./labeller.js";

const MAX_MOVES = 20_000;

export interface Transition {
  readonly node: number;
  /** The `<>` formulas that it puts off and the Streett pairs that it does not grant, as one of the tableau's `postponements`. */
  readonly postponed: number;
  /** Whether an accepting run can make the move infinitely often. */
  readonly repeatable: boolean;
}

interface Debt {
  readonly owed: bigint;
  readonly postponed: bigint;
}

/** The bits of a state, and of the step that leaves it. */
interface Letter {
  readonly state: bigint;
  readonly step: bigint;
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
  /** The conjuncts that are fairness conditions. They too only restrict cycles. */
  private readonly pairs: (StreettPair & { readonly bit: bigint })[] = [];
  /** Their bits, which like those of formulas lie above the bits of labels. */
  readonly pairBits: bigint;
  private readonly requestsByLabel: bigint[] = [];
  /** The `<>` formulas under no `[]`. A run owes each only once, so it cannot put one off on its cycle. */
  private readonly oneOff: bigint;
  /** The bits of a label that the formula asks about. Labels that agree on them are one letter. */
  private readonly relevant: bigint;
  private readonly letters = new Labels();
  private readonly letterByLabel: number[] = [];
  /** By node, the state's letter and the step's. */
  private readonly known: (readonly Transition[])[][][] = [];

  constructor(
    formula: Temporal,
    private readonly labeller: Labeller,
  ) {
    const rest: Temporal[] = [];
    for (const conjunct of flatten("and", formula)) {
      const inner =
        conjunct.kind === "eventually" && conjunct.operand.kind === "always" ? conjunct.operand.operand : undefined;
      const pair = streettPair(conjunct);
      if (inner !== undefined && isPropositional(inner)) this.persistent.push(inner);
      else if (pair !== undefined) this.pairs.push({ ...pair, bit: this.bitOf(conjunct) });
      else rest.push(conjunct);
    }
    this.nodes = [rest];
    this.pairBits = this.pairs.reduce((bits, { bit }) => bits | bit, 0n);
    const bitsOf = (formulas: Temporal[]) => formulas.reduce((bits, inner) => bits | this.bitOf(inner), 0n);
    this.oneOff = bitsOf(eventualities(formula, false)) & ~bitsOf(eventualities(formula, true));
    this.relevant = atomsIn(formula).reduce((bits, atom) => bits | (labeller.atoms.get(atom) as AtomBit).bit, 0n);
  }

  letterOf(label: number): number {
    const known = this.letterByLabel;
    while (known.length <= label) known.push(this.letters.of(this.labeller.labels.bits[known.length] & this.relevant));
    return known[label];
  }

  /** The bits of a state's label, and those of the Streett pairs that are not excused in it. */
  requestsOf(label: number): bigint {
    const state = this.labeller.labels.bits[label];
    this.requestsByLabel[label] ??= state | this.pairsWithout("excuse", { state, step: 0n });
    return this.requestsByLabel[label];
  }

  private pairsWithout(side: keyof StreettPair, letter: Letter): bigint {
    return this.pairs.reduce((bits, pair) => (this.expand(pair[side], letter).length > 0 ? bits : bits | pair.bit), 0n);
  }

  /** The moves from a node on a state, by the letter of the step. Ask `movesOn` for those that are missing. */
  row(node: number, stateLetter: number): (readonly Transition[])[] {
    this.known[node] ??= [];
    this.known[node][stateLetter] ??= [];
    return this.known[node][stateLetter];
  }

  movesOn(node: number, stateLetter: number, stepLetter: number): readonly Transition[] {
    const letter = { state: this.letters.bits[stateLetter], step: this.letters.bits[stepLetter] };
    const persists = this.persistent.every((formula) => this.expand(formula, letter).length > 0);
    const withheld = this.pairsWithout("grant", letter);
    const moves = this.expand({ kind: "and", operands: this.nodes[node] }, letter).map(({ owed, postponed }) => ({
      node: this.nodeOf(owed),
      postponed: this.postponements.of(postponed | withheld),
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
    if (!this.bits.has(formula)) this.bits.set(formula, 1n << BigInt(this.labeller.width + this.bits.size));
    return this.bits.get(formula) as bigint;
  }

  /** The ways to satisfy a formula from a position with these labels, by what each leaves to the next position. */
  private expand(formula: Temporal, letter: Letter): readonly Debt[] {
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
