/** The plot on the page of `bench`. */
import { type BenchRow, isAnswered } from "../bench.js";
import { type Content, html } from "./markup.js";

/** A logarithm needs a time above 0. */
const LEAST_SECONDS = 0.001;

/** Each row is a drawing of its own, placed in percent, so that the text keeps its size at any width. */
export function benchPlot(rows: readonly BenchRow[]): Content {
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
