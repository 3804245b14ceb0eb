//! Turns changes to the model into edits to the dashboard's JSON.

mod insertion;
mod request;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;

use reglet_layout::{Change, NodeId};
use reglet_source::{Document, NodePart, SourceChange, SourceMap, Span, UnsupportedChange};

use self::request::GridRequest;
use super::model::ScreenSource;

pub struct GrafanaSourceMap(pub Vec<ScreenSource>);

impl GrafanaSourceMap {
    fn find_screen_index(&self, node: NodeId) -> usize {
        self.0.partition_point(|screen| screen.id <= node) - 1
    }
}

impl SourceMap for GrafanaSourceMap {
    fn find_span(&self, _: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        let screen = &self.0[self.find_screen_index(node)];
        let (grid_index, item_index) =
            screen.find_item(node).filter(|_| part == NodePart::Position)?;
        let span = screen.grids[grid_index].items[item_index].position_span?;
        Some(screen.dashboard.payload.to_file_span(span))
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        let mut requests = BTreeMap::new();
        for change in changes {
            let node =
                change.node().ok_or_else(|| UnsupportedChange::from_change(document, change))?;
            let screen_index = self.find_screen_index(node);
            let screen = &self.0[screen_index];
            let Some(grid_index) = request::select_grid(document, screen, change)? else {
                continue;
            };
            let request = requests.entry((screen_index, grid_index));
            request
                .or_insert_with(|| GridRequest::new(screen, grid_index))
                .add_change(document, change)?;
        }
        // The screens of one dashboard are adjacent, and share its ids and `elements`.
        let requests = Vec::from_iter(requests.into_values());
        let mut edits = Vec::new();
        for requests in
            requests.chunk_by(|a, b| Arc::ptr_eq(&a.screen.dashboard, &b.screen.dashboard))
        {
            edits.extend(writer::write_dashboard(document.text(), requests)?);
        }
        Ok(edits.into())
    }
}
