/** Grounds terms in one state of a finite instance. */
import type { Literal } from "../../sat/literal.js";
import { BOOL, type FunctionSymbol, type Sort } from "../logic/sorts.js";
import { type Arithmetic, CALCULATE, type Term } from "../logic/terms.js";
import { type Circuit, OFF, ON } from "./circuit.js";

/** The values that a term may have. In any state exactly one of the wires is on. */
export type OneHot = readonly (readonly [value: number, when: Literal])[];

export type Valuation = ReadonlyMap<Term, number>;

export interface Universe {
  readonly circuit: Circuit;
  domainOf(sort: Sort): readonly number[];
}

export const NO_VALUES: Valuation = new Map();

export const certain = (value: number): OneHot => [[value, ON]];

export function wireOf(choice: OneHot, value: number): Literal {
  return choice.find(([own]) => own === value)?.[1] ?? OFF;
}

export class Frame {
  private readonly results = new Map<Term, Map<string, Literal | OneHot>>();

  constructor(
    private readonly universe: Universe,
    readonly cell: (symbol: FunctionSymbol, args: readonly number[]) => OneHot,
  ) {}

  formula(term: Term, env: Valuation = NO_VALUES): Literal {
    return term.op === "not" ? this.formula(term.args[0], env) ^ 1 : (this.remembered(term, env) as Literal);
  }

  value(term: Term, env: Valuation): OneHot {
    if (term.op === "variable" || term.op === "number") return certain(env.get(term) ?? term.value);
    if (term.sort !== BOOL) return this.remembered(term, env) as OneHot;
    const wire = this.formula(term, env);
    return [
      [1, wire],
      [0, wire ^ 1],
    ];
  }

  private remembered(term: Term, env: Valuation): Literal | OneHot {
    let key = "";
    for (const it of term.free) key += `${env.get(it)},`;
    const results = this.results.get(term) ?? new Map<string, Literal | OneHot>();
    if (results.size === 0) this.results.set(term, results);
    const result = results.get(key) ?? (term.sort === BOOL ? this.truth(term, env) : this.scalar(term, env));
    results.set(key, result);
    return result;
  }

  private truth(term: Term, env: Valuation): Literal {
    const { circuit } = this.universe;
    const { op, args } = term;
    if (op === "forall" || op === "exists") return circuit[op === "forall" ? "and" : "or"](this.bodies(term, env));
    if (op !== "and" && op !== "or") return wireOf(this.scalar(term, env), 1);
    const wires: Literal[] = [];
    for (const it of args) {
      wires.push(this.formula(it, env));
      if (wires.at(-1) === (op === "and" ? OFF : ON)) break;
    }
    return circuit[op](wires);
  }

  private bodies({ args: [bound, body] }: Term, env: Valuation): Literal[] {
    const inner = new Map(env);
    return this.universe.domainOf(bound.sort).map((value) => this.formula(body, inner.set(bound, value)));
  }

  private scalar(term: Term, env: Valuation): OneHot {
    const { circuit } = this.universe;
    const { op, args, symbol, sort } = term;
    const cases = new Map<number, Literal[]>();
    const add = (value: number, wires: readonly Literal[]) => {
      const when = sort === BOOL && value === 0 ? OFF : circuit.and(wires);
      if (when !== OFF) cases.set(value, [...(cases.get(value) ?? []), when]);
    };
    if (op === "ite") {
      const condition = this.formula(args[0], env);
      for (const [i, side] of [condition, condition ^ 1].entries())
        if (side !== OFF) for (const [value, when] of this.value(args[i + 1], env)) add(value, [side, when]);
    } else if (op === "choose") {
      const wires = this.bodies(term, env).with(-1, ON);
      for (const [i, value] of this.universe.domainOf(sort).entries())
        add(value, [wires[i], ...wires.slice(0, i).map((it) => it ^ 1)]);
    } else if (op === "comprehension") {
      const wires = this.bodies(term, env);
      for (const mask of this.universe.domainOf(sort))
        add(
          mask,
          wires.map((it, i) => ((mask >> i) & 1 ? it : it ^ 1)),
        );
    } else {
      const operands = args.map((it) => this.value(it, env));
      const visit = (values: readonly number[], wires: readonly Literal[]): void => {
        if (values.length < operands.length)
          for (const [value, when] of operands[values.length]) visit([...values, value], [...wires, when]);
        else if (symbol) for (const [value, when] of this.cell(symbol, values)) add(value, [...wires, when]);
        else add(calculated(op, values[0], values[1]), wires);
      };
      visit([], []);
    }
    return [...cases].map(([value, wires]) => [value, cases.size === 1 && sort !== BOOL ? ON : circuit.or(wires)]);
  }
}

function calculated(op: Term["op"], a: number, b: number): number {
  return op === "=" ? Number(a === b) : op === "<" ? Number(a < b) : CALCULATE[op as Arithmetic](a, b);
}
