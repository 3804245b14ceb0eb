use reglet_layout::{Component, Length, NodeId, Screen, find_screen};
use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::diagnostic::{Cause, CauseSubject};

/// Names a fault without line numbers or spelling, so that it survives moved lines and `fmt`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BaselineKey {
    /// The path of the block that it is in.
    pub parent: String,
    /// The component's name, else its type and box.
    pub component: String,
    pub rule: String,
    /// The other component, the side or the relation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cause: String,
}

/// One thing that a diagnostic reports: an overlap with two siblings is two faults.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub key: BaselineKey,
    /// How large it is, in each dimension that it has.
    pub size: Vec<Length>,
    /// The block that it is in.
    pub parent: Option<NodeId>,
}

impl Diagnostic {
    /// At least one.
    pub fn list_faults(&self, screens: &[Screen]) -> Vec<Fault> {
        let screen = self.node.and_then(|node| find_screen(screens, node));
        let ancestry = screen.zip(self.node).and_then(|(screen, node)| screen.find_ancestry(node));
        let ancestry = ancestry.unwrap_or_default();
        let (parent_path, own) = match ancestry.last() {
            Some(component) => {
                (self.path.rsplit_once('/').map_or("", |(parent, _)| parent), format_key(component))
            }
            None => (self.path.as_str(), String::new()),
        };
        let create_fault = |component, cause, size: &[Length]| Fault {
            key: BaselineKey {
                parent: parent_path.into(),
                component,
                rule: self.rule.name().into(),
                cause,
            },
            size: size.to_vec(),
            parent: ancestry.iter().nth_back(1).map(|parent| parent.id),
        };
        let from_cause = |Cause { subject, size }: &Cause| match subject {
            CauseSubject::Text(text) => create_fault(own.clone(), text.clone(), size),
            // Either of a pair may be the later one, and get the diagnostic.
            CauseSubject::Sibling(node) => {
                let other = screen.and_then(|screen| screen.find(*node)).map(format_key);
                let other = other.unwrap_or_default();
                create_fault(own.clone().max(other.clone()), own.clone().min(other), size)
            }
        };
        match self.causes.is_empty() {
            true => vec![create_fault(own.clone(), String::new(), &[])],
            false => self.causes.iter().map(from_cause).collect(),
        }
    }
}

fn format_key(component: &Component) -> String {
    match (&component.name, component.rect()) {
        (None, Some(rect)) => format!("{} {rect}", component.kind),
        _ => component.title().into(),
    }
}
