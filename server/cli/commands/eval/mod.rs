mod benchmark;
mod report;
mod tasks;

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::bail;
use rayon::prelude::*;
use reglet_eval::placement::Corpus;
use reglet_project::{DiscoveredFile, read_screens};
use reglet_suggest::Engine;
use serde::Serialize;

use self::benchmark::Benchmark;
use super::suggest::{Format, engine_parser};
use crate::console::{self, ExitStatus};
use crate::inputs::{Input, Inputs, Job};

/// Measure suggestions and generated layouts on finished screens
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Learn from this file or directory; without it, each screen is left out in turn
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// Learn from only this many screens, resampled across queries
    #[arg(long, value_name = "N")]
    library_size: Option<usize>,
    /// The source of candidate positions
    #[arg(long, default_value_t, value_parser = engine_parser())]
    engine: Engine,
    /// What to measure, separated by commas; by default, all of the first eight
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    task: Vec<Task>,
    /// The maximum number of queries for each task
    #[arg(long, value_name = "N", default_value = "1000")]
    queries: std::num::NonZeroUsize,
    /// Scan the whole library for each query, to see what the index costs and saves
    #[arg(long)]
    exhaustive: bool,
    /// In `auto`, never run the neural models
    #[arg(long)]
    no_fallback: bool,
    /// Use the models in this directory, whatever reglet.toml says
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// On whole layouts, measure `arrange` and `tidy`, not the Transformer alone
    #[arg(long)]
    pipeline: bool,
    /// On whole layouts, let the Transformer ignore overlaps, the canvas and relations
    #[arg(long, conflicts_with = "pipeline")]
    unrestricted: bool,
    #[arg(long, value_enum, default_value_t)]
    output_format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Task {
    /// Place the next component in reading order
    Next,
    /// Place a component that was removed
    Hole,
    /// Place a component whose line is at its position in reading order
    Insert,
    /// Place the next component without a library
    Cold,
    /// Predict the next component's size and position from its type, name and label
    WholeBox,
    /// Predict the next component's type, size and position
    Unasked,
    /// The GUI completion paper's metrics, on the library's own screens
    Retrieval,
    /// The GUI completion paper's metrics, on screens that the library lacks
    Generalization,
    /// All of the tasks below, which are on whole layouts
    Layouts,
    /// Lay out from types
    GenT,
    /// From types and sizes
    GenTs,
    /// From types and relations
    GenR,
    /// From noisy boxes
    Refinement,
    /// From the first component
    Completion,
    /// From nothing
    Ugen,
    /// From half of the components, and the types of the rest
    GenTc,
    /// From half of the components, and the types and sizes of the rest
    GenTsc,
    /// From types, sizes and relations of position
    GenRs,
    /// From types, positions and relations of size
    GenRp,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let layout_tasks = tasks::select_layout_tasks(&args.task)?;
    let mut job = args.inputs.discover();
    let files = job.map_files(|_, file| Ok((file.path, file.document.into_screens())));
    let query_corpus = Corpus { files };
    let library_corpus = (!args.library.is_empty()).then(|| read_library(&mut job, &args.library));
    let Some(Input { file: first, .. }) =
        job.inputs.first().filter(|_| job.status == ExitStatus::Success)
    else {
        return Ok(ExitStatus::Error);
    };
    let mut settings = first.project.resolve_settings(&first.path);
    settings.model = args.model.as_deref().map(Into::into).or(settings.model);
    if !layout_tasks.is_empty() {
        let library_corpus = library_corpus.unwrap_or_default();
        print_report(
            &tasks::run(&args, &layout_tasks, &settings, &query_corpus, &library_corpus)?,
            args.output_format,
        )?;
        return Ok(job.status);
    }
    let report = Benchmark::new(&args, &settings, &query_corpus, library_corpus.as_ref())?.run();
    if report.is_empty() {
        bail!(
            "there is nothing to measure: no block has 3 to 60 placed children that are disjoint and inside it"
        );
    }
    print_report(&report, args.output_format)?;
    Ok(job.status)
}

fn print_report(report: &(impl Display + Serialize), format: Format) -> anyhow::Result<()> {
    match format {
        Format::Text => console::print(report.to_string()),
        Format::Json => console::print(serde_json::to_string_pretty(report)? + "\n"),
    }
}

fn read_library(job: &mut Job, paths: &[PathBuf]) -> Corpus {
    let files: Vec<_> = paths.iter().flat_map(|path| job.scan(path)).collect();
    let read = |file: &DiscoveredFile| Ok((file.path.clone(), read_screens(file)?));
    Corpus { files: job.collect_successes(files.par_iter().map(read).collect::<Vec<_>>()) }
}
