//! The live preview: one page, the session behind it, and its loopback server.
//!
//! The text is the single source of truth. The page draws the frames that it is sent and reports gestures; a
//! session turns each gesture into a text edit, hands that to its [`Host`], and draws the result.

mod disk;
mod file_list;
mod frame;
mod history;
mod host;
mod http;
mod message;
mod page;
mod polling;
mod previews;
mod recovery;
mod session;
mod shared;
mod snapping;
mod trial;

pub use disk::Disk;
pub use host::{FileChoice, Host};
pub use http::serve;
pub use message::Message;
pub use page::Page;
pub use previews::Previews;
pub use shared::CursorLocation;
