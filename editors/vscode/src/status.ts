import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import type { ScreenDocuments } from "./documents";
import { type LibraryStatus, libraryStatus } from "./protocol";
import type { ClientListener } from "./server";

/** The status bar's item, which is visible only while a file with screens is. */
export class StatusItem implements ClientListener {
  private readonly item = window.createStatusBarItem("reglet", StatusBarAlignment.Right, 100);
  private readonly subscriptions: Disposable;

  constructor(private readonly documents: ScreenDocuments) {
    this.subscriptions = Disposable.from(
      window.onDidChangeVisibleTextEditors(() => this.updateVisibility()),
      documents.onDidChange(() => this.updateVisibility()),
    );
    this.item.name = "Reglet";
    this.updateVisibility();
  }

  subscribe(client: LanguageClient): void {
    client.onNotification(libraryStatus, (status) => this.showLibrary(status));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) this.setText("$(loading~spin) Reglet", "Starting");
      else if (newState === State.Running) this.setText("$(layout) Reglet", "Running");
      else this.showStopped();
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.item.dispose();
  }

  private showLibrary({ indexing, screens }: LibraryStatus): void {
    const count = screens === 1 ? "1 screen" : `${screens.toLocaleString()} screens`;
    if (indexing) this.setText("$(loading~spin) Reglet", "Reading the project's screens");
    else this.setText(`$(layout) Reglet: ${count}`, `Suggestions learn from ${count}`);
  }

  private showStopped(): void {
    this.setText("$(error) Reglet: stopped", "Restart the server");
    this.item.command = "reglet.restartServer";
    this.item.backgroundColor = new ThemeColor("statusBarItem.errorBackground");
  }

  private setText(text: string, tooltip: string): void {
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = "reglet.showLog";
    this.item.backgroundColor = undefined;
  }

  private updateVisibility(): void {
    if (this.documents.isAnyVisible()) this.item.show();
    else this.item.hide();
  }
}
