import {
  Disposable,
  Selection,
  type TextEditor,
  TextEditorRevealType,
  ViewColumn,
  type WebviewPanel,
  window,
} from "vscode";
import { type LanguageClient, type Location, State } from "vscode-languageclient/node";
import type { ScreenDocuments } from "./documents";
import {
  type Cursor,
  closePage,
  cursorMoved,
  openPage,
  pageMessage,
  revealSource,
} from "./protocol";
import type { ClientListener } from "./server";

/** The preview's panel. The server renders the page, and this forwards messages between the two. */
export class Preview implements ClientListener {
  private panel?: WebviewPanel;
  /** The server's page, while both the panel and the server exist. */
  private page?: { client: LanguageClient; id: number };
  private cursor?: Cursor;

  private readonly subscriptions = Disposable.from(
    window.onDidChangeActiveTextEditor((editor) => this.reportCursor(editor)),
    window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === window.activeTextEditor) this.reportCursor(textEditor);
    }),
  );

  constructor(private readonly documents: ScreenDocuments) {}

  subscribe(client: LanguageClient): void {
    client.onNotification(revealSource, (location) => revealLocation(client, location));
    client.onNotification(pageMessage, ({ id, message }) => {
      if (id === this.page?.id) void this.panel?.webview.postMessage(message);
    });
    client.onDidChangeState(({ newState }) => {
      this.page = undefined;
      // A new server has no pages. `start` resolves once the open documents are synchronised.
      if (newState === State.Running) void client.start().then(() => this.loadPage(client));
    });
  }

  async open(client: LanguageClient, cursor: Cursor): Promise<void> {
    this.cursor = cursor;
    this.panel?.reveal(undefined, true);
    this.panel ??= this.createPanel();
    if (this.page) await client.sendNotification(cursorMoved, cursor);
    else await this.loadPage(client);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  private createPanel(): WebviewPanel {
    const panel = window.createWebviewPanel(
      "reglet.preview",
      "Reglet Preview",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true },
    );
    panel.webview.onDidReceiveMessage((message: unknown) => {
      void this.page?.client.sendNotification(pageMessage, { id: this.page.id, message });
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.unloadPage();
    });
    return panel;
  }

  private async loadPage(client: LanguageClient): Promise<void> {
    if (!this.panel || !this.cursor) return;
    const { id, html } = await client.sendRequest(openPage, this.cursor);
    this.unloadPage();
    this.page = { client, id };
    // The panel may have been closed meanwhile.
    if (this.panel) this.panel.webview.html = html;
    else this.unloadPage();
  }

  private unloadPage(): void {
    void this.page?.client.sendNotification(closePage, { id: this.page.id });
    this.page = undefined;
  }

  private reportCursor(editor: TextEditor | undefined): void {
    const cursor = this.documents.getCursor(editor);
    if (!cursor) return;
    this.cursor = cursor;
    void this.page?.client.sendNotification(cursorMoved, cursor);
  }
}

/** Selects a component's text, and leaves the focus in the preview. */
async function revealLocation(client: LanguageClient, location: Location): Promise<void> {
  const { uri, range } = client.protocol2CodeConverter.asLocation(location);
  const editor =
    window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString()) ??
    (await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preserveFocus: true }));
  editor.selection = new Selection(range.start, range.end);
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
}
