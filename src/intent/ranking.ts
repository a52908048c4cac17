/** Completions that pass, with what they do, and which of two is the more likely to be meant. See docs/guide/answers.md. */

import type { Accepted } from "../cegis/events.js";
import { totalSize } from "../cegis/shortlist.js";
import type { Sketch } from "../sketch/sketch.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import { factsOf, hasBit } from "../tla/semantics/facts.js";
import { wordsIn } from "../tla/syntax/tree.js";
import type { NeighbourVerdict } from "./checker.js";
import { BehaviourFeatures, isStrictSubset, withoutCounting } from "./coverage.js";
import type { OpenGraph } from "./guards/open-graph.js";
import { isConjunct } from "./guards/polarity.js";
import type { Walk } from "./guards/walk.js";
import type { Neighbour } from "./neighbours.js";

export interface Assessed {
  readonly completion: Accepted;
  /** How far its expressions look. */
  readonly horizon: number;
  readonly features: ReadonlySet<string>;
  /** The steps of its state graph on the main model. */
  readonly steps: number;
  /** All its holes only enable steps, so its steps can be compared with those of another answer. */
  readonly onlyEnables: boolean;
  /** If its guards were learned: the share of the situations that they let through, multiplied over them. */
  readonly share?: number;
  /** The updates that are alone in their action and never change their variable, and the expressions whose integers are odd. */
  readonly flaws: number;
  /** The names that were written for the holes, and that it does not use. */
  readonly unused: number;
  /** Those so far. */
  readonly neighbours: NeighbourVerdict[];
  /** Those that no fair answer was found to pass. */
  readonly excused?: ReadonlySet<Neighbour>;
  /** With its guards at their loosest, the protocol is seen to do something that it does not do with these. */
  readonly starves?: boolean;
  /** Tries to show that no guards which see only as much allow these steps and more. */
  isMaximal?(): boolean;
}

/** To look further, an answer must have this many times the steps. */
const WIDENING_GAIN = 1.25;
/** And this many, to be larger for the sake of what more it does. */
const FEEDING_GAIN = 1.5;
/** With other updates, the guards must let this much more through. */
const SHARE_GAIN = 1.1;
/**
 * A neighbour that only answers with under this share of the steps can pass is taken to be outside the protocol's
 * assumptions. That is far likelier where numbers such as N and F must agree.
 */
const LEAST_SHARE_KEPT = { doubtful: 0.5, otherwise: 0.05 };

export function assess(completion: Accepted, sketch: Sketch, graph: OpenGraph, seen: Walk): Assessed {
  const features = featuresOf(graph, seen, sketch);
  const written = sketch.syntaxOf(completion.terms);
  const horizon = Math.max(...written.map((it, hole) => sketch.holes[hole].derived?.horizonOf(it) ?? Horizon.own));
  const names = new Set(written.flatMap(wordsIn));
  const unused = new Set(sketch.holes.flatMap(({ derived }) => [...(derived?.vocabulary.unused ?? [])]));
  const kinds = [...seen.kinds].map((kind) => graph.kinds[kind]);
  const changes = (hole: number) =>
    kinds.some(({ action, changed }) => {
      const { updates } = sketch.holes[hole];
      return (
        factsOf(action.expr).holes.has(hole) && changed.some((index) => hasBit(updates, graph.model.variables[index]))
      );
    });
  const odd = written.filter(
    (it, hole) => completion.terms[hole].operands.length > 0 && sketch.holes[hole].derived?.vocabulary.isOdd(it, hole),
  );
  const inert = [...sketch.holes.keys()].filter((hole) => isLoneUpdate(hole, sketch) && !changes(hole)).length;
  const onlyEnables = sketch.holes.every((_, hole) => isConjunct(hole, graph.model));
  const left = [...unused].filter((name) => !names.has(name)).length;
  return {
    completion,
    horizon,
    features,
    steps: seen.steps,
    onlyEnables,
    flaws: inert + odd.length,
    unused: left,
    neighbours: [],
  };
}

/** Where an action has a hole for each of several variables, some are meant to stay, so to change those is no merit. */
export function featuresOf(graph: OpenGraph, { states, kinds }: Walk, sketch: Sketch): Set<string> {
  const features = new BehaviourFeatures(graph.group);
  const { variables } = graph.model;
  features.addStates(graph.store, states, variables.length);
  for (const { action, changed } of [...kinds].map((kind) => graph.kinds[kind])) {
    const open = [...factsOf(action.expr).holes].filter((hole) => !isLoneUpdate(hole, sketch));
    const isOpen = (index: number) => open.some((hole) => hasBit(sketch.holes[hole].updates, variables[index]));
    features.addStep({ action, changed: changed.filter((index) => !isOpen(index)) });
  }
  return features.all;
}

function isLoneUpdate(hole: number, { holes }: Sketch): boolean {
  const { action, updates } = holes[hole];
  return updates !== 0n && holes.every((it) => it.action !== action || it.updates === 0n || it.updates === updates);
}

export function failuresOf({ neighbours, excused }: Assessed): NeighbourVerdict[] {
  return neighbours.filter(({ neighbour, constraint }) => constraint !== undefined && !excused?.has(neighbour));
}

/** Whether an answer gives up too much of another, as it may to pass a neighbour that `isDoubtful`. */
export function isStunted(answer: Assessed, other: Assessed, isDoubtful = true): boolean {
  const share = LEAST_SHARE_KEPT[isDoubtful ? "doubtful" : "otherwise"];
  return answer.completion.idle.length > other.completion.idle.length || answer.steps < share * other.steps;
}

/** Whether `answer` is better than `other`, which was found first or looks less far. */
export function outdoes(answer: Assessed, other: Assessed): boolean {
  const flaws = [answer, other].map((it) => [it.completion.idle.length, it.flaws]);
  const decisive = flaws[0].findIndex((count, i) => count !== flaws[1][i]);
  const isWider = answer.horizon > other.horizon;
  // To read a ghost or a bound is worse than anything but an action that does nothing.
  if (isWider && answer.horizon === Horizon.all) return decisive === 0 && flaws[0][0] < flaws[1][0];
  if (decisive >= 0) return flaws[0][decisive] < flaws[1][decisive];
  const [failed, otherFailed] = [answer, other].map((it) => failuresOf(it).length > 0);
  const isDoubtful = [answer, other].flatMap(failuresOf).every(({ neighbour }) => neighbour.isDoubtful);
  if (failed !== otherFailed)
    return otherFailed ? !isStunted(answer, other, isDoubtful) : isStunted(other, answer, isDoubtful);
  const [own, others] = [answer, other].map(({ features }) =>
    answer.onlyEnables ? features : withoutCounting(features),
  );
  const feeds = isStrictSubset(others, own);
  if (isWider) return (feeds || answer.unused < other.unused) && answer.steps >= WIDENING_GAIN * other.steps;
  const isLarger = totalSize(answer.completion) > totalSize(other.completion);
  if (feeds && answer.steps >= (isLarger ? FEEDING_GAIN : 1) * other.steps) return true;
  if (isStrictSubset(own, others)) return false;
  if (answer.share !== undefined && answer.share >= SHARE_GAIN * (other.share ?? 0)) return true;
  if (answer.onlyEnables && other.share === undefined && answer.steps >= SHARE_GAIN * other.steps) return true;
  return answer.unused < other.unused && (answer.share ?? 1) >= (other.share ?? 0) && answer.steps >= other.steps;
}
