/** The answer of `synth`, for people to read. */
import { formatEffort, formatVerification } from "./answers.js";
import { formatViolation } from "./counterexample.js";
import type { SynthesisAnswer } from "./results.js";
import { type Colors, paragraphs, printable } from "./text.js";

export function formatSynthesis(answer: SynthesisAnswer, colors: Colors): string {
  const effort = colors.dim(formatEffort(answer.stats));
  if (answer.status === "solved") {
    const holes = Object.entries(answer.holes).map(([name, expression]) => {
      const text = printable(expression.replace(/\r\n?/g, "\n")).replaceAll("\n", `\n${" ".repeat(name.length + 6)}`);
      return `  ${colors.bold(printable(name))} == ${text}`;
    });
    const checks = answer.verifiedBy.map((verification) => formatVerification("Verified", verification));
    const caveat = answer.least ? [] : ["This completion is not known to be the smallest."];
    const summary = [...checks, ...caveat, effort].join("\n");
    return paragraphs(colors.bold(colors.green("Solved.")), holes.join("\n"), summary);
  }
  const { regardless } = answer;
  const reason = regardless
    ? `whatever fills the holes, ${printable(regardless.config)} fails as follows.`
    : "no expressions of the holes' grammars make the spec pass.";
  return paragraphs(
    `${colors.bold(colors.red("Unrealizable:"))} ${reason}`,
    regardless && formatViolation(regardless.violation, regardless.trace, colors),
    effort,
  );
}
