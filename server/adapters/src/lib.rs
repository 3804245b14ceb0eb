//! Other tools' text files, read and edited in place: one adapter for each native format.

mod bob;
mod code;
mod dfm;
mod editing;
mod exemptions;
mod frames;
mod grafana;
mod identifiers;
mod native_format;
mod qt;
mod rc;
mod tree;
mod units;
mod winforms;
mod xml;

pub use native_format::{ExportedFile, NativeFormat};

pub static NATIVE_FORMATS: [&dyn NativeFormat; 6] =
    [&grafana::Grafana, &rc::Rc, &winforms::WinForms, &bob::Bob, &dfm::Dfm, &qt::Qt];
