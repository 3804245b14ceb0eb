use std::borrow::Cow;

use reglet_layout::{Flags, Name, Point, Size};
use reglet_source::{Span, SyntaxError, find_closest_match, is_blank};

use crate::cursor::{Cursor, ParseResult, fail_at};
use crate::{Pair, RelationSyntax};

/// One line, as written. After an error, it holds the parts that came before it.
#[derive(Clone, Debug, Default)]
pub struct Statement<'a> {
    /// The line without its indentation and comment.
    pub code: Span,
    /// The type, or the keyword `screen`. Absent on blank lines, comments and `}`.
    pub kind: Option<Span>,
    pub is_screen: bool,
    pub variant: Option<Span>,
    pub name: Option<Span>,
    pub label: Option<(Cow<'a, str>, Span)>,
    pub size: Option<Pair<Size>>,
    pub position: Option<Pair<Point>>,
    pub flags: Flags,
    /// The flags and `where`.
    pub keywords: Vec<Span>,
    pub relations: Vec<RelationSyntax>,
    pub brace: Option<(Brace, Span)>,
    pub comment: Option<Span>,
    pub error: Option<Box<SyntaxError>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brace {
    Open,
    /// `{}`
    Empty,
    Close,
}

impl<'a> Statement<'a> {
    /// Reads the `line` of `text`.
    #[inline]
    pub fn parse(text: &'a str, line: Span) -> Self {
        let mut cursor = Cursor::new(text, line);
        let mut statement = Self { code: Span::empty(cursor.at), ..Self::default() };
        if let Err(error) = statement.read(&mut cursor) {
            statement.error = Some(error);
            statement.recover(&mut cursor);
        }
        statement.code.end = cursor.token_end.max(statement.code.start);
        if cursor.peek().is_some() {
            let comment = cursor.rest().trim_end_matches(is_blank);
            statement.comment = Some(Span::new(cursor.at, cursor.at + comment.len()));
        }
        statement
    }

    /// The type, variant and name: what a diagnostic underlines.
    pub fn head(&self) -> Span {
        let last = self.name.or(self.variant).or(self.kind).unwrap_or(self.code);
        Span::new(self.code.start, last.end)
    }

    /// Where a missing size goes.
    pub fn size_offset(&self) -> usize {
        self.label.as_ref().map_or(self.head(), |(_, span)| *span).end
    }

    /// Where a missing position goes.
    pub fn position_offset(&self) -> usize {
        self.size.map_or(self.size_offset(), |size| size.span.end)
    }

    pub fn has(&self, brace: Brace) -> bool {
        self.brace.is_some_and(|(own, _)| own == brace)
    }

    #[inline]
    fn read(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<()> {
        if cursor.is_done() {
            return Ok(());
        }
        match cursor.peek() {
            Some(b'}') => self.brace = Some((Brace::Close, cursor.advance(1))),
            Some(b'{') => return cursor.fail("`{` goes at the end of the line that it opens"),
            _ => {
                self.read_head(cursor)?;
                self.read_geometry(cursor)?;
                self.read_brace(cursor);
            }
        }
        if !cursor.is_done() {
            return self.fail_on_trailing_text(cursor);
        }
        if self.is_screen && self.size.is_none() {
            return fail_at(self.head(), "a screen needs a size, as in `screen home 1280x800`");
        }
        Ok(())
    }

    #[inline]
    fn read_head(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<()> {
        let Some(kind) = cursor.eat_word() else {
            return cursor.fail_expected("a component's type, such as `button`");
        };
        self.kind = Some(kind);
        self.is_screen = kind.of(cursor.text).eq_ignore_ascii_case("screen");
        if !self.is_screen && !cursor.is_done() && cursor.eat("/") {
            self.variant = cursor.eat_word();
            if self.variant.is_none() {
                return cursor.fail_expected("a variant, as in `button/primary`");
            }
        }
        let word = cursor.peek_word();
        if !word.is_empty() && !Name::is_reserved(word) {
            self.name = Some(cursor.advance(word.len()));
        } else if self.is_screen {
            return cursor
                .fail_expected("a name that starts with a letter, as in `screen home 1280x800`");
        }
        if cursor.peek() == Some(b'"') {
            self.label = Some(cursor.parse_label()?);
        }
        Ok(())
    }

    /// The size, position and flags in any order, then `where`.
    #[inline]
    fn read_geometry(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<()> {
        loop {
            if self.size.is_none() && cursor.is_at_number() {
                self.size = Some(cursor.parse_size()?);
            }
            let word = cursor.peek_word();
            if word.is_empty() {
                return Ok(());
            }
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if self.is_screen && (is("at") || is("overlay") || is("where")) {
                return cursor.fail(format!("a screen takes no `{word}`"));
            } else if is("at") && self.position.is_none() {
                let keyword = cursor.advance(word.len());
                self.position = Some(cursor.parse_position(keyword)?);
                continue;
            } else if is("where") {
                return self.read_relations(cursor);
            } else if is("overlay") {
                self.flags.overlay = true;
            } else if is("scroll") {
                self.flags.scroll = true;
            } else if is("scroll-x") {
                self.flags.scroll_x = true;
            } else {
                return Ok(());
            }
            self.keywords.push(cursor.advance(word.len()));
        }
    }

    fn read_relations(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<()> {
        self.keywords.extend(cursor.eat_word());
        loop {
            self.relations.push(cursor.parse_relation()?);
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn read_brace(&mut self, cursor: &mut Cursor<'a>) {
        let start = cursor.at;
        if cursor.eat("{") {
            let brace = if cursor.eat("}") { Brace::Empty } else { Brace::Open };
            self.brace = Some((brace, Span::new(start, cursor.token_end)));
        }
    }

    #[cold]
    fn fail_on_trailing_text(&self, cursor: &Cursor<'a>) -> ParseResult<()> {
        let word = cursor.peek_word();
        let keywords = ["at", "where", "overlay", "scroll", "scroll-x"];
        if self.brace.is_some() || cursor.peek() == Some(b'}') {
            cursor.fail("a block's components and its `}` each go on a line of their own")
        } else if !self.relations.is_empty() {
            cursor.fail_expected(
                "a comma before the next relation (a size, `at` and flags precede `where`)",
            )
        } else if cursor.peek() == Some(b'"') {
            cursor.fail("one label goes after the name and before the size")
        } else if cursor.is_at_number() {
            cursor.fail("it already has a size; a position starts with `at`, as in `at 32,96`")
        } else if word.eq_ignore_ascii_case("at") {
            cursor.fail("it already has a position; remove one `at`")
        } else if Name::is_reserved(word) {
            cursor.fail(format!("`{word}` is a keyword, so it cannot be a name"))
        } else if let Some(meant) = find_closest_match(word, keywords) {
            cursor.fail(format!("unknown word `{word}`; did you mean `{meant}`?"))
        } else if !word.is_empty() && self.size.is_none() && self.position.is_none() {
            cursor.fail("a name is one word and comes before the label; put other text in quotes")
        } else {
            let size = if self.size.is_none() { "a size, " } else { "" };
            let at = if self.position.is_none() && !self.is_screen { "`at`, " } else { "" };
            let clause = if self.is_screen { "`scroll`" } else { "a flag, `where`" };
            cursor.fail_expected(&format!("{size}{at}{clause}, `{{` or the end of the line"))
        }
    }

    /// Skips to the comment, and notes whether the broken line opens or closes a block.
    #[cold]
    fn recover(&mut self, cursor: &mut Cursor<'a>) {
        let (mut opened, mut last) = (self.has(Brace::Open), None);
        while !cursor.is_done() {
            if cursor.peek() == Some(b'"') && cursor.parse_label().is_ok() {
                last = None;
                continue;
            }
            let character = cursor.rest().chars().next().unwrap_or_default();
            opened |= character == '{';
            last = Some((character, cursor.advance(character.len_utf8())));
        }
        match last {
            Some(('{', span)) => self.brace = Some((Brace::Open, span)),
            Some(('}', span)) => {
                self.brace = Some((if opened { Brace::Empty } else { Brace::Close }, span));
            }
            _ => {}
        }
    }
}
