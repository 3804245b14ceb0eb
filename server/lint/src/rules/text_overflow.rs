use std::borrow::Cow;

use reglet_layout::{
    Block, Caption, Change, Component, Length, PlacementConstraints, Rect, Size, Units,
    WidgetCategory, WidgetKind, Wrapping,
};
use reglet_source::Document;
use reglet_text::{Typeface, find_overflow};

use super::support::{describe_component, iter_parsed_children};
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Applicability, Diagnostic, Fix, Level, LintContext, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A label does not fit its component.",
        details: "
The message gives the needed and the available size. A native file states its own font. For a
layout, set `size` in `[text]`. The diagnostic is at most a hint where the font is unknown, or the
program may replace the text. `check --expand-text 30` tests with labels that are 30% wider.

The unsafe fix enlarges the component into free space.",
        settings: "[text]\nsize = 14",
        language: "layout",
        bad: r#"
screen home 400x300 {
  button later "Remind me tomorrow" 80x24 at 16,16
}"#,
        good: r#"
screen home 400x300 {
  button later "Remind me tomorrow" 144x24 at 16,16
}"#,
    },
    passes: &[Pass::Block(check)],
    compute_fixes,
};

/// Without `size` in `[text]`, a label has the least legible size, or this fraction of its height.
const MIN_FONT_SIZE: f32 = 7.0;
const MAX_FONT_FRACTION: f32 = 0.7;
/// In ems.
const LINE_HEIGHT: f32 = 1.15;
const BUTTON_PADDING: f32 = 0.5;
const TOGGLE_PADDING: f32 = 1.25;

fn check(block: &Block, checker: &mut Checker) {
    let context = checker.context;
    for child in iter_parsed_children(block) {
        // An ignore comment must be marked as used even when hints are not reported.
        let is_suppressed = [child.id, block.screen.id]
            .iter()
            .any(|&node| checker.suppressions.contains(node, Rule::TextOverflow));
        let reports_hints = context.hints || is_suppressed;
        if !reports_hints && child.caption.is_none() && context.text.size.is_none() {
            continue;
        }
        let Some(caption) = resolve_caption(checker.document, context, block, child) else {
            continue;
        };
        let (Some(size), true) = (child.size, caption.is_certain || reports_hints) else {
            continue;
        };
        let Some(needed) = find_needed_size(context, child, &caption) else { continue };
        let condition = match context.text_expansion {
            0 => String::new(),
            percent => format!(" when {percent}% wider"),
        };
        let bound = if child.caption.is_none() && !caption.is_certain { "at least " } else { "" };
        let message = format!(
            "the text of {} is cut off{condition}: it needs {bound}{}x{}, and has {}x{}",
            describe_component(child),
            needed.w,
            needed.h,
            size.w,
            size.h
        );
        let mut diagnostic = Diagnostic::new(Rule::TextOverflow, child.id, Anchor::Head, message)
            .with_sized_cause("text", [needed.w - size.w, needed.h - size.h]);
        if !caption.is_certain {
            diagnostic.max_level = Level::Hint;
        }
        checker.report(block.screen, diagnostic);
    }
}

/// The caption that a native file states, else the one that `[text]` gives a layout's label.
fn resolve_caption<'a>(
    document: &Document,
    context: &LintContext,
    block: &Block,
    component: &'a Component,
) -> Option<Cow<'a, Caption>> {
    if let Some(caption) = &component.caption {
        return Some(Cow::Borrowed(caption));
    }
    let (text, size) = component.label.as_ref().zip(component.size)?;
    if document.format().name() != "layout"
        || block.screen.units == Units::GridCells
        || !component.children.is_empty()
    {
        return None;
    }
    let padding = match WidgetKind::from_kind(&component.kind)?.category() {
        WidgetCategory::Text => [0.0; 2],
        // The label of an icon button or a bare check box names it, and is not drawn in its box.
        _ if size.w < size.h * 2 => return None,
        WidgetCategory::Button => [BUTTON_PADDING; 2],
        WidgetCategory::Toggle => [TOGGLE_PADDING, 0.0],
        _ => return None,
    };
    let stated_size = context.text.size.map(Length::to_f32);
    let font_size = stated_size.unwrap_or(MIN_FONT_SIZE.min(size.h.to_f32() * MAX_FONT_FRACTION));
    Some(Cow::Owned(Caption {
        text: text.clone(),
        font_size,
        line_height: font_size * LINE_HEIGHT,
        is_bold: false,
        padding: padding.map(|ems| ems * font_size),
        wrapping: Wrapping::Words,
        tolerance: context.text.font.get_tolerance(),
        is_certain: stated_size.is_some(),
    }))
}

fn find_needed_size(
    context: &LintContext,
    component: &Component,
    caption: &Caption,
) -> Option<Size> {
    let typeface =
        if component.caption.is_some() { &Typeface::Bundled } else { &context.text.font.typeface };
    find_overflow(
        caption,
        component.size?,
        typeface,
        1.0 + f32::from(context.text_expansion) / 100.0,
    )
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    Vec::from_iter(enlarge_component(fix_context))
}

/// Moves the right edge if there is space, else the left edge, else both.
fn enlarge_component(fix_context: &FixContext) -> Option<Fix> {
    let (context, (block, component)) = (fix_context.context, fix_context.subject?);
    let caption = resolve_caption(fix_context.document, context, &block, component)?;
    let (old, needed) = (component.rect()?, find_needed_size(context, component, &caption)?);
    let step = context.grid.unwrap_or(Length::from_units(1));
    let growth = (needed.w - old.w).round_up_to(step);
    let constraints = PlacementConstraints::new(&block, component);
    let shifts = [Length::ZERO, growth, (growth / 2).round_down_to(step)];
    let mut candidates = shifts.into_iter().map(|shift| Rect {
        x: old.x - shift,
        w: old.w + growth,
        h: needed.h,
        ..old
    });
    let rect = candidates.find(|&rect| constraints.allows(rect))?;
    // A guessed font size is a lower bound, so the result may still be too small.
    let applicability =
        if caption.is_certain { Applicability::Unsafe } else { Applicability::Manual };
    Some(Fix::new(
        applicability,
        format!("Enlarge {component} to fit its text ({rect})"),
        Change::SetRect(component.id, rect),
    ))
}
