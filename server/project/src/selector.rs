//! Finds screens and components by what a user types on the command line.

use reglet_layout::{Component, Name, naming};
use reglet_source::find_closest_match;

const MAX_LISTED: usize = 10;

/// How a selector matches a node. An earlier variant takes precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchKind {
    Name,
    /// The name as `import` prints it.
    ImportedName,
    Label,
    LabelIgnoringCase,
    /// The same words as its name or label, such as `100` for `dialog-100` or `&Open:` for `Open`.
    Words,
}

/// A name or label, resolved against a set of candidates.
pub struct Selector<'a> {
    text: &'a str,
    best_kind: MatchKind,
}

impl<'a> Selector<'a> {
    /// Fails if `text` matches none of `candidates`, each of which is a `noun`.
    pub fn resolve<'c>(
        text: &'a str,
        noun: &str,
        candidates: impl Iterator<Item = &'c Component> + Clone,
    ) -> Result<Self, String> {
        match candidates.clone().filter_map(|node| classify_match(text, node)).min() {
            Some(best_kind) => Ok(Self { text, best_kind }),
            None => {
                let names =
                    candidates.clone().filter_map(|node| Some(node.name.as_ref()?.as_str()));
                let advice = match find_closest_match(text, names) {
                    Some(name) => format!("; did you mean `{name}`?"),
                    None if candidates.clone().next().is_some() => {
                        format!("; there are: {}", Self::list(candidates))
                    }
                    None => String::new(),
                };
                Err(format!("there is no {noun} `{text}`{advice}"))
            }
        }
    }

    /// The only one of `candidates` that `text` matches.
    pub fn find_one<'c>(
        text: &'a str,
        noun: &str,
        candidates: impl Iterator<Item = &'c Component> + Clone,
    ) -> Result<&'c Component, String> {
        let selector = Self::resolve(text, noun, candidates.clone())?;
        match candidates.filter(|node| selector.matches(node)).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            ref several => Err(format!(
                "`{text}` is ambiguous: it matches {}",
                Self::list(several.iter().copied())
            )),
        }
    }

    /// The first few of `nodes`, for a message.
    pub fn list<'c>(mut nodes: impl Iterator<Item = &'c Component>) -> String {
        let listed: Vec<_> = nodes.by_ref().take(MAX_LISTED).map(Component::to_string).collect();
        listed.join(", ") + if nodes.next().is_some() { ", …" } else { "" }
    }

    pub fn matches(&self, node: &Component) -> bool {
        classify_match(self.text, node) == Some(self.best_kind)
    }
}

fn classify_match(text: &str, node: &Component) -> Option<MatchKind> {
    let (name, label) = (node.name.as_ref().map(Name::as_str), node.label.as_deref());
    let create_name = |text: &str| naming::create_name(text, node.kind.as_str());
    let typed_name = Some(Name::new(text));
    if node.name == typed_name {
        Some(MatchKind::Name)
    } else if name.or(label).and_then(create_name) == typed_name {
        Some(MatchKind::ImportedName)
    } else if label == Some(text) {
        Some(MatchKind::Label)
    } else if label.is_some_and(|label| label.to_lowercase() == text.to_lowercase()) {
        Some(MatchKind::LabelIgnoringCase)
    } else if naming::is_number(text) {
        let first_number = name?.split('-').find(|word| naming::is_number(word));
        (first_number == Some(text)).then_some(MatchKind::Words)
    } else {
        let words = Some(create_name(&text.replace('&', ""))?);
        name.into_iter()
            .chain(label)
            .any(|own| create_name(own) == words)
            .then_some(MatchKind::Words)
    }
}
