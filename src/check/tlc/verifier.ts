/** Stock TLC as a verifier. */

import { hostname } from "node:os";
import { diagnostic, InputError, LimitError } from "../../tla/diagnostic.js";
import { hasAlternatives } from "../../tla/eval/analysis.js";
import { executionRefused, mayExecute } from "../../tla/eval/community/execution.js";
import { holdsOn } from "../../tla/model/lasso.js";
import type { Claim, Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { type Source, textOf } from "../../tla/source.js";
import { operatorOf } from "../../tla/stdlib/table.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { EmbeddedVerifier, withVacuity } from "../embedded.js";
import { narrowed, questionsOf } from "../narrow.js";
import { soundSymmetry, symmetryDropped } from "../symmetry/choose.js";
import type { Candidate, Trace, Verdict, Verifier, VerifyOptions } from "../verifier.js";
import { Budget } from "./budget.js";
import { DEFAULT_PORT, localCommand, serverCommand, workerCommand } from "./command.js";
import { ToolError } from "./errors.js";
import { Inspector } from "./inspector.js";
import { inScratchFolder, runTlc } from "./jvm.js";
import { isReplayable, outcomeOf, traceOf } from "./outcome.js";
import { hasOverrides, missingOverride, OVERRIDES_HINT, operatorsUsedBy } from "./overrides.js";
import { stage, writeStaged } from "./stage.js";
import type { ConfigChanges } from "./stage-config.js";
import { findToolchain, type Toolchain } from "./toolchain.js";
import { MessageCode, type Transcript, UNFRAMED } from "./transcript.js";

export interface TlcOptions {
  /** The value of `--tlc-jar`. */
  readonly jar?: string;
  readonly workers: number;
  /** The most resident memory of this process and the JVM together, in megabytes. */
  readonly maxMemory?: number;
  /** Ends TLC. `verify` then throws the signal's reason if that is a LimitError, and else one of its own. */
  readonly signal: AbortSignal;
  /** Starts TLC's server for each check. `announce` is called when it is ready for workers. */
  readonly distributed?: { readonly port?: number; announce(workerCommand: string): void };
}

interface CheckOptions extends Pick<VerifyOptions, "poll"> {
  readonly keepSymmetry: boolean;
  readonly forSynthesis: boolean;
  readonly budget?: Budget;
}

/** From about here on, a JVM that is tuned for speed beats one that is tuned for starting. */
const SHORT_RUN_MS = 15_000;

/** In megabytes: what OpenJDK 17 takes beside its heap in a run of TLC, and the least heap that TLC starts with. */
const JVM_MEMORY = { overhead: 90, leastHeap: 16 };

export class TlcVerifier implements Verifier {
  readonly name = "tlc";
  readonly capabilities = { bounded: false, earlyWitnesses: false, inProcess: false };
  private toolchain?: Toolchain;
  private longestRun = 0;

  constructor(
    readonly model: Model,
    private readonly options: TlcOptions,
  ) {
    if (options.distributed) refuseWhatServerSkips(model);
  }

  async verify(candidate: Candidate, options: VerifyOptions): Promise<Verdict> {
    const sources = candidate.sources();
    const verdict = await this.decide(candidate, sources, options);
    if (verdict.status !== "ok") return verdict;
    const witnesses: (Trace | undefined)[] = [];
    for (const predicate of options.reach ?? [])
      witnesses.push(await this.witness(predicate, candidate, sources, options));
    const pass = { ...verdict, witnesses, needShield: await this.neededShields(candidate, options) };
    return this.replaying(candidate, () => withVacuity(pass, this.model, candidate, options));
  }

  /** TLC has seen every doubtful guard shielded. Only the embedded checker can tell which may go without. */
  private async neededShields(candidate: Candidate, { effort, poll }: VerifyOptions): Promise<readonly number[]> {
    const doubtful = candidate.fillings.flatMap(({ body }, hole) => (hasAlternatives(body) ? [hole] : []));
    if (doubtful.length === 0 || effort === undefined || this.options.distributed) return doubtful;
    const { status, needShield = doubtful } = await new EmbeddedVerifier(this.model).verify(candidate, {
      effort,
      poll,
    });
    return status === "ok" ? needShield : doubtful;
  }

  private async decide(candidate: Candidate, sources: readonly Source[], options: VerifyOptions): Promise<Verdict> {
    const { model } = this;
    const forSynthesis = options.effort !== undefined;
    const check = (keepSymmetry: boolean, budget?: Budget) =>
      this.check(candidate, sources, { keepSymmetry, forSynthesis, budget, poll: options.poll });
    const budget = forSynthesis && !this.options.distributed ? new Budget(model, candidate, options) : undefined;
    // The server checks no assumptions.
    const assumed = this.options.distributed && new Inspector(model).assumptions();
    if (assumed) return { ...assumed, distinctStates: 0, warnings: [] };
    if (soundSymmetry(model, candidate.fillings) === undefined) {
      const verdict = await check(false, budget);
      return model.symmetry
        ? { ...verdict, warnings: [...verdict.warnings, symmetryDropped(model.symmetry)] }
        : verdict;
    }
    const reduced = await check(true, budget);
    if (reduced.status !== "ok" || model.temporalProperties.length === 0) return reduced;
    // TLC keeps one edge between two orbits, so it can lose the step that makes a cycle fair. Our quotient keeps them
    // all, and tells at a fraction of the cost whether TLC must look at every state.
    return (await this.ourCounterexample(candidate, options.poll)) ? check(false) : reduced;
  }

  private async check(
    candidate: Candidate,
    sources: readonly Source[],
    { keepSymmetry, forSynthesis, budget, poll }: CheckOptions,
  ): Promise<Verdict> {
    const started = performance.now();
    const isShort = budget !== undefined && this.longestRun < SHORT_RUN_MS;
    const transcript = await this.run(sources, { keepSymmetry, isShort }, ({ distinctStates, errors }) => {
      poll?.(distinctStates);
      return errors.length === 0 && budget?.isSpent(distinctStates) === true;
    });
    this.longestRun = Math.max(this.longestRun, performance.now() - started);
    const cutShort = transcript.has(MessageCode.finished) ? undefined : await budget?.verdict();
    if (cutShort) return cutShort;
    if (transcript.has(MessageCode.tautology)) return this.withoutProperties(candidate, poll);
    const { model } = this;
    const outcome = this.replaying(candidate, () => outcomeOf(transcript, model, forSynthesis));
    if (outcome) return { ...outcome, distinctStates: transcript.distinctStates, warnings: [] };
    const ours = await this.ourCounterexample(candidate, poll);
    if (ours) return ours;
    const message = `TLC reports a failure that the embedded checker does not find.\n${transcript.complaint}`;
    throw new ToolError("tlc-disagrees", message, "One of the two is wrong. Please report this, with the spec.");
  }

  /** TLC checks nothing if a part of a property cannot fail, as with `\A n \in {} : <>P(n)`. */
  private async withoutProperties(candidate: Candidate, poll: VerifyOptions["poll"]): Promise<Verdict> {
    const rest = questionsOf(this.model).filter(({ kind }) => kind !== "property");
    const tlc = new TlcVerifier(narrowed(this.model, rest), this.options);
    const verdict = await tlc.decide(candidate, candidate.sources(), { poll });
    if (verdict.status !== "ok") return verdict;
    const message =
      "TLC refuses a property with a part that cannot fail, so the embedded checker checked the properties.";
    const warnings = [...verdict.warnings, diagnostic("properties-not-by-tlc", message)];
    return (await this.ourCounterexample(candidate, poll)) ?? { ...verdict, warnings };
  }

  /** For what TLC misses or leaves out. The search goes no deeper than the failure lies. */
  private async ourCounterexample(candidate: Candidate, poll: VerifyOptions["poll"]): Promise<Verdict | undefined> {
    const verifier = new EmbeddedVerifier(this.model);
    const verdict = await this.replaying(candidate, () => verifier.verify(candidate, { poll }));
    return verdict.status === "ok" ? undefined : verdict;
  }

  /** What the spec prints has come from TLC already. */
  private replaying<Result>({ fillings }: Candidate, work: () => Result): Result {
    const { behaviours, evaluator } = this.model;
    const { print } = evaluator;
    evaluator.print = undefined;
    try {
      if (behaviours) dynamicsOf(this.model).fill(fillings);
      return work();
    } finally {
      evaluator.print = print;
    }
  }

  /** The spec has passed, so the negated predicate is all that can fail. */
  private async witness(
    predicate: Expr,
    candidate: Candidate,
    sources: readonly Source[],
    { poll }: VerifyOptions,
  ): Promise<Trace | undefined> {
    const changes = { keepSymmetry: false, unreachable: printExpression(parseExpression(predicate.span)) };
    const transcript = await this.run(sources, changes, ({ distinctStates }) => {
      poll?.(distinctStates);
      return false;
    });
    if (transcript.passed) return undefined;
    const isReached = transcript.has(MessageCode.invariant) || transcript.has(MessageCode.initialInvariant);
    if (isReached && transcript.has(MessageCode.finished)) {
      const trace = this.replaying(candidate, () => traceOf(transcript, this.model));
      const last = trace?.steps.at(-1)?.state;
      if (last && (!isReplayable(this.model) || holdsOn(predicate, last, last, this.model.evaluator))) return trace;
      throw new ToolError("tlc-disagrees", `TLC's path to ${textOf(predicate.span)} is none, as Scythe evaluates it.`);
    }
    throw new InputError(
      "evaluation-error",
      `TLC cannot evaluate this predicate.\n${transcript.complaint}`,
      predicate.span,
    );
  }

  private async run(
    sources: readonly Source[],
    { isShort = false, ...changes }: ConfigChanges & { readonly isShort?: boolean },
    poll: (sofar: Transcript) => boolean,
  ): Promise<Transcript> {
    const { model } = this;
    const { jar, signal } = this.options;
    const isWitness = changes.unreachable !== undefined;
    const distributed = isWitness ? undefined : this.options.distributed;
    this.toolchain ??= await findToolchain(jar, signal);
    const { toolchain } = this;
    if (model.postconditions.length > 0 && !toolchain.features.postconditions) {
      const hint = "Name a newer build with --tlc-jar, or take POSTCONDITION out of the cfg.";
      throw new ToolError("tlc-too-old", `TLC ${toolchain.version} does not know POSTCONDITION.`, hint);
    }
    const command = mayExecute() ? undefined : operatorsUsedBy(model).find(({ name }) => operatorOf(name).executes);
    if (command) throw executionRefused(command);
    const missing = hasOverrides(toolchain.jar.path) ? undefined : missingOverride(model);
    if (missing) throw new ToolError("tlc-lacks-overrides", missing.message, OVERRIDES_HINT);
    // Only one worker is sure to find a shortest witness.
    const isSerial = isWitness || (model.temporalProperties.length > 0 && !toolchain.features.parallelLiveness);
    const port = distributed?.port ?? DEFAULT_PORT;
    const tuning = { isShort, heapMegabytes: heapWithin(this.options.maxMemory) };
    return inScratchFolder((scratch) => {
      const staged = writeStaged(stage([{ model, ...changes }], sources), scratch.folder);
      return runTlc({
        java: toolchain.java.command,
        jar: toolchain.jar.path,
        scratch,
        cwd: distributed ? undefined : process.cwd(),
        args: distributed
          ? serverCommand(toolchain, staged, model, port, tuning)
          : localCommand(toolchain, staged, isSerial ? 1 : this.options.workers, tuning),
        signal,
        poll,
        onMessage({ code, text }, sofar) {
          if (code === UNFRAMED && sofar.has(MessageCode.starting) && text !== "") model.evaluator.print?.(text);
          if (code === MessageCode.serverReady) distributed?.announce(workerCommand(toolchain, hostname(), port));
        },
      });
    });
  }
}

function heapWithin(maxMemory: number | undefined): number | undefined {
  if (maxMemory === undefined) return undefined;
  const heap = Math.floor(maxMemory - process.memoryUsage.rss() / 2 ** 20 - JVM_MEMORY.overhead);
  if (heap >= JVM_MEMORY.leastHeap) return heap;
  throw new LimitError("memory", `The limit of ${maxMemory} MB of memory leaves no room for TLC.`);
}

/**
 * A worker of TLC's (`TLCWorker.getNextStates`) drops each successor whose fingerprint it has met, and only then looks at
 * the step. So it misses steps to known states, and loses a state that it first meets outside a constraint.
 */
function refuseWhatServerSkips(model: Model): void {
  const mergesStates = model.view !== undefined || !isReplayable(model, ["constraint"]);
  const skipped: [readonly Claim[], string][] = [
    [model.temporalProperties, "checks no liveness"],
    [model.postconditions, "checks no postconditions"],
    [model.actionProperties, "does not check steps to states that it has seen"],
    [model.actionConstraints, "loses states under an ACTION_CONSTRAINT"],
    [mergesStates ? model.constraints : [], "loses states under a CONSTRAINT that has a VIEW or reads TLCGet"],
  ];
  for (const [[claim], fault] of skipped) {
    if (claim === undefined) continue;
    const hint = `Check it on one machine, and give distributed TLC a cfg without ${claim.name}.`;
    throw new InputError(
      "unsupported",
      `Distributed TLC ${fault}, so it cannot take ${claim.name}.`,
      claim.expr.span,
      hint,
    );
  }
}
