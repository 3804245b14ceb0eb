mod args;
mod encoder;
mod output_paths;
mod pages;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use rayon::prelude::*;
use reglet_project::Precondition;

pub use self::args::Args;
use self::args::Format;
use self::encoder::{Encoder, convert_to_json};
use self::output_paths::{compute_output_paths, write_output};
use self::pages::{Page, ensure_exportable, list_pages};
use crate::console::{self, ExitStatus};
use crate::inputs::Job;
use crate::suggesters::SuggesterCache;

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    ensure!(
        args.to.is_picture() || !(args.findings || args.suggestions),
        "only SVG and PNG show findings and suggestions"
    );
    let mut job = args.inputs.discover();
    let files = job.map_files(|input, file| {
        let is_skipped = file.is_read_only() && !input.file.is_explicit;
        ensure_exportable(&args, &file).map(|()| (!is_skipped).then_some(file))
    });
    let is_selected = job.select_screens(args.screen.as_deref(), files.iter().flatten());
    let cache = args.suggestions.then(|| SuggesterCache::load(&mut job, &[])).transpose()?;
    let pages: Vec<_> = files
        .par_iter()
        .flatten()
        .flat_map_iter(|file| list_pages(&args, file, &is_selected, cache.as_ref()))
        .collect();
    match &args.out {
        _ if pages.is_empty() && job.status == ExitStatus::Error => {}
        _ if pages.is_empty() => bail!("there is no screen to export"),
        Some(directory) => write_pages(&args, &pages, directory, &mut job)?,
        None => print_pages(&args, &pages)?,
    }
    pages.iter().filter(|_| args.to != Format::Json).for_each(Page::warn_of_unplaced);
    Ok(job.status)
}

fn print_pages(args: &Args, pages: &[Page]) -> anyhow::Result<()> {
    if args.to == Format::Json {
        return console::print(convert_to_json(pages));
    }
    let [page] = pages else {
        bail!("there are {} screens: choose one with --screen, or give --out", pages.len());
    };
    ensure!(
        args.to != Format::Png || !io::stdout().is_terminal(),
        "a PNG needs --out, or `>` and a file"
    );
    let files = Encoder::new(args).encode(page)?;
    console::print(&files[0].bytes)?;
    for companion in &files[1..] {
        console::warning(format_args!(
            "{} is needed too; give --out to write it",
            companion.file_name
        ));
    }
    Ok(())
}

fn write_pages(args: &Args, pages: &[Page], directory: &Path, job: &mut Job) -> anyhow::Result<()> {
    let encoder = Encoder::new(args);
    let encoded: Vec<_> = pages.par_iter().map(|page| Ok((page, encoder.encode(page)?))).collect();
    let outputs = compute_output_paths(directory, job.collect_successes(encoded));
    let is_input = |path: &PathBuf| {
        let path = reglet_project::resolve_path(path);
        job.inputs.iter().any(|input| input.file.is_explicit && *input.file.path == path)
    };
    for (path, _) in outputs.iter().filter(|(path, _)| path.symlink_metadata().is_ok()) {
        ensure!(
            args.force,
            "{} exists, so nothing was written; use --force to overwrite",
            path.display()
        );
        ensure!(!is_input(path), "{} is one of the inputs, so nothing was written", path.display());
    }
    let precondition = if args.force { Precondition::Any } else { Precondition::Absent };
    let write = |(path, bytes): &(PathBuf, Vec<u8>)| {
        write_output(path, bytes, precondition.clone()).map(|()| path.clone())
    };
    for path in job.collect_successes(outputs.par_iter().map(write).collect::<Vec<_>>()) {
        console::print_line(format_args!("wrote {}", path.display()))?;
    }
    Ok(())
}
