import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { sharedWords } from "../../src/tla/values/hash-table.js";
import { cell, enlargeTable, shareHeap, TUPLE } from "../../src/tla/values/heap.js";

const [ROUNDS, PER_ROUND] = [40_000, 50];

/** The threads meet before each round, so that they make each value at about the same time. */
function make(cell, kind, arrivals, made, rounds, perRound) {
  for (let round = 0; round < rounds; round++) {
    Atomics.add(arrivals, 0, 1);
    for (let spins = 0; Atomics.load(arrivals, 0) < 2 * (round + 1); spins++)
      if (spins > 100_000) Atomics.wait(arrivals, 1, 0, 0.05);
    for (let i = 0; i < perRound; i++) made[round * perRound + i] = cell(kind, [round, i]);
  }
}

test("two threads that make a value at the same time get the same one", async () => {
  shareHeap(() => {});
  while (enlargeTable().byteLength < 16 * ROUNDS * PER_ROUND);
  const [arrivals, ours, theirs] = [2, ROUNDS * PER_ROUND, ROUNDS * PER_ROUND].map(sharedWords);
  const heapUrl = new URL("../../src/tla/values/heap.ts", import.meta.url).href;
  const helper = new Worker(
    `const { arrivals, theirs, heapUrl } = require("node:worker_threads").workerData;
    import("tsx/esm/api").then(async ({ tsImport }) => {
      const { cell, TUPLE } = await tsImport(heapUrl, heapUrl);
      require("node:worker_threads").parentPort.postMessage("ready");
      (${make})(cell, TUPLE, arrivals, theirs, ${ROUNDS}, ${PER_ROUND});
    });`,
    { eval: true, workerData: { heap: shareHeap(() => {}), arrivals, theirs, heapUrl } },
  );
  await once(helper, "message");
  make(cell, TUPLE, arrivals, ours, ROUNDS, PER_ROUND);
  await once(helper, "exit");
  expect(ours.filter((value, i) => value !== theirs[i]).length).toBe(0);
});
