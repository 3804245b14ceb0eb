//! "Artificial web": a navigation bar, two or three sections in a centred column, and a footer.
//! One section holds the page's pattern (a data table, a form or a dashboard); the rest is noise.

use fastrand::Rng;
use reglet_layout::Screen;

use super::page::{PageBuilder, choose, sample_percent};

const CANVAS_WIDTH: i64 = 1200;
const LEFT: i64 = 120;
const WIDTH: i64 = CANVAS_WIDTH - 2 * LEFT;
const GAP: i64 = 24;
const SECTION_GAP: i64 = 48;
const BUTTON: (i64, i64) = (144, 40);

pub fn generate_screen(rng: &mut Rng, screen_index: usize) -> Screen {
    loop {
        let mut page = PageBuilder::default();
        page.add("navbar", 0, CANVAS_WIDTH, 64);
        [add_table_page, add_form_page, add_dashboard_page][screen_index % 3](&mut page, rng);
        page.start_row(SECTION_GAP).add("footer", 0, CANVAS_WIDTH, 96);
        if page.count() <= 38 {
            let height = page.bottom;
            return page.finish(CANVAS_WIDTH, height);
        }
    }
}

/// The left edges and the width of `count` equal columns.
fn compute_columns(left: i64, width: i64, count: i64) -> (impl Iterator<Item = i64>, i64) {
    let each = (width - (count - 1) * GAP) / count;
    ((0..count).map(move |column| left + column * (each + GAP)), each)
}

fn add_table_page(page: &mut PageBuilder, rng: &mut Rng) {
    add_filler_section(page, rng);
    let height = choose(rng, &[240, 320, 400]);
    let paginated = rng.bool();
    let controls = |page: &mut PageBuilder| {
        page.add("button", LEFT + WIDTH - BUTTON.0, BUTTON.0, BUTTON.1);
        if paginated {
            page.add("pagination", (CANVAS_WIDTH - 240) / 2, 240, BUTTON.1);
        }
    };
    if rng.bool() {
        controls(page.start_row(SECTION_GAP));
        page.start_row(GAP).add("table", LEFT, WIDTH, height);
    } else {
        controls(page.start_row(SECTION_GAP).add("table", LEFT, WIDTH, height).start_row(GAP));
    }
    if rng.bool() {
        add_filler_section(page, rng);
    }
}

fn add_form_page(page: &mut PageBuilder, rng: &mut Rng) {
    page.start_row(SECTION_GAP).add("title", LEFT, 480, 48);
    page.add("breadcrumb", LEFT + WIDTH - 288, 288, 24);
    page.start_row(GAP).add("text-paragraph", LEFT + 48 + GAP, WIDTH - 48 - GAP, 96);
    page.add_with_offset("icon-small", LEFT, 24, 48, 48);
    page.start_row(GAP).add("text-link", LEFT, 120, 24);
    page.start_row(SECTION_GAP).add("section-title", LEFT, 320, 32);

    let (last_left, last_right) = add_fields(page, rng);
    page.start_row(GAP);
    let right_aligned = last_right - BUTTON.0;
    let lefts: &[i64] = match (sample_percent(rng, 30), sample_percent(rng, 20)) {
        (true, _) => &[right_aligned - GAP - BUTTON.0, right_aligned],
        (false, true) => &[last_left],
        (false, false) => &[right_aligned],
    };
    for &x in lefts {
        page.add("button", x, BUTTON.0, BUTTON.1);
    }
    if sample_percent(rng, 40) {
        add_filler_section(page, rng);
    }
}

/// Labelled inputs in one column or two. Returns the left and right edges of the last input.
fn add_fields(page: &mut PageBuilder, rng: &mut Rng) -> (i64, i64) {
    let two_columns = sample_percent(rng, 30);
    let (label, input) = (120, if two_columns { 324 } else { choose(rng, &[324, 480]) });
    let second_left = LEFT + label + input + 2 * GAP;
    let rows = rng.i64(2..=6);
    let second_rows = if two_columns { rows - rng.i64(0..=1) } else { 0 };
    for row in 0..rows {
        page.start_row(16);
        for left in [LEFT, second_left].into_iter().take(if row < second_rows { 2 } else { 1 }) {
            page.add("label", left, label, 40).add("input", left + label + GAP, input, 40);
        }
    }
    let last_left = if two_columns { second_left } else { LEFT } + label + GAP;
    (last_left, last_left + input)
}

fn add_dashboard_page(page: &mut PageBuilder, rng: &mut Rng) {
    if rng.bool() {
        add_filler_section(page, rng);
    }
    let heights: Vec<i64> = (0..rng.usize(2..=4)).map(|_| choose(rng, &[160, 240])).collect();
    let count = choose(rng, &[2, 3, 4]);
    page.start_row(SECTION_GAP);
    let mut left = LEFT;
    if count == 3 {
        let width = compute_columns(LEFT, WIDTH, 4).1;
        page.add("sidebar", LEFT, width, heights.iter().map(|h| h + GAP).sum::<i64>() - GAP);
        left += width + GAP;
    }
    let mut y_offset = 0;
    for height in heights {
        let across = if sample_percent(rng, 25) { 1 } else { count };
        let (lefts, width) = compute_columns(left, LEFT + WIDTH - left, across);
        for x in lefts {
            let kind = choose(rng, &["card", "chart", "table", "image"]);
            page.add_with_offset(kind, x, y_offset, width, height);
        }
        y_offset += height + GAP;
    }
}

/// A section that only gives context.
fn add_filler_section(page: &mut PageBuilder, rng: &mut Rng) {
    page.start_row(SECTION_GAP);
    match rng.u8(..5) {
        0 => add_teasers(page, rng),
        1 => {
            let (left, width) = (LEFT + 288 + GAP, WIDTH - 288 - GAP);
            page.add("image", LEFT, 288, 232).add("title", left, 480, 48);
            page.add_with_offset("text-paragraph", left, 48 + GAP, width, 96);
            page.add_with_offset("button", left, 232 - BUTTON.1, BUTTON.0, BUTTON.1);
        }
        2 => {
            page.add("hero", LEFT, WIDTH, choose(rng, &[240, 320]));
        }
        3 => {
            page.add("image", (CANVAS_WIDTH - 640) / 2, 640, 360);
        }
        _ => {
            page.add("title", LEFT, 480, 48);
            page.start_row(GAP).add("text-paragraph", LEFT, WIDTH, choose(rng, &[96, 144]));
            if rng.bool() {
                page.start_row(GAP).add("button", LEFT, BUTTON.0, BUTTON.1);
            }
        }
    }
}

fn add_teasers(page: &mut PageBuilder, rng: &mut Rng) {
    let (lefts, width) = compute_columns(LEFT, WIDTH, rng.i64(2..=4));
    for x in lefts {
        page.add("image", x, width, 160).add_with_offset("text-paragraph", x, 176, width, 96);
        page.add_with_offset("text-link", x, 288, 120, 24);
    }
}
