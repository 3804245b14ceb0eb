//! Times every LSP request and every command, beside the peers. See `docs/performance.md`.

mod commands;
#[path = "../e2e/lsp/connection.rs"]
mod connection;
mod inputs;
mod keystrokes;
mod library;
mod native;
mod requests;
mod session;
mod table;

use std::path::PathBuf;

use clap::Parser;

const REGLET: &str = env!("CARGO_BIN_EXE_reglet");
/// In lines: small, large, and ten times that.
const SIZES: [usize; 3] = [200, 5_000, 50_000];

#[derive(Parser)]
struct Args {
    /// Run only these parts
    #[arg(value_parser = ["keystrokes", "requests", "library", "commands", "check", "native"])]
    parts: Vec<String>,
    /// The directory that holds `research/publaynet`, for the part `library`
    #[arg(long)]
    data: Option<PathBuf>,
    /// Directories of real native files, for the part `native`
    #[arg(long)]
    corpus: Vec<PathBuf>,
    #[arg(long = "bench", hide = true)]
    _passed_by_cargo: bool,
}

fn main() {
    let args = Args::parse();
    let is_selected =
        |part: &str| args.parts.is_empty() || args.parts.iter().any(|named| named == part);
    if is_selected("keystrokes") {
        keystrokes::run();
    }
    if is_selected("requests") {
        requests::run();
    }
    if let Some(data) = args.data.as_deref().filter(|_| is_selected("library")) {
        library::run(&data.canonicalize().expect("the data directory exists"));
    }
    if is_selected("commands") {
        commands::time_commands();
    }
    if is_selected("check") {
        commands::compare_check_with_ruff();
    }
    if is_selected("native") {
        native::run(&args.corpus);
    }
}
