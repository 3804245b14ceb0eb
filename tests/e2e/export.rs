use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const SHOP: &str = r#"
    //- screens/shop.layout
    screen home 400x300 {
      input email "Email" 320x40 at 40,40
      button/primary pay "Pay" 120x40 at 240,72
      button cancel 120x40 where below email by 16, align-left email
    }
    screen Home 24x8 {
      graph 12x8 at 0,0
    }
"#;

/// The status, and all that was printed.
fn check(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("export {arguments}"));
    format!("{}\n{}{}", run.status, run.stdout, run.stderr)
}

#[test]
fn writes_a_file_for_each_screen_and_overwrites_only_when_told() {
    let sandbox = Sandbox::new(SHOP);
    assert_snapshot!(check(&sandbox, "--out out"), @"
    0
    wrote out/screens/shop.layout/home.svg
    wrote out/screens/shop.layout/Home.2.svg
    warning: screens/shop.layout:4: `cancel` is unplaced, and not drawn
    ");
    sandbox.write("out/screens/shop.layout/home.svg", "mine");
    assert_snapshot!(check(&sandbox, "--out out"), @"
    2
    error: out/screens/shop.layout/home.svg exists, so nothing was written; use --force to overwrite
    ");
    assert_eq!(sandbox.read("out/screens/shop.layout/home.svg"), "mine");
    assert_eq!(sandbox.run("export --out out --force").status, 0);
    assert!(sandbox.read("out/screens/shop.layout/home.svg").contains(">Pay</text>"));
}

#[test]
fn a_png_has_the_size_of_its_screen() {
    let sandbox = Sandbox::new(SHOP);
    sandbox.run("export --to png --screen home --scale 0.5 --out out");
    let png = std::fs::read(sandbox.path("out/screens/shop.layout/home.png")).unwrap();
    assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[0, 0, 0, 200, 0, 0, 0, 150][..]));
}

#[test]
fn draws_diagnostics_and_suggestions_on_request() {
    let sandbox = Sandbox::new(SHOP);
    let find_notes = |options: &str| {
        let svg = sandbox.run(&format!("export {options}")).stdout;
        ["Line 3: `pay` overlaps `email`", "`cancel` 120x40 at 40,96"]
            .map(|note| svg.contains(note))
    };
    assert_eq!(find_notes("--screen home"), [false, false]);
    assert_eq!(find_notes("--screen home --findings"), [true, false]);
    assert_eq!(find_notes("--screen home --findings --suggestions"), [true, true]);
    assert_eq!(find_notes("--screen Home --findings --suggestions"), [false, false]);
}

#[test]
fn json_imports_as_the_same_layout() {
    let sandbox = Sandbox::new(SHOP);
    sandbox.write("shop.json", sandbox.run("export --to json").stdout);
    let original = sandbox.pipe("fmt -", &sandbox.read("screens/shop.layout")).stdout;
    assert_eq!(sandbox.run("import shop.json").stdout, original);
}

#[test]
fn reports_why_it_cannot_export() {
    let sandbox = Sandbox::new(SHOP);
    sandbox.write("broken.layout", "screen a 10x10 {\n  button 12x\n}\n");
    sandbox.write("vast.layout", "screen a 100000x100000\n");
    let runs = [
        "screens",
        "screens --screen away",
        "screens --to html --findings",
        "screens --screen Home --out .",
        "broken.layout --out out",
        "vast.layout --to png --out out",
    ];
    assert_snapshot!(runs.map(|arguments| check(&sandbox, arguments)).concat(), @"
    2
    error: there are 2 screens: choose one with --screen, or give --out
    2
    error: there is no screen `away`; there are: `home`, `Home`
    2
    error: only SVG and PNG show findings and suggestions
    2
    error: ./screens/shop.layout: is a file; give --out a directory of its own
    2
    error: broken.layout: not exported, because of line 2: expected a height, as in `120x40`
    2
    error: vast.layout: `a`: 100000x100000 pixels is over the limit of 100 million; use a smaller --scale, or SVG
    ");
    assert!(!sandbox.path("out").exists());
}
