//! From a draw.io file to the cells of each page.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use reglet_source::Span;

use super::attributes::{get_attributes, iter_attributes};
use super::cell::{Cell, Diagram};
use super::compression::Decompressor;
use crate::error::ImportError;
use crate::limits;

/// Where the XML is stored. Each can contain only a later one, so the recursion ends.
#[derive(Clone, Copy, PartialEq)]
enum Container {
    File,
    /// An attribute of the `<svg>` tag at this span.
    Svg(Span),
    /// The content of the `<diagram>` tag at this span.
    CompressedPage(Span),
}

#[derive(Default)]
struct Parser {
    diagrams: Vec<Diagram>,
    /// The properties of an open `<object>`, which belong to the cell inside it.
    wrapper: Option<Cell>,
    cell_count: usize,
    decompressor: Decompressor,
}

pub(super) fn parse_diagrams(text: &str) -> Result<Vec<Diagram>, ImportError> {
    let mut parser = Parser::default();
    parser.parse(text, Container::File)?;
    Ok(parser.diagrams)
}

impl Parser {
    fn parse(&mut self, text: &str, container: Container) -> Result<(), ImportError> {
        let mut reader = Reader::from_str(text);
        let (mut depth, mut compressed_page) = (0, None::<(Span, String)>);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| create_syntax_error(text, reader.error_position(), error))?;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let span = match container {
                        Container::File => Span::new(start, reader.buffer_position() as usize),
                        Container::Svg(span) | Container::CompressedPage(span) => span,
                    };
                    let name = tag.local_name().into_inner();
                    match name {
                        "svg" if depth == 0 && container == Container::File => {
                            return self.parse_svg(tag, span);
                        }
                        "mxfile" | "mxGraphModel" => {}
                        _ if depth == 0 => return Err(ImportError::Foreign(None)),
                        _ => self.parse_element(name, tag, span)?,
                    }
                    let may_be_compressed =
                        name == "diagram" && !matches!(container, Container::CompressedPage(_));
                    compressed_page = may_be_compressed.then(|| (span, String::new()));
                    depth += i64::from(matches!(event, Event::Start(_)));
                    limits::check_depth(depth as usize)?;
                }
                Event::Text(part) if let Some((_, content)) = &mut compressed_page => {
                    content.extend(part.split_whitespace())
                }
                Event::End(_) => {
                    depth -= 1;
                    if let Some((span, content)) = compressed_page.take()
                        && !content.is_empty()
                    {
                        let model = self.decompressor.decompress_page(&content)?;
                        self.parse(&model, Container::CompressedPage(span))?;
                    }
                }
                Event::Eof if depth > 0 => {
                    return Err(ImportError::Invalid("the XML is truncated".into()));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// An editable SVG has the whole file in an attribute, which old versions percent-encoded.
    fn parse_svg(&mut self, svg: &BytesStart, span: Span) -> Result<(), ImportError> {
        let hint = "export the SVG from draw.io with \"Include a copy of my diagram\"";
        let [content] = get_attributes(svg, ["content"])?;
        match content.chars().next() {
            Some('<') => self.parse(&content, Container::Svg(span)),
            Some('%') => {
                self.parse(&percent_decode_str(&content).decode_utf8_lossy(), Container::Svg(span))
            }
            _ => Err(ImportError::Foreign(Some(hint))),
        }
    }

    fn parse_element(
        &mut self,
        name: &str,
        tag: &BytesStart,
        span: Span,
    ) -> Result<(), ImportError> {
        let cell = self.diagrams.last_mut().and_then(|diagram| diagram.cells.last_mut());
        match (name, cell) {
            ("diagram", _) => {
                let [name] = get_attributes(tag, ["name"])?;
                self.diagrams.push(Diagram { name: name.into(), span, cells: Vec::new() });
            }
            ("object" | "UserObject", _) => {
                let properties = iter_attributes(tag).map(|attribute| {
                    attribute.map(|(key, value)| (key.to_owned(), value.into_owned()))
                });
                let mut cell = Cell {
                    span,
                    properties: properties.collect::<Result<_, _>>()?,
                    ..Cell::default()
                };
                [cell.id, cell.value] = ["id", "label"]
                    .map(|key| cell.properties.get(key).cloned().unwrap_or_default());
                self.wrapper = Some(cell);
            }
            ("mxCell", _) => self.add_cell(tag, span)?,
            ("mxGeometry", Some(cell)) => {
                let [x, y, w, h, relative] =
                    get_attributes(tag, ["x", "y", "width", "height", "relative"])?;
                (cell.geometry, cell.is_relative) =
                    ([x, y, w, h].map(parse_number).into(), relative == "1");
            }
            ("mxPoint", Some(cell)) => match get_attributes(tag, ["x", "y", "as"])? {
                [x, y, role] if role == "offset" => cell.offset = [x, y].map(parse_number),
                [x, y, _] => cell.points.push([x, y].map(parse_number)),
            },
            _ => {}
        }
        Ok(())
    }

    fn add_cell(&mut self, tag: &BytesStart, span: Span) -> Result<(), ImportError> {
        self.cell_count += 1;
        limits::check_component_count(self.cell_count)?;
        let keys = [
            "id",
            "value",
            "parent",
            "style",
            "vertex",
            "edge",
            "visible",
            "collapsed",
            "source",
            "target",
        ];
        let [id, value, parent, style, vertex, edge, visible, collapsed, source, target] =
            get_attributes(tag, keys)?;
        let unwrapped = || Cell { span, id: id.into(), value: value.into(), ..Cell::default() };
        let cell = Cell {
            parent_id: parent.into(),
            style: style.into(),
            is_vertex: vertex == "1",
            is_edge: edge == "1",
            is_hidden: visible == "0",
            is_collapsed: collapsed == "1",
            is_connected: !source.is_empty() || !target.is_empty(),
            ..self.wrapper.take().unwrap_or_else(unwrapped)
        };
        match self.diagrams.last_mut() {
            Some(diagram) => diagram.cells.push(cell),
            None => self.diagrams.push(Diagram { cells: vec![cell], ..Diagram::default() }),
        }
        Ok(())
    }
}

fn parse_number(text: Cow<str>) -> f64 {
    text.parse().unwrap_or_default()
}

fn create_syntax_error(text: &str, offset: u64, error: quick_xml::Error) -> ImportError {
    let line = text.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count() + 1;
    ImportError::from_untrusted(format_args!(
        "the XML is truncated or invalid at line {line}: {error}"
    ))
}
