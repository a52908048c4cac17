import { InputError } from "../../diagnostic.js";
import { type JustificationContext, type ProofContext, QedStepContext, StepContext } from "../generated/TlaParser.js";
import { firstToken } from "./contexts.js";
import type { Token } from "./tokens.js";

/** Checks that the steps of a proof nest by their levels, and that each level ends with one QED. */
export function checkProofLevels(proof: ProofContext): void {
  const open: { level: number; ended: boolean; first: Token }[] = [];
  let previous: JustificationContext | null = proof.justification();
  for (const step of proof.children) {
    if (!(step instanceof StepContext || step instanceof QedStepContext)) continue;
    const token = firstToken(step);
    const mark = token.text.slice(1, token.text.indexOf(">"));
    const current = open.at(-1)?.level ?? -1;
    const deeper = open.length === 0 || mark === "+" || Number(mark) > current;
    if (deeper || awaitsSteps(previous)) {
      const level = mark === "+" || mark === "*" ? current + 1 : Number(mark);
      if (!previous || isLeaf(previous) || level <= current) throw misplaced(token);
      open.push({ level, ended: false, first: token });
    } else {
      while (open.at(-1)?.ended) open.pop();
      if (open.length === 0 || (mark !== "*" && Number(mark) !== open[open.length - 1].level)) throw misplaced(token);
    }
    open[open.length - 1].ended = step instanceof QedStepContext;
    previous = step.justification();
  }
  const unfinished = previous && awaitsSteps(previous) ? firstToken(previous) : open.find(({ ended }) => !ended)?.first;
  if (unfinished) throw new InputError("syntax", "This proof has no QED step.", unfinished, "End it with one.");
}

function isLeaf(justification: JustificationContext): boolean {
  return justification.BY() !== null || justification.OBVIOUS() !== null;
}

function awaitsSteps(justification: JustificationContext | null): boolean {
  return justification !== null && justification.PROOF() !== null && !isLeaf(justification);
}

function misplaced(step: Token): InputError {
  const hint = "The steps of one proof have one level, and the last of them is its only QED.";
  return new InputError("syntax", `The step ${step.text} has a level that does not fit here.`, step, hint);
}
