/** The page of `bench`. */
import {
  type BenchResult,
  type BenchRow,
  benchCells,
  benchHead,
  isAnswered,
  PAPER_NOTE,
  totalCells,
} from "../bench.js";
import { counted, grouped } from "../text.js";
import { badge, type Story, section, table } from "./blocks.js";
import { diagnosticView } from "./evidence.js";
import { type Content, html } from "./markup.js";

/** A logarithm needs a time above 0. */
const LEAST_SECONDS = 0.001;

export function benchStory({ status, problems, totals, diagnostics }: BenchResult): Story {
  const answered = totals.solved + totals.unrealizable;
  const rows = problems.map((row) => [
    row.name,
    badge(isAnswered(row) ? "good" : row.status === "limit" ? "unsure" : "bad", row.status),
    ...benchCells(row, totals),
  ]);
  const cutShort = status === "limit" && answered === totals.problems;
  return {
    tone: status === "solved" ? "good" : status === "limit" ? "unsure" : "bad",
    headline: `${answered} of ${counted(totals.problems, "problem")} answered.`,
    summary: cutShort && "The run was interrupted before the other problems.",
    figures: [
      ["Solved", grouped(totals.solved)],
      ["Proved unrealizable", grouped(totals.unrealizable)],
      ["Time", `${totals.seconds.toFixed(2)} s`],
      ["Peak memory", `${grouped(totals.peakMegabytes ?? 0)} MB`],
    ],
    sections: [
      section("Seconds, on a logarithmic scale", problems.length > 0 && plot(problems), totals.published && PAPER_NOTE),
      section("Figures", table(benchHead(totals), [...rows, totalCells(totals)], 2)),
      section(
        "Errors",
        diagnostics.map((diagnostic) => diagnosticView(diagnostic, "error")),
      ),
    ],
  };
}

/** Each row is a drawing of its own, placed in percent, so that the text keeps its size at any width. */
function plot(rows: readonly BenchRow[]): Content {
  const power = (seconds: number) => Math.log10(Math.max(seconds, LEAST_SECONDS));
  const powers = rows.flatMap(({ seconds, published }) => [seconds, published?.seconds ?? seconds]).map(power);
  const low = Math.floor(Math.min(...powers));
  const decades = Math.max(1, Math.ceil(Math.max(...powers)) - low);
  const x = (seconds: number) => `${((100 * (power(seconds) - low)) / decades).toFixed(2)}%`;
  const ticks = Array.from({ length: decades + 1 }, (_, i) => Number(`1e${low + i}`));
  const grid = ticks.map((tick) => html`<line class="grid" x1="${x(tick)}" x2="${x(tick)}" y2="100%"/>`);
  const dot = (who: string, seconds: number, finished: boolean) =>
    html`<circle class="${who}${!finished && " open"}" cx="${x(seconds)}" cy="50%" r="5"/>`;

  const lines = rows.map((row) => {
    const { name, seconds, published: paper } = row;
    const ours = `Scythe ${seconds.toFixed(2)} s${isAnswered(row) ? "" : ` (${row.status})`}`;
    const times = paper ? `${ours}, the paper ${paper.solved ? "" : "over "}${paper.seconds} s` : ours;
    const link = paper && html`<line class="link" x1="${x(seconds)}" x2="${x(paper.seconds)}" y1="50%" y2="50%"/>`;
    return html`<span>${name}</span><svg role="img"><title>${times}</title>
      ${grid}${link}${paper && dot("paper", paper.seconds, paper.solved)}${dot("ours", seconds, isAnswered(row))}
    </svg>`;
  });
  const labels = ticks.map(
    (tick) => html`<text x="${x(tick)}" y="70%">${tick < 1000 ? tick : `${tick / 1000}k`}</text>`,
  );
  return html`<figure class="card plot">
    <figcaption>
      <span class="ours">Scythe</span>
      ${rows.some((row) => row.published) && html`<span class="paper">The paper</span>`}
      <span class="open">No answer</span>
    </figcaption>
    ${lines}<span>seconds</span><svg aria-hidden="true">${labels}</svg>
  </figure>`;
}
