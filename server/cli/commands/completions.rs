use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::console::{self, ExitStatus};

/// Print completions for a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "reglet", &mut script);
    console::print(script)?;
    Ok(ExitStatus::Success)
}
