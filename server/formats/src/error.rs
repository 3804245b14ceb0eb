use std::fmt::Display;
use std::io;

use reglet_layout::{MAX_COMPONENTS, naming};
use serde_json::error::Category;

use crate::bounded_list::TOO_MANY_ITEMS;

const MAX_CAUSE_CHARS: usize = 240;

/// Why a file was not imported. The message follows the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// A file of another program, such as a `package.json`, with a hint for the user.
    #[error(
        "not a Sketch, Figma, draw.io, Excalidraw, Rico, COCO or Reglet JSON file, or a native file with a screen{}",
        .0.map_or_default(|hint| format!("; {hint}"))
    )]
    Foreign(Option<&'static str>),
    #[error("{0}")]
    Invalid(String),
    #[error("not read, because {0}")]
    LimitExceeded(String),
    #[error("{}", .0.to_string().split(" (os error").next().unwrap_or_default())]
    Io(io::Error),
}

impl ImportError {
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Foreign(_))
    }

    /// Puts `cause`, which may quote any part of the file, on one line of limited length.
    pub(crate) fn from_untrusted(cause: impl Display) -> Self {
        let line = naming::create_label(&cause.to_string()).unwrap_or_default();
        Self::Invalid(naming::truncate(&line, MAX_CAUSE_CHARS).into())
    }

    pub(crate) fn truncated_json(error: &serde_json::Error) -> Self {
        Self::Invalid(format!("the JSON is truncated at line {}", error.line()))
    }

    pub(crate) fn too_many_components() -> Self {
        Self::LimitExceeded(format!("it has more than {MAX_COMPONENTS} layers or components"))
    }
}

/// Not `#[from]`, which would make an error chain print the message twice.
impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<serde_json::Error> for ImportError {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        match error.classify() {
            Category::Eof => Self::truncated_json(&error),
            _ if message.starts_with(TOO_MANY_ITEMS) => Self::too_many_components(),
            _ if message.starts_with("recursion limit") => {
                Self::LimitExceeded("its JSON is nested more than 127 deep".into())
            }
            Category::Data => Self::from_untrusted(format_args!("unexpected JSON: {message}")),
            _ => Self::from_untrusted(format_args!("invalid JSON: {message}")),
        }
    }
}
