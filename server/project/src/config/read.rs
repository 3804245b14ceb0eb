//! Reads the TOML key by key, so that every mistake is reported and the other keys still apply.

use std::ops::Range;
use std::path::{Path, PathBuf};

use reglet_layout::{Catalogue, CatalogueEntry, Kind, Length, is_identifier};
use reglet_lint::{LayoutFont, Level, Rule};
use reglet_source::{DecodedText, find_closest_match};
use reglet_syntax::parse_size;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::patterns::Patterns;
use super::settings::{CONFIG_FILE, Config, ConfigProblem, LibraryPath, SettingsLayer};
use crate::storage::read_bytes;

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const LAYER_KEYS: [&str; 6] = ["grid", "library", "model", "components", "rules", "text"];

impl Config {
    pub fn parse(root: &Path, text: &str) -> (Self, Vec<ConfigProblem>) {
        let mut reader = ConfigReader { root, problems: Vec::new() };
        let (table, errors) = DeTable::parse_recoverable(text);
        let config = reader.read_config(table.get_ref());
        // What follows from broken TOML is noise.
        if let Some(error) = errors.first() {
            reader.problems.clear();
            reader.report(error.span().unwrap_or_default(), error.message().trim());
        }
        reader.problems.sort_by_key(|problem| problem.span);
        (config, reader.problems)
    }
}

struct ConfigReader<'a> {
    root: &'a Path,
    problems: Vec<ConfigProblem>,
}

impl ConfigReader<'_> {
    fn read_config(&mut self, table: &DeTable) -> Config {
        let parent = table.get("extend").and_then(|value| self.read_parent(value));
        let mut config =
            parent.unwrap_or_else(|| Config::from_library(LibraryPath::from_root(self.root, true)));
        let (mut top, mut overrides) = (SettingsLayer::default(), Vec::new());
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "extend" => {}
                "include" => config.include.append(self.read_patterns(value)),
                "exclude" => config.exclude.append(self.read_patterns(value)),
                "overrides" => overrides = self.read_overrides(value),
                _ => self.read_setting(
                    &mut top,
                    key,
                    value,
                    &["extend", "include", "exclude", "overrides"],
                ),
            }
        }
        match config.overrides.is_empty() {
            true => top.apply(&mut config.base),
            false => config.overrides.push((None, top)),
        }
        config.overrides.extend(overrides.into_iter().map(|(files, layer)| (Some(files), layer)));
        config
    }

    /// Only a file in a directory above can be extended, so there are no cycles.
    fn read_parent(&mut self, value: &Value) -> Option<Config> {
        let path = self.read_existing_path(value)?;
        let is_above = |root: &&Path| *root != self.root && self.root.starts_with(root);
        let root = path.parent().filter(is_above).filter(|_| path.ends_with(CONFIG_FILE));
        let root = self.expect(
            value,
            root,
            "the reglet.toml of a directory above, as in `extend = \"../reglet.toml\"`",
        )?;
        let bytes = read_bytes(&path).map_err(|error| self.report(value.span(), error.to_string()));
        let text = DecodedText::from_unicode(&bytes.ok()?).text;
        let (mut config, problems) = Config::parse(root, &text);
        if let Some(problem) = problems.first() {
            self.report(
                value.span(),
                format!("the extended file has an error: {}", problem.message),
            );
        }
        config.inherited_texts.insert(0, text);
        Some(config)
    }

    fn read_overrides(&mut self, value: &Value) -> Vec<(Patterns, SettingsLayer)> {
        let items =
            self.expect(value, value.get_ref().as_array(), "`[[overrides]]`, in double brackets");
        let read_one = |item: &Value| {
            let (mut files, mut layer) = (None, SettingsLayer::default());
            for (key, value) in self.read_entries(item) {
                match key.get_ref().as_ref() {
                    "files" => files = Some(self.read_patterns(value)),
                    _ => self.read_setting(&mut layer, key, value, &["files"]),
                }
            }
            Some((self.expect(item, files, "`files = [...]` in this override")?, layer))
        };
        items.into_iter().flatten().filter_map(read_one).collect()
    }

    fn read_setting(
        &mut self,
        layer: &mut SettingsLayer,
        key: &Key,
        value: &Value,
        other_keys: &[&str],
    ) {
        match key.get_ref().as_ref() {
            "grid" => layer.grid = self.read_positive(value, "grid = 8"),
            "text" => self.read_text_table(layer, value),
            "library" => {
                let paths = as_list(value).iter().filter_map(|item| self.read_existing_path(item));
                layer.library = Some(paths.map(LibraryPath::from_explicit).collect());
            }
            "model" => {
                layer.model = self.read_string(value).map(|path| self.root.join(path).into())
            }
            "components" => layer.components = self.read_catalogue(value),
            "rules" => {
                layer.levels =
                    self.read_entries(value).filter_map(|(k, v)| self.read_level(k, v)).collect()
            }
            _ => self.report_unknown("key", key, &[&LAYER_KEYS, other_keys].concat()),
        }
    }

    fn read_text_table(&mut self, layer: &mut SettingsLayer, table: &Value) {
        for (key, value) in self.read_entries(table) {
            match key.get_ref().as_ref() {
                "font" => layer.font = self.read_font(value),
                "size" => layer.font_size = self.read_positive(value, "size = 14"),
                _ => self.report_unknown("key", key, &["font", "size"]),
            }
        }
    }

    /// A name with a file extension or a directory is a path, and any other is a family.
    fn read_font(&mut self, value: &Value) -> Option<LayoutFont> {
        let name = self.read_string(value)?;
        if !name.contains(['.', '/', '\\']) {
            return Some(LayoutFont::from_family(name));
        }
        let path = self.read_existing_path(value)?;
        let bytes = read_bytes(&path).map_err(|error| self.report(value.span(), error.to_string()));
        self.expect(value, LayoutFont::from_bytes(bytes.ok()?), "a TrueType or OpenType font file")
    }

    fn read_positive(&mut self, value: &Value, example: &str) -> Option<Length> {
        let units = match value.get_ref() {
            DeValue::Integer(n) => i32::from_str_radix(n.as_str(), n.radix()).ok().map(f64::from),
            DeValue::Float(n) => n.as_str().parse().ok(),
            _ => None,
        };
        let length = units.and_then(Length::from_f64).filter(|&length| length > Length::ZERO);
        self.expect(value, length, &format!("a positive number, as in `{example}`"))
    }

    fn read_existing_path(&mut self, value: &Value) -> Option<PathBuf> {
        let written = self.read_string(value)?;
        let path = dunce::canonicalize(self.root.join(written.replace('\\', "/"))).ok();
        self.expect(value, path, &format!("a file or directory, but there is none at `{written}`"))
    }

    fn read_catalogue(&mut self, value: &Value) -> Catalogue {
        let read_one = |(name, table): (&Key, &Value)| {
            let mut entry = CatalogueEntry::default();
            for (key, value) in self.read_entries(table) {
                match key.get_ref().as_ref() {
                    "size" => {
                        let size = self.read_string(value).map(parse_size);
                        entry.size = size.and_then(|size| {
                            size.map_err(|cause| self.report(value.span(), cause)).ok()
                        });
                    }
                    "variants" => {
                        let read = |item: &Value| {
                            self.read_string(item)
                                .and_then(|word| self.read_kind(word, item.span()))
                        };
                        entry.variants = as_list(value).iter().filter_map(read).collect();
                    }
                    "description" => entry.description = self.read_string(value).map(String::from),
                    _ => self.report_unknown("key", key, &["size", "variants", "description"]),
                }
            }
            Some((self.read_kind(name.get_ref(), name.span())?, entry))
        };
        let table = value.get_ref().as_table();
        match table {
            Some(table) => table.iter().filter_map(read_one).collect(),
            None => {
                self.expect(value, None, "tables such as `[components.button]`").unwrap_or_default()
            }
        }
    }

    fn read_kind(&mut self, word: &str, span: Range<usize>) -> Option<Kind> {
        if !is_identifier(word) {
            self.report(span, format!("`{word}` is not one word of letters, digits, `-` and `_`"));
            return None;
        }
        Some(Kind::new(word))
    }

    fn read_level(&mut self, key: &Key, value: &Value) -> Option<(Rule, Level)> {
        let Some(rule) = Rule::from_name(key.get_ref()) else {
            self.report_unknown("rule", key, &Rule::ALL.map(Rule::name));
            return None;
        };
        let written = value.get_ref().as_str().unwrap_or_default();
        let level = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(written));
        let level = self.expect(value, level, r#""error", "warning", "hint" or "off""#)?;
        let allowed = rule != Rule::Syntax || level == Level::Error;
        self.expect(
            value,
            allowed.then_some((rule, level)),
            r#""error": `syntax` cannot be silenced"#,
        )
    }

    fn read_patterns(&mut self, value: &Value) -> Patterns {
        let patterns = Patterns::new(
            self.root,
            as_list(value).iter().filter_map(|item| self.read_string(item)),
        );
        patterns.map_err(|error| self.report(value.span(), error.to_string())).unwrap_or_default()
    }

    fn read_string<'v>(&mut self, value: &'v Value) -> Option<&'v str> {
        self.expect(value, value.get_ref().as_str(), "text in quotes")
    }

    fn read_entries<'v, 't>(
        &mut self,
        value: &'v Value<'t>,
    ) -> impl Iterator<Item = (&'v Key<'t>, &'v Value<'t>)> + use<'v, 't> {
        self.expect(value, value.get_ref().as_table(), "a table of keys").into_iter().flatten()
    }

    fn expect<T>(&mut self, value: &Value, found: Option<T>, expected: &str) -> Option<T> {
        if found.is_none() {
            self.report(value.span(), format!("expected {expected}"));
        }
        found
    }

    fn report_unknown(&mut self, what: &str, key: &Key, known: &[&str]) {
        let advice = match find_closest_match(key.get_ref(), known.iter().copied()) {
            Some(correction) => format!("did you mean `{correction}`?"),
            None => format!("expected one of `{}`", known.join("`, `")),
        };
        self.report(key.span(), format!("unknown {what} `{}`; {advice}", key.get_ref()));
    }

    fn report(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.problems.push(ConfigProblem { span: span.into(), message: message.into() });
    }
}

/// A single value stands for a list of one.
fn as_list<'v, 't>(value: &'v Value<'t>) -> &'v [Value<'t>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}
