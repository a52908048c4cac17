/** Lays the blocks of a document out as HTML. */

import { excerptOf } from "../diagnostics.js";
import type { ShownReason } from "../document.js";
import { type Block, type Blocks, blocksOf, type Inline } from "../document.js";
import { CHECKERS } from "../terminal.js";
import { grouped } from "../text.js";
import { type Content, html } from "./markup.js";
import { patchView } from "./patch.js";
import { stepper } from "./trace.js";

/** `header` is the verdict that the page has at its top, and that is left out here. */
export function blocksView(blocks: Blocks, header?: Block): Content[] {
  return blocksOf(blocks).flatMap((block) =>
    block === header ? [] : [blockView(block, header)].flat().filter(Boolean),
  );
}

function blockView(block: Block, header?: Block): Content {
  const body =
    "body" in block && !(block.kind === "only" && block.format === "terminal") ? blocksView(block.body, header) : [];
  switch (block.kind) {
    case "verdict":
      return html`<p class="line"><b>${block.headline}</b> ${inlineView(block.summary)}</p>`;
    case "text":
      return html`<p class="${block.isFaint ? "lead" : "line"}">${inlineView(block.text)}</p>`;
    case "diagnostic":
      return diagnosticView(block);
    case "reasons":
      return reasonsView(block.reasons);
    case "trace":
      return stepper(block.trace);
    case "definitions": {
      const rows = Object.entries(block.texts).map(([name, text]) => html`<dt>${name}</dt><dd>${text}</dd>`);
      return html`<dl class="card definitions">${rows}</dl>`;
    }
    case "diff":
      return patchView(block.diff, block.folder);
    case "file":
      return html`<pre class="card">${block.text}</pre>`;
    case "table":
      return tableView(block);
    case "verifications": {
      const rows = block.verifiedBy.map(
        ({ config, constants, claims, checker, distinctStates, fault, limit }): Inline[] => [
          [{ code: config }, fault && ` under ${fault}, with limit ${limit}`],
          { code: constants.join(", ") },
          claims.length > 0 ? { code: claims.join(", ") } : "none",
          CHECKERS[checker],
          grouped(distinctStates),
        ],
      );
      return tableView({
        kind: "table",
        head: ["Instance", "Constants", "Properties", "Checked by", "Distinct states"],
        rows,
        numericFrom: 4,
      });
    }
    case "section": {
      const note = block.note && html`<p class="lead">${inlineView(block.note)}</p>`;
      return body.length > 0 && html`<section><h2>${block.title}</h2>${note}${body}</section>`;
    }
    case "fold": {
      const id = block.id && html` id="${block.id}"`;
      const back = block.id && html`<a class="back" href="#to-${block.id}">Back to the table</a>`;
      return html`<details class="card"${id}><summary>${inlineView(block.summary)}</summary><div>${body}${back}</div></details>`;
    }
    default:
      return body;
  }
}

/** Each reason has the deeper ones after it as a list of its own. */
function reasonsView(reasons: readonly ShownReason[], isOutermost = true): Content {
  const starts = [...reasons.keys()].filter((i) => reasons.slice(0, i).every((it) => it.indent >= reasons[i].indent));
  const items = starts.map((start, i) => {
    const { bound, expression, value, note, place } = reasons[start];
    const inner = reasons.slice(start + 1, starts[i + 1]);
    return html`<li>${bound && html`<code class="bound">with ${bound}:</code> `}<code>${expression}</code> is <mark><code>${value}</code></mark>${note && `. ${note}`} <small>${place}</small>${inner.length > 0 && reasonsView(inner, false)}</li>`;
  });
  return html`<ul class="reasons${isOutermost && " card"}">${items}</ul>`;
}

export function inlineView(inline: Inline): Content {
  if (!inline || typeof inline === "string") return inline;
  if ("code" in inline) return html`<code>${inline.code}</code>`;
  if (!("badge" in inline)) return inline.map(inlineView);
  const { badge, tone, target } = inline;
  return target
    ? html`<a class="badge ${tone}" id="to-${target}" href="#${target}">${badge}</a>`
    : html`<span class="badge ${tone}">${badge}</span>`;
}

function tableView({ head, rows, numericFrom = head.length }: Block & { kind: "table" }): Content {
  const align = (column: number) => column >= numericFrom && html` class="number"`;
  const cell = (content: Inline, i: number) =>
    i === 0
      ? html`<th scope="row">${inlineView(content)}</th>`
      : html`<td${align(i)} data-head="${head[i]}">${inlineView(content)}</td>`;
  return html`<div class="card scrolls" tabindex="0"><table>
    <thead><tr>${head.map((name, i) => html`<th scope="col"${align(i)}>${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

function diagnosticView({ diagnostic, severity }: Block & { kind: "diagnostic" }): Content {
  const { file, line = 1, column = 1, message, excerpt, hint } = diagnostic;
  const [before, fault, after] = excerpt ? excerptOf(excerpt, column) : [];
  return html`<div class="card diagnostic ${severity}">
    <p>${message}</p>
    ${file !== undefined && html`<p class="place">${file}:${line}:${column}</p>`}
    ${excerpt && html`<pre>${before}<mark>${fault}</mark>${after}</pre>`}
    ${hint !== undefined && html`<p class="hint">${hint}</p>`}
  </div>`;
}
