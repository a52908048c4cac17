/** Collects the best completions of a search, and decides when there has been enough of looking for more. */
import type { Accepted, SearchEvent } from "./events.js";

/** The work that may pass without a further completion: a base, and a multiple of what the first took. */
const PATIENCE = { base: 10_000, share: 4 };

export class Shortlist {
  /** The first completion that was held back. No later one is smaller, as far as the search knows. */
  firstHeld?: Accepted;
  private held?: Accepted;
  private readonly accepted: Accepted[] = [];
  private workForFirst = 0;
  private deadline = Infinity;
  private work = 0;

  /** With `isRanked`, the search gives the best first. */
  constructor(
    private readonly wanted: number,
    private readonly isRanked = false,
  ) {}

  /** Those with the fewest idle holes first, and among them the smallest. */
  get best(): Accepted[] {
    const { accepted, held } = this;
    const isNew = held !== undefined && !this.isFull && accepted.every((it) => graphOf(it) !== graphOf(held));
    const all = [...accepted, ...(isNew ? [held] : [])];
    return this.isRanked ? all : all.sort((a, b) => a.idle.length - b.idle.length || totalSize(a) - totalSize(b));
  }

  get isFull(): boolean {
    return this.accepted.length >= this.wanted;
  }

  get isOutOfPatience(): boolean {
    return this.work > this.deadline;
  }

  /** Says whether the event brought a completion. */
  see(event: SearchEvent): boolean {
    this.work = event.work;
    if (event.kind === "held") {
      this.held = event.completion;
      if (event.completion.idle.length > 0) this.firstHeld ??= event.completion;
    } else if (event.kind === "accepted") {
      if (this.isRanked && this.accepted.some((it) => graphOf(it) === graphOf(event.completion))) return false;
      if (this.accepted.push(event.completion) === 1) this.workForFirst = event.work;
      this.deadline = event.work + PATIENCE.base + PATIENCE.share * this.workForFirst;
    }
    return "completion" in event;
  }
}

export function totalSize({ terms }: Pick<Accepted, "terms">): number {
  return terms.reduce((sum, { size }) => sum + size, 0);
}

function graphOf({ verdicts }: Accepted): string | undefined {
  return verdicts[0].coverage?.fingerprint;
}
