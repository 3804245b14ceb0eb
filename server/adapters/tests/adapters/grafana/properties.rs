//! Edits to seeded random dashboards, with gaps, overlaps and invalid values.

use fastrand::Rng;
use reglet_layout::{Change, Rect, find_violations};
use reglet_source::Document;

use super::{create_dashboard, parse_file};
use crate::support::create_component;

fn generate_box(rng: &mut Rng) -> [i64; 4] {
    let w = rng.choice([4, 6, 8, 12, 24]).unwrap();
    [rng.i64(0..24 / w) * w, rng.i64(0..30), w, rng.i64(1..9)]
}

fn generate_document(rng: &mut Rng) -> Document {
    let mut boxes = Vec::from_iter((0..rng.usize(1..12)).map(|_| generate_box(rng)));
    boxes[0][0] += rng.choice([0, 0, 0, 22]).unwrap();
    parse_file("d.json", &create_dashboard(&boxes))
}

fn list_issues(document: &Document) -> Vec<(&str, impl PartialEq + use<>)> {
    let issues = document.geometry_issues().iter();
    let get_title = |node| document.find_node(node).unwrap().title();
    issues.map(|issue| (get_title(issue.node), std::mem::discriminant(&issue.kind))).collect()
}

#[test]
fn writing_the_displayed_box_resolves_the_issue_and_moves_nothing() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let document = generate_document(&mut rng);
        assert!(find_violations(&document.screens()[0]).is_empty(), "{}", document.text());
        for issue in document.geometry_issues() {
            let rect = document.find_node(issue.node).unwrap().rect().unwrap();
            let change = document.compute_edits(&[Change::SetRect(issue.node, rect)]).unwrap();
            let edited = document.apply(&change);
            assert_eq!(edited.screens(), document.screens(), "{}", document.text());
            assert!(edited.geometry_issues().iter().all(|other| other.node != issue.node));
        }
    }
}

#[test]
fn edits_cause_no_new_issue() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let document = generate_document(&mut rng);
        let (screen, fields @ [x, y, w, h]) = (&document.screens()[0], generate_box(&mut rng));
        let index = rng.usize(..screen.children.len());
        let change = match rng.u8(..3) {
            0 => Change::Remove(screen.children[index].id),
            1 => Change::insert(screen.id, index, create_component("stat", "", "new", fields)),
            _ => Change::SetRect(screen.children[index].id, Rect::from_units(x, y, w, h)),
        };
        let edited =
            document.apply(&document.compute_edits(std::slice::from_ref(&change)).unwrap());
        let known = list_issues(&document);
        let is_known = list_issues(&edited).iter().all(|issue| known.contains(issue));
        assert!(is_known, "{change:?} turns\n{}into\n{}", document.text(), edited.text());
    }
}
