//! The doc comments of modules and types, in any language.

use super::prose;
use crate::build::words;

const TYPE_WORDS: &str = "class struct interface trait enum type module defmodule object protocol";
/// A declaration that is indented further is an inner one, or an example in a comment.
const MAX_INDENT: usize = 4;
const FUNCTION_WORDS: &str = "def fn func function";
const MODIFIERS: &str = "pub crate public internal export default abstract final sealed static \
    partial data open async";

/// What a source file says of itself: Rust's `//!`, Python's docstring, the comment on a Go or
/// Java `package` line, or a JSDoc file comment.
pub(super) fn of_module(source: &str) -> Option<String> {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let inner: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("//!")).collect();
    let is_preamble = |line: &&str| line.is_empty() || line.starts_with('#');
    let first_code = lines.iter().position(|line| !is_preamble(line))?;
    let tagged =
        |line: &&str| ["@module", "@packageDocumentation"].iter().any(|t| line.contains(t));
    let text = if !inner.is_empty() {
        inner.join("\n")
    } else if lines[first_code].starts_with("/*!") && !lines[first_code].contains("*/") {
        let block = lines[first_code + 1..].iter().take_while(|line| !line.ends_with("*/"));
        // A minifier's banner has the same opener, and stars down its side.
        block.filter(|line| !line.starts_with('*')).copied().collect::<Vec<_>>().join("\n")
    } else if let Some(docstring) = docstring(&lines[first_code..]) {
        docstring
    } else if let Some(package) = lines.iter().position(|line| line.starts_with("package ")) {
        let comment = comment_above(&lines[..package]);
        let is_about_package =
            comment.trim_start().starts_with("Package ") || lines[package].ends_with(';');
        is_about_package.then_some(comment)?
    } else {
        comment_above(&lines[..=lines.iter().position(tagged)?])
    };
    prose::summary(&text)
}

/// A type that a file declares.
pub(super) struct Type<'a> {
    pub(super) name: &'a str,
    /// The summary of its doc comment.
    pub(super) doc: Option<String>,
}

/// The file's largest types, the largest first.
pub(super) fn types(source: &str) -> Vec<Type<'_>> {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let describe = |(name, at): (_, usize)| {
        let text = docstring(&lines[at + 1..]).unwrap_or_else(|| comment_above(&lines[..at]));
        Type { name, doc: prose::summary(&text) }
    };
    type_declarations(source).into_iter().take(20).map(describe).collect()
}

/// The names of the file's types, or else of its functions, the largest first.
pub(super) fn definitions(source: &str) -> Vec<String> {
    let mut found = type_declarations(source);
    if found.is_empty() {
        found = declarations(source, FUNCTION_WORDS);
    }
    let names: indexmap::IndexSet<_> = found.into_iter().map(|(name, _)| name.to_owned()).collect();
    names.into_iter().collect()
}

fn type_declarations(source: &str) -> Vec<(&str, usize)> {
    let mut found = declarations(source, TYPE_WORDS);
    found.retain(|(name, _)| name.starts_with(char::is_uppercase));
    found
}

/// What follows one of `keywords` near the start of a line, with that line. The one with the most
/// lines up to the next comes first.
fn declarations<'a>(source: &'a str, keywords: &str) -> Vec<(&'a str, usize)> {
    let is_among = |token: &str, list: &str| list.split(' ').any(|word| word == token);
    let declared = |line: &'a str| {
        let code = line.trim_start();
        if line.len() - code.len() > MAX_INDENT || !code.starts_with(char::is_alphabetic) {
            return None;
        }
        let tokens = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut tokens = tokens.skip_while(|token| token.is_empty() || is_among(token, MODIFIERS));
        tokens.next().filter(|token| is_among(token, keywords))?;
        tokens.next().filter(|name| !name.is_empty())
    };
    let found: Vec<_> =
        source.lines().zip(0..).filter_map(|(line, at)| Some((declared(line)?, at))).collect();
    let ends = found.iter().skip(1).map(|&(_, at)| at).chain([source.lines().count()]);
    let sized = found.iter().zip(ends).map(|(&found, end)| (found, (end - found.1) as u64));
    words::ranked(sized).into_iter().map(|(found, _)| found).collect()
}

/// The triple-quoted string that `lines` start with.
fn docstring(lines: &[&str]) -> Option<String> {
    let first = lines.first()?.trim_start_matches("@moduledoc ").trim_start_matches('r');
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| first.starts_with(quotes))?;
    let text = lines.iter().take(40).copied().collect::<Vec<_>>().join("\n");
    text.split(quotes).nth(1).map(str::to_owned)
}

/// The comment that `lines` end with, past any attributes, without its markers and tags.
fn comment_above(lines: &[&str]) -> String {
    let is_attribute = |line: &&&str| ["@", "#[", "["].iter().any(|start| line.starts_with(start));
    let is_comment = |line: &&&str| line.starts_with(['/', '*', '#']);
    let upward = lines.iter().rev().skip_while(is_attribute).take_while(is_comment);
    let bare = upward.map(|line| line.trim_matches(['/', '*', '#']).trim());
    let mut text: Vec<_> = bare.filter(|line| !line.starts_with(['@', '<'])).collect();
    text.reverse();
    text.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_describes_itself_in_its_language() {
        for source in [
            "// Copyright\n//! Keeps orders.\nuse a;",
            "/*!\nKeeps orders.\n*/",
            "#!/usr/bin/env python\r\n\r\n\"\"\"\r\nKeeps orders.\r\n\"\"\"",
            "// Copyright\n\n// Package store keeps orders.\npackage store",
            "/**\n * Keeps orders.\n */\n@Checked\npackage com.shop;",
            "/**\n * Keeps orders.\n * @module\n */",
        ] {
            assert_eq!(of_module(source).as_deref(), Some("Keeps orders."), "{source}");
        }
        assert_eq!(of_module("// Some note on a file.\npackage store"), None);
    }

    #[test]
    fn a_type_is_found_by_name() {
        for source in [
            "/// Not this.\nstruct Row;\n/// Keeps orders.\n#[derive(Debug)]\npub struct Store;",
            "class Store(Base):\n    \"\"\"Keeps orders.\"\"\"",
            "/**\n * Keeps orders.\n */\nexport abstract class Store<T> {",
        ] {
            let store = types(source).into_iter().find(|it| it.name == "Store").unwrap();
            assert_eq!(store.doc.as_deref(), Some("Keeps orders."));
        }
    }
}
