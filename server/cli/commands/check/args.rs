use std::path::PathBuf;

use super::output::Format;
use crate::inputs::Inputs;

/// Report overlaps, overhangs and other faults
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to print the diagnostics
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output_format: Format,
    /// Also run the rules at the level `hint`
    #[arg(long)]
    pub hints: bool,
    /// Test whether labels fit when they are this much wider
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = parse_percent)]
    pub expand_text: u16,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Apply the safe fixes, and report what is left
    #[arg(long)]
    pub fix: bool,
    /// With --fix or --diff, also move components and correct spellings
    #[arg(long)]
    pub unsafe_fixes: bool,
    /// Change nothing; print what --fix would change
    #[arg(long, conflicts_with_all = ["update_baseline", "output_format"])]
    pub diff: bool,
    /// Report only the diagnostics that this file does not list
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Write the present diagnostics to the baseline
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
}

fn parse_percent(text: &str) -> Result<u16, std::num::ParseIntError> {
    text.strip_suffix('%').unwrap_or(text).parse()
}
