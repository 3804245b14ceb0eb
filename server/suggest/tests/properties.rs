use std::path::Path;

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use reglet_layout::{
    Block, Catalogue, Condition, Length, NodeId, PlacementConstraints, Rect, Screen, Violation,
    find_violations,
};
use reglet_suggest::{Engine, IndexedFile, Library, Suggester};
use reglet_syntax::print_screens;
use rustc_hash::FxHashSet;

fn parse_screens(text: &str) -> Vec<Screen> {
    reglet_syntax::parse(text).into_screens()
}

/// Unlike `option::weighted`, this accepts a `probability` of 0 or 1.
fn generate_option<S: Strategy>(
    probability: f64,
    value: S,
) -> impl Strategy<Value = Option<S::Value>> {
    (prop::bool::weighted(probability), value)
        .prop_map(|(is_present, value)| is_present.then_some(value))
}

fn generate_relation() -> impl Strategy<Value = String> {
    (select(&Condition::KEYWORDS), 0..5, any::<bool>(), option::of(0..4)).prop_map(
        |((keyword, condition), sibling, canvas, by)| {
            let by = by.map_or(String::new(), |by| format!(" by {by}"));
            match condition {
                Condition::In(_) => keyword.into(),
                Condition::Aligned(..) if canvas => format!("{keyword} canvas{by}"),
                Condition::Aligned(..) | Condition::Beside(_) => {
                    format!("{keyword} c{sibling}{by}")
                }
                Condition::Sized(_) | Condition::Over => format!("{keyword} c{sibling}"),
            }
        },
    )
}

/// A component's statement after its type and name, which may have a syntax error. `sized` and
/// `placed` are probabilities.
fn generate_geometry(sized: f64, placed: f64) -> impl Strategy<Value = String> {
    let size = generate_option(sized, (1..14, 1..14).prop_map(|(w, h)| format!(" {w}x{h}")));
    let position =
        generate_option(placed, (0..20, 0..20).prop_map(|(x, y)| format!(" at {x},{y}")));
    let flag =
        generate_option(0.15, select(&[" overlay", " scroll", " ?"][..]).prop_map(String::from));
    let clause = generate_option(
        0.25,
        generate_relation().prop_map(|relation| format!(" where {relation}")),
    );
    (size, position, flag, clause)
        .prop_map(|parts| <[_; 4]>::from(parts).into_iter().flatten().collect())
}

fn format_block(children: Vec<String>) -> String {
    let line =
        |(n, child): (usize, &String)| format!("{} c{n}{child}\n", ["label", "input"][n % 2]);
    format!(" {{\n{}}}", children.iter().enumerate().map(line).collect::<String>())
}

fn generate_screen(sized: f64, placed: f64) -> impl Strategy<Value = String> {
    let inside = generate_option(
        0.2,
        prop::collection::vec(generate_geometry(sized, placed), 1..3).prop_map(format_block),
    );
    let child = (generate_geometry(sized, placed), inside)
        .prop_map(|(own, inside)| own + &inside.unwrap_or_default());
    let size = generate_option(0.95, Just(" 24x24")).prop_map(Option::unwrap_or_default);
    (size, prop::collection::vec(child, 1..6))
        .prop_map(|(size, children)| format!("screen s{size}{}\n", format_block(children)))
}

fn create_library(text: &str) -> Library {
    [IndexedFile::new(Path::new("library.layout").into(), &parse_screens(text), |_| 0)]
        .into_iter()
        .collect()
}

/// Ignores a relation of a component to itself, which is an error at any position.
fn list_violations(screen: &Screen) -> FxHashSet<Violation> {
    let mut violations = find_violations(screen);
    violations.retain(|violation| {
        let &Violation::Relation(node, index) = violation else { return true };
        let owner = screen.find(node).unwrap();
        !owner.relations[index].target.is(owner)
    });
    violations
}

fn apply_rects(screen: &Screen, rects: impl IntoIterator<Item = (NodeId, Rect)>) -> Screen {
    let mut screen = screen.clone();
    rects.into_iter().for_each(|(node, rect)| screen.find_mut(node).unwrap().set_rect(rect));
    screen
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_suggestion_adds_a_violation(
        text in generate_screen(0.8, 0.6),
        library_text in generate_screen(1.0, 1.0),
        grid in option::of((1..5i64).prop_map(Length::from_units)),
        engine in select(&[Engine::Auto, Engine::Knn][..]),
    ) {
        let screens = parse_screens(&text);
        let (library, catalogue) = (create_library(&library_text), Catalogue::new());
        let suggester = Suggester { grid, engine, ..Suggester::new(&library, &catalogue) };
        let (before, results) = (list_violations(&screens[0]), suggester.suggest_for_screen(&screens[0]));
        let firsts = results.iter().filter_map(|p| Some((p.node, p.suggestions.first()?.rect)));
        let all_at_once = apply_rects(&screens[0], firsts);
        prop_assert!(list_violations(&all_at_once).is_subset(&before), "{}", print_screens(&[all_at_once]));
        for result in &results {
            for suggestion in &result.suggestions {
                let alone = apply_rects(&screens[0], [(result.node, suggestion.rect)]);
                prop_assert!(list_violations(&alone).is_subset(&before), "{}", print_screens(&[alone]));
            }
        }
    }

    #[test]
    fn a_position_is_found_whenever_one_exists(
        placed in prop::collection::vec(generate_geometry(1.0, 1.0), 0..9),
        unplaced in generate_geometry(1.0, 0.0),
        grid in option::of((1..5i64).prop_map(Length::from_units)),
    ) {
        let screens = parse_screens(&format!("screen s 24x24{}", format_block([vec![unplaced], placed].concat())));
        let block = Block::root(&screens[0]);
        let (library, catalogue, subject) = (Library::default(), Catalogue::new(), &block.children()[0]);
        let found = Suggester { grid, ..Suggester::new(&library, &catalogue) }
            .suggest_placements(&block, subject);

        prop_assume!(!subject.has_syntax_error);
        let (constraints, size) = (PlacementConstraints::new(&block, subject), subject.size.unwrap());
        let positions = (0..24 * 24).map(|n| Rect::from_units(n % 24, n / 24, 1, 1).position());
        let valid: Vec<_> = positions.map(|at| Rect::new(at, size)).filter(|&r| constraints.allows(r)).collect();
        let on_grid = |rect: &Rect| grid.is_none_or(|g| rect.x.is_multiple_of(g) && rect.y.is_multiple_of(g));
        prop_assert!(valid.is_empty() || !found.is_empty());
        prop_assert!(!valid.iter().any(on_grid) || found.iter().all(|found| on_grid(&found.rect)));
    }
}
