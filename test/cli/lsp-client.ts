/** An editor, as far as a language server can tell. */
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";

export async function editorOn(file, cli = `${PACKAGE_ROOT}/dist/cli.js`) {
  const server = spawn(process.execPath, [cli, "lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(file).href;
  let document = TextDocument.create(uri, "tlaplus", 1, readFileSync(file, "utf8"));
  const waiting = new Set();
  connection.onNotification((method, params) => {
    for (const wait of waiting) wait(method, params);
  });
  const next = (wanted, test) =>
    new Promise((resolve) => {
      const wait = (method, params) => method === wanted && test(params) && waiting.delete(wait) && resolve(params);
      waiting.add(wait);
    });
  const type = (text) => {
    document = TextDocument.create(uri, "tlaplus", document.version + 1, text);
    const textDocument = { uri, version: document.version };
    return connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
  };
  connection.onRequest("workspace/applyEdit", async ({ edit }) => {
    const [{ textDocument, edits }] = edit.documentChanges;
    if (textDocument.uri !== uri || textDocument.version !== document.version) return { applied: false };
    await type(TextDocument.applyEdits(document, edits));
    return { applied: true };
  });
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification("initialized", {});
  const after = async (act, test = () => true) => {
    const published = next("textDocument/publishDiagnostics", (it) => it.uri === uri && test(it.diagnostics));
    await act();
    return (await published).diagnostics;
  };
  const at = (text) => ({ textDocument: { uri }, position: document.positionAt(document.getText().indexOf(text)) });
  return {
    text: () => document.getText(),
    open: () =>
      after(() =>
        connection.sendNotification("textDocument/didOpen", {
          textDocument: { uri, languageId: "tlaplus", version: 1, text: document.getText() },
        }),
      ),
    type: (text) => after(() => type(text)),
    save(test) {
      writeFileSync(file, document.getText());
      return after(() => connection.sendNotification("textDocument/didSave", { textDocument: { uri } }), test);
    },
    message: () => next("window/showMessage", () => true),
    /** At the first place that has this text. */
    ask: (method, text) => connection.sendRequest(`textDocument/${method}`, at(text)),
    actions: (diagnostic) =>
      connection.sendRequest("textDocument/codeAction", {
        textDocument: { uri },
        range: diagnostic.range,
        context: { diagnostics: [diagnostic] },
      }),
    run: ({ command }, ...token) => connection.sendRequest("workspace/executeCommand", command, ...token),
    after,
    async close() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      return new Promise((resolve) => server.on("exit", resolve));
    },
  };
}
