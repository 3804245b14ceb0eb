use reglet_layout::Screen;

use crate::annotations::draw_badge;
use crate::svg_writer::{Font, Px, SvgWriter};
use crate::text::{self, Escaped};
use crate::{Annotations, Area, Scale, Scene, Theme};

/// Maximum number of diagnostics, and of suggestions, listed under a drawing.
const MAX_LEGEND_ENTRIES: usize = 26;
const MARGIN: f64 = 24.0;
const LINE_HEIGHT: f64 = 19.0;

/// A line of the legend, and the symbol that ties it to its box.
struct LegendEntry {
    colour: &'static str,
    symbol: String,
    corner: Option<(f64, f64)>,
    text: String,
}

/// An SVG file. Annotations get a margin around the screen, and a legend under it.
pub fn render_svg(screen: &Screen, annotations: &Annotations, theme: Theme) -> String {
    let scene = Scene::new(screen, Scale::from_screen(screen), None);
    let mut body = SvgWriter(scene.render_parts().join("\n"));
    let mut extent = scene.compute_extent();
    body.0.extend(
        annotations.diagnostics.iter().rev().map(|diagnostic| scene.render_diagnostic(diagnostic)),
    );
    for suggestion in &annotations.suggestions {
        body.0 += &scene.render_suggestion(suggestion);
        extent = scene
            .compute_area_in(suggestion.parent, suggestion.rect)
            .map_or(extent, |area| extent.union(area));
    }
    for suggestion in annotations
        .suggestions
        .iter()
        .filter(|suggestion| suggestion.is_best)
        .take(MAX_LEGEND_ENTRIES)
    {
        body.0 += &scene.render_guides(suggestion.parent, None, suggestion.rect);
    }
    let entries = list_legend_entries(&scene, annotations);
    if !entries.is_empty() {
        extent = draw_legend(&mut body, &entries, extent).expand(MARGIN);
    }
    // A dense phone screen is drawn small, so that its lines suit it, but keeps its own size.
    let zoom = 1.0 / scene.scale.x.min(1.0);
    let (x, y, w, h) = (Px(extent.x), Px(extent.y), Px(extent.w), Px(extent.h));
    let mut file = SvgWriter::default();
    write!(file, r#"<svg xmlns="http://www.w3.org/2000/svg" class="reglet" role="img""#);
    write!(file, r#" width="{}" height="{}""#, Px(extent.w * zoom), Px(extent.h * zoom));
    writeln!(file, r#" viewBox="{x} {y} {w} {h}">"#);
    writeln!(file, "<title>{}</title>", Escaped(screen.label.as_deref().unwrap_or(screen.title())));
    writeln!(file, "<style>{}</style>", theme.wireframe_style());
    file.draw_rect("desk", extent, 0.0);
    writeln!(file, "\n{}\n</svg>", body.0);
    file.0
}

fn list_legend_entries(scene: &Scene, annotations: &Annotations) -> Vec<LegendEntry> {
    let diagnostics = annotations.diagnostics.iter().zip('A'..).map(|(diagnostic, letter)| {
        let area = diagnostic.node.and_then(|node| scene.find(node)).map(|placed| placed.visible());
        LegendEntry {
            colour: diagnostic.severity.name(),
            symbol: letter.into(),
            corner: area.filter(|area| !area.is_empty()).map(|area| area.at(1.0, 0.0)),
            text: format!("Line {}: {}", diagnostic.line + 1, diagnostic.message),
        }
    });
    let suggestions = annotations.suggestions.iter().zip(1..).map(|(suggestion, number)| {
        let (component, percent) = (&suggestion.component, suggestion.confidence * 100.0);
        LegendEntry {
            colour: "ghost",
            symbol: format!("{number}"),
            corner: scene
                .compute_area_in(suggestion.parent, suggestion.rect)
                .map(|area| area.at(0.0, 0.0)),
            text: format!("{component} {} ({percent:.0}%): {}", suggestion.rect, suggestion.reason),
        }
    });
    let mut entries: Vec<_> =
        diagnostics.take(MAX_LEGEND_ENTRIES).chain(suggestions.take(MAX_LEGEND_ENTRIES)).collect();
    let unlisted = annotations.diagnostics.len() + annotations.suggestions.len() - entries.len();
    if unlisted > 0 {
        let text = format!("and {unlisted} more");
        entries.push(LegendEntry { colour: "muted", symbol: "+".into(), corner: None, text });
    }
    entries
}

/// Lists the entries under `drawing`, and returns the area of both.
fn draw_legend(writer: &mut SvgWriter, entries: &[LegendEntry], drawing: Area) -> Area {
    let mut row =
        Area::new(drawing.x, drawing.bottom() + MARGIN, drawing.w.max(480.0), LINE_HEIGHT);
    let mut badge_centres: Vec<(f64, f64)> = Vec::new();
    for entry in entries {
        if let Some(mut corner) = entry.corner {
            while badge_centres.iter().any(|at| (at.0 - corner.0).hypot(at.1 - corner.1) < 18.0) {
                corner.0 += if entry.colour == "ghost" { 19.0 } else { -19.0 };
            }
            badge_centres.push(corner);
            draw_badge(writer, entry.colour, corner, &entry.symbol);
        }
        draw_badge(writer, entry.colour, (row.x + 9.0, row.centre().1), &entry.symbol);
        for line in text::wrap(&entry.text, (row.w - 28.0) / 13.0, 4) {
            writer.draw_text(row.split_left(28.0).1, line, Font(13.0, "ink"));
            row.y += LINE_HEIGHT;
        }
        row.y += 5.0;
    }
    drawing.union(Area { h: 0.0, y: row.y - 5.0, ..row })
}
