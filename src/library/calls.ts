/** The library's calls. Each returns a result for any input, and neither prints nor exits. */

import type { AttackAnswer, AttackResult } from "../results/attack.js";
import type { ProofAnswer, ProofResult } from "../results/proof.js";
import type { RepairAnswer, RepairResult } from "../results/repair.js";
import type {
  CheckAnswer,
  CheckResult,
  Failed,
  GrammarAnswer,
  GrammarResult,
  Limited,
  Stall,
  SynthesisAnswer,
  SynthesisProgress,
  SynthesisResult,
  TranslationAnswer,
  TranslationResult,
  Usage,
} from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { ProofOptions, TranslationOptions } from "./options.js";
import {
  type AttackOptions,
  type CheckOptions,
  type Controls,
  type GrammarOptions,
  optionErrors,
  type RepairOptions,
  type SynthesisOptions,
} from "./options.js";
import type { CallName, Jobs } from "./protocol.js";
import { NO_SEARCH, searchStats, usageSince } from "./resources.js";
import { runInThread } from "./thread.js";

/** Model checks a spec. */
export function check(options: CheckOptions & Controls<CheckAnswer>): Promise<CheckResult> {
  return call("check", options, (usage) => usage);
}

/** Fills the holes of a sketch. */
export function synthesize(options: SynthesisOptions & Controls<SynthesisAnswer>): Promise<SynthesisResult> {
  return call("synthesize", options, searchStats);
}

/** Finds the smallest edit that makes a failing spec pass. */
export function repair(options: RepairOptions & Controls<RepairAnswer>): Promise<RepairResult> {
  return call("repair", options, searchStats);
}

/** Finds an attack on a spec's channels, or shows that there is none. */
export function findAttack(options: AttackOptions & Controls<AttackAnswer>): Promise<AttackResult> {
  return call("findAttack", options, (usage) => usage);
}

/** Proves a spec's invariants for all values of its constant sets. */
export function prove(options: ProofOptions & Controls<ProofAnswer>): Promise<ProofResult> {
  return call("prove", options, (usage) => usage);
}

/** Derives a grammar for each hole of a sketch that has none. */
export function deriveGrammars(options: GrammarOptions & Controls<GrammarAnswer>): Promise<GrammarResult> {
  return call("deriveGrammars", options, (usage) => usage);
}

/** Translates the PlusCal algorithm of a module. */
export function translate(options: TranslationOptions & Controls<TranslationAnswer>): Promise<TranslationResult> {
  return call("translate", options, (usage) => usage);
}

/** A job that is ended from outside cannot say how far it came, so this keeps the last of what it reported. */
async function call<Name extends CallName, Stats, Answer extends Jobs[Name]["answer"]>(
  name: Name,
  given: Jobs[Name]["options"] & Controls<Answer>,
  statsOf: (usage: Usage, search: SynthesisProgress) => Stats,
): Promise<Answer | Limited<Answer, Stats> | Failed<Answer>> {
  const diagnostics = optionErrors(name, given);
  if (diagnostics.length > 0) return { status: "error", cause: "input", diagnostics };
  const { signal, onProgress } = given;
  const options = { ...given, signal: undefined, onProgress: undefined };
  const startedAt = process.uptime();
  let search = NO_SEARCH;
  let distinctStates = 0;
  let safe: { safeSteps?: number } = {};
  const warnings: Diagnostic[] = [];
  let stalled: { stall?: Stall } = {};
  let known: { answer?: Answer } = {};
  const result = await runInThread<Answer>({ name, options, startedAt }, signal, (event) => {
    if (event.kind === "search") search = event;
    if (event.kind === "search" || event.kind === "check") distinctStates = event.states;
    // The later searches of other jobs are of other models, or of fewer claims.
    if (event.kind === "check" && name === "check" && event.safeSteps !== undefined)
      safe = { safeSteps: event.safeSteps };
    if (event.kind === "warning") warnings.push(event.warning);
    if (event.kind === "stall") stalled = { stall: event.stall };
    if ("answer" in event) known = { answer: event.answer };
    onProgress?.(event);
  });
  if (result.status === "error") return { ...result, ...known };
  if (result.status !== "limit") return result;
  return {
    ...result,
    distinctStates,
    warnings,
    stats: statsOf(usageSince(startedAt), search),
    ...(known.answer ? known : { ...stalled, ...safe }),
  };
}
