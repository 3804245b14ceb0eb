use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const FORMS: &str = r#"
    //- a.layout
    screen sign-in "Sign in" 400x200 {
      input email "E-mail" 320x40 at 40,24
      input password 320x40 at 40,80
      card help 320x48 at 40,136 {
        text 100x16 at 8,8
      }
    }

    screen other 400x200 {}"#;

#[test]
fn prints_a_diff_and_changes_nothing() {
    let sandbox = Sandbox::new(FORMS);
    let before = sandbox.read("a.layout");
    let run = sandbox.run_with(&[
        "add",
        "a.layout",
        "link more 100x16",
        "--screen",
        "Sign in",
        "--parent",
        "help",
    ]);
    let added: Vec<_> =
        run.stdout.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).collect();
    assert!(
        matches!(added[..], [line] if line.starts_with("+    link more 100x16 at ")),
        "{added:?}"
    );
    assert_eq!((run.status, sandbox.read("a.layout")), (0, before));
}

#[test]
fn after_inserts_in_reading_order_and_moves_the_rest() {
    let sandbox = Sandbox::new(FORMS);
    let arguments =
        ["add", "a.layout", "input phone", "--screen", "sign-in", "--after", "E-mail", "--write"];
    assert_eq!(sandbox.run_with(&arguments).stdout, "wrote a.layout\n");
    assert_snapshot!(sandbox.read("a.layout"), @r#"
    screen sign-in "Sign in" 400x256 {
      input email "E-mail" 320x40 at 40,24
      input phone 320x40 at 40,80
      input password 320x40 at 40,136
      card help 320x48 at 40,192 {
        text 100x16 at 8,8
      }
    }

    screen other 400x200 {}
    "#);
}

#[test]
fn bad_arguments_get_one_message_and_write_nothing() {
    let sandbox = Sandbox::new(FORMS);
    let before = sandbox.read("a.layout");
    let errors = [
        &["button"][..],
        &["button", "--screen", "sign-im"],
        &["button", "--screen", "sign-in", "--after", "nothing"],
        &["button 1x", "--screen", "sign-in"],
        &["button email", "--screen", "sign-in"],
        &["button 999x9", "--screen", "sign-in"],
    ]
    .map(|arguments| {
        let run = sandbox.run_with(&[&["add", "--write", "a.layout"], arguments].concat());
        format!("{} {}", run.status, run.stderr)
    });
    assert_snapshot!(errors.concat(), @"
    2 error: there are 2 screens: choose one with --screen (`sign-in`, `other`)
    2 error: there is no screen `sign-im`; did you mean `sign-in`?
    2 error: there is no component `nothing`; there are: `email`, `password`, `help`, `text`
    2 error: invalid component `button 1x`: expected a height, as in `120x40`
    1 error: a.layout: `sign-in` already has a component named `email`
    1 error: a.layout: no room for `button` in `sign-in`
    ");
    assert_eq!(sandbox.read("a.layout"), before);
}

#[test]
fn a_button_is_sized_like_those_in_other_containers() {
    let sandbox = Sandbox::new("");
    sandbox.write(
        "Settings.dfm",
        include_bytes!("../../server/adapters/tests/samples/dfm/Settings.dfm"),
    );
    let diff = sandbox.run_with(&["add", "Settings.dfm", "button apply"]).stdout;
    assert!(diff.contains("+    Width = 75"), "{diff}");
}
