//! Writes the generated sets as `OUT/<set>/library/` and `OUT/<set>/test/`, one screen a file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use reglet_eval::synthetic::{Dataset, SEED};
use reglet_layout::Screen;
use reglet_syntax::print_screens;

#[derive(Parser)]
struct Arguments {
    out: PathBuf,
    #[arg(long, default_value_t = SEED)]
    seed: u64,
}

fn main() -> Result<()> {
    let Arguments { out, seed } = Arguments::parse();
    for set in Dataset::ALL {
        let (split, directory) = (set.generate(seed), out.join(set.name()));
        write_screens(&directory.join("library"), &split.library)?;
        write_screens(&directory.join("test"), &split.test)?;
    }
    Ok(())
}

fn write_screens(directory: &Path, screens: &[Screen]) -> Result<()> {
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    for screen in screens {
        let file = directory.join(format!("{}.layout", screen.title()));
        fs::write(&file, print_screens(std::slice::from_ref(screen)))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
