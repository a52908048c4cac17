/** The documents of `check` and `faults`. */

import type { AttackAnswer, AttackedChannel, MatrixCell } from "../../results/attack.js";
import type { CheckAnswer, ClaimVerdict, Witness } from "../../results/results.js";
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
  verdict,
} from "../document.js";
import { counted, listOf } from "../text.js";
import { alarm, effort, stepCount, verified, violationText } from "./evidence.js";

type Attacker = NonNullable<AttackAnswer["attacker"]>;

export function checkDocument(answer: CheckAnswer): Blocks {
  const { witnesses = [], claims = [] } = answer;
  const opening = [section("Claims", claimsTable(answer)), witnesses.map(witnessSection)];
  const ending = [verified("Checked", answer.verifiedBy), effort(answer.stats)];
  if (answer.status === "ok") return [opening, lines(verdict("good", "No violation."), ending)];
  const { violation, trace } = answer;
  const others = claims.map(
    (claim, i) => isOther(claim, answer) && folded(alarm(violationText(claim)), traced(claim.trace), `claim-${i}`),
  );
  const missed =
    violation.kind === "reach" ? witnesses.filter((it) => !it.trace && it.predicate !== violation.name) : [];
  const stops = violation.kind === "deadlock" || claims.some(({ kind, holds }) => kind === "deadlock" && !holds);
  return [
    opening,
    section(
      "Counterexample",
      [lines(verdict("bad", violationText(violation)), noted(violation.detail, "note")), traced(trace)],
      trace && `It has ${stepCount(trace)}.`,
    ),
    missed.map(({ predicate }) => line(alarm(violationText({ kind: "reach", name: predicate })))),
    section("Other violations", others),
    stops && faint("If the protocol is meant to stop, add CHECK_DEADLOCK FALSE to the cfg."),
    lines(ending),
  ];
}

/** Whether it is violated, and is not the claim of the answer's own counterexample. */
function isOther(claim: ClaimVerdict, answer: CheckAnswer): boolean {
  if (claim.holds || answer.status === "ok") return false;
  const { kind, name } = answer.violation;
  // A PROPERTY `[]P` is violated as an invariant.
  return claim !== answer.claims?.find((it) => !it.holds && it.name === name && [it.kind, "invariant"].includes(kind));
}

function claimsTable(answer: CheckAnswer): Blocks {
  const { claims, warnings } = answer;
  if (claims === undefined) return undefined;
  const rows = claims.map((claim, i): Inline[] => {
    const { kind, name, holds, trace } = claim;
    const target = isOther(claim, answer) ? `claim-${i}` : undefined;
    const length = trace && trace.loop === undefined ? ` in ${stepCount(trace)}` : "";
    return [
      name === undefined ? "no deadlock" : `${kind.padEnd(9)} ${name}`,
      holds ? { badge: "holds", tone: "good" } : { badge: `violated${length}`, tone: "bad", target },
    ];
  });
  const held = claims.filter(({ holds }) => holds).length;
  const open = warnings.filter(({ code }) => code === "no-verdict").length;
  const tally = `${held} ${held === 1 ? "holds" : "hold"}, ${claims.length - held} violated`;
  return lines(
    { kind: "table", head: ["Claim", "Verdict"], rows },
    line(tally, open > 0 && `, ${open} without a verdict`, "."),
  );
}

function witnessSection({ predicate, trace }: Witness): Blocks {
  return trace && section("Witness", [line({ code: predicate }, ` is reached in ${stepCount(trace)}.`), traced(trace)]);
}

export function attackDocument(answer: AttackAnswer): Blocks {
  const { attacker, matrix, undecided = [], verifiedBy } = answer;
  const violation = answer.status === "violated" ? answer.violation : undefined;
  const attack =
    violation &&
    section("Counterexample", [
      lines(line(alarm(violationText(violation))), noted(violation.detail, "note")),
      traced(answer.trace),
    ]);
  const ending = lines(verified("Checked", verifiedBy), effort(answer.stats));
  if (attacker === undefined) return [verdict("bad", "The spec fails with no attacker."), attack, ending];
  const tone = violation ? "bad" : undecided.length > 0 ? "unsure" : "good";
  const headline = verdict(tone, violation ? "Attack found:" : "No attack:", scopeOf(attacker, matrix !== undefined));
  const { faults, limit } = attacker;
  const exactly = `A reorder takes exactly ${limit} messages. Without --fault, each lower limit is tried too.`;
  if (matrix === undefined)
    return [headline, attack ?? (faults.includes("reorder") && limit > 1 && line(exactly)), ending];
  const largest = `The largest of ${counted(verifiedBy.length, "check")} had ${counted(answer.distinctStates, "distinct state")}.`;
  return [
    headline,
    section("Claims against faults", matrixOf(answer, attacker)),
    onPage(matrix.every(({ trace }) => !trace) && attack, verified("Checked", verifiedBy)),
    atTerminal(lines(line(largest), effort(answer.stats))),
  ];
}

function scopeOf({ faults, limit, asTofu, targets = [] }: Attacker, oneByOne: boolean): string {
  const channel = ({ name, capacity }: AttackedChannel) =>
    name + (capacity === undefined ? "" : ` (capacity ${capacity})`);
  const [kinds, channels] = [listOf(faults, oneByOne ? "or" : "and"), listOf(targets.map(channel), "and")];
  return `${kinds} on ${channels}, ${oneByOne ? "up to" : "with"} limit ${limit}${asTofu ? ", as Tofu does it" : ""}.`;
}

function matrixOf(
  { matrix = [], undecided = [], unfinished = [] }: AttackAnswer,
  { faults: tried, limit: most }: Attacker,
): Blocks {
  const faults = [...new Set([...tried, ...unfinished])];
  const cells = [...matrix, ...undecided];
  const claimOf = ({ name }: MatrixCell) => name ?? "(no deadlock)";
  const verdictOf = (i: number): Inline => {
    if (i < 0) return { badge: "not finished", sign: "...", tone: "unsure" };
    if (i >= matrix.length) return { badge: "no verdict", sign: "?", tone: "unsure", target: `attack-${i}` };
    const { limit, trace } = matrix[i];
    if (limit === undefined) return { badge: `holds up to ${most}`, sign: "-", tone: "good" };
    return { badge: `broken at ${limit}`, sign: `${limit}`, tone: "bad", target: trace && `attack-${i}` };
  };
  const rows = [...new Set(cells.map(claimOf))].map((claim): Inline[] => [
    { code: claim },
    ...faults.map((fault) => verdictOf(cells.findIndex((cell) => cell.fault === fault && claimOf(cell) === claim))),
  ]);
  const foldOf = (i: number, body: Blocks) =>
    body &&
    folded(
      [{ code: claimOf(cells[i]) }, ` under ${cells[i].fault}, with limit ${cells[i].limit}`],
      body,
      `attack-${i}`,
    );
  const broken = matrix.find((cell) => cell.limit !== undefined);
  const failure = "the attacker first makes an Assert or an expression of the spec fail.";
  return [
    { kind: "table", head: ["", ...faults], rows, numericFrom: 1 },
    atTerminal(
      lines(
        line(`A number is the least limit that breaks the claim. With -, none up to ${most} does.`),
        undecided.length > 0 && line(`With ?, ${failure}`),
        unfinished.length > 0 &&
          line(`With ..., there is no verdict: the search under ${listOf(unfinished, "and")} did not finish.`),
        broken &&
          line(`To see an attack, name its fault and limit, such as --fault ${broken.fault} --limit ${broken.limit}.`),
      ),
    ),
    onPage(
      matrix.map(({ trace }, i) => foldOf(i, traced(trace))),
      undecided.map(({ cause }, i) =>
        foldOf(matrix.length + i, [line(`There is no verdict, as ${failure}`), noted(cause, "note")]),
      ),
    ),
  ];
}
