/** Prints how long the language server takes from a keystroke to its diagnostics, on the industry modules of 900 lines or more. */

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  type DidChangeTextDocumentParams,
  type DidOpenTextDocumentParams,
} from "vscode-languageserver/node";
import { CommandLine } from "../tools/harness/command-line.js";
import { CLI } from "../tools/harness/scythe.js";
import { filesUnder } from "../tools/harness/shared-folder.js";
import { counted, printRow } from "./side-by-side.js";

const WARM_UP = 5;
const EDITS = 15;

const industry = join(new CommandLine("language-server.ts SHARED").sharedFolder(), "industry");
const server = spawn(process.execPath, [CLI, "lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const editor = createMessageConnection(server.stdout, server.stdin);
editor.listen();
await editor.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });

function diagnosticsAfter(
  method: string,
  params: DidOpenTextDocumentParams | DidChangeTextDocumentParams,
): Promise<void> {
  return new Promise((resolve) => {
    editor.onNotification("textDocument/publishDiagnostics", ({ uri }) => {
      if (uri === params.textDocument.uri) resolve();
    });
    editor.sendNotification(`textDocument/${method}`, params);
  });
}

printRow("Module", "Lines", "Median ms", "Most ms");
printRow("---", "--:", "--:", "--:");
for (const file of filesUnder(industry, ".tla")) {
  const text = readFileSync(file, "utf8");
  const lines = text.split("\n").length;
  if (lines < 900) continue;
  const uri = pathToFileURL(file).href;
  await diagnosticsAfter("didOpen", { textDocument: { uri, languageId: "tlaplus", version: 0, text } });
  const waits: number[] = [];
  for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
    const startedAt = performance.now();
    const contentChanges = [{ text: text.replace(/^====/m, `Typed == ${edit}\n====`) }];
    await diagnosticsAfter("didChange", { textDocument: { uri, version: edit + 1 }, contentChanges });
    waits.push(performance.now() - startedAt);
  }
  await editor.sendNotification("textDocument/didClose", { textDocument: { uri } });
  const warm = waits.slice(WARM_UP).sort((a, b) => a - b);
  printRow(relative(industry, file), counted(lines), counted(warm[EDITS >> 1]), counted(warm[EDITS - 1]));
}
await editor.sendRequest("shutdown");
await editor.sendNotification("exit");
