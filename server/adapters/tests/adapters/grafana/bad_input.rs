use insta::assert_snapshot;
use reglet_layout::MAX_COMPONENTS;

use super::{create_dashboard, parse_file};
use crate::support::format_model;

fn check_file(name: &str, text: &str) -> String {
    format_model(&parse_file(name, text))
}

#[test]
fn other_programs_files_are_ignored() {
    for (name, text) in [
        ("a.json", ""),
        ("a.json", r#"{"title": "Editor", "panels": ["left", "right"]}"#),
        ("a.json", "{ // tsconfig\n\"panels\": []}"),
        ("a.json", r#"{"title": "Sales", "rows": [{"total": 1}]}"#),
        ("a.json", r#"{"type": "row", "title": "Fragment", "panels": []}"#),
        ("a.json", r#"{"data": {"a.json": "{ panels"}, "items": [1, null, []]}"#),
        ("a.yaml", "panels:\n  - left\n"),
        ("a.yaml", "{{- if .Values.panels }}\nkind: Service\n{{- end }}\n"),
        ("a.yaml", "data:\n  a.json: '{{ .Files.Get \"panels.json\" }}'\n"),
    ] {
        assert_eq!(check_file(name, text), "", "{text}");
    }
}

#[test]
fn truncated_dashboard_has_one_error() {
    let text = create_dashboard(&[[0, -1, 6, 4]; 2]);
    for length in text.find('[').unwrap() + 1..text.trim_end().len() {
        let document = parse_file("d.json", &text[..length]);
        let messages = Vec::from_iter(document.errors().iter().map(|error| &error.message));
        assert_eq!(messages, ["the JSON is truncated"], "{}", &text[..length]);
    }
}

#[test]
fn templates_and_syntax_errors_have_one_error() {
    let text = create_dashboard(&[[0, 0, 6, 4]]);
    let edits =
        ["{{ .Values.width }}", "{% if a %}6{% endif %}", "${width}", "std.length(a)", "6,"];
    let mut outputs = edits.map(|edit| check_file("d.json", &text.replace('6', edit))).concat();
    let config_map =
        format!("kind: ConfigMap\ndata:\n  d.json: |\n    {}", text.replace('\n', " "));
    for yaml in [
        format!("# Chart\n{{{{- if .Values.enabled }}}}\n{config_map}\n{{{{- end }}}}"),
        config_map.replace('6', "6,"),
        config_map.replace("kind: ", "kind: ]"),
    ] {
        outputs += &check_file("d.yaml", &yaml);
    }
    assert_snapshot!(outputs, @r#"
    error at 2:76: this dashboard is a template; check the rendered file, and add this one to `exclude`
    error at 2:76: this dashboard is a template; check the rendered file, and add this one to `exclude`
    error at 2:75: this dashboard is a template; check the rendered file, and add this one to `exclude`
    error at 2:75: this dashboard is a template; check the rendered file, and add this one to `exclude`
    error at 2:77: invalid JSON: key must be a string
    error at 2:1: this dashboard is a template; check the rendered file, and add this one to `exclude`
    error at 4:108: invalid JSON: key must be a string
    error at 1:7: invalid YAML: misplaced bracket
    "#);
}

#[test]
fn limits_have_one_error() {
    let nested = format!("{}{}", r#"{"panels": ["#.repeat(9999), "]}".repeat(9999));
    let long = format!(r#"{{"panels": [{}0]}}"#, "0,".repeat(MAX_COMPONENTS));
    assert_snapshot!([nested, long].map(|text| check_file("d.json", &text)).concat(), @r#"
    error at 1:768: the JSON is nested more than 127 deep
    error at 1:2000014: the file has more than 1000000 panels
    "#);
}

#[test]
fn control_characters_and_unpaired_surrogates_stay_text() {
    let panel =
        r#"{"type": "}\n", "title": "a\" {\n\u001b[2J \ud83d // b", "gridPos": {"x": 1e99}}"#;
    assert_snapshot!(check_file("my design.json", &format!(r#"{{"panels": [{panel}, null]}}"#)), @r#"
    screen my-design 24x32 computed(wh) scroll
      panel a-2j-b "a\" { [2J ��� // b"
    issue: a-2j-b: InvalidValue { field: "x", message: "`x` is 1e99, but the limit is 1000000" }
    "#);
}

#[test]
fn long_title_is_truncated() {
    let title = r"\u00e9".repeat(9000);
    let document = parse_file("d.json", &format!(r#"{{"title": "{title}", "panels": []}}"#));
    assert_eq!(document.screens()[0].label.as_deref(), Some(&*"é".repeat(502)));
}
