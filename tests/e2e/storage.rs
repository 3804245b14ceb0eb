//! Rewriting a file loses nothing, whatever goes wrong.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::sandbox::Sandbox;

const MESSY: &str = "screen  a 1x1\n";
const CLEAN: &str = "screen a 1x1\n";

fn create_sandbox(contents: impl AsRef<[u8]>, mode: u32) -> Sandbox {
    let sandbox = Sandbox::new("");
    sandbox.write("a.layout", contents);
    fs::set_permissions(sandbox.path("a.layout"), Permissions::from_mode(mode)).unwrap();
    sandbox
}

#[test]
fn permissions_encoding_and_line_endings_are_kept() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    };
    let sandbox = create_sandbox(utf16(MESSY), 0o640);
    assert_eq!(sandbox.run("fmt").status, 0);
    assert_eq!(fs::read(sandbox.path("a.layout")).unwrap(), utf16(CLEAN));
    assert_eq!(fs::metadata(sandbox.path("a.layout")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_read_only_file_is_refused() {
    let sandbox = create_sandbox(MESSY, 0o444);
    let run = sandbox.run("fmt");
    assert_eq!((run.status, run.stderr.as_str()), (2, "error: a.layout: the file is read-only\n"));
    assert_eq!(sandbox.read("a.layout"), MESSY);
}

#[test]
fn a_file_that_cannot_be_fixed_still_has_its_diagnostics_reported() {
    let text = "screen a 99x99 {\n  box 9x9 at 0,0\n  box 9x9 at 4,0\n}\n";
    let run = create_sandbox(text, 0o444).run("check --fix --unsafe-fixes");
    assert!(run.status == 2 && run.stdout.contains("[overlap]"), "{}", run.stdout);
}

#[test]
fn a_symlink_stays_one_and_its_target_is_read_once() {
    let sandbox = create_sandbox(MESSY, 0o644);
    sandbox.write("inner/b.layout", CLEAN);
    symlink("../a.layout", sandbox.path("inner/link.layout")).unwrap();
    assert_eq!(sandbox.run("fmt --check").stdout, "would format a.layout\n");
    assert_eq!(sandbox.run("fmt inner").stdout, "formatted inner/link.layout\n");
    assert!(sandbox.path("inner/link.layout").is_symlink() && sandbox.read("a.layout") == CLEAN);
}

#[test]
fn a_link_that_is_not_followed_is_named() {
    let sandbox = Sandbox::new("//- inner/a.layout\n//- outer/b.layout");
    symlink("../outer", sandbox.path("inner/more")).unwrap();
    assert!(sandbox.run("check inner").stderr.starts_with("warning: inner/more: skipped"));
    symlink("missing", sandbox.path("inner/dangling.layout")).unwrap();
    let run = sandbox.run("check inner");
    assert!(
        run.status == 0 && run.stderr.contains("inner/dangling.layout: skipped"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_second_hard_link_gets_the_new_text() {
    let sandbox = create_sandbox(MESSY, 0o644);
    fs::hard_link(sandbox.path("a.layout"), sandbox.path("copy.txt")).unwrap();
    fs::hard_link(sandbox.path("a.layout"), sandbox.path("b.layout")).unwrap();
    assert_eq!(sandbox.run("fmt").status, 0);
    assert_eq!(sandbox.read("copy.txt"), CLEAN);
}

#[test]
fn no_command_prints_the_control_characters_of_a_file_name() {
    let sandbox = Sandbox::new("");
    let text = "screen  s 400x300 {\n  a 9x9 at 0,0\n  a 9x9 at 3,3\n  b 9x9\n}\n";
    for command in [
        "check",
        "check --diff --unsafe-fixes",
        "fmt --check",
        "fmt",
        "suggest",
        "suggest --write",
        "arrange",
        "arrange --write",
        "tidy --write",
        "export --out out",
        "export --to json --out out",
        "init",
    ] {
        sandbox.write("a\x1b[2J\n::error::x.layout", text);
        sandbox.write("::error::y.layout", text);
        sandbox.write("b\x1b[2J\n::error::x.layout", "oops!");
        let run = sandbox.run(command);
        let output = run.stdout + &run.stderr;
        assert!(output.contains("x.layout"), "{command}: {output}");
        assert!(
            !output.contains('\x1b') && output.lines().all(|line| !line.starts_with("::")),
            "{command}: {output}"
        );
    }
}

/// A limit on file size fails the write, as a full disk does, or with its signal kills the writer.
#[test]
fn a_write_that_fails_or_is_killed_halfway_leaves_the_file_whole() {
    let text = format!("{MESSY}{}", "// a long file\n".repeat(1000));
    for (on_signal, status) in [("trap '' XFSZ", Some(2)), (":", None)] {
        let sandbox = create_sandbox(&text, 0o644);
        let script = format!("{on_signal}; ulimit -c 0; ulimit -f 4; exec \"$0\" fmt");
        let mut shell = Command::new("sh");
        let run =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_reglet")]).current_dir(sandbox.path(""));
        assert_eq!(run.output().unwrap().status.code(), status);
        assert_eq!(sandbox.read("a.layout"), text);
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_work_nor_the_status() {
    let sandbox = create_sandbox(MESSY, 0o644);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = sandbox.command("fmt").stdout(writer).output().unwrap();
    assert_eq!((run.status.code(), run.stderr.len()), (Some(0), 0));
    assert_eq!(sandbox.read("a.layout"), CLEAN);
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let sandbox = create_sandbox("", 0o644);
    let file = fs::File::options().write(true).open(sandbox.path("a.layout")).unwrap();
    file.set_len(reglet_project::MAX_FILE_BYTES + 1).unwrap();
    assert!(sandbox.run("check").stderr.contains("a.layout: larger than 64 MiB"));
}
