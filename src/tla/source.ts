import { readFileSync } from "node:fs";
import { InputError } from "./diagnostic.js";
import { onDisk } from "./files.js";

/** The largest file that is read, in characters. */
export const MAX_SOURCE_LENGTH = 4 * 1024 * 1024;

/** A text of the user's, exactly as it was saved: offsets into it count a BOM and both halves of a CRLF. */
export interface Source {
  readonly file: string;
  readonly text: string;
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
