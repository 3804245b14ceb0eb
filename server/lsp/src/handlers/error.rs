use tower_lsp_server::jsonrpc::{Error, ErrorCode};

/// LSP's `RequestFailed`: the request was valid, and the message is for the user.
pub(super) fn create_request_failed(message: String) -> Error {
    Error { code: ErrorCode::from(-32803), message: message.into(), data: None }
}
