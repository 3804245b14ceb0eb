use std::path::Path;

use insta::assert_snapshot;
use reglet_layout::{Axis, Block, Catalogue, Kind, Length, Rect, Screen};
use reglet_suggest::{Engine, IndexedFile, Library, Suggester, Suggestion};

/// Lines may be separated by `;`.
fn parse(text: &str) -> Vec<Screen> {
    let document = reglet_syntax::parse(text.replace(';', "\n"));
    assert_eq!(document.errors(), []);
    document.into_screens()
}

fn index_file(path: &str, text: &str) -> IndexedFile {
    IndexedFile::new(Path::new(path).into(), &parse(text), |node| node.0 + 10)
}

/// The first suggestion of each unplaced component.
fn suggest_first(library_text: &str, text: &str, engine: Engine) -> Vec<Option<Suggestion>> {
    let (library, catalogue) =
        ([index_file("known.layout", library_text)].into_iter().collect(), Catalogue::new());
    let results = Suggester { engine, ..Suggester::new(&library, &catalogue) }
        .suggest_for_screen(&parse(text)[0]);
    results.into_iter().map(|result| result.suggestions.into_iter().next()).collect()
}

fn check(library_text: &str, text: &str) -> String {
    let format_rect =
        |first: Option<Suggestion>| first.map_or("none".into(), |first| first.rect.to_string());
    suggest_first(library_text, text, Engine::Auto)
        .into_iter()
        .map(format_rect)
        .collect::<Vec<_>>()
        .join("; ")
}

const SETTINGS: &str = "screen settings 600x400 {
    title 300x32 at 24,24; input user 320x40 at 24,80; button save 120x40 at 224,136
}";
const CHECKOUT: &str = "screen checkout 800x600 {
    title 300x32 at 40,60; input email 320x40 at 40,116; button pay 120x40
}";

#[test]
fn transfers_a_relation_and_cites_its_source() {
    for engine in [Engine::Auto, Engine::Knn] {
        let first = suggest_first(SETTINGS, CHECKOUT, engine).remove(0).unwrap();
        assert_eq!(first.rect, Rect::from_units(240, 172, 120, 40));
        assert_eq!(
            first.reason,
            "16 below `email`, right-aligned with it, like `save` in settings"
        );
        assert_eq!((first.source.unwrap().line, first.support), (13, 1));
    }
}

#[test]
fn units_do_not_matter() {
    let library_text = "screen a 6x4 {; title 3x.32 at .24,.24; input 3.2x.4 at .24,.8; button 1.2x.4 at 2.24,1.36;}";
    let text = "screen b 8x6 {; title 3x.32 at .4,.6; input 3.2x.4 at .4,1.16; button 1.2x.4;}";
    let padded = |text: &str| text.replace("x.", "x0.").replace(" .", " 0.").replace(",.", ",0.");
    assert_snapshot!(check(&padded(library_text), &padded(text)), @"1.2x0.4 at 2.4,1.72");
}

#[test]
fn repeats_the_spacing_of_a_form_without_a_library() {
    let text = "screen a 400x400 {
        label 60x20 at 16,16; input 200x20 at 100,16; label 80x20 at 16,46; input 200x20 at 100,46
        label 50x20 at 16,76; input 200x20 at 100,76; label 70x20; input 200x20
    }";
    assert_snapshot!(check("", text), @"70x20 at 16,106; 200x20 at 100,106");
}

#[test]
fn stacks_components_without_a_library() {
    let text = "screen a 1280x800 {; input; button;}";
    assert_snapshot!(check("", text), @"320x40 at 32,32; 120x40 at 32,88");
}

#[test]
fn a_dashboard_flows() {
    let text = "screen a 24x32 scroll {; stat 12x8 at 0,0; graph 12x8; table 24x6;}";
    assert_snapshot!(check("", text), @"12x8 at 12,0; 24x6 at 0,8");
}

#[test]
fn suggests_a_missing_size_and_keeps_a_given_position() {
    assert_snapshot!(check(SETTINGS, &CHECKOUT.replace(" 120x40", "")), @"120x40 at 240,172");
    assert_snapshot!(check(SETTINGS, &CHECKOUT.replace("120x40", "at 7,300")), @"120x40 at 7,300");
}

#[test]
fn satisfies_relations_in_topological_order() {
    let text = "screen a 100x100 {
        b b 10x10 where below a by 3, align-right a
        a a 30x10 where align-left canvas by 5, align-top canvas by 6
        c c where below b by 1, align-left a, align-right b, same-height-as a
    }";
    assert_snapshot!(check("", text), @"10x10 at 25,19; 30x10 at 5,6; 30x10 at 5,30");
}

#[test]
fn a_container_is_sized_around_its_children() {
    let text = "screen a 200x200 {; card at 10,10 {; text 80x20 at 8,8; text 60x20 at 8,36;};}";
    assert_snapshot!(check("", text), @"96x64 at 10,10");
    let open =
        "screen a 300x300 {; icon 9x9 at 280,9; card {; title 200x24; text 200x60; link 200x9;};}";
    assert!(!check("", open).contains("none"));
}

#[test]
fn reorders_components_that_do_not_fit() {
    let text = "screen a 30x20 {; x 10x10 at 0,0; x 10x10; big 20x20;}";
    assert_snapshot!(check("", text), @"10x10 at 0,10; 20x20 at 10,0");
    assert_snapshot!(check("", &text.replace("20x20", "21x20")).ends_with("none"), @"true");
}

#[test]
fn predicts_the_next_component() {
    let (library, catalogue) =
        ([index_file("known.layout", SETTINGS)].into_iter().collect(), Catalogue::new());
    let screens = parse(&CHECKOUT.replace("; button pay 120x40", ""));
    let next =
        Suggester::new(&library, &catalogue).predict_next(&Block::root(&screens[0])).remove(0);
    assert_eq!(
        (next.kind, next.suggestion.rect),
        (Kind::new("button"), Rect::from_units(240, 172, 120, 40))
    );
}

#[test]
fn ignores_overlapping_components_and_the_current_screen() {
    let overlapping = SETTINGS.replace("title 300x32 at 24,24", "image 10x10 at 230,140");
    assert_eq!(suggest_first(&overlapping, CHECKOUT, Engine::Auto)[0].as_ref().unwrap().support, 0);

    let (library, catalogue) =
        ([index_file("own.layout", SETTINGS)].into_iter().collect(), Catalogue::new());
    let suggester =
        Suggester { file: Some(Path::new("own.layout")), ..Suggester::new(&library, &catalogue) };
    let results = suggester.suggest_for_screen(&parse(&SETTINGS.replace(" at 224,136", ""))[0]);
    assert!(results[0].suggestions.iter().all(|suggestion| suggestion.source.is_none()));
}

#[test]
fn an_updated_library_equals_a_rebuilt_one() {
    let other = SETTINGS.replace("224,136", "24,144");
    let fresh: Library =
        [index_file("a", SETTINGS), index_file("b", &other), index_file("c", SETTINGS)]
            .into_iter()
            .collect();
    let mut updated = Library::default();
    for (path, text) in [
        ("d", CHECKOUT),
        ("c", SETTINGS),
        ("a", &format!(";;{SETTINGS};{CHECKOUT}")),
        ("b", &other),
        ("a", SETTINGS),
    ] {
        updated.insert(index_file(path, text));
    }
    updated.remove(Path::new("d"));
    let query_library = |library: &Library| {
        let results =
            Suggester::new(library, &Catalogue::new()).suggest_for_screen(&parse(CHECKOUT)[0]);
        (
            results,
            library.list_kind_usage(),
            library.screen_count(),
            library.find_common_gaps(Axis::Y),
        )
    };
    assert_eq!(query_library(&updated), query_library(&fresh));
    assert_eq!(fresh.find_common_gaps(Axis::Y), [24, 16].map(Length::from_units));
}

#[test]
fn a_long_block_is_continued() {
    let rows: String = (0..3000).map(|row| format!("item 100x20 at 8,{};", 8 + 24 * row)).collect();
    let text = format!("screen a 200x100 scroll {{;{rows} item 100x20;}}");
    assert_snapshot!(check("", &text), @"100x20 at 8,72008");
}

#[test]
fn identifies_an_unnamed_sibling_by_line_or_by_position() {
    let screens = parse("screen a 400x400 {; input 200x20 at 16,16; input 200x20;}");
    let (library, catalogue) = (Library::default(), Catalogue::new());
    let by_position = Suggester::new(&library, &catalogue);
    let by_line = Suggester { get_line: Some(&|node| node.0 + 10), ..by_position };
    for (suggester, expected) in [(by_position, "`input` at 16,16,"), (by_line, "on line 12,")] {
        let reason = &suggester.suggest_for_screen(&screens[0])[0].suggestions[0].reason;
        assert!(reason.contains(expected), "{reason}");
    }
}

#[test]
fn a_prediction_avoids_the_first_suggestions() {
    let library = Library::from_iter([index_file("known.layout", SETTINGS)]);
    let catalogue = Catalogue::new();
    let suggester = Suggester::new(&library, &catalogue);
    let screen = parse(CHECKOUT).remove(0);
    let results = suggester.suggest_for_screen(&screen);
    let overlaps_suggestion = |results_to_apply| {
        let (parent, first) =
            suggester.predict_next_for_screen(&screen, results_to_apply).remove(0);
        assert_eq!(parent, screen.id);
        first.suggestion.rect.overlaps(results[0].suggestions[0].rect)
    };
    assert!(overlaps_suggestion(&[]) && !overlaps_suggestion(&results));
}
