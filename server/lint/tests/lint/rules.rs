use insta::assert_snapshot;
use reglet_lint::{Level, Rule, check};

use crate::{create_default_context, create_strict_context, format_diagnostics, parse};

#[test]
fn overlap_allows_touching_overlays_and_over() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        box a 10x10 at 0,0
        box touches 10x10 at 9.99,0
        box b 10x10 at 0,9.98
        box badge 10x10 at 5,5 overlay
        box c 4x4 at 12,0 where over touches"), @"3 overlap [box b] `b` overlaps `a` by 10x0.02");
}

#[test]
fn overlap_names_three_and_counts_the_rest() {
    let row: String = (0..5).map(|n| format!("box 10x10 at {n}0,0\n")).collect();
    assert_snapshot!(format_diagnostics(&create_default_context(), &(row + "bar 100x2 at 5,0")), @"6 overlap [bar] `bar` overlaps the `box` at 0,0 by 5x2, the `box` at 10,0 by 10x2, the `box` at 20,0 by 10x2 and 2 more");
}

#[test]
fn a_pile_of_boxes_gets_one_short_diagnostic_each() {
    let document = parse(&create_default_context(), &"box 10x10 at 0,0\n".repeat(2000));
    let found = check(&document, &create_default_context());
    assert_eq!(found.len(), 1999);
    assert!(found[1998].message.ends_with("by 10x10 and many more"));
}

#[test]
fn out_of_canvas_knows_scrolling_overlays_and_unplaced_containers() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        list 100x100 at 0,0 scroll {
          row long 100x900 at 0,0
          row wide 110x10 at -1,900
        }
        card 100x100 at 300,0 {
          badge within 10x10 at -5,5 overlay
          badge beyond 10x10 at 95,-5 overlay
        }
        card open 50x50 {
          text 60x10 at 0,0
        }"), @"
    3 out-of-canvas [row wide] `wide` leaves `list` by 1 at the left and 9 at the right
    7 out-of-canvas [badge beyond] `beyond` leaves `s` by 5 at the top and 5 at the right
    9 unplaced [card open] `open` has no position
    10 out-of-canvas [text] `text` leaves `open` by 10 at the right
    ");
}

#[test]
fn names_are_unique_among_siblings_and_screens() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        screen a 100x100 {
          card x 10x10 at 0,0 {
            title x 1x1 at 0,0 where below X
            title 1x1 at 0,2 where below a
          }
          card x 10x10 at 20,0 where align-top a
        }
        screen a 1x1"), @"
    2 unknown-name [X] `x` has no sibling named `X`
    3 unknown-name [a] `title` has no sibling named `a`; did you mean `x`?
    5 duplicate-name [x] another component in this block is already named `x`
    5 unknown-name [a] `x` has no sibling named `a`; a relation calls its parent `canvas`
    7 duplicate-name [a] another screen in this file is already named `a`
    ");
}

#[test]
fn a_broken_relation_says_how_far_off_it_is() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        box a 40x10 at 100,100
        box b 20x10 at 103,130 where below a by 16, align-left a, same-width-as a
        box c 20x10 at 0,0 where over a, larger-than a, in bottom, align-right canvas by 8
        box fine 40x10 at 100,80 where above a by 10, align-center a, same-area-as a"), @"
    2 broken-relation [below a by 16] `b` breaks `below a by 16`: it is 4 too low
    2 broken-relation [align-left a] `b` breaks `align-left a`: it is 3 too far right
    2 broken-relation [same-width-as a] `b` breaks `same-width-as a`: it is 20 wide, not 40
    3 broken-relation [over a] `c` breaks `over a`: they do not intersect
    3 broken-relation [larger-than a] `c` breaks `larger-than a`: it has 0.50 times the area
    3 broken-relation [in bottom] `c` breaks `in bottom`: it is 195 too high
    3 broken-relation [align-right canvas by 8] `c` breaks `align-right canvas by 8`: it is 372 too far left
    ");
}

#[test]
fn a_where_contradicts_itself_whatever_is_unknown() {
    let mut context = create_default_context();
    context.levels.set(Rule::Unplaced, Level::Off);
    assert_snapshot!(format_diagnostics(&context, "
        box open
        box placed 40x10 at 0,0
        box where above open, below open
        box where below open by 4, below open by 8
        box where left-of open, align-left open
        box where over open, right-of open
        box where in top, in middle
        box where larger-than open, same-area-as open
        box where below open by -4
        box me where below me
        box 10x10 where align-left placed, align-right placed
        box possible where align-left placed, align-right placed, below placed, below open
        box waits 10x10 at 0,50 where above open"), @"
    3 broken-relation [below open] `below open` contradicts `above open`
    4 broken-relation [below open by 8] `below open by 8` contradicts `below open by 4`
    5 broken-relation [align-left open] `align-left open` contradicts `left-of open`
    6 broken-relation [right-of open] `right-of open` contradicts `over open`
    7 broken-relation [in middle] `in middle` contradicts `in top`
    8 broken-relation [same-area-as open] `same-area-as open` contradicts `larger-than open`
    9 broken-relation [below open by -4] `below open by -4` can never hold: a gap cannot be negative
    10 broken-relation [below me] `below me` names `me` itself
    11 broken-relation [align-right placed] `align-right placed` contradicts `align-left placed` at these sizes
    ");
}

#[test]
fn a_broken_line_causes_nothing_else() {
    assert_snapshot!(format_diagnostics(&create_strict_context(), r#"
        screen s 100x100 scrol {
          button below-the-fold at 0,800 // reglet: ignore overlap
          butn my button
          butn my button
          button/ "Pay" pay at 1,1
          button at 0,0 where below pay
        }"#), @r#"
    0 syntax [scrol] unknown word `scrol`; did you mean `scroll`?
    2 syntax [button] a name is one word and comes before the label; put other text in quotes
    3 syntax [button] a name is one word and comes before the label; put other text in quotes
    4 syntax ["Pay"] expected a variant, as in `button/primary`, found `"Pay"`
    "#);
}

#[test]
fn the_catalogue_and_the_grid() {
    assert_snapshot!(format_diagnostics(&create_strict_context(), "
        BUTTON/Primary at 0,0
        button/primry at 0,17
        buton 8x8 at 4,32
        button
        card at 0,64"), @"
    2 unknown-component [primry] the catalogue's `button` has no variant `primry`; did you mean `primary`?
    2 off-grid [at 0,17] `button` is off the grid of 8; the nearest point is 0,16
    3 unknown-component [buton] the catalogue has no `buton`; did you mean `button`?
    3 off-grid [at 4,32] `buton` is off the grid of 8; the nearest point is 8,32
    4 unplaced [button] `button` has no position
    5 unplaced [card] `card` has no size
    5 unknown-component [card] the catalogue has no `card`
    ");
}

#[test]
fn a_comment_silences_its_component_or_screen() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        screen a 100x100 {
          // reglet: ignore overlap, out-of-canvas
          card earlier 200x10 at 0,0 {
            text child 10x20 at 0,0
          }
          box 10x10 at 0,5
          box later 10x10 at 0,10 // reglet: ignore overlap
        }
        screen b 10x10 { // reglet: ignore unplaced
          box
        }"), @"3 out-of-canvas [text child] `child` leaves `earlier` by 10 at the bottom");
}

#[test]
fn comments_that_silence_nothing_are_reported_if_their_rule_ran() {
    assert_snapshot!(format_diagnostics(&create_default_context(), "
        box 1x1 at 0,0 // reglet: ignore overlap, off-grid, near-miss, pattern-drift
        box 1x1 at 2,0 // reglet: ignore overlpa, syntax
        box 1x1 at 4,0 // reglet: ignore
        box 1x1 at 6,0 // reglet: ignore overlap, unused-ignore
        // reglet: ignore overlap"), @"
    1 unused-ignore [overlap] there is no `overlap` diagnostic to ignore here
    2 unused-ignore [overlpa] there is no rule `overlpa`; did you mean `overlap`?
    2 unused-ignore [syntax] `syntax` cannot be silenced
    3 unused-ignore [// reglet: ignore] this comment names no rule, as `// reglet: ignore overlap` does
    5 unused-ignore [overlap] this does not silence `overlap`: it must be on a component's line or right above it
    ");
}

#[test]
fn paths_follow_the_nesting() {
    let document =
        parse(&create_default_context(), "card summary 9x9 at 0,0 {\ntext total\ntext\n}");
    let paths: Vec<_> = check(&document, &create_default_context())
        .into_iter()
        .map(|diagnostic| diagnostic.path)
        .collect();
    assert_eq!(paths, ["s/summary/total", "s/summary/text"]);
}

#[test]
fn broken_relation_reports_a_cycle_once() {
    let check = |text| {
        format_diagnostics(&create_default_context(), text)
            .lines()
            .filter(|line| line.contains("broken"))
            .collect::<String>()
    };
    assert_snapshot!(check("x a where below b\nx b where below a"), @"2 broken-relation [below a] `below a` can never hold: the relations of `a` and `b` form a cycle");
    for cycle in [
        "x a where left-of b\nx b where left-of c\nx c 9x9 at 0,0 where left-of a",
        "x a where below b, above c\nx b\nx c where above b",
        "x a where below b\nx b where align-top a",
        "x a where larger-than b\nx b where larger-than a",
    ] {
        assert_eq!(check(cycle).matches("form a cycle").count(), 1, "{cycle}");
    }
    for consistent in [
        "x a where below b\nx b where above a",
        "x a where below b\nx b where left-of a",
        "x a where align-top b\nx b where align-top a",
    ] {
        assert_eq!(check(consistent), "");
    }
}
