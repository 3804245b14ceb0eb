//! The figures, as tables or as JSON.

use std::fmt;

use reglet_eval::gui_completion::Metrics;
use reglet_eval::placement::{CONFIDENCE_THRESHOLD, NextScores, Scores};
use reglet_suggest::Engine;
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    pub engine: Engine,
    pub screens: usize,
    pub library_screens: usize,
    pub leave_one_out: bool,
    pub next: Option<Scores>,
    pub hole: Option<Scores>,
    pub insert: Option<Scores>,
    pub cold: Option<Scores>,
    pub whole_box: Option<Scores>,
    pub unasked: Option<NextScores>,
    pub retrieval: Option<Metrics>,
    pub generalization: Option<Metrics>,
}

impl Report {
    fn list_placement_scores(&self) -> [(&'static str, Option<Scores>); 5] {
        let Self { next, hole, insert, cold, whole_box, .. } = *self;
        [
            ("next", next),
            ("hole", hole),
            ("insert", insert),
            ("cold", cold),
            ("whole-box", whole_box),
        ]
    }

    pub fn is_empty(&self) -> bool {
        self.list_placement_scores().iter().all(|(_, scores)| scores.is_none())
            && self.unasked.is_none()
            && self.retrieval.or(self.generalization).is_none()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, screens, library_screens, .. } = self;
        let library = if self.leave_one_out { ", each left out in turn" } else { "" };
        writeln!(f, "screens: {screens}{library}; library: {library_screens}; engine: {engine}")?;

        let confident = format!("exact if >{CONFIDENCE_THRESHOLD}");
        let headers = [
            "placement",
            "queries",
            "exact@1",
            "exact@3",
            "near@3",
            "flow rule",
            "invalid",
            &confident,
        ];
        let tasks = self.list_placement_scores();
        write_table(
            f,
            &headers,
            tasks
                .iter()
                .filter_map(|(name, scores)| Some(format_placement_row(name, scores.as_ref()?))),
        )?;

        let headers = ["unasked", "queries", "type in top 3", "all right", "from type alone"];
        write_table(f, &headers, self.unasked.iter().flat_map(format_prediction_rows))?;

        let headers = [
            "first paper",
            "queries",
            "exact",
            "close",
            "valid",
            "overlap",
            "outside",
            "alignment",
        ];
        let tasks = [("retrieval", self.retrieval), ("generalization", self.generalization)];
        write_table(
            f,
            &headers,
            tasks.iter().filter_map(|(name, metrics)| {
                Some(format_gui_completion_row(name, metrics.as_ref()?))
            }),
        )
    }
}

fn format_placement_row(name: &str, scores: &Scores) -> Vec<String> {
    let mut row = vec![name.into(), scores.queries.to_string()];
    row.extend(
        [scores.exact_at_1, scores.exact_at_3, scores.near_at_3, scores.flow].map(format_fraction),
    );
    row.extend([
        scores.invalid.to_string(),
        format!("{} of {}", scores.confident_exact, scores.confident),
    ]);
    row
}

fn format_prediction_rows(scores: &NextScores) -> [Vec<String>; 2] {
    let row = |name: &str, fractions: &[f64]| {
        [name.into(), scores.queries.to_string()]
            .into_iter()
            .chain(fractions.iter().copied().map(format_fraction))
            .collect()
    };
    [
        row("next component", &[scores.type_in_top_3, scores.all_correct, scores.from_type]),
        row("repeat the last", &[scores.repeat_type, scores.repeat_all_correct]),
    ]
}

fn format_gui_completion_row(name: &str, metrics: &Metrics) -> Vec<String> {
    let Metrics { queries, exact, close, valid, overlap, outside, alignment } = *metrics;
    let mut row = vec![name.into(), queries.to_string()];
    row.extend(
        [exact, close, valid, overlap, outside].map(|fraction| format!("{:.1}%", fraction * 100.0)),
    );
    row.push(format!("{alignment:.4}"));
    row
}

fn format_fraction(fraction: f64) -> String {
    format!("{fraction:.3}")
}

/// Writes nothing if `rows` is empty.
pub fn write_table(
    f: &mut fmt::Formatter,
    headers: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    let header = headers.iter().map(|&header| header.into()).collect();
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(String::len).max();
    writeln!(f)?;
    for row in &rows {
        write!(f, "{:15}", row[0])?;
        for (column, cell) in row.iter().enumerate().skip(1) {
            write!(f, "  {cell:>0$}", width(column).unwrap_or_default())?;
        }
        writeln!(f)?;
    }
    Ok(())
}
