mod conversion;
mod output_directory;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use reglet_layout::Screen;
use reglet_layout::naming::deduplicate_names;
use reglet_project::{FileError, MAX_FILE_BYTES, Precondition, Projects, write_atomically};
use reglet_syntax::{MAX_LINE_BYTES, print_screens};

use self::conversion::{Conversion, convert_file};
use self::output_directory::{Output, OutputDirectory};
use crate::console::{self, ExitStatus};

/// Convert Sketch, Figma, draw.io, Excalidraw, Rico, COCO, exported JSON or native files
#[derive(clap::Args)]
pub struct Args {
    /// The files, whose format is detected from their contents; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write one .layout file for each into this directory, instead of printing the text
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite existing files, except those imported from another input that still exists
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let projects = Projects::default();
    let results: Vec<_> = args.files.par_iter().map(|path| convert_file(path, &projects)).collect();
    let mut directory = args.out.as_deref().map(|path| OutputDirectory::scan(path, &args.files));
    let (mut status, mut screens) = (ExitStatus::Success, Vec::new());
    for (path, result) in args.files.iter().zip(results) {
        // An input that failed reserves its output too, so that the others keep their names.
        let output = directory.as_mut().map(|directory| directory.reserve_output(path));
        let result = result.and_then(|mut conversion| {
            for skipped in &conversion.skipped {
                console::warning(format_args!("{}: left out {skipped}", path.display()));
            }
            match output {
                Some(output) => write_output(&conversion, output, args.force)?,
                None => screens.append(&mut conversion.screens),
            }
            Ok(())
        });
        if let Err(error) = result {
            console::error(format_args!("{}: {error:#}", path.display()));
            status = ExitStatus::Error;
        }
    }
    if args.files.len() > 1 {
        deduplicate_names(&mut screens);
    }
    console::print(format_layout(&screens, "")?)?;
    Ok(status)
}

fn write_output(conversion: &Conversion, output: &Output, force: bool) -> anyhow::Result<()> {
    let Output { path, source_comment } = output;
    let is_absent = path.symlink_metadata().is_err();
    ensure!(force || is_absent, "{} exists; use --force to overwrite it", path.display());
    let text = format_layout(&conversion.screens, &format!("\n{source_comment}\n"))?;
    let directory = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(directory).map_err(|error| FileError::from_io(directory, &error))?;
    let precondition = if is_absent { Precondition::Absent } else { Precondition::Any };
    write_atomically(path, text.as_bytes(), precondition)
        .map_err(|error| FileError::from_io(path, &error))?;
    let screen_count = console::format_count(conversion.screens.len(), "screen");
    console::print_line(format_args!(
        "wrote {} ({screen_count} from {})",
        path.display(),
        conversion.format_name
    ))
}

/// Rejects text that would exceed the parser's limits.
fn format_layout(screens: &[Screen], suffix: &str) -> anyhow::Result<String> {
    let mut text = print_screens(screens);
    text += if text.is_empty() { suffix.trim_start() } else { suffix };
    ensure!(
        text.len() as u64 <= MAX_FILE_BYTES,
        "the layout would be larger than {} MiB",
        MAX_FILE_BYTES >> 20
    );
    ensure!(
        text.lines().all(|line| line.len() <= MAX_LINE_BYTES),
        "the layout would have a line of more than {MAX_LINE_BYTES} bytes"
    );
    Ok(text)
}
