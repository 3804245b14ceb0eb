//! Properties over seeded random screens.

use fastrand::Rng;
use reglet_arrange::{Options, arrange, tidy};
use reglet_layout::{
    Catalogue, Component, Condition, Kind, Length, Name, NodeId, Point, Rect, Relation, Screen,
    Size, Target, Units, find_violations,
};
use reglet_suggest::{Library, Suggester};
use reglet_syntax::print_screens;

use crate::support::{Outcome, apply_changes, create_library};

const CASE_COUNT: u64 = 100;
const KINDS: [&str; 10] =
    ["label", "input", "button", "navbar", "footer", "sidebar", "table", "title", "card", "wibble"];

/// Children that are disjoint, inside `size` and satisfy their relations.
fn generate_children(rng: &mut Rng, size: Size, depth: u32) -> Vec<Component> {
    let mut children: Vec<Component> = Vec::new();
    for number in 0..rng.usize(1..9) {
        let mut sample_eighths = |extent: Length, range| extent * rng.i64(range) / 8;
        let (w, h) = (sample_eighths(size.w, 1..4), sample_eighths(size.h, 1..4));
        let rect = Rect { x: sample_eighths(size.w, 0..6), y: sample_eighths(size.h, 0..6), w, h };
        let mut child = Component::from_rect(Kind::new(KINDS[rng.usize(..KINDS.len())]), rect);
        (child.name, child.flags.overlay) =
            (Some(Name::new(&format!("c{number}"))), rng.u8(..10) == 0);
        if children
            .iter()
            .all(|other| child.may_overlap(other) || !other.rect().unwrap().overlaps(rect))
        {
            if depth < 2 && w > Length::from_units(60) && rng.u8(..5) == 0 {
                (child.children, child.flags.scroll) =
                    (generate_children(rng, rect.size(), depth + 1), rng.u8(..5) == 0);
            }
            children.push(child);
        }
    }
    for _ in 0..rng.usize(..30) {
        let (subject, other) =
            (rng.usize(..children.len()), &children[rng.usize(..children.len())]);
        let condition = Condition::KEYWORDS[rng.usize(..Condition::KEYWORDS.len())].1;
        let (target, target_rect) = match condition {
            Condition::Aligned(..) if rng.bool() => {
                (Target::Canvas, Rect::new(Point::ORIGIN, size))
            }
            Condition::In(_) => (Target::Canvas, Rect::new(Point::ORIGIN, size)),
            _ => (Target::Sibling(other.name.clone().unwrap()), other.rect().unwrap()),
        };
        let can_have_gap = matches!(condition, Condition::Beside(_) | Condition::Aligned(..));
        let by = (can_have_gap && rng.bool()).then(|| size.w * rng.i64(0..2) / 8);
        let (relation, subject) = (Relation { condition, target, by }, &mut children[subject]);
        if !relation.target.is(subject)
            && relation.is_satisfied(subject.rect().unwrap(), target_rect)
        {
            subject.relations.push(relation);
        }
    }
    children
}

fn generate_screen(rng: &mut Rng) -> Screen {
    let size = [Size::from_units(24, 32), Size::from_units(320, 200), Size::from_units(1280, 800)]
        [rng.usize(..3)];
    let mut screen = Component::new_screen(Name::new("s"), size, generate_children(rng, size, 0));
    screen.assign_ids(NodeId::default());
    screen
}

fn perturb_descendants(
    parent: &mut Component,
    rng: &mut Rng,
    perturb: fn(&mut Component, &mut Rng),
) {
    for child in &mut parent.children {
        perturb(child, rng);
        perturb_descendants(child, rng, perturb);
    }
}

fn remove_geometry(child: &mut Component, rng: &mut Rng) {
    child.size.take_if(|_| rng.bool());
    child.position.take_if(|_| rng.u8(..4) > 0);
}

fn add_noise(child: &mut Component, rng: &mut Rng) {
    let Some(rect) = child.rect() else { return };
    let mut sample_offset = |extent: Length| extent * rng.i64(-4..=4) / 100;
    let (x, y, w, h) = (
        rect.x + sample_offset(rect.w),
        rect.y + sample_offset(rect.h),
        rect.w + sample_offset(rect.w),
        rect.h + sample_offset(rect.h),
    );
    child.set_rect(Rect { x, y, w, h });
}

/// Runs `command` on perturbed screens and asserts that it is deterministic, adds no violation and,
/// without `more`, is idempotent. Returns each input that had no conflict, with its output.
fn run_cases(
    perturb: fn(&mut Component, &mut Rng),
    command: fn(&Screen, &Options) -> Outcome,
) -> Vec<(Screen, Screen)> {
    let examples: Vec<_> =
        (0..20).map(|seed| generate_screen(&mut Rng::with_seed(!seed))).collect();
    let (library, empty, catalogue) =
        (create_library(&examples), Library::default(), Catalogue::new());
    let run_case = |seed: u64| {
        let mut rng = Rng::with_seed(seed);
        let mut screen = generate_screen(&mut rng);
        perturb_descendants(&mut screen, &mut rng, perturb);
        let text = print_screens(std::slice::from_ref(&screen));
        let suggester =
            Suggester::new(if seed.is_multiple_of(4) { &library } else { &empty }, &catalogue);
        let step = Length::from_units(if screen.units == Units::GridCells { 1 } else { 8 });
        let suggester = Suggester { grid: rng.bool().then_some(step), ..suggester };
        let options = Options { seed, more: rng.u8(..4) == 0, ..Options::new(suggester) };
        let outcome = command(&screen, &options);
        if seed < 20 {
            assert_eq!(outcome, command(&screen, &options), "{text}");
        }

        let changed = apply_changes(&screen, outcome.ok()?);
        let text = text + &print_screens(std::slice::from_ref(&changed));
        assert!(find_violations(&changed).is_subset(&find_violations(&screen)), "{text}");
        let second_changes = command(&changed, &Options { more: false, ..options });
        assert_eq!(second_changes.unwrap_or_default(), [], "{text}");
        Some((screen, changed))
    };
    (0..CASE_COUNT).filter_map(run_case).collect()
}

#[test]
fn arrange_places_everything_keeps_given_numbers_and_adds_no_violation() {
    let results = run_cases(remove_geometry, arrange);
    // Each of these screens has an arrangement, though the search is not exhaustive.
    assert!(results.len() as u64 >= CASE_COUNT * 9 / 10, "{}", results.len());
    for (old, new) in results.iter().flat_map(|(old, new)| old.walk().zip(new.walk())) {
        assert!(!new.is_unplaced());
        assert_eq!(
            (old.size.or(new.size), old.position.or(new.position)),
            (new.size, new.position)
        );
    }
}

#[test]
fn arrange_adds_no_violation_to_an_invalid_screen() {
    let remove_and_add_noise = |child: &mut Component, rng: &mut Rng| {
        [add_noise, remove_geometry].into_iter().for_each(|perturb| perturb(child, rng))
    };
    assert!(run_cases(remove_and_add_noise, arrange).len() as u64 >= CASE_COUNT / 3);
}

#[test]
fn tidy_adds_no_violation_and_is_idempotent() {
    let results = run_cases(add_noise, tidy);
    assert!(results.iter().filter(|(old, new)| old != new).count() as u64 >= CASE_COUNT / 3);
}
