/** Shows what a synthesized guard is for, by checking the completion with TRUE in its place. */
import { EmbeddedVerifier } from "../../check/embedded.js";
import type { Candidate, Verdict } from "../../check/verifier.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import type { Sketch } from "../../sketch/sketch.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { TRUE } from "../../tla/values/value.js";

/** How many states a search in order may take to improve on a counterexample that was found sooner. */
const MAX_STATES_FOR_SHORTEST = 1_000_000;

export type Necessity =
  | {
      readonly status: "needed";
      readonly instance: number;
      /** The completion without the guard. */
      readonly candidate: Candidate;
      readonly verdict: Verdict;
      /** As in a refutation. */
      readonly lost?: number;
      /** No shorter trace violates safety on this instance. It is not claimed of a lasso. */
      readonly shortest: boolean;
    }
  /** "unknown": without it a check runs into its budget or a limit, and none finds anything wrong. */
  | { readonly status: "not-needed" | "unknown" };

export interface NecessityOptions {
  readonly reach: readonly Expr[];
  poll(instance: number, states: number): void;
}

export async function necessityOf(
  sketch: Sketch,
  terms: readonly Term[],
  hole: number,
  options: NecessityOptions,
): Promise<Necessity> {
  const { body } = sketch.candidate(terms, 0).fillings[hole];
  if (body.kind === "literal" && body.value === TRUE) return { status: "not-needed" };
  let status: "not-needed" | "unknown" = "not-needed";
  for (const [instance, model] of sketch.models.entries()) {
    const candidate = without(sketch.candidate(terms, instance), hole);
    const verifier = new EmbeddedVerifier(model);
    const poll = (states: number) => options.poll(instance, states);
    const reach = instance === 0 ? options.reach : [];
    const first = await withinLimits(verifier.verify(candidate, { effort: 1, reach, poll }));
    if (first === undefined || first.status === "undecided" || overflows(first)) {
      status = "unknown";
    } else if (first.status === "ok") {
      const lost = first.witnesses?.indexOf(undefined) ?? -1;
      if (lost >= 0) return { status: "needed", instance, candidate, verdict: first, lost, shortest: false };
    } else {
      const bounded = (states: number) => {
        poll(states);
        if (states > MAX_STATES_FOR_SHORTEST) throw new LimitError("states", "No shortest trace is near.");
      };
      const inOrder = await withinLimits(verifier.verify(candidate, { poll: bounded }));
      const verdict = inOrder !== undefined && inOrder.status !== "ok" && !overflows(inOrder) ? inOrder : first;
      const isExact = verdict === inOrder && verdict.warnings.every(({ code }) => code !== "trace-not-shortest");
      return { status: "needed", instance, candidate, verdict, shortest: isExact && !verdict.trace.loop };
    }
  }
  return { status };
}

/** Only for the embedded checker, which does not read the sources. */
function without(candidate: Candidate, hole: number): Candidate {
  const fillings = [...candidate.fillings];
  fillings[hole] = { ...fillings[hole], body: { kind: "literal", value: TRUE, span: fillings[hole].span } };
  return { ...candidate, fillings };
}

function overflows(verdict: Verdict): boolean {
  return verdict.status === "error" && verdict.diagnostic.code === "integer-overflow";
}

/** Nothing, if the spec without its guard is too large. A limit of the whole run is passed on. */
async function withinLimits(check: Promise<Verdict>): Promise<Verdict | undefined> {
  try {
    return await check;
  } catch (error) {
    if (error instanceof LimitError && ["states", "set-size", "recursion"].includes(error.limit)) return undefined;
    throw error;
  }
}
