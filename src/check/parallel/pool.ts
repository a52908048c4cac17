/**
 * The helper threads of one owner, which share its heap. The heap's table can only grow while no helper makes values, so each is
 * either inside a gate or waits before it, and the owner can close the gate.
 */
import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from "node:worker_threads";
import { sharedWords } from "../../tla/values/hash-table.js";
import { enlargeTable, type SharedHeap, shareHeap, tableLoad, useTable } from "../../tla/values/heap.js";

/** A helper's `workerData`. */
export interface HelperData {
  readonly heap: SharedHeap;
  readonly gate: Int32Array;
  /** How often the table had grown before `heap` was taken. Each larger one comes to `tables`. */
  readonly enlargements: number;
  readonly tables: MessagePort;
}

export type Spawn = (data: HelperData) => Worker;

const Gate = { isClosed: 0, inside: 1, enlargements: 2 } as const;
/** The owner enlarges the table at the first of these loads. At the second, a helper waits until it has. */
const LOAD = { enlarge: 0.6, wait: 0.8 };

const gate = sharedWords(Object.keys(Gate).length);
const helpers: { worker: Worker; tables: MessagePort }[] = [];

/** They stay until the owner's thread ends. */
export function helperThreads(count: number, spawn: Spawn): Worker[] {
  while (helpers.length < count) {
    const { port1, port2 } = new MessageChannel();
    const worker = spawn({ heap: shareHeap(makeRoom), gate, enlargements: gate[Gate.enlargements], tables: port2 });
    worker.unref();
    // A helper that cannot start takes no batch.
    worker.on("error", () => {});
    helpers.push({ worker, tables: port1 });
  }
  return helpers.slice(0, count).map(({ worker }) => worker);
}

/** The owner's safepoint. */
export function makeRoom(): void {
  if (tableLoad() < LOAD.enlarge) return;
  Atomics.store(gate, Gate.isClosed, 1);
  for (let inside = Atomics.load(gate, Gate.inside); inside > 0; inside = Atomics.load(gate, Gate.inside))
    Atomics.wait(gate, Gate.inside, inside);
  try {
    const table = enlargeTable();
    for (const { tables } of helpers) tables.postMessage(table);
    Atomics.add(gate, Gate.enlargements, 1);
    Atomics.notify(gate, Gate.enlargements);
  } finally {
    Atomics.store(gate, Gate.isClosed, 0);
    Atomics.notify(gate, Gate.isClosed);
  }
}

/** A helper's side of the gate. It may make values only `within` it. */
export class Pass {
  private enlargements: number;

  constructor(private readonly data: HelperData) {
    this.enlargements = data.enlargements;
    shareHeap(() => this.yield());
  }

  within<Result>(work: () => Result): Result {
    this.enter();
    try {
      return work();
    } finally {
      this.leave();
    }
  }

  /** The helper's safepoint. */
  yield(): void {
    const { gate } = this.data;
    if (gate[Gate.isClosed] === 0 && tableLoad() < LOAD.wait) return;
    this.leave();
    this.enter();
  }

  private enter(): void {
    const { gate, tables } = this.data;
    for (;;) {
      Atomics.wait(gate, Gate.isClosed, 1);
      Atomics.add(gate, Gate.inside, 1);
      const isOpen = Atomics.load(gate, Gate.isClosed) === 0;
      for (; isOpen && this.enlargements < Atomics.load(gate, Gate.enlargements); this.enlargements++) {
        const news = receiveMessageOnPort(tables);
        if (news) useTable(news.message);
      }
      if (isOpen && tableLoad() < LOAD.wait) return;
      this.leave();
      if (isOpen) Atomics.wait(gate, Gate.enlargements, this.enlargements);
    }
  }

  private leave(): void {
    Atomics.sub(this.data.gate, Gate.inside, 1);
    Atomics.notify(this.data.gate, Gate.inside);
  }
}
