//! Runs the tasks that measure suggestions.

use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reglet_eval::gui_completion::{self, Metrics};
use reglet_eval::placement::{self, Corpus, NextScores, Scores};
use reglet_layout::{Screen, Units};
use reglet_neural::Models;
use reglet_project::{ModelCache, Settings};
use reglet_suggest::{Engine, Library, Suggester};

use super::report::Report;
use super::{Args, Task};

/// `--library-size` averages over this many random libraries.
const LIBRARY_SAMPLE_COUNT: u64 = 32;

pub struct Benchmark<'a> {
    args: &'a Args,
    settings: &'a Settings,
    query_corpus: &'a Corpus,
    /// `None` for leave-one-out on `query_corpus`.
    library_corpus: Option<&'a Corpus>,
    libraries: Vec<[Library; Units::ALL.len()]>,
    models: Arc<Models>,
}

impl<'a> Benchmark<'a> {
    pub fn new(
        args: &'a Args,
        settings: &'a Settings,
        query_corpus: &'a Corpus,
        library_corpus: Option<&'a Corpus>,
    ) -> anyhow::Result<Self> {
        let corpus = library_corpus.unwrap_or(query_corpus);
        let libraries = match args.library_size {
            Some(size) => (0..LIBRARY_SAMPLE_COUNT)
                .map(|seed| corpus.sample(size, seed).build_libraries_by_units())
                .collect(),
            None => vec![corpus.build_libraries_by_units()],
        };
        let models = ModelCache::default().get(settings)?;
        Ok(Self { args, settings, query_corpus, library_corpus, libraries, models })
    }

    pub fn run(&self) -> Report {
        let is_selected = |task| self.args.task.is_empty() || self.args.task.contains(&task);
        let measure_placement = |task, name, query_task| {
            is_selected(task).then(|| self.measure_placement(name, query_task)).flatten()
        };
        Report {
            engine: self.args.engine,
            screens: self.query_corpus.screens().count(),
            library_screens: self.libraries[0].iter().map(Library::screen_count).sum(),
            leave_one_out: self.library_corpus.is_none(),
            next: measure_placement(Task::Next, "next", placement::Task::Next),
            hole: measure_placement(Task::Hole, "hole", placement::Task::Hole),
            insert: measure_placement(Task::Insert, "insert", placement::Task::Insert),
            cold: measure_placement(Task::Cold, "cold", placement::Task::Cold),
            whole_box: measure_placement(Task::WholeBox, "whole-box", placement::Task::WholeBox),
            unasked: is_selected(Task::Unasked).then(|| self.measure_prediction()).flatten(),
            retrieval: is_selected(Task::Retrieval).then(|| self.measure_retrieval()).flatten(),
            generalization: is_selected(Task::Generalization)
                .then(|| self.measure_generalization())
                .flatten(),
        }
    }

    fn create_suggester(&self, query_index: usize, screen: &Screen) -> Suggester<'_> {
        let library = &self.libraries[query_index % self.libraries.len()][screen.units as usize];
        let Args { engine, exhaustive, no_fallback, .. } = *self.args;
        let fallback = (!no_fallback || engine != Engine::Auto).then_some(&*self.models);
        let Settings { grid, catalogue, .. } = self.settings;
        Suggester {
            engine,
            exhaustive,
            fallback,
            grid: *grid,
            ..Suggester::new(library, catalogue)
        }
    }

    fn measure_placement(&self, name: &'static str, task: placement::Task) -> Option<Scores> {
        let queries = placement::sample_queries(self.query_corpus, task, self.args.queries.get());
        let bar = create_progress_bar(name, queries.len())?;
        let empty_library = Library::default();
        Some(placement::measure(&queries, |query| {
            bar.inc(1);
            let suggester = self.create_suggester(query.query_index, &query.screen);
            let is_cold = task == placement::Task::Cold;
            query.suggest(Suggester {
                library: if is_cold { &empty_library } else { suggester.library },
                ..suggester
            })
        }))
    }

    fn measure_prediction(&self) -> Option<NextScores> {
        let queries = placement::sample_queries(
            self.query_corpus,
            placement::Task::Next,
            self.args.queries.get(),
        );
        let bar = create_progress_bar("unasked", queries.len())?;
        Some(placement::measure_next(&queries, |query| {
            bar.inc(1);
            self.create_suggester(query.query_index, &query.screen)
        }))
    }

    fn measure_retrieval(&self) -> Option<Metrics> {
        let queries = gui_completion::sample_retrieval_queries(
            &clone_screens(self.library_corpus.unwrap_or(self.query_corpus)),
            self.args.queries.get(),
        );
        self.measure_gui_completion("retrieval", &queries, &[])
    }

    fn measure_generalization(&self) -> Option<Metrics> {
        let limit = self.args.queries.get();
        if let Some(library_corpus) = self.library_corpus {
            let queries = gui_completion::sample_generalization_queries(
                &clone_screens(library_corpus),
                &clone_screens(self.query_corpus),
                limit,
            );
            return self.measure_gui_completion("generalization", &queries, &[]);
        }
        let (queries, files) = self.query_corpus.sample_leave_one_out_queries(limit);
        self.measure_gui_completion("generalization", &queries, &files)
    }

    fn measure_gui_completion(
        &self,
        name: &'static str,
        queries: &[gui_completion::Query],
        files: &[Arc<Path>],
    ) -> Option<Metrics> {
        let bar = create_progress_bar(name, queries.len())?;
        Some(gui_completion::measure(queries, |query| {
            bar.inc(1);
            let query_index =
                queries.element_offset(query).expect("`query` is an element of `queries`");
            let suggester = Suggester {
                file: files.get(query_index).map(|file| &**file),
                ..self.create_suggester(query_index, &query.screen)
            };
            suggester
                .suggest_placements(&query.block(), query.get_target())
                .iter()
                .map(|suggestion| suggestion.rect)
                .collect()
        }))
    }
}

fn clone_screens(corpus: &Corpus) -> Vec<Screen> {
    corpus.screens().map(|(_, screen)| screen.clone()).collect()
}

/// `None` if there are no queries.
pub fn create_progress_bar(task: &'static str, queries: usize) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template("{msg:14} {wide_bar} {pos}/{len}")
        .expect("the template is valid");
    let bar = ProgressBar::new(queries as u64).with_style(style).with_message(task);
    (queries > 0).then(|| bar.with_finish(ProgressFinish::AndClear))
}
