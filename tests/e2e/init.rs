use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const SCREENS: &str = "
    //- a.layout
    screen a 400x400 {
      Button/primary 120x40 at 16,16
      button/danger 120x40 at 16,72
      button 80x40 at 152,72
      café 10x10 at 24,128
      icon 8x8 at 16,200
      icon 8x8 at 32,200
      icon at 32,200
    }";

#[test]
fn finds_the_grid_and_catalogue_and_changes_no_diagnostic() {
    let sandbox = Sandbox::new(SCREENS);
    let before = sandbox.run("check").stdout;
    assert_snapshot!(sandbox.run("init").stderr + &sandbox.read("reglet.toml"), @r#"
    Wrote reglet.toml: 3 types and a grid of 8, from 1 screen.
    # Positions off this grid are reported, and suggestions keep to it.
    grid = 8

    # Files to leave out, on top of .gitignore.
    # exclude = ["drafts/**"]

    # The catalogue. Other types and variants are reported, and `size` is the default size.
    [components.button]
    size = "120x40"
    variants = ["danger", "primary"]

    [components."café"]

    [components.icon]
    "#);
    assert_eq!(sandbox.run("check").stdout, before);
}

#[test]
fn starts_an_empty_project_that_allows_anything() {
    let sandbox = Sandbox::new("");
    assert_eq!(sandbox.run("init").status, 0);
    let run = sandbox.pipe("check --deny-warnings -", "screen s 9x9 {\nanything 1x1 at 3,3\n}");
    assert_eq!(run.status, 0);
}

#[test]
fn updates_only_when_forced_and_keeps_sizes_that_are_relied_on() {
    let sandbox = Sandbox::new(SCREENS);
    let old = "[components.icon]\nsize = \"4x4\"\n";
    sandbox.write("reglet.toml", old);
    assert_eq!((sandbox.run("init").status, sandbox.read("reglet.toml").as_str()), (2, old));
    assert_eq!(sandbox.run("init --force").status, 0);
    let new = sandbox.read("reglet.toml");
    assert!(new.contains("grid = 8") && new.contains(old), "{new}");
}

#[test]
fn an_update_keeps_the_settings_that_are_not_inferred() {
    let sandbox = Sandbox::new(SCREENS);
    let settings = "# Ours.\ninclude = [\"*.json\"]\n";
    let tables = "\n[components.button]\ndescription = \"Acts.\"\n";
    let rules = "\n[rules]\nunplaced = \"error\"\n";
    sandbox.write("reglet.toml", [settings, tables, rules].concat());
    assert_eq!(sandbox.run("init --force").status, 0);
    let new = sandbox.read("reglet.toml");
    assert!(
        [settings, tables, rules, "\"primary\""].iter().all(|part| new.contains(part)),
        "{new}"
    );

    sandbox.write("reglet.toml", "include = [");
    assert_eq!(sandbox.run("init --force").status, 2);
    assert_eq!(sandbox.read("reglet.toml"), "include = [");
}

#[test]
fn the_settings_of_an_enclosing_project_still_apply() {
    let sandbox = Sandbox::new(
        r#"
        //- reglet.toml
        grid = 8
        exclude = ["inner/draft.layout"]
        components.icon = {}
        [[overrides]]
        files = ["inner/**"]
        rules = { unplaced = "error" }
        //- inner/draft.layout
        oops!
        //- inner/a.layout
        screen a 99x99 {
          icon 8x8
          button 8x8 at 1,1
        }"#,
    );
    let before = sandbox.run("check --output-format concise");
    assert_eq!((before.status, before.stdout.lines().count()), (1, 3));
    let summary = sandbox.run("init inner").stderr;
    assert!(summary.contains("the inherited catalogue and the inherited grid"), "{summary}");
    assert!(sandbox.read("inner/reglet.toml").starts_with("extend = \"../reglet.toml\"\n"));
    assert_eq!(sandbox.run("check --output-format concise").stdout, before.stdout);
}

#[test]
fn an_error_in_the_extended_file_prevents_the_write() {
    let sandbox = Sandbox::new("//- reglet.toml\ngrid = -1\n//- inner/a.layout");
    assert_eq!(sandbox.run("init inner").status, 2);
    assert!(!sandbox.path("inner/reglet.toml").exists());
}

#[test]
fn the_grid_must_hold_native_screens_too() {
    let sandbox = Sandbox::new(SCREENS);
    let widget = r#"<widget type="label"><x>3</x><y>7</y></widget>"#;
    sandbox.write("pump.bob", format!(r#"<display version="2.0.0">{widget}</display>"#));
    let summary = sandbox.run("init").stderr;
    assert!(summary.contains("3 types and no grid, from 2 screens"), "{summary}");
}
