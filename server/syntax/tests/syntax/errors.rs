use reglet_layout::{MAX_DEPTH, NodeId};
use reglet_syntax::MAX_LINE_BYTES;

use crate::{parse, wrap_in_screen};

/// Each error, as `line [underlined text] message`.
fn format_errors(text: &str) -> String {
    let document = parse(text);
    let describe = |error: &reglet_source::SyntaxError| {
        let line = document.line_index().line_of(error.span.start);
        format!("{line} [{}] {}\n", error.span.of(text), error.message)
    };
    document.errors().iter().map(describe).collect()
}

fn list_paths(text: &str) -> Vec<String> {
    let screens = parse(text).into_screens();
    screens.iter().flat_map(|s| s.walk().map(|c| s.format_path(c.id).unwrap())).collect()
}

#[test]
fn messages_say_how_to_mend_the_line() {
    let lines = [
        "b 1x1 at 12,5,30",
        "b 12,5x30",
        "b “Pay” 1x1",
        "b \"Pay” 1x1",
        r#"b "C:\dir""#,
        "b 0x1",
        "b 1x1 32,96",
        "b 32,96",
        "b 1x1 at 32 96",
        "b 1x1 at 1,2000000",
        "b Sign in",
        "b canvas",
        "b 1x1 \"late\"",
        "b 1x1 overlya",
        "b 1x1;",
        "b where belwo a",
        "b where in front",
        "b where below canvas",
        "b where over a by 2",
        "b where below a align-left a",
        "b { c }",
        "# note",
    ];
    insta::assert_snapshot!(format_errors(&wrap_in_screen(&lines.join("\n"))), @r#"
    1 [,30] decimal commas are not read: write `12.5` for `12,5`, and `1280` for `1,280`
    2 [,5x30] decimal commas are not read: write `12.5` for `12,5`, and `1280` for `1,280`
    3 [“Pay”] a label takes straight double quotes, as in `"Save"`
    4 ["Pay” 1x1] this label is not closed; end it with a straight quote `"`, not a curly one
    5 [\] unknown escape; use `\\`, `\"`, `\n`, `\r`, `\t` or `\u{e9}`
    6 [0x1] a width and a height must be at least 0.01
    7 [32,96] it already has a size; a position starts with `at`, as in `at 32,96`
    8 [32] a position starts with `at`, as in `at 32,96`
    9 [96] expected a comma and y, as in `at 32,96`, found `96`
    10 [2000000] numbers go up to 1000000
    11 [in] a name is one word and comes before the label; put other text in quotes
    12 [canvas] `canvas` is a keyword, so it cannot be a name
    13 ["late"] one label goes after the name and before the size
    14 [overlya] unknown word `overlya`; did you mean `overlay`?
    15 [;] expected `at`, a flag, `where`, `{` or the end of the line, found `;`
    16 [belwo] unknown relation `belwo`; did you mean `below`?
    17 [front] expected `top`, `middle` or `bottom` after `in`, found `front`
    18 [canvas] only an `align-` relation takes `canvas`; name a sibling
    19 [by] `over` takes no `by`
    20 [align-left] expected a comma before the next relation (a size, `at` and flags precede `where`), found `align-left`
    21 [c] a block's components and its `}` each go on a line of their own
    22 [#] a comment starts with `//`
    "#);
}

#[test]
fn mistakes_of_structure() {
    let text =
        "b\n}\nscren a 1x1 {\n}\nscreen 404 1x1\nscreen c\nscreen d 1x1 at 0,0\nscreen e 1x1\n{\n}";
    insta::assert_snapshot!(format_errors(text), @"
    0 [b] a component goes inside a screen's block, as in `screen home 1280x800 {`
    1 [}] this `}` closes nothing; remove it
    2 [scren a] expected `screen`, found `scren`
    4 [404] expected a name that starts with a letter, as in `screen home 1280x800`, found `404`
    5 [screen c] a screen needs a size, as in `screen home 1280x800`
    6 [at] a screen takes no `at`
    8 [{] `{` goes at the end of the line that it opens
    ");
}

#[test]
fn a_broken_line_still_opens_its_block() {
    let text = wrap_in_screen("card c 1x { // why\na\n}\nb");
    assert_eq!(list_paths(&text), ["s", "s/c", "s/c/a", "s/b"]);
    assert!(!parse(&text).screens()[0].children[0].is_unplaced());
}

#[test]
fn a_screen_closes_open_blocks_and_indentation_locates_the_error() {
    let text = "screen a 1x1 {\n  card {\n    b\n}\nscreen z 1x1 {}";
    assert_eq!(list_paths(text), ["a", "a/card", "a/card/b", "z"]);
    assert!(format_errors(text).starts_with("1 [{] this block is never closed"));
}

#[test]
fn files_past_a_limit_are_refused_with_one_error() {
    for (text, limit) in [
        (wrap_in_screen(&"a {\n".repeat(MAX_DEPTH + 1)), "nested"),
        ("x".repeat(MAX_LINE_BYTES + 1), "bytes"),
        ("!\n".repeat(20_000), "not in the layout language"),
    ] {
        assert_eq!(parse(&text).errors().len(), 1);
        assert!(format_errors(&text).contains(limit));
    }
}

#[test]
fn a_suppression_binds_to_its_own_line_or_the_next() {
    let text = wrap_in_screen(
        "a // reglet: ignore x, y why\n//Reglet:ignore z\n// more\nb\n// reglet: ignore x\n\nc",
    );
    let document = parse(&text);
    let found: Vec<_> = document.suppressions().iter().map(|i| (i.target, i.rules.len())).collect();
    assert_eq!(found, [(Some(NodeId(1)), 2), (Some(NodeId(2)), 1), (None, 1)]);
}
