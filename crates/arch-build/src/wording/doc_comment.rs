//! The comment in which a module describes itself.

use crate::survey::SourceFile;

/// The text of the file's own doc comment, without its markers. The comment of a type or function
/// is about that alone, and does not count. Nor does one that says it is about the file, if a
/// comment `for_directory` is wanted.
pub(super) fn of_module(
    file: &SourceFile<'_>,
    source: &str,
    for_directory: bool,
) -> Option<String> {
    match file.language {
        "rust" => rust(source),
        "python" => python(source),
        "go" => go(source),
        _ => block_comments(source)
            .find_map(|comment| about_file(file.path.name(), &comment, for_directory)),
    }
}

/// `//! …` lines, or `/*! … */`.
fn rust(source: &str) -> Option<String> {
    if let Some(block) = source.trim_start().strip_prefix("/*!") {
        return Some(block.split_once("*/")?.0.to_owned());
    }
    let is_preamble =
        |line: &&str| line.is_empty() || line.starts_with("//") || line.starts_with("#!");
    let lines = source.lines().map(str::trim).take_while(is_preamble);
    let doc: Vec<_> = lines.filter_map(|line| line.strip_prefix("//!")).map(str::trim).collect();
    Some(doc.join("\n"))
}

/// The string that comes before any code.
pub(super) fn python(source: &str) -> Option<String> {
    let mut rest = source.trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    let rest = rest.strip_prefix('r').unwrap_or(rest);
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| rest.starts_with(quotes))?;
    let lines: Vec<_> = rest.split(quotes).nth(1)?.lines().map(str::trim).collect();
    Some(lines.join("\n"))
}

/// The comment before the package clause that starts `Package name` or `Command name`. One with
/// another name was copied, or has outlived a move.
fn go(source: &str) -> Option<String> {
    let header = source.lines().take_while(|line| !line.starts_with("package "));
    let lines = header.map(|line| line.trim_start_matches(['/', '*']).trim());
    let name =
        source.lines().find_map(|line| line.strip_prefix("package ")?.split_whitespace().next())?;
    let is_start = |line: &str| match line.strip_prefix("Package ") {
        Some(rest) => name == "main" || rest.starts_with(name),
        None => line.starts_with("Command "),
    };
    let doc: Vec<_> = lines.skip_while(|line| !is_start(line)).collect();
    Some(doc.join("\n"))
}

/// The `/* … */` comments that the file opens with.
fn block_comments(source: &str) -> impl Iterator<Item = String> {
    let mut rest = source.trim_start().strip_prefix("<?php").unwrap_or(source);
    std::iter::from_fn(move || {
        let (comment, after) = rest.trim_start().strip_prefix("/*")?.split_once("*/")?;
        rest = after;
        let lines: Vec<_> = comment.lines().map(|it| it.trim().trim_matches('*').trim()).collect();
        Some(lines.join("\n").trim().to_owned())
    })
}

/// What a comment says, if it marks itself as being about the file: `@module`, `@file`, or
/// `list.c - A linked list`.
fn about_file(name: &str, comment: &str, for_directory: bool) -> Option<String> {
    const MODULE_TAGS: &[&str] = &["@module", "@packageDocumentation"];
    const FILE_TAGS: &[&str] = &["@fileoverview", "@file"];
    if comment.starts_with(name) && !for_directory {
        return Some(past_name(name, comment).to_owned());
    }
    let has = |tags: &[&str]| comment.split_whitespace().any(|word| tags.contains(&word));
    let is_tagged = has(MODULE_TAGS) || has(FILE_TAGS) && !for_directory;
    if !is_tagged && name != "package-info.java" {
        return None;
    }
    let (mut prose, mut is_in_other_tag) = (Vec::new(), false);
    for line in comment.lines() {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let describes = FILE_TAGS.contains(&word) || word == "@description";
        if line.is_empty() || line.starts_with('@') {
            is_in_other_tag = !(line.is_empty() || describes || MODULE_TAGS.contains(&word));
        }
        prose.push(match line.starts_with('@') {
            // `@file list.js` alone only gives the name.
            true if describes && rest.contains(' ') => past_name(name, rest),
            false if !is_in_other_tag => line,
            _ => "",
        });
    }
    super::prose::opening(&prose.join("\n"))
}

/// `list.c - A linked list` without the name. In `list.c has a linked list`, that is the subject.
fn past_name<'t>(name: &str, text: &'t str) -> &'t str {
    let rest = text.strip_prefix(name).and_then(|it| it.trim_start().strip_prefix(['-', ':']));
    rest.map_or(text, |it| it.trim_start_matches('-')).trim()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wording::prose;

    fn summary(name: &str, source: &str) -> Option<String> {
        let path = name.parse().unwrap();
        let language = arch_imports::language_name(&path).unwrap();
        let file = SourceFile { path: &path, language, weight: 0, is_on_disk: true, size: 0 };
        prose::opening(&of_module(&file, source, false)?)
    }

    #[test]
    fn a_module_describes_itself_in_its_language() {
        for (name, source) in [
            ("a.rs", "// Copyright\n\n//! Keeps orders.\nuse a;"),
            ("a.rs", "/*!\nKeeps orders.\n*/"),
            ("a.py", "#!/usr/bin/env python\r\n\r\n\"\"\"\r\nKeeps orders.\r\n\"\"\""),
            ("a.ts", "/**\n * @module\n * Keeps orders.\n */"),
            ("a.js", "/**\n * @file a.js - Keeps\n * orders.\n *\n * @module a\n */"),
            ("a.js", "/**\n * @since the day of\n * the move\n * @fileoverview Keeps orders.\n */"),
            ("a.c", "/* a.c - Keeps orders\n *\n * Copyright 2020 */"),
            ("package-info.java", "/* Copyright A */\n/** Keeps orders. */\npackage shop;"),
        ] {
            assert_eq!(summary(name, source).as_deref(), Some("Keeps orders."), "{source}");
        }
        let go = "// Copyright\n\n// Package store keeps orders.\npackage store";
        assert_eq!(summary("a.go", go).as_deref(), Some("Package store keeps orders."));
    }

    #[test]
    fn other_comments_describe_no_module() {
        for (name, source) in [
            ("a.go", "// Some note on a file.\npackage store"),
            ("a.go", "// Package mail sends letters.\npackage store"),
            ("a.py", "class Store:\n    '''Keeps orders.'''"),
            ("a.ts", "/** Keeps orders. */\nexport class Store {}"),
            ("a.rs", "/// Keeps orders.\nstruct Store;"),
        ] {
            assert_eq!(summary(name, source), None, "{source}");
        }
    }
}
