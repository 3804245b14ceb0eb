//! `reglet.toml`.

mod patterns;
mod read;
mod settings;

pub(crate) use settings::Config;
pub use settings::{CONFIG_FILE, ConfigProblem, LibraryPath, Settings};
