use reglet_layout::{
    Component, Condition, Flags, Kind, Length, Name, Point, Relation, Screen, Size, Target, Units,
    is_identifier,
};
use reglet_source::Span;

use super::schema::{Clause, File, Flag, Node, VERSION};
use crate::bounded_list::TOO_MANY_ITEMS;
use crate::context::ImportContext;
use crate::error::ImportError;
use crate::limits;

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let file: File = serde_json::from_str(context.text)?;
    if file.version != VERSION {
        let found = file.version;
        return Err(ImportError::Invalid(format!(
            "this is version {found} of Reglet's JSON, and this Reglet reads version {VERSION}"
        )));
    }
    file.screens.iter().map(|screen| read_tree(context, screen.get(), 0)).collect()
}

/// Reads `json`, a slice of the file's text.
fn read_tree(
    context: &mut ImportContext,
    json: &str,
    depth: usize,
) -> Result<Component, ImportError> {
    limits::check_depth(depth)?;
    let text = context.text;
    let create_error = |cause: String| {
        if cause.starts_with(TOO_MANY_ITEMS) {
            return ImportError::too_many_components();
        }
        let line = text[..Span::from_substring(text, json).start].split('\n').count();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        ImportError::from_untrusted(format_args!("the component on line {line}: {cause}"))
    };
    let node: Node = serde_json::from_str(json).map_err(|error| create_error(error.to_string()))?;
    let mut component = node.to_component().map_err(create_error)?;
    validate_component(&component, depth).map_err(|cause| create_error(cause.into()))?;
    component.id = context.register_substring(&[json.trim_prefix('{').trim_start()]);
    if depth == 0 {
        component.units = component.size.map_or_default(Units::infer_from_size);
    }
    let children = node.children.iter().map(|child| read_tree(context, child.get(), depth + 1));
    component.children = children.collect::<Result<_, _>>()?;
    Ok(component)
}

/// Refuses what the language has no syntax for.
fn validate_component(component: &Component, depth: usize) -> Result<(), &'static str> {
    let Component { variant, name, size, position, flags, relations, .. } = component;
    if component.is_screen() != (depth == 0) {
        Err("the type `screen` is for the items of `screens`, and only for them")
    } else if size.is_some_and(|size| size.w.min(size.h) <= Length::ZERO) {
        Err("a width and a height must be at least 0.01")
    } else if depth > 0 {
        Ok(())
    } else if name.is_none() || size.is_none() {
        Err("a screen needs `name`, `w` and `h`")
    } else if variant.is_some() || position.is_some() || flags.overlay || !relations.is_empty() {
        Err("a screen takes no `variant`, `x`, `y`, `overlay` or `where`")
    } else {
        Ok(())
    }
}

impl Node<'_> {
    fn to_component(&self) -> Result<Component, String> {
        let has_flag = |flag| self.flags.contains(&flag);
        Ok(Component {
            kind: parse_kind(&self.r#type)?,
            variant: self.variant.as_deref().map(parse_kind).transpose()?,
            name: self.name.as_deref().map(parse_name).transpose()?,
            label: self.label.as_deref().map(Into::into),
            size: parse_pair(self.w, self.h, "`w` and `h`")?.map(|(w, h)| Size { w, h }),
            position: parse_pair(self.x, self.y, "`x` and `y`")?.map(|(x, y)| Point { x, y }),
            flags: Flags {
                overlay: has_flag(Flag::Overlay),
                scroll: has_flag(Flag::Scroll),
                scroll_x: has_flag(Flag::ScrollX),
            },
            relations: self.r#where.iter().map(Clause::to_relation).collect::<Result<_, _>>()?,
            ..Component::default()
        })
    }
}

impl Clause {
    fn to_relation(&self) -> Result<Relation, String> {
        let known = Condition::KEYWORDS.iter().find(|(keyword, _)| *keyword == self.relation);
        let &(keyword, condition) =
            known.ok_or_else(|| format!("unknown relation {:?}", self.relation))?;
        let target = match (condition, self.target.as_deref()) {
            (Condition::In(_), None)
            | (Condition::In(_) | Condition::Aligned(..), Some("canvas")) => Target::Canvas,
            (Condition::In(_), Some(_)) => return Err(format!("`{keyword}` takes no target")),
            (_, Some("canvas")) => return Err("only an `align-` relation takes `canvas`".into()),
            (_, Some(sibling)) => Target::Sibling(parse_name(sibling)?),
            (_, None) => return Err(format!("`{keyword}` needs a target")),
        };
        if self.by.is_some() && !condition.takes_by() {
            return Err(format!("`{keyword}` takes no `by`"));
        }
        Ok(Relation { condition, target, by: self.by.map(parse_length).transpose()? })
    }
}

fn parse_kind(word: &str) -> Result<Kind, String> {
    let kind = Some(Kind::new(word)).filter(|kind| is_identifier(kind.as_str()));
    kind.ok_or_else(|| format!("{word:?} cannot be a type or a variant"))
}

fn parse_name(word: &str) -> Result<Name, String> {
    let name = Some(Name::new(word)).filter(|name| is_identifier(name.as_str()));
    name.filter(|_| !Name::is_reserved(word)).ok_or_else(|| format!("{word:?} cannot be a name"))
}

fn parse_length(number: f64) -> Result<Length, String> {
    Length::from_f64(number).ok_or_else(|| format!("numbers go up to {}", Length::MAX))
}

fn parse_pair(
    a: Option<f64>,
    b: Option<f64>,
    keys: &str,
) -> Result<Option<(Length, Length)>, String> {
    match (a, b) {
        (Some(a), Some(b)) => Ok(Some((parse_length(a)?, parse_length(b)?))),
        (None, None) => Ok(None),
        _ => Err(format!("{keys} come together or not at all")),
    }
}
