use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A temporary directory to run `reglet` in.
pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Each line `//- path` in `fixture` starts a file. The first one's indentation is dropped.
    pub fn new(fixture: &str) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        let indent = fixture.lines().find_map(|line| line.find("//- ")).unwrap_or(0);
        for file in fixture.trim_end().split("//- ").skip(1) {
            let (name, body) = file.split_once('\n').unwrap_or((file, ""));
            let lines = body.trim_end().lines().map(|line| line.get(indent..).unwrap_or(""));
            sandbox.write(name, lines.flat_map(|line| [line, "\n"]).collect::<String>());
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `reglet` with these blank-separated arguments, and every stream piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reglet"));
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// For arguments that contain spaces.
    pub fn run_with(&self, arguments: &[&str]) -> Run {
        Self::execute(self.command("").args(arguments), "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        Self::execute(&mut self.command(arguments), input)
    }

    fn execute(command: &mut Command, input: &str) -> Run {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
