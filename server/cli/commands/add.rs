use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use reglet_ide::{InsertionPoint, plan_addition};
use reglet_layout::{Block, Screen};
use reglet_project::Selector;

use crate::console::{self, ExitStatus};
use crate::edits::{encode_piped_text, format_unified_diff, list_changed_texts};
use crate::inputs::Inputs;
use crate::suggesters::SuggesterCache;

/// Add a component at its suggested size and position
#[derive(clap::Args)]
pub struct Args {
    /// A layout or a native file
    file: PathBuf,
    /// One line of the layout language, such as 'button apply "Apply"'
    component: String,
    /// The screen to add it to, if the file has several
    #[arg(long, value_name = "NAME")]
    screen: Option<String>,
    /// The container to add it to
    #[arg(long, value_name = "NAME")]
    parent: Option<String>,
    /// Insert it after this component in reading order, and move the rest
    #[arg(long, value_name = "NAME")]
    after: Option<String>,
    /// Change the file, in place of printing a diff
    #[arg(long)]
    write: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    ensure!(!args.file.is_dir(), "{}: is a directory; name one file", args.file.display());
    let mut job = Inputs::from_path(args.file.clone()).discover();
    let Some((file, is_stdin)) = job.read_editable_files().pop() else { return Ok(job.status) };
    file.ensure_editable()?;
    let component = reglet_syntax::parse_component(&args.component, &file.settings.catalogue)
        .map_err(|error| anyhow!("invalid component `{}`: {}", args.component, error.message))?;
    let point = args.find_insertion_point(args.find_screen(file.document.screens())?)?;

    let cache = SuggesterCache::load(&mut job, &[])?;
    let changes = match cache
        .with_suggesters(&file, |suggesters| plan_addition(suggesters, point, component))
    {
        Ok(changes) => changes,
        Err(message) => {
            console::error(format_args!("{}: {message}", file.name.display()));
            return Ok(ExitStatus::Diagnostics);
        }
    };
    let (edited, notes) = file.apply_changes(&changes)?;
    if !args.write {
        console::print(format_unified_diff(&file, &edited))?;
    } else if is_stdin {
        console::print(encode_piped_text(&file, &edited)?)?;
    } else {
        file.save(&edited)?;
        for changed in list_changed_texts(&file, &edited) {
            console::print_line(format_args!("wrote {}", changed.name))?;
        }
    }
    notes.iter().for_each(console::warning);
    Ok(job.status)
}

impl Args {
    fn find_screen<'a>(&self, screens: &'a [Screen]) -> anyhow::Result<&'a Screen> {
        match (&self.screen, screens) {
            (Some(name), _) => {
                Selector::find_one(name, "screen", screens.iter()).map_err(anyhow::Error::msg)
            }
            (None, [only]) => Ok(only),
            (None, []) => bail!("{}: there is no screen to add to", self.file.display()),
            (None, _) => {
                let names = Selector::list(screens.iter());
                bail!("there are {} screens: choose one with --screen ({names})", screens.len())
            }
        }
    }

    fn find_insertion_point<'a>(&self, screen: &'a Screen) -> anyhow::Result<InsertionPoint<'a>> {
        let find_in = |container: &'a Screen, name| {
            let descendants: Vec<_> = container.walk().skip(1).collect();
            Selector::find_one(name, "component", descendants.into_iter())
                .map_err(anyhow::Error::msg)
        };
        let parent = self.parent.as_deref().map_or(Ok(screen), |name| find_in(screen, name))?;
        let point = match self.after.as_deref().map(|name| find_in(parent, name)).transpose()? {
            Some(sibling) => Block::find_parent_block(screen, sibling.id)
                .map(|(block, index)| (block, Some(index))),
            None => Block::find_block(screen, parent.id).map(|block| (block, None)),
        };
        let (block, after) = point.expect("the selected node is in `screen`");
        Ok(InsertionPoint { block, after })
    }
}
