mod edits;
mod encodings;
mod intent;
mod model;
mod parser;

/// A fixture with one dialog, 200 by 100, whose body is `statements`.
fn create_fixture(statements: &str) -> String {
    let body =
        String::from_iter(statements.trim().lines().map(|line| format!("    {}\n", line.trim())));
    format!(
        "//- app.rc\nIDD_MAIN DIALOGEX 0, 0, 200, 100\nFONT 8, \"MS Shell Dlg\"\nBEGIN\n{body}END\n"
    )
}

fn check_statements(statements: &str) -> String {
    crate::support::check(&create_fixture(statements))
}
