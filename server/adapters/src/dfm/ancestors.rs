//! Finds the form files of inherited forms and frames, among the units that a form's unit uses.

use std::path::Path;
use std::sync::Arc;

use reglet_source::{ParseContext, SourceFormat};
use rustc_hash::FxHashMap;

use super::form::{Declaration, Form, Keyword};
use super::parser::{parse_form, parse_root_class};
use super::unit::Unit;

/// Ends a cycle of ancestors.
const MAX_ANCESTOR_COUNT: usize = 16;
/// Bounds the files that one form reads.
const MAX_FRAME_CLASS_COUNT: usize = 64;

struct FormFile {
    text: Arc<str>,
    form: Form,
}

/// For the class of the root and of each frame, the forms that it inherits from, nearest first.
#[derive(Default)]
pub(super) struct Ancestors(FxHashMap<String, Vec<FormFile>>);

impl Ancestors {
    pub fn load(root: Declaration, format: &dyn SourceFormat, context: &ParseContext) -> Self {
        let mut ancestors = Self::default();
        let derived = root.iter_subtree().filter(|declaration| match declaration.index {
            0 => declaration.object().keyword == Keyword::Inherited,
            _ => declaration.object().keyword == Keyword::Inline,
        });
        for declaration in derived {
            let class = declaration.class();
            if ancestors.0.len() < MAX_FRAME_CLASS_COUNT && !ancestors.0.contains_key(class) {
                let chain = load_chain(declaration, format, context).unwrap_or_default();
                ancestors.0.insert(class.into(), chain);
            }
        }
        ancestors
    }

    pub fn list_roots(&self, class: &str) -> impl Iterator<Item = Declaration<'_>> {
        self.0.get(class).into_iter().flatten().map(FormFile::root)
    }

    /// The names of the objects in all of the forms.
    pub fn list_names(&self) -> Vec<String> {
        let objects = self.0.values().flatten().flat_map(|file| file.root().iter_subtree());
        objects.map(|declaration| declaration.name().to_lowercase()).collect()
    }
}

impl FormFile {
    fn root(&self) -> Declaration<'_> {
        Declaration { text: &self.text, form: &self.form, index: 0 }
    }
}

fn load_chain(
    derived: Declaration,
    format: &dyn SourceFormat,
    context: &ParseContext,
) -> Option<Vec<FormFile>> {
    let extension = context.path()?.extension()?.to_str()?;
    let mut unit = Unit::read_own(format, context)?;
    // The root's class is declared by this form, and a frame's class by another.
    let mut class = match derived.index {
        0 => unit.find_base_class(derived.class())?.to_owned(),
        _ => derived.class().to_owned(),
    };
    let mut chain = Vec::new();
    while chain.len() < MAX_ANCESTOR_COUNT {
        let (file_name, text) = list_candidates(&unit, &class).into_iter().find_map(|stem| {
            let file_name = format!("{stem}.{extension}");
            let text = context.read_companion(format, &file_name)?.text;
            parse_root_class(&text)?.eq_ignore_ascii_case(&class).then_some((file_name, text))
        })?;
        let form = parse_form(&text).ok()?;
        let is_last = form.objects[0].keyword != Keyword::Inherited;
        chain.push(FormFile { text, form });
        if is_last {
            return Some(chain);
        }
        unit = Unit::read(Path::new(&file_name), format, context)?;
        class = unit.find_base_class(&class)?.to_owned();
    }
    None
}

/// The stems of the files that may declare `class`, the likeliest first.
fn list_candidates(unit: &Unit, class: &str) -> Vec<String> {
    let spellings = unit.list_dependencies().into_iter().flat_map(|n| [n.into(), n.to_lowercase()]);
    let mut stems: Vec<String> = spellings.collect();
    stems.dedup();
    let class_stem = class.get(1..).unwrap_or(class).to_lowercase();
    stems.sort_by_cached_key(|stem| !stem.to_lowercase().contains(&class_stem));
    stems
}
