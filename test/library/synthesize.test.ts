import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, synthesize } from "../../src/index.js";
import { COUNTER, counterConfig, folderOf, guardsOf, moduleOf, SKETCH_FILES } from "./specs.js";

const run = (guards, { body = COUNTER, config = counterConfig(2), ...options } = {}) =>
  synthesize({
    spec: { text: moduleOf(body) },
    config: { text: config },
    holes: { text: guardsOf(...guards) },
    ...options,
  });

describe("answers", () => {
  test.each(["none", "normal-form", "interpretation"])("a sketch is solved with reduction %s", async (reduction) => {
    const result = await run(["TRUE", "x > Max", "x < Max"], { reduction });
    expect(result).toMatchObject({
      status: "solved",
      holes: { MayGrow: "x < Max" },
      least: true,
      verifiedBy: [{ checker: "embedded", config: "Spec.cfg", constants: ["Max = 2"], distinctStates: 3 }],
    });
    expect(result.stats.modelChecked).toBeGreaterThan(0);
    expect(result.stats.generated).toBeGreaterThan(0);
  });

  test("an extra check rejects what passes only the small instance", async () => {
    const extraChecks = [{ text: counterConfig(4), file: "Large.cfg" }];
    expect(await run(["x < 2", "x < Max"], { extraChecks })).toMatchObject({
      holes: { MayGrow: "x < Max" },
      verifiedBy: [{ config: "Spec.cfg" }, { config: "Large.cfg", distinctStates: 5 }],
    });
  });

  test("a grammar without a right expression is unrealizable", async () => {
    expect(await run(["TRUE", "FALSE"])).toMatchObject({ status: "unrealizable" });
  });

  test("a failure that no hole has a part in is shown", async () => {
    const result = await run(["x < Max"], { body: COUNTER.replace("x = 0", "x = 9") });
    expect(result).toMatchObject({ status: "unrealizable", regardless: { violation: { name: "Bounded" } } });
  });

  test.each([
    ["false-assumption", `${COUNTER}\nASSUME Max > 2`],
    ["evaluation-error", COUNTER.replace("x = 0", "x = <<1>>[Max]")],
  ])("%s that no hole has a part in is bad input", async (code, body) => {
    const result = await run(["x < Max"], { body });
    expect(result).toMatchObject({ status: "error", cause: "input", diagnostics: [{ code, file: "Spec.tla" }] });
  });

  test("an abort says how far the search came", async () => {
    const controller = new AbortController();
    const onProgress = (event) => event.modelChecked > 0 && controller.abort();
    const body = COUNTER.replace("x <= Max", "x >= 0");
    const result = await run(["TRUE"], { body, signal: controller.signal, onProgress });
    expect(result).toMatchObject({ status: "limit", limit: { kind: "interrupted" }, stats: { holes: 1 } });
    expect(result.stats.modelChecked).toBeGreaterThan(0);
  });
});

describe("files", () => {
  const sketch = () => {
    const folder = folderOf(SKETCH_FILES);
    const spec = join(folder, "Spec.tla");
    return { folder, spec, text: () => readFileSync(spec, "utf8") };
  };

  test("out is a complete spec, and the input stays", async () => {
    const { folder, spec, text } = sketch();
    const { written } = await synthesize({ spec, out: join(folder, "out") });
    expect(written).toEqual(["Spec.tla", "Spec.cfg"].map((name) => join(folder, "out", name)));
    expect(await check({ spec: join(folder, "out", "Spec.tla") })).toMatchObject({ status: "ok", distinctStates: 3 });
    expect(text()).toBe(SKETCH_FILES["Spec.tla"]);
  });

  test("write fills the input", async () => {
    const { spec, text } = sketch();
    expect(await synthesize({ spec, write: true })).toMatchObject({ status: "solved", written: [spec] });
    expect(text()).toContain("x < Max \\* kept");
  });

  test.each([
    [".", "overwrites-input"],
    ["link", "overwrites-input"],
    ["holes.json/below", "cannot-write"],
  ])("out = %s fails with %s before the search, and keeps the input", async (out, code) => {
    const { folder, spec, text } = sketch();
    symlinkSync(folder, join(folder, "link"));
    expect(await synthesize({ spec, out: join(folder, out) })).toEqual({
      status: "error",
      cause: "input",
      diagnostics: [expect.objectContaining({ code })],
    });
    expect(text()).toBe(SKETCH_FILES["Spec.tla"]);
  });

  test("write is refused for a spec that has no file", async () => {
    expect(await run(["x < Max"], { write: true })).toMatchObject({ diagnostics: [{ code: "bad-option" }] });
  });

  test("write leaves a file alone that differs from what was solved", async () => {
    const { spec, text } = sketch();
    const given = { file: spec, text: text() };
    writeFileSync(spec, "edited");
    const result = await synthesize({ spec: given, holes: { text: SKETCH_FILES["holes.json"] }, write: true });
    expect(result).toMatchObject({ status: "error", diagnostics: [{ code: "cannot-write" }] });
    expect(text()).toBe("edited");
  });
});
