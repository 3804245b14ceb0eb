//! The command line. Peak memory comes from GNU `time`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::session::TOOLS;
use crate::table::{Timings, format_megabytes, print_header, print_row};
use crate::{REGLET, SIZES, inputs};

const COMMANDS: [&str; 14] = [
    "check done.layout",
    "check --hints done.layout",
    "check --output-format sarif open.layout",
    "fmt --check done.layout",
    "suggest open.layout",
    "suggest --next done.layout",
    "arrange open.layout",
    "tidy done.layout",
    "export --to json --force --out out done.layout",
    "export --to svg --force --out out done.layout",
    "export --to html --force --out out done.layout",
    "import done.json",
    "init --force",
    "rule overlap",
];

pub fn time_command(directory: &Path, program: &str, arguments: &str) -> Duration {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(directory)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{program} {arguments}");
    start.elapsed()
}

fn measure_peak_memory(directory: &Path, arguments: &str) -> String {
    time_command(directory, "/usr/bin/time", &format!("-f %M -o peak {REGLET} {arguments}"));
    format_megabytes(
        std::fs::read_to_string(directory.join("peak")).unwrap().trim().parse().unwrap(),
    )
}

pub fn time_commands() {
    let directories = SIZES.map(|lines| {
        let (directory, text) = (tempfile::tempdir().unwrap(), inputs::generate_layout(lines, 0));
        let screens = reglet_syntax::parse(&*text).into_screens();
        std::fs::write(directory.path().join("done.json"), reglet_formats::to_json(&screens))
            .unwrap();
        std::fs::write(
            directory.path().join("open.layout"),
            inputs::unplace_buttons(&inputs::generate_layout(lines, 1), 8),
        )
        .unwrap();
        std::fs::write(directory.path().join("done.layout"), text).unwrap();
        directory
    });
    print_header(
        "Each command: median ms, and peak MB",
        &["command", "200 lines", "5,000", "50,000"],
    );
    for arguments in COMMANDS {
        let cells = directories.iter().zip([9, 3, 1]).map(|(directory, runs)| {
            let times =
                Timings::measure(runs, |_| time_command(directory.path(), REGLET, arguments));
            format!(
                "{}, {}",
                times.format_median(),
                measure_peak_memory(directory.path(), arguments)
            )
        });
        print_row(
            format!(
                "`{}`",
                arguments.replace(" --force --out out", "").replace(" done.layout", "")
            ),
            cells,
        );
    }
}

pub fn compare_check_with_ruff() {
    assert!(TOOLS[1].is_installed(), "this part needs ruff");
    print_header(
        "Checking files of 100 lines, in ms",
        &["files", "`reglet check`", "`ruff check --no-cache`", "ratio"],
    );
    for (files, runs) in [(100, 41), (10_000, 7)] {
        let (ours, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for n in 0..files {
            for (root, extension, text) in [
                (&ours, "layout", inputs::generate_layout(100, n)),
                (&theirs, "py", inputs::generate_python(100)),
            ] {
                let directory = root.path().join(format!("part_{}", n / 100));
                std::fs::create_dir_all(&directory).unwrap();
                std::fs::write(directory.join(format!("file_{n}.{extension}")), text).unwrap();
            }
        }
        let (mut reglet, mut ruff) = (Timings::default(), Timings::default());
        for _ in 0..runs {
            reglet.0.push(time_command(ours.path(), REGLET, "check"));
            ruff.0.push(time_command(theirs.path(), "ruff", "check --no-cache"));
        }
        print_row(
            files,
            [
                reglet.format_median(),
                ruff.format_median(),
                format!("{:.1}", ruff.percentile(50) / reglet.percentile(50)),
            ],
        );
    }
}
