import { readdirSync } from "node:fs";
import { join } from "node:path";
import picocolors from "picocolors";
import { describe, expect, test } from "vitest";
import { check } from "../../src/index.js";
import { loadSpec } from "../../src/library/stages/inputs.js";
import { documentOf } from "../../src/report/documents/result.js";
import { formatDocument } from "../../src/report/terminal.js";
import { folderOf, moduleOf } from "./specs.js";

const COUNTER = `VARIABLE x
Init == x = 0
Up == x' = x + 1
Next == x < 3 /\\ Up
Natural == x >= 0
Below1 == x < 1
Below2 == x < 2
Divides == 6 \\div (3 - x) > 0`;

const run = (config, options = {}) =>
  check({ spec: { text: moduleOf(COUNTER) }, config: { text: config }, all: true, ...options });

describe("all", () => {
  test("keeps the first violation, and adds each claim's verdict, the witnesses, and why a verdict is missing", async () => {
    const result = await run("INIT Init NEXT Next INVARIANTS Below2 Divides Below1 Natural", {
      reach: ["x = 3", "x = 4"],
    });
    expect(result).toMatchObject({
      status: "violated",
      violation: { name: "Below1" },
      trace: { states: { length: 2 } },
      distinctStates: 4,
      claims: [
        { kind: "invariant", name: "Below2", holds: false, trace: { states: { length: 3 } } },
        { name: "Below1", holds: false },
        { name: "Natural", holds: true },
        { kind: "deadlock", holds: false },
      ],
      witnesses: [{ trace: { states: { length: 4 } } }, { predicate: "x = 4" }],
      warnings: [{ code: "no-verdict", message: expect.stringContaining("Divides") }, { code: "never-reached" }],
    });
    const text = formatDocument(documentOf(result, ""), picocolors.createColors(false));
    expect(text).toMatch(/^invariant Below2 +violated in 2 steps\n/);
    expect(text).toContain("1 holds, 3 violated, 1 without a verdict.");
    expect(text).toContain("add CHECK_DEADLOCK FALSE");
    expect(text.match(/^(Invariant \w+|Deadlock)/gm)).toEqual(["Invariant Below1", "Invariant Below2", "Deadlock"]);
  });

  test("is ok if every claim holds", async () => {
    expect(await run("INIT Init NEXT Next INVARIANT Natural CHECK_DEADLOCK FALSE")).toMatchObject({
      status: "ok",
      claims: [{ name: "Natural", holds: true }],
    });
  });

  test("keeps the violations that were found before a limit, and passes nothing", async () => {
    const stop = new AbortController();
    const onProgress = ({ states }) => states > 100 && stop.abort();
    const result = await run("INIT Init NEXT Up INVARIANTS Natural Below2", { signal: stop.signal, onProgress });
    expect(result).toMatchObject({ status: "limit", answer: { claims: [{ name: "Below2", holds: false }] } });
  });
});

describe("a shipped module", () => {
  const files = { "Spec.tla": "---- MODULE Spec ----\nEXTENDS Attacker\n====", "Spec.cfg": "" };

  test("is found without lib, and after the user's own", () => {
    const shippedIn = (more) => [
      ...loadSpec({ spec: join(folderOf({ ...files, ...more }), "Spec.tla") }).modules.shipped,
    ];
    expect(shippedIn({})).toEqual(["Attacker"]);
    expect(shippedIn({ "Attacker.tla": moduleOf("", "Attacker") })).toEqual([]);
  });

  test("is copied by out, here with Lowe's attack on Needham-Schroeder", async () => {
    const [folder, out] = ["protocols/needham-schroeder", folderOf({})];
    const result = await check({ spec: `${folder}/NeedhamSchroeder.tla`, config: `${folder}/Original.cfg`, out });
    expect(result).toMatchObject({ violation: { name: "NbSecret" }, trace: { states: { length: 4 } } });
    expect(readdirSync(out).sort()).toEqual([
      ".scythe-out.json",
      "Attacker.tla",
      "NeedhamSchroeder.tla",
      "Original.cfg",
    ]);
  });
});
