//! Calling the parser only on text that it gets through quickly and safely.
//!
//! It recurses on nesting, and backtracks exponentially on nested parentheses, `case` clauses and
//! array subscripts. The limits count more than the true nesting, which only a parser could tell.

use brush_parser::{ParserOptions, Token, ast};

use super::Result;
use crate::Unreadable;

const MAX_BYTES: usize = 32 << 10;
const MAX_TOKENS: usize = 4096;
const MAX_EXPANSIONS: usize = 128;
const MAX_COMPOUNDS: usize = 64;
const MAX_CASES: usize = 4;
const MAX_BRACKET_DEPTH: usize = 6;
/// The parser panics on a file descriptor that does not fit its integer.
const MAX_DESCRIPTOR_DIGITS: usize = 9;

pub(super) fn parse(text: &str) -> Result<ast::Program> {
    let expansions: usize = ["$(", "${", "$["].map(|open| text.matches(open).count()).iter().sum();
    if text.len() > MAX_BYTES || expansions > MAX_EXPANSIONS {
        return Err(Unreadable::TooComplex);
    }
    let options = ParserOptions::default();
    let tokens = brush_parser::uncached_tokenize_str(&padded(text), &options.tokenizer_options())
        .map_err(|error| Unreadable::Syntax(error.to_string()))?;
    if !is_within_limits(&tokens) {
        return Err(Unreadable::TooComplex);
    }
    brush_parser::parse_tokens(&separate_subshells(tokens), &options)
        .map_err(|error| Unreadable::Syntax(error.to_string()))
}

/// Blank lines change nothing, and keep the tokenizer from meeting the end of the text while it
/// has a here-document in hand, where it can panic or never return.
fn padded(text: &str) -> String {
    let documents = text.matches("<<").count();
    let brackets = if documents == 0 { 0 } else { text.matches([')', '}', ']']).count() };
    text.to_owned() + &"\n".repeat(3 * documents + brackets)
}

fn is_within_limits(tokens: &[Token]) -> bool {
    let count = |wanted: &[&str]| tokens.iter().filter(|t| wanted.contains(&t.to_str())).count();
    let cases = count(&["case"]);
    let mut open = 0_usize;
    let stays_shallow = tokens.iter().all(|token| {
        open = match token.to_str() {
            "(" => open + 1,
            // A `case` pattern has a closing parenthesis that closes nothing.
            ")" if cases == 0 => open.saturating_sub(1),
            _ => open,
        };
        open <= MAX_BRACKET_DEPTH
    });
    stays_shallow
        && tokens.len() <= MAX_TOKENS
        && cases <= MAX_CASES
        && count(&["{", "!", "if", "for", "while", "until", "coproc"]) <= MAX_COMPOUNDS
        && !tokens.iter().any(|token| has_deep_subscript(token.to_str()))
        && !tokens.windows(2).any(|pair| is_huge_descriptor(&pair[0], &pair[1]))
}

fn has_deep_subscript(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    rest.starts_with('[') && rest.matches(['[', '(', '{']).count() > MAX_BRACKET_DEPTH
}

fn is_huge_descriptor(number: &Token, operator: &Token) -> bool {
    let digits = number.to_str();
    !(1..=MAX_DESCRIPTOR_DIGITS).contains(&digits.len())
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && operator.to_str().starts_with(['<', '>'])
        && are_adjacent(number, operator)
}

fn are_adjacent(first: &Token, second: &Token) -> bool {
    first.location().end.index == second.location().start.index
}

/// The parser would read `( (make) )` as the arithmetic `((make))`. A line break keeps them apart.
fn separate_subshells(tokens: Vec<Token>) -> Vec<Token> {
    let mut separated: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        if let Some(last) = separated.last()
            && [last.to_str(), token.to_str()] == ["(", "("]
            && !are_adjacent(last, &token)
        {
            separated.push(Token::Operator("\n".to_owned(), token.location().clone()));
        }
        separated.push(token);
    }
    separated
}
