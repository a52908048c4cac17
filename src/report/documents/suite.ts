/** The document of several checks. */

import type { SuiteAnswer, SuiteCheck } from "../../results/suite.js";
import type { Blocks, Inline } from "../document.js";
import { atTerminal, faint, folded, lines, onPage, section, verdict } from "../document.js";
import { counted, grouped } from "../text.js";
import { effort } from "./evidence.js";
import { documentOf } from "./result.js";

export function suiteDocument({ status, checks, skipped, stats }: SuiteAnswer): Blocks {
  const nameOf = ({ config, constants }: SuiteCheck) => [config, ...constants].join("  ");
  const rows = checks.map((check, i): Inline[] => {
    const { result, expected, asExpected } = check;
    const found =
      result.status === "violated"
        ? [result.violation.kind, result.violation.name].filter(Boolean).join(" ")
        : result.status;
    const badge = asExpected
      ? `${found}${expected === "ok" ? "" : ", as expected"}`
      : `${found}${expected === "ok" ? "" : `, not ${expected}`}`;
    const tone = asExpected ? "good" : result.status === "limit" ? "unsure" : "bad";
    const figures =
      result.status === "error" ? ["", ""] : [grouped(result.distinctStates), result.stats.seconds.toFixed(2)];
    return [{ code: nameOf(check) }, { badge, tone, target: asExpected ? undefined : `check-${i}` }, ...figures];
  });
  const surprises = checks.filter((it) => !it.asExpected).length;
  const table = lines(
    { kind: "table", head: ["Model", "Verdict", "States", "Seconds"], rows, numericFrom: 2 },
    skipped.length > 0 && faint(`Left out, as sketches: ${skipped.join(", ")}`),
  );
  const details = checks.map(
    (it, i) => !it.asExpected && folded({ code: nameOf(it) }, documentOf(it.result, "check"), `check-${i}`),
  );
  const headline =
    surprises > 0
      ? `${surprises} of ${counted(checks.length, "verdict")} not as expected.`
      : status === "ok"
        ? `${counted(checks.length, "verdict")} as expected.`
        : "Stopped before the last check.";
  const summary = verdict(status === "ok" ? "good" : status === "limit" ? "unsure" : "bad", headline);
  return [
    onPage(summary, section("Checks", table), section("Not as expected", details)),
    atTerminal(details, table, lines(summary, effort(stats))),
  ];
}
