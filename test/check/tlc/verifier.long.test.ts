import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { TlcVerifier } from "../../../src/check/tlc/verifier.js";
import { asWritten } from "../../../src/check/verifier.js";
import { LimitError } from "../../../src/tla/diagnostic.js";
import { COUNTER, modelOf, summaryOf } from "../small-specs.js";
import { hasTlc } from "./availability.js";

const signal = new AbortController().signal;

it.each([
  ["PROPERTY Ends", /no liveness.* Ends/],
  ["PROPERTY Grows", /steps to states that it has seen.* Grows/],
  ["ACTION_CONSTRAINT Up", /loses states.* Up/],
  ["CONSTRAINT Low VIEW Half", /loses states.* Low/],
])("refuses to distribute %s", (claims, message) => {
  const definitions = "Ends == <>(x = 3)\nUp == x' > x\nGrows == [][Up]_x\nLow == x < 2\nHalf == x % 2";
  const model = modelOf(`${COUNTER}\n${definitions}`, `INIT Init NEXT Next ${claims}`);
  const distributed = { announce: vi.fn() };
  expect(() => new TlcVerifier(model, { workers: 1, signal, distributed })).toThrow(message);
});

describe.skipIf(!hasTlc || process.platform === "win32")("a run of TLC (skipped without Java and a jar)", () => {
  let scratch = "";
  beforeEach(() => {
    scratch = mkdtempSync(join(tmpdir(), "scythe-run-"));
    vi.stubEnv("TMPDIR", scratch);
    vi.stubEnv("JAVA_TOOL_OPTIONS", "-Djava.rmi.server.hostname=127.0.0.1");
  });

  afterEach(async () => {
    vi.unstubAllEnvs();
    const left = readdirSync(scratch);
    rmSync(scratch, { recursive: true });
    expect(left).toEqual([]);
    expect((await execa("ps", ["-A", "-ww", "-o", "args"])).stdout).not.toContain(scratch);
  });

  it.each(["signal", "poll"])("leaves no JVM and no folder when its %s stops it", async (how) => {
    const model = modelOf("VARIABLE x\nInit == x = 0\nNext == x' = x + 1", "INIT Init NEXT Next");
    const controller = new AbortController();
    const limit = new LimitError("timeout", "The time is up.");
    let polls = 0;
    const poll = () => {
      if (++polls < 10) return;
      if (how === "poll") throw limit;
      controller.abort(limit);
    };
    const verifier = new TlcVerifier(model, { workers: 1, signal: controller.signal });
    await expect(verifier.verify(asWritten(model), { poll })).rejects.toBe(limit);
  });

  it.each([
    ["passes", "CHECK_DEADLOCK FALSE", { status: "ok", distinctStates: 4 }],
    ["finds a violation", "INVARIANT Tiny", { kind: "invariant", name: "Tiny", states: ["0", "1", "2"] }],
  ])("%s with two workers on loopback", async (_, claims, expected) => {
    const model = modelOf(`${COUNTER}\nTiny == x < 2`, `INIT Init NEXT Next ${claims}`);
    const workers = [];
    const announce = (command) => {
      const onLoopback = `exec ${command.replace(/\S+$/, "127.0.0.1")}`;
      const env = { JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS} -Djava.io.tmpdir=${workerFolder}` };
      workers.push(...[1, 2].map(() => execa("sh", ["-c", onLoopback], { env, reject: false })));
    };
    const workerFolder = mkdtempSync(join(scratch, "workers-"));
    const verifier = new TlcVerifier(model, { workers: 1, signal, distributed: { port: await freePort(), announce } });
    try {
      expect(summaryOf(await verifier.verify(asWritten(model), {}), model)).toMatchObject(expected);
    } finally {
      for (const worker of workers) worker.kill("SIGKILL");
      await Promise.all(workers);
      rmSync(workerFolder, { recursive: true });
    }
  });
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
