use std::collections::HashMap;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use reglet_layout::Screen;
use reglet_neural::graph::Graph;
use reglet_neural::transformer::Transformer;
use reglet_neural::{Examples, Model, Training, TrainingConfig};
use reglet_project::{Precondition, write_atomically};

use crate::console::{self, ExitStatus};
use crate::inputs::{Inputs, Job};

const DEFAULT_STEPS: u64 = 200;
const VALIDATION_COUNT: f64 = 20.0;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Fine-tune a neural model on your screens
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The directory to write the model to, for `model` in reglet.toml
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Which model to train
    #[arg(long, value_enum, default_value_t)]
    model: ModelKind,
    /// Stop after this many steps [default: 200, unless --minutes is given]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroU64>,
    /// Stop after this much training
    #[arg(long, value_name = "N", value_parser = parse_positive_number)]
    minutes: Option<f64>,
    /// Start from the model in this directory, not the built-in one
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// Start from random weights, which takes thousands of screens
    #[arg(long, conflicts_with = "base")]
    from_scratch: bool,
    /// The same seed, screens and --steps give the same model
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Resume an interrupted run from its checkpoint
    #[arg(long, conflicts_with_all = ["steps", "minutes", "base", "from_scratch", "seed"])]
    resume: bool,
    /// Overwrite the model or checkpoint in the directory
    #[arg(long, conflicts_with = "resume")]
    force: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ModelKind {
    #[default]
    Transformer,
    Graph,
}

fn parse_positive_number(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&n: &f64| n > 0.0 && n.is_finite()).ok_or("not a positive number")
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let mut job = args.inputs.discover();
    let examples = Examples::split(&read_corpora(&mut job));
    if job.status != ExitStatus::Success {
        return Ok(job.status);
    }
    let has_examples = examples.iter().all(|split| split.count() > 0);
    ensure!(has_examples, "training needs at least 5 screens with placed components");
    match args.model {
        ModelKind::Transformer => train::<Transformer>(&args, &examples),
        ModelKind::Graph => train::<Graph>(&args, &examples),
    }
}

/// Groups the screens by directory and units, which are assumed to determine their style.
fn read_corpora(job: &mut Job) -> Vec<Vec<Screen>> {
    let files = job.map_files(|_, file| Ok((file.path, file.document.into_screens())));
    let (mut corpora, mut indices) = (Vec::new(), HashMap::new());
    for (path, screens) in files {
        for screen in screens {
            let key = (path.parent().map(Path::to_path_buf), screen.units);
            let index = *indices.entry(key).or_insert(corpora.len());
            corpora.resize_with(indices.len(), Vec::new);
            corpora[index].push(screen);
        }
    }
    corpora
}

fn train<M: Model>(args: &Args, examples: &[Examples; 2]) -> anyhow::Result<ExitStatus> {
    let model = args.out.join(M::file_name());
    let checkpoint = model.with_extension("checkpoint");
    let mut training = start_training::<M>(args, examples, &model, &checkpoint)?;
    std::fs::create_dir_all(&args.out).with_context(|| args.out.display().to_string())?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    // This also verifies early that `--out` is writable.
    write_file(&checkpoint, training.encode_checkpoint()?)?;

    let [training_count, validation_count] = examples.each_ref().map(Examples::count);
    let initial_loss = training.validate()?;
    console::note(format_args!(
        "training the {} on {training_count} blocks; validation loss on {validation_count} others: {initial_loss:.3}",
        M::FORMAT.model
    ));
    if !run_steps(&mut training, &checkpoint)? {
        console::note(format_args!("stopped at step {}; continue with --resume", training.steps()));
        return Ok(ExitStatus::Error);
    }
    write_file(&model, training.encode_best_model()?)?;
    std::fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())?;
    let best_loss = training.best_loss().unwrap_or(initial_loss);
    console::print_line(format_args!(
        "wrote {}, with validation loss {best_loss:.3}",
        model.display()
    ))?;
    console::note("to use it, set `model` in reglet.toml to its directory");
    Ok(ExitStatus::Success)
}

fn start_training<'a, M: Model>(
    args: &Args,
    examples: &'a [Examples; 2],
    model: &Path,
    checkpoint: &Path,
) -> anyhow::Result<Training<'a, M>> {
    let read = |path: &Path| std::fs::read(path).with_context(|| path.display().to_string());
    if args.resume {
        ensure!(checkpoint.exists(), "there is no checkpoint to resume in {}", args.out.display());
        let resumed = Training::resume(examples, &read(checkpoint)?);
        return resumed.with_context(|| format!("cannot resume {}", checkpoint.display()));
    }
    if checkpoint.exists() && !args.force {
        bail!(
            "{} holds the checkpoint of an interrupted run; use --resume, or --force to start again",
            args.out.display()
        );
    }
    ensure!(
        args.force || !model.exists(),
        "{} exists; use --force to overwrite it",
        model.display()
    );
    let default_steps = if args.minutes.is_some() { u64::MAX } else { DEFAULT_STEPS };
    let steps = args.steps.map_or(default_steps, NonZeroU64::get);
    let config = TrainingConfig {
        steps,
        seconds: args.minutes.map(|minutes| minutes * 60.0),
        seed: args.seed,
    };
    let Some(base) = args.base.as_ref().map(|directory| directory.join(M::file_name())) else {
        return Ok(Training::start(examples, (!args.from_scratch).then_some(M::BUILT_IN), config)?);
    };
    let started = Training::start(examples, Some(&read(&base)?), config);
    started.with_context(|| format!("cannot start from {}", base.display()))
}

/// Returns false if it was interrupted, after saving a checkpoint.
fn run_steps<M: Model>(training: &mut Training<M>, checkpoint: &Path) -> anyhow::Result<bool> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(1000).with_style(style);
    let (mut last_save_time, mut losses) = (Instant::now(), Vec::new());
    while training.progress() < 1.0 {
        let stage = (training.progress() * VALIDATION_COUNT).floor();
        losses.push(training.step()?);
        bar.set_position((training.progress() * 1000.0) as u64);
        if training.progress() * VALIDATION_COUNT >= stage + 1.0 {
            let loss = losses.iter().sum::<f32>() / losses.len() as f32;
            let (step, validation) = (training.steps(), training.validate()?);
            let line = format!("step {step}: loss {loss:.3}, validation loss {validation:.3}");
            bar.suspend(|| console::note(line));
            losses.clear();
        }
        let interrupted = INTERRUPTED.load(Ordering::Relaxed);
        if interrupted || last_save_time.elapsed() > CHECKPOINT_INTERVAL {
            write_file(checkpoint, training.encode_checkpoint()?)?;
            last_save_time = Instant::now();
        }
        if interrupted {
            bar.finish_and_clear();
            return Ok(false);
        }
    }
    bar.finish_and_clear();
    Ok(true)
}

fn write_file(path: &Path, bytes: Vec<u8>) -> anyhow::Result<()> {
    write_atomically(path, &bytes, Precondition::Any).with_context(|| path.display().to_string())
}
