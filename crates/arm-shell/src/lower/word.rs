//! Removing a word's quotes and finding the commands inside it.
//!
//! brush-parser has a grammar for words too, but it takes exponential time on nested expansions.

use super::{Lowering, Result};
use crate::{Unreadable, syntax::Node};

#[derive(Debug, Default)]
pub(super) struct Word {
    /// Without quotes. Expansions are as they were written.
    pub(super) text: String,
    pub(super) has_expansion: bool,
}

impl Lowering {
    /// Reads the word `raw`, and adds its command substitutions to `substitutions`.
    pub(super) fn word(&mut self, raw: &str, substitutions: &mut Vec<Node>) -> Result<Word> {
        let mut word = Word::default();
        let mut is_quoted = false;
        let mut rest = raw;
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            // What the next piece adds to the text, and how long it is.
            let (text, length) = match (first, after.chars().next()) {
                ('"', _) => {
                    is_quoted = !is_quoted;
                    ("", 1)
                }
                ('\'', _) if !is_quoted => {
                    let literal = after.split('\'').next().unwrap_or_default();
                    (literal, literal.len() + 2)
                }
                ('$', Some('\'')) if !is_quoted => {
                    let literal = before_unescaped(&after[1..], '\'');
                    word.text += &literal.replace("\\n", "\n").replace("\\'", "'");
                    ("", literal.len() + 3)
                }
                ('\\', Some('\n')) => ("", 2),
                ('\\', Some(next)) if !is_quoted || "$`\"\\".contains(next) => {
                    (&after[..next.len_utf8()], 1 + next.len_utf8())
                }
                ('$' | '`', _) => {
                    word.has_expansion = true;
                    let length = self.expansion(rest, substitutions)?.min(rest.len());
                    (&rest[..length], length)
                }
                _ => (&rest[..first.len_utf8()], first.len_utf8()),
            };
            word.text += text;
            rest = rest.get(length..).unwrap_or_default();
        }
        Ok(word)
    }

    /// Lowers the command substitution that `text` starts with, if any, and returns its length.
    fn expansion(&mut self, text: &str, substitutions: &mut Vec<Node>) -> Result<usize> {
        if let Some(rest) = text.strip_prefix('`') {
            let script = before_unescaped(rest, '`');
            substitutions.push(self.in_support(|this| this.text(script))?);
            return Ok(script.len() + 2);
        }
        let Some(rest) = text.strip_prefix("$(").filter(|rest| !rest.starts_with('(')) else {
            return Ok(1);
        };
        // The closing parenthesis is the first one before which the text is a whole script.
        for (end, _) in rest.match_indices(')').filter(|&(end, _)| !rest[..end].ends_with('\\')) {
            match self.parse(&rest[..end]) {
                Ok(program) => {
                    substitutions.push(self.in_support(|this| this.program(&program))?);
                    return Ok(end + "$()".len());
                }
                Err(Unreadable::Syntax(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Err(Unreadable::Syntax("a command substitution is not valid".to_owned()))
    }
}

/// `text` up to the first `end` that has no backslash in front.
fn before_unescaped(text: &str, end: char) -> &str {
    let mut is_escaped = false;
    let length = text.find(|c| {
        let is_end = c == end && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    &text[..length.unwrap_or(text.len())]
}
