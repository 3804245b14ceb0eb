use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const PROJECT: &str = "
    //- known/settings.layout
    screen settings 600x400 {
      title 300x32 at 24,24
      input user 320x40 at 24,80
      button save 120x40 at 224,136
    }
    //- checkout.layout
    screen checkout 800x600 {
      title 300x32 at 40,60
      input email 320x40 at 40,116
      button pay 120x40 // keep
    }
";
const REASON: &str = "16 below `email`, right-aligned with it, like `save` in settings";

#[test]
fn lists_places_with_reasons_and_sources() {
    let run = Sandbox::new(PROJECT).run("suggest checkout.layout --library known --top 2");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.status, lines.len(), lines[0]), (0, 3, "checkout.layout:4: checkout/pay"));
    assert!(
        lines[1].starts_with("  1. 120x40 at 240,172") && lines[1].contains(REASON),
        "{lines:?}"
    );
}

#[test]
fn json_has_the_documented_fields() {
    let run = Sandbox::new(PROJECT).run("suggest --top 1 --output-format json");
    let mut found: Value = serde_json::from_str(&run.stdout).unwrap();
    let first = &mut found[0]["suggestions"][0];
    assert!((0.0..=1.0).contains(&first["confidence"].take().as_f64().unwrap()));
    assert!(first["source"]["file"].take().as_str().unwrap().ends_with("settings.layout"));
    let expected = json!([{
        "file": "checkout.layout", "line": 4, "path": "checkout/pay", "type": "button",
        "suggestions": [{
            "x": 240, "y": 172, "w": 120, "h": 40, "confidence": null, "engine": "knn",
            "reason": REASON, "source": {"file": null, "line": 4, "screen": "settings"},
        }],
    }]);
    assert_eq!(found, expected);
}

#[test]
fn write_inserts_only_what_is_missing() {
    let sandbox = Sandbox::new(PROJECT);
    let before = sandbox.read("checkout.layout");
    let after = before.replace("120x40 //", "120x40 at 240,172 //");
    assert_eq!(sandbox.pipe("suggest - --write --library known", &before).stdout, after);
    let run = sandbox.run("suggest --write");
    assert!(
        run.stdout
            .starts_with("checkout.layout:4: placed checkout/pay: 120x40 at 240,172 (confidence")
    );
    assert_eq!(sandbox.read("checkout.layout"), after);
    assert_eq!(sandbox.run("check --deny-warnings").status, 0);
}

#[test]
fn write_skips_suggestions_below_the_minimum_confidence() {
    let sandbox = Sandbox::new(PROJECT);
    let before = sandbox.read("checkout.layout");
    let run = sandbox.run("suggest --write --min-confidence 1");
    assert!(run.stdout.starts_with("checkout.layout:4: skipped checkout/pay: 120x40 at 240,172"));
    assert_eq!((run.status, sandbox.read("checkout.layout")), (1, before));
    assert!(sandbox.run("suggest --write --min-confidence 50").stderr.contains("from 0 to 1"));
    assert_eq!(sandbox.run("suggest --write --min-confidence 0").status, 0);
}

#[test]
fn adding_the_next_component_needs_a_screen() {
    let sandbox = Sandbox::new(&PROJECT.replace("      button pay 120x40 // keep\n", ""));
    assert!(
        sandbox
            .run("suggest --next --screen checkout")
            .stdout
            .contains("1. button 120x40 at 240,172")
    );
    assert!(sandbox.run("suggest --next --write").stderr.contains("needs `--screen NAME`"));
    assert!(
        sandbox
            .run("suggest --next --write --screen chekout")
            .stderr
            .contains("did you mean `checkout`")
    );
    assert_eq!(sandbox.run("suggest --next --write --screen checkout").status, 0);
    assert!(sandbox.read("checkout.layout").ends_with("  button 120x40 at 240,172\n}\n"));
}

#[test]
fn says_when_there_is_no_room() {
    let run =
        Sandbox::new("").pipe("suggest -", "screen a 10x10 {\n  box 10x6 at 0,0\n  box 10x5\n}\n");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("no room for a/box"), "{}", run.stdout);
}

#[test]
fn names_a_cycle_of_relations() {
    let text = "screen s 99x99 {\n  box a 9x9 where below b\n  box b 9x9 where below a\n}\n";
    let run = Sandbox::new("").pipe("suggest -", text);
    assert_eq!(run.status, 1);
    assert_eq!(run.stdout.matches("form a cycle").count(), 2, "{}", run.stdout);
}

#[test]
fn an_error_changes_nothing() {
    let sandbox = Sandbox::new(&PROJECT.replace("at 40,60", "at 40;60"));
    let before = sandbox.read("checkout.layout");
    let run = sandbox.run("suggest");
    assert!(
        run.status == 1 && run.stderr.contains("checkout.layout:2:") && run.stdout.contains("pay")
    );
    assert_eq!(sandbox.run("suggest --write").status, 2);
    assert_eq!(sandbox.run("suggest --write --library missing").status, 2);
    assert_eq!(sandbox.read("checkout.layout"), before);
}

#[test]
fn a_screen_past_the_limit_is_refused_and_not_partly_written() {
    let sandbox = Sandbox::new("");
    let text = format!("screen s 9000x9000 {{\n{}}}\n", "  box 8x8\n".repeat(1199));
    sandbox.write("a.layout", &text);
    let run = sandbox.run("suggest --write");
    assert!(run.status == 2 && run.stderr.contains("1199 unplaced components"), "{}", run.stderr);
    assert_eq!(sandbox.read("a.layout"), text);
}
