/** Says what a user most likely meant, where a run alone would mislead. */
import type { Judgement } from "../../check/claims.js";
import type { Outcome } from "../../check/verifier.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Spec } from "../../tla/semantics/spec.js";
import { readSource } from "../../tla/source.js";

/** Refuses a spec in which a constant without a value is a hole of `holesFile`. */
export function refuseSketch({ constants }: Spec, holesFile: string | undefined): void {
  const open = constants.filter(({ body }) => body.kind === "unassigned");
  if (open.length === 0 || holesFile === undefined) return;
  const names = holeNamesIn(holesFile);
  const hole = open.find(({ name }) => names.includes(name));
  if (hole === undefined) return;
  const message = `${hole.name} is a hole of ${holesFile}, so this is a sketch.`;
  const hint = "Run scythe synth to fill it. With --out, that writes a spec to check.";
  throw new InputError("unfilled-hole", message, hole.span, hint);
}

/** The file is no input of a check, so its faults are not reported. */
function holeNamesIn(file: string): string[] {
  try {
    return Object.keys(JSON.parse(readSource(file).text.trim()).holes);
  } catch {
    return [];
  }
}

/** A repair keeps a protocol going, even one that is meant to stop. */
export function deadlockAdvice(outcome: Outcome, { spec: { config } }: Model): Diagnostic[] {
  if (outcome.status !== "violated" || outcome.violation.kind !== "deadlock") return [];
  const hint = "If the protocol is meant to stop there, add CHECK_DEADLOCK FALSE to the cfg, and run again.";
  return [diagnostic("deadlock-checked", "The failure to repair is a deadlock.", config.source.file, hint)];
}

/** Explains a counterexample that stutters, if the spec has no fairness. */
export function fairnessAdvice(outcome: Outcome, { behaviours, spec: { config } }: Model): Diagnostic[] {
  const loop = outcome.status === "violated" ? outcome.trace.loop : undefined;
  if (loop === undefined || loop.back || behaviours?.fairness.length !== 0) return [];
  const message = "The spec has no fairness, so a behaviour may stop in any state, as the counterexample does.";
  const hint = config.specification
    ? `To require progress, conjoin a condition such as WF_vars(Next) to ${config.specification.name}.`
    : "To require progress, name a SPECIFICATION such as Init /\\ [][Next]_vars /\\ WF_vars(Next) in place of INIT and NEXT.";
  return [diagnostic("no-fairness", message, (config.specification ?? config.next)?.span, hint)];
}

/** What the table of `--all` cannot show: why a claim has no verdict, and which predicates no state satisfies. */
export function claimAdvice({ first, rulings, reached }: Judgement, reach: readonly string[], model: Model) {
  const ofClaims = rulings.flatMap((ruling): Diagnostic[] => {
    if (ruling.status !== "unknown") return fairnessAdvice(ruling, model);
    const { kind, name, cause } = ruling;
    const subject = `There is no verdict on ${name === undefined ? kind : `the ${kind} ${name}`}`;
    const message = cause ? `${subject}, as its check ends here. ${cause.message}` : `${subject}.`;
    return [{ ...cause, code: "no-verdict", message }];
  });
  // Without another violation, such a predicate is the violation.
  const missed = first.status === "ok" ? [] : reach.filter((_, i) => reached[i] === false);
  return [...ofClaims, ...missed.map((text) => diagnostic("never-reached", `No reachable state satisfies ${text}.`))];
}
