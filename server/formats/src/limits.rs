use reglet_layout::{Component, Length, MAX_COMPONENTS, MAX_DEPTH, Screen};

use crate::error::ImportError;

/// The size of the largest file that is read.
pub const MAX_IMPORT_BYTES: u64 = 512 << 20;

pub(crate) fn check_file_size(byte_count: u64) -> Result<(), ImportError> {
    check_limit(byte_count <= MAX_IMPORT_BYTES, || {
        format!("it is larger than {} MiB", MAX_IMPORT_BYTES >> 20)
    })
}

pub(crate) fn check_decompressed_size(byte_count: u64, max_bytes: u64) -> Result<(), ImportError> {
    check_limit(byte_count <= max_bytes, || {
        format!("it decompresses to more than {} MiB", max_bytes >> 20)
    })
}

pub(crate) fn check_depth(depth: usize) -> Result<(), ImportError> {
    check_limit(depth <= MAX_DEPTH, || format!("it is nested more than {MAX_DEPTH} deep"))
}

pub(crate) fn check_component_count(count: usize) -> Result<(), ImportError> {
    if count <= MAX_COMPONENTS { Ok(()) } else { Err(ImportError::too_many_components()) }
}

/// Rejects screens that would not parse once printed.
pub(crate) fn check_screens(screens: &[Screen]) -> Result<(), ImportError> {
    screens.iter().try_for_each(|screen| check_component(screen, 0))?;
    check_component_count(screens.iter().flat_map(Screen::walk).count())
}

fn check_component(component: &Component, depth: usize) -> Result<(), ImportError> {
    check_depth(depth)?;
    let (size, position) =
        (component.size.unwrap_or_default(), component.position.unwrap_or_default());
    let lengths = [size.w, size.h, position.x, position.y];
    check_limit(lengths.iter().all(|length| length.abs() <= Length::MAX), || {
        format!("{component} has a size or position greater than {}", Length::MAX)
    })?;
    component.children.iter().try_for_each(|child| check_component(child, depth + 1))
}

fn check_limit(is_met: bool, format_cause: impl FnOnce() -> String) -> Result<(), ImportError> {
    if is_met { Ok(()) } else { Err(ImportError::LimitExceeded(format_cause())) }
}
