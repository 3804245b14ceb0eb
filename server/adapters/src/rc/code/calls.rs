//! Classifies a function by its name, so that MFC's, WTL's and a program's own wrappers count.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    /// It is shown, hidden or destroyed.
    Toggled,
    /// It is given another position, size or parent.
    Moved,
    /// It is named.
    Referenced,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    /// Has the effect on its receiver and its arguments: `ShowWindow`.
    Apply(Effect),
    /// Binds its last argument to the others: `DDX_Control`.
    BindArgument,
    /// Binds its receiver to its arguments: `SubclassDlgItem`.
    BindReceiver,
    /// Returns a handle of its receiver or its argument: `GetDlgItem`.
    Lookup,
    Other,
}

const VERBS: [(&str, Effect); 7] = [
    ("show", Effect::Toggled),
    ("hide", Effect::Toggled),
    ("setvisible", Effect::Toggled),
    ("destroy", Effect::Toggled),
    ("move", Effect::Moved),
    ("reposition", Effect::Moved),
    ("setparent", Effect::Moved),
];
/// What may follow a verb. `ShowDropDown` and `ShowError` hide no control.
const OBJECTS: [&str; 12] = [
    "window",
    "wnd",
    "dlg",
    "dialogitem",
    "item",
    "control",
    "ctrl",
    "ctl",
    "child",
    "button",
    "enable",
    "hide",
];
const LOOKUP_SUFFIXES: [&str; 6] = ["dlgitem", "getitem", "wnd", "handle", "window", "cast"];

pub fn classify_call(name: &str) -> Call {
    let name = name.replace('_', "").to_ascii_lowercase();
    let has_verb = |verb| {
        name.split_once(verb).is_some_and(|(before, after)| {
            !(verb == "move" && before.ends_with("re"))
                && (after.is_empty() || OBJECTS.iter().any(|object| after.starts_with(object)))
        })
    };
    let is_query = name.starts_with("is") || name.contains("get");
    match VERBS.into_iter().find(|&(verb, _)| has_verb(verb)) {
        Some((_, effect)) => Call::Apply(effect),
        None if name.ends_with("windowpos") && !is_query => Call::Apply(Effect::Moved),
        None if name.ends_with("visible") && name.contains("set") => Call::Apply(Effect::Toggled),
        None if name.starts_with("ddxcontrol") || name == "attachitem" => Call::BindArgument,
        None if name.starts_with("subclass") || name == "attach" => Call::BindReceiver,
        None if LOOKUP_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
            && !name.starts_with("is") =>
        {
            Call::Lookup
        }
        None => Call::Other,
    }
}
