//! Updates for the page. `page/protocol.js` has the same types.

use std::sync::Arc;

use reglet_layout::{NodeId, Rect};
use reglet_render::{Annotations, Area, Scene, SceneNode, SuggestionOverlay};
use serde::Serialize;

use crate::host::FileChoice;

/// Maximum number of diagnostics, and of suggestions, in a frame.
const MAX_ANNOTATIONS: usize = 200;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Update<'a> {
    Choices(&'a Choices),
    Frame(&'a Frame),
}

/// The picker's options and its selection.
#[derive(PartialEq, Serialize)]
pub(crate) struct Choices {
    pub files: Arc<[FileChoice]>,
    pub uri: Arc<str>,
    pub screens: Vec<String>,
    pub screen: usize,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame {
    /// Changes whenever the text does, except by an edit of the page that keeps every node id.
    pub revision: u64,
    pub extent: Option<AreaTuple>,
    /// SVG elements, from back to front.
    pub parts: Vec<String>,
    pub boxes: Vec<HitBox>,
    pub selected: Option<NodeId>,
    pub diagnostics: Vec<DiagnosticView>,
    pub suggestions: Vec<SuggestionView>,
    /// The guides of the box being moved.
    pub guides: String,
    pub status: Status,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// x, y, width and height, in the drawing's pixels.
type AreaTuple = [f32; 4];

fn to_tuple(area: Area) -> AreaTuple {
    [area.x, area.y, area.w, area.h].map(|pixels| pixels as f32)
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct HitBox {
    node: NodeId,
    parent: NodeId,
    path: String,
    label: Option<String>,
    is_hidden: bool,
    area: AreaTuple,
}

#[derive(PartialEq, Serialize)]
pub(crate) struct DiagnosticView {
    node: Option<NodeId>,
    line: u32,
    severity: &'static str,
    message: String,
    svg: String,
}

#[derive(PartialEq, Serialize)]
pub(crate) struct SuggestionView {
    pub node: NodeId,
    #[serde(skip)]
    pub rect: Rect,
    pub geometry: String,
    title: String,
    confidence: f32,
    reason: String,
    area: AreaTuple,
    svg: String,
    guides: String,
}

#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    pub text: String,
    pub is_error: bool,
}

impl Status {
    pub fn create_info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    pub fn create_error(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true }
    }
}

impl Frame {
    pub fn draw_scene(&mut self, scene: &Scene, annotations: &Annotations) {
        let suggestions = annotations.suggestions.iter().take(MAX_ANNOTATIONS);
        self.suggestions = suggestions
            .clone()
            .filter_map(|suggestion| SuggestionView::new(scene, suggestion))
            .collect();
        let suggested_areas = suggestions
            .filter_map(|suggestion| scene.compute_area_in(suggestion.parent, suggestion.rect));
        self.extent = Some(to_tuple(suggested_areas.fold(scene.compute_extent(), Area::union)));
        self.parts = scene.render_parts();
        self.boxes = list_hit_boxes(scene);
        self.diagnostics = (annotations.diagnostics.iter().take(MAX_ANNOTATIONS))
            .map(|diagnostic| DiagnosticView {
                node: diagnostic.node,
                line: diagnostic.line,
                severity: diagnostic.severity.name(),
                message: diagnostic.message.clone(),
                svg: scene.render_diagnostic(diagnostic),
            })
            .collect();
    }
}

/// Boxes that are hidden or scrolled out of view are empty: the keyboard still reaches them.
fn list_hit_boxes(scene: &Scene) -> Vec<HitBox> {
    let mut boxes: Vec<HitBox> = Vec::with_capacity(scene.nodes.len());
    for node @ SceneNode { component, parent, .. } in &scene.nodes {
        let path = match boxes.get(*parent) {
            Some(parent) => format!("{}/{}", parent.path, component.title()),
            None => component.title().into(),
        };
        let parent = scene.nodes[*parent].component.id;
        boxes.push(HitBox {
            node: component.id,
            parent,
            path,
            label: component.label.as_deref().map(String::from),
            is_hidden: component.is_hidden,
            area: to_tuple(node.visible()),
        });
    }
    boxes.split_off(1)
}

impl SuggestionView {
    fn new(scene: &Scene, suggestion: &SuggestionOverlay) -> Option<Self> {
        Some(Self {
            node: suggestion.component.id,
            rect: suggestion.rect,
            geometry: suggestion.rect.to_string(),
            title: suggestion.component.title().into(),
            confidence: suggestion.confidence,
            reason: suggestion.reason.clone(),
            area: to_tuple(scene.compute_area_in(suggestion.parent, suggestion.rect)?),
            svg: scene.render_suggestion(suggestion),
            guides: scene.render_guides(suggestion.parent, None, suggestion.rect),
        })
    }
}
