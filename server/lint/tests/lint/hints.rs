use insta::assert_snapshot;

use crate::{create_default_context, create_hint_context, format_diagnostics};

const FORM: &str = "
    title 200x20 at 16,16
    input 300x20 at 16,50
    button 80x20 at 17,100";

#[test]
fn near_miss_is_a_hint() {
    assert_snapshot!(format_diagnostics(&create_hint_context(), FORM), @"3 near-miss [at 17,100] `button` is 1 to the right of the left edge that 2 siblings share");
    assert_eq!(format_diagnostics(&create_default_context(), FORM), "");
}

#[test]
fn just_scales_with_the_screen_and_is_nothing_among_cells() {
    let misses = |width: u32, x: u32| {
        let boxes = format!("a 9x4 at 8,0\na 11x4 at 8,5\na 20x4 at {x},10");
        format_diagnostics(&create_hint_context(), &format!("screen s {width}x100 {{\n{boxes}\n}}"))
            .contains("near-miss")
    };
    assert_eq!(
        [misses(48, 9), misses(200, 11), misses(200, 14), misses(1280, 14)],
        [false, true, false, true]
    );
}

#[test]
fn a_position_with_a_reason_is_no_near_miss() {
    for reason in [
        "button 80x20 at 18,100\nlink 9x9 at 18,200",
        "button 298x20 at 18,100",
        "button 80x20 at 18,100 where align-left canvas by 18",
    ] {
        let text = FORM.replace("button 80x20 at 17,100", reason);
        assert_eq!(format_diagnostics(&create_hint_context(), &text), "", "{reason}");
    }
}

fn check_column(tops: &[u32]) -> String {
    let rows: String = tops.iter().map(|y| format!("row 100x20 at 16,{y}\n")).collect();
    format_diagnostics(&create_hint_context(), &rows)
}

#[test]
fn uneven_spacing_finds_the_one_misaligned() {
    let odd = [
        [8, 40, 70, 100, 130],
        [10, 40, 73, 100, 130],
        [10, 40, 70, 100, 131],
        [10, 40, 72, 102, 132],
    ];
    assert_snapshot!(odd.map(|tops| check_column(&tops)).concat(), @"
    1 uneven-spacing [at 16,8] `row` is 12 from the `row` at 16,40, but the usual gap in this column is 10
    3 uneven-spacing [at 16,73] `row` is 13 from the `row` at 16,40, but the usual gap in this column is 10
    5 uneven-spacing [at 16,131] `row` is 11 from the `row` at 16,100, but the usual gap in this column is 10
    3 uneven-spacing [at 16,72] `row` is 12 from the `row` at 16,40, but the usual gap in this column is 10
    ");
}

#[test]
fn groups_short_runs_and_irregular_runs_are_not_uneven() {
    for tops in [&[10, 40, 70, 120, 150][..], &[10, 40, 72], &[10, 40, 71, 103, 136]] {
        assert_eq!(check_column(tops), "", "{tops:?}");
    }
}
