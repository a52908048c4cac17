import { expect, test } from "vitest";
import { CounterexampleCache } from "../../src/repair/replay/trace-replay.js";
import { filledSources } from "../../src/sketch/holes/write.js";
import { modelOf, verify } from "../models.js";
import { LOCK_CONFIG, lockWith, problemOf } from "./problems.js";

const STEPS = "VARIABLE x\nInit == x = 0\nNext == x < 2 /\\ x' = (x + 1) % 4";

test.each([
  ["an invariant", lockWith(""), LOCK_CONFIG],
  ["a cycle", lockWith("holder = {}", "holder"), LOCK_CONFIG],
  ["a deadlock", STEPS, "INIT Init NEXT Next"],
  ["an error", "VARIABLE x\nInit == x = 1\nNext == x' = (<<2, 3>>[x] + 0) % 4", "INIT Init NEXT Next"],
])("after %s, a replay refutes the spec, and only edits whose text fails its check", async (_, body, cfg) => {
  const { modules, config, resolved, places, editSpace } = problemOf(body, cfg);
  const cache = new CounterexampleCache({ modules, configs: [config] }, places);
  cache.learn({ changes: [], instance: 0, model: resolved.model, verdict: await verify(resolved.model) });
  expect(cache.admits([])).toBe(false);

  const changes = [2, 3].flatMap((cost) => places.flatMap((place) => [...editSpace.changes(place, cost)]));
  const refuted = changes.filter((change) => !cache.admits([change]));
  expect(refuted.length).toBeGreaterThan(0);
  expect(refuted.length).toBeLessThan(changes.length);
  for (const change of refuted.slice(0, 25)) {
    const [{ text }] = filledSources(modules, [change]);
    expect((await verify(modelOf(text, cfg), { effort: 1 })).status, text).not.toBe("ok");
  }
});
