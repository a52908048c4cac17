/** From what TLC said to an outcome. TLC decides; our evaluator adds the names and places that TLC does not give. */
import { diagnostic, LimitError } from "../../tla/diagnostic.js";
import type { Claim, Model } from "../../tla/model/model.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import type { Outcome, Trace, Violation } from "../verifier.js";
import { ToolError } from "./errors.js";
import { Inspector } from "./inspector.js";
import type { Message } from "./messages.js";
import { replay } from "./replay.js";
import { parseState } from "./states.js";
import { Code, type Transcript } from "./transcript.js";

export class OutcomeReader {
  readonly inspector: Inspector;

  constructor(private readonly model: Model) {
    this.inspector = new Inspector(model);
  }

  /**
   * The holes must be filled. With `forSynthesis`, the outcome is one that our evaluator reproduces, since a
   * constraint is drawn from it.
   */
  read(transcript: Transcript, forSynthesis = false): Outcome {
    if (transcript.passed) return { status: "ok" };
    throwIfLimit(transcript);
    const [error] = transcript.errors;
    if (error === undefined || !transcript.has(Code.finished) || Code.traceLost.some((code) => transcript.has(code))) {
      throw failure(transcript);
    }
    const trace = this.traceOf(transcript);
    return this.violation(error, trace, transcript) ?? this.evaluationFailure(error, trace, transcript, forSynthesis);
  }

  traceOf(transcript: Transcript): Trace {
    // The last state that comes with 2109 lacks a variable.
    const texts = transcript.has(Code.incompleteSuccessor) ? transcript.states.slice(0, -1) : transcript.states;
    const states = texts.map((text) => parseState(text, this.model.variables));
    return replay(this.model, states, transcript.loopStart);
  }

  private violation({ code, text }: Message, trace: Trace, transcript: Transcript): Outcome | undefined {
    const { model, inspector } = this;
    const violated = (violation: Violation): Outcome => ({ status: "violated", violation, trace });
    const ours = (found: Outcome | undefined, kind: Violation["kind"], claims: readonly Claim[] = []) =>
      found?.status === "violated" && found.violation.kind === kind
        ? found
        : violated({ kind, name: nameIn(text, claims) });
    switch (code) {
      case Code.initialInvariant:
      case Code.invariant: {
        const name = nameIn(text, model.invariants);
        return name ? violated(inspector.invariant(name, trace)) : ours(inspector.arrival(trace), "invariant");
      }
      case Code.initialProperty:
      case Code.actionProperty:
        return ours(inspector.arrival(trace), "property", [...model.initialProperties, ...model.actionProperties]);
      case Code.deadlock:
        return violated({ kind: "deadlock" });
      case Code.temporalProperty:
        return (trace.loop && inspector.lasso(trace)) ?? disagree("is not a fair behaviour that violates a property");
      case Code.falseAssumption:
      case Code.falsePostcondition:
        // Some builds report a false postcondition as a false assumption, after the search.
        return transcript.has(Code.computingInitialStates)
          ? ours(inspector.postconditions(), "postcondition", model.postconditions)
          : ours(inspector.assumptions(), "assumption");
      case Code.traceFollows:
        for (const found of this.suspects(trace, transcript)) if (found) return found;
        return disagree("violates nothing");
      default:
        return undefined;
    }
  }

  private evaluationFailure(error: Message, trace: Trace, transcript: Transcript, forSynthesis: boolean): Outcome {
    const asserted = [error.code, ...error.causes].includes(Code.assert);
    if (!asserted && trace.steps.length === 0 && !Code.evaluationFailed.some((code) => transcript.has(code))) {
      throw failure(transcript);
    }
    for (const found of this.suspects(trace, transcript)) {
      if (found?.status === "error" || (found?.status === "violated" && found.violation.kind === "assert"))
        return found;
      // Distributed TLC reports a violation in an initial state as an exception.
      if (found && error.code === Code.initialStateFailed) return found;
    }
    if (forSynthesis) {
      const message = `TLC cannot evaluate a candidate that Scythe can.\n${error.text}`;
      throw new ToolError("tlc-disagrees", message, "Use --verifier embedded, and report the difference.");
    }
    const detail = diagnostic(asserted ? "assertion-failed" : "evaluation-error", `TLC says: ${error.text}`);
    return asserted
      ? { status: "violated", violation: { kind: "assert", detail }, trace }
      : { status: "error", diagnostic: detail, trace };
  }

  /** What can have gone wrong, given only TLC's trace. */
  private *suspects(trace: Trace, transcript: Transcript): Generator<Outcome | undefined> {
    const { inspector } = this;
    const { steps } = trace;
    if (steps.length === 0) {
      yield inspector.assumptions();
      yield inspector.initialPredicate();
      if (transcript.has(Code.computingInitialStates)) yield inspector.postconditions();
      return;
    }
    yield inspector.arrival(trace);
    const departure = inspector.departure(trace);
    yield departure;
    if (departure !== undefined) return;
    for (const step of dynamicsOf(this.model).stepsFrom(steps[steps.length - 1].state)) {
      yield inspector.arrival({ steps: [...steps, step] });
    }
  }
}

function throwIfLimit(transcript: Transcript): void {
  const said = (code: number) => transcript.errors.some((error) => [error.code, ...error.causes].includes(code));
  if (Code.outOfMemory.some(said)) throw new LimitError("memory", "TLC ran out of memory.");
  if (said(Code.stackOverflow)) throw new LimitError("recursion", "TLC ran out of stack: a recursion may not end.");
}

/** The only claim, or the one that the first line of a message names. */
function nameIn(text: string, claims: readonly Claim[]): string | undefined {
  const words = text.split("\n", 1)[0].split(/\s+/).slice(1);
  const names = [...new Set(claims.map(({ name }) => name))];
  return names.length === 1 ? names[0] : words.find((word) => names.includes(word));
}

function failure(transcript: Transcript): ToolError {
  const hint = "`scythe tlc status` shows which TLC this is; a newer one, named with --tlc-jar, may accept the spec.";
  return new ToolError("tlc-failed", `TLC did not finish the check.\n${transcript.complaint}`, hint);
}

function disagree(what: string): never {
  const message = `TLC's counterexample ${what}, as Scythe evaluates it.`;
  throw new ToolError("tlc-disagrees", message, "Check the spec with --verifier embedded, and report the difference.");
}
