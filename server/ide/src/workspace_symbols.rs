use std::path::Path;
use std::sync::Arc;

use reglet_project::{Symbol, Workspace};

/// As many as a picker shows. Typing more narrows them.
const MAX_RESULTS: usize = 200;

/// The symbols whose names hold the letters of `query` in order: screens first, then the shortest.
pub fn search_symbols(workspace: &Workspace, query: &str) -> Vec<(Arc<Path>, Symbol)> {
    let query = query.to_lowercase();
    let mut found = Vec::new();
    workspace.for_each_file(|path, symbols| {
        let matching = symbols.iter().filter(|symbol| {
            let mut letters = symbol.name.as_str().chars().flat_map(char::to_lowercase);
            query.chars().all(|expected| letters.any(|letter| letter == expected))
        });
        found.extend(matching.map(|symbol| (path.clone(), symbol.clone())));
    });
    found.sort_by_cached_key(|(path, Symbol { name, screen, line })| {
        let inexact = !name.as_str().eq_ignore_ascii_case(&query);
        (inexact, screen.is_some(), name.as_str().len(), name.clone(), *line, path.clone())
    });
    found.dedup_by(|a, b| a.1.line == b.1.line && a.0 == b.0);
    found.truncate(MAX_RESULTS);
    found
}
