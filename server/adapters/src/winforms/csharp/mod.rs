//! As much of C# as designer code needs: tokens, statements, fields and literals.

mod lexer;
mod literal;
mod method;
mod outline;

pub use lexer::{Token, split_list, strip_this, tokenize};
pub use literal::{format_string, parse_string};
pub use method::{Statement, StatementKind};
pub use outline::{Class, Field, Outline, parse_outline};
