//! Configuration, files and their formats, libraries, baselines, and the live workspace.

mod baseline;
mod config;
mod discovery;
mod error;
mod formats;
mod init;
mod library;
mod model_cache;
mod paths;
mod project;
mod selector;
mod source_file;
mod storage;
mod suggester_factory;
mod workspace;

pub use baseline::{Baseline, BaselineComparison};
pub use config::{CONFIG_FILE, ConfigProblem, LibraryPath, Settings};
pub use discovery::{DiscoveredFile, ScanResult};
pub use error::FileError;
pub use formats::{find_native_format, is_layout, may_contain_screens, parse_text};
pub use init::write_inferred_config;
pub use library::{Libraries, LibrarySet, read_screens};
pub use model_cache::ModelCache;
pub use paths::{format_slash_path, resolve_path};
pub use project::{Project, Projects};
pub use selector::Selector;
pub use source_file::SourceFile;
pub use storage::{MAX_FILE_BYTES, Precondition, write_atomically};
pub use suggester_factory::SuggesterFactory;
pub use workspace::{Buffer, Event, OpenDocument, Symbol, Workspace, lower_thread_priority};
