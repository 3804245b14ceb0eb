//! The open buffers and live libraries behind the language server and the preview.

mod buffer;
mod companions;
mod disk_sync;
mod events;
mod indexer;
mod library_index;
mod snapshot;
mod state;
mod suggestions;
mod symbol;
mod watcher;

pub use buffer::{Buffer, OpenDocument};
pub use events::Event;
pub use indexer::lower_thread_priority;
pub use state::Workspace;
pub use symbol::Symbol;
