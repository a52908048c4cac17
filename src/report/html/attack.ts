/** The page of `faults`. */
import type { AttackAnswer, MatrixCell } from "../../results/attack.js";
import { badge, code, fold, type Story, section, table } from "./blocks.js";
import { checkStory, claimName } from "./check.js";
import { diagnosticView, evidenceSections, lengthOf } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { stepper } from "./trace.js";

type Attacker = NonNullable<AttackAnswer["attacker"]>;

export function attackStory(answer: AttackAnswer): Story {
  const { attacker, matrix, undecided = [] } = answer;
  const story = checkStory(answer);
  if (attacker === undefined) return { ...story, summary: "The spec fails with no attacker." };
  const scope = scopeOf(attacker, matrix !== undefined);
  const found = answer.status === "violated";
  const headline = found ? "Attack found." : "No attack.";
  if (matrix === undefined) return { ...story, headline, summary: [found && `${story.headline} `, scope] };
  const legend = "Each cell has the least limit with which that fault alone breaks the claim.";
  const isInMatrix = matrix.some((cell) => cell.trace !== undefined);
  const sections = [
    section("Claims against faults", matrixView(answer, attacker), legend),
    isInMatrix ? evidenceSections(answer, "What was checked") : story.sections,
  ];
  return { ...story, tone: !found && undecided.length > 0 ? "unsure" : story.tone, headline, summary: scope, sections };
}

function scopeOf({ faults, limit, asTofu, targets = [] }: Attacker, oneByOne: boolean): Content {
  const channels = targets.map(({ name, kind, capacity }, i) => [
    i > 0 && ", ",
    html`${code(name)} (a ${kind}${capacity !== undefined && ` of capacity ${capacity}`})`,
  ]);
  const deeds = new Intl.ListFormat("en-GB", { type: oneByOne ? "disjunction" : "conjunction" }).format(faults);
  const bound = `${oneByOne ? "up to" : "with"} limit ${limit}${asTofu ? ", as Tofu does it" : ""}`;
  return html`The attacker may ${deeds} messages on ${channels}, ${bound}.`;
}

function matrixView({ matrix = [], undecided = [], unfinished = [] }: AttackAnswer, attacker: Attacker): Content {
  const [faults, most] = [[...new Set([...attacker.faults, ...unfinished])], attacker.limit];
  const cells = [...matrix, ...undecided];
  const keyOf = ({ kind, name }: MatrixCell) => `${kind} ${name}`;
  const verdictOf = (i: number) => {
    if (i < 0) return badge("unsure", "not finished");
    if (i >= matrix.length) return badge("unsure", "no verdict", `attack-${i}`);
    const { limit, trace } = matrix[i];
    if (limit === undefined) return badge("good", `holds up to ${most}`);
    return badge("bad", `broken at ${limit}`, trace && `attack-${i}`);
  };
  const rows = [...new Map(cells.map((cell) => [keyOf(cell), cell]))].map(([key, claim]) => [
    claimName(claim),
    ...faults.map((fault) => verdictOf(cells.findIndex((cell) => cell.fault === fault && keyOf(cell) === key))),
  ]);
  const foldOf = (i: number, note: string, body: Content) => {
    const { fault, limit } = cells[i];
    return fold(
      html`${claimName(cells[i])} under ${fault} <small>limit ${limit}, ${note}</small>`,
      body,
      `attack-${i}`,
    );
  };
  const failure = html`<p class="lead">The attacker first makes an Assert or an expression of the spec fail.</p>`;
  return [
    table(["Claim", ...faults], rows),
    ...matrix.map(({ trace }, i) => trace && foldOf(i, lengthOf(trace), stepper(trace))),
    ...undecided.map(({ cause }, i) =>
      foldOf(matrix.length + i, "no verdict", [failure, diagnosticView(cause, "note")]),
    ),
  ];
}
