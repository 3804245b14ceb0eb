use insta::assert_snapshot;

use crate::support::{check, check_edit, create_set_rect, format_model, parse_files};

fn check_bytes(bytes: &[u8]) -> String {
    format_model(&parse_files(vec![("a.dfm", bytes.to_vec())]))
}

#[test]
fn broken_file_has_one_error() {
    let deep = ["object A: TA\n".repeat(200), format!("object A: TA X = {}", "(".repeat(200))];
    let inputs: [&[u8]; 9] = [
        b"TPF0\x06TForm1\x05Form1\x04Left\x02\x00",
        b"\xff\x0a\x00TFORM1\x000\x10\x9d\x06\x00\x00TPF0\n\x00",
        b"object F: TF\n  Left = 1\n",
        b"object F: TF\n  Caption = 'open\nend\n",
        b"object F: TF\n  Data = {00\n  Left = 1\nend\n",
        b"object F: TF\n  Left = {{ left }}\nend\n",
        b"<<<<<<< HEAD\nobject F: TF\nend\n",
        deep[0].as_bytes(),
        deep[1].as_bytes(),
    ];
    assert_snapshot!(inputs.map(check_bytes).concat(), @r#"
    error at 1:1: this form is binary; save it with `Text DFM` selected in Delphi's form designer
    error at 1:1: this form is binary; save it with `Text DFM` selected in Delphi's form designer
    error at 3:1: expected a property or `end`, found the end of the file
    error at 2:18: expected `'`, found the end of the line
    error at 3:8: expected `}`, found `=`
    error at 2:19: expected a property or `end`, found `}`
    error at 1:1: expected `object`, found `<<<<<<<`
    error at 102:7: objects and values are nested more than 100 deep
    error at 1:119: objects and values are nested more than 100 deep
    "#);
}

#[test]
fn data_module_and_other_files_have_no_screen() {
    let module = b"object D: TD Height = 150 Width = 215 object T: TTimer Left = 8 Top = 8 end end";
    for bytes in [&module[..], b"", b"# Deep factorization machine\n"] {
        assert_eq!(check_bytes(bytes), "");
    }
}

#[test]
fn only_a_copy_of_the_form_may_follow_it() {
    let form = "object F: TF Width = 90 Height = 90 Caption = 'A' end\n";
    assert_eq!(check_bytes(form.repeat(2).as_bytes()), "screen F \"A\" 90x90\n");
    let model = check_bytes(format!("{form}object B: TButton end end").as_bytes());
    assert_eq!(model, "error at 2:1: expected the end of the file, found `object`\n");
}

#[test]
fn utf16_gives_the_same_model() {
    let text = include_str!("../../samples/dfm/Settings.dfm");
    let bytes = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(check_bytes(&bytes), check_bytes(text.as_bytes()));
}

#[test]
fn fraction_is_invalid_and_set_rect_rounds_it() {
    let fixture = "//- a.dfm\nobject F: TF Width = 90 Height = 90\nobject B: TButton Left = 7.6 Width = 9 Height = 9 end\nend\n";
    assert_snapshot!(check(fixture), @r#"
    screen F 90x90
      button B 9x9 at 8,0
    issue: B: InvalidValue { field: "Left", message: "`Left` is not an integer, so the form fails to load" }
    "#);
    assert_snapshot!(check_edit(fixture, |document| vec![create_set_rect(document, "B", [8, 0, 9, 9])]), @r#"
    @@ -1,3 +1,3 @@
     object F: TF Width = 90 Height = 90
    -object B: TButton Left = 7.6 Width = 9 Height = 9 end
    +object B: TButton Left = 8 Width = 9 Height = 9 end
     end
    "#);
}
