//! The properties that only native formats set: computed fields, hidden components and insets.

use insta::assert_snapshot;
use reglet_arrange::{Options, arrange, tidy};
use reglet_layout::{Component, ComputedFields, Insets, Length, Screen};

use crate::support::{Outcome, parse_screens, run_on_screens};

fn check(
    text: &str,
    grid: Option<i64>,
    command: fn(&Screen, &Options) -> Outcome,
    modify_children: fn(&mut [Component]),
) -> String {
    let mut screens = parse_screens(text);
    modify_children(&mut screens[0].children);
    run_on_screens(&screens, grid, command)
}

#[test]
fn tidy_changes_no_computed_field_or_hidden_component() {
    let text = "screen a 800x600 {\n image 90x90 at 33,30\n image 90x90 at 203,30\n}";
    assert_snapshot!(check(text, Some(8), tidy, |children| {
        children[0].computed_fields.x = true;
        children[1].is_hidden = true;
    }), @"
    screen a 800x600 {
      image 90x90 at 33,32
      image 90x90 at 203,30
    }
    ");
}

#[test]
fn tidy_measures_overlaps_between_painted_boxes() {
    let text = "screen a 800x600 {
        label 100x20 at 40,40
        input 200x20 at 135,40
        label 100x20 at 40,100
        input 200x20 at 133,100
    }";
    assert_snapshot!(check(text, None, tidy, |children| {
        let insets = Insets { right: Length::from_units(5), ..Insets::default() };
        children[0].insets = Some(Box::new(insets));
        children[2].insets = Some(Box::new(insets));
        children[3].computed_fields = ComputedFields::ALL;
    }), @"
    screen a 800x600 {
      label 100x20 at 40,40
      input 200x20 at 135,40
      label 100x20 at 38,100
      input 200x20 at 133,100
    }
    ");
}

#[test]
fn arrange_skips_hidden_components_and_computed_fields() {
    let text = "screen a 200x100 {\n panel 200x100 at 0,0\n label\n label\n image 200x100\n}";
    assert_snapshot!(check(text, None, arrange, |children| {
        (children[0].is_hidden, children[1].is_hidden) = (true, true);
        children[2].computed_fields = ComputedFields::SIZE;
    }), @"
    screen a 200x100 {
      panel 200x100 at 0,0
      label
      label
      image 200x100 at 0,0
    }
    ");
}
