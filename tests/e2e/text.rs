use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const LAYOUT: &str = r#"
    //- a.layout
    screen unlock 400x80 {
      label code-label "Enter the access code again:" 60x16 at 8,12
      input code "A placeholder that the field scrolls" 60x16 at 80,12
      button ok "Continue" 72x24 at 8,48
      button later "Remind me tomorrow" 60x24 at 332,48
    }"#;

fn create_project(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new(LAYOUT);
    sandbox.write("reglet.toml", settings);
    sandbox
}

fn run_check(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("check --output-format concise {options}")).stdout
}

#[test]
fn reports_only_hints_without_a_font_size() {
    let sandbox = create_project("");
    sandbox.write("a.layout", sandbox.read("a.layout").replace("60x16 at 8", "40x8 at 8"));
    assert_eq!(run_check(&sandbox, ""), "");
    assert_snapshot!(run_check(&sandbox, "--hints"), @r#"
    a.layout:2:3: hint[text-overflow] the text of `code-label` is cut off: it needs at least 73x8, and has 40x8
    "#);
}

#[test]
fn an_ignored_hint_is_not_an_unused_ignore() {
    let sandbox = Sandbox::new("");
    let line = "label \"Enter the access code\" 20x8 at 8,8 // reglet: ignore text-overflow";
    sandbox.write("a.layout", format!("screen s 400x80 {{\n  {line}\n}}\n"));
    assert_eq!([run_check(&sandbox, ""), run_check(&sandbox, "--hints")], ["", ""]);
}

#[test]
fn reports_warnings_with_a_font_size_and_expands_text() {
    let sandbox = create_project("[text]\nfont = \"Arial\"\nsize = 14");
    assert_snapshot!(run_check(&sandbox, ""), @r#"
    a.layout:2:3: warning[text-overflow] the text of `code-label` is cut off: it needs 181x16, and has 60x16
    a.layout:5:3: warning[text-overflow] the text of `later` is cut off: it needs 141x24, and has 60x24
    "#);
    assert_snapshot!(run_check(&sandbox, "--expand-text 40%"), @r#"
    a.layout:2:3: warning[text-overflow] the text of `code-label` is cut off when 40% wider: it needs 253x16, and has 60x16
    a.layout:4:3: warning[text-overflow] the text of `ok` is cut off when 40% wider: it needs 86x24, and has 72x24
    a.layout:5:3: warning[text-overflow] the text of `later` is cut off when 40% wider: it needs 195x24, and has 60x24
    "#);
}

#[test]
fn the_unsafe_fix_enlarges_into_free_space_only() {
    let sandbox = create_project("[text]\nsize = 14");
    sandbox.run("check --fix --unsafe-fixes");
    assert_snapshot!(sandbox.read("a.layout"), @r#"
    screen unlock 400x80 {
      label code-label "Enter the access code again:" 60x16 at 8,12
      input code "A placeholder that the field scrolls" 60x16 at 80,12
      button ok "Continue" 72x24 at 8,48
      button later "Remind me tomorrow" 141x24 at 251,48
    }
    "#);
}

#[test]
fn names_an_invalid_font_file() {
    let sandbox = create_project("[text]\nfont = \"a.layout\"\nsize = 0");
    let run = sandbox.run("check");
    assert_eq!(run.status, 2);
    for expected in ["a TrueType or OpenType font file", "a positive number, as in `size = 14`"] {
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[test]
fn measures_win32_controls_by_their_styles() {
    let sandbox = Sandbox::new(
        r#"
        //- a.rc
        IDD_UNLOCK DIALOGEX 0, 0, 220, 200
        FONT 8, "MS Shell Dlg"
        BEGIN
            LTEXT "Zugangsnummer &erneut eingeben:", IDC_STATIC, 8, 8, 70, 8
            LTEXT "Zugangsnummer &erneut eingeben:", IDC_STATIC, 8, 28, 70, 16
            LTEXT "Zugangsnummer erneut eingeben:", IDC_STATIC, 8, 48, 70, 8, SS_ENDELLIPSIS
            LTEXT "Replaced by the program at run time", IDC_STATUS, 8, 68, 70, 8
            LTEXT "Zugangsnummer %d erneut eingeben:", IDC_STATIC, 8, 88, 70, 8
            PUSHBUTTON "@KEY_IN_A_STRING_TABLE", IDOK, 8, 128, 50, 14
            PUSHBUTTON "Später noch einmal erinnern", IDCANCEL, 8, 108, 50, 14
        END"#,
    );
    assert_snapshot!(run_check(&sandbox, "--hints"), @r#"
    a.rc:4:5: warning[text-overflow] the text of `label` "Zugangsnummer erneut eingeben:" is cut off: it needs 106x8, and has 70x8
    a.rc:7:5: hint[text-overflow] the text of `IDC_STATUS` is cut off: it needs 112x8, and has 70x8
    a.rc:10:5: warning[text-overflow] the text of `IDCANCEL` is cut off: it needs 90x14, and has 50x14
    "#);
    sandbox.run("check --fix --unsafe-fixes");
    assert_eq!(run_check(&sandbox, ""), "");
}

#[test]
fn a_windows_forms_label_is_a_warning_unless_it_is_auto_sized_or_replaced() {
    let check_form = |statement: &str, code: &str| {
        let sandbox = Sandbox::new("");
        let form = format!(
            "partial class Main {{ void InitializeComponent() {{
                this.hint = new System.Windows.Forms.Label();
                this.hint.Location = new System.Drawing.Point(8, 8);
                this.hint.Size = new System.Drawing.Size(60, 13);
                this.hint.Text = \"Enter the access code again\";
                {statement}
                this.ClientSize = new System.Drawing.Size(300, 100);
                this.Controls.Add(this.hint);
            }} private System.Windows.Forms.Label hint; }}"
        );
        sandbox.write("Main.Designer.cs", form);
        sandbox.write("Main.cs", format!("partial class Main {{ void Update() {{ {code} }} }}"));
        run_check(&sandbox, "")
    };
    assert_snapshot!(check_form("", ""), @r#"
    Main.Designer.cs:3:22: warning[text-overflow] the text of `hint` is cut off: it needs 145x13, and has 60x13
    "#);
    assert_eq!(check_form("this.hint.AutoSize = true;", ""), "");
    assert_eq!(check_form("this.hint.AutoEllipsis = true;", ""), "");
    assert_eq!(check_form("", "hint.Text = status;"), "");
}
