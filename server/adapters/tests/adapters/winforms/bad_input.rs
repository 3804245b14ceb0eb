use insta::assert_snapshot;

use super::{LOCALIZABLE_FORM, create_form, declare_controls};
use crate::support::{check, format_model, parse_files};

#[test]
fn skips_other_programs_files() {
    for code in [
        "partial class Window { public void InitializeComponent() { LoadComponent(this); } }",
        "partial class Main : System.Windows.Forms.Form { Main() { InitializeComponent(); } }",
        "class Generator { string text = \"void InitializeComponent() { SuspendLayout(); }\"; }",
        "class Service { void InitializeComponent() { timer = new System.Windows.Forms.Timer(); } }",
    ] {
        assert_eq!(check(&format!("//- Main.cs\n{code}")), "", "{code}");
    }
}

#[test]
fn reports_one_error_for_broken_code() {
    let form = create_form("ok = new Button();");
    let errors = [
        form[..form.find("200").unwrap()].to_owned(),
        form[..form.len() - 2].to_owned(),
        create_form("ok.Text = \"OK;"),
        create_form("ok.Location = new Point(1, ;"),
        create_form("ok.Text = $caption$;"),
        create_form("<<<<<<< HEAD\nok.TabIndex = 1;\n=======\n>>>>>>> main"),
    ];
    assert_snapshot!(errors.map(|fixture| check(&fixture)).concat(), @r"
    error at 2:30: the file ends before the `}` of `InitializeComponent`
    error at 5:4: the file ends before a closing `}`
    error at 3:15: unterminated string in `InitializeComponent`
    error at 3:32: unexpected `;` in `InitializeComponent`
    error at 3:15: unexpected `$` in `InitializeComponent`
    error at 3:5: unresolved merge conflict in `InitializeComponent`
    ");
}

#[test]
fn reports_one_error_for_a_missing_or_broken_resx() {
    let entities = "<!DOCTYPE root [<!ENTITY a \"&a;&a;\">]><root>";
    let errors = [
        LOCALIZABLE_FORM.replace("Main.resx", "Other.resx"),
        LOCALIZABLE_FORM.replace("</root>", ""),
        LOCALIZABLE_FORM.replace("<root>", entities),
    ];
    assert_snapshot!(errors.map(|fixture| check(&fixture)).concat(), @r"
    error at 4:5: the form's geometry is in `Main.resx`, which cannot be read
    error at 4:5: the form's geometry is in `Main.resx`, which is invalid: it ends before `</root>`
    error at 4:5: the form's geometry is in `Main.resx`, which is invalid: a document type is not supported
    ");
}

#[test]
fn reports_one_error_for_deep_nesting() {
    let rows = (0..5000).map(|depth| format!("p{depth}/p{} Panel 0 0 9 9\n", depth + 1));
    let form = create_form(&declare_controls(&String::from_iter(rows)));
    assert_snapshot!(check(&form), @r"
    error at 404:5: components are nested more than 100 deep
    ");
}

#[test]
fn ignores_a_cycle_of_parents() {
    let form = create_form(&declare_controls("a/b Panel 0 0 9 9\nb/a Panel 0 0 9 9"));
    assert_eq!(check(&form), "screen Main 300x200\n");
}

#[test]
fn reads_each_encoding_alike() {
    let form = create_form(&declare_controls("ok Button 0 0 75 23 Text=\"Été\""));
    let code = form.split_once('\n').unwrap().1;
    let utf16 = format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, code.chars().map(|character| character as u8).collect()] {
        assert_eq!(format_model(&parse_files(vec![("Main.cs", bytes)])), check(&form));
    }
}
