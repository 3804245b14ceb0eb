//! The language server: the only crate that knows LSP.

mod client_capabilities;
mod diagnostics;
mod events;
mod handlers;
mod locations;
mod markup;
mod position;
mod preview;
mod protocol;
mod server;
mod transport;
mod uri;

use tower_lsp_server::gen_lsp_types as lsp;
pub use transport::{ExitReason, serve};
