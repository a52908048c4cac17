/** What compiled code works on: the two states, the holes, and the place of the operation under way. */
import type { Diagnostic } from "../diagnostic.js";
import type { Definition, Variable } from "../semantics/ir.js";
import type { Spec } from "../semantics/spec.js";
import type { Span } from "../source.js";
import { fail } from "../values/error.js";
import { Random } from "../values/random.js";
import { FAILED, isPending, UNSET, type Value } from "../values/value.js";

/** The code of the error of reading a variable that has no value yet. */
export const READ_TOO_SOON = "read-too-soon";

/** Gives the value of a hole, or FAILED. `asGuard` says that it stands where TLC would try every disjunct of it. */
export type Consult = (hole: number, args: readonly Value[], asGuard?: boolean) => Value;

/** Stands in for the holes of a traced action, wherever they are plain guards and updates. */
export interface Tracer {
  /** Runs the rest of the action as if the guard held. */
  guard(hole: number, args: readonly Value[], rest: () => boolean): void;
  /** A pending mark for the update's value. */
  update(hole: number, args: readonly Value[]): Value;
}

/** A compiled action. It calls `found` with each solution, until that gives true. */
type Search = (found: () => boolean) => boolean;

/** What a spec can ask of the checker that runs it. */
export interface Host {
  /** The behaviour up to the current state. */
  behaviour(): readonly (readonly Value[])[];
  /** A figure for TLCGet, such as "level", if the checker has it. */
  statistic(name: string, ofNextState: boolean): Value | undefined;
  /** The `CounterExample` of a postcondition. */
  counterexample(): Value;
  /** `TLCSet("exit", TRUE)`. As in TLC, the steps from the current state are still taken and checked. */
  exit(): void;
}

export class Machine {
  readonly current: Int32Array;
  /** A variable that the action has not assigned yet is UNSET. */
  readonly next: Int32Array;
  /** What compiled code uses: the same, followed by the slots of substituted variables, which are FAILED while idle. */
  readonly slots: { readonly current: Int32Array; readonly next: Int32Array };
  readonly variables: readonly Variable[];
  /** One slot: the index in `sites` of the last operation that could fail. */
  readonly site = new Int32Array(1);
  readonly sites: Span[] = [];
  /** Compiled definitions, by how their arguments are passed. A function is absent while it is being compiled. */
  readonly functions = new Map<Definition, Map<string, { run?: unknown }>>();
  readonly registers = new Map<Value, Value>();
  /** Where a value was given that may not be TLC's. */
  readonly warnings = new Map<Span, Diagnostic>();
  readonly random = new Random(0);
  /**
   * A quantifier stops at its first witness, so whether it fails can depend on the order of model values: take
   * `\E n \in Node : Head(queue[n]) = 1` when one queue is empty. A checker that infers symmetry sets this, to have
   * the other elements tried too. A failure among them sets `hidFailure`, and no more.
   */
  looksPastWitnesses = false;
  hidFailure = false;
  consult: Consult = () => fail(() => "A hole has no value here.");
  tracer?: Tracer;
  host?: Host;
  print?: (text: string) => void;

  /** Without `remembers`, nothing is memoised: the plain way, which tests compare with. */
  constructor(
    { variables, spareSlots }: Pick<Spec, "variables" | "spareSlots">,
    readonly remembers = true,
  ) {
    const slots = () => new Int32Array(variables.length + spareSlots).fill(FAILED).fill(UNSET, 0, variables.length);
    this.variables = variables;
    this.slots = { current: slots(), next: slots() };
    this.current = this.slots.current.subarray(0, variables.length);
    this.next = this.slots.next.subarray(0, variables.length);
  }

  /** Makes this the state that unprimed variables are read in. */
  setState(state: ArrayLike<Value>): void {
    this.current.set(state);
  }

  /** Makes this the state that primed variables are read in. */
  setNext(state: ArrayLike<Value>): void {
    this.next.set(state);
  }

  /** For evaluating an action as a predicate. Without `to`, for searching for the successors of `from`. */
  setStep(from: ArrayLike<Value>, to?: ArrayLike<Value>): void {
    this.current.set(from);
    if (to === undefined) this.clearNext();
    else this.next.set(to);
  }

  clearNext(): void {
    const { next } = this;
    // For the few variables of a state, a loop is quicker than `fill`.
    for (let i = 0; i < next.length; i++) next[i] = UNSET;
  }

  /** Gives the holes their values from here on. */
  fillHoles(consult: Consult): void {
    this.consult = consult;
  }

  /** Runs `evaluate` with other values for the holes. */
  withHoles<Result>(consult: Consult, evaluate: () => Result): Result {
    const before = this.consult;
    this.consult = consult;
    try {
      return evaluate();
    } finally {
      this.consult = before;
    }
  }

  /** Names the checker that TLCGet, TLCSet and Trace speak to. */
  attach(host: Host): void {
    this.host = host;
  }

  /** The place of the operation that was evaluated last. */
  lastSite(): Span | undefined {
    return this.sites[this.site[0]];
  }

  allAssigned(): boolean {
    const { next } = this;
    for (let i = 0; i < next.length; i++) if (next[i] === UNSET) return false;
    return true;
  }

  noteHiddenFailure(): void {
    this.hidFailure = true;
    this.looksPastWitnesses = false;
  }

  /**
   * `A \cdot B`: runs `second` from each state that `first` leads to, and then `rest` from the current state again.
   * As in TLC, `l' = l + 1 /\ (A \cdot B)` has `l` `kept` in between, if neither action says anything of it.
   */
  compose(first: Search, second: Search, rest: () => boolean, kept: readonly number[]): boolean {
    const { current, next } = this;
    const [start, end] = [current.slice(), next.slice()];
    const between = new Map<string, Int32Array>();
    this.clearNext();
    try {
      first(() => {
        const state = next.map((value, i) => (value === UNSET && kept.includes(i) ? start[i] : value));
        const open = this.variables.find(({ index }) => state[index] === UNSET);
        if (open) fail(() => `The first of these actions gives ${open.name} no value.`, "unassigned-variable");
        between.set(state.join(), state);
        return false;
      });
      next.set(end);
      return [...between.values()].some((state) => {
        current.set(state);
        return second(() => {
          current.set(start);
          const mustStop = rest();
          current.set(state);
          return mustStop;
        });
      });
    } finally {
      current.set(start);
    }
  }

  /** ENABLED: searches for a step from the current state, or from the next, and then puts both back. */
  attempt(search: Search, fromNext: boolean, free: readonly Variable[]): boolean {
    const { current, next } = this.slots;
    if (fromNext && next.some(isPending)) fail(() => "The next state is not known yet.", READ_TOO_SOON);
    const saved: Value[] = [];
    for (let i = 0; i < next.length; i++) {
      saved.push(current[i], next[i]);
      if (fromNext) current[i] = next[i];
      next[i] = i < this.next.length ? UNSET : FAILED;
    }
    for (const { index } of free) next[index] = UNSET;
    let isEnabled = false;
    const found = () => {
      isEnabled = true;
      return !this.looksPastWitnesses;
    };
    try {
      search(found);
      return isEnabled;
    } catch (error) {
      if (!isEnabled) throw error;
      this.noteHiddenFailure();
      return true;
    } finally {
      for (let i = 0; i < next.length; i++) {
        current[i] = saved[2 * i];
        next[i] = saved[2 * i + 1];
      }
    }
  }
}
