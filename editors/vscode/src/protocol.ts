// The server's extensions to LSP.

import {
  type Location,
  NotificationType,
  RequestType,
  type TextDocumentPositionParams,
} from "vscode-languageclient";

export interface LibraryStatus {
  indexing: boolean;
  screens: number;
}

/** The page and the server define `message` between them. The extension only forwards it. */
export interface PageMessage {
  id: number;
  message: unknown;
}

export type Cursor = TextDocumentPositionParams;

export const libraryStatus = new NotificationType<LibraryStatus>("reglet/status");
export const cursorMoved = new NotificationType<Cursor>("reglet/cursor");
export const openPage = new RequestType<Cursor, { id: number; html: string }, void>(
  "reglet/preview/open",
);
export const pageMessage = new NotificationType<PageMessage>("reglet/preview/message");
export const closePage = new NotificationType<{ id: number }>("reglet/preview/close");
export const revealSource = new NotificationType<Location>("reglet/preview/reveal");
