use reglet_layout::NodeId;
use reglet_source::CompanionFile;

use crate::winforms::form::{Control, Form, NodeData};

pub struct FormSourceMap {
    pub forms: Vec<Form>,
    /// Indexed by `NodeId`.
    pub nodes: Vec<NodeData>,
    pub resx: Option<CompanionFile>,
}

impl FormSourceMap {
    pub fn get_control(&self, node: NodeId) -> (&Form, &Control) {
        let data = self.nodes[node.index()];
        (&self.forms[data.form], &self.forms[data.form].controls[data.control])
    }
}
