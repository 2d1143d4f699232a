//! Code as a bag of names and literals, which survives reformatting and most refactoring.

use std::{
    hash::{Hash, Hasher},
    ops::Range,
};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::syntax::{Kind, Node};

/// The hash of a name, a literal or a whole expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Token(u64);

pub(crate) type TokenSet = FxHashSet<Token>;

impl Token {
    pub(crate) fn of(value: impl Hash) -> Self {
        let mut hasher = FxHasher::default();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The same for every way to quote, escape and indent a literal, or to write a whole number.
    pub(crate) fn of_literal(node: &Node<'_>) -> Self {
        let text = match node.unquoted() {
            "True" => "true",
            "False" => "false",
            "None" | "nil" | "undefined" => "null",
            text => text,
        };
        if let Some(number) = in_decimal(node.text) {
            return Self::of(number.as_str());
        }
        if !text.contains(['\\', '\n']) {
            return Self::of(text);
        }
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        Self::of(lines.join("n").replace('\\', "").as_str())
    }

    /// The same for code that differs only in layout, comments and quotes.
    pub(crate) fn of_code(node: &Node<'_>) -> Self {
        let mut hasher = FxHasher::default();
        node.visit(&mut |node| match node.kind {
            Kind::Name => node.text.hash(&mut hasher),
            Kind::Literal => Self::of_literal(node).hash(&mut hasher),
            kind => (kind, node.operator, node.children.len()).hash(&mut hasher),
        });
        Self(hasher.finish())
    }
}

/// `1000`, for `1_000` or `0x3e8`. `None` for anything that is not such a number.
fn in_decimal(literal: &str) -> Option<String> {
    let (digits, radix) = match literal.strip_prefix("0x") {
        Some(digits) => (digits, 16),
        None if literal.starts_with(char::is_numeric) && literal.contains('_') => (literal, 10),
        None => return None,
    };
    Some(u128::from_str_radix(&digits.replace('_', ""), radix).ok()?.to_string())
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Words {
    pub(crate) names: Vec<Token>,
    pub(crate) literals: Vec<Token>,
}

impl Words {
    pub(crate) fn of(node: &Node<'_>) -> Self {
        let mut words = Self::default();
        words.add(node);
        words
    }

    pub(crate) fn add(&mut self, node: &Node<'_>) {
        node.visit(&mut |node| match node.kind {
            Kind::Name => self.names.push(Token::of(node.text)),
            Kind::Literal => self.literals.push(Token::of_literal(node)),
            _ => {}
        });
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.names.extend(&other.names);
        self.literals.extend(&other.literals);
    }

    pub(crate) fn distinct(&self) -> TokenSet {
        self.names.iter().chain(&self.literals).copied().collect()
    }
}

/// What is left of `tokens` when each of `taken` has cancelled one of them.
pub(crate) fn minus(tokens: &[Token], taken: &[Token]) -> Vec<Token> {
    let mut counts = FxHashMap::<Token, usize>::default();
    for token in taken {
        *counts.entry(*token).or_default() += 1;
    }
    let mut left = Vec::new();
    for token in tokens {
        match counts.get_mut(token) {
            Some(count) if *count > 0 => *count -= 1,
            _ => left.push(*token),
        }
    }
    left
}

/// The share of the distinct `tokens` that are in `set`. It is 1 if there are none.
pub(crate) fn share_in(tokens: &[Token], set: &TokenSet) -> f64 {
    let distinct: TokenSet = tokens.iter().copied().collect();
    if distinct.is_empty() {
        return 1.0;
    }
    distinct.intersection(set).count() as f64 / distinct.len() as f64
}

/// From 0 for nothing in common to 1 for the same.
pub(crate) fn likeness(one: &TokenSet, other: &TokenSet) -> f64 {
    2.0 * one.intersection(other).count() as f64 / (one.len() + other.len()).max(1) as f64
}

/// `assertNotNull` and `assert_not_null` both give `assert`, `not`, `null`.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_alphanumeric() {
            let is_hump = letter.is_uppercase() && !previous.is_uppercase();
            if is_hump || !previous.is_alphanumeric() {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut() {
                word.extend(letter.to_lowercase());
            }
        }
        previous = letter;
    }
    words
}

pub(crate) fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

pub(crate) fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|name| !name.is_empty())
}

/// Where `part`, which is a slice of `text`, is in it.
pub(crate) fn span(part: &str, text: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
    start..start.saturating_add(part.len())
}
