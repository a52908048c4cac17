/** Checks that `scythe-tlc` gives TLC's exit status and count on the corpus, and its status and words for each kind of failure. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { findJar, findJava } from "../../src/check/tlc/locate.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { CommandLine } from "../harness/command-line.js";
import { corpusModels } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { fromTests } from "../harness/test-sources.js";

const STATUSES: Record<string, number> = { assumption: 10, deadlock: 11, invariant: 12, property: 13, assert: 14 };

const line = new CommandLine("stand-in.ts SHARED [--tlc] [--most STATES]");
const tally = new Tally();
const standIn = (cwd: string, ...args: string[]) =>
  execa(process.execPath, [join(PACKAGE_ROOT, "dist", "scythe-tlc.js"), ...args], { cwd, reject: false });

const models = corpusModels(line.sharedFolder()).filter(
  ({ distinctStates }) => distinctStates <= line.count("most", 2 ** 31),
);
const checkModels = async () => {
  for (let model = models.pop(); model; model = models.pop()) {
    const { name, spec, config, verdict, distinctStates } = model;
    const { exitCode, stdout } = await standIn(dirname(spec), "-workers", "auto", "-config", config, spec);
    const count =
      exitCode === 0
        ? ` ${/^\d+ states generated, (\d+) distinct states found, 0 states left on queue\.$/m.exec(stdout)?.[1]}`
        : "";
    tally.compare(
      name,
      verdict.startsWith("ok") ? `0 ${distinctStates}` : `${STATUSES[verdict]}`,
      `${exitCode}${count}`,
    );
  }
};
await Promise.all([checkModels(), checkModels()]);

type Failures = Record<string, [spec: string, config: string, status: number, words: string]>;
const folder = mkdtempSync(join(tmpdir(), "scythe-stand-in-"));
for (const [name, [spec, config, status, words]] of Object.entries(
  (await fromTests<{ FAILURES: Failures }>("cli/stand-in-failures.ts")).FAILURES,
)) {
  writeFileSync(join(folder, "M.tla"), spec);
  writeFileSync(join(folder, "M.cfg"), config);
  const real =
    line.has("tlc") &&
    execa(
      (await findJava()).command,
      ["-XX:TieredStopAtLevel=1", "-cp", findJar().path, "tlc2.TLC", "-noGenerateSpecTE", "M"],
      {
        cwd: folder,
        reject: false,
      },
    );
  for (const [who, run] of [
    ["", standIn(folder, "M")],
    [" in TLC", real],
  ] as const) {
    const outcome = await run;
    if (outcome) tally.compare(name + who, `${status} true`, `${outcome.exitCode} ${outcome.stdout.includes(words)}`);
  }
}
rmSync(folder, { recursive: true });
tally.finish();
