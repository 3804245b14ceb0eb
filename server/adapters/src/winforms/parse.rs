//! A file and its companions, to screens.

use std::cell::OnceCell;

use reglet_source::{LineIndex, ParseContext, ParsedFile, SourceFormat, SyntaxError};

use super::code_behind::RuntimeChanges;
use super::companions::{format_resx_name, read_code_behind, read_resx};
use super::csharp::{Outline, parse_outline};
use super::edit::FormSourceMap;
use super::evaluate::evaluate_form;
use super::model::{build_screens, deduplicate_screen_names};
use super::resx::Resources;
use super::suppressions::parse_suppressions;
use crate::tree::build_parsed_file;

pub fn parse_file(
    format: &dyn SourceFormat,
    text: &str,
    line_index: &LineIndex,
    context: &ParseContext,
) -> Result<ParsedFile, SyntaxError> {
    let Outline { classes, comments } = parse_outline(text)?;
    // The `.resx` of most forms holds only images.
    let uses_resx =
        ["ApplyResources", ".Text\")", ".Size\")"].iter().any(|pattern| text.contains(pattern));
    let resx = uses_resx.then(|| read_resx(format, context)).flatten();
    let resources = match &resx {
        Some(resx) => Resources::parse(&resx.text).map_err(|cause| format!("is invalid: {cause}")),
        None => Err("cannot be read".into()),
    };
    let no_resources = Resources::default();
    let available = resources.as_ref().unwrap_or(&no_resources);
    let forms =
        Vec::from_iter(classes.into_iter().map(|class| evaluate_form(text, class, available)));
    if let (Err(cause), Some(span)) =
        (resources, forms.iter().find_map(|form| form.apply_resources))
    {
        let resx_name = format_resx_name(context);
        let message = format!("the form's geometry is in `{resx_name}`, which {cause}");
        return Err(SyntaxError { span, message });
    }

    // Only a form with an overlap or an overhang needs its hand-written code.
    let runtime_changes = OnceCell::new();
    let get_runtime_changes = || {
        runtime_changes.get_or_init(|| {
            let mut changes = RuntimeChanges::default();
            let mut start = 0;
            for body in forms.iter().map(|form| form.class.body) {
                changes.scan_code(text.get(start..body.start).unwrap_or_default());
                start = body.end;
            }
            changes.scan_code(&text[start..]);
            for file in read_code_behind(format, context) {
                changes.scan_code(&file.text);
            }
            changes
        })
    };
    let (mut screens, mut omissions) = (Vec::new(), Vec::new());
    for (index, form) in forms.iter().enumerate() {
        let (own_screens, omitted_names) = build_screens(text, form, index, &get_runtime_changes);
        screens.extend(own_screens);
        omissions
            .extend(omitted_names.into_iter().map(|name| ("controls with unknown geometry", name)));
    }
    deduplicate_screen_names(&mut screens);
    let mut suppressions = Vec::new();
    let parsed = build_parsed_file(screens, |nodes| {
        suppressions = parse_suppressions(text, line_index, &comments, &forms, &nodes);
        FormSourceMap { forms, nodes, resx }
    });
    Ok(ParsedFile { suppressions, omissions, ..parsed })
}
