import { readFileSync } from "node:fs";
import { InputError } from "./diagnostic.js";
import { onDisk } from "./files.js";

/** The largest file that is read, in characters. */
export const MAX_SOURCE_LENGTH = 4 * 1024 * 1024;

/** A text of the user's, exactly as it was saved: offsets into it count a BOM and both halves of a CRLF. */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** If this is set, `text` is not what was saved: it has Scythe's translation of the PlusCal algorithm. */
  readonly translated?: Translated;
}

/** How a text with a translation comes from the file. It is plain data, so that it can go to another thread. */
export interface Translated {
  readonly saved: string;
  /** The translator's options. */
  readonly options: readonly string[];
  /** The range of `text` that stands for the range of `saved` from `start` to `savedEnd`. */
  readonly start: number;
  readonly end: number;
  readonly savedEnd: number;
  /** Of the algorithm. */
  readonly checksum: string;
  /** In the order of their starts. */
  readonly origins: readonly Origin[];
  readonly steps: readonly AlgorithmStep[];
}

/** The range from `start` to `end` of a translation is made from that from `from` to `to` of the algorithm. */
export interface Origin {
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
  /** Numbers the expression that it is a word of. A statement has none, and is only marked where its translation starts. */
  readonly phrase?: number;
  /** A definition starts here. */
  readonly isDefinition?: boolean;
}

/** An action of the translation. */
export interface AlgorithmStep {
  readonly action: string;
  readonly label: string;
  /** The process or procedure. */
  readonly owner?: string;
  /** The variables that it declares. */
  readonly locals: readonly string[];
  /** The offset of the label in the saved file. */
  readonly from: number;
}

/** The same place in the file as it was saved. */
export function savedSpan(span: Span): Span {
  const { file, translated } = span.source;
  if (translated === undefined) return span;
  const { saved, start, end, savedEnd, origins } = translated;
  const source = { file, text: saved };
  const shift = span.start < start ? 0 : savedEnd - end;
  if (span.start < start || span.start >= end) return { source, start: span.start + shift, end: span.end + shift };
  const first = origins.findLast((it) => it.start <= span.start) ?? origins[0] ?? { from: start, to: start };
  const last = origins.findLast((it) => it.end === span.end && it.phrase !== undefined && it.phrase === first.phrase);
  return { source, start: first.from, end: (last ?? first).to };
}

/** Text for a range of another. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly by: string;
}

/** The ranges do not overlap. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const backwards = splices.toSorted((a, b) => a.start - b.start || a.end - b.end).reverse();
  return backwards.reduce((sofar, { start, end, by }) => sofar.slice(0, start) + by + sofar.slice(end), text);
}

export function savedSource({ file, text, translated }: Source): Source {
  return { file, text: translated?.saved ?? text };
}

/** The half-open range `[start, end)` of a source, in UTF-16 code units. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** Reads a UTF-8 file. `namedAt` is the place that asked for it, if another file did. */
export function readSource(file: string, namedAt?: Span): Source {
  let text: string;
  try {
    text = readFileSync(onDisk(file), "utf8");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : message;
    throw new InputError("missing-file", `Cannot read ${file}: ${reason}.`, namedAt ?? file, "Check the path.");
  }
  // UTF-16 starts with its byte order mark, which is not UTF-8, or has a zero byte in its first character.
  if (/^(\uFFFD\uFFFD.*|.?)\0/s.test(text)) {
    throw new InputError("encoding", `${file} is not UTF-8 text. It seems to be UTF-16.`, file, "Save it as UTF-8.");
  }
  if (text.length > MAX_SOURCE_LENGTH) {
    throw new InputError("file-too-large", `${file} is over the limit of ${MAX_SOURCE_LENGTH} characters.`, file);
  }
  return { file, text };
}

export function textOf(span: Span): string {
  return span.source.text.slice(span.start, span.end);
}
