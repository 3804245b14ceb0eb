//! Each handler converts, calls a feature of `reglet_ide`, and converts back.

pub(crate) mod assist;
pub(crate) mod bulk;
mod capabilities;
pub(crate) mod commands;
mod error;
mod lifecycle;
pub(crate) mod navigate;
pub(crate) mod structure;
