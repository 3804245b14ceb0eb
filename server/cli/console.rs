//! What the command prints, and the status that it exits with.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use reglet_project::format_slash_path;

/// The highest one of a run is the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Success = 0,
    /// Diagnostics at error level, or a component that could not be placed.
    Diagnostics = 1,
    /// Bad usage, configuration or I/O.
    Error = 2,
}

/// Writes data to standard output as it is.
pub fn print(data: impl AsRef<[u8]>) -> anyhow::Result<()> {
    write_to(io::stdout().lock(), data.as_ref())
}

/// Writes one line to standard output, whatever characters `message` holds.
pub fn print_line(message: impl Display) -> anyhow::Result<()> {
    print(format!("{}\n", escape_controls(&message.to_string())))
}

/// Writes a report to standard output, without its colours where they are disabled.
pub fn print_styled(report: impl AsRef<[u8]>) -> anyhow::Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        // Stripping as it writes would cost a system call a line.
        anstream::ColorChoice::Never => {
            print(anstream::adapter::strip_bytes(report.as_ref()).into_vec())
        }
        _ => write_to(anstream::stdout().lock(), report.as_ref()),
    }
}

/// A closed pipe, as after `head`, changes neither the work nor the exit status.
fn write_to(mut output: impl Write, data: &[u8]) -> anyhow::Result<()> {
    match output.write_all(data).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a report, whose user text is already escaped, to standard error.
pub fn note_styled(report: impl Display) {
    // A failure to write to standard error cannot be reported.
    writeln!(anstream::stderr(), "{report}").ok();
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    note_styled(escape_controls(&message.to_string()));
}

pub fn warning(message: impl Display) {
    note_with_level("warning", AnsiColor::Yellow, message);
}

pub fn error(message: impl Display) {
    note_with_level("error", AnsiColor::Red, message);
}

fn note_with_level(level: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    note_styled(format_args!("{style}{level}:{style:#} {}", escape_controls(&message.to_string())));
}

/// The text without the characters that control a terminal, start or reorder a line, or are not
/// allowed in XML.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    let is_control = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(is_control) {
        text.replace(is_control, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// A file name that is safe at the start of a line, where `::` would begin a CI runner's command.
pub fn escape_file_name(name: impl AsRef<Path>) -> String {
    let name = format_slash_path(name.as_ref());
    let prefix = if name.trim_start().starts_with("::") { "./" } else { "" };
    format!("{prefix}{}", escape_controls(&name))
}

/// An absolute path, from the current directory if it is under it.
pub fn make_relative(path: &Path) -> PathBuf {
    path.trim_prefix(std::env::current_dir().unwrap_or_default()).into()
}

pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
