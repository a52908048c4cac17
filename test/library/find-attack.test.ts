import { expect, test } from "vitest";
import { findAttack } from "../../src/index.js";
import { moduleOf } from "./specs.js";

const COUNTS_MESSAGES = `VARIABLES queue, count
Init == queue = <<1>> /\\ count = 0
Next == queue # <<>> /\\ queue' = Tail(queue) /\\ count' = count + 1
Counts == count >= 0`;

test("a search that replays make endless warns while it runs, and in its result", async () => {
  const controller = new AbortController();
  const result = await findAttack({
    spec: { text: moduleOf(COUNTS_MESSAGES) },
    config: { text: "INIT Init NEXT Next INVARIANT Counts CHECK_DEADLOCK FALSE" },
    channels: ["queue"],
    faults: ["replay"],
    signal: controller.signal,
    onProgress: ({ kind }) => kind === "warning" && controller.abort(),
  });
  expect(result).toMatchObject({ status: "limit", warnings: [{ code: "replay-growth" }] });
});
