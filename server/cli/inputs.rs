//! The paths that a command is given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use reglet_layout::Screen;
use reglet_project::{
    DiscoveredFile, FileError, Libraries, Projects, Selector, SourceFile, resolve_path,
};
use reglet_source::LineIndex;

use crate::console::{self, ExitStatus};

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or directories; `-` is standard input
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// The file that standard input stands for, which decides its format and settings
    #[arg(long, value_name = "PATH", default_value = "-", hide_default_value = true)]
    stdin_filename: PathBuf,
    /// Skip named files too, if `exclude` in reglet.toml matches them or they hold no screen
    #[arg(long)]
    force_exclude: bool,
}

/// One file that was named or found.
pub struct Input {
    pub file: DiscoveredFile,
    pub is_stdin: bool,
    /// The index in `Job::directories` of the directory that it was found in.
    directory_index: Option<usize>,
}

impl Input {
    /// `None` for another program's file that was found in a directory.
    pub fn read(&self) -> Result<Option<SourceFile>, FileError> {
        match self.is_stdin {
            true => SourceFile::read_stream(&self.file, std::io::stdin().lock()),
            false => SourceFile::read(&self.file),
        }
    }
}

/// The files to work on, and the exit status so far.
pub struct Job {
    pub projects: Projects,
    pub inputs: Vec<Input>,
    pub status: ExitStatus,
    /// The named directories that have to yield a file with screens.
    directories: Vec<PathBuf>,
}

impl Inputs {
    pub fn from_path(path: PathBuf) -> Self {
        Self { paths: vec![path], stdin_filename: "-".into(), force_exclude: false }
    }

    /// Finds the files, and reports missing paths and invalid configuration.
    pub fn discover(&self) -> Job {
        let mut job = Job {
            projects: Projects::default(),
            inputs: Vec::new(),
            status: ExitStatus::Success,
            directories: Vec::new(),
        };
        let mut seen = HashSet::new();
        for named in &self.paths {
            let is_stdin = named == Path::new("-");
            let mut files = if is_stdin {
                vec![self.create_stdin_file(&job.projects)]
            } else {
                job.scan(named)
            };
            let found_count = files.len();
            files.retain(|file| !self.force_exclude || !file.project.excludes(&file.path, false));
            files.retain(|file| self.paths.len() == 1 || seen.insert(file.path.clone()));
            let is_directory = !is_stdin && named.is_dir();
            let directory_index = (is_directory && files.len() == found_count).then(|| {
                job.directories.push(named.clone());
                job.directories.len() - 1
            });
            for mut file in files {
                // A commit hook names every changed file with a known extension.
                file.is_explicit &= !(self.force_exclude && file.project.includes(&file.path));
                job.inputs.push(Input { file, is_stdin, directory_index });
            }
        }
        job.report_config_problems();
        job
    }

    fn create_stdin_file(&self, projects: &Projects) -> DiscoveredFile {
        let path = resolve_path(&self.stdin_filename);
        let project = projects.find_for_file(&path, None);
        DiscoveredFile {
            name: self.stdin_filename.clone(),
            path: path.into(),
            project,
            is_explicit: true,
        }
    }
}

impl Job {
    /// Reports an error, and continues.
    pub fn fail(&mut self, error: impl std::fmt::Display) {
        console::error(error);
        self.status = ExitStatus::Error;
    }

    pub fn raise_status(&mut self, status: ExitStatus) {
        self.status = self.status.max(status);
    }

    /// The files at or under `path`. What cannot be scanned is reported.
    pub fn scan(&mut self, path: &Path) -> Vec<DiscoveredFile> {
        let scan = self.projects.scan(path);
        scan.errors.into_iter().for_each(|error| self.fail(error));
        scan.skipped_links.into_iter().for_each(console::warning);
        scan.files
    }

    /// Reads each file that has screens and runs `work` on it, in parallel. The results keep the
    /// files' order. Failures are reported, and so is a named directory with no such file.
    pub fn map_files<T: Send>(
        &mut self,
        work: impl Fn(&Input, SourceFile) -> Result<T, FileError> + Sync,
    ) -> Vec<T> {
        let run =
            |input: &Input| Some(input.read().transpose()?.and_then(|file| work(input, file)));
        let results: Vec<_> = self.inputs.par_iter().map(run).collect();
        let read = self.inputs.iter().zip(&results).filter(|(_, result)| result.is_some());
        let used: HashSet<_> = read.filter_map(|(input, _)| input.directory_index).collect();
        for (index, directory) in std::mem::take(&mut self.directories).into_iter().enumerate() {
            if !used.contains(&index) {
                let cause =
                    "holds no .layout files or native screens that are not ignored or excluded";
                self.fail(FileError::new(directory, cause));
            }
        }
        self.collect_successes(results.into_iter().flatten())
    }

    /// Reads the files that can be edited, each with whether it is standard input. A read-only
    /// design is skipped if `include` brought it in, and is an error if it was named.
    pub fn read_editable_files(&mut self) -> Vec<(SourceFile, bool)> {
        let files = self.map_files(|input, file| {
            if file.is_read_only() && input.file.is_explicit {
                file.ensure_editable()?;
            }
            Ok((file, input.is_stdin))
        });
        files.into_iter().filter(|(file, _)| !file.is_read_only()).collect()
    }

    /// Reports the errors among `results`, and returns the rest.
    pub fn collect_successes<T>(
        &mut self,
        results: impl IntoIterator<Item = Result<T, FileError>>,
    ) -> Vec<T> {
        results
            .into_iter()
            .filter_map(|result| result.map_err(|error| self.fail(error)).ok())
            .collect()
    }

    /// The predicate of a `--screen` option over `files`. Without the option, it accepts all.
    pub fn select_screens<'a, 'f>(
        &mut self,
        option: Option<&'a str>,
        files: impl Iterator<Item = &'f SourceFile> + Clone,
    ) -> Box<dyn Fn(&Screen) -> bool + Sync + 'a> {
        let screens = files.flat_map(|file| file.document.screens());
        match option.map(|text| Selector::resolve(text, "screen", screens)) {
            None => Box::new(|_| true),
            Some(Ok(selector)) => Box::new(move |screen| selector.matches(screen)),
            Some(Err(message)) => {
                // After another error, the screen may be in the file that could not be read.
                if self.status != ExitStatus::Error {
                    self.fail(message);
                }
                Box::new(|_| false)
            }
        }
    }

    /// Loads what the files learn from. With `--library` paths, a file that cannot be read is an
    /// error; one that merely lies in the project gets a warning.
    pub fn load_libraries(&mut self, replacement: &[PathBuf]) -> Libraries {
        let files = self.inputs.iter().map(|input| &input.file);
        let mut libraries = Libraries::load(&self.projects, files, replacement);
        for error in libraries.errors.drain(..) {
            match replacement.is_empty() {
                true => console::warning(format_args!("not learned from: {error}")),
                false => self.fail(error),
            }
        }
        libraries
    }

    fn report_config_problems(&mut self) {
        for project in self.projects.list_misconfigured() {
            let text = project.config_text.as_deref().unwrap_or_default();
            let (line_index, path) =
                (LineIndex::new(text), console::make_relative(&project.config_path()));
            for problem in &project.problems {
                let (line, column) = line_index.line_and_column(text, problem.span.start);
                self.fail(format_args!("{}:{line}:{column}: {}", path.display(), problem.message));
            }
        }
    }
}
