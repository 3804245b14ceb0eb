//! Native files: `check` beside ruff, typing in a large dashboard, and skipping unrelated files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use reglet_project::{Projects, SourceFile};

use crate::session::{Session, TOOLS, Tool};
use crate::table::{Timings, format_number, print_header, print_row};
use crate::{REGLET, inputs};

const RUN_COUNT: usize = 7;
/// GNU `time` counts in hundredths of a second, so a corpus is checked this often in one timing.
const REPETITIONS: usize = 10;

pub fn run(corpora: &[PathBuf]) {
    print_header(
        "Processor time of `check` on real files, and of ruff on as many lines, in ms",
        &["corpus", "files", "lines", "reglet", "ruff", "ratio"],
    );
    corpora.iter().for_each(|corpus| compare_with_ruff(corpus));
    print_header("Dashboards, in ms", &["work", "median", "95th percentile"]);
    time_keystrokes();
    time_skipping();
}

fn compare_with_ruff(corpus: &Path) {
    let files = Projects::default().scan(corpus).files;
    let files = files.iter().filter_map(|file| SourceFile::read(file).ok()?);
    let mut companions = HashMap::new();
    let mut line_counts = Vec::new();
    for SourceFile { document, .. } in files {
        line_counts.push(document.line_index().line_count() as usize);
        let own = document.context().list_companions().into_iter();
        companions.extend(own.map(|companion| (companion.path, companion.text.lines().count())));
    }
    line_counts.extend(companions.into_values());
    let python = tempfile::tempdir().unwrap();
    for (index, &line_count) in line_counts.iter().enumerate() {
        std::fs::write(
            python.path().join(format!("file_{index}.py")),
            inputs::generate_python(line_count),
        )
        .unwrap();
    }
    let (mut reglet, mut ruff) = (Timings::default(), Timings::default());
    for _ in 0..RUN_COUNT {
        reglet.0.push(measure_cpu_time(corpus, &[REGLET, "check"], REPETITIONS));
        ruff.0.push(measure_cpu_time(python.path(), &["ruff", "check", "--no-cache"], 1));
    }
    let counts = [line_counts.len(), line_counts.iter().sum()].map(|count| count.to_string());
    let timings = [
        reglet.format_median(),
        ruff.format_median(),
        format_number(ruff.percentile(50) / reglet.percentile(50)),
    ];
    print_row(corpus.file_name().unwrap_or_default().display(), counts.into_iter().chain(timings));
}

/// User and system time of one run of `command`.
fn measure_cpu_time(directory: &Path, command: &[&str], repetitions: usize) -> Duration {
    let script = format!("for _ in $(seq {repetitions}); do \"$@\" >/dev/null 2>&1; done; true");
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%U %S", "sh", "-c", &script, "sh"]).args(command).current_dir(directory);
    let report = String::from_utf8(timed.output().unwrap().stderr).unwrap();
    let seconds: f64 = report.split_whitespace().map(|part| part.parse::<f64>().unwrap()).sum();
    Duration::from_secs_f64(seconds / repetitions as f64)
}

fn time_keystrokes() {
    let (directory, text) = (tempfile::tempdir().unwrap(), inputs::generate_dashboard(1 << 20));
    let tool = Tool { language: "json", extension: "json", ..TOOLS[0] };
    let middle = text.lines().count() / 2;
    let height_line =
        middle + text.lines().skip(middle).position(|line| line.contains("\"h\"")).unwrap();
    let mut session = Session::open(tool, directory.path(), &text, height_line);
    session.wait_for_library();
    let timings = Timings::measure(200, |_| session.time_keystroke());
    print_row(
        "from a keystroke in 1 MB to diagnostics",
        [timings.format_median(), timings.format_p95()],
    );
}

fn time_skipping() {
    let directory = tempfile::tempdir().unwrap();
    let entries: Vec<_> =
        (0..100).map(|index| format!("  \"package-{index}\": \"^1.{index}.0\"")).collect();
    let text =
        format!("{{\"name\": \"app\", \"dependencies\": {{\n{}\n}}}}\n", entries.join(",\n"));
    for index in 0..10_000 {
        let parent = directory.path().join(format!("part_{}", index / 100));
        std::fs::create_dir_all(&parent).unwrap();
        std::fs::write(parent.join(format!("file_{index}.json")), &text).unwrap();
    }
    std::fs::write(directory.path().join("dashboard.json"), inputs::generate_dashboard(10_000))
        .unwrap();
    let timings = Timings::measure(RUN_COUNT, |_| {
        crate::commands::time_command(directory.path(), REGLET, "check")
    });
    print_row(
        "`check` among 10,000 other JSON files",
        [timings.format_median(), timings.format_p95()],
    );
}
