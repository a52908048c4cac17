/** The document of `prove`, which `synth --prove` and `repair --prove` end with too. */
import type { ProofAnswer, Proved, Unproved } from "../../results/proof.js";
import { type Blocks, faint, line, lines, noted, section, traced, verdict } from "../document.js";
import { counted, listOf } from "../text.js";
import { effort, verified, violationText } from "./evidence.js";

const listed = (texts: readonly string[]) => texts.map((code) => line("  ", { code }));

export function proofDocument(answer: ProofAnswer): Blocks {
  const { leftOut, verifiedBy, stats } = answer;
  const ending = lines(
    line(
      leftOut.length > 0 ? `Left out: ${listOf(leftOut, "and")}. ` : "",
      "Liveness and deadlock are never part of a proof.",
    ),
    verified("Checked", verifiedBy),
    effort(stats),
  );
  if (answer.status === "unknown") return [unprovedDocument(answer), ending];
  if (answer.status !== "violated") return [provedDocument(answer), ending];
  const { violation, constants, trace } = answer;
  const instance = constants.length > 0 && [line("The instance:"), listed(constants)];
  return [
    section("Counterexample", [
      lines(verdict("bad", violationText(violation)), noted(violation.detail, "note")),
      lines(instance),
      traced(trace),
    ]),
    ending,
  ];
}

function provedDocument({ invariants, sets, lemmas, premises, conditions, queries }: Proved): Blocks {
  const sorts =
    sets.length > 0
      ? ` for every finite, non-empty ${listOf(sets, "and")}${sets.length > 1 ? " that are disjoint" : ""}`
      : " in every reachable state";
  const claim = `${listOf(invariants, "and")} ${invariants.length > 1 ? "hold" : "holds"}${sorts}`;
  const texts = Object.fromEntries(lemmas.map((text, i) => [`Lemma${i + 1}`, text]));
  return [
    conditions
      ? lines(
          verdict("unsure", "Proved on a condition:", `${claim}, if`),
          listed(conditions),
          line("That is true in the cfg, and the spec does not ASSUME it."),
        )
      : verdict("good", "Proved:", `${claim}.`),
    section(
      "Lemmas",
      lemmas.length === 0
        ? line("It is inductive as it stands.")
        : lines(line(`It is inductive with ${counted(lemmas.length, "lemma")}:`), { kind: "definitions", texts }),
    ),
    premises.length > 0 && section("Premises", lines(line("The premises:"), listed(premises))),
    faint(`Z3 confirmed it in ${queries === 1 ? "1 query" : `${queries} queries`}.`),
  ];
}

function unprovedDocument({ reason, lemma, action, state = [] }: Unproved): Blocks {
  const step =
    lemma === undefined
      ? [{ code: action ?? "" }, " has a value"]
      : action === "Init"
        ? [{ code: lemma }, " holds at the start"]
        : [{ code: action ?? "" }, " keeps ", { code: lemma }];
  const why = {
    induction: [
      "It is not shown that ",
      step,
      ". No lemma was found that excludes this state, which need not be reachable:",
    ],
    unconfirmed: ["On small instances ", step, ", but Z3 did not confirm that for all."],
    reached: [
      { code: lemma ?? "" },
      " seems false in this state of a small instance, for which no cfg was found. An ASSUME may be missing:",
    ],
    size: ["No small instance could be searched: each is too large, or the assumptions leave it no initial state."],
  }[reason];
  return [
    verdict("unsure", "Not proved,", "and no violation was found on other instances."),
    section("Where induction failed", lines(line(why), listed(state))),
  ];
}
