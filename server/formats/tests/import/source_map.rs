use std::path::Path;

use insta::assert_snapshot;
use reglet_formats::import_bytes;
use reglet_layout::{Change, NodeId};
use reglet_source::Document;

use crate::support::{create_compressed_drawio, create_drawio, create_sketch, read_sample};

fn import_document(bytes: impl AsRef<[u8]>) -> Document {
    import_bytes(Path::new("a"), bytes.as_ref()).unwrap().into_document()
}

/// The line number and head of the first screen's first four nodes.
fn format_heads(document: &Document) -> String {
    let lines = document.screens()[0].walk().take(4).map(|node| {
        let head = document.get_node_source(node.id).head.of(document.text());
        format!("{} {}: {head:.40}", node.title(), document.get_node_line(node.id) + 1)
    });
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn nodes_point_to_their_declarations() {
    let names = [
        "figma/shop.json",
        "drawio/pages.drawio",
        "excalidraw/board.excalidraw",
        "rico/1042.json",
        "coco/pages.json",
        "reglet/checkout.json",
    ];
    let heads = names.map(read_sample).map(|text| {
        let heads = format_heads(&import_document(&text));
        let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(format_heads(&import_document(windows_text)), heads);
        heads
    });
    assert_snapshot!(heads.join("\n"), @r#"
    sign-in 3: "01 Sign in"
    close 12: "icon-close"
    portrait 11: "Portrait"
    title 8: "Heading"

    orders 4: <mxCell id="w" style="shape=mxgraph.mock
    search 6: <mxCell id="s" style="shape=mxgraph.mock
    divider 13: <mxCell id="r" style="endArrow=none" edg
    group 7: <object id="g" label="" owner="sales">

    register 11: "f"
    image 6: "p"
    input 4: "i"
    button 2: "b"

    a 1:
    toolbar 2: "Toolbar"
    icon 3: "Icon"
    confirm-order 5: "Text Button"

    report-01 1: "scans/report_01.jpg"
    section-header 4: [64.5, 58, 248.126, 12]

    checkout 2: "type": "screen", "name": "checkout", "l
    email 3: "type": "input", "name": "email", "x": 3
    button 4: "type": "button", "variant": "primary",
    "#);
}

#[test]
fn the_nodes_of_a_compressed_page_point_to_its_tag() {
    let model =
        create_drawio(r#"<mxCell vertex="1"><mxGeometry width="80" height="30"/></mxCell>"#);
    let document = import_document(format!("\n\n{}", create_compressed_drawio(model.as_bytes())));
    assert_eq!(format_heads(&document), "a 3: <diagram>\nbox 3: <diagram>\n");
}

#[test]
fn a_document_is_read_only() {
    let document = import_document(create_sketch(&read_sample("sketch/page.json")));
    assert_eq!((document.format().name(), document.text()), ("sketch", ""));
    assert!(document.get_node_source(NodeId(1)).range.is_empty());
    let error = document.compute_edits(&[Change::Remove(NodeId(1))]).unwrap_err();
    assert_snapshot!(error, @"the Sketch format is read-only; convert the file with `reglet import`");
}
