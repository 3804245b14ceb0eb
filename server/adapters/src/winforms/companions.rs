//! The files that belong to a form. Their names are compared as on Windows, ignoring case.

use reglet_source::{CompanionFile, ParseContext, SourceFormat};

/// The other parts of the form's class: `Main.cs` and `Main.*.cs`, for `Main.Designer.cs`.
pub fn read_code_behind(format: &dyn SourceFormat, context: &ParseContext) -> Vec<CompanionFile> {
    let prefix = format!("{}.", get_form_stem(context)).to_lowercase();
    let own_name = context.path().and_then(|path| path.file_name()).unwrap_or_default();
    let names = context.list_sibling_names().into_iter().filter(|name| {
        let lowercase = name.to_lowercase();
        lowercase.starts_with(&prefix) && lowercase.ends_with(".cs") && own_name != name.as_str()
    });
    names.filter_map(|name| context.read_companion(format, name)).collect()
}

pub fn read_resx(format: &dyn SourceFormat, context: &ParseContext) -> Option<CompanionFile> {
    let name = format_resx_name(context);
    context.read_companion(format, &name).or_else(|| {
        let mut names = context.list_sibling_names().into_iter();
        context.read_companion(format, names.find(|other| other.eq_ignore_ascii_case(&name))?)
    })
}

pub fn format_resx_name(context: &ParseContext) -> String {
    format!("{}.resx", get_form_stem(context))
}

/// `Main`, for both `Main.Designer.cs` and `Main.cs`.
fn get_form_stem(context: &ParseContext) -> &str {
    let stem = context.path().and_then(|path| path.file_stem()?.to_str()).unwrap_or("Form");
    match stem.rsplit_once('.') {
        Some((form, suffix)) if suffix.eq_ignore_ascii_case("Designer") => form,
        _ => stem,
    }
}
