use insta::assert_snapshot;
use reglet_formats::to_json;
use reglet_layout::{Condition, MAX_DEPTH};
use reglet_syntax::parse;

use crate::support::{check, format_text, format_violations, read_sample};

fn assert_round_trips(text: &str) {
    let document = parse(text);
    assert_eq!(
        check(to_json(document.screens())),
        format_text(&document).unwrap() + &format_violations(document.screens())
    );
}

/// The error for a screen with this one component.
fn check_component(json: &str) -> String {
    let screen = r#""type": "screen", "name": "a", "w": 9, "h": 9"#;
    check(format!(
        r#"{{"format": "reglet", "version": 1, "screens": [{{{screen}, "children": [{}{json}]}}]}}"#,
        '\n'
    ))
}

#[test]
fn is_read_as_documented() {
    assert_snapshot!(check(read_sample("reglet/checkout.json")), @r#"
    screen checkout "Checkout" 1280x800 scroll {
      input email 320x40 at 32,160.5
      button/primary 120x40 where below email by 16, in top
    }
    "#);
}

#[test]
fn everything_in_a_layout_round_trips() {
    assert_round_trips(
        r#"screen Über "a \"b\"\n\u{1}" 100.25x80 scroll scroll-x {
             card/wide twin "" 10x10 at -1.5,0 overlay {
               text at 1,2
             }
             button twin 5x5 where below twin by -0.5, align-right canvas by 16
             button
           }

           screen empty 1x1 {}"#,
    );
}

#[test]
fn every_relation_round_trips() {
    for (keyword, _) in Condition::KEYWORDS {
        let target = if keyword.starts_with("in ") { "" } else { "b" };
        assert_round_trips(&format!("screen a 9x9 {{\nbox where {keyword} {target}\n}}"));
    }
}

#[test]
fn the_deepest_layout_round_trips() {
    let (open, close) = ("box {\n".repeat(MAX_DEPTH - 1), "}\n".repeat(MAX_DEPTH));
    assert_round_trips(&format!("screen a 9x9 {{\n{open}text\n{close}"));
}

#[test]
fn rejects_values_that_the_language_cannot_express() {
    let errors = [
        r#"{"type": "a 1x1"}"#,
        r#"{"type": "Screen"}"#,
        r#"{"type": "a", "name": "overlay"}"#,
        r#"{"type": "a", "x": 1}"#,
        r#"{"type": "a", "w": 0, "h": 1}"#,
        r#"{"type": "a", "x": 1e7, "y": 1}"#,
        r#"{"type": "a", "flags": ["hidden"]}"#,
        r#"{"type": "a", "where": [{"relation": "over", "target": "b", "by": 1}]}"#,
        r#"{"type": "a", "where": [{"relation": "below", "target": "canvas"}]}"#,
    ];
    assert_snapshot!(errors.map(check_component).join("\n"), @r#"
    error: the component on line 2: "a 1x1" cannot be a type or a variant
    error: the component on line 2: the type `screen` is for the items of `screens`, and only for them
    error: the component on line 2: "overlay" cannot be a name
    error: the component on line 2: `x` and `y` come together or not at all
    error: the component on line 2: a width and a height must be at least 0.01
    error: the component on line 2: numbers go up to 1000000
    error: the component on line 2: unknown variant `hidden`, expected one of `overlay`, `scroll`, `scroll-x`
    error: the component on line 2: `over` takes no `by`
    error: the component on line 2: only an `align-` relation takes `canvas`
    "#);
}

#[test]
fn rejects_a_later_version() {
    assert_snapshot!(check(r#"{"format": "reglet", "version": 2, "screens": []}"#), @"error: this is version 2 of Reglet's JSON, and this Reglet reads version 1");
}

#[test]
fn rejects_screens_that_would_not_parse() {
    let errors = [r#""w": 9, "h": 9"#, r#""name": "a", "w": 9, "h": 9, "x": 0, "y": 0"#].map(|fields| {
        check(format!(r#"{{"format": "reglet", "version": 1, "screens": [{{"type": "screen", {fields}}}]}}"#))
    });
    assert_snapshot!(errors.join("\n"), @"
    error: the component on line 1: a screen needs `name`, `w` and `h`
    error: the component on line 1: a screen takes no `variant`, `x`, `y`, `overlay` or `where`
    ");
}
