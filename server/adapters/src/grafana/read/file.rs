//! Names and numbers the screens of a file.

use std::path::Path;

use reglet_layout::naming::{create_name, deduplicate_names};
use reglet_layout::{Name, NodeId, Screen, assign_ids};
use reglet_source::{GeometryIssue, GeometryIssueKind, NodeSource, ParsedFile, SourceMap};

use crate::grafana::model::ScreenSource;

#[derive(Default)]
pub struct FileBuilder {
    pub screens: Vec<ScreenBuilder>,
    /// The category and the title of each part that the model leaves out.
    pub omissions: Vec<(&'static str, String)>,
}

pub struct ScreenBuilder {
    pub screen: Screen,
    /// The screen's, then its children's.
    pub nodes: Vec<NodeSource>,
    /// Their node ids are indices into `nodes`.
    pub issues: Vec<GeometryIssue>,
    pub source: ScreenSource,
}

impl FileBuilder {
    /// A screen without a title is named after `path`.
    pub fn build<M: SourceMap>(
        self,
        path: Option<&Path>,
        create_source_map: impl FnOnce(Vec<ScreenSource>) -> M,
    ) -> ParsedFile {
        let file_stem = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let default_name = create_name(&file_stem, "screen").unwrap_or_else(|| Name::new("main"));
        let (mut file, mut sources) = (ParsedFile::empty(), Vec::new());
        for ScreenBuilder { mut screen, nodes, mut issues, source } in self.screens {
            let name = screen.name.get_or_insert_with(|| default_name.clone());
            screen.label.take_if(|label| label == name.as_str());
            deduplicate_names(&mut screen.children);
            let id = NodeId(file.nodes.len() as u32);
            for issue in &mut issues {
                issue.node.0 += id.0;
                if let GeometryIssueKind::Displaced { overlapped, .. } = &mut issue.kind {
                    overlapped.iter_mut().for_each(|node| node.0 += id.0);
                }
            }
            file.screens.push(screen);
            file.nodes.extend(nodes);
            file.geometry_issues.extend(issues);
            sources.push(ScreenSource { id, ..source });
        }
        deduplicate_names(&mut file.screens);
        assign_ids(&mut file.screens);
        file.geometry_issues.sort_by_key(|issue| issue.span);
        let source_map = Box::new(create_source_map(sources));
        ParsedFile { source_map, omissions: self.omissions, ..file }
    }
}
