//! Statements and `.resx` entries in the style of the form that gets them.

use quick_xml::escape::partial_escape;

use super::editor::Editor;
use crate::winforms::csharp::format_string;
use crate::winforms::form::Form;

/// A property's new value.
pub enum Setting<'a> {
    Point([i64; 2]),
    Size([i64; 2]),
    Integer(i32),
    Boolean(bool),
    Text(&'a str),
}

pub struct Style {
    /// `this.`, or nothing.
    pub receiver: &'static str,
    /// Whether the types of `System.Drawing` are written without their namespace.
    imports_drawing: bool,
    /// The same for `System.Windows.Forms`.
    imports_controls: bool,
    /// Without a byte-order mark, the compiler may take the file to be in a code page.
    is_unicode_file: bool,
    pub uses_visual_styles: bool,
}

impl Style {
    pub fn new(text: &str, form: &Form) -> Self {
        let mut statements = form.class.statements.iter();
        let has_receiver =
            statements.any(|statement| statement.target.of(text).starts_with("this."));
        let contains_any =
            |patterns: &[&str]| patterns.iter().any(|p| form.class.body.of(text).contains(p));
        Self {
            receiver: if has_receiver { "this." } else { "" },
            imports_drawing: contains_any(&["new Size(", "new Point("]),
            imports_controls: contains_any(&["new Button(", "new Label(", "new TextBox("]),
            is_unicode_file: text.starts_with('\u{feff}'),
            uses_visual_styles: contains_any(&["UseVisualStyleBackColor"]),
        }
    }

    /// For the class of `System.Windows.Forms` with this `name`.
    pub fn format_class_name(&self, name: &str) -> String {
        if self.imports_controls { name.into() } else { format!("System.Windows.Forms.{name}") }
    }

    /// `object.property = value;`
    pub fn format_assignment(&self, object: &str, property: &str, setting: &Setting) -> String {
        let namespace = if self.imports_drawing { "" } else { "System.Drawing." };
        let value = match *setting {
            Setting::Point([x, y]) => format!("new {namespace}Point({x}, {y})"),
            Setting::Size([w, h]) => format!("new {namespace}Size({w}, {h})"),
            Setting::Integer(number) => number.to_string(),
            Setting::Boolean(value) => value.to_string(),
            Setting::Text(text) => format_string(text, self.is_unicode_file),
        };
        format!("{} = {value};", self.format_member(object, property))
    }

    /// `parent.Controls.Add(child);`
    pub fn format_addition(&self, parent: &str, child: &str) -> String {
        format!("{}({}{child});", self.format_member(parent, "Controls.Add"), self.receiver)
    }

    /// The form is the empty `object`.
    pub fn format_member(&self, object: &str, member: &str) -> String {
        let separator = if object.is_empty() { "" } else { "." };
        format!("{}{object}{separator}{member}", self.receiver)
    }
}

pub fn append_resource(editor: &mut Editor, key: &str, property: &str, setting: &Setting) {
    let (attributes, value) = match *setting {
        Setting::Point([x, y]) => {
            (r#"type="System.Drawing.Point, System.Drawing""#, format!("{x}, {y}"))
        }
        Setting::Size([w, h]) => {
            (r#"type="System.Drawing.Size, System.Drawing""#, format!("{w}, {h}"))
        }
        Setting::Integer(number) => (r#"type="System.Int32, mscorlib""#, number.to_string()),
        Setting::Boolean(value) => {
            (r#"type="System.Boolean, mscorlib""#, if value { "True" } else { "False" }.into())
        }
        Setting::Text(text) => (r#"xml:space="preserve""#, partial_escape(text).into_owned()),
    };
    editor.append_resx_entry(&format!("{key}.{property}"), attributes, &value);
}
