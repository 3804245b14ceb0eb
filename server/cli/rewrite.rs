//! What `arrange` and `tidy` share: selecting screens, and printing or writing their new text.

use rayon::prelude::*;
use reglet_arrange::Conflict;
use reglet_layout::{Change, Screen};
use reglet_project::{FileError, SourceFile};

use crate::console::{self, ExitStatus};
use crate::edits::{ChangedText, encode_piped_text, list_changed_texts};
use crate::inputs::{Inputs, Job};

#[derive(clap::Args)]
pub struct RewriteArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Work on this screen alone
    #[arg(long, value_name = "NAME")]
    pub screen: Option<String>,
    /// Change the files, in place of printing their new text
    #[arg(long)]
    pub write: bool,
}

struct Outcome {
    conflicts: Vec<String>,
    notes: Vec<String>,
    output: Vec<u8>,
}

impl RewriteArgs {
    /// `compute_changes` works on one screen of a file. `verb` says what that did to a file.
    pub fn run(
        &self,
        mut job: Job,
        files: &[(SourceFile, bool)],
        verb: &str,
        compute_changes: impl Fn(&SourceFile, &Screen) -> Result<Vec<Change>, Conflict> + Sync,
    ) -> anyhow::Result<ExitStatus> {
        let is_selected =
            job.select_screens(self.screen.as_deref(), files.iter().map(|(file, _)| file));
        if self.screen.is_some()
            && !files.iter().any(|(file, _)| file.document.screens().iter().any(&is_selected))
        {
            return Ok(job.status);
        }
        let rewrite = |(file, is_stdin): &(SourceFile, bool)| {
            file.ensure_editable()?;
            let screens = file.document.screens().par_iter().filter(|screen| is_selected(screen));
            let (mut changes, mut conflicts) = (Vec::new(), Vec::new());
            for result in screens.map(|screen| compute_changes(file, screen)).collect::<Vec<_>>() {
                match result {
                    Ok(own) => changes.extend(own),
                    Err(conflict) => {
                        let line = file.document.get_node_line(conflict.node) + 1;
                        conflicts.push(format!("{}:{line}: {conflict}", file.name.display()));
                    }
                }
            }
            let (edited, notes) = file.apply_changes(&changes)?;
            let changed = list_changed_texts(file, &edited);
            let has_companion = changed.len() > usize::from(edited.text() != file.document.text());
            let output = if self.write && !is_stdin {
                file.save(&edited)?;
                changed
                    .iter()
                    .flat_map(|text| format!("{verb} {}\n", text.name).into_bytes())
                    .collect()
            } else if files.len() == 1 && (*is_stdin || !has_companion) {
                encode_piped_text(file, &edited)?
            } else {
                changed.iter().flat_map(format_listing).collect()
            };
            Ok::<_, FileError>(Outcome { conflicts, notes, output })
        };
        let results: Vec<_> = files.par_iter().map(rewrite).collect();
        for Outcome { conflicts, notes, output } in job.collect_successes(results) {
            for conflict in conflicts {
                console::error(conflict);
                job.raise_status(ExitStatus::Diagnostics);
            }
            console::print(output)?;
            notes.iter().for_each(console::warning);
        }
        Ok(job.status)
    }
}

fn format_listing(ChangedText { name, new, .. }: &ChangedText) -> Vec<u8> {
    format!("// {name}\n{}\n\n", new.trim_start_matches('\u{feff}').trim_end()).into_bytes()
}
