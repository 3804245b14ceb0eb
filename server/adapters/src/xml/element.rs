//! Child look-up and byte spans.

use reglet_source::Span;

/// A node of a parsed document. Its `id()` finds it again in another parse of the same text.
pub(crate) type Element<'a> = roxmltree::Node<'a, 'a>;

pub(crate) trait ElementExt<'a>: Copy {
    /// The tag name without a namespace prefix. Empty for a node that is not an element.
    fn local_name(self) -> &'a str;

    fn child_elements(self) -> impl Iterator<Item = Element<'a>>;

    /// From the start tag to the end tag, inclusive.
    fn span(self) -> Span;

    /// The start tag, from `<` to `>`.
    fn start_tag_span(self) -> Span;

    /// Between the tags. `None` for an empty-element tag, such as `<x/>`.
    fn content_span(self) -> Option<Span>;

    /// The unescaped text, without the white space and comments around it.
    fn trimmed_text(self) -> &'a str;

    fn children_named(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.child_elements().filter(move |child| child.local_name() == name)
    }

    fn find_child(self, name: &str) -> Option<Element<'a>> {
        self.children_named(name).next()
    }

    fn find_child_text(self, name: &str) -> Option<&'a str> {
        self.find_child(name).map(Element::trimmed_text)
    }
}

impl<'a> ElementExt<'a> for Element<'a> {
    #[inline]
    fn local_name(self) -> &'a str {
        self.tag_name().name()
    }

    #[inline]
    fn child_elements(self) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(Element::is_element)
    }

    #[inline]
    fn span(self) -> Span {
        self.range().into()
    }

    fn start_tag_span(self) -> Span {
        // An attribute value may contain `>`.
        let start = self.range().start;
        let search_start = self.attributes().next_back().map_or(start, |last| last.range().end);
        let length = self.document().input_text()[search_start..].find('>');
        Span::new(start, search_start + length.expect("a parsed start tag ends with `>`") + 1)
    }

    fn content_span(self) -> Option<Span> {
        let start = self.start_tag_span().end;
        let length = self.document().input_text()[start..self.range().end].rfind("</")?;
        Some(Span::new(start, start + length))
    }

    fn trimmed_text(self) -> &'a str {
        find_text_node(self).and_then(|node| node.text()).map_or("", str::trim)
    }
}

/// The first child of `element` that is text other than white space.
pub(super) fn find_text_node(element: Element<'_>) -> Option<Element<'_>> {
    let has_text = |node: &Element| node.text().is_some_and(|text| !text.trim().is_empty());
    element.children().filter(Element::is_text).find(has_text)
}
