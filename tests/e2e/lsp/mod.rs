//! The language server, over stdio.

mod completion;
mod connection;
mod editor;
mod lifetime;
mod native;
mod navigation;
mod preview;
mod protocol;
mod reflow;
mod soak;
mod suggestions;
mod text;
mod watching;

/// A library in which a button sits right-aligned, 13 below an input.
const LIBRARY: &str = "//- login.layout
screen login 400x300 {
  input user 200x30 at 40,40
  button/primary go 50x14 at 190,83
}
screen reset 400x300 {
  input mail 200x30 at 40,100
  button/primary go 50x14 at 190,143
}
";

/// The library, beside a screen with an input and then `line`.
fn beside_library(line: &str) -> editor::Editor {
    let screen = format!("screen main 400x300 {{\n  input code 200x30 at 40,70\n  {line}\n}}");
    editor::Editor::new(&format!("{LIBRARY}//- main.layout\n{screen}"))
}
