//! Each request, straight after a keystroke, so that nothing is cached.

use serde_json::json;

use crate::session::{Session, TOOLS};
use crate::table::{Timings, print_header, print_row};
use crate::{SIZES, inputs};

/// Each request, with a piece of text at whose end the cursor stands.
const REQUESTS: [(&str, &str); 18] = [
    ("textDocument/inlayHint", "save"),
    ("textDocument/codeAction", "save"),
    ("textDocument/codeAction", "field-3"),
    ("textDocument/completion", "\"Save\" 120x40 "),
    ("textDocument/completion", "  butt"),
    ("textDocument/inlineCompletion", "\"Save\" 120x40 "),
    ("textDocument/hover", "save"),
    ("textDocument/hover", "field-3"),
    ("textDocument/definition", "field-6"),
    ("textDocument/references", "field-6"),
    ("textDocument/documentHighlight", "field-6"),
    ("textDocument/prepareRename", "field-6"),
    ("textDocument/rename", "field-6"),
    ("textDocument/documentSymbol", ""),
    ("textDocument/foldingRange", ""),
    ("textDocument/semanticTokens/full", ""),
    ("textDocument/formatting", ""),
    ("workspace/symbol", ""),
];

pub fn run() {
    let directories = SIZES.map(|_| tempfile::tempdir().unwrap());
    let texts = SIZES.map(|lines| {
        inputs::unplace_buttons(&inputs::generate_layout(lines, 0), usize::MAX).replacen(
            "\"Save\" 120x40",
            "\"Save\" 120x40 ",
            1,
        )
    });
    print_header(
        "From a keystroke to the answer, at the 95th percentile, in ms",
        &["request", "200 lines", "5,000", "50,000"],
    );
    let columns: Vec<Vec<Timings>> = (0..SIZES.len())
        .map(|size| {
            std::fs::write(
                directories[size].path().join("library.layout"),
                inputs::generate_layout(2_500, 1),
            )
            .unwrap();
            let mut session = Session::open(TOOLS[0], directories[size].path(), &texts[size], 3);
            session.wait_for_library();
            let time = |&(method, at): &(&str, &str)| {
                let cursor = texts[size]
                    .lines()
                    .enumerate()
                    .find_map(|(n, line)| Some((n, line.find(at)? + at.len())))
                    .unwrap();
                let (first, last) = if method.ends_with("codeAction") {
                    (cursor.0, cursor.0)
                } else {
                    (0, SIZES[size])
                };
                Timings::measure([100, 60, 20][size], |_| {
                    session.time_request(method, session.create_params(cursor, first, last))
                })
            };
            REQUESTS.iter().map(time).collect()
        })
        .collect();
    for (n, (method, at)) in REQUESTS.into_iter().enumerate() {
        let suffix = if at.is_empty() { String::new() } else { format!(" at `{}`", at.trim()) };
        print_row(
            format!("{}{suffix}", method.trim_start_matches("textDocument/")),
            columns.iter().map(|times| times[n].format_p95()),
        );
    }
    time_typing_while_arranging();
}

fn time_typing_while_arranging() {
    let directory = tempfile::tempdir().unwrap();
    let mut session =
        Session::open(TOOLS[0], directory.path(), &inputs::generate_layout(SIZES[1], 0), 3);
    let types = ["title", "input", "label", "button", "image"].repeat(3).join("\n");
    let other = json!({ "uri": "untitled:a", "languageId": "layout", "version": 0, "text": format!("screen s 1280x800 {{\n{types}\n}}") });
    session.server.notify("textDocument/didOpen", json!({ "textDocument": other }));
    session.wait_for_library();
    let argument = json!({ "textDocument": { "uri": "untitled:a" }, "position": { "line": 0, "character": 0 } });
    let (mut arranging, mut typing) = (Timings::default(), Timings::default());
    for _ in 0..20 {
        let start = std::time::Instant::now();
        let id = session.server.send_request(
            "workspace/executeCommand",
            json!({ "command": "reglet.arrange", "arguments": [argument] }),
        );
        while !session
            .server
            .unread
            .iter()
            .any(|message| message["id"] == id && message.get("method").is_none())
        {
            typing.0.push(session.time_keystroke());
        }
        arranging.0.push(start.elapsed());
        assert_eq!(session.server.response(id)["result"], true);
    }
    let idle = Timings::measure(200, |_| session.time_keystroke());
    print_header(
        "Typing in 5,000 lines while 15 components are arranged",
        &["", "median, ms", "95th percentile"],
    );
    for (name, times) in
        [("keystroke, idle", idle), ("keystroke, meanwhile", typing), ("arranging", arranging)]
    {
        print_row(name, [times.format_median(), times.format_p95()]);
    }
}
