//! Markdown tables of timings.

use std::time::Duration;

#[derive(Default)]
pub struct Timings(pub Vec<Duration>);

impl Timings {
    pub fn measure(count: usize, measure: impl FnMut(usize) -> Duration) -> Self {
        Self((0..count).map(measure).collect())
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted[(sorted.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
    }

    pub fn format_median(&self) -> String {
        format_number(self.percentile(50))
    }

    pub fn format_p95(&self) -> String {
        format_number(self.percentile(95))
    }
}

pub fn format_number(value: f64) -> String {
    let decimals = if value < 1.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}

pub fn format_megabytes(kilobytes: u64) -> String {
    format!("{:.0}", kilobytes as f64 / 1024.0)
}

pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn print_row(name: impl std::fmt::Display, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}
