import { type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { createNativeFeatures } from "./native-features";

/** A part of the extension that listens to each new client, from before it starts. */
export interface ClientListener {
  subscribe(client: LanguageClient): void;
}

/** The language server's process. A restart makes a new client, with the current settings. */
export class Server {
  readonly log: LogOutputChannel = window.createOutputChannel("Reglet", { log: true });
  private client?: Promise<LanguageClient>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly listeners: ClientListener[],
  ) {}

  get wasStarted(): boolean {
    return this.client !== undefined;
  }

  ensureStarted(): void {
    this.client ??= this.start();
  }

  /** The client once it has started, or `undefined` if the server is not running. */
  async getRunningClient(): Promise<LanguageClient | undefined> {
    const client = await this.client;
    return client?.isRunning() ? client : undefined;
  }

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    // A server that hangs is killed, and that must not keep the next one from starting.
    await (await this.getRunningClient())?.dispose().catch((error) => this.log.warn(String(error)));
  }

  private async start(): Promise<LanguageClient> {
    const client = this.createClient();
    client.registerFeature(createNativeFeatures(client));
    for (const listener of this.listeners) listener.subscribe(client);
    // The client has already shown the failure to the user.
    await client.start().catch((error) => this.log.error(String(error)));
    return client;
  }

  private createClient(): LanguageClient {
    const settings = workspace.getConfiguration("reglet");
    const bundledPath = process.platform === "win32" ? "server/reglet.exe" : "server/reglet";
    // VS Code hides an untrusted workspace's `path`: see `restrictedConfigurations`.
    const command = settings.get<string>("path") || this.context.asAbsolutePath(bundledPath);
    // Not the workspace directory, where a relative `path` would resolve to a workspace file.
    const options = { cwd: this.context.extensionPath };
    return new LanguageClient(
      "reglet",
      "Reglet",
      { command, args: ["lsp"], options },
      {
        documentSelector: [
          { language: "layout", scheme: "file" },
          { language: "layout", scheme: "untitled" },
          { pattern: "**/reglet.toml", scheme: "file" },
        ],
        initializationOptions: {
          hints: settings.get("hints"),
          nextComponent: settings.get("nextComponent"),
        },
        outputChannel: this.log,
      },
    );
  }
}
