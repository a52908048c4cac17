/** Makes what a search for repairs found into data for a report. */

import { dynamicsOf } from "../../check/dynamics/dynamics.js";
import { pathTrace } from "../../check/explicit/traces.js";
import { type ActionUse, asWritten } from "../../check/verifier.js";
import { type CandidateEdit, costOf, textAfter, textAt } from "../../repair/change.js";
import type { Dilemma } from "../../repair/dilemma.js";
import { labelOf, type RepairPlace } from "../../repair/places.js";
import {
  type Certified,
  type EditRefutation,
  type Problem,
  type RepairProgress,
  takesNoStep,
} from "../../repair/problem.js";
import type { RepairSearch } from "../../repair/search.js";
import { diffFolder, unifiedDiff } from "../../report/diff.js";
import type { Behaviour, Edit, RepairAnswer, RepairDilemma, RepairSolution } from "../../results/repair.js";
import type { SearchStats, SynthesisProgress } from "../../results/results.js";
import { isInAlgorithm } from "../../sketch/holes/algorithm.js";
import { translationWarnings } from "../../sketch/holes/template.js";
import type { Filling } from "../../sketch/holes/write.js";
import { conjunctOf, contentOf } from "../../sketch/holes/write.js";
import { alternativesOf } from "../../tla/actions/alternatives.js";
import { type Diagnostic, diagnostic, locate } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { inAlgorithm, statementOf } from "../../tla/pluscal/rewording.js";
import { stepAt } from "../../tla/pluscal/translated.js";
import { type Expr, isConnective } from "../../tla/semantics/ir.js";
import type { Source } from "../../tla/source.js";
import { spliced } from "../../tla/source.js";
import { printExpression } from "../../tla/syntax/print.js";
import { formatValue } from "../../tla/values/inspect.js";
import { FAILED } from "../../tla/values/value.js";
import type { RepairOptions } from "../options.js";
import { verificationOf } from "../stages/verifiers.js";
import { wrongnessOf } from "../synthesis/counterexamples.js";
import {
  assumedRoles,
  distinguishingRun,
  exampleRun,
  neighbourCheckOf,
  neighbourWarnings,
} from "../synthesis/intent.js";

const MAX_SUSPECTS = 8;
const MAX_REFUSED = 3;

interface Circumstances {
  readonly failure: EditRefutation;
  readonly statesBefore?: number;
  readonly warnings: readonly Diagnostic[];
  readonly stats: SearchStats;
}

export function figuresOf(progress: RepairProgress, config: string): SynthesisProgress {
  const { places, size, singles, pairs, modelChecked, postponed, states } = progress;
  return { kind: "search", holes: places, size, generated: singles + pairs, modelChecked, postponed, config, states };
}

export function answerOf(
  { repairs, candidates, progress, roles, dilemma }: RepairSearch,
  problem: Problem,
  { failure, statesBefore, warnings, stats }: Circumstances,
  { keepCounterexamples }: RepairOptions,
): RepairAnswer {
  const wrong = wrongnessOf(failure.model, asWritten(failure.model), failure.verdict);
  const checker = candidates?.checker;
  const suspects = candidates?.context.suspects ?? [];
  const { places, singles, pairs, sketches } = progress;
  const gutting = candidates?.passing.filter((it) => candidates.ranking.guts(it)).map(({ changes }) => changes) ?? [];
  const refused = progress.refused + gutting.length;
  const common = {
    ...("violation" in wrong ? { original: wrong } : { originalFailure: wrong }),
    ...(checker && { before: behaviourOf(statesBefore, checker.before, failure.model) }),
    ...(keepCounterexamples && { counterexamples: checker?.refutations.flatMap(counterexampleOf) ?? [] }),
    tried: { places, suspects: suspects.length, singleEdits: singles, pairsOfEdits: pairs, sketches, refused },
    roles: assumedRoles(roles),
    written: [],
    stats,
  };
  if (repairs.length === 0) {
    const listed = suspects.slice(0, MAX_SUSPECTS).map(({ place, suspicion }) => ({
      ...whereIs(place),
      text: place.kind === "omitted" ? `no update of ${place.variable}` : textAt(place),
      suspicion: Math.round(100 * suspicion) / 100,
    }));
    const reason = takesNoStep(failure) ? "before-any-step" : listed.length === 0 ? "nothing-to-edit" : undefined;
    const smallest = [...gutting, ...(candidates?.refused ?? [])]
      .sort((a, b) => costOf(a) - costOf(b))
      .slice(0, MAX_REFUSED);
    const clues = {
      suspects: listed,
      refusedEdits: smallest.map(editsOf),
      ...(dilemma && { dilemma: reported(dilemma) }),
    };
    return { status: "not-found", ...(reason && { reason }), ...clues, verifiedBy: [], warnings, ...common };
  }
  const solutions = repairs.map((repair) => solutionOf(repair, problem, roles.model));
  const [best, ...alternatives] = solutions;
  const all = problem.solutions > 1 ? { solutions } : alternatives.length > 0 && { alternatives };
  return { status: "repaired", ...best, warnings: [...warnings, ...best.warnings], ...all, ...common };
}

function solutionOf(repair: Certified, problem: Problem, model: Model): RepairSolution {
  const { changes, checks, actions, following, neighbours, difference } = repair;
  const files = editedFiles(problem, repair);
  const folder = diffFolder(...files);
  const [{ verdict }] = checks;
  return {
    edits: repair.restructuring ?? editsOf(changes),
    diff: unifiedDiff(...files),
    ...(folder !== undefined && { diffFolder: folder }),
    after: behaviourOf(verdict.distinctStates, actions, repair.restructuring ? checks[0].verifier.model : model),
    ...(!repair.restructuring && { kept: Math.round(100 * following.kept) / 100 }),
    ...(following.refused && { takesAway: exampleRun(pathTrace(following.refused, dynamicsOf(model)), model) }),
    ...(difference ? { difference: distinguishingRun(difference) } : { neighbours: neighbours.map(neighbourCheckOf) }),
    verifiedBy: checks.map((check) => verificationOf(check.verifier, check.verdict)),
    warnings: [
      ...changes
        .filter(({ place }) => !isInAlgorithm(place.node.span))
        .flatMap(({ place }) =>
          translationWarnings(
            `The edit ${labelOf(place) ? `at the label ${labelOf(place)}` : `in ${place.action}`}`,
            place.node.span,
          ),
        ),
      ...repair.beyond.map(beyondWarning),
      ...verdict.warnings,
      ...neighbourWarnings(neighbours),
    ],
  };
}

function beyondWarning({ place }: CandidateEdit): Diagnostic {
  const message = `The edit in ${place.action} uses state that is not its process's own. No good edit was found without that.`;
  const hint =
    "Carry what the process needs in a message. If any process may read the variable, mark it `\\* @shared`.";
  return diagnostic("beyond-process", message, place.node.span, hint);
}

function reported({ place, views, differing }: Dilemma): RepairDilemma {
  const viewIn = (step: "wrong" | "right") =>
    Object.fromEntries(
      views.map((it) => [printExpression(it.expr), it[step] === FAILED ? "(no value)" : formatValue(it[step])]),
    );
  const isDistinguishable = views.some(({ wrong, right }) => wrong !== right);
  return { ...whereIs(place), wrong: viewIn("wrong"), right: viewIn("right"), isDistinguishable, differing };
}

/** The user's files as they are, and as a repair leaves them. One file may hold several modules. */
export function editedFiles({ modules, editable }: Problem, { sources }: Certified): [Source[], Source[]] {
  const all = [...modules.byName.values()];
  // A module below the first has the end of its file for a text.
  const originals = editable
    .map(({ span }) => span.source)
    .filter((source, i, others) => others.findIndex(({ file }) => file === source.file) === i);
  const edited = originals.map(({ file, text }) => {
    const [first, ...below] = editable.filter(({ span }) => span.source.file === file);
    if (below.length === 0 && first.span.source.translated) return sources[all.indexOf(first)];
    const splices = editable
      .filter(({ span }) => span.source.file === file)
      .map((module) => {
        const { source, start, end } = module.span;
        const now = sources[all.indexOf(module)].text;
        const shift = text.length - source.text.length;
        return { start: start + shift, end: end + shift, by: now.slice(start, end + now.length - source.text.length) };
      });
    return { file, text: spliced(text, splices) };
  });
  return [originals, edited];
}

function editsOf(changes: readonly CandidateEdit[]): Edit[] {
  return changes.toSorted((a, b) => a.place.node.span.start - b.place.node.span.start).map(editOf);
}

function editOf(change: CandidateEdit): Edit {
  const { place } = change;
  const label = labelOf(place);
  const notes = { ...(label !== undefined && { label }), ...(place.kind === "omitted" && { omitted: place.variable }) };
  const step = stepAt(place.node.span);
  if (step === undefined) return { ...whereIs(place), before: textAt(place), after: textAfter(change), ...notes };
  const worded = (filling: Filling) =>
    place.variable === undefined
      ? printExpression(inAlgorithm(contentOf(filling), step))
      : statementOf(conjunctOf(filling), step);
  const before = place.kind === "kept" ? textAt(place) : textAt(place) && worded({ place, by: place.node });
  return { ...whereIs(place), before, after: textAfter(change) && worded(change), ...notes };
}

function whereIs({ node, action }: RepairPlace) {
  const { file, line } = locate(node.span);
  return { file, line, action };
}

function behaviourOf(distinctStates: number | undefined, all: readonly ActionUse[], model: Model): Behaviour {
  const definitions = new Set(alternativesOf(model).flatMap((way) => way.definitions));
  const lists = new Set([...definitions].filter(({ body }) => onlyListsActions(body)).map(({ span }) => span));
  const uses = all.filter(({ span }) => !lists.has(span));
  const names = (taken: boolean) => uses.filter((use) => use.taken === taken).map(({ name }) => name);
  return { ...(distinctStates !== undefined && { distinctStates }), actions: names(true), idleActions: names(false) };
}

/** As Next mostly does, which is then no action of its own. */
function onlyListsActions(body: Expr): boolean {
  if (isConnective(body, "or")) return body.args.every(onlyListsActions);
  if (body.kind === "binding" && body.op === "exists") return onlyListsActions(body.body);
  return body.kind === "call";
}

function counterexampleOf({ changes, model, verdict }: EditRefutation) {
  const wrong = wrongnessOf(model, asWritten(model), verdict);
  const edits = changes.map(editOf).map(({ action, line, after }) => [`${action}, line ${line}`, after || "TRUE"]);
  return "violation" in wrong ? [{ ...wrong, candidate: Object.fromEntries(edits) }] : [];
}
