//! The last step of every import: from a design's components to ones that the language allows.

use reglet_layout::naming::{self, MAX_LABEL_CHARS, deduplicate_names};
use reglet_layout::{Component, Kind, Name, Point, Rect, Screen};

use crate::skipped::SkippedElements;

/// A screen in pixels, at `rect` on the page. It is unnamed if `title` has no words.
pub(crate) fn create_screen(title: &str, rect: Rect, children: Vec<Component>) -> Screen {
    let words = naming::split_words(title);
    // Designers number their screens, as in `1.2 Checkout`, but `404` is a name.
    let start = words.iter().position(|word| word.len() > 2 || !naming::is_number(word));
    let name = naming::join_identifier(&words[start.unwrap_or_default()..], "screen");
    Screen {
        name: name.map(|name| Name::new(&name)),
        label: naming::create_label(title),
        children,
        ..Component::from_rect(Kind::new("screen"), rect)
    }
}

/// Makes positions relative and names unique. Unnamed screens are named after `file_stem`.
pub(crate) fn normalize_screens(
    screens: &mut [Screen],
    file_stem: &str,
    skipped: &mut SkippedElements,
) {
    let fallback = naming::create_name(file_stem, "screen").unwrap_or_else(|| Name::new("main"));
    for screen in screens.iter_mut() {
        let name = screen.name.get_or_insert_with(|| fallback.clone());
        screen.label.take_if(|label| label == name.as_str());
        normalize_component(screen, Point::ORIGIN, skipped);
        screen.position = None;
    }
    deduplicate_names(screens);
}

fn normalize_component(component: &mut Component, origin: Point, skipped: &mut SkippedElements) {
    let page_position = component.position.unwrap_or(origin);
    component.position = component.position.map(|position| position - origin);
    if let Some(label) = component.label.as_mut().filter(|label| label.len() > MAX_LABEL_CHARS) {
        let truncated = naming::truncate(label, MAX_LABEL_CHARS);
        if truncated != label.as_str() {
            skipped.record("the ends of long texts", label);
            *label = truncated.into();
        }
    }
    for child in &mut component.children {
        normalize_component(child, page_position, skipped);
    }
    deduplicate_names(&mut component.children);
}
