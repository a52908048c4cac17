/** The building blocks of a page. */
import { type Content, html, type Markup } from "./markup.js";

export type Tone = "good" | "bad" | "unsure";

/** What a page says of a result. */
export interface Story {
  readonly tone: Tone;
  readonly headline: string;
  readonly summary?: Content;
  readonly figures?: readonly (readonly [label: string, value: string])[];
  readonly sections: Content;
}

/** Nothing, if the body is nothing. */
export function section(title: string, body: Content, note?: Content): Content {
  if (![body].flat().some(Boolean)) return undefined;
  return html`<section><h2>${title}</h2>${note && html`<p class="lead">${note}</p>`}${body}</section>`;
}

/** The first cell of each row heads it. Columns from `numericFrom` on are set to the right. */
export function table(head: readonly string[], rows: readonly Content[][], numericFrom = head.length): Content {
  if (rows.length === 0) return undefined;
  const align = (column: number) => column >= numericFrom && html` class="number"`;
  const cell = (content: Content, i: number) =>
    i === 0 ? html`<th scope="row">${content}</th>` : html`<td${align(i)}>${content}</td>`;
  return html`<div class="card scrolls" tabindex="0"><table>
    <thead><tr>${head.map((name, i) => html`<th scope="col"${align(i)}>${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

export function fold(summary: Content, body: Content, id?: string): Markup {
  return html`<details class="card"${id && html` id="${id}"`}><summary>${summary}</summary><div>${body}</div></details>`;
}

export function badge(tone: Tone, text: string, target?: string): Markup {
  return target === undefined
    ? html`<span class="badge ${tone}">${text}</span>`
    : html`<a class="badge ${tone}" href="#${target}">${text}</a>`;
}

export function code(text: Content): Markup {
  return html`<code>${text}</code>`;
}

/** TLA+ text by name, such as the expressions of holes. */
export function definitions(texts: Readonly<Record<string, string>>): Markup {
  const rows = Object.entries(texts).map(([name, text]) => html`<dt>${name}</dt><dd>${text}</dd>`);
  return html`<dl class="card definitions">${rows}</dl>`;
}
