use reglet_source::{Span, TextEdit};
use reglet_syntax::LayoutDocument;

/// The formatter's changes as one edit, without the lines at either end that stay as they are.
/// `None` if the text has syntax errors.
pub fn compute_format_edits(document: LayoutDocument) -> Option<Vec<TextEdit>> {
    let (old, new) = (document.text(), document.format_text()?);
    if old == new {
        return Some(Vec::new());
    }
    fn measure_common_length<'a>(
        old: impl Iterator<Item = &'a str>,
        new: impl Iterator<Item = &'a str>,
    ) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    }
    let start = measure_common_length(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let end = measure_common_length(
        old[start..].split_inclusive('\n').rev(),
        new[start..].split_inclusive('\n').rev(),
    );
    Some(vec![TextEdit::replace(Span::new(start, old.len() - end), &new[start..new.len() - end])])
}
