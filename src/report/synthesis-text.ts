/** The answer of `synth`, for people to read. */

import type {
  Counterexample,
  FailedEvaluation,
  GuardExplanation,
  Solution,
  Solved,
  SynthesisAnswer,
  Unrealizable,
} from "../results/results.js";
import { formatEffort, formatVerification } from "./answers.js";
import { formatViolation } from "./counterexample.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";
import { formatFailure } from "./unfinished.js";

export function formatSynthesis(answer: SynthesisAnswer, colors: Colors): string {
  return answer.status === "solved" ? formatSolved(answer, colors) : formatUnrealizable(answer, colors);
}

function formatSolved(answer: Solved, colors: Colors): string {
  const { solutions = [], guards } = answer;
  const effort = colors.dim(formatEffort(answer.stats));
  const ending = [...caveatsOf(answer), effort];
  const headline = colors.bold(colors.green("Solved."));
  const why = guards?.map((guard) => formatGuard(guard, colors)) ?? [];
  if (guards?.length === 0) why.push("There is no guard among the holes to explain.");
  if (solutions.length <= 1) {
    return paragraphs(headline, formatHoles(answer.holes, colors), ...why, [...checksOf(answer), ...ending].join("\n"));
  }
  const listed = solutions.map((solution, i) =>
    paragraphs(
      colors.bold(`Solution ${i + 1} (size ${solution.size})`),
      formatHoles(solution.holes, colors),
      ...(i === 0 ? why : []),
      checksOf(solution).join("\n"),
    ),
  );
  return paragraphs(headline, ...listed, ending.join("\n"));
}

function checksOf({ verifiedBy }: Pick<Solution, "verifiedBy">): string[] {
  return verifiedBy.map((verification) => formatVerification("Verified", verification));
}

function caveatsOf({ least, passedOver, solutions = [], allSolutions }: Solved): string[] {
  const subject = solutions.length > 1 ? "The first completion" : "This completion";
  const size = passedOver
    ? `A smaller completion passes too, but in it ${printable(passedOver.idleActions.join(", "))} would do nothing.`
    : `${subject} is not known to be the smallest.`;
  return [...(least ? [] : [size]), ...(allSolutions ? ["No other completion has a different state graph."] : [])];
}

function formatHoles(holes: Readonly<Record<string, string>>, colors: Colors): string {
  const lines = Object.entries(holes).map(([name, expression]) => {
    const text = printable(expression.replace(/\r\n?/g, "\n")).replaceAll("\n", `\n${" ".repeat(name.length + 6)}`);
    return `  ${colors.bold(printable(name))} == ${text}`;
  });
  return lines.join("\n");
}

function formatGuard(guard: GuardExplanation, colors: Colors): string {
  const name = colors.bold(printable(guard.hole));
  if (guard.status === "needed") {
    return `Without ${name}, on ${printable(guard.without.config)}:\n${formatWrongness(guard.without, colors)}`;
  }
  return guard.status === "not-needed"
    ? `${name} is not needed: the spec passes with TRUE in its place.`
    : `Whether ${name} is needed is not known: the check without it did not finish.`;
}

function formatWrongness(wrong: Counterexample | FailedEvaluation, colors: Colors): string {
  if ("violation" in wrong) return formatViolation(wrong.violation, wrong.trace, colors);
  return formatFailure(
    { status: "error", cause: "input", diagnostics: [wrong.diagnostic], trace: wrong.trace },
    colors,
  );
}

function formatUnrealizable(answer: Unrealizable, colors: Colors): string {
  const { regardless, derived, reach } = answer;
  const headline = colors.bold(colors.red("Unrealizable:"));
  const effort = colors.dim(formatEffort(answer.stats));
  if (regardless) {
    const reason = `whatever fills the holes, ${printable(regardless.config)} fails as follows.`;
    return paragraphs(`${headline} ${reason}`, formatWrongness(regardless, colors), effort);
  }
  const goal = reach ? ` and reach ${printable(reach.join(" and "))}` : "";
  const scope =
    derived &&
    `\nThis holds for the grammar that was derived for ${printable(derived.holes.join(", "))}, and another may do. ` +
      "`scythe grammar` prints it, to widen and give with --holes.";
  const reason = `no expressions of the holes' grammars make the spec pass${goal}.${scope ?? ""}`;
  return paragraphs(`${headline} ${reason}`, ...formatCore(answer, colors), effort);
}

function formatCore({ core, counterexamples = [], failures = [] }: Unrealizable, colors: Colors): string[] {
  if (core === undefined) return [];
  const all = [...counterexamples, ...failures];
  const lead = `Every completion goes wrong in the way of ${all.length === 1 ? "this" : "one of these"}`;
  const cases = all.map((wrong, i) => {
    const heading = colors.bold(`${i + 1}. On ${printable(wrong.config)}, for example with`);
    return `${heading}\n${formatHoles(wrong.candidate ?? {}, colors)}\n${formatWrongness(wrong, colors)}`;
  });
  return [
    `${lead} ${counted(all.length, "counterexample").replace(/^1 /, "")}.${core.minimal ? "" : " Fewer may do."}`,
    ...cases,
  ];
}
