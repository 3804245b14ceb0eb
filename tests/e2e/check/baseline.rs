use insta::assert_snapshot;

use crate::sandbox::{Run, Sandbox};

const OLD: &str = "input a 50x10 at 0,0\nbutton b 50x10 at 0,8\nicon 9x9 at 95,50";

fn format_screen(components: &str) -> String {
    format!("screen s 100x100 {{\n{components}\n}}\n")
}

/// A project whose baseline lists the faults of `OLD`, in two files.
fn create_project() -> Sandbox {
    let sandbox =
        Sandbox::new(&format!("//- ui/a.layout\n{0}//- b.layout\n{0}", format_screen(OLD)));
    assert_eq!(sandbox.run("check --baseline known.json --update-baseline").status, 0);
    sandbox
}

fn check_components(components: &str) -> Run {
    let sandbox = create_project();
    sandbox.write("ui/a.layout", format_screen(components));
    sandbox.run("check --baseline known.json --output-format concise")
}

#[test]
fn survives_reordering_and_reformatting() {
    let run = check_components(
        "\n\tICON at (95, 50) 9 x 9\n// why\nbutton b 50x10 at 0,8\ninput a 50x10 at 0,0",
    );
    assert_snapshot!(run.stderr, @"Checked 2 files: no findings (4 in the baseline).");
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
}

#[test]
fn hides_no_new_fault() {
    let cases = [
        format!("text earlier 9x9 at 0,12\n{OLD}"),
        format!("{OLD}\nicon 9x9 at 95,50 overlay"),
        OLD.replace("95,50", "95,70"),
        format!("{OLD}\noops!"),
    ];
    assert_snapshot!(cases.map(|case| check_components(&case).stdout).concat(), @"
    ui/a.layout:4:1: error[overlap] `b` overlaps `earlier` by 9x6 and `a` by 50x2
    ui/a.layout:5:1: error[out-of-canvas] `icon` leaves `s` by 4 at the right
    ui/a.layout:4:1: error[out-of-canvas] `icon` leaves `s` by 4 at the right
    ui/a.layout:5:5: error[syntax] expected a size, `at`, a flag, `where`, `{` or the end of the line, found `!`
    ");
}

#[test]
fn says_what_is_no_longer_needed_and_drops_it_on_update() {
    let sandbox = create_project();
    sandbox.write("ui/a.layout", format_screen(&OLD.replace("0,8", "0,10")));
    std::fs::remove_file(sandbox.path("b.layout")).unwrap();
    let run = sandbox.run("check --baseline known.json");
    assert_eq!(run.status, 0);
    assert_snapshot!(run.stderr, @"
    Checked 1 file: no findings (1 in the baseline).
    warning: known.json lists 3 faults that no longer occur; drop with --update-baseline
      b.layout: overlap on s/b (a)
      b.layout: out-of-canvas on s/icon 9x9 at 95,50 (right)
      ui/a.layout: overlap on s/b (a)
    ");
    sandbox.run("check --baseline known.json --update-baseline");
    assert_snapshot!(sandbox.read("known.json"), @r#"
    {
      "version": 2,
      "files": {
        "ui/a.layout": [
          {
            "parent": "s",
            "component": "icon 9x9 at 95,50",
            "rule": "out-of-canvas",
            "cause": "right",
            "size": [
              4
            ],
            "count": 1
          }
        ]
      }
    }
    "#);
}

#[test]
fn an_update_keeps_what_it_could_not_see() {
    let sandbox = create_project();
    let before = sandbox.read("known.json");
    let mut from_below = sandbox.command("check --baseline ../known.json --update-baseline");
    assert!(from_below.current_dir(sandbox.path("ui")).output().unwrap().status.success());
    sandbox.write("b.layout", format_screen("oops!"));
    assert_eq!(sandbox.run("check --baseline known.json --update-baseline").status, 1);
    assert_eq!(sandbox.read("known.json"), before);
}

#[test]
fn what_it_lists_is_not_fixed() {
    let sandbox = create_project();
    assert_eq!(sandbox.run("check --baseline known.json --fix --unsafe-fixes").status, 0);
    assert_eq!(sandbox.read("b.layout"), format_screen(OLD));
}

#[test]
fn another_file_is_neither_trusted_nor_overwritten() {
    let sandbox = create_project();
    assert_eq!(sandbox.run("check --baseline missing.json").status, 2);
    for text in [r#"{"name": "app"}"#, r#"{"version": 3, "files": {}}"#, "<<<<<<< HEAD"] {
        sandbox.write("other.json", text);
        assert_eq!(sandbox.run("check --baseline other.json --update-baseline").status, 2);
        assert_eq!(sandbox.read("other.json"), text);
    }
}

/// The exit status for the components `new`, against a baseline of the components `old`.
fn compare(old: &str, new: &str) -> i32 {
    let sandbox = Sandbox::new(&format!("//- a.layout\n{}", format_screen(old)));
    sandbox.run("check --baseline known.json --update-baseline");
    sandbox.write("a.layout", format_screen(new));
    sandbox.run("check --baseline known.json").status
}

#[test]
fn accepts_a_fault_only_up_to_the_size_that_it_had() {
    for (template, [smaller, listed, larger]) in [
        ("box a 10x10 at X,0", ["91", "92", "8000"]),
        ("box a 10x10 at 0,0\nbox b 10x10 at X,0", ["9", "8", "0"]),
        ("box a 10x10 at 0,0\nbox b 10x10 at 0,X where below a by 8", ["19", "20", "60"]),
        ("box a 10x10 at 0,0\nbox b Xx10 at 0,20 where same-width-as a", ["11", "12", "60"]),
    ] {
        let check = |value| compare(&template.replace('X', listed), &template.replace('X', value));
        assert_eq!([smaller, listed, larger].map(check), [0, 0, 1], "{template}");
    }
}

#[test]
fn tells_unnamed_containers_apart_and_follows_one_that_moves() {
    let card = |y, x| format!("card 50x20 at 0,{y} {{\ntext title 20x9 at {x},0\n}}\n");
    let old = card(0, 31) + &card(30, 0);
    assert_eq!(compare(&old, &(card(0, 0) + &card(30, 31))), 1);
    assert_eq!(compare(&old, &(card(30, 31) + &card(0, 0))), 1);
    assert_eq!(compare(&old, &(card(30, 0) + &card(0, 31))), 0);
    assert_eq!(compare(&old, &(card(5, 31) + &card(30, 0))), 0);
}
