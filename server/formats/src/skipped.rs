use std::fmt;

use reglet_layout::naming;

const MAX_NAMES: usize = 3;
const MAX_NAME_CHARS: usize = 40;

pub(crate) const HIDDEN_LAYERS: &str = "hidden layers";
pub(crate) const UNPAINTED_SHAPES: &str = "shapes with no fill or stroke";
pub(crate) const INVALID_BOUNDS: &str = "layers with empty or out-of-range bounds";
pub(crate) const CONNECTORS: &str = "arrows and connectors";
pub(crate) const SYMBOL_DEFINITIONS: &str = "definitions of symbols";
pub(crate) const SYMBOL_TEXTS: &str = "texts in symbols, after the first";
pub(crate) const TABLE_CELLS: &str = "table cells";
pub(crate) const CONSTRAINTS: &str = "resizing constraints";
pub(crate) const AUTO_LAYOUT: &str = "auto-layout settings";

/// The elements of one category that the layout omits.
#[derive(Debug)]
pub struct Skipped {
    /// Such as "hidden layers".
    pub category: &'static str,
    pub count: usize,
    /// The first few distinct names.
    pub names: Vec<String>,
}

/// As in "hidden layers (5): `Old header`, `Draft`, `Grid`, …".
impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.category, self.count)?;
        for (index, name) in self.names.iter().enumerate() {
            write!(f, "{} `{name}`", if index == 0 { ":" } else { "," })?;
        }
        let has_more = !self.names.is_empty() && self.names.len() < self.count;
        f.write_str(if has_more { ", …" } else { "" })
    }
}

/// Groups a native document's omissions, which are pairs of a category and a name.
pub fn summarize_omissions(omissions: &[(&'static str, String)]) -> Vec<Skipped> {
    let mut skipped = SkippedElements::default();
    omissions.iter().for_each(|(category, name)| skipped.record(category, name));
    skipped.into_list()
}

#[derive(Default)]
pub(crate) struct SkippedElements(Vec<Skipped>);

impl SkippedElements {
    pub fn record(&mut self, category: &'static str, name: &str) {
        self.record_many(category, name, 1);
    }

    pub fn record_many(&mut self, category: &'static str, name: &str, count: usize) {
        let skipped = match self.0.iter().position(|known| known.category == category) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Skipped { category, count: 0, names: Vec::new() }),
        };
        skipped.count += count;
        if skipped.names.len() < MAX_NAMES {
            let name = naming::create_label(name);
            let name = name.map(|name| naming::truncate(&name, MAX_NAME_CHARS).into_owned());
            skipped.names.extend(name.filter(|name| !skipped.names.contains(name)));
        }
    }

    pub fn into_list(self) -> Vec<Skipped> {
        self.0
    }
}
