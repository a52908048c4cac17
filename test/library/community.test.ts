import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { folderOf } from "./specs.js";

const specOf = (body) => ({
  text: `---- MODULE Spec ----\nEXTENDS Integers, Sequences, TLC, IOUtils, Json, CSV\n${body}\n====`,
});

test("a command runs once that is allowed, and no shell reads its words", async () => {
  const command = `<<${JSON.stringify(process.execPath)}, "-p", "process.env.WHO + process.argv[1]", "%s">>`;
  const spec = specOf(`ASSUME IOEnvExecTemplate([WHO |-> "a"], ${command}, <<"; b">>).stdout = "a; b\\n"`);
  expect(await check({ spec, config: { text: "" } })).toMatchObject({
    diagnostics: [{ code: "execution-not-allowed" }],
  });
  expect(await check({ spec, config: { text: "" }, allowExec: true })).toMatchObject({ status: "ok" });
});

test("a log is validated against a spec, and the folder for TLC says what TLC lacks", async () => {
  const folder = folderOf({
    "good.ndjson": '{"n":2,"at":1700000000123456789}\n{"n":4}\n',
    "bad.ndjson": '{"n":2}\n{"n":5}\n',
  });
  const spec = specOf(String.raw`VARIABLES n, line
Log == ndJsonDeserialize(IOEnv.SCYTHE_TEST_LOG)
Init == n = 0 /\ line = 1
Add == n' = n + 1
Next == line <= Len(Log) /\ ((Add /\ UNCHANGED line) \cdot (Add /\ line' = line + 1)) /\ n' = Log[line].n
Accepted == TLCGet("stats").diameter = Len(Log) + 1 /\ CSVWrite("%1$s", <<Len(Log)>>, IOEnv.SCYTHE_TEST_LOG \o ".csv")`);
  const validate = (log, more = {}) => {
    process.env.SCYTHE_TEST_LOG = join(folder, log);
    return check({
      spec,
      config: { text: "INIT Init NEXT Next POSTCONDITION Accepted CHECK_DEADLOCK FALSE" },
      ...more,
    });
  };
  const good = await validate("good.ndjson", { out: join(folder, "out") });
  expect(good).toMatchObject({ status: "ok", distinctStates: 3 });
  expect(good.warnings.map(({ code }) => code)).toContain("needs-overrides");
  expect(good.written).toContain(join(folder, "out", "IOUtils.tla"));
  expect(readFileSync(join(folder, "good.ndjson.csv"), "utf8")).toBe("2\n");
  expect(await validate("bad.ndjson")).toMatchObject({ violation: { kind: "postcondition" } });
});
