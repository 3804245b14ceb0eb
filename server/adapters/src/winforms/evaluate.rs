//! Applies the statements of `InitializeComponent` to a form's objects.

use reglet_source::Span;
use rustc_hash::FxHashMap;

use super::csharp::{Class, Statement, StatementKind, split_list, strip_this};
use super::form::{Addition, Control, Form, ROOT};
use super::hierarchy::link_children;
use super::resx::Resources;
use super::value::{Origin, Pair, Value};

struct Evaluator<'a> {
    text: &'a str,
    resources: &'a Resources<'a>,
    controls: Vec<Control>,
    indexes: FxHashMap<&'a str, usize>,
    apply_resources: Option<Span>,
}

pub fn evaluate_form(text: &str, class: Class, resources: &Resources) -> Form {
    let mut evaluator = Evaluator {
        text,
        resources,
        controls: Vec::with_capacity(class.fields.len() + 8),
        indexes: FxHashMap::with_capacity_and_hasher(class.fields.len() + 8, <_>::default()),
        apply_resources: None,
    };
    evaluator.controls.push(Control::new("", class.name));
    evaluator.indexes.insert("", ROOT);
    class.statements.iter().for_each(|statement| evaluator.apply_statement(statement));
    let Evaluator { mut controls, indexes, apply_resources, .. } = evaluator;
    for field in &class.fields {
        if let Some(&index) = indexes.get(field.name.of(text)) {
            controls[index].field = Some(*field);
            controls[index].type_name.get_or_insert(field.type_name);
        }
    }
    link_children(text, &mut controls, &indexes);
    Form { class, controls, apply_resources }
}

impl<'a> Evaluator<'a> {
    fn apply_statement(&mut self, statement: &Statement) {
        let path = strip_this(statement.target.of(self.text));
        let (object, member) = path.rsplit_once('.').unwrap_or(("", path));
        let operand = statement.operand.of(self.text);
        let owner = match statement.kind {
            StatementKind::Assignment => self.assign(object, member, operand, statement.span),
            StatementKind::CompoundAssignment => self.find_owner(object),
            StatementKind::Call => self.call(object, member, statement),
            StatementKind::ControlFlow | StatementKind::Other => None,
        };
        // `ok.FlatAppearance.BorderSize` also configures `ok`.
        let outer = owner.filter(|_| object.contains('.')).and_then(|_| self.find_owner(object));
        for owner in owner.into_iter().chain(outer) {
            let section = self.controls[owner].section.get_or_insert(statement.span);
            *section = section.cover(statement.span);
        }
    }

    fn get_or_create_control(&mut self, name: &'a str) -> usize {
        *self.indexes.entry(name).or_insert_with(|| {
            self.controls.push(Control::new(name, Span::from_substring(self.text, name)));
            self.controls.len() - 1
        })
    }

    /// The known object that `path` names or is a member of.
    fn find_owner(&self, path: &str) -> Option<usize> {
        self.indexes.get(path.split('.').next()?).copied()
    }

    /// Returns the control that the assignment configures.
    fn assign(
        &mut self,
        object: &'a str,
        member: &'a str,
        value: &'a str,
        span: Span,
    ) -> Option<usize> {
        let index = self.get_or_create_control(object);
        if index != ROOT && (member == "Location" || self.controls[index].section.is_none()) {
            self.controls[index].head = Span::from_substring(self.text, object);
        }
        if !self.set_property(index, member, value)
            && index == ROOT
            && let Some(constructor) = value.strip_prefix("new")
        {
            self.construct(member, constructor, span);
            return None;
        }
        Some(index)
    }

    fn set_property(&mut self, index: usize, name: &str, expression: &'a str) -> bool {
        // Long strings, and every localized value of .NET 1, are written `resources.Get…("key")`.
        let call = expression.trim_end_matches(')').strip_suffix('"');
        let call = call.and_then(|call| call.split_once("(\""));
        let key = call
            .filter(|(method, _)| method.ends_with("GetString") || method.ends_with("GetObject"));
        let value = match key.and_then(|(_, key)| self.resources.find_value(key)) {
            Some(text) => Value { text, origin: Origin::Resx, file_text: self.resources.text },
            None => Value { text: expression, origin: Origin::Code, file_text: self.text },
        };
        self.controls[index].properties.set_property(name, value)
    }

    /// `constructor` follows `new`, and may have an object initializer.
    fn construct(&mut self, name: &'a str, constructor: &'a str, statement: Span) {
        let index = self.get_or_create_control(name);
        let type_name = constructor.split(['(', '{', '<']).next().unwrap_or_default().trim();
        let control = &mut self.controls[index];
        control.construction = Some(statement);
        control.type_name =
            (!type_name.is_empty()).then(|| Span::from_substring(self.text, type_name));
        for item in split_list(get_braced_content(constructor).unwrap_or_default()) {
            if let Some((member, value)) = item.split_once('=') {
                self.set_property(index, member.trim(), value.trim());
            }
        }
    }

    /// Returns the control that the call configures.
    fn call(&mut self, object: &'a str, method: &str, statement: &Statement) -> Option<usize> {
        let operand = statement.operand.of(self.text);
        let (owner, collection) = object.rsplit_once('.').unwrap_or(("", object));
        match (collection, method) {
            ("Controls" | "TabPages", "Add" | "AddRange") => {
                let parent = self.get_or_create_control(owner);
                let is_in_array = method == "AddRange";
                let list = if is_in_array { get_braced_content(operand)? } else { operand };
                for argument in split_list(list).take(if is_in_array { usize::MAX } else { 1 }) {
                    let child = self.get_or_create_control(strip_this(argument));
                    let argument = Span::from_substring(self.text, argument);
                    self.controls[child].addition =
                        Some(Addition { statement: statement.span, argument, is_in_array });
                    self.controls[child].parent = (child != ROOT).then_some(parent);
                }
                self.controls[parent].has_cells |= !is_in_array && list.contains(',');
                Some(parent)
            }
            (_, "ApplyResources") => {
                let mut arguments = split_list(operand);
                let (name, key) = (strip_this(arguments.next()?), arguments.next()?);
                self.apply_resources.get_or_insert(statement.target);
                Some(self.apply_entries(name, key.strip_prefix('"')?.strip_suffix('"')?))
            }
            (_, "SetBounds") => {
                let index = self.get_or_create_control(object);
                self.controls[index].properties.location = Pair::Unknown;
                Some(index)
            }
            // An extender property, such as `toolTip.SetToolTip(ok, "…")`.
            _ if method.starts_with("Set") => {
                self.find_owner(strip_this(split_list(operand).next()?))
            }
            _ if !owner.is_empty() && method.starts_with("Add") => self.find_owner(owner),
            _ => None,
        }
    }

    fn apply_entries(&mut self, name: &'a str, key: &'a str) -> usize {
        let index = self.get_or_create_control(name);
        let control = &mut self.controls[index];
        control.resource_key = Some(Span::from_substring(self.text, key));
        if index != ROOT {
            control.head = Span::from_substring(self.text, name);
        }
        for entry in self.resources.get_entries(key) {
            let file_text = self.resources.text;
            let value = Value { text: entry.value, origin: Origin::Resx, file_text };
            control.properties.set_property(entry.property, value);
        }
        index
    }
}

/// The content of the initializer or collection expression that ends `expression`.
fn get_braced_content(expression: &str) -> Option<&str> {
    match expression.strip_suffix('}') {
        Some(rest) => Some(rest.split_once('{')?.1),
        None => expression.strip_prefix('[')?.strip_suffix(']'),
    }
}
