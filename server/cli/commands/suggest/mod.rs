mod entry;
mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use reglet_layout::Screen;
use reglet_project::{FileError, SourceFile};
use reglet_suggest::{Engine, MAX_UNPLACED_COMPONENTS, Suggester};

use self::entry::Entry;
use crate::console::{self, ExitStatus};
use crate::edits::encode_piped_text;
use crate::inputs::Inputs;
use crate::suggesters::SuggesterCache;

/// Rank positions for each unplaced component
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How many positions to offer for each component
    #[arg(long, value_name = "N", default_value = "3")]
    top: NonZeroUsize,
    /// Write each component's best size and position into its file
    #[arg(long)]
    write: bool,
    /// With `--write`, leave a component unplaced if its confidence is below this, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0.02", value_parser = parse_probability)]
    min_confidence: f64,
    /// Also predict the component that comes next in each block
    #[arg(long)]
    next: bool,
    /// Only the screens of this name; `--next --write` needs it
    #[arg(long, value_name = "NAME")]
    screen: Option<String>,
    /// Learn from this file or directory alone, not from the project; may be repeated
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// What proposes positions
    #[arg(long, default_value_t, value_parser = engine_parser())]
    engine: Engine,
    #[arg(long, value_enum, default_value_t)]
    output_format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse::<Engine>())
}

fn parse_probability(text: &str) -> Result<f64, &'static str> {
    let probability = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    probability.ok_or("expected a number from 0 to 1")
}

/// The result for one file.
#[derive(Default)]
struct Outcome {
    entries: Vec<Entry>,
    notes: Vec<String>,
    /// The new text of standard input.
    piped: Option<Vec<u8>>,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    if args.next && args.write && args.screen.is_none() {
        bail!("`--next --write` adds a component, so it needs `--screen NAME`");
    }
    let mut job = args.inputs.discover();
    let mut cache = SuggesterCache::load(&mut job, &args.library)?;
    if job.status == ExitStatus::Error && args.write {
        bail!("nothing was changed");
    }
    let files = job.read_editable_files();
    cache.insert_piped_files(&files);
    let is_selected =
        job.select_screens(args.screen.as_deref(), files.iter().map(|(file, _)| file));
    let suggest = |(file, is_stdin): &(SourceFile, bool)| {
        let screens: Vec<_> =
            file.document.screens().iter().filter(|screen| is_selected(screen)).collect();
        screens.iter().try_for_each(|screen| check_unplaced_count(file, screen))?;
        let mut entries: Vec<_> = cache.with_suggesters(file, |suggesters| {
            let list =
                |screen: &&Screen| args.list_entries(suggesters.create(screen), file, screen);
            screens.par_iter().flat_map_iter(list).collect()
        });
        entry::explain_contradictions(&mut entries, file);
        if args.write {
            write_entries(entries, file, *is_stdin)
        } else {
            Ok(Outcome { entries, ..Outcome::default() })
        }
    };
    let outcomes = job.collect_successes(files.par_iter().map(suggest).collect::<Vec<_>>());
    // With `--write`, a file with syntax errors has been refused already.
    for (file, _) in
        files.iter().filter(|_| !args.write || job.status != ExitStatus::Error).collect::<Vec<_>>()
    {
        for error in file.document.errors() {
            let (line, column) =
                file.document.line_index().line_and_column(file.document.text(), error.span.start);
            console::error(format_args!(
                "{}:{line}:{column}: {}",
                file.name.display(),
                error.message
            ));
            job.raise_status(ExitStatus::Diagnostics);
        }
    }
    let entries: Vec<&Entry> = outcomes.iter().flat_map(|outcome| &outcome.entries).collect();
    if entries.iter().any(|entry| entry.change.is_none()) {
        job.raise_status(ExitStatus::Diagnostics);
    }
    let report = match args.output_format {
        Format::Json => serde_json::to_string_pretty(&entries)? + "\n",
        Format::Text => text::format_report(&entries, args.write),
    };
    match outcomes.iter().find_map(|outcome| outcome.piped.as_ref()) {
        Some(text) => {
            console::print(text)?;
            report.lines().for_each(console::note_styled);
        }
        None => console::print_styled(report)?,
    }
    outcomes.iter().flat_map(|outcome| &outcome.notes).for_each(console::warning);
    if entries.is_empty() && job.status == ExitStatus::Success && args.output_format == Format::Text
    {
        console::note(if args.next {
            "Nothing is likely to come next."
        } else {
            "Every component has its place."
        });
    }
    Ok(job.status)
}

fn check_unplaced_count(file: &SourceFile, screen: &Screen) -> Result<(), FileError> {
    let count = screen.walk().filter(|component| component.is_unplaced()).count();
    if count <= MAX_UNPLACED_COMPONENTS {
        return Ok(());
    }
    let cause = format!(
        "the screen {screen} has {count} unplaced components, and the limit is {MAX_UNPLACED_COMPONENTS}; split the screen"
    );
    Err(FileError::new(&file.name, cause))
}

fn write_entries(
    entries: Vec<Entry>,
    file: &SourceFile,
    is_stdin: bool,
) -> Result<Outcome, FileError> {
    if entries.is_empty() && !is_stdin {
        return Ok(Outcome::default());
    }
    let changes: Vec<_> = entries.iter().filter_map(|entry| entry.change.clone()).collect();
    let (edited, notes) = file.apply_changes(&changes)?;
    let piped = is_stdin.then(|| encode_piped_text(file, &edited)).transpose()?;
    if !is_stdin {
        file.save(&edited)?;
    }
    Ok(Outcome { entries, notes, piped })
}

impl Args {
    fn list_entries(&self, suggester: Suggester, file: &SourceFile, screen: &Screen) -> Vec<Entry> {
        let suggester = Suggester { engine: self.engine, top: self.top.get(), ..suggester };
        let suggestions = suggester.suggest_for_screen(screen);
        let mut entries: Vec<_> =
            suggestions.iter().map(|own| Entry::from_unplaced(file, screen, own)).collect();
        if self.next {
            let predictions = suggester.predict_next_for_screen(screen, &suggestions).into_iter();
            let next = predictions.map(|(parent, prediction)| {
                Entry::from_prediction(file, screen, parent, prediction)
            });
            match self.write {
                true => {
                    entries.extend(next.max_by(|a, b| a.confidence().total_cmp(&b.confidence())))
                }
                false => entries.extend(next),
            }
        }
        if self.write {
            let uncertain =
                entries.iter_mut().filter(|entry| entry.confidence() < self.min_confidence);
            uncertain.for_each(|entry| entry.change = None);
        }
        entries
    }
}
