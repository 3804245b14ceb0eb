use crate::sandbox::Sandbox;

const UNPLACED: &str = "
    //- a.layout
    // Sign in.
    screen login 640x480 {
      title \"Welcome\" // the page's heading
      input email 320x40
      button/primary go where below email by 24, align-right email
    }
    screen done 640x480 {
      text
    }";

#[test]
fn prints_the_new_text_and_writes_only_with_the_flag() {
    let sandbox = Sandbox::new(UNPLACED);
    let (before, printed) = (sandbox.read("a.layout"), sandbox.run("arrange a.layout"));
    assert_eq!((printed.status, sandbox.read("a.layout")), (0, before));
    assert_eq!(sandbox.run("arrange --write").stdout, "arranged a.layout\n");
    assert_eq!(sandbox.read("a.layout"), printed.stdout);
    assert!(printed.stdout.starts_with("// Sign in.") && printed.stdout.contains(" // the page's"));
    assert_eq!(sandbox.run("check --deny-warnings").status, 0);
}

#[test]
fn a_conflict_is_named_and_the_other_screens_are_arranged() {
    let sandbox = Sandbox::new(&UNPLACED.replace("320x40", "320x40 where below go"));
    let run = sandbox.run("arrange --write");
    assert_eq!(run.status, 1);
    assert_eq!(
        run.stderr,
        "error: a.layout:4: cannot satisfy `email below go` and `go below email by 24` together in `login`\n"
    );
    assert_eq!(sandbox.read("a.layout").matches(" at ").count(), 1);
}

#[test]
fn adding_components_to_a_file_needs_a_screen_that_exists() {
    let sandbox = Sandbox::new(UNPLACED);
    let runs =
        ["", "--screen dome"].map(|rest| sandbox.run(&format!("arrange --more --write {rest}")));
    assert!(runs.iter().all(|run| run.status == 2));
    assert!(runs[0].stderr.contains("needs `--screen NAME`"));
    assert!(runs[1].stderr.contains("did you mean `done`?"));
}

#[test]
fn tidy_keeps_line_endings_and_suppressed_components() {
    let sandbox = Sandbox::new("//- reglet.toml\ngrid = 8");
    let create_text = |x| {
        format!(
            "screen a 640x480 {{\r\n  image 80x80 at {x},32\r\n  icon 8x8 at 203,9 // reglet: ignore off-grid\r\n}}\r\n"
        )
    };
    assert_eq!(sandbox.pipe("tidy -", &create_text(33)).stdout, create_text(32));
}

#[test]
fn tidy_applies_the_hints_of_check_once() {
    let create_text = |x| {
        let rows = [(40, 40), (40, 100), (x, 160), (40, 220), (40, 280), (40, 340)];
        let rows = rows.map(|(x, y)| format!("  input 300x40 at {x},{y}\n"));
        format!("screen a 800x600 {{\n{}}}\n", rows.concat())
    };
    let sandbox = Sandbox::new("//- reglet.toml\n");
    for x in [42, 40] {
        let run = sandbox.pipe("tidy -", &create_text(x));
        assert_eq!((run.status, run.stdout), (0, create_text(40)));
    }
}

#[test]
fn tidy_reports_an_overlap_that_only_resizing_would_fix() {
    let text =
        "screen s 1280x800 {\n  navbar header 1280x80 at 0,0\n  sidebar nav 240x736 at 0,64\n}\n";
    let sandbox = Sandbox::new("//- reglet.toml\n");
    sandbox.write("a.layout", text);
    let run = sandbox.run("tidy --write");
    assert_eq!((run.status, sandbox.read("a.layout").as_str()), (1, text));
    assert_eq!(
        run.stderr,
        "error: a.layout:3: `nav` overlaps `header`, and neither has a free position nearby\n"
    );
}

#[cfg(unix)]
#[test]
fn more_gives_one_result_for_a_file_a_symlink_and_standard_input() {
    let text = "screen s 400x300 {
  input email 320x40 at 41,40
  input pw 320x40 at 40,96
  text a 100x20 at 40,150
  text b 100x20 at 42,168
  button go
}
";
    let sandbox = Sandbox::new("//- reglet.toml\n");
    let from_stdin = sandbox.pipe("arrange --more -", text).stdout;
    assert!(from_stdin.contains("button go 120x40 at"), "{from_stdin}");
    sandbox.write("a.layout", text);
    std::os::unix::fs::symlink(sandbox.path("a.layout"), sandbox.path("link.layout")).unwrap();
    for name in ["a.layout", "link.layout"] {
        assert_eq!(sandbox.run(&format!("arrange --more {name}")).stdout, from_stdin, "{name}");
    }
}
