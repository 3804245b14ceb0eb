//! Screens, with the files that they came from.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;
use reglet_layout::{Screen, Units};
use reglet_suggest::{IndexedFile, Library};

use crate::gui_completion;

#[derive(Clone, Default)]
pub struct Corpus {
    pub files: Vec<(Arc<Path>, Vec<Screen>)>,
}

impl Corpus {
    pub fn screens(&self) -> impl Iterator<Item = (&Arc<Path>, &Screen)> {
        self.files
            .iter()
            .flat_map(|(path, screens)| screens.iter().map(move |screen| (path, screen)))
    }

    pub fn build_library(&self) -> Library {
        let indexed = self
            .files
            .par_iter()
            .map(|(path, screens)| IndexedFile::new(path.clone(), screens, |_| 0));
        indexed.collect::<Vec<_>>().into_iter().collect()
    }

    /// One library for each of [`Units::ALL`], since a screen learns only from those in its units.
    pub fn build_libraries_by_units(&self) -> [Library; Units::ALL.len()] {
        Units::ALL.map(|units| self.filter(|screen| screen.units == units).build_library())
    }

    /// The GUI completion paper's queries, each with its screen's name and file, for leave-one-out.
    pub fn sample_leave_one_out_queries(
        &self,
        limit: usize,
    ) -> (Vec<gui_completion::Query>, Vec<Arc<Path>>) {
        let sample = self.sample(limit, 0);
        let queries_per_screen = limit.div_ceil(sample.screens().count().max(1)).saturating_mul(4);
        let mut queries = Vec::new();
        for (file, screen) in sample.screens() {
            for mut query in gui_completion::sample_generalization_queries(
                &[],
                std::slice::from_ref(screen),
                queries_per_screen,
            ) {
                query.screen.name.clone_from(&screen.name);
                queries.push((query, file.clone()));
            }
        }
        Rng::with_seed(0).shuffle(&mut queries);
        queries.into_iter().take(limit).unzip()
    }

    /// At most `count` of its screens.
    pub fn sample(&self, count: usize, seed: u64) -> Self {
        let mut is_selected = vec![false; self.screens().count()];
        is_selected.iter_mut().take(count).for_each(|is_selected| *is_selected = true);
        Rng::with_seed(seed).shuffle(&mut is_selected);
        let mut is_selected = is_selected.into_iter();
        self.filter(|_| is_selected.next() == Some(true))
    }

    fn filter(&self, mut predicate: impl FnMut(&Screen) -> bool) -> Self {
        let files = self.files.iter().map(|(path, screens)| {
            (path.clone(), screens.iter().filter(|screen| predicate(screen)).cloned().collect())
        });
        Self { files: files.collect() }
    }
}
