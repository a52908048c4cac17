/** The document of each kind of result. */

import type { AttackAnswer } from "../../results/attack.js";
import type { ProofAnswer, ProofResult } from "../../results/proof.js";
import type { RepairAnswer } from "../../results/repair.js";
import type {
  Failed,
  GrammarAnswer,
  Limited,
  SearchStats,
  SynthesisAnswer,
  TranslationAnswer,
  Usage,
} from "../../results/results.js";
import type { SimulationAnswer } from "../../results/simulation.js";
import { type Blocks, line, lines, noted, onPage, section, traced, verdict } from "../document.js";
import { counted } from "../text.js";
import { attackDocument } from "./attack.js";
import { checkDocument } from "./check.js";
import { effortText } from "./evidence.js";
import { stallOf } from "./intent.js";
import { proofDocument } from "./proof.js";
import { repairDocument } from "./repair.js";
import { simulationDocument } from "./simulation.js";
import { solvedDocument, unrealizableDocument } from "./synthesis.js";

export type Answer =
  AttackAnswer | SynthesisAnswer | RepairAnswer | ProofAnswer | GrammarAnswer | TranslationAnswer | SimulationAnswer;

/** What `tlc` found or installed. */
export interface ToolFacts {
  readonly status: "ok";
  readonly facts: Readonly<Record<string, string>>;
}

export type Result = Answer | Limited<Answer, Usage | SearchStats> | Failed<Answer>;

const CAUSES = { input: "Bad input.", tool: "An outside tool failed.", internal: "Scythe failed." };

/** A terminal has shown the `answer` of a limit or an error already, when it came. */
export function documentOf(result: Result | ToolFacts, command: string): Blocks {
  const earlier =
    "answer" in result &&
    result.answer &&
    onPage(section("The answer that came first", documentOf(result.answer, command)));
  if ("leftOut" in result) return proofDocument(result);
  if ("seed" in result) return simulationDocument(result);
  switch (result.status) {
    case "limit": {
      const { limit, answer, stats, distinctStates, safeSteps } = result;
      const outcome = answer
        ? "What was found so far stands, and the rest of the work did not finish."
        : "size" in stats
          ? `No answer. The search came to size ${stats.size}: ${effortText(stats)}.`
          : `No verdict after ${counted(distinctStates, "distinct state")} and ${stats.seconds.toFixed(2)} s.`;
      return [
        lines(
          verdict("unsure", "Stopped:", limit.message),
          noted(limit.detail, "note"),
          line(outcome),
          safeSteps !== undefined &&
            line(`No invariant or action property is violated within ${counted(safeSteps, "step")}.`),
        ),
        result.stall && stallOf(result.stall),
        earlier,
      ];
    }
    case "error": {
      const trace = traced(result.trace);
      const errors = result.diagnostics.map((diagnostic) => noted(diagnostic, "error"));
      return [
        onPage(verdict("bad", CAUSES[result.cause])),
        errors,
        trace && lines(line("The behaviour up to the error:"), trace),
        earlier,
      ];
    }
    case "solved":
      return [solvedDocument(result), proofSection(result.proof)];
    case "unrealizable":
      return unrealizableDocument(result);
    case "repaired":
    case "already-correct":
      return [repairDocument(result), proofSection(result.proof)];
    case "not-found":
      return repairDocument(result);
    default:
      if ("facts" in result)
        return [verdict("good", "TLC is installed."), section("Tools", { kind: "definitions", texts: result.facts })];
      if ("module" in result)
        return [
          onPage(verdict("good", "The algorithm is translated.")),
          section("Module", { kind: "file", text: result.module }),
        ];
      if (!("holesFile" in result)) return command === "faults" ? attackDocument(result) : checkDocument(result);
      return [
        onPage(verdict("good", "Every hole has a grammar.")),
        section("holes.json", { kind: "file", text: result.holesFile }),
      ];
  }
}

function proofSection(proof: ProofResult | undefined): Blocks {
  if (proof === undefined) return undefined;
  if ("leftOut" in proof) return section("Proof", proofDocument(proof));
  const why = proof.status === "limit" ? line(proof.limit.message) : proof.diagnostics.map((it) => noted(it, "note"));
  return section("Proof", lines(verdict("unsure", "This answer is not proved."), why));
}
