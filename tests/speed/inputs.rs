//! Seeded files of a given number of lines, for Reglet and for each peer. All of them check clean.

use std::fmt::Write;

use serde_json::json;

const LINES_PER_SCREEN: usize = 25;

/// Forms of labels and inputs, each with a card and a pair of buttons.
pub fn generate_layout(lines: usize, seed: u64) -> String {
    let (mut text, mut rng) = (String::new(), fastrand::Rng::with_seed(seed));
    for screen in 0..lines / LINES_PER_SCREEN {
        let (left, width, pitch) = (8 * rng.u32(2..8), 8 * rng.u32(25..45), 8 * rng.u32(6..9));
        writeln!(text, "screen form-{seed}-{screen} \"Form {screen}\" 1280x800 {{").unwrap();
        writeln!(text, "  navbar 1280x64 at 0,0\n  title \"Details\" 400x40 at {left},96").unwrap();
        for row in 0..7 {
            let (kind, y) = (rng.choice(["input", "input", "select"]).unwrap(), 160 + pitch * row);
            writeln!(text, "  label \"Field {row}\" 120x40 at {left},{y}").unwrap();
            writeln!(text, "  {kind} field-{row} {width}x40 at {},{y}", left + 136).unwrap();
        }
        let y = 168 + pitch * 7;
        text += "  card summary 400x300 at 848,96 {\n    text total \"Total\" 200x24 at 16,16\n";
        text += "    badge 24x24 at 360,8 overlay\n  }\n";
        writeln!(text, "  button cancel \"Cancel\" 120x40 at {},{y}", left + width - 120).unwrap();
        writeln!(
            text,
            "  button/primary save \"Save\" 120x40 at {},{y} where align-right field-6",
            left + width + 16
        )
        .unwrap();
        text += "}\n\n";
    }
    text.pop();
    text
}

/// The layout with the last button of every `step`th screen unplaced.
pub fn unplace_buttons(layout: &str, step: usize) -> String {
    let line = |(n, line): (usize, &str)| match line.split_once(" at ") {
        Some((head, _))
            if line.contains("/primary") && (n / LINES_PER_SCREEN).is_multiple_of(step) =>
        {
            format!("{head}\n")
        }
        _ => format!("{line}\n"),
    };
    layout.lines().enumerate().map(line).collect()
}

pub fn generate_python(lines: usize) -> String {
    let function = |n| {
        format!(
            "def total_{n}(items, rate):\n    net = sum(items) + {n}\n    return round(net * rate, 2)\n\n\n"
        )
    };
    (0..lines / 5).map(function).collect()
}

pub fn generate_toml(lines: usize) -> String {
    (0..lines / 5)
        .map(|n| format!("[form-{n}]\ntitle = \"Form {n}\"\nwidth = 1280\nheight = 800\n\n"))
        .collect()
}

/// A classic Grafana dashboard of about `byte_count` bytes, whose panels have queries and options.
pub fn generate_dashboard(byte_count: usize) -> String {
    let create_panel = |id: usize| {
        let steps = [("green", 0), ("orange", 70), ("red", 90)]
            .map(|(color, value)| json!({ "color": color, "value": value }));
        let targets = ["A", "B"].map(|query| {
            let expression = format!("sum by (pod) (rate(requests_{id}_total{{job=\"$job\"}}[5m]))");
            json!({ "datasource": { "type": "prometheus", "uid": "main" }, "expr": expression, "legendFormat": "{{pod}}", "refId": query })
        });
        json!({
            "fieldConfig": { "defaults": { "thresholds": { "mode": "absolute", "steps": steps }, "unit": "reqps" }, "overrides": [] },
            "gridPos": { "h": 8, "w": 12, "x": id % 2 * 12, "y": id / 2 * 8 },
            "id": id + 1,
            "options": { "legend": { "calcs": ["mean", "max"], "displayMode": "table" }, "tooltip": { "mode": "multi" } },
            "targets": targets,
            "title": format!("Requests {id}"),
            "type": "timeseries",
        })
    };
    let format_dashboard = |count: usize| {
        let panels: Vec<_> = (0..count).map(create_panel).collect();
        format!("{:#}\n", json!({ "panels": panels, "schemaVersion": 39, "title": "Requests" }))
    };
    format_dashboard(byte_count.div_ceil(format_dashboard(10).len() / 10))
}
