/** Text that is laid out by columns, as TLA+'s lists need it, and that remembers where its words come from. */
import type { Origin, Span } from "../source.js";
import type { Phrase, Word } from "./ast.js";

/** Writes something at the current column. A list is written from left to right. */
export type Text = string | ((out: Writer) => void) | readonly Text[];

/** What to write for a word that is not to stay as it is. */
export type Spelling = (word: Word) => Text | undefined;

export class Writer {
  text = "";
  readonly origins: Origin[] = [];
  private phrases = 0;

  get column(): number {
    return this.text.length - this.text.lastIndexOf("\n") - 1;
  }

  write(text: Text): void {
    if (typeof text === "string") this.text += text;
    else if (typeof text === "function") text(this);
    else for (const part of text) this.write(part);
  }

  newLine(column: number): void {
    this.text += `\n${" ".repeat(Math.max(0, column))}`;
  }

  /** A line that begins below a word of an earlier one stays below that word, however the words before it have grown. */
  phrase({ words }: Phrase, spell: Spelling): void {
    const phrase = this.phrases++;
    const placed: { word: Word; column: number; startsLine: boolean }[] = [];
    const startsLine = (i: number) => i === 0 || words[i].line > words[i - 1].line;
    const margin = this.column - Math.min(...words.filter((_, i) => startsLine(i)).map(({ column }) => column));
    for (const [i, word] of words.entries()) {
      const before = words[i - 1];
      if (before && !startsLine(i)) {
        const gap = word.span.start > before.span.start ? word.column - before.column - before.text.length : 0;
        this.write(" ".repeat(Math.max(0, gap)));
      } else {
        const above = placed.findLast((it) => it.startsLine && it.word.column <= word.column)?.word.line;
        const anchor = placed.findLast((it) => it.word.line === above && it.word.column <= word.column);
        const column = anchor ? anchor.column + word.column - anchor.word.column : margin + word.column;
        for (let line = before?.line ?? word.line; line < word.line - 1; line++) this.newLine(0);
        if (before) this.newLine(column);
        else this.write(" ".repeat(column - this.column));
      }
      placed.push({ word, column: this.column, startsLine: startsLine(i) });
      const origin = { start: this.text.length, end: 0, from: word.span.start, to: word.span.end, phrase };
      this.origins.push(origin);
      this.write(word.argument ? enclosed(word.argument, spell) : (spell(word) ?? word.text));
      origin.end = this.text.length;
    }
  }
}

export function phraseText(phrase: Phrase, spell: Spelling): Text {
  return (out) => out.phrase(phrase, spell);
}

/** In parentheses, unless it is one word. */
export function enclosed(phrase: Phrase, spell: Spelling): Text {
  return phrase.words.length === 1 ? phraseText(phrase, spell) : ["(", phraseText(phrase, spell), ")"];
}

/** Marks the text as the translation of a statement or declaration. */
export function from({ start, end }: Span, text: Text, isDefinition = false): Text {
  return (out) => {
    out.origins.push({ start: out.text.length, end: out.text.length, from: start, to: end, isDefinition });
    out.write(text);
  };
}

/** Each on a line of its own, the later ones `indent` further right than the first. */
export function lines(items: readonly Text[], indent = 0): Text {
  return (out) => {
    const { column } = out;
    for (const [i, item] of items.entries()) {
      if (i > 0) out.newLine(column + indent);
      out.write(item);
    }
  };
}

export function bullets(bullet: "/\\" | "\\/", items: readonly Text[]): Text {
  return lines(items.map((item) => [bullet, " ", item]));
}

export function joined(items: readonly Text[], separator: string): Text {
  return items.map((item, i) => (i === 0 ? item : [separator, item]));
}

const WIDTH = 100;

/** As `joined`, but it breaks the line where that has become long. */
export function filled(items: readonly Text[], separator: string): Text {
  return (out) => {
    const { column } = out;
    for (const [i, item] of items.entries()) {
      if (i > 0) out.write(out.column > WIDTH ? separator.trimEnd() : separator);
      if (i > 0 && out.column > WIDTH) out.newLine(column);
      out.write(item);
    }
  };
}
