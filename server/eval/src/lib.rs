//! Measures suggestions and generated layouts.

pub mod gui_completion;
pub mod placement;
pub mod synthetic;
pub mod tasks;
