//! The library and the configuration follow the disk and the open buffers.

use serde_json::json;

use super::editor::{Editor, capabilities, list_strings};
use super::{LIBRARY, beside_library};
use crate::sandbox::Sandbox;

fn wait_for_hint(editor: &mut Editor, label: &str) {
    editor.wait_until(|editor| editor.list("inlayHint", "label") == [label]);
}

fn list_login_symbols(editor: &mut Editor) -> Vec<String> {
    list_strings(&editor.server.request("workspace/symbol", json!({ "query": "login" })), "name")
}

#[test]
fn loading_reports_progress_and_then_asks_for_fresh_hints() {
    let mut editor = beside_library("button 50x14");
    editor.server.wait_for(|message| message["params"]["value"]["kind"] == "begin");
    editor.server.wait_for(|message| message["params"]["value"]["message"] == "3 screens");
    editor.server.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
}

#[test]
fn the_server_watches_the_disk_itself() {
    let mut editor = beside_library("button 50x14");
    wait_for_hint(&mut editor, "at 190,113");
    let moved = editor.sandbox.read("login.layout").replace("190,", "40,");
    std::fs::remove_file(editor.sandbox.path("login.layout")).unwrap();
    editor.wait_until(|editor| list_login_symbols(editor).is_empty());
    editor.sandbox.write("new/directory/login.layout", moved);
    wait_for_hint(&mut editor, "at 40,113");
}

#[test]
fn unsaved_text_teaches_until_its_buffer_is_closed() {
    let mut editor = beside_library("button 50x14");
    let (main, text) = (editor.uri.clone(), editor.text.clone());
    wait_for_hint(&mut editor, "at 190,113");
    editor.open("login.layout");
    editor.replace("190,83", "40,83");
    editor.replace("190,143", "40,143");
    let login = std::mem::replace(&mut editor.uri, main);
    editor.text = text;
    assert_eq!(editor.list("inlayHint", "label"), ["at 40,113"]);
    editor.server.notify("textDocument/didClose", json!({ "textDocument": { "uri": login } }));
    wait_for_hint(&mut editor, "at 190,113");
}

#[test]
fn a_deleted_file_leaves_the_library_and_its_diagnostics_go_when_it_closes() {
    let mut editor = Editor::new("//- main.layout\nscreen login 9x9 {\na\n}");
    let uri = editor.uri.clone();
    assert_eq!(list_login_symbols(&mut editor), ["login"]);
    std::fs::remove_file(editor.sandbox.path("main.layout")).unwrap();
    editor.wait_until(|editor| list_login_symbols(editor).is_empty());
    editor.close();
    editor.wait_for_diagnostics(&uri, <[_]>::is_empty);
}

#[test]
fn configuration_reloads_live_and_its_problems_show_in_its_own_file() {
    let mut editor = Editor::in_screen("a 8x8 at 3,3");
    let (main, config) = (editor.uri.clone(), editor.get_uri("reglet.toml"));
    editor.sandbox.write("reglet.toml", "grid = 8\nexclud = []");
    editor.wait_for_diagnostics(&main, |found| {
        found.iter().any(|diagnostic| diagnostic["code"] == "off-grid")
    });
    let problem = editor.wait_for_diagnostics(&config, |_| true)[0].take();
    assert_eq!(problem["message"], "unknown key `exclud`; did you mean `exclude`?");
    assert_eq!(problem["range"]["start"]["line"], 1);
    editor.sandbox.write("reglet.toml", "grid = 3");
    editor.wait_for_diagnostics(&config, <[_]>::is_empty);
    editor.wait_until(|editor| editor.list_rules().is_empty());

    editor.open_as(&config, "grid = 0");
    editor.wait_for_diagnostics(&config, |found| found.len() == 1);
}

#[test]
fn each_directory_has_its_own_configuration_and_library() {
    let screen = "screen s 400x300 {\ninput 200x30 at 40,70\nbutton 50x14\n}";
    let library = |directory| LIBRARY.replace("//- ", &format!("//- {directory}/"));
    let sandbox = Sandbox::new(&format!(
        "{}{}//- a/s.layout\n{screen}\n//- b/s.layout\n{screen}\n//- b/reglet.toml\nrules.unplaced = 'off'",
        library("a"),
        library("b").replace("190,", "40,")
    ));
    let directories = ["a", "b"].map(|name| json!({ "name": name, "uri": url::Url::from_file_path(sandbox.path(name)).unwrap().as_str() }));
    let mut editor = Editor::start(
        sandbox,
        json!({ "workspaceFolders": directories, "capabilities": capabilities() }),
    );
    for (file, diagnostics, hint) in
        [("a/s.layout", 1, "at 190,113"), ("b/s.layout", 0, "at 40,113")]
    {
        editor.open(file);
        assert_eq!(
            (editor.list_rules().len(), editor.list("inlayHint", "label")),
            (diagnostics, vec![hint.into()])
        );
    }
}

#[test]
fn a_damaged_model_is_named_and_the_built_in_one_takes_over() {
    let mut editor = Editor::new(
        "
        //- reglet.toml
        model = 'ours'
        //- ours/transformer.safetensors
        not a model
        //- main.layout
        screen$0 s 400x300 {
          title 200x30
        }",
    );
    editor.apply_code_action("Arrange this screen");
    assert_eq!(editor.list_rules(), [""; 0]);
    let warning = editor.server.wait_for(|message| message["method"] == "window/showMessage");
    assert!(
        warning["params"]["message"]
            .as_str()
            .unwrap()
            .contains("transformer.safetensors: cannot use")
    );
}

#[cfg(unix)]
#[test]
fn a_root_is_watched_again_after_it_is_recreated() {
    let mut editor = beside_library("button 50x14");
    let library = editor.sandbox.read("login.layout");
    wait_for_hint(&mut editor, "at 190,113");
    let root = editor.sandbox.path("");
    std::fs::remove_dir_all(&root).unwrap();
    editor.wait_until(|editor| list_login_symbols(editor).is_empty());
    std::fs::create_dir(&root).unwrap();
    editor.sandbox.write("login.layout", library.replace("190,", "40,"));
    wait_for_hint(&mut editor, "at 40,113");
}
