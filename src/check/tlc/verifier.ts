/** Stock TLC as a verifier. */
import { hostname } from "node:os";
import { InputError } from "../../tla/diagnostic.js";
import { hasAlternatives } from "../../tla/eval/analysis.js";
import type { Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { Source } from "../../tla/source.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import { constraintWarnings } from "../coverage/vacuity.js";
import { dynamicsOf, sameState } from "../dynamics/dynamics.js";
import { EmbeddedVerifier } from "../embedded.js";
import { soundSymmetry, symmetryDropped } from "../symmetry/choose.js";
import type { Candidate, Trace, Verdict, Verifier, VerifyOptions } from "../verifier.js";
import { Budget } from "./budget.js";
import { DEFAULT_PORT, localCommand, serverCommand, workerCommand } from "./command.js";
import { ToolError } from "./errors.js";
import { inScratchFolder, runTlc } from "./jvm.js";
import { UNFRAMED } from "./messages.js";
import { OutcomeReader } from "./outcome.js";
import { stageChecks } from "./stage.js";
import type { ConfigChanges } from "./stage-config.js";
import { findToolchain, type Toolchain } from "./toolchain.js";
import { Code, type Transcript } from "./transcript.js";

export interface TlcOptions {
  /** The value of `--tlc-jar`. */
  readonly jar?: string;
  readonly workers: number;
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

export class TlcVerifier implements Verifier {
  readonly name = "tlc";
  readonly capabilities = { bounded: false, earlyWitnesses: false, inProcess: false };
  private readonly reader: OutcomeReader;
  private toolchain?: Toolchain;
  private longestRun = 0;

  constructor(
    readonly model: Model,
    private readonly options: TlcOptions,
  ) {
    this.reader = new OutcomeReader(model);
    if (options.distributed) refuseWhatServerSkips(model);
  }

  async verify(candidate: Candidate, options: VerifyOptions): Promise<Verdict> {
    const sources = candidate.sources();
    const verdict = await this.decide(candidate, sources, options);
    if (verdict.status !== "ok") return verdict;
    const witnesses: (Trace | undefined)[] = [];
    for (const predicate of options.reach ?? [])
      witnesses.push(await this.witness(predicate, candidate, sources, options));
    return { ...verdict, witnesses, needShield: await this.neededShields(candidate, options) };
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
    const assumed = this.options.distributed && this.reader.inspector.assumptions();
    if (assumed) return { ...assumed, distinctStates: 0, warnings: [] };
    if (soundSymmetry(model, candidate.fillings) === undefined) {
      const verdict = await check(false, budget);
      return model.symmetry
        ? { ...verdict, warnings: [...verdict.warnings, symmetryDropped(model.symmetry)] }
        : verdict;
    }
    let reduced: Verdict;
    try {
      reduced = await check(true, budget);
    } catch (error) {
      // TLC's trace was one of the quotient, with a state in place of one of its permutations.
      if (error instanceof ToolError) return check(false, budget);
      throw error;
    }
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
    const cutShort = transcript.has(Code.finished) ? undefined : await budget?.verdict();
    if (cutShort) return cutShort;
    const located = transcript.failedSomewhere && (await this.ourCounterexample(candidate, poll));
    if (located) return located;
    const outcome = this.replaying(candidate, () => this.reader.read(transcript, forSynthesis));
    // An older server prints only the last two states.
    if (this.options.distributed && outcome.status !== "ok" && !this.startsInitially(outcome.trace)) {
      const whole = await this.ourCounterexample(candidate, poll);
      if (whole) return whole;
      throw new ToolError("tlc-disagrees", "Distributed TLC finds a violation, and the embedded checker finds none.");
    }
    return { ...outcome, distinctStates: transcript.distinctStates, warnings: constraintWarnings(this.model) };
  }

  private startsInitially({ steps: [first] }: Trace): boolean {
    const { model } = this;
    return first === undefined || dynamicsOf(model).initialStates(() => sameState(model.evaluator.next, first.state));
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
    const isReached = transcript.has(Code.invariant) || transcript.has(Code.initialInvariant);
    if (isReached && transcript.has(Code.finished)) {
      return this.replaying(candidate, () => this.reader.traceOf(transcript));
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
    // Only one worker is sure to find a shortest witness.
    const isSerial = isWitness || (model.temporalProperties.length > 0 && !toolchain.features.parallelLiveness);
    const port = distributed?.port ?? DEFAULT_PORT;
    return inScratchFolder((folder) => {
      const staged = stageChecks([{ model, ...changes }], sources, folder);
      return runTlc({
        java: toolchain.java.command,
        jar: toolchain.jar.path,
        folder,
        args: distributed
          ? serverCommand(toolchain, staged, model, port)
          : localCommand(toolchain, staged, isSerial ? 1 : this.options.workers, isShort),
        signal,
        poll,
        onMessage({ code, text }, sofar) {
          if (code === UNFRAMED && sofar.has(Code.starting) && text !== "") model.evaluator.print?.(text);
          if (code === Code.serverReady) distributed?.announce(workerCommand(toolchain, hostname(), port));
        },
      });
    });
  }
}

function refuseWhatServerSkips({ temporalProperties, postconditions }: Model): void {
  const [claim] = [...temporalProperties, ...postconditions];
  if (claim === undefined) return;
  const kind = temporalProperties.length > 0 ? "liveness" : "postconditions";
  const message = `Distributed TLC checks no ${kind}, so it cannot check ${claim.name}.`;
  const hint = `Check ${claim.name} on one machine, and give distributed TLC a cfg without it.`;
  throw new InputError("unsupported", message, claim.expr.span, hint);
}
