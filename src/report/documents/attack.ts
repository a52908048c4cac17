/** The document of `faults`. */

import type { AttackAnswer, AttackedChannel, Durability, FaultKind, MatrixCell } from "../../results/attack.js";
import { isChannelFault } from "../../results/attack.js";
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
import { alarm, effort, explanation, verified, violationText } from "./evidence.js";

type Attacker = NonNullable<AttackAnswer["attacker"]>;

export function attackDocument(answer: AttackAnswer): Blocks {
  const { attacker, matrix, undecided = [], verifiedBy } = answer;
  const violation = answer.status === "violated" ? answer.violation : undefined;
  const attack =
    violation &&
    section("Counterexample", [
      lines(line(alarm(violationText(violation))), explanation(violation)),
      traced(answer.trace),
    ]);
  const ending = lines(verified("Checked", verifiedBy), effort(answer.stats));
  const stops = violation?.kind === "deadlock" && faint("If the protocol is meant to stop, use --no-deadlock.");
  if (attacker === undefined) return [verdict("bad", "The spec fails with no attacker."), attack, stops, ending];
  const assumed = assumedOf(attacker);
  if (answer.durability) return [assumed, durabilityOf(answer.durability, attacker), ending];
  const tone = violation ? "bad" : undecided.length > 0 ? "unsure" : "good";
  const headline = verdict(tone, violation ? "Attack found:" : "No attack:", scopeOf(attacker, matrix !== undefined));
  const { faults, limit } = attacker;
  const exactly = `A reorder takes exactly ${limit} messages. Without --fault, each lower limit is tried too.`;
  if (matrix === undefined)
    return [assumed, headline, attack ?? (faults.includes("reorder") && limit > 1 && line(exactly)), ending];
  const largest = `The largest of ${counted(verifiedBy.length, "check")} had ${counted(answer.distinctStates, "distinct state")}.`;
  return [
    assumed,
    headline,
    section("Claims against faults", matrixOf(answer, attacker)),
    onPage(matrix.every(({ trace }) => !trace) && attack, verified("Checked", verifiedBy)),
    atTerminal(lines(line(largest), effort(answer.stats))),
  ];
}

function assumedOf({ processes, targets = [], volatile, unowned = [] }: Attacker): Blocks {
  if (processes === undefined) return undefined;
  const described = processes.map(({ set, members, variables }) =>
    line(
      "  ",
      { code: set === undefined ? members[0] : `${set} = {${members.join(", ")}}` },
      variables.length > 0 && `, with ${listOf(variables, "and")}`,
    ),
  );
  const isAll = volatile?.length === processes.flatMap(({ variables }) => variables).length;
  return section(
    "What was assumed",
    lines(
      line("The processes are taken to be:"),
      described,
      unowned.length > 0 && line(`Of no process, and never lost: ${listOf(unowned, "and")}.`),
      targets.length > 0 &&
        line(
          `The channels are taken to be ${listOf(
            targets.map(({ name, kind }) => `${name} (a ${kind})`),
            "and",
          )}.`,
        ),
      volatile &&
        line(
          isAll
            ? "A restart loses all of a process's variables. To find what must be on disk, use --fault restart alone."
            : `A restart loses ${listOf(volatile, "and")}.`,
        ),
    ),
  );
}

function durabilityOf(
  { volatile: [first, ...others], durable, exhaustive }: Durability,
  { faults, nodeLimit = 1 }: Attacker,
): Blocks {
  const names = durable.map(({ variable }) => variable);
  const more = faults.filter((it) => it !== "restart");
  const scope = `This is for up to ${counted(nodeLimit, "restart")}${more.length > 0 ? `, with ${listOf(more, "and")}` : ""}.`;
  const harms = durable.map(({ variable, violation, cause, trace }) =>
    folded(
      [
        "If ",
        { code: variable },
        ` is lost${first.length > 0 ? " too" : ""}: `,
        alarm(violation ? violationText(violation) : "An expression has no value."),
      ],
      [
        atTerminal(noted(cause, "note"), traced(trace, true)),
        onPage(noted(cause, "note"), explanation(violation), traced(trace)),
      ],
    ),
  );
  return [
    lines(
      names.length === 0
        ? verdict("good", "No variable of a process need be on disk.")
        : verdict("bad", "Must be on disk:", `${listOf(names, "and")}.`),
      first.length > 0 && line(`Can be lost: ${listOf(first, "and")}.`),
      others.map((it) =>
        line(
          `Or instead, keep ${listOf(
            [...names, ...first].filter((name) => !it.includes(name)),
            "and",
          )} on disk, and lose ${listOf(it, "and")}.`,
        ),
      ),
      faint(exhaustive ? scope : `${scope} Not every set of variables was tried, so a larger one may be safe to lose.`),
    ),
    section("What each loss does", harms),
  ];
}

function scopeOf({ faults, limit, nodeLimit, asTofu, only, targets = [] }: Attacker, oneByOne: boolean): string {
  const channel = ({ name, capacity }: AttackedChannel) =>
    name + (capacity === undefined ? "" : ` (capacity ${capacity})`);
  const [ofChannels, ofNodes] = [faults.filter(isChannelFault), faults.filter((it) => !isChannelFault(it))];
  const conjunction = oneByOne ? "or" : "and";
  const limited = (most = limit) => `, ${oneByOne ? "up to" : "with"} limit ${most}`;
  const where = `${listOf(targets.map(channel), "and")}${only === undefined ? "" : ` where ${only}`}`;
  const parts = [
    ofNodes.length > 0 &&
      listOf(ofNodes, conjunction) + (ofChannels.length > 0 && nodeLimit === limit ? "" : limited(nodeLimit)),
    ofChannels.length > 0 && `${listOf(ofChannels, conjunction)} on ${where}${limited()}`,
  ];
  return `${parts.filter(Boolean).join(`; ${conjunction} `)}${asTofu ? ", as Tofu does it" : ""}.`;
}

function matrixOf(
  { matrix = [], undecided = [], unfinished = [], survived = [] }: AttackAnswer,
  { faults: tried, limit: most, volatile }: Attacker,
): Blocks {
  const faults = [...new Set([...tried, ...unfinished])];
  const cells = [...matrix, ...undecided];
  const claimOf = ({ name }: MatrixCell) => name ?? "(no deadlock)";
  const verdictOf = (claim: string, fault: FaultKind): Inline => {
    const isIt = (cell: MatrixCell) => cell.fault === fault && claimOf(cell) === claim;
    const [i, known] = [cells.findIndex(isIt), survived.find(isIt)?.limit];
    if (i < 0 && known) return { badge: `holds at ${known}, and then not finished`, sign: `>${known}`, tone: "unsure" };
    if (i < 0) return { badge: "not finished", sign: "...", tone: "unsure" };
    if (i >= matrix.length) return { badge: "no verdict", sign: "?", tone: "unsure", target: `attack-${i}` };
    const { limit, trace } = matrix[i];
    if (limit === undefined) return { badge: `holds up to ${most}`, sign: "-", tone: "good" };
    return { badge: `broken at ${limit}`, sign: `${limit}`, tone: "bad", target: trace && `attack-${i}` };
  };
  const rows = [...new Set([...cells, ...survived].map(claimOf))].map((claim): Inline[] => [
    { code: claim },
    ...faults.map((fault) => verdictOf(claim, fault)),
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
        survived.length > 0 && line("With >N, the claim holds up to N, and there is no verdict beyond."),
        broken &&
          line(
            `To see an attack, name its fault and limit, such as --fault ${broken.fault} --limit ${broken.limit}${broken.fault === "restart" ? ` --volatile ${volatile?.join(" ")}` : ""}.`,
          ),
      ),
    ),
    onPage(
      matrix.map(({ trace, violation }, i) => foldOf(i, trace && [explanation(violation), traced(trace)])),
      undecided.map(({ cause }, i) =>
        foldOf(matrix.length + i, [line(`There is no verdict, as ${failure}`), noted(cause, "note")]),
      ),
    ),
  ];
}
