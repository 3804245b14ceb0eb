//! Overlaps that the program resolves at run time.

use crate::support::count_violations;

#[test]
fn reads_qualified_names_in_other_units() {
    let create_button =
        |name| format!("object {name}: TButton\nLeft = 8\nTop = 8\nWidth = 75\nHeight = 25\nend\n");
    let buttons = ["Start", "Stop"].map(create_button).concat();
    let form = format!("object Main: TMain\nClientWidth = 200\nClientHeight = 99\n{buttons}end\n");
    for (code, expected_count) in
        [("MAIN.Stop.Visible := False;", 0), ("Main.Show; Other.Stop.Visible := False;", 1)]
    {
        let fixture =
            format!("//- Form.dfm\n{form}//- Form.pas\nunit Form;\n//- App.pas\n{code}\n");
        assert_eq!(count_violations(&fixture), expected_count, "{code}");
    }
}
