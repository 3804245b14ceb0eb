import { commands, type ExtensionContext, ProgressLocation, window, workspace } from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";
import { ScreenDocuments } from "./documents";
import { Preview } from "./preview";
import type { Cursor } from "./protocol";
import { Server } from "./server";
import { StatusItem } from "./status";

type CursorCommand = (client: LanguageClient, cursor: Cursor) => PromiseLike<unknown>;

let server: Server;

export function activate(context: ExtensionContext): void {
  const documents = new ScreenDocuments();
  const [statusItem, preview] = [new StatusItem(documents), new Preview(documents)];
  server = new Server(context, [statusItem, preview]);
  // The client registers the server's own command names, so these differ from them.
  const cursorCommands: Record<string, CursorCommand> = {
    "reglet.acceptSuggestion": createServerCommand("reglet.accept", "Accepting"),
    "reglet.arrangeScreen": createServerCommand("reglet.arrange", "Arranging"),
    "reglet.arrangeScreenWithMore": createServerCommand("reglet.arrangeMore", "Arranging"),
    "reglet.tidyScreen": createServerCommand("reglet.tidy", "Tidying"),
    "reglet.openPreview": (client, cursor) => preview.open(client, cursor),
  };
  const startIfNeeded = () => {
    const isNeeded = workspace.textDocuments.some(
      (document) => documents.has(document) || document.uri.path.endsWith("/reglet.toml"),
    );
    if (isNeeded) server.ensureStarted();
  };
  context.subscriptions.push(
    documents,
    statusItem,
    preview,
    server.log,
    ...Object.entries(cursorCommands).map(([name, command]) =>
      commands.registerCommand(name, () => runAtCursor(command, documents)),
    ),
    commands.registerCommand("reglet.restartServer", () => server.restart()),
    commands.registerCommand("reglet.showLog", () => server.log.show()),
    documents.onDidChange(startIfNeeded),
    workspace.onDidChangeConfiguration((change) => {
      if (server.wasStarted && change.affectsConfiguration("reglet")) void server.restart();
    }),
  );
  startIfNeeded();
  // The errors of a reglet.toml are shown even if no file is open.
  void workspace.findFiles("**/reglet.toml", "**/node_modules/**", 1).then(([config]) => {
    if (config) server.ensureStarted();
  });
}

export function deactivate(): Promise<void> {
  return server.stop();
}

async function runAtCursor(command: CursorCommand, documents: ScreenDocuments): Promise<void> {
  // While the preview has the focus, no text editor is active.
  const editors = [window.activeTextEditor, ...window.visibleTextEditors];
  const cursor = editors.map((editor) => documents.getCursor(editor)).find(Boolean);
  if (!cursor) {
    return void window.showInformationMessage("Open a layout, dashboard, dialog or form first.");
  }
  const client = await server.getRunningClient();
  if (!client) return offerRestart();
  try {
    await command(client, cursor);
  } catch (error) {
    // VS Code would report an uncaught request error as a crash of the command.
    void window.showWarningMessage(`Reglet: ${(error as Error).message}`);
  }
}

/** The server sends the edit, if there is one. */
function createServerCommand(command: string, title: string): CursorCommand {
  return (client, cursor) =>
    window.withProgress({ location: ProgressLocation.Window, title }, () =>
      client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [cursor] }),
    );
}

async function offerRestart(): Promise<void> {
  if (await window.showErrorMessage("Reglet's server is not running.", "Restart")) {
    await server.restart();
  }
}
