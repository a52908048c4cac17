/** The language server. See docs/guide/editors.md. */

import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import picocolors from "picocolors";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import * as z from "zod/mini";
import { check, repair, synthesize } from "../library/calls.js";
import type { Controls } from "../library/options.js";
import { VERSION } from "../library/package-root.js";
import { failureOf } from "../library/protocol.js";
import { findingsIn } from "../report/annotations.js";
import type { Severity } from "../report/document.js";
import type { Answer, Result } from "../report/documents/result.js";
import { documentOf } from "../report/documents/result.js";
import { formatDocument, formatProgress } from "../report/terminal.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { Analysis, HOLE } from "./analysis.js";
import { diagnosticOf, editsOf, locationOf } from "./places.js";
import type { Project } from "./project.js";
import { modelProjectOf, projectOf } from "./project.js";

const COMMANDS = { fill: "scythe.fill", repair: "scythe.repair", check: "scythe.check" } as const;

/** The client's `initializationOptions`. */
const SETTINGS = z.object({
  lib: z._default(z.array(z.string()), []),
  checkOnSave: z._default(z.boolean(), true),
  /** In seconds, for a check and for a search. */
  timeout: z._default(z.number().check(z.positive()), 120),
});

/** Keystrokes that come closer together than this are analysed as one. */
const TYPING_MILLISECONDS = 20;

type Findings = ReturnType<typeof findingsIn>;

export function serve(): void {
  new Server(lsp.createConnection(process.stdin, process.stdout)).listen();
}

class Server {
  private readonly documents = new lsp.TextDocuments(TextDocument);
  private settings = SETTINGS.parse({});
  /** By file. Any change empties it. */
  private readonly analyses = new Map<string, Analysis>();
  /** By the file that they were looked for in: what typing and the last check have shown, in any file. */
  private readonly found = { typing: new Map<string, Findings>(), check: new Map<string, Findings>() };
  private published = new Set<string>();
  private checking = new AbortController();
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly connection: lsp.Connection) {}

  listen(): void {
    const { connection, documents } = this;
    connection.onInitialize(({ initializationOptions }) => {
      this.settings = SETTINGS.parse(initializationOptions ?? {});
      const capabilities: lsp.ServerCapabilities = {
        textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: Object.values(COMMANDS) },
      };
      return { capabilities, serverInfo: { name: "scythe", version: VERSION } };
    });
    documents.onDidChangeContent(({ document }) => this.changed(fileOf(document)));
    documents.onDidClose(({ document }) => this.changed(fileOf(document)));
    documents.onDidSave(({ document }) => void (this.settings.checkOnSave && this.check(fileOf(document))));
    connection.onHover((params) => {
      const value = this.ask(params, (analysis, file, offset) => analysis.descriptionAt(file, offset), true);
      return value === undefined ? null : { contents: { kind: "markdown", value } };
    });
    connection.onDefinition((params) => {
      const span = this.ask(params, (analysis, file, offset) => analysis.declarationAt(file, offset));
      return span === undefined ? null : locationOf(span);
    });
    connection.onCodeAction((params) => this.actionsAt(params));
    connection.onExecuteCommand(({ command, arguments: [uri] = [] }, token) =>
      command === COMMANDS.check
        ? this.check(fileOf({ uri }))
        : this.search(command === COMMANDS.fill, fileOf({ uri }), token),
    );
    documents.listen(connection);
    connection.listen();
  }

  private project(file: string, find = modelProjectOf): Project | undefined {
    const open = new Map(this.documents.all().map((it) => [fileOf(it), it.getText()]));
    return find(file, open, this.settings.lib);
  }

  /** With `ofModel`, it is that of the module which has the cfg, so that it has types. */
  private analysisOf(file: string, ofModel = false): Analysis | undefined {
    const project = (ofModel && this.project(file)) || this.project(file, projectOf);
    if (project && !this.analyses.has(project.spec.file)) this.analyses.set(project.spec.file, new Analysis(project));
    return project && this.analyses.get(project.spec.file);
  }

  private ask<Answer>(
    { textDocument, position }: lsp.TextDocumentPositionParams,
    question: (analysis: Analysis, file: string, offset: number) => Answer,
    ofModel = false,
  ): Answer | undefined {
    const document = this.documents.get(textDocument.uri);
    const analysis = document && this.analysisOf(fileOf(document), ofModel);
    return analysis && question(analysis, fileOf(document), document.offsetAt(position));
  }

  /** What a check has found was about the text before the change. */
  private changed(file: string): void {
    this.analyses.clear();
    this.found.check.clear();
    this.checking.abort();
    clearTimeout(this.timers.get(file));
    const analyse = () => {
      const key = file.replace(/\.cfg$/i, ".tla");
      const isOpen = this.documents.all().some((it) => [file, key].includes(fileOf(it)));
      const as = (severity: Severity) => (diagnostic: Diagnostic) => ({ diagnostic, severity });
      try {
        const { errors = [], warnings = [] } = (isOpen && this.analysisOf(file)) || {};
        this.found.typing.set(key, [...errors.map(as("error")), ...warnings.map(as("warning"))]);
      } catch (error) {
        this.found.typing.set(key, findingsIn(failureOf(error)));
      }
      this.publish();
    };
    this.timers.set(file, setTimeout(analyse, TYPING_MILLISECONDS));
  }

  private publish(): void {
    const byUri = new Map([...this.published].map((uri) => [uri, new Map<string, lsp.Diagnostic>()]));
    for (const [own, findings] of [...this.found.typing, ...this.found.check]) {
      if (!byUri.has(this.uriOf(own))) byUri.set(this.uriOf(own), new Map());
      for (const { diagnostic, severity } of findings) {
        const [uri, shown] = [this.uriOf(diagnostic.file ?? own), diagnosticOf(diagnostic, severity)];
        byUri.set(uri, (byUri.get(uri) ?? new Map()).set(JSON.stringify(shown), shown));
      }
    }
    for (const [uri, shown] of byUri) void this.connection.sendDiagnostics({ uri, diagnostics: [...shown.values()] });
    this.published = new Set([...byUri].flatMap(([uri, shown]) => (shown.size > 0 ? uri : [])));
  }

  /** A client may spell the address of a document in a way of its own. */
  private uriOf(file: string): string {
    return (
      this.documents.all().find((it) => fileOf(it) === file)?.uri ??
      (isAbsolute(file) ? pathToFileURL(file).href : file)
    );
  }

  private actionsAt({ textDocument, range }: lsp.CodeActionParams): lsp.CodeAction[] {
    const { uri } = textDocument;
    const file = fileOf(textDocument);
    const action = (title: string, command: string) => ({
      title,
      kind: lsp.CodeActionKind.QuickFix,
      command: { title, command, arguments: [uri] },
    });
    const isHere = ({ diagnostic: { file: at, line = 1, code } }: Findings[number], wanted: string) =>
      code === wanted && at === file && range.start.line < line && line <= range.end.line + 1;
    const isAtHole =
      [...this.found.typing.values()].flat().some((it) => isHere(it, HOLE)) ||
      this.ask({ textDocument, position: range.start }, (analysis, _, offset) => analysis.isHoleAt(file, offset), true);
    const isViolated = [...this.found.check.values()].flat().some(({ diagnostic }) => diagnostic.code === "violated");
    return [
      ...(isAtHole ? [action("Fill this hole", COMMANDS.fill)] : []),
      ...(isViolated ? [action("Repair", COMMANDS.repair)] : []),
    ];
  }

  private async check(file: string): Promise<void> {
    const project = this.project(file);
    const analysis = project && this.analysisOf(project.spec.file);
    if (project === undefined || analysis?.isSketch || analysis?.errors.length) return;
    this.checking.abort();
    this.checking = new AbortController();
    const { holes: _, ...inputs } = project;
    const { signal } = this.checking;
    const result = await this.withProgress("Checking", signal, (controls) => check({ ...inputs, ...controls }));
    if (signal.aborted) return;
    this.found.check.set(project.spec.file, findingsIn(result));
    this.publish();
    if (result.status === "ok" || result.status === "limit") this.tell(result);
  }

  private async search(fills: boolean, file: string, token: lsp.CancellationToken): Promise<void> {
    const project = this.project(file);
    if (project === undefined) return;
    const { holes, ...inputs } = project;
    const versions = new Map(this.documents.all().map((it) => [it.uri, it.version]));
    const cancelled = new AbortController();
    token.onCancellationRequested(() => cancelled.abort());
    if (token.isCancellationRequested) cancelled.abort();
    const result = await this.withProgress<Result>(
      fills ? "Filling holes" : "Repairing",
      cancelled.signal,
      (controls) => (fills ? synthesize({ ...inputs, holes, ...controls }) : repair({ ...inputs, ...controls })),
    );
    if (result.status === "limit" && result.limit.kind === "interrupted")
      throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestCancelled, result.limit.message);
    const answer = (result.status === "limit" && result.answer) || result;
    if (!("diff" in answer) || !answer.diff) return this.tell(result);
    const documentChanges = [...editsOf(answer.diff, answer.diffFolder)].map(([path, edits]) => {
      const uri = this.uriOf(path);
      return { textDocument: { uri, version: versions.get(uri) ?? null }, edits };
    });
    const isStale = documentChanges.some(
      ({ textDocument: { uri } }) => this.documents.get(uri)?.version !== versions.get(uri),
    );
    const { applied } = isStale
      ? { applied: false }
      : await this.connection.workspace.applyEdit({ label: "Scythe", edit: { documentChanges } });
    if (!applied)
      this.show(
        `The answer was not applied${isStale ? ", as the text has changed" : ""}:\n${answer.diff}`,
        lsp.MessageType.Warning,
      );
    for (const { message } of answer.warnings) this.show(message, lsp.MessageType.Warning);
  }

  /** The client can cancel the work where it shows the progress. */
  private async withProgress<Outcome>(
    title: string,
    signal: AbortSignal,
    work: (controls: Controls<Answer> & { timeout: number }) => Promise<Outcome>,
  ): Promise<Outcome> {
    const progress = await this.connection.window.createWorkDoneProgress();
    const cancelled = new AbortController();
    progress.token.onCancellationRequested(() => cancelled.abort());
    progress.begin(title, undefined, undefined, true);
    return work({
      timeout: this.settings.timeout,
      signal: AbortSignal.any([signal, cancelled.signal]),
      onProgress: (event) => void ("states" in event && progress.report(formatProgress(event))),
    }).finally(() => progress.done());
  }

  /** The start of what a terminal would show. */
  private tell(result: Result): void {
    const text = formatDocument(documentOf(result, ""), picocolors.createColors(false));
    this.show(
      text.split("\n").filter(Boolean).slice(0, 3).join(" "),
      result.status === "ok" ? lsp.MessageType.Info : lsp.MessageType.Warning,
    );
  }

  private show(message: string, type: lsp.MessageType): void {
    void this.connection.sendNotification(lsp.ShowMessageNotification.type, { type, message });
  }
}

/** A document that is not saved yet has only its address. */
function fileOf({ uri }: { readonly uri: string }): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : uri;
}
