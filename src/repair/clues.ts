/** What the text of a failing spec gives away about the edit that it needs. */

import { encloses, primedNameOf } from "../sketch/holes/place.js";
import { contentOf, releasesUpdated } from "../sketch/holes/write.js";
import { cached } from "../tla/cached.js";
import type { Expr } from "../tla/syntax/ast.js";
import { expressionsIn, nodesOf, unitsOf, unwrap, wordsIn } from "../tla/syntax/tree.js";
import { TRUE } from "../tla/values/value.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";
import { dropsZeroCount, startsFromOwn } from "./change.js";
import type { RepairContext } from "./context.js";
import { LEAST_COST, MAX_KEPT_COST } from "./mutations/edit-space.js";
import type { RepairPlace } from "./places.js";
import { WORK } from "./problem.js";

/** A slip of one token costs no more than this. */
const MAX_SLIP = 3;

/** The number of clues that point to an edit. */
export function cluesFor(change: CandidateEdit, { editSpace, effectOf, sample }: RepairContext): number {
  const { place, node, by, cost } = change;
  // The error names it, which outweighs any one other clue.
  if (change.isPrecondition) return 2;
  const [{ unused }, old] = [editSpace.vocabularyAt(place, node), [place.variable, ...wordsIn(place.original)]];
  const isTest = place.kind === "gap" || (place.kind === "guard" && cost <= MAX_SLIP);
  const tested = isTest ? stringTestedBy(contentOf(change)) : undefined;
  const holds = (it: CandidateEdit) => effectOf(it).values.includes(TRUE);
  // The action `Think` is the step at the label "Think".
  const isLabel = tested === place.action && lacksLabel(place);
  const clues = [
    releasesUpdated(change),
    startsFromOwn(change),
    // A name that nothing reads was written for what is missing.
    wordsIn(by).some((word) => unused.has(word) && !old.includes(word)),
    // A test that never holds is for the wrong string.
    tested !== undefined &&
      stringTestedBy(place.original) !== undefined &&
      sample.evaluations.has(place) &&
      !holds(asItStands(place)) &&
      holds(change),
    // These two count twice, as without them even the good runs jump between labels, or take messages that are gone.
    isLabel || dropsZeroCount(change),
    isLabel || dropsZeroCount(change),
  ].filter(Boolean).length;
  return clues > 0 && (place.kind === "omitted" || editSpace.isOdd(change)) ? 0 : clues;
}

const asItStands = cached(
  (place: RepairPlace): CandidateEdit => ({ place, node: place.original, by: place.original, cost: 0 }),
);

const lacksLabel = cached(({ module, action, node }: RepairPlace): boolean => {
  const unit = unitsOf(module).filter(({ span }) => encloses(span, node.span));
  return !unit
    .flatMap(expressionsIn)
    .flatMap(nodesOf)
    .some((it) => stringTestedBy(it) === action);
});

/** The "a" of `pc[p] = "a"`. */
function stringTestedBy(condition: Expr): string | undefined {
  const node = unwrap(condition);
  if (node.kind !== "operator" || node.symbol !== "=" || primedNameOf(node.operands[0]) !== undefined) return undefined;
  const [, value] = node.operands;
  return value.kind === "string" ? value.value : undefined;
}

/** Tries the small edits that have a clue, wherever all failures go. */
export async function* cluedEdits(candidates: Candidates): Strategy {
  const { suspects, editSpace, cache, clues } = candidates.context;
  for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++) {
    for (const { place } of suspects.filter(({ isInAll }) => isInAll)) {
      for (const change of editSpace.changes(place, cost)) {
        candidates.otherWork += WORK.clue;
        if (clues(change) > 0 && candidates.mayWrite(change) && cache.admits([change]))
          await candidates.consider([change]);
      }
      yield;
    }
  }
}
