//! `pattern-drift` and quick fixes, with a real library as their scorer.

use std::sync::atomic::AtomicBool;

use reglet_lint::{LintContext, Rule, check, compute_fixes};
use reglet_project::{Libraries, Projects, SourceFile, SuggesterFactory};
use reglet_source::Document;

fn format_form(name: &str, save_position: &str) -> String {
    format!(
        "screen {name} 400x200 {{\ninput 320x40 at 40,40\nbutton save 120x40 at {save_position}\n}}\n"
    )
}

/// Runs `test` on a form with `save` at `own`, in a project whose other forms have it at `others`.
fn with_library(own: &str, others: &[&str], test: impl FnOnce(&Document, LintContext)) {
    let directory = tempfile::tempdir().unwrap();
    let others = others.iter().enumerate().map(|(index, at)| format_form(&format!("s{index}"), at));
    std::fs::write(directory.path().join("others.layout"), others.collect::<String>()).unwrap();
    std::fs::write(directory.path().join("own.layout"), format_form("own", own)).unwrap();
    let projects = Projects::default();
    let files = projects.scan(directory.path()).files;
    let libraries = Libraries::load(&projects, &files, &[directory.path()]);
    let file = SourceFile::read(&files[1]).unwrap().unwrap();
    let scorer =
        SuggesterFactory::new(libraries.get(&file.settings), &file.settings, &file.document);
    test(&file.document, file.settings.create_lint_context(true, Some(&scorer)));
}

#[test]
fn it_counts_the_screens_links_to_one_and_has_a_fix() {
    with_library("237,96", &["240,96"; 5], |document, context| {
        let diagnostics = check(document, &context);
        let [drift] = &diagnostics[..] else { panic!("{diagnostics:?}") };
        assert_eq!(drift.rule, Rule::PatternDrift);
        assert!(
            drift.message.starts_with("`save` is 3 to the left of where 5 other screens put it, ")
        );
        assert!(drift.related[0].file.as_ref().unwrap().ends_with("others.layout"));
        let change = compute_fixes(document, &context, drift).remove(0).change;
        let fixed = document.apply(&document.compute_edits(&[change]).unwrap());
        assert_eq!(fixed.text(), format_form("own", "240,96"));

        let is_cancelled = AtomicBool::new(true);
        assert_eq!(check(document, &LintContext { cancel: Some(&is_cancelled), ..context }), []);
    });
}

#[test]
fn it_needs_other_screens_that_agree_on_a_position_nearby() {
    for others in
        [&[][..], &["237,96"; 4], &["240,96", "237,96", "240,96", "237,96"], &["40,96"; 4]]
    {
        with_library("237,96", others, |document, context| {
            assert_eq!(check(document, &context), [], "{others:?}")
        });
    }
}

#[test]
fn a_quick_fix_prefers_the_position_of_the_library_to_the_nearest() {
    with_library("236,70", &["240,96"; 3], |document, context| {
        let fix = &compute_fixes(document, &context, &check(document, &context)[0])[0];
        assert_eq!(fix.title, "Move `save` to a free position (at 240,96)");
    });
}
