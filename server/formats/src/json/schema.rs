//! The doc comments on these types are the descriptions in `docs/layout.schema.json`.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::bounded_list::BoundedList;

pub(super) const VERSION: u32 = 1;

/// Screens, as `reglet export --to json` writes them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Reglet layout"))]
pub(super) struct File<'a> {
    #[serde(rename = "format")]
    _format: Marker,
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    pub version: u32,
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "Vec<Node>", default = "Vec::<()>::new"))]
    pub screens: BoundedList<&'a RawValue>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
enum Marker {
    Reglet,
}

/// A screen or a component. One that lacks a position or a size is unplaced.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Component"))]
#[serde(deny_unknown_fields)]
pub(super) struct Node<'a> {
    /// `screen` at the top, and any other identifier inside.
    pub r#type: String,
    pub variant: Option<String>,
    /// An identifier that is not a keyword. A screen must have one.
    pub name: Option<String>,
    pub label: Option<String>,
    /// From the parent's left edge. It comes with `y`.
    pub x: Option<f64>,
    /// From the parent's top edge.
    pub y: Option<f64>,
    /// The width. It comes with `h`.
    pub w: Option<f64>,
    /// The height.
    pub h: Option<f64>,
    #[serde(default)]
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub r#where: Vec<Clause>,
    // Read a level at a time, since the language nests deeper than serde_json will.
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "Vec<Node>", default = "Vec::<()>::new"))]
    pub children: BoundedList<&'a RawValue>,
}

#[derive(Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Flag {
    Overlay,
    Scroll,
    ScrollX,
}

/// One item of a `where` clause.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Relation"))]
#[serde(deny_unknown_fields)]
pub(super) struct Clause {
    #[cfg_attr(test, schemars(extend("enum" = reglet_layout::Condition::KEYWORDS.map(|(word, _)| word))))]
    pub relation: String,
    /// A sibling's name, or `canvas`. The three `in` relations have none.
    pub target: Option<String>,
    /// The gap of a side, or the inset of an alignment.
    pub by: Option<f64>,
}

#[cfg(test)]
mod tests {
    #[test]
    fn published_schema_matches_the_deserializer() {
        let schema = schemars::schema_for!(super::File);
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/layout.schema.json");
        let published = std::fs::read_to_string(path).unwrap();
        let published: serde_json::Value = serde_json::from_str(&published).unwrap();
        assert!(schema.as_value() == &published, "expected schema:\n{:#}", schema.as_value());
    }
}
