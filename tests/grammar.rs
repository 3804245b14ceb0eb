//! The parser's side of `grammar/corpus`, whose format `grammar/README.md` describes.

use std::fs;

use reglet_layout::Target;
use reglet_source::Span;
use reglet_syntax::{LayoutDocument, Statement, parse};

#[test]
fn the_parser_agrees_with_the_corpus() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/grammar/corpus")).unwrap() {
        let corpus = fs::read_to_string(entry.unwrap().path()).unwrap();
        let (expected, source): (Vec<_>, Vec<_>) =
            corpus.lines().partition(|line| line.starts_with('>'));
        for text in [source.join("\n"), format!("\u{feff}{}\r\n", source.join("\r\n"))] {
            let document = parse(text);
            let layout = LayoutDocument::new(&document).unwrap();
            let lines = 0..document.line_index().line_count();
            let actual: Vec<_> = lines.filter_map(|line| describe_line(layout, line)).collect();
            assert!(actual == expected, "the parser reads:\n{}", actual.join("\n"));
        }
    }
}

fn describe_line(document: LayoutDocument, line: u32) -> Option<String> {
    if document.errors().iter().any(|error| document.line_index().line_of(error.span.start) == line)
    {
        return Some("> error".into());
    }
    let mut tokens = list_tokens(&document.parse_line(line));
    tokens.sort_by_key(|&(_, span)| span);
    let words = tokens.iter().flat_map(|&(role, span)| {
        // `in top` is one span of two keywords.
        let words = span.of(document.text()).split(move |c| role == "keyword" && c == ' ');
        words.map(move |word| format!(" {role}({word})"))
    });
    let indent = "  ".repeat(compute_depth(document, line).unwrap_or(0));
    (!tokens.is_empty()).then(|| format!(">{indent}{}", words.collect::<String>()))
}

fn compute_depth(layout: LayoutDocument, line: u32) -> Option<usize> {
    let node = layout.find_node_on_line(line)?.id;
    Some(layout.find_screen(node)?.find_ancestry(node)?.len() - 1)
}

fn list_tokens(statement: &Statement) -> Vec<(&'static str, Span)> {
    let (size, position) = (statement.size, statement.position);
    let mut found = vec![
        (if statement.is_screen { "keyword" } else { "type" }, statement.kind),
        ("variant", statement.variant),
        ("name", statement.name),
        ("label", statement.label.as_ref().map(|&(_, span)| span)),
        ("keyword", position.map(|at| Span::new(at.span.start, at.span.start + "at".len()))),
        ("comment", statement.comment),
    ];
    let numbers = [size.map(|size| size.numbers), position.map(|at| at.numbers)];
    found.extend(numbers.into_iter().flatten().flatten().map(|span| ("number", Some(span))));
    found.extend(statement.keywords.iter().map(|&span| ("keyword", Some(span))));
    for relation in &statement.relations {
        let on_canvas = relation.value.target == Target::Canvas;
        found.extend([
            ("keyword", Some(relation.keyword)),
            (if on_canvas { "keyword" } else { "name" }, relation.target),
            ("keyword", relation.by.map(|(by, _)| by)),
            ("number", relation.by.map(|(_, number)| number)),
        ]);
    }
    found.into_iter().filter_map(|(role, span)| Some((role, span?))).collect()
}
