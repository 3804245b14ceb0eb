use super::{create_form, declare_controls};
use crate::support::check;

/// The violations among the controls of `table`, given the form's hand-written `code`.
fn list_violations(table: &str, code: &str) -> Vec<String> {
    let form = create_form(&declare_controls(&table.replace(" | ", "\n")));
    let model = check(&format!("{form}//- main.Steps.cs\nvoid Update() {{ {code} }}"));
    let violations = model.lines().filter(|line| line.starts_with(['o', 'e']));
    violations.map(String::from).collect()
}

#[test]
fn ignores_harmless_and_intended_overlaps() {
    for table in [
        "a Button 0 0 75 23 | b Button 73 0 75 23",
        r#"a TextBox 60 0 90 20 | b Label 0 0 100 23 Text="Name""#,
        r#"a Label -3 0 40 13 Text="Name" AutoSize=true"#,
        "a Button 0 30 75 23 | b TrackBar 0 0 100 45",
        "a Button 20 20 75 23 | b GroupBox 0 0 200 100",
        "a Button 20 20 75 23 | b PictureBox 0 0 200 100",
        "a CheckBox 10 0 75 17 | b GroupBox 0 2 200 100 | b/c Button 10 30 75 23",
        "a Button 90 60 75 23 | b Panel 0 0 100 100 | b/c Button 0 0 75 23",
        r#"a TextBox 40 0 30 20 | b Label 0 0 200 23 Text="Every\x20\x20\x20\x20minutes""#,
        "a Gauge 0 0 40 40 | b Gauge 0 32 40 40 | c Gauge 270 0 40 40",
        "a Button 80 40 75 23 | b MapViewer 0 0 300 200",
        "a Wizard 0 0 300 200 | a/b TabPage 4 22 292 174 | a/c TabPage 4 22 92 74",
        "a Button 200 10 75 46 | b MenuStrip 0 0 300 24",
        "a PictureBox -6 -6 312 100 | b Panel 0 150 300 60",
        "a Button -2 0 75 23",
        "a Button 180 0 20 20 | b TextBox 0 0 200 20",
        r#"a Label 50 40 60 13 Text="Empty" | b ListView 0 0 200 100"#,
        "a Panel 0 0 300 200 Dock=DockStyle.Fill | b Panel 0 0 300 200 Dock=DockStyle.Fill",
        "a Panel 0 0 300 200 Dock=DockStyle.Fill | b Panel 0 0 300 20 Dock=DockStyle.Top",
        "a FirstStep 0 0 300 200 | b SecondStep 0 0 300 200",
        "a Panel 0 0 100 100 | a/b ListView 0 0 150 150 Dock=DockStyle.Fill",
    ] {
        assert_eq!(list_violations(table, ""), [""; 0], "{table}");
    }
}

#[test]
fn reports_covered_content() {
    for table in [
        "a Button 0 0 75 23 | b Button 70 0 75 23",
        r#"a Label 0 0 100 23 Text="Name" | b TextBox 60 0 90 20"#,
        r#"a TextBox 40 0 90 20 | b Label 0 0 100 23 Text="PostalAddress""#,
        r#"a TextBox 60 0 90 20 | b Label 0 0 100 23 Text="Name" TextAlign=ContentAlignment.TopRight"#,
        "a GroupBox 0 0 200 100 | b Button 20 20 75 23",
        "a Button 20 30 75 23 | b GroupBox 0 0 200 100 | b/c Button 10 30 75 23",
        "a Button 0 0 75 23 | b ListView 0 0 200 100",
        "a Panel 0 0 300 20 Dock=DockStyle.Top | b ListView 0 0 300 200 Dock=DockStyle.Fill",
        "a FirstStep 0 0 300 200 | b FirstStep 0 0 300 200",
    ] {
        assert_eq!(list_violations(table, ""), ["overlap: a and b"], "{table}");
    }
}

#[test]
fn follows_run_time_changes_to_overlapping_controls() {
    let table = "a Button 0 0 75 23 | b Button 0 0 75 23";
    for (code, expected_count) in [
        ("a.Visible = isLast; this.b.Visible = !isLast;", 0),
        ("if (isLast) a.Show(); else a.Hide();", 0),
        ("b.BringToFront();", 0),
        ("b.Left += 80;", 0),
        ("Controls.Remove(a);", 0),
        ("b.Visible = isLast;", 1),
        ("if (a.Visible) Close();", 0),
        ("if (a.Left == b.Left) Log(\"a.Hide();\"); // a.Hide();", 1),
    ] {
        assert_eq!(list_violations(table, code).len(), expected_count, "{code}");
    }
}

#[test]
fn follows_run_time_changes_to_overhanging_controls() {
    for (code, expected_count) in [
        ("Height += 100;", 0),
        ("details.Top = 0;", 0),
        ("Width += 100;", 1),
        ("details.Height = 10;", 1),
        ("var row = new Row { Text = text, Height = 10 };", 1),
    ] {
        assert_eq!(
            list_violations("details ListView 0 200 300 100", code).len(),
            expected_count,
            "{code}"
        );
    }
}
