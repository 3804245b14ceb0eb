//! Assigns each input its own output file. A comment in that file records the input, so the
//! assignment holds whatever the arguments of a later run are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use reglet_formats::get_file_stem;
use reglet_project::{MAX_FILE_BYTES, format_slash_path, is_layout, resolve_path};
use reglet_source::DecodedText;

const SOURCE_PREFIX: &str = "// Imported from ";

pub struct Output {
    pub path: PathBuf,
    pub source_comment: String,
}

pub struct OutputDirectory {
    path: PathBuf,
    /// The outputs that exist or are reserved, by lower-case file name, since some file systems
    /// ignore case.
    outputs: HashMap<String, Output>,
}

impl OutputDirectory {
    /// An output whose input is gone, and is not among `inputs`, belongs to no input any more.
    pub fn scan(path: &Path, inputs: &[PathBuf]) -> Self {
        let mut directory = Self { path: path.into(), outputs: HashMap::new() };
        let comments: HashSet<_> =
            inputs.iter().map(|input| directory.format_source_comment(input)).collect();
        for entry in path.read_dir().into_iter().flatten().flatten() {
            let Some(source_comment) = read_source_comment(&entry.path()) else { continue };
            let source = serde_json::from_str::<PathBuf>(&source_comment[SOURCE_PREFIX.len()..]);
            let is_gone = source.is_ok_and(|source| !path.join(source).exists());
            if !is_gone || comments.contains(&source_comment) {
                let key = entry.file_name().to_string_lossy().to_lowercase();
                directory.outputs.insert(key, Output { path: entry.path(), source_comment });
            }
        }
        directory
    }

    /// The earlier output of `input`, else the first name that no other input has. The name comes
    /// from the input's file name and not from its contents, so it cannot leave the directory.
    pub fn reserve_output(&mut self, input: &Path) -> &Output {
        let source_comment = self.format_source_comment(input);
        let stem = Some(get_file_stem(input))
            .filter(|stem| !matches!(*stem, "" | "-"))
            .unwrap_or("imported");
        let lower_stem = stem.to_lowercase();
        let is_earlier_output = |(key, output): &(&String, &Output)| {
            output.source_comment == source_comment && has_stem(key, &lower_stem)
        };
        if let Some(key) =
            self.outputs.iter().filter(is_earlier_output).map(|(key, _)| key).min().cloned()
        {
            return &self.outputs[&key];
        }
        let (mut name, mut number) = (format!("{stem}.layout"), 1);
        while self.outputs.contains_key(&name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.layout");
        }
        self.outputs
            .entry(name.to_lowercase())
            .or_insert(Output { path: self.path.join(name), source_comment })
    }

    /// The path is relative to the directory, so that both can be moved together.
    fn format_source_comment(&self, input: &Path) -> String {
        if input == Path::new("-") {
            return format!("{SOURCE_PREFIX}standard input");
        }
        let input = resolve_path(input);
        let relative = pathdiff::diff_paths(&input, resolve_path(&self.path)).unwrap_or(input);
        format!("{SOURCE_PREFIX}{}", serde_json::Value::from(format_slash_path(&relative)))
    }
}

/// Whether `name` is `STEM.layout` or `STEM-2.layout`. A renamed copy is the user's own file.
fn has_stem(name: &str, stem: &str) -> bool {
    let is_number =
        |suffix: &str| suffix.strip_prefix('-').is_some_and(|digits| digits.parse::<u32>().is_ok());
    name.strip_circumfix(stem, ".layout")
        .is_some_and(|suffix| suffix.is_empty() || is_number(suffix))
}

fn read_source_comment(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    if !is_layout(path) || !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return None;
    }
    let text = DecodedText::from_unicode(&std::fs::read(path).ok()?).text;
    text.lines().map(str::trim).rfind(|line| line.starts_with(SOURCE_PREFIX)).map(String::from)
}
