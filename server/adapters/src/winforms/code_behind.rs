//! What a form's hand-written code changes about its controls at run time.

use reglet_source::Span;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::csharp::{Token, strip_this, tokenize};

#[derive(Clone, Copy, Default)]
pub struct RuntimeChange {
    pub visibility: bool,
    pub z_order: bool,
    pub position: bool,
    pub width: bool,
    pub height: bool,
    pub text: bool,
}

/// By the name of the control. The form's is empty.
#[derive(Default)]
pub struct RuntimeChanges(FxHashMap<SmolStr, RuntimeChange>);

impl RuntimeChanges {
    pub fn get_change(&self, name: &str) -> RuntimeChange {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn scan_code(&mut self, code: &str) {
        let mut previous = [(Token::Other, Span::default()); 2];
        for (token, span) in tokenize(code).filter(|(token, _)| *token != Token::Comment) {
            match (previous, token) {
                // Code that only reads `Visible` also shows that it varies.
                (_, Token::Path) if let Some(name) = span.of(code).strip_suffix(".Visible") => {
                    self.record(strip_this(name), "Visible");
                }
                ([(Token::Path, method), (Token::OpenParenthesis, _)], Token::Path)
                    if method.of(code).ends_with("Controls.Remove") =>
                {
                    self.record(strip_this(span.of(code)), "Visible");
                }
                // After a comma is a member of an object initializer, and after a path a declaration.
                ([(Token::Comma, _), _], _) => {}
                ([(Token::Path, before), _], _) if before.of(code) != "else" => {}
                (
                    [_, (Token::Path, target)],
                    Token::Equals | Token::CompoundAssignment | Token::OpenParenthesis,
                ) => {
                    let target = strip_this(target.of(code));
                    let (name, member) = target.rsplit_once('.').unwrap_or(("", target));
                    self.record(name, member);
                }
                _ => {}
            }
            previous = [previous[1], (token, span)];
        }
    }

    /// `member` is a property that is assigned, or a method that is called.
    fn record(&mut self, name: &str, member: &str) {
        let update: fn(&mut RuntimeChange) = match member {
            "Visible" | "Show" | "Hide" => |change| change.visibility = true,
            "BringToFront" | "SendToBack" => |change| change.z_order = true,
            "Location" | "Left" | "Top" | "Bounds" | "SetBounds" | "Dock" | "Parent" => {
                |change| change.position = true
            }
            "Size" | "ClientSize" => |change| (change.width, change.height) = (true, true),
            "Text" => |change| change.text = true,
            "AutoSize" => |change| change.width = true,
            "Width" => |change| change.width = true,
            "Height" => |change| change.height = true,
            _ => return,
        };
        update(self.0.entry(name.into()).or_default());
    }
}
