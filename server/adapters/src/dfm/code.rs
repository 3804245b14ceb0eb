//! What a program does to its controls when it runs.

use std::cell::OnceCell;
use std::path::Path;

use reglet_source::{ParseContext, SourceFormat};
use rustc_hash::FxHashSet;

use crate::code::{contains_word, has_any_extension, read_sibling_sources, tokenize};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    /// It is shown, hidden or raised.
    Toggled,
    /// It is given another position or parent.
    Moved,
    /// It is stored or passed on, so other code may toggle or move it.
    Aliased,
    /// It is named outside its declaration.
    Referenced,
}

const METHODS: &[(&str, Effect)] = &[
    ("Show", Effect::Toggled),
    ("Hide", Effect::Toggled),
    ("BringToFront", Effect::Toggled),
    ("SendToBack", Effect::Toggled),
    ("SetBounds", Effect::Moved),
];

const PROPERTIES: &[(&str, Effect)] = &[
    ("Visible", Effect::Toggled),
    ("Left", Effect::Moved),
    ("Top", Effect::Moved),
    ("BoundsRect", Effect::Moved),
    ("Align", Effect::Moved),
    ("Parent", Effect::Moved),
];

/// The token before the member in `Buttons[i].Left`.
const ARRAY_ELEMENT: &str = "]";

/// Each name is in lower case.
type Effects = FxHashSet<(String, Effect)>;

/// Lazy, since only a form with a violation needs its code read.
pub(super) struct FormCode<'a> {
    format: &'a dyn SourceFormat,
    context: &'a ParseContext,
    form_name: &'a str,
    /// `None` if the form's unit is not found.
    own_effects: OnceCell<Option<Effects>>,
    external_effects: OnceCell<Effects>,
}

impl<'a> FormCode<'a> {
    pub fn new(
        format: &'a dyn SourceFormat,
        context: &'a ParseContext,
        form_name: &'a str,
    ) -> Self {
        let (own_effects, external_effects) = Default::default();
        Self { format, context, form_name, own_effects, external_effects }
    }

    pub fn has_effect(&self, name: &str, effect: Effect) -> bool {
        let Some(own) = self.get_own_effects() else { return false };
        let contains = |name: &str, effect| own.contains(&(name.to_lowercase(), effect));
        contains(name, effect)
            || effect == Effect::Moved
                && contains(name, Effect::Aliased)
                && contains(ARRAY_ELEMENT, effect)
            || self.get_external_effects().contains(&(name.to_lowercase(), effect))
    }

    /// Whether the form's unit is found, and no code names the control.
    pub fn is_unused(&self, name: &str) -> bool {
        self.get_own_effects().is_some() && !self.has_effect(name, Effect::Referenced)
    }

    fn get_own_effects(&self) -> Option<&Effects> {
        let read_effects = || {
            let file_name = self.context.path()?.file_name()?;
            // Delphi keeps a translated form in a subdirectory of its unit's.
            ["", ".."].into_iter().find_map(|directory| {
                let path = Path::new(directory).join(file_name);
                ["pas", "pp", "cpp", "PAS"].into_iter().find_map(|extension| {
                    let file =
                        self.context.read_companion(self.format, path.with_extension(extension))?;
                    Some(scan_effects(&file.text, extension == "cpp", None))
                })
            })
        };
        self.own_effects.get_or_init(read_effects).as_ref()
    }

    /// The effects of the directory's other units, which qualify a control with its form's name.
    fn get_external_effects(&self) -> &Effects {
        self.external_effects.get_or_init(|| {
            let form_name = self.form_name.to_ascii_lowercase();
            let files = read_sibling_sources(self.format, self.context, &["pas", "pp", "cpp"]);
            let effects = files.iter().filter_map(|file| {
                let (text, is_cpp) =
                    (file.text.to_ascii_lowercase(), has_any_extension(&file.path, &["cpp"]));
                contains_word(&text, &form_name)
                    .then(|| scan_effects(&text, is_cpp, Some(&form_name)))
            });
            effects.flatten().collect()
        })
    }
}

/// With a `qualifier`, only the effects on its members.
fn scan_effects(text: &str, is_cpp: bool, qualifier: Option<&str>) -> Effects {
    let (mut effects, mut owner, mut previous) = (Effects::default(), "", "");
    let mut record = |owner: &str, name: &str, effect| {
        if qualifier.is_none_or(|qualifier| qualifier == owner) {
            effects.insert((name.to_lowercase(), effect));
        }
    };
    for token in tokenize(text, is_cpp) {
        let (word, rest) = (token.of(text), text[token.end..].trim_ascii_start());
        if matches!(word, "." | "-" | ">") {
            continue;
        }
        if is_cpp || !rest.starts_with(':') || rest.starts_with(":=") {
            record(previous, word, Effect::Referenced);
        }
        if text[..token.start].ends_with(['.', '>']) {
            let is_assigned =
                rest.starts_with(if is_cpp { "=" } else { ":=" }) && !rest.starts_with("==");
            let members = if is_assigned { PROPERTIES } else { METHODS };
            if let Some(&(_, effect)) = members.iter().find(|row| word.eq_ignore_ascii_case(row.0))
            {
                record(owner, previous, effect);
            }
        } else if matches!(previous, "=" | "(" | "," | "[" | "{")
            && rest.starts_with([';', ')', ',', ']', '}'])
        {
            record(previous, word, Effect::Aliased);
        }
        (owner, previous) = (previous, word);
    }
    effects
}
