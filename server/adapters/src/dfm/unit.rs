//! The source file that declares a form's class: a Pascal unit, or a C++Builder header.

use std::path::Path;

use reglet_source::{CompanionFile, ParseContext, SourceFormat, Span, TextEdit};

use crate::code::tokenize;
use crate::editing::delete_with_lines;

pub(super) struct Unit {
    pub file: CompanionFile,
    is_cpp: bool,
    /// Up to `implementation`.
    tokens: Vec<Span>,
}

/// Where a class lists the fields that the form's objects are assigned to.
struct FieldList {
    /// The token that the list follows.
    opening: Span,
    /// Each declaration of one field: its name, and all of it.
    fields: Vec<(Span, Span)>,
}

impl Unit {
    pub fn read(
        form_file_name: &Path,
        format: &dyn SourceFormat,
        context: &ParseContext,
    ) -> Option<Self> {
        ["pas", "pp", "h", "PAS"].into_iter().find_map(|extension| {
            let file = context.read_companion(format, form_file_name.with_extension(extension))?;
            let (text, is_cpp) = (&file.text, extension == "h");
            let is_interface =
                |token: &Span| is_cpp || !token.of(text).eq_ignore_ascii_case("implementation");
            let tokens = tokenize(text, is_cpp).take_while(is_interface).collect();
            Some(Self { file, is_cpp, tokens })
        })
    }

    /// The unit of the form that is being parsed.
    pub fn read_own(format: &dyn SourceFormat, context: &ParseContext) -> Option<Self> {
        Self::read(Path::new(context.path()?.file_name()?), format, context)
    }

    pub fn iter_words(&self) -> impl Iterator<Item = &str> {
        tokenize(&self.file.text, self.is_cpp).map(|token| token.of(&self.file.text))
    }

    /// The units in its `uses` clause, or the stems of the headers that it includes.
    pub fn list_dependencies(&self) -> Vec<&str> {
        if self.is_cpp {
            let includes = self.file.text.lines().filter_map(|line| line.strip_prefix("#include"));
            let paths = includes.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
            return paths.filter_map(|path| Some(path.rsplit_once('.')?.0)).collect();
        }
        let start = self.find_tokens(&["uses"]).map_or(self.tokens.len(), |index| index + 1);
        let clause = self.tokens[start..].split(|token| token.of(&self.file.text) == ";").next();
        let names = clause.unwrap_or_default().split(|token| token.of(&self.file.text) == ",");
        names
            .filter_map(|name| Some(name.first()?.cover(*name.last()?).of(&self.file.text)))
            .collect()
    }

    pub fn find_base_class(&self, class: &str) -> Option<&str> {
        Some(self.get_token(self.find_class(class)? + 4))
    }

    /// Declares each `(name, class)` after the last field of `form_class`.
    pub fn insert_fields(&self, form_class: &str, fields: &[(String, String)]) -> Option<TextEdit> {
        let (text, list) = (&*self.file.text, self.find_field_list(form_class)?);
        let previous = list.fields.last().map_or(list.opening, |field| field.1);
        let line_start = text[..previous.start].rfind('\n').map_or(0, |index| index + 1);
        let line = &text[line_start..];
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let extra_indent = if !list.fields.is_empty() {
            ""
        } else if self.is_cpp {
            "\t"
        } else {
            "  "
        };
        let newline = self.get_newline();
        let lines = fields.iter().map(|(name, class)| match self.is_cpp {
            true => format!("{indent}{extra_indent}{class} *{name};{newline}"),
            false => format!("{indent}{extra_indent}{name}: {class};{newline}"),
        });
        // Only a line comment may be left between the last field and the new ones.
        let rest = text[previous.end..].split_inclusive('\n').next().unwrap_or_default();
        Some(
            match rest.ends_with('\n') && (rest.trim().is_empty() || rest.trim().starts_with("//"))
            {
                true => TextEdit::insert(previous.end + rest.len(), String::from_iter(lines)),
                false => {
                    TextEdit::insert(previous.end, newline.to_owned() + &String::from_iter(lines))
                }
            },
        )
    }

    /// Deletes the fields of `form_class` whose names `is_removed` accepts.
    pub fn delete_fields(
        &self,
        form_class: &str,
        is_removed: impl Fn(&str) -> bool,
    ) -> Vec<TextEdit> {
        let fields = self.find_field_list(form_class).map(|list| list.fields).unwrap_or_default();
        let removed = fields.into_iter().filter(|(name, _)| is_removed(name.of(&self.file.text)));
        removed.map(|(_, field)| delete_with_lines(&self.file.text, field)).collect()
    }

    /// Uses or includes the library's unit `name`, unless it already does.
    pub fn insert_dependency(&self, name: &str) -> Option<TextEdit> {
        let dependencies = self.list_dependencies();
        let is_named =
            |other: &&str| other.rsplit('.').next().is_some_and(|n| n.eq_ignore_ascii_case(name));
        if dependencies.iter().any(is_named) {
            return None;
        }
        let scope =
            if dependencies.iter().any(|other| other.starts_with("Vcl.")) { "Vcl." } else { "" };
        if self.is_cpp {
            let keyword = self.tokens[self.find_tokens(&["#", "include"])?];
            let start = keyword.start;
            return Some(TextEdit::insert(
                start,
                format!("#include <{scope}{name}.hpp>{}", self.get_newline()),
            ));
        }
        // Before any directive, so that it is unconditional.
        let rest = &self.file.text[self.tokens[self.find_tokens(&["uses"])?].end..];
        Some(TextEdit::insert(
            self.file.text.len() - rest.trim_start().len(),
            format!("{scope}{name}, "),
        ))
    }

    /// The index of the first token of `T = class(` or `class T : public`.
    fn find_class(&self, class: &str) -> Option<usize> {
        match self.is_cpp {
            true => self.find_tokens(&["class", class, ":", "public"]),
            false => self.find_tokens(&[class, "=", "class", "("]),
        }
    }

    fn find_field_list(&self, class: &str) -> Option<FieldList> {
        let mut indices = self.find_class(class)?..self.tokens.len();
        let opening = match self.is_cpp {
            true => indices.find(|&index| self.get_token(index) == "__published")? + 1,
            false => indices.find(|&index| self.get_token(index) == ")")?,
        };
        // `TButton *Name;` or `Name: TButton;`
        let (separator, name_index) = if self.is_cpp { ("*", 2) } else { (":", 0) };
        let (text, declarations) =
            (&self.file.text, self.tokens.get(opening + 1..)?.as_chunks::<4>().0);
        let fields = declarations.iter().take_while(|[_, second, _, last]| {
            second.of(text) == separator && last.of(text) == ";"
        });
        let fields = fields.map(|tokens| (tokens[name_index], tokens[0].cover(tokens[3])));
        Some(FieldList { opening: self.tokens[opening], fields: fields.collect() })
    }

    fn find_tokens(&self, expected: &[&str]) -> Option<usize> {
        let is_match =
            |(token, word): (&Span, &&str)| token.of(&self.file.text).eq_ignore_ascii_case(word);
        self.tokens
            .windows(expected.len())
            .position(|window| window.iter().zip(expected).all(is_match))
    }

    fn get_token(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.of(&self.file.text))
    }

    fn get_newline(&self) -> &'static str {
        if self.file.text.contains("\r\n") { "\r\n" } else { "\n" }
    }
}
