import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { haltOf } from "../../src/library/protocol.js";
import { checkJob } from "../../src/library/stages/check.js";
import { folderOf, INIT_NEXT, moduleOf, RING } from "./specs.js";

const verify = vi.hoisted(() => vi.fn());
vi.mock("../../src/check/tlc/verifier.js", () => ({
  TlcVerifier: class {
    name = "tlc";
    constructor(public model) {}
    verify = verify;
  },
}));
vi.mock("../../src/check/tlc/locate.js", () => ({ findJar: vi.fn(), findJava: vi.fn() }));
afterEach(() => vi.unstubAllEnvs());

const context = { poll: vi.fn(), emit: vi.fn(), guard: async (work) => work(), usage: () => ({}) };
const deadlock = { status: "violated", violation: { kind: "deadlock" } };

/** Checks the ring, of three states, against a TLC that gives this verdict. */
async function confirmedBy(verdict, config = "") {
  const temporary = folderOf({});
  vi.stubEnv("TMPDIR", temporary);
  verify.mockResolvedValue({ status: "ok", distinctStates: 3, warnings: [], ...verdict });
  const options = {
    spec: { text: moduleOf(`${RING}\nSeen == x`) },
    config: { text: INIT_NEXT + config },
    confirm: true,
  };
  const result = await checkJob(options, context).catch(haltOf);
  return { result, kept: readdirSync(temporary).map((name) => join(temporary, name)) };
}

test.each([
  ["the same count", {}, ""],
  ["another count under a VIEW", { distinctStates: 4 }, "VIEW Seen"],
  ["another count at a violation", { ...deadlock, distinctStates: 4 }, "INVARIANT Small"],
])("%s confirms the answer", async (_, verdict, config) => {
  const { result, kept } = await confirmedBy(verdict, config);
  expect(result.verifiedBy.map(({ checker }) => checker)).toEqual(["embedded", "tlc"]);
  expect(kept).toEqual([]);
});

test.each([
  ["another count", { distinctStates: 4 }, ""],
  ["a violation that only TLC finds", deadlock, ""],
  ["a violation that TLC does not find", {}, "INVARIANT Small"],
])("%s is a disagreement, whose files are kept", async (_, verdict, config) => {
  const { result, kept } = await confirmedBy(verdict, config);
  const diagnostics = [{ code: "tlc-disagrees", hint: expect.stringContaining(kept[0]) }];
  expect(result).toMatchObject({ status: "error", cause: "tool", diagnostics });
  expect(readdirSync(kept[0])).toEqual([".scythe-out.json", "Spec.cfg", "Spec.tla"]);
});
