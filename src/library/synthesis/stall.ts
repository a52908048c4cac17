/** Keeps what says why a search has no answer yet. The thread may be ended at any time, so it is told as it comes. */

import type { Refutation, SearchEvent } from "../../cegis/events.js";
import type { Trace } from "../../check/verifier.js";
import type { Stall } from "../../results/results.js";
import type { Sketch } from "../../sketch/sketch.js";
import type { Model } from "../../tla/model/model.js";
import type { Variable } from "../../tla/semantics/ir.js";
import { itemsOf, kindOf, SYMBOLIC } from "../../tla/values/heap.js";
import { nodeCount } from "../../tla/values/inspect.js";
import { isInteger, numberOf } from "../../tla/values/scalars.js";
import type { Value } from "../../tla/values/value.js";
import type { SynthesisOptions } from "../options.js";
import type { JobContext } from "../stages/context.js";
import { refutationsOf, textsOf } from "./counterexamples.js";

/** It is told at most once in this many seconds, or in this share of the timeout, and not before that. */
const INTERVAL = { seconds: 1, share: 0.2 };
/** A variable grows without end if it is larger in each of this many parts of a path than in the one before. */
const PARTS = 4;
const MAX_SIZE = 100_000;

export class StallWatch {
  private closest?: Refutation;
  private growing?: Stall["growing"];
  private isTold = true;
  private due: number;
  private readonly interval: number;

  constructor(
    private readonly sketch: Sketch,
    private readonly options: SynthesisOptions,
    private readonly context: JobContext,
  ) {
    this.interval = Math.min(INTERVAL.seconds, INTERVAL.share * (options.timeout ?? Infinity));
    this.due = this.interval;
  }

  /** The search must be between two candidates. */
  see(event: SearchEvent): void {
    const { sketch, closest } = this;
    if (event.kind === "refuted" && (closest === undefined || isCloser(event.refutation, closest))) {
      [this.closest, this.isTold] = [event.refutation, false];
    } else if (event.kind === "postponed" && this.growing === undefined) {
      const variable = growingIn(event.trace, sketch.models[event.instance]);
      if (variable) [this.growing, this.isTold] = [{ variable, candidate: textsOf(sketch, event.terms) }, false];
    }
    const isBetween = event.kind === "refuted" || event.kind === "postponed";
    if (isBetween && this.context.usage().seconds >= this.due) this.tell();
  }

  tell(): void {
    const { sketch, closest, growing, context } = this;
    if (this.isTold) return;
    const { counterexamples, failures = [] } = refutationsOf(
      sketch,
      closest ? [closest] : [],
      this.options.reach ?? [],
    );
    context.emit({ kind: "stall", stall: { closest: [...counterexamples, ...failures][0], growing } });
    [this.isTold, this.due] = [true, context.usage().seconds + this.interval];
  }
}

function isCloser(a: Refutation, b: Refutation): boolean {
  return a.instance === b.instance ? a.verdict.distinctStates > b.verdict.distinctStates : a.instance > b.instance;
}

function growingIn({ steps }: Trace, { variables }: Model): string | undefined {
  const marks = Array.from({ length: PARTS + 1 }, (_, i) => steps[Math.floor((i * (steps.length - 1)) / PARTS)]?.state);
  const grows = ({ index }: Variable) =>
    marks.every((state, i) => i === 0 || magnitudeOf(state[index]) > magnitudeOf(marks[i - 1][index]));
  return steps.length > 2 * PARTS ? variables.find(grows)?.name : undefined;
}

/** The number of its parts, and the size of its integers. */
function magnitudeOf(value: Value): number {
  if (isInteger(value)) return 1 + Math.abs(numberOf(value));
  const isSmall = kindOf(value) !== 0 && kindOf(value) !== SYMBOLIC && nodeCount(value, MAX_SIZE) <= MAX_SIZE;
  return isSmall ? itemsOf(value).reduce((sum, item) => sum + magnitudeOf(item), 1) : nodeCount(value, MAX_SIZE);
}
