//! The editor features on each native format, and on files without screens.

use serde_json::json;

use super::editor::Editor;

/// Each has a second component at `XPOS`, and the coordinate that puts it over the first.
const FORMATS: [(&str, &str, &str); 6] = [
    (
        "a.json",
        "2",
        r#"{"title": "T", "schemaVersion": 39, "panels": [
{"id": 1, "type": "stat", "title": "A", "gridPos": {"h": 4, "w": 8, "x": 0, "y": 0}},
{"id": 2, "type": "stat", "title": "B", "gridPos": {"h": 4, "w": 8, "x": XPOS, "y": 0}}
]}"#,
    ),
    (
        "a.rc",
        "9",
        "1 DIALOGEX 0, 0, 200, 90\nBEGIN\n PUSHBUTTON \"A\",11,7,7,50,14\n PUSHBUTTON \"B\",12,XPOS,7,50,14\nEND\n",
    ),
    (
        "A.Designer.cs",
        "9",
        "partial class A {
private void InitializeComponent() {
this.a = new System.Windows.Forms.Button();
this.b = new System.Windows.Forms.Button();
this.a.Location = new System.Drawing.Point(8, 8);
this.a.Size = new System.Drawing.Size(75, 23);
this.b.Location = new System.Drawing.Point(XPOS, 8);
this.b.Size = new System.Drawing.Size(75, 23);
this.ClientSize = new System.Drawing.Size(400, 200);
this.Controls.Add(this.a);
this.Controls.Add(this.b);
}
private System.Windows.Forms.Button a;
private System.Windows.Forms.Button b;
}",
    ),
    (
        "a.dfm",
        "9",
        "object F: TF\n ClientWidth = 400\n ClientHeight = 200
 object A: TButton\n  Left = 8\n  Top = 8\n  Width = 75\n  Height = 25\n end
 object B: TButton\n  Left = XPOS\n  Top = 8\n  Width = 75\n  Height = 25\n end\nend\n",
    ),
    (
        "a.bob",
        "9",
        r#"<display version="2.0.0"><name>D</name><width>400</width><height>200</height>
<widget type="action_button" version="3.0.0"><name>A</name><x>8</x><y>8</y></widget>
<widget type="action_button" version="3.0.0"><name>B</name><x>XPOS</x><y>8</y></widget>
</display>"#,
    ),
    (
        "a.ui",
        "9",
        r#"<ui version="4.0"><widget class="QDialog" name="D">
<property name="geometry"><rect><x>0</x><y>0</y><width>400</width><height>200</height></rect></property>
<widget class="QPushButton" name="a"><property name="geometry"><rect><x>8</x><y>8</y><width>75</width><height>23</height></rect></property></widget>
<widget class="QPushButton" name="b"><property name="geometry"><rect><x>XPOS</x><y>8</y><width>75</width><height>23</height></rect></property></widget>
</widget></ui>"#,
    ),
];

fn open_file(name: &str, text: &str) -> Editor {
    let mut editor = Editor::in_directory("");
    editor.sandbox.write(name, text.replace("$0", ""));
    editor.open_as(&editor.get_uri(name), text);
    editor
}

#[test]
fn an_overlap_is_reported_fixed_and_duplicated() {
    for (name, x, text) in FORMATS {
        let mut editor = open_file(name, &text.replace("XPOS", &format!("$0{x}")));
        assert_eq!(editor.list_rules(), ["overlap"], "{name}");
        assert!(editor.send_request("hover").is_object(), "{name}");
        for method in ["formatting", "documentSymbol", "semanticTokens/full", "prepareRename"] {
            assert!(editor.send_request(method).is_null(), "{name}: {method}");
        }
        editor.cursor = editor.send_request("diagnostic")["items"][0]["range"]["start"].take();
        for action in ["Move to the suggested position", "Duplicate as the next component"] {
            editor.apply_code_action(action);
            assert!(!editor.list_rules().contains(&"overlap".into()), "{}", editor.text);
        }
    }
}

#[test]
fn a_missing_coordinate_is_completed() {
    for (name, _, text) in FORMATS {
        let mut editor = open_file(
            name,
            &text.replace("XPOS", "$0").replace("$0,7,50,14", "$0").replace("$0, 8)", "$0)"),
        );
        let best = editor.send_request("completion")[0].take();
        assert!(best.is_object(), "{name}");
        let mut edits = best["additionalTextEdits"].as_array().cloned().unwrap_or_default();
        edits.push(best["textEdit"].clone());
        edits.sort_by_key(|edit| edit["range"]["start"]["line"].as_u64());
        editor.apply(&edits.into());
        editor.sandbox.write(name, &editor.text);
        assert_eq!(editor.sandbox.run("check").status, 0, "{}", editor.text);
    }
}

#[test]
fn diagnostics_remain_while_the_file_cannot_be_parsed() {
    let (name, x, text) = FORMATS[0];
    let mut editor = open_file(name, &text.replace("XPOS", x));
    let line = editor.send_request("diagnostic")["items"][0]["range"]["start"]["line"].as_u64();
    editor.replace("39,", "39,\n\"");
    let items = editor.send_request("diagnostic")["items"].take();
    assert_eq!(items[0]["code"], "overlap");
    assert_eq!(items[0]["range"]["start"]["line"].as_u64(), line.map(|line| line + 1));
}

#[test]
fn a_file_without_screens_gets_no_message() {
    for (name, text) in
        [("package.json", "{}"), ("Program.cs", "class P {}"), ("resource.h", "#define A 1")]
    {
        let mut editor = open_file(name, text);
        editor.splice(0..0, " ");
        assert!(editor.list_rules().is_empty() && editor.list("inlayHint", "label").is_empty());
        assert!(editor.send_request("completion").is_null());
        assert_eq!(json!(editor.server.unread), json!([]), "{name}");
    }
}

#[test]
fn a_companion_is_followed_on_disk_and_in_its_buffer() {
    let mut editor = Editor::in_directory("//- resource.h\n#define XPOS 99");
    let uri = editor.get_uri("a.rc");
    editor.open_as(&uri, &format!("#include \"resource.h\"\n{}", FORMATS[1].2));
    editor.wait_for_diagnostics(&uri, <[_]>::is_empty);
    editor.server.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
    editor.sandbox.write("resource.h", "#define XPOS 9\n");
    editor.wait_for_diagnostics(&uri, |items| items.len() == 1);
    editor.server.unread.clear();
    editor.open_as(&editor.get_uri("resource.h"), "#define XPOS 99\n");
    editor.wait_for_diagnostics(&uri, <[_]>::is_empty);
}
