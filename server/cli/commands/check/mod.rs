mod args;
mod file;
mod output;
mod report;

use reglet_lint::{BaselineKey, Level};
use reglet_project::Baseline;

pub use self::args::Args;
use self::file::FileChecker;
use self::output::Format;
use self::report::{Report, format_summary};
use crate::console::{self, ExitStatus, format_count};

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let open = |path| Baseline::open(path, args.update_baseline);
    let baseline = args.baseline.as_deref().map(open).transpose()?;
    let mut job = args.inputs.discover();
    let checker = FileChecker::new(&args, baseline.as_ref(), &mut job);
    let reports = job.map_files(|input, file| checker.check_file(input, &file));

    reports.iter().filter_map(|report| report.unfixable.as_ref()).for_each(console::warning);
    reports
        .iter()
        .filter_map(|report| report.write_error.as_ref())
        .for_each(|error| job.fail(error));
    print_reports(&args, &reports, job.status != ExitStatus::Error)?;
    if let Some(baseline) = baseline {
        let comparisons = reports.iter().filter_map(|report| report.comparison.as_ref());
        if !args.update_baseline {
            warn_of_stale_entries(&baseline, &baseline.list_stale_entries(comparisons));
        } else if job.status == ExitStatus::Error {
            job.fail("the baseline is not changed");
        } else {
            baseline.update(comparisons)?;
            console::note(format_args!("Wrote {}.", baseline.name.display()));
        }
    }
    let failing = if args.deny_warnings { Level::Warning } else { Level::Error };
    if reports.iter().flat_map(|report| &report.diagnostics).any(|own| own.level >= failing) {
        job.raise_status(ExitStatus::Diagnostics);
    }
    Ok(job.status)
}

/// Standard output carries the diagnostics, unless a diff or a fixed standard input takes it.
fn print_reports(args: &Args, reports: &[Report], is_complete: bool) -> anyhow::Result<()> {
    for output in reports.iter().filter_map(|report| report.output.as_ref()) {
        console::print(output)?;
    }
    let fixes = format_count(reports.iter().map(|report| report.fix_count).sum(), "finding");
    if args.diff {
        console::note(format_args!("Would fix {fixes}."));
        return Ok(());
    }
    let rendered = args.output_format.render(reports, is_complete);
    if reports.iter().any(|report| report.output.is_some()) {
        console::note_styled(rendered.trim_end());
    } else if args.output_format == Format::Text {
        console::print_styled(rendered)?;
    } else {
        console::print(rendered)?;
    }
    if args.fix {
        console::note(format_args!("Fixed {fixes}."));
    }
    if matches!(args.output_format, Format::Text | Format::Concise) && !reports.is_empty() {
        console::note(format_summary(reports));
    }
    Ok(())
}

fn warn_of_stale_entries(baseline: &Baseline, entries: &[(&str, &BaselineKey)]) {
    if entries.is_empty() {
        return;
    }
    console::warning(format_args!(
        "{} lists {} that no longer occur{}; drop with --update-baseline",
        baseline.name.display(),
        format_count(entries.len(), "fault"),
        if entries.len() == 1 { "s" } else { "" },
    ));
    for (file, BaselineKey { parent, component, rule, cause }) in entries {
        let (file, path) = (console::escape_file_name(file), format!("{parent}/{component}"));
        let cause = if cause.is_empty() { String::new() } else { format!(" ({cause})") };
        console::note(format_args!("  {file}: {rule} on {}{cause}", path.trim_matches('/')));
    }
}
