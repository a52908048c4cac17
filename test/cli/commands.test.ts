import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  counterConfig,
  ENDLESS_EVALUATION,
  folderOf,
  guardsOf,
  INIT_NEXT,
  moduleOf,
  RING,
  SKETCH_FILES,
} from "../library/specs.js";
import { scythe } from "./scythe.js";

const specOf = (body, config) => folderOf({ "Spec.tla": moduleOf(body), "Spec.cfg": config });

describe("check", () => {
  test("a counterexample is shown step by step, without colours in a pipe, and written as ITF", async () => {
    const folder = specOf(RING, `${INIT_NEXT}INVARIANT Small`);
    const { exitCode, stdout } = await scythe(folder, ["check", "Spec.tla", "--trace", "t.itf.json"], { CI: "1" });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^Invariant Small is violated\.\nSpec\.tla:10:13: /);
    expect(stdout).toContain("State 1 (initial)\n  x = 0\nState 2: Step(1)\n  x = 1\nState 3: Step(1)\n  x = 2\n");
    expect(JSON.parse(readFileSync(join(folder, "t.itf.json"), "utf8")).states).toHaveLength(3);
  });

  test.each([
    [INIT_NEXT, [], 0, "on Spec.cfg: 3 distinct states."],
    ["SPECIFICATION Fair PROPERTY Settles", [], 1, "Back to state 1: Step(1)"],
    ["SPECIFICATION Spec PROPERTY Moves", [], 1, "stays in state 1 for ever"],
    [INIT_NEXT, ["--reach", "x = 2"], 0, "x = 2 is reached in 2 steps."],
    [INIT_NEXT, ["--reach", "x = 2", "x = 5"], 1, "No reachable state satisfies x = 5."],
    [INIT_NEXT, ["--out", "out"], 0, `Wrote ${join("out", "Spec.cfg")}`],
  ])("%j %j exits %i", async (config, args, exitCode, text) => {
    const result = await scythe(specOf(RING, config), ["check", "Spec.tla", ...args]);
    expect(result).toMatchObject({ exitCode, stdout: expect.stringContaining(text) });
  });

  test("Print stays out of the JSON", async () => {
    const { stdout, stderr } = await scythe(specOf('ASSUME PrintT("hi")', ""), ["check", "Spec.tla", "--json"]);
    expect(JSON.parse(stdout).status).toBe("ok");
    expect(stderr).toBe('"hi"');
  });

  test("Ctrl-C ends an endless evaluation", async () => {
    const child = scythe(specOf(ENDLESS_EVALUATION, INIT_NEXT), ["check", "Spec.tla"]);
    child.stdout.once("data", () => child.kill("SIGINT"));
    expect(await child).toMatchObject({ exitCode: 3, stdout: expect.stringMatching(/interrupted.*\nNo verdict/) });
  });

  test("a missing TLC exits 4 before the check", async () => {
    const result = await scythe(specOf(RING, INIT_NEXT), ["check", "Spec.tla", "--confirm", "--tlc-jar", "none.jar"]);
    expect(result).toMatchObject({ exitCode: 4, stdout: "", stderr: expect.stringContaining("none.jar") });
  });
});

describe("synth", () => {
  test("the answer has each expression, and where it was verified", async () => {
    const { exitCode, stdout } = await scythe(folderOf(SKETCH_FILES), ["synth", "Spec.tla"]);
    expect(exitCode).toBe(0);
    expect(stdout).toContain("MayGrow == x < Max\n");
    expect(stdout).toContain("Verified by the embedded checker on Spec.cfg (Max = 2): 3 distinct states.");
  });

  test.each([
    [[], ["Spec.cfg", "Large.cfg"]],
    [["--no-extra-checks"], ["Spec.cfg"]],
    [
      ["--extra-check", "Other.cfg"],
      ["Spec.cfg", "Large.cfg", "Other.cfg"],
    ],
  ])("with %j it checks %j", async (args, configs) => {
    const holes = JSON.stringify({ ...JSON.parse(SKETCH_FILES["holes.json"]), extraChecks: ["Large.cfg"] });
    const folder = folderOf({
      ...SKETCH_FILES,
      "holes.json": holes,
      "Large.cfg": counterConfig(3),
      "Other.cfg": counterConfig(4),
    });
    const { stdout } = await scythe(folder, ["synth", ...args, "Spec.tla", "--json"]);
    expect(JSON.parse(stdout).verifiedBy.map(({ config }) => config)).toEqual(configs);
  });

  test("a failure to write that could not be foreseen comes after the answer", async () => {
    const folder = folderOf({ ...SKETCH_FILES, "out/Spec.cfg/kept": "" });
    const result = await scythe(folder, ["synth", "Spec.tla", "--out", "out"]);
    expect(result).toMatchObject({ exitCode: 2, stdout: expect.stringContaining("x < Max") });
  });

  test("a missing TLC exits 4 before the search", async () => {
    const result = await scythe(folderOf(SKETCH_FILES), ["synth", "Spec.tla", "--confirm", "--tlc-jar", "none.jar"]);
    expect(result).toMatchObject({ exitCode: 4, stdout: "" });
  });
});

describe("bench", () => {
  const problems = () =>
    folderOf({
      ...Object.fromEntries(Object.entries(SKETCH_FILES).map(([name, text]) => [`counter/${name}`, text])),
      "counter/hopeless.holes.json": guardsOf("FALSE"),
    });

  test("every problem gets a row, and the totals count the solved", async () => {
    const { exitCode, stdout } = await scythe(problems(), ["bench", ".", "--json"]);
    expect(exitCode).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      problems: [
        { name: "counter", status: "solved", holes: 1, peakMegabytes: expect.any(Number) },
        { name: "counter/hopeless", status: "unrealizable" },
      ],
      totals: { problems: 2, solved: 1, holes: 2 },
    });
  });

  test("a bundled problem stands beside the paper's figures", async () => {
    const { exitCode, stdout } = await scythe(folderOf({}), ["bench", "--filter", "486"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Paper.*decentralized-lock\/486 +solved.*Total +1 of 1/s);
  });
});

describe("usage", () => {
  test.each([
    [],
    ["chekc", "Spec.tla"],
    ["check"],
    ["check", "Spec.tla", "--bogus"],
    ["check", "Spec.tla", "--timeout", "soon"],
    ["check", "Spec.tla", "--config"],
    ["check", "Spec.tla", "--config", "Spec.cfg", "--config", "Spec.cfg"],
    ["check", "Missing.tla"],
    ["synth", "Spec.tla", "--reduction", "most"],
    ["bench", "nowhere"],
  ])("bad arguments exit 2, as JSON (%#)", async (...args) => {
    const { exitCode, stdout, stderr } = await scythe(specOf(RING, INIT_NEXT), [...args, "--json"]);
    expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: "" });
    expect(JSON.parse(stdout)).toMatchObject({ status: "error", cause: "input" });
  });

  test.each([
    [["--version"], /^\d+\.\d+\.\d+$/],
    [["check", "--help"], /--reach.*Examples:/s],
  ])("%j exits 0", async (args, text) => {
    expect(await scythe(folderOf({}), args)).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(text) });
  });
});
