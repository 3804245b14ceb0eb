//! Hints from a real library of 22,000 screens, and from a tenth of it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use crate::inputs;
use crate::session::{Session, TOOLS};
use crate::table::{Timings, format_megabytes, format_number, print_header, print_row};

const PAGES: usize = 300;

pub fn run(data: &Path) {
    let screens = |directories: &[&str]| -> Vec<String> {
        let files = directories.iter().flat_map(|directory| {
            std::fs::read_dir(data.join("research").join(directory)).unwrap()
        });
        let mut files: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
        files.sort();
        let texts = files.iter().map(|file| std::fs::read_to_string(file).unwrap());
        texts
            .flat_map(|text| {
                text.split_inclusive("\n}\n")
                    .map(|s| s.trim_start().to_string())
                    .collect::<Vec<_>>()
            })
            .collect()
    };
    let (library, pages) =
        (screens(&["publaynet/library", "publaynet-grid/library"]), screens(&["publaynet/test"]));
    let columns = [
        "screens",
        "hint, ms",
        "95th percentile",
        "ready, ms",
        "memory, MB",
        "start, ms",
        "keystroke while indexing, ms",
        "idle",
    ];
    print_header(
        "From an edit to its hint, on real pages with their last component unplaced",
        &columns,
    );
    for step in [1, 10] {
        let directory = tempfile::tempdir().unwrap();
        let chosen: Vec<_> = library.iter().step_by(step).cloned().collect();
        for (n, screens) in chosen.chunks(100).enumerate() {
            std::fs::write(directory.path().join(format!("{n}.layout")), screens.concat()).unwrap();
        }
        let small = inputs::generate_layout(200, 0);
        let startup =
            Timings::measure(7, |_| Session::open(TOOLS[0], directory.path(), &small, 3).startup);
        let start = Instant::now();
        let mut quiet = Session::open(TOOLS[0], directory.path(), &small, 3);
        quiet.wait_for_library();
        let ready = format_number(start.elapsed().as_secs_f64() * 1e3);
        let hints = time_hints(&mut quiet, &pages);
        let memory = format_megabytes(quiet.server.kilobytes("VmHWM"));
        drop(quiet);

        let mut busy =
            Session::open(TOOLS[0], directory.path(), &inputs::generate_layout(5_000, 0), 3);
        let mut indexing = Timings::default();
        while indexing.0.is_empty()
            || !busy.server.unread.iter().any(|message| message["params"]["indexing"] == false)
        {
            indexing.0.push(busy.time_keystroke());
        }
        let idle = Timings::measure(200, |_| busy.time_keystroke());
        print_row(
            chosen.len(),
            [
                hints.format_median(),
                hints.format_p95(),
                ready,
                memory,
                startup.format_median(),
                indexing.format_median(),
                idle.format_median(),
            ],
        );
    }
}

fn time_hints(session: &mut Session, pages: &[String]) -> Timings {
    let mut pages = pages.iter().filter(|page| page.lines().count() > 4).step_by(5);
    Timings::measure(PAGES, |n| {
        let (head, _) = pages.next().unwrap().rsplit_once(" at ").unwrap();
        let document = json!({ "uri": session.uri, "version": n + 1 });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": format!("{head}\n}}\n") }] });
        let start = Instant::now();
        session.server.notify("textDocument/didChange", change);
        let hints =
            session.server.request("textDocument/inlayHint", session.create_params((0, 0), 0, 100));
        assert!(hints[0].is_object());
        session.server.arrived - start
    })
}
