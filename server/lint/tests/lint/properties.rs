use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reglet_layout::{Change, NodeId};
use reglet_lint::{
    Applicability, Diagnostic, Level, LintContext, Rule, apply_fixes, check, compute_fixes,
};
use reglet_source::Document;

use crate::{apply_fix, create_default_context, create_strict_context, parse};

/// Components crowded together, with names, relations, flags, children and comments.
fn generate_layout(max_count: usize) -> impl Strategy<Value = String> {
    let one_of = |choices: &'static [&'static str]| prop::sample::select(choices);
    let kind = one_of(&["button", "button", "button/primry", "buton"]);
    let tail = one_of(&[
        "",
        "",
        "",
        "",
        "",
        "",
        " overlay",
        " where over name-0",
        " where below name-1 by 8",
        " where align-left nmae-0",
        " where same-width-as name-2, right-of name-2",
        " where in top",
        " // reglet: ignore overlap",
        " // reglet: ignore off-grid, unplaced because",
        " // why",
        " {\nbutton 20x8 at 30,-4 overlay\nbutton at 0,0\n}",
    ]);
    let component = (kind, any::<bool>(), (1..120, 1..60), (-8..380, -8..120), tail);
    prop::collection::vec(component, 1..max_count).prop_map(|components| {
        let line = |(n, (kind, repeats, (w, h), (x, y), tail))| {
            let name: usize = if repeats && n % 5 == 4 { 0 } else { n };
            format!("{kind} name-{name} {w}x{h} at {x},{y}{tail}\n")
        };
        components.into_iter().enumerate().map(line).collect()
    })
}

fn list_errors(document: &Document, context: &LintContext) -> BTreeSet<(Rule, Option<NodeId>)> {
    let errors =
        check(document, context).into_iter().filter(|diagnostic| diagnostic.level == Level::Error);
    errors.map(|diagnostic| (diagnostic.rule, diagnostic.node)).collect()
}

fn create_full_context() -> LintContext<'static> {
    LintContext { hints: true, ..create_strict_context() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn overlap_agrees_with_comparing_every_pair(text in generate_layout(90)) {
        let document = parse(&create_default_context(), &text);
        let is_suppressed = |node| document.line_span(document.get_node_line(node)).of(document.text()).contains("ignore overlap");
        let children = document.screens()[0].children.iter();
        let checked: Vec<_> = children.filter(|child| !is_suppressed(child.id)).collect();
        let expected = checked.iter().filter(|b| checked.iter().any(|a| {
            a.id < b.id && !a.may_overlap(b) && a.rect().unwrap().overlaps(b.rect().unwrap())
        }));
        let found = check(&document, &create_default_context()).into_iter().filter(|f| f.rule == Rule::Overlap);
        prop_assert!(found.map(|f| f.node).eq(expected.map(|child| Some(child.id))));
    }

    #[test]
    fn each_quick_fix_parses_and_does_what_its_title_says(text in generate_layout(9)) {
        let (context, document) = (create_full_context(), parse(&create_strict_context(), &text));
        let (before, old_errors) = (check(&document, &context), list_errors(&document, &context));
        for diagnostic in &before {
            for fix in compute_fixes(&document, &context, diagnostic) {
                let edited = apply_fix(&document, &fix);
                prop_assert!(edited.errors().is_empty(), "{}", fix.title);
                let count = |all: &[Diagnostic]| {
                    all.iter().filter(|f| (f.rule, &f.message) == (diagnostic.rule, &diagnostic.message)).count()
                };
                prop_assert!(count(&check(&edited, &context)) < count(&before), "{}", fix.title);
                if let Change::SetRect(node, rect) = fix.change {
                    prop_assert_eq!(edited.find_node(node).unwrap().rect(), Some(rect));
                    prop_assert!(fix.title.ends_with(&format!("at {})", rect.position())), "{}", fix.title);
                }
                // A corrected name may bring to light that its relation is broken.
                let adds_no_error = list_errors(&edited, &context).is_subset(&old_errors);
                prop_assert!(adds_no_error || diagnostic.rule == Rule::UnknownName, "{}", fix.title);
            }
        }
    }

    #[test]
    fn fixing_settles_and_adds_no_error(text in generate_layout(14)) {
        let (context, document) = (create_full_context(), parse(&create_strict_context(), &text));
        let fix = |document| apply_fixes(document, &context, Applicability::Unsafe, |_, all| all);
        let Some(fixed) = fix(&document).map(|fixed| fixed.document) else { return Ok(()) };
        prop_assert!(fixed.errors().is_empty());
        prop_assert!(list_errors(&fixed, &context).is_subset(&list_errors(&document, &context)));
        prop_assert!(fix(&fixed).is_none());
        for remark in ["why", "because"] {
            prop_assert_eq!(fixed.text().matches(remark).count(), text.matches(remark).count());
        }
    }
}
