use crate::Span;

/// Where each line of a text starts. LineIndex end at LF, CRLF or CR, as in LSP, and count from 0.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        let mut starts = Vec::with_capacity(text.len() / 24 + 1);
        starts.push(0);
        starts.extend(breaks.map(|at| at as u32 + 1));
        Self { starts }
    }

    /// At least 1: the text after the last line ending is a line, even if it is empty.
    pub fn line_count(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn line_of(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start as usize <= offset) as u32 - 1
    }

    /// The line with its ending. Past the last line, the end of the text.
    #[inline]
    pub fn full_span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).map_or(text.len(), |&at| at as usize);
        Span::new(start_of(line as usize), start_of((line as usize).saturating_add(1)))
    }

    /// The line without its ending.
    #[inline]
    pub fn span(&self, text: &str, line: u32) -> Span {
        let full = self.full_span(text, line);
        let ending = match text.as_bytes()[full.range()] {
            [.., b'\r', b'\n'] => 2,
            [.., b'\r' | b'\n'] => 1,
            _ => 0,
        };
        Span::new(full.start, full.end - ending)
    }

    /// The line and the column in characters, both from 1, as people count them.
    pub fn line_and_column(&self, text: &str, offset: usize) -> (u32, u32) {
        let line = self.line_of(offset);
        let before = &text[self.full_span(text, line).start..offset];
        (line + 1, before.trim_start_matches('\u{feff}').chars().count() as u32 + 1)
    }
}
