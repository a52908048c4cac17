/** Copies a module's text token by token with changes, and keeps the lines of each bulleted list under its bullet. */
import type { Source } from "../../source.js";
import { columnCounter, type Token, tokenize } from "../parse/tokens.js";

/** Changes to a text, by the offset of the token at which each starts. */
export interface Patch {
  readonly before: Map<number, string>;
  /** By the offset at which a token ends. */
  readonly after: Map<number, string>;
  readonly replaced: Map<number, { end: number; text: string }>;
  readonly deleted: Set<number>;
  /** New first items of conjunction lists. */
  readonly bullets: Map<number, readonly string[]>;
  /** Where each bulleted list ends. */
  readonly lists: Map<number, number>;
}

interface List {
  readonly end: number;
  readonly column: number;
  /** How far right its first bullet has moved. */
  readonly shift: number;
}

export function rewrite({ text }: Source, tokens: readonly Token[], patch: Patch): string {
  const lineEnd = text.match(/\r\n|\r|\n/)?.[0] ?? "\n";
  const output = new Output();
  const lists: List[] = [];
  let copied = 0;
  for (const token of tokens) {
    if (token.start < copied) continue;
    const gap = text.slice(copied, token.start);
    output.gap(gap);
    const ended: List[] = [];
    while (lists.length > 0 && lists[lists.length - 1].end <= token.start) ended.push(...lists.splice(-1));
    if (/[\r\n]/.test(gap)) output.indentTo(columnFor(token, lists.at(-1), ended));

    output.insert(patch.before.get(token.start));
    const end = patch.lists.get(token.start);
    if (end !== undefined) {
      lists.push({ end, column: token.column, shift: output.column - token.column });
      for (const item of patch.bullets.get(token.start) ?? []) {
        output.insertLine(`${text.slice(token.start, token.end)} ${item}`, lineEnd);
      }
    }
    const replacement = patch.replaced.get(token.start);
    if (replacement) output.insert(replacement.text);
    else if (patch.deleted.has(token.start)) output.delete();
    else output.copy(text.slice(token.start, token.end));
    copied = replacement?.end ?? token.end;
    output.insert(patch.after.get(copied));
  }
  output.gap(text.slice(copied));
  return output.text;
}

/** The first token of a line moves with the list around it, and stays left of the lists that its column ends. */
function columnFor(token: Token, around: List | undefined, ended: readonly List[]): number {
  let column = token.column + (around?.shift ?? 0);
  for (const list of ended) {
    if (token.column > list.column) continue;
    column = Math.min(column, list.column + list.shift - (token.column < list.column ? 1 : 0));
  }
  return Math.max(column, 0);
}

class Output {
  private finished = "";
  private line = "";
  private lineHasDeletion = false;
  private justDeleted = false;
  /** The last pieces, if nothing stands between them. */
  private run: { text: string; inserted: boolean }[] = [];

  get text(): string {
    return this.finished + this.line;
  }

  get column(): number {
    return columnCounter(this.line, 0)(this.line.length);
  }

  copy(text: string): void {
    this.append(text, false);
  }

  insert(text: string | undefined): void {
    if (text !== undefined) this.append(text, true);
  }

  /** Inserts text and a line break, after which the column is what it was before. */
  insertLine(text: string, lineEnd: string): void {
    const indent = this.line.replaceAll("\uFEFF", "").replace(/[^\t]/gu, " ");
    this.finished += this.line + text + lineEnd;
    this.line = indent;
    this.run = [];
  }

  delete(): void {
    this.lineHasDeletion = true;
    this.justDeleted = true;
  }

  /** White space and comments. A deletion takes the spaces after it along, and its line if nothing else is on it. */
  gap(text: string): void {
    if (text === "") return;
    const afterSpace = /^[ \t]?$/.test(this.line.slice(-1));
    const [rest, ...breaksAndLines] = text.split(/(\r\n|\r|\n)/);
    this.line += this.justDeleted && afterSpace ? rest.trimStart() : rest;
    for (let i = 0; i < breaksAndLines.length; i += 2) {
      const line = this.lineHasDeletion ? this.line.trimEnd() : this.line;
      if (line !== "" || !this.lineHasDeletion) this.finished += line + breaksAndLines[i];
      this.line = breaksAndLines[i + 1];
      this.lineHasDeletion = false;
    }
    this.justDeleted = false;
    this.run = [];
  }

  /** Changes the white space at the end of the line so far, as little as it can. */
  indentTo(column: number): void {
    while (this.column > column && /[ \t]$/.test(this.line)) this.line = this.line.slice(0, -1);
    this.line += " ".repeat(Math.max(0, column - this.column));
  }

  private append(text: string, inserted: boolean): void {
    // No token is made of more than three others, as `<1>` is.
    this.run = [...this.run.slice(-2), { text, inserted }];
    if (this.run.length > 1 && this.run.some((piece) => piece.inserted) && fuses(this.run.map((piece) => piece.text))) {
      this.line += " ";
      this.run = this.run.slice(-1);
    }
    this.line += text;
    this.justDeleted = false;
  }
}

/** Whether a token would reach from one piece into the next, as `=` and `<<>>` make `=<`. */
function fuses(pieces: readonly string[]): boolean {
  const text = pieces.join("");
  const tokens = tokenize({ source: { file: "", text }, start: 0, end: text.length });
  let seam = 0;
  return pieces.some(({ length }) => {
    seam += length;
    return tokens.some(({ start, end }) => start < seam && seam < end);
  });
}
