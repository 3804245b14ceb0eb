use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reglet_layout::{Component, Kind, Name, NodeId, Size};
use reglet_source::Document;
use reglet_syntax::{LayoutDocument, print_screens};

use crate::{format_text, parse, wrap_in_screen};

const LINE: &str = concat!(
    r#"[ \t]{0,3}((box|Té/v)( [a-c])?( "[a-z /{]{0,3}")?( [1-9](\.[0-9]{1,3})?(px)? ?[xX×] ?[1-9])?"#,
    r"( [aA]t -?[0-9], ?[0-9])?( overlay)?( where below a( by 2)?(, in top)?)?)?( ?//[ -~]{0,8})?"
);

fn generate_block() -> impl Strategy<Value = String> {
    LINE.prop_recursive(3, 20, 5, |inner| {
        (prop::collection::vec(inner, 0..5), "( // [a-z]{2})?").prop_map(|(lines, comment)| {
            format!("card {{{comment}\n{}\n}}{comment}", lines.join("\n"))
        })
    })
}

fn list_comments(document: &Document) -> Vec<&str> {
    let layout = LayoutDocument::new(document).unwrap();
    let spans =
        (0..document.line_index().line_count()).filter_map(|line| layout.parse_line(line).comment);
    spans.map(|span| span.of(document.text())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_keeps_meaning_and_comments_and_is_idempotent(body in generate_block()) {
        let typed = parse(wrap_in_screen(&body));
        let clean = parse(format_text(&typed).unwrap());
        prop_assert_eq!(typed.screens(), clean.screens());
        prop_assert_eq!(list_comments(&typed), list_comments(&clean));
        prop_assert_eq!(format_text(&clean).unwrap(), clean.text());
    }

    #[test]
    fn any_text_gives_a_tree_and_errors_inside_it(
        text in r#"(screen|a|é|at|1|x|where|over|[ ,{}"\\/\n\r\u{feff}.😀-]){0,60}"#,
    ) {
        let document = parse(&text);
        prop_assert!(document.errors().iter().all(|error| text.get(error.span.range()).is_some()));
        let layout = LayoutDocument::new(&document).unwrap();
        for (index, node) in document.screens().iter().flat_map(Component::walk).enumerate() {
            prop_assert_eq!(node.id.index(), index);
            prop_assert_eq!(layout.find_node_on_line(document.get_node_line(node.id)), Some(node));
        }
    }

    #[test]
    fn any_label_is_printed_so_that_it_reads_back(label in r"(?s).{0,12}") {
        let child = Component { kind: Kind::new("a"), label: Some(label.into()), id: NodeId(1), ..Component::default() };
        let screens = [Component::new_screen(Name::new("s"), Size::from_units(1, 1), vec![child])];
        prop_assert_eq!(parse(print_screens(&screens)).into_screens(), screens);
    }
}
