//! Writes a screen as a new resource script with its header.

use encoding_rs::UTF_8;
use reglet_layout::{Component, Point, Rect, Screen, Units};
use reglet_source::UnsupportedChange;
use rustc_hash::{FxHashMap, FxHashSet};

use super::identifiers::{CONTROL_VALUES, create_identifier, is_standard_identifier};
use super::statement::{StatementStyle, convert_rect, format_statement, is_anonymous};
use super::strings::quote_string;
use crate::ExportedFile;
use crate::identifiers::create_unique_identifier;
use crate::units::convert_screen;

const STYLE: StatementStyle =
    StatementStyle { encoding: Some(UTF_8), ..StatementStyle::VISUAL_STUDIO };
const DIALOG_VALUE: u32 = 101;

#[derive(Default)]
struct DialogWriter {
    statements: Vec<String>,
    /// The identifiers that the header defines, in order.
    definitions: Vec<String>,
    used_identifiers: FxHashSet<String>,
    use_counts: FxHashMap<String, usize>,
}

pub fn export_screen(screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
    let mut screen = convert_screen(screen, Units::DialogUnits);
    propagate_hidden(&mut screen);
    let max_count = CONTROL_VALUES.len();
    if screen.walk().skip(1).count() > max_count {
        return Err(UnsupportedChange(format!("{screen} has more than {max_count} components")));
    }
    let mut writer = DialogWriter::default();
    let name =
        create_identifier(&screen, "IDD", |name| writer.used_identifiers.insert(name.into()));
    let [_, _, width, height] =
        convert_rect(&screen, Rect::new(Point::ORIGIN, screen.size.unwrap_or_default()))?;
    writer.write_children(&screen, Point::ORIGIN)?;

    // Two screens can have one ASCII identifier, so the files take the screen's own name.
    let stem = screen.title();
    let header_name = format!("{stem}-resource.h");
    let caption = quote_string(screen.label.as_deref().unwrap_or(stem), STYLE.encoding);
    let script = format!(
        r#"#pragma code_page(65001)
#include <windows.h>
#include "{header_name}"

{name} DIALOGEX 0, 0, {width}, {height}
STYLE DS_SETFONT | DS_MODALFRAME | DS_FIXEDSYS | WS_POPUP | WS_CAPTION | WS_SYSMENU
CAPTION {caption}
FONT 8, "MS Shell Dlg", 400, 0, 0x1
BEGIN
{}END
"#,
        writer.statements.concat()
    );
    let controls = writer.definitions.iter().zip(CONTROL_VALUES);
    let definitions = [(&name, DIALOG_VALUE)].into_iter().chain(controls);
    let header =
        String::from_iter(definitions.map(|(name, value)| format!("#define {name:31} {value}\n")));
    let files = [(format!("{stem}.rc"), script), (header_name, header)];
    Ok(files.map(|(file_name, text)| ExportedFile { file_name, bytes: text.into_bytes() }).into())
}

/// A template is flat, so the contents of a hidden container need the style themselves.
fn propagate_hidden(parent: &mut Component) {
    for child in &mut parent.children {
        child.is_hidden |= parent.is_hidden;
        propagate_hidden(child);
    }
}

impl DialogWriter {
    fn write_children(
        &mut self,
        parent: &Component,
        origin: Point,
    ) -> Result<(), UnsupportedChange> {
        for child in &parent.children {
            let rect = child.rect().unwrap_or_default().translate(origin);
            let identifier = match is_anonymous(child) {
                true => "-1".into(),
                false => self.define_identifier(child),
            };
            let statement =
                format_statement(child, &identifier, Some(convert_rect(child, rect)?), &STYLE);
            self.statements.push(format!("    {statement}\n"));
            self.write_children(child, rect.position())?;
        }
        Ok(())
    }

    fn define_identifier(&mut self, component: &Component) -> String {
        let preferred = create_identifier(component, "IDC", |_| true);
        // Counting avoids a linear search for each of many components with one name.
        let use_count =
            self.use_counts.entry(preferred.clone()).and_modify(|count| *count += 1).or_insert(1);
        let base = if *use_count == 1 { preferred } else { format!("{preferred}_{use_count}") };
        let identifier =
            create_unique_identifier(&base, |name| self.used_identifiers.insert(name.into()));
        self.definitions.extend((!is_standard_identifier(&identifier)).then(|| identifier.clone()));
        identifier
    }
}
