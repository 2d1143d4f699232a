//! Parsing Python within a bounded stack.
//!
//! Ruff's parser grows its own stack, but walking or dropping its tree does not.

use ruff_python_ast::{PySourceType, Stmt, token::TokenKind};
use ruff_python_parser::{Mode, lexer, parse_unchecked_source};

use crate::{
    fault::{Fault, MAX_NESTING},
    lines::Lines,
};

/// A larger file is measured before it is parsed. For a smaller one that pass is not worth its
/// time, since its size bounds its depth.
const SMALL_FILE: usize = 32 << 10;

/// The most operators in one expression, each of which may add a level to the tree.
const MAX_CHAIN: usize = 20_000;

const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 4096 } else { 512 };

/// Hands `read` as much of the module as can be parsed.
pub(super) fn parse(text: &str, read: impl FnOnce(&[Stmt])) -> Result<(), Fault> {
    if text.len() > SMALL_FILE {
        let mut lexer = lexer::lex(text, Mode::Module);
        depth(std::iter::repeat_with(|| lexer.next_token()).take_while(|kind| !kind.is_eof()))?;
    }
    let parsed = parse_unchecked_source(text, PySourceType::Python);
    let depth = depth(parsed.tokens().iter().map(|token| token.kind()));
    let stack = (depth.as_ref().unwrap_or(&SMALL_FILE) + 64) * STACK_PER_LEVEL;
    stacker::maybe_grow(stack, stack, || {
        let parsed = parsed;
        read(parsed.suite());
        depth?;
        parsed.errors().first().map_or(Ok(()), |error| {
            Err(Fault::syntax(Lines::new(text).at(error.location.start().into()), &error.error))
        })
    })
}

/// An upper bound on the depth of the syntax tree.
fn depth(tokens: impl Iterator<Item = TokenKind>) -> Result<usize, Fault> {
    use TokenKind as Kind;

    // `floor` is the depth that a comma falls back to.
    let (mut depth, mut floor, mut deepest, mut indents) = (0, 0, 0, 0usize);
    let mut outer = Vec::new();
    for kind in tokens {
        match kind {
            Kind::Name | Kind::String | Kind::Int | Kind::Float => continue,
            Kind::Comment | Kind::NonLogicalNewline => continue,
            Kind::Indent => indents += 1,
            Kind::Dedent => indents = indents.saturating_sub(1),
            Kind::Lpar | Kind::Lsqb | Kind::Lbrace => {
                depth += 1;
                outer.push((depth, floor));
                floor = depth;
            }
            Kind::Rpar | Kind::Rsqb | Kind::Rbrace => {
                (depth, floor) = outer.pop().unwrap_or((depth, floor));
            }
            Kind::Comma => depth = floor,
            Kind::Newline if outer.is_empty() => (depth, floor) = (0, 0),
            // These reach past a comma.
            Kind::Lambda | Kind::Yield => (depth, floor) = (depth + 1, floor + 1),
            _ => depth += 1,
        }
        if outer.len() + indents > MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        if depth > MAX_CHAIN {
            return Err(Fault::TooLong);
        }
        deepest = deepest.max(depth + indents);
    }
    Ok(deepest)
}
