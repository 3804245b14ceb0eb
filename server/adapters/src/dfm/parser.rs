//! Parses the text that `ObjectTextToBinary` accepts. It has no comments, and ignores line breaks.

use reglet_layout::MAX_DEPTH;
use reglet_source::{Span, SyntaxError};

use super::form::{Form, Key, Keyword, Object, Property};

type ParseResult<T> = Result<T, SyntaxError>;

pub(super) fn parse_form(text: &str) -> ParseResult<Form> {
    let mut parser = Parser::new(text);
    parser.form.properties.reserve(text.len() / 24);
    let word = parser.take_word();
    let keyword = parse_keyword(word.of(text));
    let keyword = keyword.ok_or_else(|| parser.create_error_at(word.start, "`object`"))?;
    parser.parse_object(keyword, word, 0)?;
    // The compiler ignores the rest. That loses nothing if it is a second copy of the form,
    // or the Ctrl+Z of a DOS editor.
    let root_class = parser.form.objects[0].class.of(text);
    match parser.peek() {
        None | Some(0x1a) => Ok(parser.form),
        _ if parse_root_class(&text[parser.offset..]) == Some(root_class) => Ok(parser.form),
        Some(_) => Err(parser.create_error("the end of the file")),
    }
}

/// The class of the root object, without parsing the rest.
pub(super) fn parse_root_class(text: &str) -> Option<&str> {
    let mut parser = Parser::new(text);
    parse_keyword(parser.take_word().of(text))?;
    Some(parser.parse_names().ok()?.1.of(text))
}

pub(super) fn parse_keyword(word: &str) -> Option<Keyword> {
    let keywords = [
        ("object", Keyword::Object),
        ("inherited", Keyword::Inherited),
        ("inline", Keyword::Inline),
    ];
    keywords.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|pair| pair.1)
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    form: Form,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let offset = text.len() - text.trim_start_matches('\u{feff}').len();
        Self { text, offset, form: Form::default() }
    }

    fn parse_object(&mut self, keyword: Keyword, start: Span, depth: usize) -> ParseResult<()> {
        self.check_depth(depth)?;
        let (name, class) = self.parse_names()?;
        let mut header = start.cover(class);
        if self.peek() == Some(b'[') {
            self.skip_past(b']')?;
            header.end = self.offset;
        }
        let (index, first) = (self.form.objects.len(), self.form.properties.len());
        let (range, properties, key_bits, subtree_end) = (header, first..first, 0, index);
        let object =
            Object { keyword, name, class, header, range, properties, key_bits, subtree_end };
        self.form.objects.push(object);
        loop {
            let word = self.take_word();
            let object_count = self.form.objects.len();
            if word.of(self.text).eq_ignore_ascii_case("end") {
                let object = &mut self.form.objects[index];
                (object.range.end, object.subtree_end) = (word.end, object_count);
                return Ok(());
            } else if let Some(keyword) = parse_keyword(word.of(self.text)) {
                self.parse_object(keyword, word, depth + 1)?;
            } else if object_count > index + 1 {
                return Err(self.create_error_at(word.start, "`object` or `end`"));
            } else {
                let value = self.parse_assignment(word, depth)?;
                let key = Key::from_name(word.of(self.text));
                self.form.properties.push(Property { key, name: word, value });
                let object = &mut self.form.objects[index];
                object.properties.end += 1;
                object.key_bits |= key.map_or(0, |key| 1 << key as u8);
            }
        }
    }

    /// `Name: TClass`, or `TClass`.
    fn parse_names(&mut self) -> ParseResult<(Span, Span)> {
        let first = self.take_word();
        let is_named = !first.is_empty() && self.take_byte(b':');
        let names =
            if is_named { (first, self.take_word()) } else { (Span::empty(first.start), first) };
        if names.1.is_empty() { Err(self.create_error("a class name")) } else { Ok(names) }
    }

    /// What follows the property `name`. Returns the value's span.
    fn parse_assignment(&mut self, name: Span, depth: usize) -> ParseResult<Span> {
        if name.is_empty() {
            return Err(self.create_error("a property or `end`"));
        }
        if !self.take_byte(b'=') {
            return Err(self.create_error("`=`"));
        }
        self.parse_value(depth)
    }

    fn parse_value(&mut self, depth: usize) -> ParseResult<Span> {
        let (first, start) = (self.peek(), self.offset);
        match first {
            Some(b'\'' | b'#') => return Ok(Span::new(start, self.parse_string()?)),
            Some(b'[') => self.skip_past(b']')?,
            Some(b'{') => self.skip_past(b'}')?,
            Some(b'(') => {
                self.check_depth(depth)?;
                self.offset += 1;
                while !self.take_byte(b')') {
                    self.parse_value(depth + 1)?;
                }
            }
            Some(b'<') => self.parse_collection(depth)?,
            Some(b'0'..=b'9' | b'-' | b'$') => {
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"$.+-".contains(&byte));
            }
            _ if self.take_word().is_empty() => return Err(self.create_error("a value")),
            _ => {}
        }
        Ok(Span::new(start, self.offset))
    }

    fn parse_collection(&mut self, depth: usize) -> ParseResult<()> {
        self.check_depth(depth)?;
        self.offset += 1;
        while !self.take_byte(b'>') {
            let word = self.take_word();
            if !word.of(self.text).eq_ignore_ascii_case("item") {
                return Err(self.create_error_at(word.start, "`item` or `>`"));
            }
            if self.peek() == Some(b'[') {
                self.skip_past(b']')?;
            }
            while let word = self.take_word()
                && !word.of(self.text).eq_ignore_ascii_case("end")
            {
                self.parse_assignment(word, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Quoted parts and `#` codes, which `+` may join. Returns the end offset.
    fn parse_string(&mut self) -> ParseResult<usize> {
        loop {
            let bytes = &self.text.as_bytes()[self.offset..];
            match bytes.first() {
                Some(b'\'') => {
                    let length = memchr::memchr3(b'\'', b'\n', b'\r', &bytes[1..]);
                    self.offset += 1 + length.unwrap_or(bytes.len() - 1);
                    if length.is_none_or(|length| bytes[1 + length] != b'\'') {
                        return Err(self.create_error("`'`"));
                    }
                    self.offset += 1;
                }
                Some(b'#') => {
                    self.offset += 1;
                    self.skip_while(|byte| byte.is_ascii_hexdigit() || byte == b'$');
                }
                _ => {
                    let end = self.offset;
                    if !self.take_byte(b'+') {
                        return Ok(end);
                    }
                    if !matches!(self.peek(), Some(b'\'' | b'#')) {
                        return Err(self.create_error("a string"));
                    }
                }
            }
        }
    }

    /// An identifier or a dotted path of them. Empty if there is none.
    fn take_word(&mut self) -> Span {
        self.peek();
        let start = self.offset;
        self.skip_while(|byte| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'/' | 0x80..)
        });
        Span::new(start, self.offset)
    }

    fn take_byte(&mut self, expected: u8) -> bool {
        let is_found = self.peek() == Some(expected);
        self.offset += usize::from(is_found);
        is_found
    }

    /// Skips white space, and returns the next byte.
    fn peek(&mut self) -> Option<u8> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        self.text.as_bytes().get(self.offset).copied()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.offset..];
        self.offset += rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
    }

    /// Skips a set or a binary block. Neither contains `=`, which shows that `closing` is missing.
    fn skip_past(&mut self, closing: u8) -> ParseResult<()> {
        let rest = &self.text.as_bytes()[self.offset..];
        self.offset += memchr::memchr2(closing, b'=', rest).unwrap_or(rest.len());
        match self.take_byte(closing) {
            true => Ok(()),
            false => Err(self.create_error(&format!("`{}`", char::from(closing)))),
        }
    }

    fn check_depth(&self, depth: usize) -> ParseResult<()> {
        let create_error = || SyntaxError {
            span: Span::empty(self.offset),
            message: format!("objects and values are nested more than {MAX_DEPTH} deep"),
        };
        if depth > MAX_DEPTH { Err(create_error()) } else { Ok(()) }
    }

    fn create_error(&self, expected: &str) -> SyntaxError {
        self.create_error_at(self.offset, expected)
    }

    fn create_error_at(&self, offset: usize, expected: &str) -> SyntaxError {
        let found = match self.text[offset..].split(|c: char| c.is_ascii_whitespace()).next() {
            _ if offset == self.text.len() => "the end of the file".into(),
            Some("") | None => "the end of the line".into(),
            Some(word) => format!(
                "`{}`",
                reglet_layout::naming::truncate(word, 20).replace(char::is_control, "\u{fffd}")
            ),
        };
        SyntaxError {
            span: Span::empty(offset),
            message: format!("expected {expected}, found {found}"),
        }
    }
}
