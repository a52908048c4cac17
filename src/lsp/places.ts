/** Turns Scythe's places, diagnostics and diffs into those of the Language Server Protocol, which counts from 0 in UTF-16. */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parsePatch } from "diff";
import * as lsp from "vscode-languageserver/node";
import type { Severity } from "../report/document.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { locate } from "../tla/diagnostic.js";
import type { Span } from "../tla/source.js";

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  note: lsp.DiagnosticSeverity.Information,
};

function rangeOf({ line = 1, column = 1, excerpt }: Pick<Diagnostic, "line" | "column" | "excerpt">): lsp.Range {
  const units = (characters: number) => (excerpt ? [...excerpt.text].slice(0, characters).join("").length : characters);
  return lsp.Range.create(line - 1, units(column - 1), line - 1, units(column - 1 + (excerpt?.length ?? 1)));
}

export function locationOf(span: Span): lsp.Location {
  const place = locate(span);
  return { uri: pathToFileURL(place.file).href, range: rangeOf(place) };
}

export function diagnosticOf(diagnostic: Diagnostic, severity: Severity): lsp.Diagnostic {
  const { code, message, hint } = diagnostic;
  return {
    range: rangeOf(diagnostic),
    severity: SEVERITIES[severity],
    code,
    source: "scythe",
    message: hint ? `${message}\n${hint}` : message,
  };
}

/** By file. `folder` is where the paths of the diff start. */
export function editsOf(diff: string, folder = "."): Map<string, lsp.TextEdit[]> {
  const patches = parsePatch(diff).map(({ oldFileName = "", hunks }) => {
    const edits = hunks.map(({ oldStart, oldLines, lines }) => {
      // A line that starts with a backslash says that the one before it has no line break.
      const kept = lines.flatMap((line, i) =>
        /^[ +]/.test(line) ? line.slice(1) + (lines[i + 1]?.startsWith("\\") ? "" : "\n") : [],
      );
      return lsp.TextEdit.replace(lsp.Range.create(oldStart - 1, 0, oldStart - 1 + oldLines, 0), kept.join(""));
    });
    return [resolve(folder, oldFileName.replace(/^a\//, "")), edits] as const;
  });
  return new Map(patches);
}
