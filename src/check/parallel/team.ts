/** The owner's side of a parallel search. It stands in for the explorer, and leaves it exactly as one thread would. */
import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { namesFrom } from "../../tla/values/names.js";
import type { Watches } from "../coverage/watches.js";
import type { Explorer, Failure } from "../explicit/explorer.js";
import { asWritten } from "../verifier.js";
import { type Board, Counter, newBoard, takeBatch } from "./board.js";
import { helperThreads, makeRoom, type Spawn } from "./pool.js";
import { Header, KNOWN, Scout } from "./scout.js";

export interface Parallelism {
  /** The owner is one of them. */
  readonly workers: number;
  readonly spawn: Spawn;
  /** For tests: the helpers start at once and get every batch that they can take, each of this size. */
  readonly eagerBatchSize?: number;
}

/** What a helper needs to build the same search from text. */
export interface HelperTask {
  readonly number: number;
  readonly sources: readonly Source[];
  readonly config: Config;
  readonly reach: readonly string[];
  /** See `outlineOf`. */
  readonly outline: string;
  readonly names: readonly string[];
  readonly board: Board;
  /** `News` comes here. */
  readonly port: MessagePort;
}

/** It is sent before the states that need it are published. */
export interface News {
  readonly blocks: readonly Int32Array[];
  readonly table: ArrayBufferLike;
  readonly names: readonly string[];
}

/** A search that has lasted this long will outlast the start of a thread. */
const START_MILLISECONDS = 600;
const BATCH = { steps: 8192, least: 8, most: 512 };
const MAX_WORKERS = 64;

/** A helper whose search differs in this takes no part. */
export function outlineOf({ plan: { model, dynamics, liveness }, store, group, watches }: Explorer): string {
  const { invariants, actionProperties, temporalProperties, constraints, actionConstraints, checkDeadlock } = model;
  const claims = [invariants, actionProperties, temporalProperties, constraints, actionConstraints].map((all) =>
    all.map(({ name }) => name),
  );
  return JSON.stringify([
    claims,
    checkDeadlock,
    dynamics.instances.length,
    liveness?.labeller.width,
    store.rowWidth,
    group?.size,
    watches.all.length,
  ]);
}

export class Team {
  private readonly startAt = performance.now() + START_MILLISECONDS;
  private board?: Board;
  private scout?: Scout;
  private ports: MessagePort[] = [];
  private readonly sent = { blocks: 0, names: 0, table: undefined as Int32Array | undefined };
  /** The report of the batch under way, where its next state is, and how many it has left. */
  private report: Int32Array = new Int32Array(0);
  private at = 0;
  private left = 0;
  /** The owner's numbers: of the rows of that report, and by scout, of its labels. */
  private readonly targets: number[] = [];
  private readonly labels: number[][] = [];

  /** `newWatches` makes the same watches as the explorer has. */
  constructor(
    private readonly explorer: Explorer,
    private readonly parallelism: Parallelism,
    private readonly reach: readonly string[],
    private readonly newWatches: () => Watches,
    private readonly poll: () => void,
  ) {}

  /** It must be called for each state in turn. */
  explore(state: number): Failure | undefined {
    const isDue =
      this.parallelism.eagerBatchSize !== undefined || ((state & 63) === 63 && performance.now() > this.startAt);
    if (this.board === undefined && isDue) this.start(state);
    const { board } = this;
    if (board && (state - board.base) % board.batchSize === 0) this.open((state - board.base) / board.batchSize, board);
    if (this.left === 0) return this.explorer.explore(state);
    this.left--;
    this.merge(state);
    return undefined;
  }

  /** Sends the helpers away, and takes over what they have noted. */
  end(): void {
    const { board, explorer } = this;
    if (board === undefined) return;
    Atomics.store(board.counters, Counter.isOver, 1);
    this.nextTurn(board);
    for (const port of this.ports) port.close();
    for (const i of board.taken.keys()) {
      explorer.taken[i] |= board.taken[i];
      explorer.cutOff[i] |= board.cutOff[i];
    }
    explorer.plan.model.evaluator.hidFailure ||= board.counters[Counter.hidFailure] !== 0;
  }

  private start(state: number): void {
    const { explorer, reach } = this;
    const { plan, store, group, watches, generated } = explorer;
    const { spawn, eagerBatchSize } = this.parallelism;
    const workers = Math.min(this.parallelism.workers, MAX_WORKERS);
    const batchSize =
      eagerBatchSize ?? Math.max(BATCH.least, Math.min(BATCH.most, Math.floor((BATCH.steps * state) / generated)));
    // A search whose frontier is narrow has nothing to share out.
    if (eagerBatchSize === undefined && store.size - state < 2 * batchSize) return;
    const board = newBoard(state, batchSize, workers, plan.dynamics.instances.length, watches.all.length);
    const { model } = plan;
    const names = namesFrom(0);
    const shared = {
      sources: asWritten(model).sources(),
      config: model.spec.config,
      reach,
      outline: outlineOf(explorer),
      names,
      board,
    };
    store.share();
    this.sent.names = names.length;
    this.ports = helperThreads(workers - 1, spawn).map((worker, i) => {
      const { port1, port2: port } = new MessageChannel();
      worker.postMessage({ ...shared, number: i + 1, port } satisfies HelperTask, [port]);
      return port1;
    });
    this.scout = new Scout(0, board, store, plan, group, this.newWatches());
    this.board = board;
  }

  private nextTurn({ counters }: Board): void {
    Atomics.add(counters, Counter.turn, 1);
    Atomics.notify(counters, Counter.turn);
  }

  private publish(batch: number, board: Board): void {
    const { store, watches } = this.explorer;
    const { sent } = this;
    const news: News = {
      blocks: store.blocks.slice(sent.blocks),
      table: store.table.buffer,
      names: namesFrom(sent.names),
    };
    if (news.blocks.length + news.names.length > 0 || store.table !== sent.table)
      for (const port of this.ports) port.postMessage(news);
    Object.assign(sent, { blocks: store.blocks.length, table: store.table, names: sent.names + news.names.length });
    for (const [i, { settled }] of watches.all.entries()) board.settled[i] = +settled;
    Atomics.store(board.counters, Counter.published, store.size);
    Atomics.store(board.counters, Counter.merged, batch);
    this.nextTurn(board);
  }

  /** Takes the batch itself if no scout has. Else it waits for the report, and scouts meanwhile. */
  private open(batch: number, board: Board): void {
    const { counters, reports, base, batchSize } = board;
    const { store } = this.explorer;
    const isEager = this.parallelism.eagerBatchSize !== undefined;
    makeRoom();
    this.publish(batch, board);
    this.left = 0;
    const isLeftToHelpers = isEager && base + (batch + 1) * batchSize <= store.size;
    if (!isLeftToHelpers && Atomics.compareExchange(counters, Counter.untaken, batch, batch + 1) === batch) return;
    const flag = Counter.written + (batch % reports.length);
    for (let written = Atomics.load(counters, flag); written !== batch + 1; written = Atomics.load(counters, flag)) {
      const ahead = isEager && Atomics.load(counters, Counter.untaken) === batch ? undefined : takeBatch(board);
      if (ahead === undefined) Atomics.wait(counters, flag, written, 2);
      else this.scout?.report(ahead, () => store.size);
      makeRoom();
      this.poll();
    }
    this.report = reports[batch % reports.length];
    this.at = Header.length;
    this.left = this.report[Header.states];
    this.targets.length = 0;
    this.readLabels();
  }

  private readLabels(): void {
    const { report } = this;
    const labeller = this.explorer.plan.liveness?.labeller;
    if (labeller === undefined) return;
    const [from, words] = [report[Header.labels], Math.ceil(labeller.width / 32)];
    this.labels[report[Header.scout]] ??= [];
    for (let i = 0; i < report[from]; i++) {
      const own = report.subarray(from + 1 + i * words, from + 1 + (i + 1) * words);
      this.labels[report[Header.scout]].push(
        labeller.labels.of(own.reduceRight((bits, word) => (bits << 32n) | BigInt(word >>> 0), 0n)),
      );
    }
  }

  /** See `Scout.report`. */
  private merge(state: number): void {
    const { report, explorer, targets } = this;
    const { store, graph } = explorer;
    const { rowWidth } = store;
    let { at } = this;
    explorer.from = state;
    explorer.generated += report[at++];
    for (const end = report[at++] + at; at < end; at += rowWidth + 2)
      targets.push(store.addRow(report, at, report[at + rowWidth], report[at + rowWidth + 1]));
    if (report[at] > 0) explorer.recordExit(report.subarray(at + 2, at + 1 + report[at]));
    at += 1 + report[at];
    if (explorer.plan.liveness) {
      const labels = this.labels[report[Header.scout]];
      const [label, firstEdge] = [labels[report[at++]], graph.edges.length];
      for (const end = report[at++] + at; at < end; at += 2) {
        graph.edges.push(report[at] & KNOWN ? report[at] ^ KNOWN : targets[report[at]]);
        graph.edges.push(labels[report[at + 1]]);
      }
      graph.close(state, label, firstEdge);
    }
    this.at = at;
  }
}
