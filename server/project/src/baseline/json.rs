//! The baseline's file format.

use std::collections::BTreeMap;

use reglet_layout::Length;
use reglet_lint::BaselineKey;
use serde::{Deserialize, Serialize};

use super::entries::{BaselineEntries, Container, FaultBounds};

/// Version 1 is the same, without `size` and `container`.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "Size: Deserialize<'de>"))]
struct StoredBaseline<Size> {
    version: u64,
    files: BTreeMap<String, Vec<StoredEntry<Size>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "Size: Deserialize<'de>"))]
struct StoredEntry<Size> {
    #[serde(flatten)]
    key: BaselineKey,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    size: Vec<Size>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    container: Option<Container>,
    count: usize,
}

pub fn parse_baseline(text: &str) -> Result<BTreeMap<String, BaselineEntries>, String> {
    let json: serde_json::Value =
        serde_json::from_str(text.trim_prefix('\u{feff}')).map_err(|error| error.to_string())?;
    let version = json["version"].as_u64().ok_or("it has no `version`")?;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "its version is {version}, and this Reglet reads versions 1 to {VERSION}"
        ));
    }
    let stored = StoredBaseline::<f64>::deserialize(json).map_err(|error| error.to_string())?;
    let mut files = BTreeMap::<_, BaselineEntries>::new();
    for (file, stored_entries) in stored.files {
        let entries = files.entry(file).or_default();
        for StoredEntry { key, size, container, count } in stored_entries {
            // An overhang can exceed the range of a coordinate.
            let size = size
                .into_iter()
                .map(|units| Length::from_hundredths((units * 100.0).round() as i64));
            let bounds = FaultBounds { size: size.collect(), container };
            let total = entries.entry(key).or_default().entry(bounds).or_default();
            *total = total.saturating_add(count);
        }
    }
    Ok(files)
}

pub fn format_baseline(files: BTreeMap<String, BaselineEntries>) -> String {
    let flatten = |entries: BaselineEntries| {
        let stored =
            entries.into_iter().flat_map(|(key, by_bounds)| {
                by_bounds.into_iter().map(move |(FaultBounds { size, container }, count)| {
                    StoredEntry { key: key.clone(), size, container, count }
                })
            });
        stored.collect()
    };
    let listed = files.into_iter().filter(|(_, entries)| !entries.is_empty());
    let files = listed.map(|(file, entries)| (file, flatten(entries))).collect();
    serde_json::to_string_pretty(&StoredBaseline { version: VERSION, files })
        .expect("all keys are strings")
        + "\n"
}
