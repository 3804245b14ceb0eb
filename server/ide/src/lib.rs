//! Each editor feature, as a plain function over byte offsets.
//!
//! Features that take a `LayoutDocument` exist only for `.layout` files: a native file has its own
//! language server for them.

mod addition;
mod annotations;
mod code_actions;
mod completion;
mod cursor;
mod formatting;
mod hover;
mod inlay_hints;
mod inline_completion;
mod markdown;
mod outline;
mod prediction;
mod references;
mod reflow;
mod rewrite;
mod semantic_tokens;
mod workspace_symbols;

pub use addition::{InsertionPoint, plan_addition};
pub use annotations::create_annotations;
pub use code_actions::{ActionEffect, ActionKind, CodeAction, compute_code_actions};
pub use completion::{Completion, CompletionKind, compute_completions};
pub use cursor::CursorTarget;
pub use formatting::compute_format_edits;
pub use hover::compute_hover;
pub use inlay_hints::{HintOptions, InlayHint, compute_inlay_hints};
pub use inline_completion::compute_inline_completion;
pub use markdown::{LinkFormatter, format_confidence};
pub use outline::{FoldingRange, OutlineItem, compute_folding_ranges, compute_outline};
pub use references::{Occurrences, compute_rename_edits, find_occurrences};
pub use rewrite::Rewrite;
pub use semantic_tokens::{TokenKind, iter_semantic_tokens};
pub use workspace_symbols::search_symbols;
