//! The `.resx` file in which a localizable form keeps its properties.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use reglet_source::Span;
use rustc_hash::FxHashMap;

/// A `data` element, whose name is `OBJECT.PROPERTY`.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub property: &'a str,
    /// `type` or `xml:space`, as written.
    pub other_attributes: &'a str,
    /// The designer's own settings are `metadata` elements.
    pub is_metadata: bool,
    /// With XML escapes.
    pub value: &'a str,
    pub element: Span,
}

#[derive(Default)]
pub struct Resources<'a> {
    pub text: &'a str,
    /// By object. The designer's own entries have an object that starts with `&gt;&gt;`.
    entries: FxHashMap<&'a str, Vec<Entry<'a>>>,
    /// The last child of the root element.
    pub last_element: Span,
}

impl<'a> Resources<'a> {
    /// The error is a message that names the cause.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut resources = Self { text, ..Self::default() };
        let content = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(content);
        let get_offset =
            |reader: &Reader<_>| text.len() - content.len() + reader.buffer_position() as usize;
        let mut is_in_root = false;
        loop {
            let start = get_offset(&reader);
            match reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(_) if !is_in_root => is_in_root = true,
                Event::Start(tag) => {
                    let content_start = get_offset(&reader);
                    reader.read_to_end(tag.name()).map_err(|error| error.to_string())?;
                    resources.last_element = Span::new(start, get_offset(&reader));
                    resources.add_entry(&tag, content_start);
                }
                Event::End(_) => return Ok(resources),
                Event::DocType(_) => return Err("a document type is not supported".into()),
                Event::Eof => return Err("it ends before `</root>`".into()),
                _ => {}
            }
        }
    }

    fn add_entry(&mut self, tag: &BytesStart, content_start: usize) -> Option<()> {
        let name = tag.try_get_attribute("name").ok()??.value;
        let name_span = Span::from_substring(self.text, &name);
        let (name, content) =
            (name_span.of(self.text), &self.text[content_start..self.last_element.end]);
        let other_attributes = self.text[name_span.end + 1..content_start - 1].trim();
        let is_metadata = tag.name().0 != "data";
        let (object, property) = name.rsplit_once('.')?;
        let value = content.trim_start().strip_prefix("<value>").unwrap_or_default();
        let value = value.split_once('<').map_or(value, |(value, _)| value);
        let entry = Entry {
            name,
            property,
            other_attributes,
            is_metadata,
            value,
            element: self.last_element,
        };
        self.entries.entry(object).or_default().push(entry);
        Some(())
    }

    pub fn get_entries(&self, object: &str) -> &[Entry<'a>] {
        self.entries.get(object).map_or(&[], Vec::as_slice)
    }

    /// The value of the entry with this `name`, such as `ok.Text`.
    pub fn find_value(&self, name: &str) -> Option<&'a str> {
        let entries = self.get_entries(name.rsplit_once('.')?.0);
        Some(entries.iter().find(|entry| entry.name == name)?.value)
    }
}
