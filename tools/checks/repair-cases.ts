/** Repairs the specs with injected faults in the shared folder, and with --raft, Raft without its overlap guard. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { CommandLine } from "../harness/command-line.js";
import { runRepair } from "../harness/repair-run.js";
import { Tally } from "../harness/tally.js";

/** Of the 14 cases. */
const NEEDED = { repaired: 13, restored: 9 };

const line = new CommandLine("repair-cases.ts SHARED [--tlc] [--raft] [--filter TEXT] [--timeout SECONDS]");
const tally = new Tally();
if (line.has("raft")) await repairRaft();
else await repairCases();
tally.finish();

async function repairCases(): Promise<void> {
  const folder = join(line.sharedFolder(), "repair");
  const all: { spec: string; config: string; originalDistinctStates: number }[] = JSON.parse(
    readFileSync(join(folder, "cases.json"), "utf8"),
  );
  const cases = all.filter(({ spec }) => spec.includes(line.text("filter") ?? ""));
  const counts = { repaired: 0, restored: 0 };
  for (const { spec, config, originalDistinctStates: wanted } of cases) {
    const args = ["--config", join(folder, config), "--timeout", `${line.count("timeout", 30)}`];
    const { seconds, states, summary, fault } = await runRepair(join(folder, spec), args, line.has("tlc"));
    if (states !== undefined) counts.repaired++;
    if (states === wanted) counts.restored++;
    console.log(
      `${dirname(spec).padEnd(20)} ${seconds.toFixed(1).padStart(5)} s  ${states ?? "-"}/${wanted}  ${summary}`,
    );
    tally.record(spec, fault);
  }
  console.log(`${counts.repaired} of ${cases.length} repaired, ${counts.restored} with the original's states`);
  for (const kind of cases.length === all.length ? (["repaired", "restored"] as const) : []) {
    tally.record(kind, counts[kind] >= NEEDED[kind] ? undefined : `fewer than ${NEEDED[kind]}`);
  }
}

/** Once with the guard's definition left in the module, and once without it. */
async function repairRaft(): Promise<void> {
  const base = join(PACKAGE_ROOT, "protocols", "raft-reconfig", "raft-reconfig");
  const folder = mkdtempSync(join(tmpdir(), "scythe-raft-"));
  const cuts = {
    "without the guard": /^ +\/\\ AtMostOneChange.*\n/m,
    "without its definition too": /^.*AtMostOneChange.*\n/gm,
  };
  for (const [name, cut] of Object.entries(cuts)) {
    const spec = join(folder, "raft-reconfig.tla");
    writeFileSync(spec, readFileSync(`${base}.tla`, "utf8").replace(cut, ""));
    const args = [
      "--config",
      `${base}.cfg`,
      "--extra-check",
      `${base}-large.cfg`,
      "--timeout",
      `${line.count("timeout", 900)}`,
    ];
    const { seconds, states, summary, fault } = await runRepair(spec, args, line.has("tlc"));
    console.log(`Raft ${name}: ${seconds.toFixed(1)} s  ${states ?? "-"}  ${summary}`);
    tally.record(name, fault ?? (states === undefined ? summary : undefined));
  }
  rmSync(folder, { recursive: true });
}
