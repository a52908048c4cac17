/** Runs the command on a copy of a folder of the shared regressions, and says what is wrong with its result. */
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { CLI } from "./scythe.js";
import type { Tally } from "./tally.js";

/** The fields of a result that the cases look at. */
interface Json {
  readonly status: string;
  readonly violation?: { readonly kind: string; readonly name?: string };
  readonly distinctStates?: number;
  readonly limit?: { readonly kind: string; readonly message: string };
  readonly diagnostics?: readonly { readonly code: string; readonly message: string }[];
  readonly warnings?: readonly { readonly code: string }[];
  readonly holes?: Readonly<Record<string, string>>;
}

/** No case should take a tenth of this. */
const PATIENCE_MS = 120_000;

export class Copy {
  constructor(readonly folder: string) {}

  read(file: string): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  /** Runs a line of bash in which `scythe` is the command. */
  async shell(line: string): Promise<{ exitCode?: number; all: string }> {
    const script = `scythe() { "$NODE" "$CLI" "$@"; }; set -o pipefail; ${line}`;
    const env = { NODE: process.execPath, CLI };
    return execa("bash", ["-c", script], {
      cwd: this.folder,
      env,
      all: true,
      reject: false,
      timeout: PATIENCE_MS,
      killSignal: "SIGKILL",
    });
  }

  /** The result in a line, such as `ok 3 [no-states]` or `violated invariant Inv []`, with the codes of its warnings. */
  async result(args: string, prefix = ""): Promise<string> {
    const { all } = await this.shell(`${prefix} scythe ${args} --json 2>/dev/null`);
    const { status, violation, distinctStates, limit, diagnostics, warnings = [], holes }: Json = JSON.parse(all);
    const details = {
      ok: [distinctStates],
      violated: [violation?.kind, violation?.name],
      limit: [limit?.kind, limit?.message],
      error: [diagnostics?.[0]?.code, diagnostics?.[0]?.message],
      solved: Object.values(holes ?? {}),
    }[status];
    const words = [status, ...(details ?? [])].filter((word) => word !== undefined);
    return `${words.join(" ")} [${warnings.map(({ code }) => code).join(" ")}]`;
  }
}

/** It throws if the result is not the right one. */
export type Case = (copy: Copy) => Promise<unknown>;

/** Runs the case of each folder in `parent` whose name has `filter` in it. */
export async function runCases(parent: string, cases: Readonly<Record<string, Case>>, tally: Tally, filter = "") {
  for (const name of new Set([...Object.keys(cases), ...readdirSync(parent)])) {
    if (!name.includes(filter)) continue;
    if (!Object.hasOwn(cases, name)) console.log(`SKIPPED ${name}: there is no case for it.`);
    else if (!existsSync(join(parent, name))) tally.record(name, "there is no such folder");
    else tally.record(name, await faultOf(cases[name], join(parent, name)));
  }
}

async function faultOf(run: Case, original: string): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "scythe-regression-"));
  try {
    cpSync(original, folder, { recursive: true });
    await execa("chmod", ["-R", "u+w", folder]);
    await run(new Copy(folder));
    return undefined;
  } catch (error) {
    return (error as Error).message.slice(0, 600);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
