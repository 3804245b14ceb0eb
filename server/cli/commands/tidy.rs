use reglet_project::{LibrarySet, SuggesterFactory};

use crate::console::ExitStatus;
use crate::rewrite::RewriteArgs;

/// Straighten a roughly placed screen, moving things as little as possible
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rewrite: RewriteArgs,
}

pub fn run(Args { rewrite }: Args) -> anyhow::Result<ExitStatus> {
    let library = LibrarySet::default();
    let mut job = rewrite.inputs.discover();
    let files = job.read_editable_files();
    rewrite.run(job, &files, "tidied", |file, screen| {
        SuggesterFactory::new(&library, &file.settings, &file.document).tidy(screen)
    })
}
