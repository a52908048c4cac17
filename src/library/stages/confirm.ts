/** Has TLC check what the embedded checker has checked. */

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ToolError } from "../../check/tlc/errors.js";
import type { Verdict, Verifier } from "../../check/verifier.js";
import { counted } from "../../report/text.js";
import type { Verification } from "../../results/results.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import type { RunOptions } from "../options.js";
import type { JobContext } from "./context.js";
import { type Instance, writeFolder } from "./outputs.js";
import { configNameOf, pollerOf, verificationOf, verifierFor } from "./verifiers.js";

export interface Finding extends Instance {
  readonly checker: Verifier["name"];
  readonly verdict: Verdict;
}

/** Returns TLC's verifications of the findings that are not its own. Throws a ToolError if it disagrees with one. */
export async function confirm(findings: readonly Finding[], options: RunOptions, context: JobContext) {
  const confirmations: Verification[] = [];
  for (const { model, candidate, checker, verdict } of findings) {
    if (checker === "tlc") continue;
    // Which of several failures comes first is settled only with one worker.
    const workers = verdict.status === "ok" ? options.workers : 1;
    const tlc = await verifierFor(model, { ...options, verifier: "tlc", distributed: undefined, workers }, context);
    const second = await tlc.verify(candidate, { poll: pollerOf(tlc, context) });
    if (!agree(verdict, second, model)) {
      const folder = await context.guard(() => keep({ model, candidate }));
      const verdicts = `it finds ${describe(second)}, and the embedded checker ${describe(verdict)}`;
      const hint = `Do not trust the answer. The files are kept in ${folder}; please report this with them.`;
      throw new ToolError("tlc-disagrees", `TLC DISAGREES on ${configNameOf(model)}: ${verdicts}.`, hint);
    }
    confirmations.push(verificationOf(tlc, second));
  }
  return confirmations;
}

function agree(first: Verdict, second: Verdict, model: Model): boolean {
  if (first.status !== second.status) return false;
  if (first.status !== "ok" || first.distinctStates === second.distinctStates) return true;
  // A predicate to reach can make one checker count all states where the other counts them under SYMMETRY.
  return dropsSymmetry(first) !== dropsSymmetry(second) || !hasOneCount(model);
}

function dropsSymmetry({ warnings }: Verdict): boolean {
  return warnings.some(({ code }) => code === "symmetry-dropped");
}

/** Under a VIEW the count can depend on the order of the search, and with random values or TLCGet on the run. */
function hasOneCount({ behaviours, view, constraints, actionConstraints }: Model): boolean {
  if (view) return false;
  const bounds = [...constraints, ...actionConstraints].map(({ expr }) => expr);
  return !behaviours || ![behaviours.init, behaviours.next, ...bounds].some((expr) => has(factsOf(expr), IMPURE));
}

async function keep(instance: Instance): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "scythe-disagreement-"));
  await writeFolder(folder, [instance]);
  return folder;
}

function describe(verdict: Verdict): string {
  const states = counted(verdict.distinctStates, "distinct state");
  if (verdict.status === "error") return `an error (${verdict.diagnostic.message})`;
  if (verdict.status !== "violated") return `no violation in ${states}`;
  const { kind, name } = verdict.violation;
  return `a violation (${name === undefined ? kind : `${kind} ${name}`})`;
}
