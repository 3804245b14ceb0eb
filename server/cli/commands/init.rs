use std::path::PathBuf;

use anyhow::ensure;
use reglet_project::{CONFIG_FILE, write_inferred_config};

use crate::console::{self, ExitStatus};

/// Write a reglet.toml, with the catalogue and grid that the screens already use
#[derive(clap::Args)]
pub struct Args {
    /// The project's root
    #[arg(default_value = ".")]
    directory: PathBuf,
    /// Update the reglet.toml that is there, keeping its other settings
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let config = args.directory.trim_prefix(".").join(CONFIG_FILE);
    ensure!(args.directory.is_dir(), "{}: no such directory", args.directory.display());
    let exists = config.symlink_metadata().is_ok();
    ensure!(args.force || !exists, "{}: already exists; update it with --force", config.display());
    let summary = write_inferred_config(&config, console::warning)?;
    console::note(format_args!("Wrote {}: {summary}.", config.display()));
    Ok(ExitStatus::Success)
}
