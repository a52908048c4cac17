/** A unified diff as a table, with the words that differ marked. */
import { diffWordsWithSpace, parsePatch, type StructuredPatchHunk } from "diff";
import { type Content, html } from "./markup.js";

/** Lines that differ in more words than this are shown without marks, as finding them is quadratic. */
const MAX_WORD_EDITS = 200;

/** `folder` is where the paths of the diff start, if not in the working folder. */
export function patchView(diff: string, folder?: string): Content {
  if (diff === "") return html`<p class="line">The spec has this text already.</p>`;
  return parsePatch(diff).map(
    ({ newFileName, hunks }) => html`<figure class="card patch">
      <figcaption>${newFileName?.replace(/^b\//, "")}${folder && html` <small>in ${folder}</small>`}</figcaption>
      <div class="scrolls" tabindex="0"><table>${hunks.map(hunkView)}</table></div>
    </figure>`,
  );
}

function hunkView({ oldStart, newStart, lines }: StructuredPatchHunk): Content {
  const kept = lines.filter((line) => !line.startsWith("\\")).map((line) => line.replace(/^(.)\uFEFF|\r$/g, "$1"));
  let oldLine = oldStart;
  let newLine = newStart;
  const rows = kept.map((line, i) => {
    const sign = line[0];
    const kind = sign === "+" ? "added" : sign === "-" ? "removed" : "same";
    return html`<tr class="${kind}">
      <td>${sign !== "+" && oldLine++}</td><td>${sign !== "-" && newLine++}</td><td>${sign}</td>
      <td>${words(line, counterpartOf(kept, i))}</td>
    </tr>`;
  });
  return html`<tbody>${rows}</tbody>`;
}

/** The line that replaces this one, or that it replaces, where as many lines are added as removed. */
function counterpartOf(lines: readonly string[], at: number): string | undefined {
  const same = (line: string) => !/^[+-]/.test(line);
  if (same(lines[at])) return undefined;
  const start = lines.slice(0, at).findLastIndex(same) + 1;
  const end = lines.slice(start).findIndex(same);
  const block = lines.slice(start, end < 0 ? undefined : start + end);
  const removed = block.filter((line) => line[0] === "-").length;
  return 2 * removed === block.length ? block[(at - start + removed) % block.length] : undefined;
}

function words(line: string, counterpart: string | undefined): Content {
  const text = line.slice(1);
  const changes = counterpart && diffWordsWithSpace(counterpart.slice(1), text, { maxEditLength: MAX_WORD_EDITS });
  if (!changes) return text;
  return changes.map(({ added, removed, value }) => !removed && (added ? html`<mark>${value}</mark>` : value));
}
