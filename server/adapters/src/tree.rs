//! The tree that an adapter builds, and its conversion to screens and a source map.

use reglet_layout::{Component, MAX_COMPONENTS, MAX_DEPTH, NodeId, Screen};
use reglet_source::{NodeSource, ParsedFile, SourceMap};

/// A screen or component, with the `data` that its adapter needs to edit it.
pub(crate) struct Node<T> {
    /// Without children or an id.
    pub component: Component,
    pub source: NodeSource,
    pub data: T,
    pub children: Vec<Node<T>>,
}

/// Numbers `screens` in preorder. `create_source_map` gets the nodes' data, indexed by `NodeId`.
pub(crate) fn build_parsed_file<T, M: SourceMap>(
    screens: Vec<Node<T>>,
    create_source_map: impl FnOnce(Vec<T>) -> M,
) -> ParsedFile {
    let (mut nodes, mut data) = (Vec::new(), Vec::new());
    let screens: Result<Vec<Screen>, _> =
        screens.into_iter().map(|screen| flatten(screen, 0, &mut nodes, &mut data)).collect();
    match screens {
        Ok(screens) => {
            let source_map = Box::new(create_source_map(data));
            ParsedFile { screens, nodes, source_map, ..ParsedFile::empty() }
        }
        Err(message) => ParsedFile::from_error(nodes[nodes.len() - 1].head, message),
    }
}

fn flatten<T>(
    node: Node<T>,
    depth: usize,
    nodes: &mut Vec<NodeSource>,
    data: &mut Vec<T>,
) -> Result<Component, String> {
    let id = NodeId(nodes.len() as u32);
    nodes.push(node.source);
    data.push(node.data);
    if depth > MAX_DEPTH {
        return Err(format!("components are nested more than {MAX_DEPTH} deep"));
    }
    if nodes.len() > MAX_COMPONENTS {
        return Err(format!("the file has more than {MAX_COMPONENTS} components"));
    }
    let children = node.children.into_iter().map(|child| flatten(child, depth + 1, nodes, data));
    Ok(Component { id, children: children.collect::<Result<_, _>>()?, ..node.component })
}
