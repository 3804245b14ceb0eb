import type { LanguageClient, StaticFeature } from "vscode-languageclient/node";
import { COMPANION_EXTENSIONS, NATIVE_EXTENSIONS } from "./formats";

/** Matches by path, so a file keeps its language and needs none. */
function createSelector(extensions: string[]) {
  const ignoreCase = (text: string) => text.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);
  return extensions.map((name) => ({ scheme: "file", pattern: `**/*.${ignoreCase(name)}` }));
}

/**
 * Registers part of the server's features for native files. The client's own `documentSelector`
 * would register all, and a second formatter makes VS Code ask the user to choose one.
 */
export function createNativeFeatures(client: LanguageClient): StaticFeature {
  return {
    initialize(capabilities) {
      const synchronization = [
        client.getFeature("textDocument/didOpen"),
        client.getFeature("textDocument/didChange"),
        client.getFeature("textDocument/didSave"),
        client.getFeature("textDocument/didClose"),
      ];
      const providers = [
        client.getFeature("textDocument/diagnostic"),
        client.getFeature("textDocument/inlayHint"),
        client.getFeature("textDocument/codeAction"),
        client.getFeature("textDocument/completion"),
        client.getFeature("textDocument/hover"),
      ];
      const synchronized = createSelector([...NATIVE_EXTENSIONS, ...COMPANION_EXTENSIONS]);
      const native = createSelector(NATIVE_EXTENSIONS);
      for (const feature of synchronization) feature.initialize(capabilities, synchronized);
      for (const feature of providers) feature.initialize(capabilities, native);
    },
    fillClientCapabilities() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}
