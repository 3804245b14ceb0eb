use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use reglet_preview::{CursorLocation, Disk, Host, Previews};
use reglet_project::{Event, FileError, Workspace, may_contain_screens};

use crate::console::{self, ExitStatus};

/// Show layouts in a browser as they change, and edit them there
#[derive(clap::Args)]
pub struct Args {
    /// A layout or native file, or a directory of them
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Args { path, port, no_open }: Args) -> anyhow::Result<ExitStatus> {
    path.metadata().map_err(|error| FileError::from_io(&path, &error))?;
    let name = path.display();
    ensure!(
        path.is_dir() || may_contain_screens(&path),
        "{name}: not a .layout or native file; see `reglet import`"
    );
    let workspace = Workspace::start();
    workspace.subscribe(|event| {
        if let Event::Warning(warning) = event {
            console::warning(warning);
        }
    });
    let previews = Previews::new(workspace);
    let disk = Disk::watch(&previews, &path);
    let Some(first) = disk.files().first().cloned() else {
        bail!("{name}: holds no .layout files or native screens that are not ignored or excluded");
    };
    previews.follow(CursorLocation { uri: first.uri, offset: 0 });
    let url = reglet_preview::serve(previews, disk, port.unwrap_or(0)).with_context(|| {
        format!("failed to bind the preview server to 127.0.0.1:{}", port.unwrap_or(0))
    })?;
    console::print(format!("{url}\n"))?;
    console::note("Edits in the page are saved to the files. Ctrl+C stops.");
    if !no_open && let Err(error) = open::that_detached(&url) {
        console::warning(format_args!("cannot open a browser: {error}"));
    }
    loop {
        std::thread::park();
    }
}
