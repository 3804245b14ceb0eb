use std::collections::BTreeMap;

use crate::{Kind, Size};

/// The component types that a project declares. Empty when it declares none.
pub type Catalogue = BTreeMap<Kind, CatalogueEntry>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogueEntry {
    /// The size of components that give none.
    pub size: Option<Size>,
    pub variants: Vec<Kind>,
    pub description: Option<String>,
}
