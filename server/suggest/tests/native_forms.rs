//! Units, hidden components, insets and computed fields, which native formats set.

use std::path::Path;

use reglet_layout::{Block, Catalogue, ComputedFields, Insets, Length, Rect, Screen, Size, Units};
use reglet_suggest::{IndexedFile, Library, Suggester};

/// Lines are separated by `;`.
fn parse_screen(text: &str) -> Screen {
    reglet_syntax::parse(text.replace(';', "\n")).into_screens().remove(0)
}

#[test]
fn default_sizes_follow_the_units_of_the_screen() {
    let mut screen = parse_screen("screen a 480x96 {; button;}");
    let sizes = Units::ALL.map(|units| {
        screen.units = units;
        suggest_for_last_child(&screen)[0].size()
    });
    assert_eq!(sizes, [(120, 40), (42, 14), (120, 60)].map(|(w, h)| Size::from_units(w, h)));
}

fn suggest_for_last_child(screen: &Screen) -> Vec<Rect> {
    let (library, catalogue) = (Library::default(), Catalogue::new());
    let suggestions = Suggester::new(&library, &catalogue)
        .suggest_placements(&Block::root(screen), screen.children.last().unwrap());
    suggestions.iter().map(|suggestion| suggestion.rect).collect()
}

fn list_indexed_kinds(screen: Screen) -> Vec<String> {
    let file = IndexedFile::new(Path::new("form").into(), &[screen], |_| 0);
    let usages = Library::from_iter([file]).list_kind_usage();
    usages.iter().map(|usage| usage.kind.to_string()).collect()
}

#[test]
fn a_hidden_component_is_neither_an_obstacle_nor_an_example() {
    let text =
        "screen a 90x90 {; input 40x9 at 0,0; page 90x90 at 0,0 {; text 9x9 at 0,0;}; input 40x9;}";
    let mut screen = parse_screen(text);
    assert_eq!(suggest_for_last_child(&screen), []);
    screen.children[1].is_hidden = true;
    let mut without_page = screen.clone();
    without_page.children[1].children.clear();
    let rects = suggest_for_last_child(&without_page);
    without_page.children.remove(1);
    assert!(!rects.is_empty() && rects == suggest_for_last_child(&without_page));
    assert_eq!(list_indexed_kinds(screen), ["input", "text"]);
}

#[test]
fn an_overlap_within_insets_is_still_indexed() {
    let mut screen = parse_screen("screen a 99x99 {; label 60x9 at 0,0; input 40x9 at 50,0;}");
    assert_eq!(list_indexed_kinds(screen.clone()), [""; 0]);
    let insets = Insets { right: Length::from_units(20), ..Insets::default() };
    screen.children[0].insets = Some(Box::new(insets));
    assert_eq!(list_indexed_kinds(screen), ["input", "label"]);
}

#[test]
fn every_component_under_a_large_overlap_is_ignored() {
    let rows: String = (0..50).map(|row| format!("item 9x9 at 0,{};", 10 * row)).collect();
    let screen = parse_screen(&format!("screen a 99x500 {{;{rows} cover 99x500 at 0,0;}}"));
    assert_eq!(list_indexed_kinds(screen), [""; 0]);
}

#[test]
fn computed_fields_are_never_changed() {
    let mut screen = parse_screen("screen a 99x99 {; input 40x9 at 8,8; input 40x9 at 13,60;}");
    screen.children[1].computed_fields = ComputedFields { x: true, ..ComputedFields::NONE };
    let rects = suggest_for_last_child(&screen);
    assert!(rects.len() > 1 && rects.iter().all(|rect| rect.x == Length::from_units(13)));
    screen.children[1].position = None;
    assert_eq!(suggest_for_last_child(&screen), []);
}
