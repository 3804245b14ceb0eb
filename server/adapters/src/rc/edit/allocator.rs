//! Allocates the names and values of new controls' identifiers.

use reglet_layout::Component;
use reglet_source::{Document, SourceChange, UnsupportedChange};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::header::{Header, list_definitions};
use crate::code::has_any_extension;
use crate::rc::code::SOURCE_EXTENSIONS;
use crate::rc::identifiers::{
    CONTROL_VALUES, create_identifier, find_macro_name, is_standard_identifier,
};
use crate::rc::syntax::Dialog;

const DEFAULT_HEADER_NAME: &str = "resource.h";

pub struct IdentifierAllocator {
    headers: Vec<Header>,
    defined_names: FxHashSet<SmolStr>,
    /// With the names that the script uses but no known file defines.
    known_names: FxHashSet<SmolStr>,
    /// The names given to new controls, each with the offset of its dialog.
    allocated_names: FxHashSet<(usize, SmolStr)>,
    used_values: FxHashSet<u32>,
    /// The new names that no header takes.
    undefined_names: Vec<String>,
}

impl IdentifierAllocator {
    pub fn new(document: &Document, dialogs: &[Dialog]) -> Self {
        // An included script relies on the header that its parent includes.
        document.context().read_companion(document.format(), DEFAULT_HEADER_NAME);
        let companions = document.context().list_companions().into_iter();
        let companions = companions.filter(|file| {
            Some(&*file.path) != document.context().path()
                && !has_any_extension(&file.path, SOURCE_EXTENSIONS)
        });
        let headers = Vec::from_iter(companions.map(Header::new));
        let own_definitions = list_definitions(document.text());
        let definitions = headers.iter().flat_map(|h| &h.definitions).chain(&own_definitions);
        let controls = dialogs.iter().flat_map(|dialog| &dialog.controls);
        let identifiers = controls.map(|control| &control.identifier);
        let defined_names = FxHashSet::from_iter(definitions.clone().map(|d| d.name.clone()));
        let used_names = identifiers.clone().filter_map(|identifier| identifier.spelling.clone());
        let defined_values =
            definitions.filter(|d| !d.name.starts_with("_APS_")).filter_map(|d| Some(d.number?.0));
        Self {
            known_names: defined_names.iter().cloned().chain(used_names).collect(),
            used_values: defined_values
                .chain(identifiers.filter_map(|i| Some(i.value? as u32)))
                .collect(),
            allocated_names: FxHashSet::default(),
            undefined_names: Vec::new(),
            defined_names,
            headers,
        }
    }

    /// `windows.h` does not define `IDC_STATIC`, so only a script that has it can use it.
    pub fn get_placeholder(&self) -> &'static str {
        if self.known_names.contains("IDC_STATIC") { "IDC_STATIC" } else { "-1" }
    }

    /// A name that the user spells as a macro may be shared with other dialogs, such as the
    /// translations of this one. Any other name is new to the script and its headers.
    pub fn allocate_identifier(
        &mut self,
        component: &Component,
        dialog: &Dialog,
    ) -> Result<String, UnsupportedChange> {
        let spellings = dialog.controls.iter().filter_map(|c| c.identifier.spelling.as_deref());
        let dialog_names = FxHashSet::from_iter(spellings);
        let name = create_identifier(component, "IDC", |name| {
            let is_shared =
                is_standard_identifier(name) || find_macro_name(component) == Some(name);
            !dialog_names.contains(name)
                && (is_shared || !self.known_names.contains(name))
                && self.allocated_names.insert((dialog.range.start, name.into()))
        });
        self.known_names.insert(name.as_str().into());
        if !is_standard_identifier(&name) && self.defined_names.insert(name.as_str().into()) {
            self.define_name(&name, dialog, &dialog_names)?;
        }
        Ok(name)
    }

    /// Selects the header that defines the most names of `dialog`, else Visual Studio's.
    fn define_name(
        &mut self,
        name: &str,
        dialog: &Dialog,
        dialog_names: &FxHashSet<&str>,
    ) -> Result<(), UnsupportedChange> {
        let rank_header = |header: &Header| {
            let is_used = |name: &SmolStr| {
                dialog_names.contains(&**name) && name != "IDC_STATIC"
                    || dialog.identifier.spelling.as_ref() == Some(name)
            };
            (
                header.definitions.iter().filter(|d| is_used(&d.name)).count(),
                header.find_counter().is_some(),
            )
        };
        let ranked = self.headers.iter_mut().map(|header| (rank_header(header), header));
        let best =
            ranked.filter(|(rank, _)| *rank > (0, false)).rev().max_by_key(|(rank, _)| *rank);
        let Some((_, header)) = best else {
            self.undefined_names.push(name.into());
            return Ok(());
        };
        let own_values = header.definitions.iter().filter(|d| dialog_names.contains(&*d.name));
        let own_values = own_values
            .filter_map(|d| d.number?.0.checked_add(1))
            .filter(|value| *value < CONTROL_VALUES.end);
        let first_value = header
            .additions
            .last()
            .map(|addition| addition.1)
            .or(header.find_counter().map(|(value, _)| value))
            .or(own_values.max());
        // Lower values may be the standard buttons', such as `IDOK`.
        let first_value = first_value.filter(|&value| value >= 100).unwrap_or(CONTROL_VALUES.start);
        let value = (first_value..CONTROL_VALUES.end).find(|&value| self.used_values.insert(value));
        let message = || {
            format!("no control identifier is free from {first_value} to {}", CONTROL_VALUES.end)
        };
        header.additions.push((name.into(), value.ok_or_else(|| UnsupportedChange(message()))?));
        Ok(())
    }

    pub fn write_definitions(&self, change: &mut SourceChange) {
        self.headers.iter().for_each(|header| header.write_additions(change));
        change.notes.extend(self.undefined_names.iter().map(|name| {
            format!("define `{name}` with an unused value: no header with this dialog's identifiers was found")
        }));
    }
}
