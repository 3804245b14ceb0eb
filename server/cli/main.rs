//! The `reglet` command.

mod commands;
mod console;
mod edits;
mod inputs;
mod rewrite;
mod suggesters;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::console::ExitStatus;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Checks the layout of screens, dashboards and dialogs, and suggests where the next component goes.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let status = Cli::parse().command.run().unwrap_or_else(|error| {
        console::error(format_args!("{error:#}"));
        ExitStatus::Error
    });
    ExitCode::from(status as u8)
}
