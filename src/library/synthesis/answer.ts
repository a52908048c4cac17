/** Makes the outcome of a search into an answer. */

import type { Accepted } from "../../cegis/events.js";
import { type Core, shrinkingCores } from "../../cegis/explain/core.js";
import { type Necessity, necessityOf } from "../../cegis/explain/necessity.js";
import { totalSize } from "../../cegis/shortlist.js";
import { asWritten } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import { diffFolder, unifiedDiff } from "../../report/diff.js";
import { counted } from "../../report/text.js";
import type { Failed, GuardExplanation, Solution, Solved, Unrealizable } from "../../results/results.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import type { Completion, Sketch } from "../../sketch/sketch.js";
import { type Diagnostic, diagnostic, distinct } from "../../tla/diagnostic.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { strengthAdvice } from "../attack/advice.js";
import { fairnessAdvice } from "../stages/advice.js";
import { configNameOf, verificationOf } from "../stages/verifiers.js";
import { holesOf, refutationsOf, wrongnessOf } from "./counterexamples.js";
import { assumedRoles, findingsOfIntent, horizonWarnings, neighbourWarnings } from "./intent.js";
import type { SketchSearch } from "./search.js";

/** Writing an answer in parses the spec again, which takes as long as a small search. */
const completions = new WeakMap<Accepted, Completion>();

export function completionOf(accepted: Accepted, sketch: Sketch): Completion {
  const shielded = accepted.verdicts.flatMap((verdict) => verdict.needShield ?? []);
  if (!completions.has(accepted)) completions.set(accepted, sketch.complete(accepted.terms, shielded));
  return completions.get(accepted) as Completion;
}

/** The search must have found a completion. */
export function solutionOf(search: SketchSearch): Solved {
  const { sketch, shortlist, options } = search;
  const { best, firstHeld } = shortlist;
  const solutions = best.map((accepted) => described(accepted, search));
  const [{ holes, size, diff, diffFolder: folder, verifiedBy, warnings }] = solutions;
  const passedOver = firstHeld &&
    totalSize(firstHeld) < size && {
      holes: holesOf(sketch, completionOf(firstHeld, sketch).expressions),
      idleActions: [...new Set(firstHeld.idle.map(({ hole }) => sketch.holes[hole].action))],
    };
  const assessed = search.intent?.best?.completion === best[0] ? search.intent.best : undefined;
  const intent = assessed && findingsOfIntent(assessed, sketch, search.isMaximal);
  const ofIntent = assessed && intent ? [...horizonWarnings(intent), ...neighbourWarnings(assessed.neighbours)] : [];
  const alternatives =
    options.solutions === undefined ? [...search.differences.keys()].map((it) => described(it, search)) : [];
  const ofLater = solutions
    .slice(1)
    .flatMap((it, i) =>
      it.warnings
        .filter((warning) => !warnings.some((other) => keyOf(other) === keyOf(warning)))
        .map((warning) => ({ ...warning, message: `Solution ${i + 2}: ${warning.message}` })),
    );
  return {
    status: "solved",
    holes,
    least: best[0].least && !search.intent && !sketch.mayReorder(),
    ...(passedOver && { passedOver }),
    diff,
    ...(folder !== undefined && { diffFolder: folder }),
    ...(sketch.roles && { roles: assumedRoles(sketch.roles) }),
    ...(intent && { intent }),
    ...(alternatives.length > 0 && { alternatives }),
    ...(options.solutions !== undefined && { solutions, allSolutions: search.exhausted !== undefined }),
    ...sampleOf(search),
    verifiedBy,
    warnings: distinct([...sketchWarnings(sketch), ...warnings, ...ofIntent, ...ofLater, ...cutShort(search)]),
    written: [],
    stats: search.stats,
  };
}

function described(accepted: Accepted, { sketch, verifiers, differences }: SketchSearch): Solution {
  const { verdicts } = accepted;
  const { expressions, sources, warnings } = completionOf(accepted, sketch);
  const originals = asWritten(sketch.models[0]).sources();
  const folder = diffFolder(originals, sources);
  const ofChecks = verdicts.flatMap((verdict) => verdict.warnings);
  return {
    holes: holesOf(sketch, expressions),
    size: totalSize(accepted),
    diff: unifiedDiff(originals, sources),
    ...(folder !== undefined && { diffFolder: folder }),
    verifiedBy: verifiers.map((verifier, i) => verificationOf(verifier, verdicts[i])),
    warnings: distinct([...idleWarnings(accepted, sketch), ...warnings, ...ofChecks]),
    ...(differences.has(accepted) && { difference: differences.get(accepted) }),
  };
}

/** One for each action, at its first idle hole. */
function idleWarnings({ idle }: Accepted, { holes }: Sketch): Diagnostic[] {
  const firsts = idle.filter(
    ({ hole }, i) => idle.findIndex((it) => holes[it.hole].action === holes[hole].action) === i,
  );
  return firsts.map(({ hole, taken }) => {
    const { name, action, span } = holes[hole];
    const fault = taken ? "never changes the state" : "is never taken";
    const message = `The completion is degenerate: the step of ${action} that has ${name} in it ${fault}.`;
    const hint = "Widen the grammar, or require what the action is for with a property or with --reach.";
    return diagnostic("degenerate-completion", message, span, hint);
  });
}

function cutShort({ shortlist, deadline, exhausted, options }: SketchSearch): Diagnostic[] {
  if (exhausted || shortlist.isFull || !(deadline.limit || shortlist.isOutOfPatience)) return [];
  const reason = deadline.limit?.message.replace(/\.?$/, ".") ?? "It had gone on for long without a new one.";
  const found = counted(shortlist.best.length, "completion");
  const sought =
    (options.solutions ?? 1) > 1 ? `ended with ${found}, and there may be more` : "for a better completion ended early";
  return [diagnostic("search-cut-short", `The search ${sought}. ${reason}`)];
}

function sampleOf({ sketch, sample, options }: SketchSearch) {
  return options.keepCounterexamples && refutationsOf(sketch, sample, options.reach ?? []);
}

/** An expression without a value or a false assumption, if no hole has a part in it, is a fault of the input. */
export function refutationOf(search: SketchSearch): Unrealizable | Failed {
  const { sketch, stats, options } = search;
  const regardless = search.exhausted?.regardless;
  const warnings = distinct([...sketchWarnings(sketch), ...strengthAdvice(sketch.models[0])]);
  const { vacuous } = search.exhausted ?? {};
  if (vacuous)
    warnings.push(
      diagnostic("vacuous-completion", `Some completions pass vacuously, which does not count: ${vacuous}.`),
    );
  const answer: Unrealizable = { status: "unrealizable", verifiedBy: [], warnings, written: [], stats };
  if (regardless === undefined || !("trace" in regardless.verdict)) {
    const holes = sketch.holes.filter(({ derived }) => derived).map(({ name }) => name);
    const derived = holes.length > 0 && { derived: { holes, holesFile: sketch.holesFile() } };
    return { ...answer, ...derived, ...(options.reach?.length && { reach: options.reach }), ...sampleOf(search) };
  }
  const { verdict } = regardless;
  const model = sketch.models[regardless.instance];
  const config = configNameOf(model);
  const trace = reportedTrace(verdict.trace, model);
  if (verdict.status === "error") return { status: "error", cause: "input", diagnostics: [verdict.diagnostic], trace };
  if (verdict.status !== "violated") return answer;
  const { violation } = verdict;
  if (violation.kind !== "assumption") {
    return {
      ...answer,
      warnings: [...warnings, ...fairnessAdvice(verdict, model)],
      regardless: { config, violation, trace },
    };
  }
  const subject = violation.name === undefined ? "An assumption" : `The assumption ${violation.name}`;
  const hint = "Give the constants values that satisfy it.";
  const fault = diagnostic("false-assumption", `${subject} is false on ${config}.`, undefined, hint);
  return { status: "error", cause: "input", diagnostics: [{ ...violation.detail, ...fault }] };
}

function sketchWarnings(sketch: Sketch): Diagnostic[] {
  return [...sketch.warnings, ...sketch.models.flatMap(configWarnings)];
}

function keyOf(warning: Diagnostic): string {
  return JSON.stringify(warning);
}

/** A guard that there is no time left for is "unknown". */
export async function explainGuards(search: SketchSearch, terms: readonly Term[]): Promise<GuardExplanation[]> {
  const { sketch, reach, options, deadline } = search;
  const guards = [...sketch.holes.keys()].filter((hole) => sketch.holes[hole].kind === "pre");
  const poll = (instance: number, states: number) => search.poll({ instance, states });
  const found: Necessity[] = [];
  deadline.begin();
  await deadline.endingEarly(async () => {
    for (const hole of guards) found.push(await necessityOf(sketch, terms, hole, { reach, poll }));
  });
  return guards.map((index, i): GuardExplanation => {
    const hole = sketch.holes[index].name;
    const necessity = found[i] ?? { status: "unknown" };
    if (necessity.status !== "needed") return { hole, status: necessity.status };
    const { instance, candidate, verdict, lost = -1, shortest } = necessity;
    const without = wrongnessOf(sketch.models[instance], candidate, verdict, {
      kind: "reach",
      name: options.reach?.[lost],
    });
    return { hole, status: "needed", without, shortest };
  });
}

export async function explainUnrealizable(
  search: SketchSearch,
): Promise<Pick<Unrealizable, "counterexamples" | "failures" | "core">> {
  const { sketch, refutations, reduction, work, poll, options, deadline } = search;
  let best: Core = { refutations, minimal: false };
  deadline.begin();
  await deadline.endingEarly(() => {
    for (const core of shrinkingCores(sketch, refutations, { reduction, work, poll })) best = core;
  });
  return { ...refutationsOf(sketch, best.refutations, options.reach ?? []), core: { minimal: best.minimal } };
}
