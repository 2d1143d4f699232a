//! The doc comments of modules and types, in any language.

use super::prose;
use crate::build::words;

const DECLARERS: &str = "class struct interface trait enum type module defmodule object protocol";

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

/// The doc comment of the first type whose folded name is `wanted`.
pub(super) fn of_type(source: &str, wanted: impl Fn(&str) -> bool) -> Option<String> {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let declares = |at: &usize| declared(lines[*at]).is_some_and(|name| wanted(&words::fold(name)));
    (0..lines.len()).filter(declares).find_map(|at| {
        prose::summary(&docstring(&lines[at + 1..]).unwrap_or_else(|| comment_above(&lines[..at])))
    })
}

/// The type that a line declares.
fn declared(line: &str) -> Option<&str> {
    let code = line.starts_with(char::is_alphabetic).then_some(line)?;
    let mut tokens = code.split(|c: char| !c.is_alphanumeric() && c != '_').take(5);
    tokens.find(|token| DECLARERS.split(' ').any(|declarer| declarer == *token))?;
    tokens.next().filter(|name| name.starts_with(char::is_uppercase))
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
            assert_eq!(of_type(source, |name| name == "store").as_deref(), Some("Keeps orders."));
        }
    }
}
