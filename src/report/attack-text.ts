/** The answer of `faults`, for people to read. */

import type { AttackAnswer, AttackedChannel, MatrixCell } from "../results/attack.js";
import { formatVerification } from "./answers.js";
import { formatViolation } from "./counterexample.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";

type Attacker = NonNullable<AttackAnswer["attacker"]>;

export function formatAttack(answer: AttackAnswer, colors: Colors): string {
  const { attacker, matrix } = answer;
  const seconds = colors.dim(`${answer.stats.seconds.toFixed(2)} s`);
  const checks = answer.verifiedBy.map((verification) => formatVerification("Checked", verification));
  const summary = [...checks, seconds].join("\n");
  const alarm = (text: string) => colors.bold(colors.red(text));
  const violation = answer.status === "violated" && formatViolation(answer.violation, answer.trace, colors);
  if (attacker === undefined) return paragraphs(alarm("The spec fails with no attacker."), violation, summary);
  const headline = violation ? alarm("Attack found") : colors.bold(colors.green("No attack"));
  const scope = `${headline}: ${scopeOf(attacker, matrix !== undefined)}.`;
  if (matrix === undefined) return paragraphs(scope, violation || fewerHeld(attacker), summary);
  const largest = `The largest of ${counted(checks.length, "check")} had ${counted(answer.distinctStates, "distinct state")}.`;
  return paragraphs(
    scope,
    formatMatrix(answer, attacker, colors),
    legendOf(answer, attacker),
    `${largest}\n${seconds}`,
  );
}

function fewerHeld({ faults, limit }: Attacker): string | false {
  const note = `A reorder takes exactly ${limit} messages. Without --fault, each lower limit is tried too.`;
  return faults.includes("reorder") && limit > 1 && note;
}

function scopeOf({ faults, limit, asTofu, targets = [] }: Attacker, oneByOne: boolean): string {
  const channel = ({ name, capacity }: AttackedChannel) =>
    name + (capacity === undefined ? "" : ` (capacity ${capacity})`);
  const kinds = listOf(faults, oneByOne ? "or" : "and");
  const channels = printable(listOf(targets.map(channel), "and"));
  return `${kinds} on ${channels}, ${oneByOne ? "up to" : "with"} limit ${limit}${asTofu ? ", as Tofu does it" : ""}`;
}

function listOf(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

function formatMatrix(answer: AttackAnswer, attacker: Attacker, colors: Colors): string {
  const { matrix = [], undecided = [], unfinished = [] } = answer;
  const faults = [...new Set([...attacker.faults, ...unfinished])];
  const claimOf = ({ name }: MatrixCell) => printable(name ?? "(no deadlock)");
  const claims = [...new Set([...matrix, ...undecided].map(claimOf))];
  const width = Math.max(...claims.map((claim) => claim.length));
  const rows = claims.map((claim) => {
    const cells = faults.map((fault) => {
      const isHere = (it: MatrixCell) => it.fault === fault && claimOf(it) === claim;
      const cell = matrix.find(isHere);
      const pad = (text: string) => text.padStart(fault.length);
      if (cell === undefined) return colors.yellow(pad(undecided.some(isHere) ? "?" : "..."));
      return cell.limit === undefined ? colors.green(pad("-")) : colors.red(pad(`${cell.limit}`));
    });
    return [claim.padEnd(width), ...cells].join("  ");
  });
  return [colors.bold([" ".repeat(width), ...faults].join("  ")), ...rows].join("\n");
}

function legendOf({ matrix = [], undecided, unfinished }: AttackAnswer, { limit }: Attacker): string {
  const broken = matrix.find((cell) => cell.limit !== undefined);
  const lines = [
    `A number is the least limit that breaks the claim. With -, none up to ${limit} does.`,
    undecided && "With ?, the attacker first makes an Assert or an expression of the spec fail.",
    unfinished && `With ..., there is no verdict: the search under ${listOf(unfinished, "and")} did not finish.`,
    broken && `To see an attack, name its fault and limit, such as --fault ${broken.fault} --limit ${broken.limit}.`,
  ];
  return lines.filter(Boolean).join("\n");
}
