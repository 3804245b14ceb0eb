//! Runs the tasks that measure whole layouts.

use std::fmt;

use anyhow::ensure;
use clap::ValueEnum;
use reglet_arrange::Options;
use reglet_eval::placement::Corpus;
use reglet_eval::tasks::{self, Baseline, MAX_COMPONENTS, Scores};
use reglet_layout::Screen;
use reglet_neural::list_kinds_by_frequency;
use reglet_neural::transformer::{GenerationRequest, Task};
use reglet_project::{ModelCache, Settings};
use reglet_suggest::Suggester;
use serde::Serialize;

use super::Args;
use super::benchmark::create_progress_bar;
use super::report::write_table;

#[derive(Serialize)]
pub struct Report {
    /// What made the layouts.
    method: &'static str,
    tasks: Vec<TaskResult>,
}

#[derive(Serialize)]
struct TaskResult {
    task: &'static str,
    #[serde(flatten)]
    scores: Scores,
}

/// The whole-layout tasks among `requested`.
pub fn select_layout_tasks(requested: &[super::Task]) -> anyhow::Result<Vec<(&'static str, Task)>> {
    let includes = |task: &super::Task, name: &str| {
        *task == super::Task::Layouts
            || task.to_possible_value().is_some_and(|v| v.matches(name, false))
    };
    let layout_tasks =
        requested.iter().filter(|task| Task::NAMES.iter().any(|(name, _)| includes(task, name)));
    ensure!(
        [0, requested.len()].contains(&layout_tasks.count()),
        "tasks that place one component and tasks on whole layouts need separate runs"
    );
    Ok(Task::NAMES
        .into_iter()
        .filter(|(name, _)| requested.iter().any(|t| includes(t, name)))
        .collect())
}

pub fn run(
    args: &Args,
    selected: &[(&'static str, Task)],
    settings: &Settings,
    query_corpus: &Corpus,
    library_corpus: &Corpus,
) -> anyhow::Result<Report> {
    let [layouts, library_layouts] =
        [query_corpus, library_corpus].map(|c| tasks::list_layouts(c.screens().map(|(_, s)| s)));
    ensure!(
        !layouts.is_empty(),
        "there is nothing to measure: no block has 1 to {MAX_COMPONENTS} placed children"
    );
    let (baseline, kinds) = (Baseline::new(&library_layouts), list_kinds_by_frequency(&layouts));
    let models = ModelCache::default().get(settings)?;
    let libraries = args.pipeline.then(|| library_corpus.build_libraries_by_units());
    let find_hints =
        |screen: &Screen| reglet_lint::find_hint_rects(screen, &settings.catalogue, settings.grid);
    let results = selected.iter().filter_map(|&(name, task)| {
        let bar = create_progress_bar(name, layouts.len())?;
        let scores = tasks::measure(task, &layouts, &baseline, |query, seed| {
            bar.inc(1);
            if let Some(libraries) = &libraries {
                let suggester = Suggester {
                    grid: settings.grid,
                    fallback: Some(&models),
                    ..Suggester::new(&libraries[query.screen.units as usize], &settings.catalogue)
                };
                let options = Options { find_hints: &find_hints, ..Options::new(suggester) };
                return tasks::generate_by_arranging(query, options, seed);
            }
            let request = GenerationRequest {
                restricted: !args.unrestricted,
                ..query.create_request(&kinds)
            };
            tasks::generate_by_model(models.transformer(), &request, seed)
        });
        Some(TaskResult { task: name, scores })
    });
    let method = match (args.pipeline, args.unrestricted) {
        (true, _) => "arrange and tidy",
        (_, true) => "the Transformer alone, unrestricted",
        _ => "the Transformer alone",
    };
    Ok(Report { method, tasks: results.collect() })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layouts = self.tasks.first().map_or(0, |result| result.scores.layouts);
        writeln!(f, "layouts: {layouts}; made by: {}", self.method)?;
        let headers =
            ["task", "answered", "mIoU", "pairs", "alignment", "overlap", "invalid", "violated"];
        write_table(f, &headers, self.tasks.iter().map(TaskResult::format_row))?;
        let headers = ["with a baseline", "layouts", "baseline mIoU", "mIoU"];
        write_table(f, &headers, self.tasks.iter().filter_map(TaskResult::format_comparison_row))
    }
}

impl TaskResult {
    fn format_row(&self) -> Vec<String> {
        let Scores {
            answered, miou, pairs, alignment, overlap, invalid, relations, violated, ..
        } = self.scores;
        let mut row = vec![self.task.into(), answered.to_string(), format!("{miou:.3}")];
        row.extend([pairs.to_string(), format!("{alignment:.3}"), format!("{overlap:.4}")]);
        row.push(invalid.to_string());
        row.extend(
            (relations > 0).then(|| format!("{:.2}%", violated as f64 * 100.0 / relations as f64)),
        );
        row
    }

    fn format_comparison_row(&self) -> Option<Vec<String>> {
        let compared = self.scores.baseline.as_ref()?;
        let [baseline_miou, miou] =
            [compared.baseline_miou, compared.miou].map(|miou| format!("{miou:.3}"));
        Some(vec![self.task.into(), compared.layouts.to_string(), baseline_miou, miou])
    }
}
