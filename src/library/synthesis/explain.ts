/** Adds to an answer what the option `explain` asks for. */
import { type Core, shrinkingCores } from "../../cegis/explain/core.js";
import { type Necessity, necessityOf } from "../../cegis/explain/necessity.js";
import type { GuardExplanation, Unrealizable } from "../../results/results.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import { refutationsOf, wrongnessOf } from "./counterexamples.js";
import type { SketchSearch } from "./search.js";

/** A guard that there is no time left for is "unknown". */
export async function explainGuards(search: SketchSearch, terms: readonly Term[]): Promise<GuardExplanation[]> {
  const { sketch, reach, options, overtime } = search;
  const guards = [...sketch.holes.keys()].filter((hole) => sketch.holes[hole].kind === "pre");
  const poll = (instance: number, states: number) => search.poll({ instance, states });
  const found: Necessity[] = [];
  overtime.begin();
  await overtime.endingEarly(async () => {
    for (const hole of guards) found.push(await necessityOf(sketch, terms, hole, { reach, poll }));
  });
  return guards.map((index, i): GuardExplanation => {
    const hole = sketch.holes[index].name;
    const necessity = found[i] ?? { status: "unknown" };
    if (necessity.status !== "needed") return { hole, status: necessity.status };
    const { instance, candidate, verdict, lost = -1, shortest } = necessity;
    const without = wrongnessOf(sketch.models[instance], candidate, verdict, options.reach?.[lost]);
    return { hole, status: "needed", without, shortest };
  });
}

export async function explainUnrealizable(
  search: SketchSearch,
): Promise<Pick<Unrealizable, "counterexamples" | "failures" | "core">> {
  const { sketch, refutations, reduction, work, poll, options, overtime } = search;
  let best: Core = { refutations, minimal: false };
  overtime.begin();
  await overtime.endingEarly(() => {
    for (const core of shrinkingCores(sketch, refutations, { reduction, work, poll })) best = core;
  });
  return { ...refutationsOf(sketch, best.refutations, options.reach ?? []), core: { minimal: best.minimal } };
}
