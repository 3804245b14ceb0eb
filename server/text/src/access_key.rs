use std::borrow::Cow;

/// `text` as displayed: a single `&` marks the access key and is removed, and `&&` is one `&`.
pub fn strip_access_key(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return Cow::Borrowed(text);
    }
    let mut characters = text.chars();
    let next_displayed = || match characters.next()? {
        '&' => characters.next(),
        character => Some(character),
    };
    Cow::Owned(std::iter::from_fn(next_displayed).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removes_markers_and_unescapes_pairs() {
        for (text, expected) in
            [("&Open", "Open"), ("R&&D", "R&D"), ("&&&x", "&x"), ("End&", "End"), ("OK", "OK")]
        {
            assert_eq!(strip_access_key(text), expected);
        }
    }
}
