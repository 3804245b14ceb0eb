//! The objects that an `InitializeComponent` method creates, and where it declares them.

use reglet_source::Span;
use smol_str::SmolStr;

use super::classes::{CUSTOM_CLASS, ControlClass, Role};
use super::csharp::{Class, Field};
use super::properties::{Dock, Properties};

/// The index of the form itself among its controls.
pub const ROOT: usize = 0;

pub struct Form {
    pub class: Class,
    /// Also the objects that are not controls. Those have no parent.
    pub controls: Vec<Control>,
    /// The first `resources.ApplyResources`, which only a localizable form has.
    pub apply_resources: Option<Span>,
}

pub struct Control {
    /// Its path from the form, such as `ok` or `split.Panel1`. The form's is empty.
    pub name: SmolStr,
    pub class: ControlClass,
    pub type_name: Option<Span>,
    pub properties: Properties,
    /// Its name, in the statement that sets its position if there is one.
    pub head: Span,
    pub field: Option<Field>,
    pub construction: Option<Span>,
    /// From the first to the last statement that configures it.
    pub section: Option<Span>,
    /// The prefix of its `.resx` entries, if `ApplyResources` sets its properties.
    pub resource_key: Option<Span>,
    /// As written, else the one that `Controls.Add` assigns.
    pub tab_index: i32,
    pub parent: Option<usize>,
    pub addition: Option<Addition>,
    /// From front to back.
    pub children: Vec<usize>,
    /// `Controls.Add` names a column and a row for a child, whatever its class is called.
    pub has_cells: bool,
}

/// A `Controls.Add`, or one element of a `Controls.AddRange`.
#[derive(Clone, Copy)]
pub struct Addition {
    pub statement: Span,
    pub argument: Span,
    pub is_in_array: bool,
}

impl Control {
    pub fn new(name: &str, head: Span) -> Self {
        Self {
            name: name.into(),
            class: CUSTOM_CLASS,
            type_name: None,
            properties: Properties::default(),
            head,
            field: None,
            construction: None,
            section: None,
            resource_key: None,
            tab_index: 0,
            parent: None,
            addition: None,
            children: Vec::new(),
            has_cells: false,
        }
    }

    pub fn get_dock(&self) -> Dock {
        let default = if self.class.role == Role::Strip { Dock::Edge } else { Dock::None };
        self.properties.dock.unwrap_or(default)
    }

    pub fn is_layout_panel(&self) -> bool {
        self.has_cells || self.class.role == Role::LayoutPanel
    }
}

/// The control that a node of the model stands for.
#[derive(Clone, Copy)]
pub struct NodeData {
    pub form: usize,
    pub control: usize,
    /// What its computed fields are computed from.
    pub cause: &'static str,
}
