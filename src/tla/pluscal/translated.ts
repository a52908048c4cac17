/** Puts the translation of a module's algorithm into its text, and decides between that and the one that was saved. */

import type { Diagnostic } from "../diagnostic.js";
import { diagnostic, InputError } from "../diagnostic.js";
import type { AlgorithmStep, Source, Span, Translated } from "../source.js";
import { spliced } from "../source.js";
import type { Algorithm } from "./ast.js";
import { pluscalError } from "./ast.js";
import { checksumOf } from "./checksum.js";
import { meaningOf } from "./meaning.js";
import { optionsOf } from "./options.js";
import { parseAlgorithm } from "./parse.js";
import { translate } from "./translate.js";

const ALGORITHM = /--(?:fair\s+)?algorithm\s/;
/** Prose may have the word too. */
const SURELY = /\(\*[\s*]*--(?:fair\s+)?algorithm\s|--(?:fair\s+)?algorithm\s+\w+\s*(?:\{|variables?\b|begin\b)/;
const REGION =
  /^([ \t]*\\\*+[ \t]*BEGIN TRANSLATION[^\r\n]*)(?:\r\n?|\n)([\s\S]*?)^[ \t]*\\\*+[ \t]*END TRANSLATION[^\r\n]*(?:\r\n?|\n)/m;
/** The translator may have been given these on its command line, which the file does not record. */
const UNRECORDED = ["-wf", "-sf", "-wfNext", "-nof", "-label", "-noDoneDisjunct"];

/** The lines from `BEGIN TRANSLATION` to `END TRANSLATION`. */
export interface Region {
  readonly start: number;
  readonly end: number;
  readonly header: string;
  readonly body: string;
}

export function regionOf(text: string): Region | undefined {
  const match = REGION.exec(text);
  return match
    ? { start: match.index, end: match.index + match[0].length, header: match[1], body: match[2] }
    : undefined;
}

/** The offset of `--algorithm`. */
export function algorithmStart(text: string): number | undefined {
  const sure = SURELY.exec(text);
  if (sure) return sure.index + sure[0].indexOf("--");
  return regionOf(text) && ALGORITHM.exec(text)?.index;
}

export function algorithmOf(source: Source): Algorithm {
  const start = algorithmStart(source.text);
  if (start !== undefined) return parseAlgorithm(source, start);
  throw new InputError(
    "pluscal",
    `${source.file} has no PlusCal algorithm.`,
    source.file,
    "One starts with --algorithm, inside a comment.",
  );
}

export function headerOf(algorithmChecksum: string, body: string): string {
  return `\\* BEGIN TRANSLATION (chksum(pcal) = "${algorithmChecksum}" /\\ chksum(tla) = "${checksumOf(body)}")`;
}

export function checksumIn({ header }: Region, of: "pcal" | "tla"): string | undefined {
  return new RegExp(`ch(?:ec)?ksum\\(${of === "tla" ? "tla\\+?" : "p(?:lus)?cal"}\\)\\s*=\\s*"(\\w*)"`, "i").exec(
    header,
  )?.[1];
}

/** The file with a new translation of its algorithm, whatever it had. */
export function translated(source: Source, options: readonly string[]): Source & { readonly translated: Translated } {
  const { file, text: saved } = source;
  const algorithm = algorithmOf(source);
  const { text: body, origins, steps, checksum } = translate(algorithm, optionsOf(source, options));
  const old = regionOf(saved);
  const { start, end: savedEnd } = old ?? belowComment(algorithm);
  // `chksum(pcal) \in STRING` asks for no checksums.
  const header = old?.header.includes("\\in STRING") ? old.header : headerOf(checksum, body);
  const lineEnd = /\r\n?|\n/.exec(saved)?.[0] ?? "\n";
  const region = `${header}\n${body}\\* END TRANSLATION\n`.replaceAll("\n", lineEnd);
  const breaks = lineEnd.length > 1 ? [...body.matchAll(/\n/g)].map(({ index }) => index) : [];
  const at = (offset: number) =>
    start + header.length + lineEnd.length + offset + breaks.findLastIndex((it) => it < offset) + 1;
  return {
    file,
    text: saved.slice(0, start) + region + saved.slice(savedEnd),
    translated: {
      saved,
      options,
      start,
      end: start + region.length,
      savedEnd,
      checksum,
      steps,
      origins: origins.map((it) => ({ ...it, start: at(it.start), end: at(it.end) })),
    },
  };
}

function belowComment({ span }: Algorithm): { start: number; end: number } {
  const rest = /^[\s\S]*?\*\)[^\r\n]*(?:\r\n?|\n)/.exec(span.source.text.slice(span.end));
  if (rest === null)
    throw pluscalError("The comment around the algorithm does not end.", span, "Close it with *), and end that line.");
  return { start: span.end + rest[0].length, end: span.end + rest[0].length };
}

/** The text of a module as it is to be read. `options` are the user's for the translator. */
export function sourceToRead(
  source: Source,
  options: readonly string[] = [],
): { source: Source; warnings: Diagnostic[] } {
  const { text } = source;
  const start = source.translated ? undefined : algorithmStart(text);
  const old = regionOf(text);
  if (start === undefined || (!old && /^(Init|Next)\s*(==|≜)/m.test(text))) return { source, warnings: [] };
  if (!old?.body.trim()) return { source: translated(source, options), warnings: [] };
  const meaning = meaningOf(old.body);
  const attempts = [options, ...(options.length === 0 ? UNRECORDED.map((it) => [it]) : [])];
  const warned = (read: Source, code: string, message: string, hint: string) => ({
    source: read,
    warnings: [diagnostic(code, message, { source, start: old.start, end: old.start + old.header.length }, hint)],
  });
  const isEdited = checksumIn(old, "tla") !== checksumOf(old.body);
  const results: (ReturnType<typeof translated> | InputError)[] = [];
  for (const own of attempts) {
    const fresh = attempt(source, own);
    results.push(fresh);
    if (fresh instanceof InputError || meaningOf(regionOf(fresh.text)?.body ?? "") !== meaning) continue;
    // To take `fair` off every process looks the same as to have translated with -wf.
    const isFairer = own !== options && /^-[ws]f/.test(own[0]) && checksumIn(old, "tla") !== undefined;
    const message = `The translation has fairness that the algorithm lacks, as from the option ${own[0]}. It is used, as TLC would.`;
    return isFairer
      ? warned(
          fresh,
          "edited-translation",
          message,
          `If that is meant, give --pcal=${own[0]}. If not, run scythe translate --write.`,
        )
      : { source: fresh, warnings: [] };
  }
  const [fresh] = results;
  const isUnchanged =
    results.some((it) => !(it instanceof InputError) && it.translated.checksum === checksumIn(old, "pcal")) &&
    !/^--fair/.test(text.slice(start));
  // It is the work of a translator that writes otherwise.
  if (!isEdited && isUnchanged && options.length === 0) return { source, warnings: [] };
  const isAsked = options.length > 0 && checksumIn(old, "tla") === undefined;
  if (isEdited && !isAsked) {
    const cause =
      fresh instanceof InputError
        ? `The algorithm has an error (line ${fresh.diagnostic.line}: ${fresh.message})`
        : "The translation differs from the algorithm";
    const reason =
      checksumIn(old, "tla") === undefined
        ? "no checksum says which of the two has changed"
        : "the translation was edited";
    return warned(
      source,
      "edited-translation",
      `${cause}, and ${reason}. The translation is used, as TLC would.`,
      `To use the algorithm, ${checksumIn(old, "tla") === undefined ? "" : "delete the checksums and "}run scythe translate --write.`,
    );
  }
  if (fresh instanceof InputError) throw fresh;
  const message = `The saved translation is not that of the algorithm${options.length > 0 ? " with these options" : " as it is now"}. The algorithm is used, whereas TLC would use the translation.`;
  return warned(fresh, "stale-translation", message, "Run scythe translate --write. Options such as -wf go in --pcal.");
}

function attempt(source: Source, options: readonly string[]): ReturnType<typeof translated> | InputError {
  try {
    return translated(source, options);
  } catch (error) {
    if (error instanceof InputError && (error.diagnostic.code !== "bad-option" || error.diagnostic.file)) return error;
    throw error;
  }
}

/** The step of an algorithm that a part of a translation belongs to. */
export function stepAt({ source, start }: Span): AlgorithmStep | undefined {
  const { origins = [], steps = [], end = 0 } = source.translated ?? {};
  const heading = origins.findLast((it) => it.start <= start && it.isDefinition);
  return start < end ? steps.find((step) => step.from === heading?.from) : undefined;
}

/** A saved translation with checksums, by which it is known to be stale once the algorithm of `source` has changed. */
export function withChecksums(lines: string, source: Source): string {
  const region = regionOf(lines);
  if (!region?.body.trim() || checksumIn(region, "tla") === checksumOf(region.body)) return lines;
  return spliced(lines, [
    {
      start: region.start,
      end: region.start + region.header.length,
      by: headerOf(source.translated?.checksum ?? "", region.body),
    },
  ]);
}
