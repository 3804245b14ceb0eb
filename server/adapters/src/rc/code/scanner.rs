//! Follows control identifiers through one file's variables, members and tables, to the calls
//! that hide or move them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Call, Effect, classify_call};
use crate::code::tokenize;

/// Bounds on one expression, which keep a scan linear.
const MAX_OPERAND_TOKENS: usize = 1024;
const MAX_BOUND_CONTROLS: usize = 128;
const MAX_RECEIVER_LINKS: usize = 8;

pub type Effects<'a> = FxHashSet<(&'a str, Effect)>;

#[derive(Default)]
struct Binding<'a> {
    controls: Vec<&'a str>,
    /// Assignments with no read between them are branches, and add up.
    is_read: bool,
}

struct Scanner<'a, 't, T> {
    tokens: &'t [&'t str],
    /// For each bracket, the index of the matching one. For another token, its own.
    partners: Vec<usize>,
    identifiers: &'t FxHashMap<&'a str, T>,
    bindings: FxHashMap<&'t str, Binding<'a>>,
    effects: Effects<'a>,
}

/// The effects of `text` on the keys of `identifiers`.
pub fn scan_effects<'a, T>(text: &str, identifiers: &FxHashMap<&'a str, T>) -> Effects<'a> {
    let tokens = Vec::from_iter(tokenize(text, true).map(|token| token.of(text)));
    let (partners, (bindings, effects)) = (match_brackets(&tokens), Default::default());
    let mut scanner = Scanner { tokens: &tokens, partners, identifiers, bindings, effects };
    // A member may be used above the function that binds it.
    for _ in 0..2 {
        (1..tokens.len()).for_each(|index| scanner.visit_token(index));
    }
    scanner.effects
}

fn match_brackets(tokens: &[&str]) -> Vec<usize> {
    let (mut partners, mut stack) = (Vec::from_iter(0..tokens.len()), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        if matches!(token, "(" | "[" | "{") {
            stack.push(index);
        } else if matches!(token, ")" | "]" | "}")
            && let Some(opening) = stack.pop()
        {
            partners.swap(opening, index);
        }
    }
    partners
}

impl<'a, 't, T> Scanner<'a, 't, T> {
    fn visit_token(&mut self, index: usize) {
        let (before, after) = self.tokens.split_at(index);
        match (before, after) {
            ([.., "=" | "!" | "<" | ">"], ["=", ..]) | (_, ["=", "=", ..]) => {}
            (_, ["=", ..]) | ([.., "]"], ["{", ..]) => {
                self.bind_variable(index - 1, self.list_operands(index + 1, after[0] == "{"));
            }
            // A range-based loop.
            ([.., last], [":", next, ..])
                if ![*last, *next].contains(&":")
                    && before.iter().rev().take(8).any(|&token| token == "for") =>
            {
                self.bind_variable(index - 1, self.list_operands(index + 1, false));
            }
            (_, ["(", ..]) => self.visit_call(index),
            (_, [word, rest @ ..]) => {
                if let Some((name, _)) = self.identifiers.get_key_value(*word) {
                    self.effects.insert((name, Effect::Referenced));
                } else if let Some(binding) = self.bindings.get_mut(word) {
                    binding.is_read |= rest.first() != Some(&"=");
                }
            }
            (_, []) => {}
        }
    }

    /// `opening` is the index of the call's parenthesis.
    fn visit_call(&mut self, opening: usize) {
        let call = classify_call(self.tokens[opening - 1]);
        if matches!(call, Call::Lookup | Call::Other) {
            return;
        }
        let mut controls = self.list_operands(opening + 1, true);
        match (call, self.find_receiver_end(opening - 1)) {
            (Call::Apply(effect), receiver_end) => {
                controls
                    .extend(receiver_end.map(|end| self.list_receivers(end)).unwrap_or_default());
                self.effects.extend(controls.into_iter().map(|name| (name, effect)));
            }
            (Call::BindArgument, _) => {
                // The member itself may be bound in another class of the file.
                let arguments = self.tokens[opening..].iter().take_while(|&&token| token != ")");
                let arguments = Vec::from_iter(arguments.take(16));
                controls.retain(|name| arguments.contains(&name));
                self.bind_variable(self.partners[opening] - 1, controls);
            }
            (_, Some(end)) => self.bind_variable(end, controls),
            (_, None) => {}
        }
    }

    /// `end` is the index of the variable, or of the end of its subscript.
    fn bind_variable(&mut self, end: usize, controls: Vec<&'a str>) {
        let index = self.skip_subscripts(end);
        let binding = self.bindings.entry(self.tokens[index]).or_default();
        if std::mem::take(&mut binding.is_read) && index == end {
            binding.controls.clear();
        }
        binding.controls.extend(controls);
        binding.controls.sort_unstable();
        binding.controls.dedup();
        binding.controls.truncate(MAX_BOUND_CONTROLS);
    }

    fn skip_subscripts(&self, mut index: usize) -> usize {
        while self.tokens[index] == "]" && (1..index).contains(&self.partners[index]) {
            index = self.partners[index] - 1;
        }
        index
    }

    /// The last token before the `.` or `->` that precedes the member at `index`.
    fn find_receiver_end(&self, index: usize) -> Option<usize> {
        match self.tokens[..index] {
            [.., _, "."] => Some(index - 2),
            [.., _, "-", ">"] => Some(index - 3),
            _ => None,
        }
    }

    /// The controls in a receiver such as `m_rows[i].label` or `GetDlgItem(IDC_NAME)`.
    fn list_receivers(&self, end: usize) -> Vec<&'a str> {
        let links = std::iter::successors(Some(self.skip_subscripts(end)), |&index| {
            Some(self.skip_subscripts(self.find_receiver_end(index)?))
        });
        let controls = links.take(MAX_RECEIVER_LINKS).flat_map(|index| match self.tokens[index] {
            ")" => self.list_operands(self.partners[index] + 1, true),
            word => self.resolve_word(word).to_vec(),
        });
        controls.collect()
    }

    /// The controls that the expression at `start` stands for, or the expressions if `is_list`.
    /// A control whose state it only reads, as in `IsDlgButtonChecked(IDC_MORE)`, is none of them.
    fn list_operands(&self, start: usize, is_list: bool) -> Vec<&'a str> {
        let (mut controls, mut index, mut depth) = (Vec::new(), start, 0);
        let is_query = |name: &str| classify_call(name) != Call::Lookup;
        for _ in 0..MAX_OPERAND_TOKENS {
            match self.tokens[index.min(self.tokens.len())..] {
                [] | [";", ..] => break,
                [")" | "]" | "}", ..] if depth == 0 => break,
                [",", ..] if depth == 0 && !is_list => break,
                [")" | "]" | "}", ..] => depth -= 1,
                ["(" | "[" | "{", ..] => depth += 1,
                [word, "(", ..] if word.starts_with(char::is_alphabetic) && is_query(word) => {
                    index = self.partners[index + 1];
                }
                [_, ".", method, "(", ..] | [_, "-", ">", method, "(", ..] if is_query(method) => {}
                [word, ..] if controls.len() < MAX_BOUND_CONTROLS => {
                    controls.extend(self.resolve_word(word));
                }
                _ => break,
            }
            index += 1;
        }
        controls
    }

    fn resolve_word(&self, word: &str) -> &[&'a str] {
        match self.identifiers.get_key_value(word) {
            Some((name, _)) => std::slice::from_ref(name),
            None => self.bindings.get(word).map_or(&[], |binding| &binding.controls),
        }
    }
}
