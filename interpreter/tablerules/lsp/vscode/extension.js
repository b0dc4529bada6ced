// Starts `tablerules lsp` when a file of a ruleset is first opened. The server does everything else, colouring included.

const fs = require("fs");
const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FILES = [{ scheme: "file", pattern: "**/*.{yaml,yml,csv,tsv,txt}" }];

let client;

function isInRuleset(document) {
  if (!vscode.languages.match(FILES, document)) return false;
  for (let file = document.uri.fsPath; path.dirname(file) !== file; file = path.dirname(file)) {
    if (["game.yaml", "game.yml"].some((name) => fs.existsSync(path.join(path.dirname(file), name)))) return true;
  }
  return false;
}

function serverCommand(context) {
  const chosen = vscode.workspace.getConfiguration("tablerules").get("command");
  const python = context.extension.packageJSON.packagedWith;
  if (!chosen && python && fs.existsSync(python)) {
    // With -P, Python takes no modules from the folder that is open.
    return { command: python, args: ["-P", "-m", "tablerules", "lsp"] };
  }
  return { command: chosen || "tablerules", args: ["lsp"] };
}

async function startIfNeeded(context) {
  if (client || !vscode.workspace.textDocuments.some(isInRuleset)) return;
  client = new LanguageClient("tablerules", "tablerules", serverCommand(context), { documentSelector: FILES });
  try {
    await client.start();
  } catch {
    const message = "tablerules did not start. Install it with its `lsp` extra, and give the command's path in the settings.";
    if (await vscode.window.showErrorMessage(message, "Open the setting")) {
      vscode.commands.executeCommand("workbench.action.openSettings", "tablerules.command");
    }
  }
}

async function deactivate() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.stop();
}

function activate(context) {
  const restart = () => deactivate().then(() => startIfNeeded(context));
  context.subscriptions.push(
    vscode.commands.registerCommand("tablerules.restart", restart),
    vscode.workspace.onDidOpenTextDocument(() => startIfNeeded(context)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tablerules") && restart()),
  );
  startIfNeeded(context);
}

module.exports = { activate, deactivate };
