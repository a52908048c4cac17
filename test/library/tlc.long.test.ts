import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { check } from "../../src/index.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { hasTlc } from "../check/tlc/availability.js";
import { scythe } from "../cli/scythe.js";
import { ENDLESS_STATES, folderOf, INIT_NEXT, moduleOf, RING } from "./specs.js";

describe.skipIf(!hasTlc)("with TLC (skipped without Java and a jar)", () => {
  test.each([
    ["an invariant that is a false constant", "No == 1 > 2", `${INIT_NEXT}INVARIANT No`, "violated"],
    ["a property over an empty set", "All == \\A i \\in {} : <>(x = i)", "SPECIFICATION Spec PROPERTY All", "ok"],
    [
      "a violated property beside one that cannot fail",
      "All == \\A i \\in {} : <>(x = i)",
      "SPECIFICATION Spec PROPERTY All Moves",
      "violated",
    ],
    [
      "a property that a path violates",
      "Stuck == [](x = 2 => [](x = 2))",
      "SPECIFICATION Fair PROPERTY Stuck",
      "violated",
    ],
  ])("%s has a verdict", async (_, definition, config, status) => {
    const result = await check({
      spec: { text: moduleOf(`${RING}\n${definition}`) },
      config: { text: config },
      verifier: "tlc",
    });
    expect(result.status).toBe(status);
  });

  test("a trace that TLC cuts short is completed", async () => {
    const body = "VARIABLE x\nInit == x = 0\nNext == x' = 7 \\/ x' = Head(<<>>) + x\nLow == x < 7";
    const input = { spec: { text: moduleOf(body) }, config: { text: `${INIT_NEXT}INVARIANT Low` } };
    expect((await check({ ...input, verifier: "tlc" })).trace.states).toHaveLength(2);
  });

  test("TLC finds the spec's data, and runs with the user's collector", async () => {
    const spec = '---- MODULE Spec ----\nEXTENDS Json\nASSUME JsonDeserialize("in.json").n = 4\n====';
    const folder = folderOf({ "Spec.tla": spec, "Spec.cfg": "", "in.json": '{"n": 4}' });
    const { stdout } = await scythe(folder, ["check", "Spec", "--confirm"], { JAVA_TOOL_OPTIONS: "-XX:+UseG1GC" });
    expect(stdout).toMatch(/Confirmed by TLC/);
    expect(readdirSync(folder)).toHaveLength(3);
  });

  test("a limit of memory that leaves TLC no room is reported as that", async () => {
    const folder = folderOf({ "Spec.tla": moduleOf(ENDLESS_STATES), "Spec.cfg": INIT_NEXT });
    const { stdout } = await scythe(
      folder,
      "check Spec --verifier tlc --max-memory 150 --timeout 20 --json".split(" "),
    );
    expect(JSON.parse(stdout).limit.kind).toBe("memory");
  });

  test.skipIf(process.platform === "win32")("no JVM and no folder outlives a Scythe that is killed", async () => {
    const [folder, temporary] = [
      folderOf({ "Spec.tla": moduleOf(ENDLESS_STATES), "Spec.cfg": INIT_NEXT }),
      folderOf({}),
    ];
    const args = [
      join(PACKAGE_ROOT, "dist", "cli.js"),
      ..."check Spec --verifier tlc --workers 1 --timeout 30".split(" "),
    ];
    const run = execa(process.execPath, args, { cwd: folder, env: { TMPDIR: temporary }, reject: false });
    const jvms = async () => (await execa("ps", ["-A", "-ww", "-o", "args"])).stdout.includes(`user.home=${temporary}`);
    await vi.waitUntil(jvms, { timeout: 20_000 });
    run.kill("SIGKILL");
    await vi.waitUntil(async () => !(await jvms()) && readdirSync(temporary).length === 0, { timeout: 10_000 });
    expect((await run).signal).toBe("SIGKILL");
  });
});
