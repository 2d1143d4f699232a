//! Finding the one sentence in a text that can stand as a purpose.

use super::markdown::{self, BlockKind};
use crate::words;

/// A longer sentence is left out, since half of it may say something else.
const MAX_SENTENCE_CHARS: usize = 240;
/// Words of notices and notes to self.
#[rustfmt::skip]
const NOISE: &[&str] = &[
    "copyright", "license", "licensed", "spdx", "todo", "tbd", "fixme", "isort",
    "noqa", "unstable", "bootstrapped",
];
/// A sentence that opens so leans on what came before it, or is an instruction.
#[rustfmt::skip]
const NOT_AN_OPENING: &[&str] = &[
    "see", "note", "warning", "caution", "we", "you", "i", "to", "if", "for", "please", "do", "init",
    "initialize", "when", "while", "since", "because", "although", "however", "there",
];
/// A sentence of only these words, such as "Base package.", could be about anything.
const EMPTY_WORDS: &[&str] =
    &["a", "an", "the", "base", "main", "package", "module", "crate", "library"];
/// A sentence with one of these says what a thing is not, or is about one file of it.
const NOT_A_DESCRIPTION: &[&str] = &["not intended", "not meant", "header file"];
/// Signs of code, markup or a row of links.
const NOT_PROSE: &[&str] =
    &[" = ", "=\"", "(\"", "('", "{", "~~~", "===", " | ", " # ", ">>>", "://", ".. ", "["];
const ABBREVIATIONS: &[&str] = &["e.g.", "i.e.", "vs.", "aka.", "a.k.a.", "incl."];

/// The first sentence of a README or a doc comment, past its title.
pub(crate) fn opening(text: &str) -> Option<String> {
    let blocks = markdown::blocks(&without_references(text));
    let mut blocks = blocks.iter().peekable();
    // A lone word is a title too.
    let is_word = |text: &str| text.is_ascii() && !text.trim().contains(' ');
    blocks.next_if(|block| matches!(block.kind, BlockKind::Heading(_)) || is_word(&block.text));
    sentence(&blocks.next().filter(|block| block.kind == BlockKind::Paragraph)?.text)
}

/// The first sentence of plain text, word for word. `None` for a notice, an instruction, a line of
/// code, or the lead-in to a list.
pub(crate) fn sentence(text: &str) -> Option<String> {
    let mut kept = Vec::new();
    for word in text.split_whitespace() {
        kept.push(word);
        if word.ends_with(['.', '!', '。']) && !ABBREVIATIONS.contains(&word.trim_matches('(')) {
            break;
        }
    }
    let sentence = kept.join(" ");
    let words = words::split(&sentence);
    let is_prose = (kept.len() > 1 || !sentence.is_ascii())
        && sentence.starts_with(char::is_alphanumeric)
        && !sentence.ends_with([':', ',', ';', '?', '…'])
        && !sentence.ends_with("...")
        && !ABBREVIATIONS.iter().any(|it| sentence.ends_with(it))
        && sentence.chars().count() <= MAX_SENTENCE_CHARS
        && !NOT_PROSE.iter().any(|sign| sentence.contains(sign))
        && !words.iter().any(|word| NOISE.contains(&word.as_str()))
        && !words.iter().all(|word| EMPTY_WORDS.contains(&word.as_str()))
        && !NOT_A_DESCRIPTION.iter().any(|phrase| sentence.contains(phrase))
        && !NOT_AN_OPENING.contains(&words.first()?.as_str());
    let stop = if sentence.ends_with(['.', '!', '。']) { "" } else { "." };
    is_prose.then(|| format!("{sentence}{stop}"))
}

/// Whether `sentence` says no more than `name` does, as "The shop-store module." of `shop-store`.
pub(crate) fn only_repeats(sentence: &str, name: &str) -> bool {
    let name = words::split(name);
    words::split(sentence).iter().all(|it| name.contains(it) || EMPTY_WORDS.contains(&it.as_str()))
}

/// `` :class:`~shop.Cart` `` becomes `` `shop.Cart` ``, and `{@link Order}` becomes `Order`.
fn without_references(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(":`") {
        let lead = before.trim_end_matches(|it: char| it.is_ascii_lowercase() || it == ':');
        let is_role = before[lead.len()..].starts_with(':');
        plain.push_str(if is_role { lead } else { before });
        plain.push_str(if is_role { "`" } else { ":`" });
        rest = after.strip_prefix('~').unwrap_or(after);
    }
    plain.push_str(rest);

    let mut pieces = plain.split("{@");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (_tag, reference) = piece.split_once(' ').unwrap_or_default();
        text.push_str(&reference.replacen('}', "", 1));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opening_is_quoted_word_for_word() {
        for (text, expected) in [
            (
                "# Shop\n\n[![ci](a.svg)](b)\n\nSells *hats*, e.g. caps. More.",
                "Sells hats, e.g. caps.",
            ),
            ("The `shop` crate provides\ncarts", "The shop crate provides carts."),
            ("Wraps :py:class:`~shop.Cart` and {@link Order}.", "Wraps shop.Cart and Order."),
            ("Fills a [`Cart`].", "Fills a Cart."),
            ("Counts the <em>hats</em> in <box>.", "Counts the hats in <box>."),
            ("> Deprecated\n\n注文を受ける。", "注文を受ける。"),
        ] {
            assert_eq!(opening(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn what_describes_nothing_is_no_purpose() {
        for text in [
            "Run the following command to install it:",
            "Copyright 2020 The Authors.",
            "```\nsome code here\n```",
            "price = shop.Price(\"12.50 EUR\")",
            "shop.connect('db')  # then query it",
            "rows.py # The rows views.py # The views",
            "See the manual for more.",
            "Has hats, caps, etc... but no shoes.",
            "WARNING: The carts will change.",
            "@shop/store",
            "Wraps the shop, e.g.\n\n    shop run",
            "Base package.",
            "Lists header file.",
            "This crate is not intended for direct use.",
            "Hats: [by size][sizes].",
            "Shop [options] files",
            "# Shop\n\n## Installing\n\nUse your package manager.",
        ] {
            assert_eq!(opening(text), None, "{text}");
        }
    }
}
