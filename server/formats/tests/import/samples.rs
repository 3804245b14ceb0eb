//! One file for each format and schema, with what its documentation allows.

use insta::assert_snapshot;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::support::{check, create_compressed_drawio, create_drawio, create_sketch, read_sample};

#[test]
fn sketch_document() {
    assert_snapshot!(check(create_sketch(&read_sample("sketch/page.json"))), @r#"
    screen checkout "Checkout" 400x300 {
      card summary 240x120 at 16,16 {
        text "Total: £24" 100x20 at 8,8
        image teapot 100x120 at 140,0
      }
      group turned 40x120 at 320,20 {
        text "Second" 40x50 at 0,0
        text "First" 40x50 at 0,70
      }
      button/primary "Next" 120x40 at 136,244
      button/primary pay "Pay now" 120x40 at 264,244
    }

    screen thanks "Thanks" 400x300 {}
    left out slices and hotspots (1): `Export`
    left out hidden layers (1): `Draft`
    left out definitions of symbols (1): `button/primary`
    left out plain backgrounds (1): `Background`
    "#);
}

#[test]
fn figma_file() {
    assert_snapshot!(check(read_sample("figma/shop.json")), @r#"
    screen sign-in "01 Sign in" 375x667 scroll {
      icon close 24x24 at 330,16
      image portrait 96x96 at 24,40
      title "Welcome back" 200x32 at 24,160
      text-field/outlined email 327x48 at 24,220
      button/primary "Sign in" 327x48 at 24,300
      divider 327x1 at 24,380
    }
    left out masks (1): `Mask`
    left out hidden layers (1): `Old banner`
    left out layers with empty or out-of-range bounds (1): `Empty`
    left out definitions of symbols (1): `Button`
    left out layers outside every screen (1): `To do`
    left out plain backgrounds (1): `Rectangle 1`
    "#);
}

#[test]
fn figma_nodes() {
    assert_snapshot!(check(read_sample("figma/nodes.json")), @r#"
    screen basket "Basket" 400x300 {
      product-card 368x80 at 16,16 {
        title "Teapot" 200x20 at 16,16
        text price "£24" 60x20 at 16,44
      }
      button "Pay" 120x40 at 264,244
    }
    left out nodes that Figma did not find (1): `9:9`
    "#);
}

#[test]
fn drawio_pages() {
    assert_snapshot!(check(read_sample("drawio/pages.drawio")), @r#"
    screen orders "Orders" 800x600 {
      search "Find" 200x30 at 20,130
      divider 740x1 at 20,180
      group 300x60 at 20,200 {
        text "Name & title" 100x20 at 0,0
        select "Sweden" 300x30 at 0,30
      }
      panel 300x200 at 460,200 {
        icon/settings 20x20 at 270,10
        button "Save" 80x30 at 200,150
      }
    }

    screen help "Help" 200x240 {
      text "Questions" 200x20 at 0,0
      image 100x200 at 50,40
    }
    left out arrows and connectors (1): `saves`
    left out hidden layers (1): `Notes`
    "#);
}

#[test]
fn drawio_is_the_same_compressed_or_in_an_svg() {
    let model = create_drawio(
        r#"<mxCell vertex="1" value="Café"><mxGeometry width="80" height="30"/></mxCell>"#,
    );
    let packed = create_compressed_drawio(
        utf8_percent_encode(&model, NON_ALPHANUMERIC).to_string().as_bytes(),
    );
    let svg = format!(
        r#"<svg content="{}"><g/></svg>"#,
        html_escape::encode_double_quoted_attribute(&packed)
    );
    assert!(check(&model).contains(r#"button "Café" 80x30"#));
    assert_eq!([check(packed), check(svg)], [check(&model), check(&model)]);
}

#[test]
fn excalidraw_scene() {
    assert_snapshot!(check(read_sample("excalidraw/board.excalidraw")), @r#"
    screen register "Register" 360x300 {
      image 300x120 at 20,20
      input "Your town" 300x40 at 20,160
      button "Sign up" 121x40 at 20,230
      checkbox 20x20 at 200,240
    }

    screen done "Done" 360x300 {
      text "Thanks" 20x100 at 60,60
    }
    left out arrows and connectors (1)
    left out the labels of arrows (1): `then`
    "#);
}

#[test]
fn rico_hierarchy() {
    assert_snapshot!(check(read_sample("rico/1042.json")), @r#"
    screen my-design 1440x2560 {
      toolbar 1440x196 at 0,84 {
        icon/arrow-backward 196x196 at 0,0
      }
      text-button confirm-order "OK" 1328x168 at 56,2200
      on-off-switch 184x100 at 1200,400
    }
    left out layers with empty or out-of-range bounds (1): `Image`
    "#);
}

#[test]
fn coco_annotations() {
    assert_snapshot!(check(read_sample("coco/pages.json")), @"
    screen report-01 612x792 {
      section-header 248.13x12 at 64.5,58
    }

    screen screen-0002 612x792 {
      view 100x100 at 10,10
    }
    left out annotations with no box (1): `3`
    left out annotations of unknown images (1): `4`
    ");
}

#[test]
fn ignores_bom_crlf_and_utf16() {
    for text in
        ["figma/nodes.json", "drawio/pages.drawio", "excalidraw/board.excalidraw"].map(read_sample)
    {
        let with_bom = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let little_endian: Vec<_> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<_> = with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [with_bom.into_bytes(), little_endian, big_endian] {
            assert_eq!(check(bytes), check(&text));
        }
    }
}
