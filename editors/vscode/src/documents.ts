import {
  commands,
  Disposable,
  EventEmitter,
  type TextDocument,
  type TextEditor,
  window,
  workspace,
} from "vscode";
import { isNativeFile } from "./formats";
import type { Cursor } from "./protocol";

/** Tracks the open documents that hold screens: layouts, and native files. */
export class ScreenDocuments {
  private readonly nativeDocuments = new Set<TextDocument>();
  private readonly changeEmitter = new EventEmitter<void>();
  readonly onDidChange = this.changeEmitter.event;

  // Not on each keystroke, which would copy the text of every JSON file that is being edited.
  private readonly subscriptions = Disposable.from(
    this.changeEmitter,
    workspace.onDidOpenTextDocument((document) => this.classify(document)),
    workspace.onDidSaveTextDocument((document) => this.classify(document)),
    workspace.onDidCloseTextDocument((document) => {
      if (this.nativeDocuments.delete(document)) this.publishChange();
    }),
  );

  constructor() {
    for (const document of workspace.textDocuments) this.classify(document);
  }

  has(document: TextDocument): boolean {
    return document.languageId === "layout" || this.nativeDocuments.has(document);
  }

  isAnyVisible(): boolean {
    return window.visibleTextEditors.some(({ document }) => this.has(document));
  }

  /** The cursor position of `editor`, if its document holds screens. */
  getCursor(editor: TextEditor | undefined): Cursor | undefined {
    if (!editor || !this.has(editor.document)) return undefined;
    const { line, character } = editor.selection.active;
    return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private classify(document: TextDocument): void {
    const { scheme, path } = document.uri;
    if (scheme === "file" && isNativeFile(path, () => document.getText())) {
      this.nativeDocuments.add(document);
    } else {
      this.nativeDocuments.delete(document);
    }
    this.publishChange();
  }

  private publishChange(): void {
    // The `resourcePath` of a `when` clause is `fsPath` locally, and `path` in a remote window.
    const paths = [...this.nativeDocuments].flatMap(({ uri }) => [uri.fsPath, uri.path]);
    void commands.executeCommand("setContext", "reglet.nativePaths", paths);
    this.changeEmitter.fire();
  }
}
