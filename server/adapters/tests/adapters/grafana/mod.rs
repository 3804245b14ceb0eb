mod bad_input;
mod editing;
mod geometry;
mod properties;
mod schemas;

use reglet_source::Document;

use crate::support::parse_files;

fn parse_file(name: &str, text: &str) -> Document {
    parse_files(vec![(name, text.into())])
}

/// A classic dashboard with a panel `p0`, `p1`… for each `[x, y, w, h]`, one on each line.
fn create_dashboard(boxes: &[[i64; 4]]) -> String {
    let panels = boxes.iter().enumerate().map(|(index, [x, y, w, h])| {
        let position = format!(r#""gridPos": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#);
        format!(r#"{{"id": {}, "type": "stat", "title": "p{index}", {position}}}"#, index + 1)
    });
    format!("{{\"title\": \"d\", \"panels\": [\n{}\n]}}\n", Vec::from_iter(panels).join(",\n"))
}

fn create_fixture(boxes: &[[i64; 4]]) -> String {
    format!("//- d.json\n{}", create_dashboard(boxes))
}

fn read_sample_fixture(name: &str) -> String {
    let path = format!("{}/tests/samples/grafana/{name}", env!("CARGO_MANIFEST_DIR"));
    format!("//- {name}\n{}", std::fs::read_to_string(path).unwrap())
}
