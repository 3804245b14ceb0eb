//! Starting, typing and idling, beside `ruff server` and `tombi lsp`.

use std::time::Duration;

use crate::SIZES;
use crate::session::{Session, TOOLS, Tool};
use crate::table::{Timings, format_megabytes, format_number, print_header, print_row};

const ROUNDS: usize = 7;

pub fn run() {
    let tools: Vec<Tool> = TOOLS.into_iter().filter(Tool::is_installed).collect();
    let columns = [
        "lines, server",
        "keystroke, ms",
        "95th percentile",
        "against Reglet",
        "start, ms",
        "memory, MB",
    ];
    print_header("From a keystroke, and from starting, to diagnostics", &columns);
    for lines in SIZES {
        let mut results: Vec<_> =
            tools.iter().map(|_| (Timings::default(), Timings::default(), 0)).collect();
        // The servers take turns, so that a busy moment hits them all.
        for _ in 0..ROUNDS {
            for (&tool, (typing, starting, memory)) in tools.iter().zip(&mut results) {
                let directory = tempfile::tempdir().unwrap();
                let mut session =
                    Session::open(tool, directory.path(), &(tool.text)(lines), lines / 2);
                starting.0.push(session.startup);
                typing.0.extend(
                    Timings::measure((100_000 / lines).clamp(4, 100), |_| session.time_keystroke())
                        .0,
                );
                *memory = session.server.kilobytes("VmRSS");
            }
        }
        for (tool, (typing, starting, memory)) in tools.iter().zip(&results) {
            let ratio = format!("{:.1}", typing.percentile(50) / results[0].0.percentile(50));
            print_row(
                format!("{lines}, {}", tool.name),
                [
                    typing.format_median(),
                    typing.format_p95(),
                    ratio,
                    starting.format_median(),
                    format_megabytes(*memory),
                ],
            );
        }
    }

    print_header(
        "Idle, with 200 lines open",
        &["server", "processor time in 3 s, ms", "memory, MB", "without mapped files"],
    );
    for tool in tools {
        let directory = tempfile::tempdir().unwrap();
        let session = Session::open(tool, directory.path(), &(tool.text)(SIZES[0]), 0);
        std::thread::sleep(Duration::from_secs(2));
        let before = session.read_cpu_time();
        std::thread::sleep(Duration::from_secs(3));
        let spent = session.read_cpu_time().saturating_sub(before).as_secs_f64() * 1e3;
        let [all, own] =
            ["VmRSS", "RssAnon"].map(|measure| format_megabytes(session.server.kilobytes(measure)));
        print_row(tool.name, [format_number(spent), all, own]);
    }
}
