//! Checks and fixes one file.

use reglet_layout::Screen;
use reglet_lint::{
    Applicability, Diagnostic, LintContext, PlacementScorer, Rule, apply_fixes, check,
};
use reglet_project::{Baseline, FileError, Libraries, SourceFile, SuggesterFactory};
use reglet_source::Document;

use super::args::Args;
use super::output::{Format, format_snippet};
use super::report::{Report, compute_stable_keys};
use crate::edits::{encode_piped_text, format_unified_diff};
use crate::inputs::{Input, Job};

/// What all the files of one `reglet check` share.
pub struct FileChecker<'a> {
    args: &'a Args,
    baseline: Option<&'a Baseline>,
    /// Loaded only for `pattern-drift`.
    libraries: Option<Libraries>,
}

impl<'a> FileChecker<'a> {
    pub fn new(args: &'a Args, baseline: Option<&'a Baseline>, job: &mut Job) -> Self {
        let needs_library = |input: &Input| {
            let settings = input.file.project.resolve_settings(&input.file.path);
            settings.create_lint_context(args.hints, None).is_enabled(Rule::PatternDrift)
        };
        let libraries = job.inputs.iter().any(needs_library).then(|| job.load_libraries(&[]));
        Self { args, baseline, libraries }
    }

    pub fn check_file(&self, input: &Input, file: &SourceFile) -> Result<Report, FileError> {
        let library = self.libraries.as_ref().map(|libraries| libraries.get(&file.settings));
        let suggesters =
            library.map(|library| SuggesterFactory::new(library, &file.settings, &file.document));
        let scorer = suggesters.as_ref().map(|suggesters| suggesters as &dyn PlacementScorer);
        let context = file.settings.create_lint_context(self.args.hints, scorer);
        let context = LintContext { text_expansion: self.args.expand_text, ..context };

        let mut report = Report::new(&input.file);
        let fixed = self.fix_file(input, file, &context, &mut report)?;
        let document = fixed.as_ref().unwrap_or(&file.document);
        let mut diagnostics = check(document, &context);
        if document.text().is_empty() {
            // With no line to point at, the path is the only way to find the component.
            for diagnostic in &mut diagnostics {
                diagnostic.message += &format!(", at {}", diagnostic.path);
                diagnostic.related.retain(|related| related.file.is_some());
            }
        }
        let needs_keys = self.args.output_format.needs_fingerprints();
        let mut keys =
            if needs_keys { compute_stable_keys(document, &diagnostics) } else { Vec::new() };
        if let Some(baseline) = self.baseline {
            let mut comparison =
                baseline.compare(&file.path, document.screens(), &context, &diagnostics);
            if self.args.update_baseline {
                comparison.accept_all();
            }
            retain_where(&mut diagnostics, &comparison.is_new);
            retain_where(&mut keys, &comparison.is_new);
            report.baselined_count = comparison.is_new.len() - diagnostics.len();
            report.comparison = Some(comparison);
        }
        report.add_diagnostics(document, diagnostics, keys);
        if self.args.output_format == Format::Text {
            let snippets =
                report.diagnostics.iter().map(|own| format_snippet(&report.name, document, own));
            report.snippets = snippets.collect();
        }
        Ok(report)
    }

    /// The fixed document, if the file has been changed to it.
    fn fix_file(
        &self,
        input: &Input,
        file: &SourceFile,
        context: &LintContext,
        report: &mut Report,
    ) -> Result<Option<Document>, FileError> {
        let is_skipped = file.is_read_only() && !(input.is_stdin && self.args.fix);
        if !(self.args.fix || self.args.diff) || is_skipped {
            return Ok(None);
        }
        report.unfixable = file.ensure_editable().err();
        let allowed =
            if self.args.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
        // What the baseline lists has been accepted as it is.
        let select_unaccepted = |screens: &[Screen], mut diagnostics: Vec<Diagnostic>| {
            if let Some(baseline) = self.baseline {
                let is_new = baseline.compare(&file.path, screens, context, &diagnostics).is_new;
                retain_where(&mut diagnostics, &is_new);
            }
            diagnostics
        };
        let is_editable = report.unfixable.is_none();
        let fixed = is_editable
            .then(|| apply_fixes(&file.document, context, allowed, select_unaccepted))
            .flatten();
        report.fix_count = fixed.as_ref().map_or(0, |fixed| fixed.fix_count);
        let fixed = fixed.map(|fixed| fixed.document);
        let edited = fixed.as_ref().unwrap_or(&file.document);
        if self.args.diff {
            report.output = Some(format_unified_diff(file, edited).into_bytes());
            return Ok(None);
        }
        let result = match input.is_stdin {
            true => encode_piped_text(file, edited).map(|bytes| report.output = Some(bytes)),
            false => fixed.as_ref().map_or(Ok(()), |fixed| file.save(fixed)),
        };
        let Err(error) = result else { return Ok(fixed) };
        // The file is unchanged, so its own diagnostics are reported.
        (report.fix_count, report.write_error) = (0, Some(error));
        if input.is_stdin {
            report.output = Some(encode_piped_text(file, &file.document)?);
        }
        Ok(None)
    }
}

fn retain_where<T>(items: &mut Vec<T>, mask: &[bool]) {
    let mut mask = mask.iter();
    items.retain(|_| mask.next() == Some(&true));
}
