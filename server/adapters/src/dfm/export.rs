//! Writes a screen as a Delphi form and its unit.

use reglet_layout::{Screen, Units};
use reglet_source::UnsupportedChange;

use super::literals::{Library, format_string};
use super::writer::ObjectWriter;
use crate::ExportedFile;
use crate::identifiers::{join_pascal_case, list_identifier_words};
use crate::units::convert_screen;

pub(super) fn export_screen(screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
    let screen = convert_screen(screen, Units::Pixels);
    let stem = join_pascal_case(&list_identifier_words(&screen));
    let (form_name, unit_name) = (format!("{stem}Form"), format!("{stem}Unit"));
    let mut writer = ObjectWriter {
        library: Library::Vcl,
        newline: "\n",
        taken_names: [form_name.to_lowercase()].into_iter().collect(),
        examples: Vec::new(),
        fields: Vec::new(),
        units: vec!["Classes", "Controls", "Forms"],
    };
    let children = writer.write_children(&screen, "  ")?;
    let caption = format_string(screen.label.as_deref().unwrap_or(screen.title()), Library::Vcl);
    let size = screen.size.unwrap_or_default();
    let auto_scroll =
        if screen.flags.scroll || screen.flags.scroll_x { "  AutoScroll = True\n" } else { "" };
    let form = format!(
        "object {form_name}: T{form_name}\n  Left = 0\n  Top = 0\n{auto_scroll}  Caption = {caption}\n  \
         ClientHeight = {}\n  ClientWidth = {}\n{children}end\n",
        size.h, size.w
    );
    let fields = String::from_iter(
        writer.fields.iter().map(|(name, class)| format!("    {name}: {class};\n")),
    );
    let unit = format!(
        "unit {unit_name};\n\ninterface\n\nuses\n  {};\n\n\
         type\n  T{form_name} = class(TForm)\n{fields}  end;\n\n\
         var\n  {form_name}: T{form_name};\n\nimplementation\n\n{{$R *.dfm}}\n\nend.\n",
        writer.units.join(", ")
    );
    let create_file = |(extension, text): (&str, String)| ExportedFile {
        file_name: format!("{unit_name}.{extension}"),
        bytes: text.replace('\n', "\r\n").into_bytes(),
    };
    Ok([("dfm", form), ("pas", unit)].map(create_file).into())
}
