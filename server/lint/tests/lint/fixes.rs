use insta::assert_snapshot;
use reglet_lint::{Applicability, LintContext, apply_fixes, check, compute_fixes};

use crate::{
    apply_fix, create_default_context, create_hint_context, create_strict_context, parse,
    parse_file,
};

/// Each fix of the last diagnostic, but for ignoring it, with the line as it leaves it.
fn list_fixes(context: &LintContext, text: &str) -> String {
    let document = parse(context, text);
    let diagnostic = check(&document, context).pop().expect("a diagnostic");
    let fixes = compute_fixes(&document, context, &diagnostic)
        .into_iter()
        .filter(|fix| !fix.title.starts_with("Ignore"));
    let describe = |fix: reglet_lint::Fix| {
        let edited = apply_fix(&document, &fix);
        format!(
            "{:?} {}: {}\n",
            fix.applicability,
            fix.title,
            edited
                .line_span(document.line_index().line_of(diagnostic.span.start))
                .of(edited.text())
        )
    };
    fixes.map(describe).collect()
}

fn fix_text(context: &LintContext, allowed: Applicability, text: &str) -> String {
    let document = parse_file(context, text);
    apply_fixes(&document, context, allowed, |_, all| all)
        .map_or(document, |f| f.document)
        .text()
        .into()
}

#[test]
fn move_fixes_choose_a_valid_box() {
    let cases = [
        list_fixes(
            &create_default_context(),
            "a 100x20 at 8,8\na 100x20 at 8,34\nb 100x20 at 8,50",
        ),
        list_fixes(&create_default_context(), "b 100x20 at 310,-4"),
        list_fixes(&create_default_context(), "card 50x50 at 0,0 {\nb 10x10 at 45,0\n}"),
        list_fixes(
            &create_default_context(),
            "a a 100x20 at 8,8\nb 90x20 at 9,40 where below a by 8, same-width-as a",
        ),
        list_fixes(&create_strict_context(), "button 40x9 at 0,0\nbutton at 1,10"),
        list_fixes(&create_hint_context(), "a 50x9 at 8,0\na 70x9 at 8,20\na 90x9 at 10,40"),
    ];
    assert_snapshot!(cases.concat(), @"
    Unsafe Move `b` to a free position (at 8,60): b 100x20 at 8,60
    Manual Mark `b` as `overlay`: b 100x20 at 8,50 overlay
    Unsafe Bring `b` inside (at 300,0): b 100x20 at 300,0
    Unsafe Bring `b` inside (at 40,0): b 10x10 at 40,0
    Manual Mark `b` as `overlay`: b 10x10 at 45,0 overlay
    Unsafe Make `b` keep its `where` (100x20 at 9,36): b 100x20 at 9,36 where below a by 8, same-width-as a
    Unsafe Snap `button` to the grid (at 0,16): button at 0,16
    Unsafe Move `a` into line (at 8,40): a 90x9 at 8,40
    ");
}

#[test]
fn no_move_is_offered_where_nothing_fits() {
    assert_snapshot!(list_fixes(&create_default_context(), "a 400x300 at 0,0\nb 10x10 at 0,0"), @"Manual Mark `b` as `overlay`: b 10x10 at 0,0 overlay");
    assert_eq!(list_fixes(&create_default_context(), "b 500x10 at 0,0"), "");
}

#[test]
fn spelling_fixes_correct_one_word() {
    let cases = [
        list_fixes(&create_default_context(), "a email 9x9 at 0,0\nb 9x9 at 0,9 where below Emial"),
        list_fixes(&create_strict_context(), "buton 8x8 at 0,0"),
        list_fixes(&create_strict_context(), "button/primry at 0,0"),
        list_fixes(&create_default_context(), "a x 1x1 at 0,0\na x-2 1x1 at 1,0\na x 1x1 at 2,0"),
        list_fixes(&create_default_context(), "a 1x1 at 0,0 // reglet: ignore overlpa"),
    ];
    assert_snapshot!(cases.concat(), @"
    Unsafe Change to `email`: b 9x9 at 0,9 where below email
    Unsafe Change to `button`: button 8x8 at 0,0
    Unsafe Change to `primary`: button/primary at 0,0
    Unsafe Rename to `x-3`: a x-3 1x1 at 2,0
    Unsafe Change to `overlap`: a 1x1 at 0,0 // reglet: ignore overlap
    Manual Stop ignoring `overlpa`: a 1x1 at 0,0
    ");
}

#[test]
fn safe_fixes_remove_only_what_is_unused() {
    let before = "\u{feff}// reglet: ignore overlap\r\nscreen s 9x9 {\r\n\t// reglet: ignore overlap, unplaced\r\n\
        \ta  1 x 1 at 0,0 // reglet: ignore overlap since 2020\r\n\
        \ta 10x1 at 0,1 // reglet: ignore overlap, out-of-canvas, unplaced\r\n\ta 10x1 at 0,2\r\n}";
    let after = "\u{feff}screen s 9x9 {\r\n\ta  1 x 1 at 0,0 // since 2020\r\n\
        \ta 10x1 at 0,1 // reglet: ignore out-of-canvas\r\n\ta 10x1 at 0,2\r\n}";
    assert_eq!(fix_text(&create_default_context(), Applicability::Safe, before), after);
}

#[test]
fn boxes_that_move_together_take_different_positions() {
    let pile = format!("screen s 90x30 {{\n{}}}", "a 30x10 at 0,0\n".repeat(4));
    assert_snapshot!(fix_text(&create_default_context(), Applicability::Unsafe, &pile), @"
    screen s 90x30 {
    a 30x10 at 0,0
    a 30x10 at 0,10
    a 30x10 at 0,20
    a 30x10 at 30,0
    }
    ");
}

#[test]
fn a_spelling_that_would_add_an_error_is_left_and_the_rest_are_applied() {
    let text = "screen s 80x80 {\nbutton first at 0,8\nbuton at 0,8\nbuton at 0,24\nbutton at 0,0 where below frist\n}";
    assert_snapshot!(fix_text(&create_strict_context(), Applicability::Unsafe, text), @"
    screen s 80x80 {
    button first at 0,8
    buton at 0,8
    button at 0,24
    button at 0,0 where below frist
    }
    ");
}

#[test]
fn a_pile_too_deep_to_count_is_spread_over_the_nearby_free_positions() {
    let pile = format!("screen s 100x10 {{\n{}}}", "a 10x10 at 0,0\n".repeat(50));
    assert_eq!(
        fix_text(&create_default_context(), Applicability::Unsafe, &pile).matches("at 0,0").count(),
        47
    );
}

#[test]
fn an_unsafe_fix_leaves_a_component_with_no_free_position_nearby() {
    let overlap = "screen s 400x900 {\ntable 400x800 at 0,0\nheading 100x20 at 150,300\n}";
    let overhang = "screen s 400x900 {\nheading 100x20 at 8000,300\n}";
    let relation = "screen s 400x900 {\na a 9x9 at 0,0\nb 9x9 at 0,800 where below a by 8\n}";
    for text in [overlap, overhang, relation] {
        assert_eq!(fix_text(&create_default_context(), Applicability::Unsafe, text), text);
        assert!(list_fixes(&create_default_context(), text).starts_with("Manual "));
    }
}

#[test]
fn a_suppression_stays_while_a_component_that_it_depends_on_is_unplaced() {
    for lines in [
        "a 9x9 at 0,0\nb 9x9 // reglet: ignore overlap",
        "a 9x9 at 0,0 // reglet: ignore overlap\nb 9x9",
        "a a 9x9\nb 9x9 at 0,0 where below a // reglet: ignore broken-relation",
        "card {\nb 9x9 at 500,0 // reglet: ignore out-of-canvas\n}",
    ] {
        let text = format!("screen s 99x99 {{\n{lines}\n}}");
        assert_eq!(fix_text(&create_default_context(), Applicability::Safe, &text), text);
    }
}
