/**
 * Holds back the successors of a state, so that a large store can fetch all their rows from memory at once. One after
 * another, those fetches take a third of a large search.
 */
import type { Dynamics } from "../dynamics/dynamics.js";
import type { StateStore } from "./state-store.js";

const CAPACITY = 64;

export class Batch {
  /** A row is a state and the instance that leads to it. */
  private readonly rows: Int32Array;
  private readonly hashes = new Int32Array(CAPACITY);
  private readonly next: Int32Array;
  private count = 0;
  private readonly onStep: () => boolean;

  /** `step` is called as by `Dynamics.successors`. The model's formulas must not be able to see when they are evaluated. */
  constructor(
    private readonly dynamics: Dynamics,
    private readonly store: StateStore,
    private readonly step: () => boolean,
  ) {
    this.next = dynamics.evaluator.next;
    this.rows = new Int32Array(CAPACITY * (this.next.length + 1));
    this.onStep = dynamics.onStep(() => this.hold());
  }

  /** Says whether `step` stopped it. The steps before an action that fails come first, as one may be a violation. */
  successors(): boolean {
    this.count = 0;
    try {
      if (this.dynamics.successors(this.onStep)) return true;
    } catch (error) {
      if (this.flush()) return true;
      throw error;
    }
    return this.flush();
  }

  private hold(): boolean {
    const { rows, next } = this;
    const at = this.count * (next.length + 1);
    for (let i = 0; i < next.length; i++) rows[at + i] = next[i];
    rows[at + next.length] = this.dynamics.taking;
    this.hashes[this.count++] = this.store.hashOfIncoming();
    // The last row is this step's, so a flush leaves the state and the instance as the action expects them.
    return this.count === CAPACITY && this.flush();
  }

  private flush(): boolean {
    const { rows, next, count } = this;
    this.count = 0;
    this.store.prefetch(this.hashes, count);
    for (let row = 0, at = 0; row < count; row++) {
      for (let i = 0; i < next.length; i++) next[i] = rows[at++];
      this.dynamics.taking = rows[at++];
      if (this.step()) return true;
    }
    return false;
  }
}
