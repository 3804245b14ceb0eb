//! Recognises controls that share one position because the program shows one of them at a time.
//!
//! Two such controls look like a control that was copied and not moved, so more evidence is needed.

use std::ops::RangeInclusive;

use reglet_layout::naming::split_words;
use reglet_layout::{NodeId, WidgetKind};
use rustc_hash::FxHashSet;

use super::layers::Layer;
use super::roles::Role;
use crate::rc::syntax::{Control, Dialog};

/// Standard buttons that give the same answer, so that no dialog shows both.
const EQUIVALENT_BUTTONS: [[&str; 2]; 3] =
    [["IDOK", "IDYES"], ["IDCANCEL", "IDNO"], ["IDCANCEL", "IDCLOSE"]];
/// Only this many covered controls are compared in pairs.
const MAX_COMPARED_COUNT: usize = 8;
/// This many controls on as many earlier ones are a second set.
const MIN_SET_SIZE: usize = 3;
/// The identifiers of `dlgs.h`, such as `chx1`, and their values.
const SYSTEM_PREFIXES: [&str; 13] =
    ["psh", "chx", "rad", "grp", "frm", "rct", "ico", "stc", "lst", "cmb", "edt", "scr", "ctl"];
const SYSTEM_VALUES: RangeInclusive<u32> = 0x400..=0x4ff;

/// Pairs of an earlier control and its alternative, among `upper` and the `lowers` that it covers.
pub fn find_alternatives(lowers: &[Layer], upper: Layer) -> Vec<(NodeId, NodeId)> {
    if let Some(lower) = lowers.iter().find(|&&lower| are_equivalent_buttons(lower, upper)) {
        return vec![(lower.component.id, upper.component.id)];
    }
    // One misplaced control cannot make three overlap each other.
    let lowers = &lowers[..lowers.len().min(MAX_COMPARED_COUNT)];
    let pairs = lowers
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| lowers[index + 1..].iter().map(move |&second| (first, second)));
    let stacked = pairs.filter(|&(first, second)| {
        let rects = first.component.painted_rect().zip(second.component.painted_rect());
        rects.is_some_and(|(a, b)| a.overlaps(b)) && are_variants([first, second, upper])
    });
    stacked
        .flat_map(|(first, second)| {
            [second, upper].map(|other| (first.component.id, other.component.id))
        })
        .collect()
}

fn get_spelling(control: &Control) -> &str {
    control.identifier.spelling.as_deref().unwrap_or_default()
}

fn are_equivalent_buttons(lower: Layer, upper: Layer) -> bool {
    let [first, second] = [lower.control, upper.control].map(get_spelling);
    lower.component.rect() == upper.component.rect()
        && lower.component.label != upper.component.label
        && [[first, second], [second, first]].iter().any(|pair| EQUIVALENT_BUTTONS.contains(pair))
}

/// Whether the identifiers share a subject, as in `IDC_EDIT_FILTER` and `IDC_COMBO_FILTER`, and
/// differ by more than the number that a copy gets.
fn are_variants(layers: [Layer; 3]) -> bool {
    // A statement that is pasted twice keeps its type and its box, whatever it is renamed to.
    let is_copy = |layer: &Layer| {
        layer.role == layers[0].role && layer.component.rect() == layers[0].component.rect()
    };
    if layers.iter().all(is_copy) {
        return false;
    }
    let [first, second, third] = layers.map(|layer| {
        let words = split_words(get_spelling(layer.control)).into_iter().skip(1);
        Vec::from_iter(
            words
                .map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned())
                .filter(|word| !word.is_empty()),
        )
    });
    let is_subject = |word: &&String| WidgetKind::from_word(word).is_none();
    first != second
        && second != third
        && first != third
        && first.iter().filter(is_subject).any(|word| second.contains(word) && third.contains(word))
}

/// A statement that is pasted twice keeps its type, its box and its text.
pub fn is_copy([first, second]: [Layer; 2]) -> bool {
    first.role == second.role
        && first.component.rect() == second.component.rect()
        && first.component.label == second.component.label
}

/// For each overlapping pair of siblings, whether the template alone shows them as alternatives.
pub fn are_alternative_views(pairs: &[[Layer; 2]]) -> Vec<bool> {
    let is_addressable =
        |pair: &[Layer; 2]| pair.iter().all(|layer| !layer.control.identifier.is_placeholder());
    // A list and a tree with one box are two views of a pane, and so is any third control there.
    let find_shared_rect =
        |[a, b]: &[Layer; 2]| a.component.rect().filter(|&rect| Some(rect) == b.component.rect());
    let is_view = |layer: &Layer| matches!(layer.role, Role::Opaque(_) | Role::DropDown);
    let panes =
        pairs.iter().filter(|pair| pair[0].role != pair[1].role && pair.iter().all(is_view));
    let panes = FxHashSet::from_iter(panes.filter_map(find_shared_rect));
    // One misplaced control, or several pasted ones, do not make a second set.
    let is_stacked =
        |pair: &&[Layer; 2]| is_addressable(pair) && !is_copy(**pair) && is_mostly_covered(**pair);
    let [lowers, uppers] = [0, 1].map(|side| {
        FxHashSet::from_iter(pairs.iter().filter(is_stacked).map(|pair| pair[side].component.id))
    });
    let has_two_sets =
        lowers.len().min(uppers.len()) >= MIN_SET_SIZE && lowers.iter().max() < uppers.iter().min();
    let is_alternative = |pair: &[Layer; 2]| {
        is_addressable(pair) && find_shared_rect(pair).is_some_and(|rect| panes.contains(&rect))
            || has_two_sets
                && lowers.contains(&pair[0].component.id)
                && uppers.contains(&pair[1].component.id)
    };
    pairs.iter().map(is_alternative).collect()
}

fn is_mostly_covered(pair: [Layer; 2]) -> bool {
    let [first, second] = pair.map(|layer| layer.component.painted_rect().unwrap_or_default());
    let shared_area = first.intersection(second).map_or(0, |part| part.size().area());
    shared_area * 2 > first.size().area().min(second.size().area())
}

/// Whether `control` is a part of a common dialog's template, which Windows hides by its options.
pub fn is_hidden_by_system(dialog: &Dialog, control: &Control) -> bool {
    let spelling = get_spelling(control);
    match spelling.parse() {
        // A program's own numbers can reach that range, but do not start at `stc1`.
        Ok(value) => {
            SYSTEM_VALUES.contains(&value)
                && dialog.controls.first().map(get_spelling) == Some("1088")
        }
        Err(_) => spelling.split_at_checked(3).is_some_and(|(prefix, number)| {
            SYSTEM_PREFIXES.contains(&prefix) && number.parse::<u8>().is_ok()
        }),
    }
}
