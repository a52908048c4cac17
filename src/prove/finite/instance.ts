/** A first-order system with finite domains, as a circuit. It serves the search alone: nothing that it says is trusted. */

import type { Literal } from "../../sat/literal.js";
import { cached } from "../../tla/cached.js";
import type { System, Transition } from "../encode/system.js";
import { BOOL, canonical, type Dimension, type FunctionSymbol, type Sort } from "../logic/sorts.js";
import { CALCULATE, type Term, TRUTH } from "../logic/terms.js";
import { subterms, symbolsIn } from "../logic/walk.js";
import { Circuit, OFF, ON } from "./circuit.js";
import { certain, Frame, NO_VALUES, type OneHot, type Universe, type Valuation, wireOf } from "./frame.js";

export interface Size {
  /** Of each constant set. */
  readonly members: ReadonlyMap<Sort, number>;
  /** How many integers there are, from 0 or 1 on, beside those that the spec writes. */
  readonly numbers: number;
  /** It has one more below them all, so that a lemma cannot rest on there being none. */
  readonly below: boolean;
}

/** One symbol at one tuple of arguments. */
export interface Cell {
  readonly symbol: FunctionSymbol;
  readonly args: readonly number[];
  readonly value: OneHot;
}

/** A value for each of an instance's `bits`: 0, or -1 for on. */
export type Bits = Int8Array;

export interface GroundStep {
  readonly enabled: Literal;
  readonly next: Frame;
  /** By bit: its value after the step. */
  readonly after: readonly Literal[];
}

/** The numbers up to a literal of this size are all in a domain, so that a counter can reach it. */
const MAX_FILLED = 8;

export function tuplesOf<Item>(domains: readonly (readonly Item[])[]): Item[][] {
  return domains.reduce<Item[][]>((rows, domain) => rows.flatMap((row) => domain.map((it) => [...row, it])), [[]]);
}

export function valuationOf(variables: readonly Term[], values: readonly number[], outer = NO_VALUES): Valuation {
  return new Map([...outer, ...variables.map((it, i) => [it, values[i]] as const)]);
}

const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

export class Instance implements Universe {
  readonly circuit = new Circuit();
  readonly now: Frame = new Frame(this, (symbol, args) => this.cellAt(symbol, args));
  /** Those of the variables and constants. */
  cells: readonly Cell[] = [];
  bits: readonly Literal[] = [];
  /** The cells of what steps choose, as far as they have been asked for. */
  readonly choices: Cell[] = [];
  /** By input: those of its cell, of which exactly one is on. */
  readonly groups = new Map<Literal, readonly Literal[]>();
  private readonly values = new Map<FunctionSymbol, Map<string, OneHot>>();
  private readonly domains = new Map<Sort, readonly number[]>();

  /** Nothing if the number of its cells times that of its ground steps is over `most`. */
  static within(most: number, system: System, size: Size): Instance | undefined {
    const instance = new Instance(system, size);
    const total = (all: readonly { params: readonly Term[] }[]) =>
      all.reduce((sum, { params }) => sum + instance.countOf(params), 0);
    if (total(system.symbols) * total(system.transitions.filter(({ kind }) => kind === "step")) > most)
      return undefined;
    instance.cells = system.symbols.flatMap((symbol) =>
      instance.argumentsOf(symbol.params).map((args) => ({ symbol, args, value: instance.cellAt(symbol, args) })),
    );
    instance.bits = instance.cells.flatMap(inputsOf);
    return instance;
  }

  private constructor(
    readonly system: System,
    readonly size: Size,
  ) {}

  domainOf(own: Sort): readonly number[] {
    const sort = canonical(own);
    let domain = this.domains.get(sort);
    if (domain === undefined) {
      domain = sort.kind === "int" ? this.numbersOf(sort) : range(0, this.sizeOf(sort) - 1);
      this.domains.set(sort, domain);
    }
    return domain;
  }

  argumentsOf(variables: readonly Term[]): number[][] {
    return tuplesOf(variables.map(({ sort }) => this.domainOf(sort)));
  }

  countOf(variables: readonly Term[]): number {
    return variables.reduce((count, { sort }) => count * this.domainOf(sort).length, 1);
  }

  private readonly sizeOf = (sort: Sort): number => {
    if (sort.kind === "subsets") return 2 ** this.sizeOf(sort.base);
    return sort.kind === "tag" ? sort.size : (this.size.members.get(sort) ?? 2);
  };

  private numbersOf({ literals, isOrdered }: Dimension): number[] {
    const { numbers, below } = this.size;
    const [least, most] = [Math.min(...literals), Math.max(...literals)];
    if (!isOrdered && literals.size > 0) return [...literals, most + 1].sort((a, b) => a - b);
    const start = literals.has(1) ? 1 : 0;
    const small = [...literals].filter((it) => it <= MAX_FILLED);
    const filled = range(least === 1 ? 1 : 0, Math.max(start + numbers - 1, ...small.map((it) => it + 1)));
    return [...new Set([...filled, ...literals, ...(below ? [Math.min(least, filled[0]) - 1] : [])])].sort(
      (a, b) => a - b,
    );
  }

  /** Outside the domains a symbol has the first value of its sort, so no set has such a member. */
  private cellAt(symbol: FunctionSymbol, args: readonly number[]): OneHot {
    if (symbol.meaning) return certain(symbol.meaning(args, this.sizeOf));
    const values = this.values.get(symbol) ?? new Map<string, OneHot>();
    const key = args.join();
    let value = values.get(key);
    if (value) return value;
    const domain = this.domainOf(symbol.result);
    if (args.some((it, i) => !this.domainOf(symbol.params[i].sort).includes(it))) return certain(domain[0]);
    if (symbol.result === BOOL) {
      const input = this.circuit.input();
      value = [
        [1, input],
        [0, input ^ 1],
      ];
    } else {
      value = domain.map((it) => [it, this.circuit.input()]);
      const group = value.map(([, input]) => input);
      for (const input of group) this.groups.set(input, group);
    }
    if (symbol.role === "parameter") this.choices.push({ symbol, args, value });
    this.values.set(symbol, values.set(key, value));
    return value;
  }

  /** A step that would leave the domains is not enabled. A part that is absent gets the first value of its sort. */
  step(
    { guard, updates, isInitial }: Pick<Transition, "guard" | "updates" | "isInitial">,
    env = NO_VALUES,
  ): GroundStep {
    const { circuit, now } = this;
    const conditions = [now.formula(guard, env)];
    if (conditions[0] === OFF) return { enabled: OFF, next: now, after: this.bits };
    const changed = new Map<OneHot, OneHot>();
    const isKept = (symbol: FunctionSymbol) =>
      !updates.has(symbol) && ![...symbolsIn(this.system.presenceOf(symbol))].some((it) => updates.has(it));
    const next: Frame = new Frame(this, (symbol, args) => {
      const old = this.cellAt(symbol, args);
      if (symbol.role !== "state" || old[0][1] === ON || (!isInitial && isKept(symbol))) return old;
      if (changed.has(old)) return changed.get(old) as OneHot;
      const inner = valuationOf(symbol.params, args, env);
      const update = updates.get(symbol);
      const [raw, domain] = [update ? now.value(update, inner) : old, this.domainOf(symbol.result)];
      const presence = this.system.presenceOf(symbol);
      const isPresent = presence === TRUTH ? ON : next.formula(presence, inner);
      for (const [value, when] of raw) if (!domain.includes(value)) conditions.push(circuit.and([isPresent, when]) ^ 1);
      const value = domain.map(
        (it, i) =>
          [
            it,
            i > 0 ? circuit.and([isPresent, wireOf(raw, it)]) : circuit.or([isPresent ^ 1, wireOf(raw, it)]),
          ] as const,
      );
      changed.set(old, value);
      return value;
    });
    const after = this.cells.flatMap(({ symbol, args, value }) => {
      const own = next.cell(symbol, args);
      return symbol.result === BOOL ? wireOf(own, 1) : value.map(([it]) => wireOf(own, it));
    });
    if (!isInitial)
      for (const [symbol, update] of updates)
        conditions.push(...this.lostMembers(symbol, update, env).map((it) => it ^ 1));
    return { enabled: circuit.and(conditions), next, after };
  }

  /** The ways in which a set gains a member, such as `term + 1`, that lies just outside the domains. */
  private lostMembers({ params, result }: FunctionSymbol, update: Term, env: Valuation): Literal[] {
    if (result !== BOOL || !calculates(update)) return [];
    return params.flatMap(({ sort }, at) => {
      const domain = this.domainOf(sort);
      const outside =
        sort.kind === "int" ? domain.flatMap((it) => [it - 1, it + 1]).filter((it) => !domain.includes(it)) : [];
      const points = tuplesOf(params.map((it, i) => (i === at ? outside : this.domainOf(it.sort))));
      return points.map((args) => this.now.formula(update, valuationOf(params, args, env)));
    });
  }
}

export function inputsOf({ symbol, value }: Cell): Literal[] {
  return symbol.result === BOOL ? [value[0][1]] : value.map(([, input]) => input);
}

const calculates = cached((term: Term) => subterms([term]).some(({ op }) => op in CALCULATE));
