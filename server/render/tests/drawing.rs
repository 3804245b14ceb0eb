use insta::assert_snapshot;
use quick_xml::events::Event;
use reglet_layout::{NodeId, Rect, Screen};
use reglet_render::{
    Annotations, DiagnosticOverlay, Focus, Highlight, Scale, Scene, Severity, Theme, render_html,
    render_svg,
};

fn parse_screen(body: &str) -> Screen {
    let document = reglet_syntax::parse(format!("screen s 800x600 {{\n{body}\n}}"));
    assert_eq!(document.errors(), []);
    document.screens()[0].clone()
}

fn create_scene(screen: &Screen, focus: Option<NodeId>) -> Scene<'_> {
    Scene::new(screen, Scale::from_screen(screen), focus.map(|id| Focus { id, is_dragged: false }))
}

/// The texts that a well-formed SVG file shows.
fn extract_texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                let raw = reader.read_text(tag.name()).unwrap();
                texts.push(quick_xml::escape::unescape(&raw).unwrap().into());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

const TYPES: &str = "button input search textarea select spinner checkbox radio switch slider \
    progress badge pager title label text link readout led icon avatar image video map divider list \
    tree table tabs card dialog group navbar sidebar item row alert chart histogram bargauge pie \
    gauge stat heatmap unheard-of";

#[test]
fn a_button_is_a_face_and_its_label() {
    let screen = parse_screen(r#"button/primary "Pay" 120x40 at 32,96"#);
    assert_snapshot!(create_scene(&screen, None).render_parts()[1], @r#"<rect class="accent in-accent" x="32.5" y="96.5" width="119" height="39" rx="6"/><text class="inverse bold centre" x="92" y="120.9" font-size="14">Pay</text>"#);
}

#[test]
fn every_shape_is_valid_and_small_at_any_size() {
    for size in ["0.01x0.01", "3x900", "900x3", "120x40", "400x300", "1000000x1000000"] {
        for (kind, label) in
            TYPES.split_whitespace().flat_map(|kind| [(kind, ""), (kind, "\"A b\"")])
        {
            let drawing = render_svg(
                &parse_screen(&format!("{kind} {label} {size} at -5,5")),
                &Annotations::default(),
                Theme::Dark,
            );
            extract_texts(&drawing);
            let is_valid = ["NaN", "width=\"-", "height=\"-", " r=\"-", "var("]
                .iter()
                .all(|pattern| !drawing.contains(pattern));
            assert!(is_valid && drawing.len() < 32_000, "{kind} {size}: {drawing}");
        }
    }
}

#[test]
fn labels_stay_text() {
    let lines =
        TYPES.split_whitespace().map(|kind| format!("{kind} \"<x a=\\\"&'\\t>\" 400x100 at 0,0\n"));
    let screen = parse_screen(&lines.collect::<String>());
    let drawing = render_svg(&screen, &Annotations::default(), Theme::Light);
    assert_eq!(extract_texts(&drawing)[0], "<x a=\"&' >");
    for page in [drawing, render_html(&screen, Theme::Light)] {
        assert!(!page.contains("<x") && !page.contains("a=\"&"));
    }
}

#[test]
fn a_scrolling_block_hides_its_overflow_until_it_has_the_focus() {
    let screen = parse_screen(
        r#"list 200x100 at 0,0 scroll {
          label "first" 100x20 at 0,90
          label "last" 100x20 at 0,200
        }
        label "after" 100x20 at 0,120"#,
    );
    let shown = |focus| extract_texts(&create_scene(&screen, focus).render_parts().concat());
    assert_eq!(shown(None), ["first", "after"]);
    assert_eq!(shown(Some(NodeId(2))), ["after", "first", "last"]);
    assert_eq!(create_scene(&screen, None).find(NodeId(2)).unwrap().visible().h, 10.0);
}

#[test]
fn diagnostics_highlight_the_offending_area() {
    let screen = parse_screen("card 100x100 at 700,0\nbutton 120x40 at 720,80");
    let marked = |highlight| {
        let diagnostic = DiagnosticOverlay {
            node: Some(NodeId(2)),
            line: 2,
            severity: Severity::Error,
            message: String::new(),
            highlight,
        };
        let drawing = create_scene(&screen, None).render_diagnostic(&diagnostic);
        drawing.split("error wash\" ").nth(1).unwrap().split(" rx").next().unwrap().to_owned()
    };
    assert_eq!(
        marked(Highlight::Overlap(vec![NodeId(1)])),
        r#"x="720" y="80" width="80" height="20""#
    );
    assert_eq!(marked(Highlight::Overhang), r#"x="800" y="80" width="40" height="40""#);
    assert_eq!(create_scene(&screen, None).compute_extent().w, 840.0);
}

#[test]
fn guides_show_shared_lines_and_near_gaps() {
    let screen = parse_screen("input 320x40 at 32,160");
    let guides = create_scene(&screen, None).render_guides(
        NodeId(0),
        None,
        Rect::from_units(232, 216, 120, 40),
    );
    assert!(guides.contains("M352 160L352 256"), "the right edges line up: {guides}");
    assert_eq!(extract_texts(&guides), ["16"]);
}

#[test]
fn html_has_real_elements_at_their_positions() {
    let screen = parse_screen(
        r#"input/password secret "Password" 320x40 at 32,160
        checkbox/on "Remember me" 120x20 at 32,216
        button/primary "Pay" 120x40 at 232,216"#,
    );
    assert_snapshot!(render_html(&screen, Theme::Light).split_once("<body>\n").unwrap().1, @r#"
    <main style="width:800px;height:600px">
    <input type="password" data-type="input" data-name="secret" style="left:32px;top:160px;width:320px;height:40px" aria-label="Password" placeholder="Password">
    <label data-type="checkbox" style="left:32px;top:216px;width:120px;height:20px" class="primary"><input type="checkbox" checked><span>Remember me</span></label>
    <button type="button" data-type="button" style="left:232px;top:216px;width:120px;height:40px" class="primary">Pay</button>
    </main>
    </body>
    </html>
    "#);
}

#[test]
fn a_hidden_component_is_drawn_only_with_the_focus() {
    let mut screen = parse_screen("group 200x100 at 0,0 {\nlabel \"second\" 100x20 at 0,0\n}");
    screen.children[0].is_hidden = true;
    let list_texts = |focus| extract_texts(&create_scene(&screen, focus).render_parts().concat());
    assert_eq!(list_texts(None), [""; 0]);
    assert_eq!(list_texts(Some(NodeId(2))), ["second"]);
}

#[test]
fn only_the_checked_radio_has_a_dot() {
    let screen = parse_screen("radio/on 100x20 at 0,0\nradio 100x20 at 0,30");
    let parts = create_scene(&screen, None).render_parts();
    assert_eq!([1, 2].map(|index| parts[index].matches("<circle").count()), [2, 1]);
}

#[test]
fn a_page_is_named_only_in_the_tab_strip() {
    let screen = parse_screen("tabs 300x200 at 0,0 {\npanel \"General\" 292x174 at 4,22\n}");
    assert_eq!(extract_texts(&create_scene(&screen, None).render_parts().concat()), ["General"]);
}
