/** What the documents of all commands have: violations, instances that were checked, and effort. */

import { basename } from "node:path";
import type {
  Counterexample,
  FailedEvaluation,
  ItfTrace,
  Refutations,
  ReportedViolation,
  SearchStats,
  Usage,
  Verification,
} from "../../results/results.js";
import type { ShownReason } from "../document.js";
import {
  atTerminal,
  type Blocks,
  faint,
  folded,
  type Inline,
  line,
  lines,
  noted,
  onPage,
  section,
  traced,
} from "../document.js";
import { counted, listOf } from "../text.js";

export function violationText({ kind, name }: ReportedViolation): string {
  const named = (noun: string) => (name === undefined ? noun : `${noun} ${name}`);
  return {
    invariant: `${named("Invariant")} is violated.`,
    property: `${named("Property")} is violated.`,
    postcondition: `${named("Postcondition")} is false.`,
    assumption: `${named("Assumption")} is false.`,
    assert: "An Assert failed.",
    deadlock: "Deadlock: no action is enabled in the last state.",
    reach: `No reachable state satisfies ${name}.`,
    possible: `The run ${name} is not possible.`,
    never: `The run ${name} is possible.`,
  }[kind];
}

/** An expression that is longer than this is shown without its end. */
const MAX_EXPRESSION = 100;
const MAX_STARVED = 6;

/** Where the claim is false, why, and for a lasso which fairness is missing. */
export function explanation(violation: ReportedViolation | undefined): Blocks {
  const { detail, because = [], starved } = violation ?? {};
  const listed = (fairness: string) => {
    const actions = [...new Set(starved?.filter((it) => it.fairness === fairness).map(({ action }) => action))];
    const rest = actions.length - MAX_STARVED;
    return listOf(rest > 1 ? [...actions.slice(0, MAX_STARVED), `${rest} more`] : actions, "and");
  };
  const [weak, strong] = [listed("weak"), listed("strong")];
  const reasons = because.flatMap(({ expression, value, note, bindings, depth, file, line }, i): ShownReason[] => {
    const outer = because.slice(0, i).findLast((it) => it.depth < depth);
    const bound = Object.entries(bindings).filter(([name, text]) => outer?.bindings[name] !== text);
    if (expression === value || (bindings[expression] === value && bound.length === 0)) return [];
    const shown = expression.length > MAX_EXPRESSION ? `${expression.slice(0, MAX_EXPRESSION)} ...` : expression;
    const place = outer?.file === file && outer.line === line ? "" : `${basename(file)}:${line}`;
    return [
      { expression: shown, value, note, indent: depth, bound: bound.map((it) => it.join(" = ")).join(", "), place },
    ];
  });
  return lines(
    noted(detail, "note"),
    because.length > 1 || because[0]?.note ? [line("Why:"), { kind: "reasons", reasons }] : [],
    weak !== "" &&
      line(
        "Enabled all through the loop, and never taken: ",
        { code: weak },
        ". Weak fairness (WF) would rule this loop out.",
      ),
    strong !== "" &&
      line(
        "Enabled now and then in the loop, and never taken: ",
        { code: strong },
        ". Only strong fairness (SF) would rule this loop out.",
      ),
    starved?.length === 0 && line("No fairness would rule this out: the loop leaves no enabled action untaken."),
  );
}

export function alarm(text: string): Inline {
  return { badge: text, tone: "bad" };
}

export function stepCount({ states, loop }: ItfTrace): string {
  return counted(Math.max(0, states.length - 1), "step") + (loop === undefined ? "" : " and a loop");
}

/** What went wrong, and the behaviour that shows it. */
export function wrongness(wrong: Counterexample | FailedEvaluation, isBrief = false): Blocks {
  const cause =
    "violation" in wrong
      ? [
          line(alarm(violationText(wrong.violation))),
          isBrief ? noted(wrong.violation.detail, "note") : explanation(wrong.violation),
        ]
      : noted(wrong.diagnostic, "error");
  const trace = traced(wrong.trace, isBrief);
  if (isBrief) return lines(cause, trace);
  return [lines(cause), "violation" in wrong ? trace : trace && lines(line("The behaviour up to the error:"), trace)];
}

export function refutations({ counterexamples = [], failures = [] }: Partial<Refutations>): Blocks {
  return [...counterexamples, ...failures].map((wrong, i) => {
    const fault = "violation" in wrong ? violationText(wrong.violation) : "An expression has no value.";
    const summary = [`${i + 1}. On ${wrong.config}: ${fault}`, wrong.candidate && " For example with"];
    return folded(summary, [wrong.candidate && { kind: "definitions", texts: wrong.candidate }, wrongness(wrong)]);
  });
}

export function searchSection(answer: Partial<Refutations>): Blocks {
  const note = "Each ruled out the candidate shown with it, and every other that goes wrong in the same way.";
  return onPage(section("Counterexamples that drove the search", refutations(answer), note));
}

export function verified(verb: "Checked" | "Verified" | "Confirmed", verifiedBy: readonly Verification[]): Blocks {
  const scope = "The result covers these instances, and is no proof for other constants.";
  return (
    verifiedBy.length > 0 &&
    section(`What was ${verb.toLowerCase()}`, { kind: "verifications", verb, verifiedBy }, scope)
  );
}

export function effortText({ generated, modelChecked, postponed, seconds }: SearchStats): string {
  const undecided = postponed > 0 ? ` (${postponed} undecided)` : "";
  const checked = `${counted(modelChecked, "candidate")} model checked${undecided}`;
  return `${counted(generated, "expression")} generated, ${checked}, ${seconds.toFixed(2)} s`;
}

/** A page has these figures in its header. */
export function effort(stats: Usage | SearchStats): Blocks {
  return atTerminal(faint("generated" in stats ? effortText(stats) : `${stats.seconds.toFixed(2)} s`));
}
