/** Repairs of a PlusCal algorithm that change its steps. The one that keeps the most interleavings is the best. */

import { EmbeddedVerifier } from "../check/embedded.js";
import { agreesWith, statedRuns } from "../check/stated-runs.js";
import { asWritten } from "../check/verifier.js";
import { isInAlgorithm } from "../sketch/holes/algorithm.js";
import { InputError, locate } from "../tla/diagnostic.js";
import { buildModel } from "../tla/model/model.js";
import { restructurings } from "../tla/pluscal/restructure.js";
import { stepAt, translated } from "../tla/pluscal/translated.js";
import { loadModules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Source, Span } from "../tla/source.js";
import { savedSource, spliced, textOf } from "../tla/source.js";
import type { Module } from "../tla/syntax/ast.js";
import { isOwnLimit } from "./candidate-checker.js";
import type { Certified, Problem, RepairProgress } from "./problem.js";

/** A candidate is given up at this many states, or at this many times those of a repair that has passed. */
const MOST_STATES = { alone: 200_000, times: 50 };

export async function restructured(problem: Problem, progress: RepairProgress): Promise<Certified | undefined> {
  const modules = [...problem.modules.byName.values()];
  if (problem.modules.root !== problem.editable[0]) return undefined;
  const named = new Set(modules.flatMap(wordsOutsideTranslation));
  let best: Certified | undefined;
  for (const {
    span: { source },
  } of problem.editable) {
    const { saved = "", options = [], steps } = source.translated ?? {};
    const isChosen = (label: string) =>
      !problem.actions?.length ||
      steps?.some(
        (it) => it.label === label && problem.actions?.some((name) => name === it.action || name === it.owner),
      );
    for (const { splices, label, at, before, after } of steps
      ? restructurings(source, named).filter((it) => isChosen(it.label))
      : []) {
      if (problem.isLate() && best) return best;
      const { file, line } = locate({ source: savedSource(source), start: at, end: at });
      const restructuring = [
        { file, line, action: steps?.find((it) => it.label === label)?.action ?? label, label, before, after },
      ];
      try {
        const changed = translated({ file, text: spliced(saved, splices) }, options);
        const sources = modules.map(({ span }) => (span.source === source ? changed : span.source));
        const least = best ? best.states + 1 : 0;
        const repair = await certified(sources, problem, progress, least);
        if (repair) best = { ...repair, restructuring };
      } catch (error) {
        if (!(error instanceof InputError || isOwnLimit(error))) throw error;
      }
    }
  }
  return best;
}

/** A label that a property names must stay, or the property would no longer speak of anything. */
function wordsOutsideTranslation({ tokens }: Module): string[] {
  return tokens.filter((it) => !isInAlgorithm(it) || isDefined(it)).map((it) => textOf(it).replaceAll('"', ""));
}

/** It is a word of the algorithm, and not the translator's. */
function isDefined({ source, start }: Span): boolean {
  return source.translated?.origins.some((it) => it.start === start && it.phrase !== undefined) === true;
}

/** It must pass every instance without a warning, take each of its actions, and have at least so many states. */
async function certified(
  sources: readonly Source[],
  problem: Problem,
  progress: RepairProgress,
  least: number,
): Promise<Certified | undefined> {
  const modules = loadModules(sources[0], { sources: sources.slice(1) });
  const models = problem.configs.map((config) => buildModel(resolveSpec(modules, config)));
  const poll = (states: number) => problem.poll({ ...progress, states });
  const [model] = models;
  progress.modelChecked++;
  const bound = { states: least > 0 ? MOST_STATES.times * least : MOST_STATES.alone };
  const first = await new EmbeddedVerifier(model).verify(asWritten(model), {
    bound,
    reach: problem.reach(model),
    coverage: "actions",
    poll,
  });
  const { actions = [] } = first.coverage ?? {};
  const isIdle = actions.some(({ taken, span }) => !taken && stepAt(span));
  if (first.status !== "ok" || first.distinctStates < least || first.warnings.length > 0 || isIdle) return undefined;
  if (first.witnesses?.includes(undefined) || !statedRuns(model).every((run) => agreesWith(run, model)))
    return undefined;
  const checks: Certified["checks"][number][] = [];
  for (const [instance, own] of models.entries()) {
    const verifier = await problem.verifierOf(own, instance);
    const verdict = await verifier.verify(asWritten(own), { poll });
    if (verdict.status !== "ok") return undefined;
    checks.push({ verifier, verdict });
  }
  if (!(await problem.isRight(sources, problem.configs))) return undefined;
  const following = { kept: 1, altered: 0, missing: [] };
  return {
    changes: [],
    states: first.distinctStates,
    actions,
    following,
    lost: 0,
    gained: 0,
    neighbours: [],
    beyond: [],
    sources,
    checks,
  };
}
