//! The manual's examples and links hold.

use std::path::{Path, PathBuf};

use reglet_project::Project;
use reglet_syntax::{LayoutDocument, parse};

use crate::sandbox::Sandbox;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read_pages() -> Vec<(PathBuf, String)> {
    let docs = ["docs", "docs/formats"]
        .into_iter()
        .flat_map(|name| Path::new(ROOT).join(name).read_dir().unwrap())
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn iter_code_blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn layouts_are_well_formed() {
    // The page of rules shows mistakes on purpose, and the rules' own tests run those.
    for (path, page) in read_pages().iter().filter(|(path, _)| !path.ends_with("rules.md")) {
        for example in iter_code_blocks(page, "layout") {
            // In a list item, an example is indented like its closing fence.
            let indent = example.rsplit('\n').next().unwrap();
            let example = format!("\n{example}").replace(&format!("\n{indent}"), "\n").split_off(1);
            let formatted = LayoutDocument::new(&parse(&example)).unwrap().format_text();
            assert_eq!(formatted, Some(example), "{path:?}");
        }
    }
}

#[test]
fn the_example_configuration_is_valid() {
    let sandbox = Sandbox::new("//- screens/a.layout\n//- dashboards/a.layout");
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/configuration.md")).unwrap();
    let example = iter_code_blocks(&page, "toml").next().unwrap();
    assert_eq!(Project::from_config_text(&sandbox.path(""), example.into()).problems, []);
}

#[test]
fn every_link_target_exists() {
    for (path, page) in read_pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name("").join(target).exists(), "{path:?} links to {target}");
        }
    }
}

#[test]
fn the_readme_shows_what_its_commands_print() {
    let readme = std::fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let mut blocks = iter_code_blocks(&readme, "text");
    for command in ["suggest examples/dashboards", "check examples/dialogs"] {
        let printed = Sandbox::new("").command(command).current_dir(ROOT).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap().replace('\\', "/");
        assert!(printed.starts_with(blocks.next().unwrap()), "{command}: {printed}");
    }
}
