use reglet_layout::{
    Component, Condition, Kind, Length, Name, Point, Relation, Screen, Size, Target,
};
use serde::Serialize;

/// One JSON document, which `import` reads back to the same screens.
pub fn to_json(screens: &[Screen]) -> String {
    let screens = screens.iter().map(Node::from).collect();
    let file = File { format: "reglet", version: super::schema::VERSION, screens };
    serde_json::to_string_pretty(&file).expect("a layout has only text keys") + "\n"
}

#[derive(Serialize)]
struct File<'a> {
    format: &'a str,
    version: u32,
    screens: Vec<Node<'a>>,
}

#[derive(Serialize)]
struct Node<'a> {
    r#type: &'a Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    position: Option<Point>,
    #[serde(flatten)]
    size: Option<Size>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flags: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    r#where: Vec<Clause<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<Self>,
}

#[derive(Serialize)]
struct Clause<'a> {
    relation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Length>,
}

impl<'a> From<&'a Component> for Node<'a> {
    fn from(component: &'a Component) -> Self {
        Self {
            r#type: &component.kind,
            variant: component.variant.as_ref(),
            name: component.name.as_ref(),
            label: component.label.as_deref(),
            position: component.position,
            size: component.size,
            flags: component.flags.keywords().collect(),
            r#where: component.relations.iter().map(Clause::from).collect(),
            children: component.children.iter().map(Self::from).collect(),
        }
    }
}

impl<'a> From<&'a Relation> for Clause<'a> {
    fn from(relation: &'a Relation) -> Self {
        let target = match (&relation.target, relation.condition) {
            (_, Condition::In(_)) => None,
            (Target::Canvas, _) => Some("canvas"),
            (Target::Sibling(name), _) => Some(name.as_str()),
        };
        Self { relation: relation.condition.keyword(), target, by: relation.by }
    }
}
