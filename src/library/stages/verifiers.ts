/** Chooses the checker of a model, and says what it checked. */

import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { questionsOf } from "../../check/narrow.js";
import type { Verdict, Verifier } from "../../check/verifier.js";
import type { Verification } from "../../results/results.js";
import type { Model } from "../../tla/model/model.js";
import { constantsText } from "../../tla/syntax/config/config.js";
import type { RunOptions } from "../options.js";
import { startHelper } from "../spawn.js";
import type { JobContext } from "./context.js";

export async function verifierFor(model: Model, options: RunOptions, context: JobContext): Promise<Verifier> {
  const { workers = availableParallelism() } = options;
  if (options.verifier !== "tlc" && options.distributed === undefined)
    return new EmbeddedVerifier(model, { workers, spawn: startHelper });
  // Loaded only here, so that execa costs the embedded checker no start-up.
  const { TlcVerifier } = await import("../../check/tlc/verifier.js");
  const tlc = new TlcVerifier(model, {
    jar: options.tlcJar,
    workers,
    maxMemory: options.maxMemory,
    signal: context.signal,
    distributed: options.distributed && {
      port: options.distributed.port,
      announce: (workerCommand) => context.emit({ kind: "distributed", workerCommand }),
    },
  });
  return { ...tlc, verify: (...args) => context.guard(() => tlc.verify(...args)) };
}

export function configNameOf({ spec }: Model): string {
  return basename(spec.config.source.file);
}

/** A `poll` that reports the progress of one whole check. */
export function pollerOf({ name, model }: Verifier, context: JobContext): (states: number, safeSteps?: number) => void {
  const config = configNameOf(model);
  return (states, safeSteps) => context.poll({ kind: "check", checker: name, config, states, safeSteps });
}

export function verificationOf({ name, model }: Verifier, { distinctStates }: Verdict): Verification {
  return {
    checker: name,
    config: configNameOf(model),
    constants: constantsText(model.spec.config),
    claims: claimNamesOf(model),
    distinctStates,
  };
}

export function claimNamesOf(model: Model): string[] {
  return [
    ...questionsOf(model).map(({ name }) => name ?? "no deadlock"),
    ...model.postconditions.map(({ name }) => name),
  ];
}
