//! Times the import of a generated 50 MB file, or of a given one, from its bytes to the layout's text.
//!
//! `cargo run --release -p reglet-formats --example import-speed -- FORMAT|FILE`
//!
//! The files have little styling, so they hold several times the layers of real ones of their size.

use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Instant;

use reglet_layout::Screen;

const FILE_BYTES: usize = 50_000_000;
const CARDS_PER_SCREEN: usize = 12;
const NAMES: [&str; 4] = ["Product card", "Frame 12", "Sign-in button", "Summary"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::env::args().nth(1).ok_or("name a format or a file")?;
    let bytes = match input.as_str() {
        "figma" => {
            generate_file(r#"{"document":{"type":"CANVAS","children":["#, generate_figma, "]}}")
        }
        "sketch" => create_archive(&generate_file(r#"{"layers":["#, generate_sketch, "]}"))?,
        "drawio" => generate_file("<mxGraphModel>", generate_drawio, "</mxGraphModel>"),
        "excalidraw" => {
            generate_file(r#"{"type":"excalidraw","elements":["#, generate_excalidraw, "]}")
        }
        "rico" => generate_file(r#"{"bounds":[0,0,1440,2560],"children":["#, generate_rico, "]}"),
        "coco" => generate_file(&generate_coco_header(), generate_coco, "]}"),
        path => std::fs::read(path)?,
    };
    let start = Instant::now();
    let screens = reglet_formats::import_bytes(Path::new(&input), &bytes)?.screens;
    std::hint::black_box(reglet_syntax::print_screens(&screens));
    let (seconds, count) =
        (start.elapsed().as_secs_f64(), screens.iter().flat_map(Screen::walk).count());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    println!("{input}: {count} components in {seconds:.2} s, peak memory {}", peak.trim());
    Ok(())
}

fn generate_file(head: &str, item: fn(usize) -> String, tail: &str) -> Vec<u8> {
    let mut text = format!("{head}{}", item(0));
    for index in 1.. {
        if text.len() >= FILE_BYTES {
            break;
        }
        text.extend([",", &item(index)]);
    }
    (text + tail).into_bytes()
}

fn create_archive(page: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("document.json", &br#"{"pages":[{"_ref":"1"}]}"#[..]), ("1.json", page)]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Generates a screen of cards with two texts each, by `layer(level, name, box, children)`.
fn generate_screen(
    index: usize,
    layer: impl Fn(usize, &str, [usize; 4], String) -> String,
) -> String {
    let (x, y) = (index % 200 * 500, index / 200 * 1400);
    let cards = (0..CARDS_PER_SCREEN).map(|card| {
        let top = y + 16 + card * 100;
        let text = |row: usize| {
            layer(
                2,
                &format!("Item {index} of {card}"),
                [x + 32, top + 8 + row * 30, 200, 24],
                String::new(),
            )
        };
        layer(1, NAMES[card % NAMES.len()], [x + 16, top, 343, 84], [0, 1].map(text).join(","))
    });
    layer(0, &format!("Screen {index}"), [x, y, 375, 1240], cards.collect::<Vec<_>>().join(","))
}

fn generate_figma(index: usize) -> String {
    generate_screen(index, |level, name, [x, y, w, h], children| {
        let (kind, text) = [("FRAME", ""), ("FRAME", ""), ("TEXT", name)][level];
        format!(
            r#"{{"id":"{x}:{y}","type":"{kind}","name":"{name}","characters":"{text}",
"fills":[{{"type":"SOLID","color":{{"r":1,"g":1,"b":1,"a":1}}}}],
"absoluteBoundingBox":{{"x":{x},"y":{y},"width":{w},"height":{h}}},"children":[{children}]}}"#
        )
    })
}

fn generate_sketch(index: usize) -> String {
    generate_screen(0, |level, name, [x, y, w, h], children| {
        let (class, y) = [("artboard", y), ("group", y), ("text", y % 100)][level];
        format!(
            r#"{{"_class":"{class}","do_objectID":"{index:036}","name":"{name}","isVisible":true,"rotation":0,
"frame":{{"_class":"rect","x":{x},"y":{y},"width":{w},"height":{h}}},"layers":[{children}]}}"#
        )
    })
}

fn generate_drawio(index: usize) -> String {
    generate_screen(index, |level, name, [x, y, w, h], children| {
        let (style, text) = [("rounded=0", ""), ("rounded=1", ""), ("text", name)][level];
        format!(
            r#"<mxCell id="{x}-{y}" value="{text}" style="{style};whiteSpace=wrap;html=1;" vertex="1" parent="1">
<mxGeometry x="{x}" y="{y}" width="{w}" height="{h}" as="geometry"/></mxCell>{children}"#
        )
    })
}

fn generate_excalidraw(index: usize) -> String {
    generate_screen(index, |level, name, [x, y, w, h], children| {
        let (kind, text, comma) =
            [("rectangle", "", ","), ("rectangle", "", ","), ("text", name, "")][level];
        format!(
            r#"{{"id":"{x}-{y}","type":"{kind}","x":{x}.25,"y":{y}.25,"width":{w},"height":{h},"angle":0,"text":"{text}",
"backgroundColor":"transparent","groupIds":[],"frameId":null,"isDeleted":false}}{comma}{children}"#
        )
    })
}

fn generate_rico(index: usize) -> String {
    generate_screen(index, |level, name, [x, y, w, h], children| {
        let (label, right, bottom) = (["Modal", "Card", "Text"][level], x + w, y + h);
        format!(
            r#"{{"class":"android.widget.LinearLayout","ancestors":["android.view.View","java.lang.Object"],
"componentLabel":"{label}","text":"{name}","bounds":[{x},{y},{right},{bottom}],"children":[{children}]}}"#
        )
    })
}

fn generate_coco_header() -> String {
    let image =
        |id| format!(r#"{{"id":{id},"file_name":"page_{id}.jpg","width":612,"height":792}}"#);
    let images: Vec<_> = (0..30_000).map(image).collect();
    format!(
        r#"{{"categories":[{{"id":1,"name":"text"}}],"images":[{}],"annotations":["#,
        images.join(",")
    )
}

fn generate_coco(index: usize) -> String {
    let (image, y) = (index % 30_000, index / 30_000 * 60);
    format!(
        r#"{{"id":{index},"image_id":{image},"category_id":1,"bbox":[37.59,{y}.34,251.07,41.36],"iscrowd":0,
"area":10218.47,"segmentation":[[37.59,{y}.34,288.66,{y}.34,288.66,401.7]]}}"#
    )
}
