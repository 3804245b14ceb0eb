//! The libraries and models of a command's files, each loaded once.

use std::path::PathBuf;

use reglet_project::{Libraries, ModelCache, SourceFile, SuggesterFactory};

use crate::inputs::Job;

pub struct SuggesterCache {
    libraries: Libraries,
    models: ModelCache,
}

impl SuggesterCache {
    /// Paths in `library`, if any, replace the files' own libraries.
    pub fn load(job: &mut Job, library: &[PathBuf]) -> anyhow::Result<Self> {
        let models = ModelCache::default();
        for input in &job.inputs {
            models.get(&input.file.project.resolve_settings(&input.file.path))?;
        }
        Ok(Self { libraries: job.load_libraries(library), models })
    }

    /// `files` are as `Job::read_editable_files` returns them.
    pub fn insert_piped_files(&mut self, files: &[(SourceFile, bool)]) {
        files
            .iter()
            .filter(|(_, is_stdin)| *is_stdin)
            .for_each(|(file, _)| self.libraries.insert_piped_file(file));
    }

    /// Runs `query` with the suggesters of one of the job's files, with the neural fallback.
    pub fn with_suggesters<T>(
        &self,
        file: &SourceFile,
        query: impl FnOnce(&SuggesterFactory) -> T,
    ) -> T {
        let models = self.models.get(&file.settings).ok();
        let mut suggesters = SuggesterFactory::new(
            self.libraries.get(&file.settings),
            &file.settings,
            &file.document,
        );
        suggesters.models = models.as_deref();
        query(&suggesters)
    }
}
