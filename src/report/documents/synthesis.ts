/** The document of `synth`. */

import type { GuardExplanation, Solved, Unrealizable } from "../../results/results.js";
import { type Blocks, folded, line, lines, onPage, section, verdict } from "../document.js";
import { effort, refutations, searchSection, verified, wrongness } from "./evidence.js";
import { differenceOf, HOW_TO_CHOOSE, intentLines, rolesLine } from "./intent.js";

export function solvedDocument(answer: Solved): Blocks {
  const { solutions = [], guards, least, passedOver, allSolutions, intent, alternatives = [] } = answer;
  const why = section(
    "Why each guard is there",
    guards?.length === 0 ? line("There is no guard among the holes to explain.") : guards?.map(guardOf),
  );
  const completion = ({ holes, diff = "", diffFolder }: Pick<Solved, "holes" | "diff" | "diffFolder">): Blocks => [
    { kind: "definitions", texts: holes },
    onPage({ kind: "diff", diff, folder: diffFolder }),
  ];
  const listed = solutions.map((solution, i) =>
    folded(`Solution ${i + 1} (size ${solution.size})`, [
      completion(solution),
      differenceOf(solution.difference),
      i === 0 && why,
      verified("Verified", solution.verifiedBy),
    ]),
  );
  const isList = solutions.length > 1;
  const size = passedOver
    ? `A smaller completion passes too, but in it ${passedOver.idleActions.join(", ")} would do nothing.`
    : `${isList ? "The first completion" : "This completion"} is not known to be the smallest.`;
  return [
    verdict("good", "Solved."),
    isList
      ? [onPage(section("Completion", completion(answer))), section("All solutions", listed)]
      : [section("Completion", completion(answer)), why],
    lines(
      !isList && verified("Verified", answer.verifiedBy),
      intent && intentLines(intent),
      rolesLine(answer.roles),
      (passedOver || !(least || intent)) && line(size),
      allSolutions && line("No other completion has a different state graph."),
      effort(answer.stats),
    ),
    alternatives.length > 0 &&
      section("Other good answers", [
        alternatives.map((it) =>
          folded("This passes too:", [{ kind: "definitions", texts: it.holes }, differenceOf(it.difference)]),
        ),
        HOW_TO_CHOOSE,
      ]),
    onPage(
      passedOver && section("The completion that was passed over", { kind: "definitions", texts: passedOver.holes }),
    ),
    searchSection(answer),
  ];
}

function guardOf(guard: GuardExplanation): Blocks {
  const name = { code: guard.hole };
  if (guard.status === "needed")
    return folded(["Without ", name, `, on ${guard.without.config}:`], wrongness(guard.without));
  return guard.status === "not-needed"
    ? line(name, " is not needed: the spec passes with TRUE in its place.")
    : line("Whether ", name, " is needed is not known: the check without it did not finish.");
}

export function unrealizableDocument(answer: Unrealizable): Blocks {
  const { regardless, derived, reach, core, counterexamples = [], failures = [], stats } = answer;
  if (regardless) {
    const reason = `whatever fills the holes, ${regardless.config} fails as follows.`;
    return [
      verdict("bad", "Unrealizable:", reason),
      section("The failure that no hole has a part in", wrongness(regardless)),
      effort(stats),
    ];
  }
  const goal = reach ? ` and reach ${reach.join(" and ")}` : "";
  const scope =
    derived &&
    `\nThis holds for the grammar that was derived for ${derived.holes.join(", ")}, and another may do. ` +
      "`scythe grammar` prints it, to widen and give with --holes.";
  const count = counterexamples.length + failures.length;
  const lead = `Every completion goes wrong in the way of ${count === 1 ? "this counterexample" : `one of these ${count} counterexamples`}.`;
  return [
    verdict("bad", "Unrealizable:", [`no expressions of the holes' grammars make the spec pass${goal}.`, scope]),
    onPage(derived && section("The grammars", folded("holes.json", { kind: "file", text: derived.holesFile }))),
    core
      ? section("Why no completion is right", [line(lead, !core.minimal && " Fewer may do."), refutations(answer)])
      : searchSection(answer),
    effort(stats),
  ];
}
