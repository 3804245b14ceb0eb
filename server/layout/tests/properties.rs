use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reglet_layout::*;

fn generate_rect() -> impl Strategy<Value = Rect> {
    (0..20i64, 0..20i64, 1..12i64, 1..12i64).prop_map(|(x, y, w, h)| Rect::from_units(x, y, w, h))
}

fn generate_relation(name: &'static str) -> impl Strategy<Value = Relation> {
    (0..16usize, proptest::option::of(0..4i64)).prop_map(move |(condition, by)| Relation {
        condition: Condition::KEYWORDS[condition].1,
        target: Target::Sibling(Name::new(name)),
        by: by.map(Length::from_units),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_index_agrees_with_comparing_every_pair(
        rects in prop::collection::vec(generate_rect(), 0..150), probe in generate_rect(), before in 0..150usize,
    ) {
        let mut found = Vec::new();
        RectIndex::new(rects.iter().copied().enumerate()).any_overlap(probe, before, |id, _| {
            found.push(id);
            false
        });
        found.sort();
        let expected = (0..rects.len().min(before)).filter(|&id| rects[id].overlaps(probe));
        prop_assert_eq!(found, expected.collect::<Vec<_>>());
    }

    #[test]
    fn the_nearest_rect_is_valid_and_none_is_nearer(
        rects in prop::collection::vec(generate_rect(), 1..8),
        target in generate_rect(),
        outgoing in proptest::option::of(generate_relation("anchor")),
        incoming in proptest::option::of(generate_relation("subject")),
    ) {
        let mut children: Vec<_> =
            rects.iter().map(|&rect| Component::from_rect(Kind::new("box"), rect)).collect();
        children[0].name = Some(Name::new("anchor"));
        children[0].relations.extend(incoming.clone());
        let subject = Component {
            name: Some(Name::new("subject")),
            relations: Vec::from_iter(outgoing.clone()),
            ..Component::default()
        };
        let screen = Component::new_screen(Name::new("s"), Size::from_units(24, 24), children);
        let constraints = PlacementConstraints::new(&Block::root(&screen), &subject);

        let is_valid = |candidate: &Rect| {
            screen.interior().overhangs(*candidate).next().is_none()
                && outgoing.iter().all(|r| r.is_satisfied(*candidate, rects[0]))
                && incoming.iter().all(|r| r.is_satisfied(rects[0], *candidate))
                && screen.children.iter().zip(&rects).all(|(child, rect)| {
                    subject.may_overlap(child) || !rect.overlaps(*candidate)
                })
        };
        let distance = |candidate: Rect| (candidate.x - target.x).abs() + (candidate.y - target.y).abs();
        let candidates: Vec<_> = (0..24 * 24)
            .map(|n| Rect { x: Length::from_units(n % 24), y: Length::from_units(n / 24), ..target })
            .collect();
        prop_assert!(candidates.iter().all(|candidate| constraints.allows(*candidate) == is_valid(candidate)));

        let found = constraints.find_nearest_valid_rect(target.size(), target.position());
        prop_assert!(found.iter().all(is_valid));
        if let Some(min_distance) = candidates.into_iter().filter(is_valid).map(distance).min() {
            prop_assert!(found.is_some_and(|found| distance(found) <= min_distance));
        }
    }
}
