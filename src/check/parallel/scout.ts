/** Explores a batch of states ahead of its turn. Whatever is out of the ordinary, from a violation to a new string, is left to the owner. */
import { withFrozenNames } from "../../tla/values/names.js";
import type { Watch, Watches } from "../coverage/watches.js";
import { Explorer } from "../explicit/explorer.js";
import type { Plan } from "../explicit/plan.js";
import { type Shelves, StateStore } from "../explicit/state-store.js";
import { IntVector } from "../int-vector.js";
import type { Group } from "../symmetry/group.js";
import type { State } from "../verifier.js";
import { type Board, Counter } from "./board.js";

/** In a report, a target with this bit is a number in the owner's store. Any other counts the rows of the report. */
export const KNOWN = 1 << 30;

/** A report starts with these. */
export const Header = { states: 0, scout: 1, labels: 2, length: 3 } as const;

/** Holds the states of one batch that the owner's store does not yet have, and writes their rows as they come. */
class ScoutStore extends StateStore {
  owner: Shelves = this;
  published = 0;
  /** Each row is followed by its hash and the size of its orbit. */
  readonly rows = new IntVector();

  override add(parent: number): number {
    const hash = this.computeKey();
    const known = this.owner.table[this.slotOf(this.owner, hash, this.key, 0, this.published) + 1] - 1;
    // The owner may just have put a later state into the free slot.
    if (known >= 0 && known < this.published) return known | KNOWN;
    const { size, represented, rows, rowWidth } = this;
    const state = this.addKeyed(hash, parent);
    if (state < size) return state;
    rows.reserve(rowWidth + 2);
    const [data, at] = [this.blockOf(state), this.offsetOf(state)];
    for (let i = 0; i < rowWidth; i++) rows.data[rows.length++] = data[at + i];
    rows.data[rows.length++] = hash;
    rows.data[rows.length++] = this.represented - represented;
    return state;
  }

  override load(state: number, into: Int32Array): void {
    this.loadFrom(this.owner, state, into);
  }

  override pathTo(): State[] {
    return [];
  }

  clear(): void {
    this.size = 0;
    this.represented = 0;
    this.table.fill(0);
  }
}

export class Scout {
  private readonly explorer: Explorer;
  private readonly store: ScoutStore;
  private readonly watches: readonly Watch[];
  /** How many of its labels the owner has been told. */
  private labelsTold = 0;

  /** `number` tells it from the other scouts. Its `watches` are its own, and the same as the owner's. */
  constructor(
    private readonly number: number,
    private readonly board: Board,
    owner: Shelves,
    plan: Plan,
    group: Group | undefined,
    watches: Watches,
  ) {
    this.explorer = new Explorer(plan, group, watches, ScoutStore);
    this.store = this.explorer.store as ScoutStore;
    this.store.owner = owner;
    this.watches = watches.all;
  }

  /**
   * A report has, for each state: how many steps it has; its new rows; the step that leaves the constraints, if any; and under
   * liveness its label and edges. Each list comes after its length. At the end are the labels that are new, as numbers of some words.
   * `sync` is called before each state, and gives how many states of the owner's can be read.
   */
  report(batch: number, sync: () => number): void {
    const { board, explorer, store } = this;
    const { base, batchSize, counters, reports } = board;
    const out = reports[batch % reports.length];
    const { graph, exitRows, watches, plan } = explorer;
    const { evaluator } = plan.model;
    const open = this.watches.filter((_, i) => board.settled[i] === 0);
    const warnings = evaluator.warnings.size;
    let at: number = Header.length;
    const write = ({ data, length }: IntVector) => {
      out[at++] = length;
      for (let i = 0; i < length; i++) out[at++] = data[i];
    };
    watches.open = open;
    store.clear();
    let done = 0;
    for (; done < batchSize; done++) {
      store.published = sync();
      explorer.generated = store.rows.length = exitRows.length = graph.edges.length = 0;
      const isOrdinary =
        this.explore(base + batch * batchSize + done) && watches.open === open && evaluator.warnings.size === warnings;
      if (!isOrdinary || at + store.rows.length + exitRows.length + graph.edges.length > out.length / 2) break;
      out[at++] = explorer.generated;
      write(store.rows);
      write(exitRows);
      if (!plan.liveness) continue;
      out[at++] = explorer.label;
      write(graph.edges);
    }
    out[Header.states] = done;
    out[Header.scout] = this.number;
    out[Header.labels] = at;
    this.writeLabels(out, at);
    for (let i = 0; i < explorer.taken.length; i++) {
      if (explorer.taken[i] > board.taken[i]) board.taken[i] = 1;
      if (explorer.cutOff[i] > board.cutOff[i]) board.cutOff[i] = 1;
    }
    if (evaluator.hidFailure) counters[Counter.hidFailure] = 1;
    Atomics.store(counters, Counter.written + (batch % reports.length), batch + 1);
    Atomics.notify(counters, Counter.written + (batch % reports.length));
  }

  /** Any error comes again when the owner explores the state, in its turn. So does what the spec prints. */
  private explore(state: number): boolean {
    const { evaluator } = this.explorer.plan.model;
    const { print } = evaluator;
    evaluator.print = leaveToOwner;
    try {
      return withFrozenNames(() => this.explorer.expand(state)) === undefined;
    } catch {
      return false;
    } finally {
      evaluator.print = print;
    }
  }

  private writeLabels(out: Int32Array, from: number): void {
    const labeller = this.explorer.plan.liveness?.labeller;
    const fresh = labeller?.labels.bits.slice(this.labelsTold) ?? [];
    const words = Math.ceil((labeller?.width ?? 0) / 32);
    const isFitting = from + 1 + fresh.length * words <= out.length;
    if (!isFitting) out[Header.states] = 0;
    out[from] = isFitting ? fresh.length : 0;
    for (let i = 0; i < out[from] * words; i++)
      out[from + 1 + i] = Number(BigInt.asIntN(32, fresh[Math.floor(i / words)] >> BigInt(32 * (i % words))));
    this.labelsTold += out[from];
  }
}

function leaveToOwner(): never {
  throw new Error("A scout may not print.");
}
