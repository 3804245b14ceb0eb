//! Drives the real binary, as its users do.

mod add;
mod arrange;
mod check;
mod compatibility;
mod config;
mod docs;
mod eval;
mod export;
mod fmt;
mod import;
mod init;
mod lsp;
mod native;
mod preview;
mod sandbox;
mod storage;
mod suggest;
mod text;
mod train;
