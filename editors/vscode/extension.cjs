/** Starts `scythe lsp` for modules and cfgs, whichever extension highlights them. */
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const { command, lib, checkOnSave, timeout } = workspace.getConfiguration("scythe");
  // npm installs a command as a batch file on Windows, which only a shell runs.
  const server = { command, args: ["lsp"], options: { shell: process.platform === "win32" } };
  client = new LanguageClient("scythe", "Scythe", server, {
    documentSelector: [{ scheme: "file", pattern: "**/*.{tla,cfg}" }],
    initializationOptions: { lib, checkOnSave, timeout },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
