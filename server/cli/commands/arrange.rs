use std::path::PathBuf;

use reglet_arrange::{Options, arrange};
use reglet_suggest::{Engine, Suggester};

use crate::console::ExitStatus;
use crate::rewrite::RewriteArgs;
use crate::suggesters::SuggesterCache;

/// Fill in every size and position that a screen leaves open
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rewrite: RewriteArgs,
    /// Also add the components that the screen seems to lack
    #[arg(long)]
    more: bool,
    /// Give another of the good arrangements; 0 is the best
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Learn from this file or directory, in place of the project's library
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// Take candidates only from the library (knn) or only from the model (transformer)
    #[arg(long, default_value_t)]
    engine: Engine,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let Args { rewrite, more, seed, library, engine } = args;
    anyhow::ensure!(
        !(more && rewrite.write) || rewrite.screen.is_some(),
        "`--more --write` adds components, so it needs `--screen NAME`"
    );
    anyhow::ensure!(
        engine != Engine::Gnn,
        "`gnn` places one component at a time; use `reglet suggest`"
    );
    let mut job = rewrite.inputs.discover();
    let mut cache = SuggesterCache::load(&mut job, &library)?;
    let files = job.read_editable_files();
    cache.insert_piped_files(&files);
    rewrite.run(job, &files, "arranged", |file, screen| {
        cache.with_suggesters(file, |suggesters| {
            let suggester = Suggester { engine, ..suggesters.create(screen) };
            arrange(screen, &Options { more, seed, ..Options::new(suggester) })
        })
    })
}
