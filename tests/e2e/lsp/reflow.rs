use super::editor::Editor;

#[track_caller]
fn check(before: &str, action: &str, after: &str) -> String {
    let mut editor = Editor::in_screen(before);
    let title = editor.apply_code_action(action);
    assert_eq!(editor.text.lines().skip(1).collect::<Vec<_>>().join("\n"), format!("{after}\n}}"));
    title
}

#[test]
fn an_unplaced_component_goes_where_its_line_is() {
    check(
        "a 100x20 at 10,10\nb$0 100x30\na 100x20 at 10,40\nlabel 30x24 at 120,38\na 100x20 at 10,70",
        "Make room: put `b` at 10,40",
        "a 100x20 at 10,10\nb 100x30 at 10,40\na 100x20 at 10,80\nlabel 30x24 at 120,78\na 100x20 at 10,110",
    );
}

#[test]
fn a_component_typed_on_top_of_others_pushes_their_row_down() {
    check(
        "a 200x50 at 0,0\na 200x50 at 200,0\nside 400x50 at 0,50\nb$0 100x20 at 0,0",
        "Make room for `b`",
        "a 200x50 at 0,20\na 200x50 at 200,20\nside 400x50 at 0,70\nb 100x20 at 0,0",
    );
}

#[test]
fn a_container_grows_and_pushes_in_its_turn() {
    let title = check(
        "card 100x40 at 0,0 {\na$0 100x20 at 0,0\na 100x20 at 0,20\n}\nz 100x10 at 0,40",
        "Insert another a",
        "card 100x60 at 0,0 {\na 100x20 at 0,0\na 100x20 at 0,20\na 100x20 at 0,40\n}\nz 100x10 at 0,60",
    );
    assert!(title.ends_with("growing `card` to 100x60"));
}

#[test]
fn removing_closes_the_gap_in_its_column_or_its_row() {
    let grid = "a$0 50x20 at 0,0\nb 50x20 at 60,0\nc 50x20 at 0,30\nd 50x20 at 60,30";
    check(grid, "Remove `a`", "b 50x20 at 60,0\nc 50x20 at 0,0\nd 50x20 at 60,30");
    check(grid, "Remove the row", "c 50x20 at 0,0\nd 50x20 at 60,0");
    check("a$0 50x20 at 0,0\nb 50x20 at 60,0", "Remove `a`", "b 50x20 at 0,0");
}

#[test]
fn a_shift_names_the_relations_that_it_breaks() {
    let title = check(
        "a$0 50x20 at 0,0\nb 50x20 at 0,280 where in bottom",
        "Remove",
        "b 50x20 at 0,0 where in bottom",
    );
    assert!(title.ends_with("(breaks `in bottom` on `b`)"));
}
