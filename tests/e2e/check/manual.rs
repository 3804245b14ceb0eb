use std::collections::BTreeSet;

use reglet_lint::Rule;

use crate::sandbox::Sandbox;

#[test]
fn each_bad_example_breaks_its_rule_alone_and_each_good_one_passes() {
    for rule in Rule::ALL {
        let (manual, sandbox) = (rule.manual(), Sandbox::new(""));
        sandbox.write("reglet.toml", manual.settings);
        let broken_rules = |example| {
            sandbox.write(&format!("example.{}", manual.language), example);
            let run = sandbox.run("check --hints --output-format json");
            assert_ne!(run.status, 2, "{}", run.stderr);
            let diagnostics: Vec<serde_json::Value> = serde_json::from_str(&run.stdout).unwrap();
            diagnostics
                .iter()
                .map(|diagnostic| Rule::from_name(diagnostic["rule"].as_str().unwrap()))
                .collect()
        };
        let found: [BTreeSet<_>; 2] = [manual.bad, manual.good].map(broken_rules);
        assert_eq!(found, [[Some(rule)].into(), [].into()], "{}", rule.name());
    }
}

#[test]
fn the_docs_end_with_every_page() {
    let docs = include_str!("../../../docs/rules.md").replace("\r\n", "\n");
    let pages = Sandbox::new("").run("rule --all").stdout;
    assert!(docs.ends_with(&pages), "replace the pages in docs/rules.md with `reglet rule --all`");
}

#[test]
fn rule_lists_explains_and_corrects() {
    let sandbox = Sandbox::new("");
    assert_eq!(sandbox.run("rule").stdout.lines().count(), Rule::ALL.len());
    assert!(sandbox.run("rule Off-Grid").stdout.starts_with("## off-grid\n"));
    let misspelt = sandbox.run("rule overlpa");
    assert!(misspelt.status == 2 && misspelt.stderr.contains("'overlap'"));
}

#[test]
fn completions_know_flags_and_rules() {
    let script = Sandbox::new("").run("completions bash").stdout;
    assert!(script.contains("--update-baseline") && script.contains("near-miss"));
}
