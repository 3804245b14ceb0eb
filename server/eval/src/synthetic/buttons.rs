//! "Varying buttons": small pages on two columns, where only the button has several correct positions.

use fastrand::Rng;
use reglet_layout::Screen;

use super::page::{PageBuilder, choose, sample_percent};

const CANVAS: (i64, i64) = (800, 900);
const MARGIN: i64 = 40;
const GAP: i64 = 20;
const COLUMN: i64 = (CANVAS.0 - 2 * MARGIN - GAP) / 2;
const BUTTON: (i64, i64) = (120, 40);

#[derive(Clone, Copy, PartialEq)]
enum Under {
    Headline,
    Form,
}

const AT_FORM_RIGHT: i64 = MARGIN + COLUMN - BUTTON.0;
const AT_CANVAS_RIGHT: i64 = CANVAS.0 - MARGIN - BUTTON.0;

const BUTTON_POSITIONS: [(Under, i64); 5] = [
    (Under::Headline, MARGIN),
    (Under::Headline, AT_CANVAS_RIGHT),
    (Under::Form, MARGIN),
    (Under::Form, AT_FORM_RIGHT),
    (Under::Form, AT_CANVAS_RIGHT),
];

pub fn generate_screen(rng: &mut Rng, screen_index: usize) -> Screen {
    loop {
        let page = fill_page(rng, BUTTON_POSITIONS[screen_index % BUTTON_POSITIONS.len()]);
        if page.bottom <= CANVAS.1 - MARGIN && page.count() <= 9 {
            return page.finish(CANVAS.0, CANVAS.1);
        }
    }
}

fn fill_page(rng: &mut Rng, (under, button_x): (Under, i64)) -> PageBuilder {
    let mut page = PageBuilder::default();
    page.start_row(MARGIN).add("headline", MARGIN, COLUMN, 60);
    if under == Under::Headline {
        add_buttons(&mut page, rng, button_x);
    }
    add_optional_row(&mut page, rng, "text", &[60, 100]);
    add_optional_row(&mut page, rng, "image", &[140, 200]);
    page.start_row(GAP).add("form", MARGIN, COLUMN, choose(rng, &[160, 220, 280]));
    if under == Under::Form {
        add_buttons(&mut page, rng, button_x);
    }
    add_optional_row(&mut page, rng, "table", &[160, 220]);
    page
}

/// A repeated component is placed beside the first of its type.
fn add_optional_row(page: &mut PageBuilder, rng: &mut Rng, kind: &str, heights: &[i64]) {
    if sample_percent(rng, 45) {
        let height = choose(rng, heights);
        page.start_row(GAP).add(kind, MARGIN, COLUMN, height);
        if sample_percent(rng, 30) {
            page.add(kind, MARGIN + COLUMN + GAP, COLUMN, height);
        }
    }
}

fn add_buttons(page: &mut PageBuilder, rng: &mut Rng, x: i64) {
    page.start_row(GAP).add("button", x, BUTTON.0, BUTTON.1);
    if sample_percent(rng, 20) {
        let inwards = if x == MARGIN { 1 } else { -1 };
        page.add("button", x + inwards * (BUTTON.0 + GAP), BUTTON.0, BUTTON.1);
    }
}
