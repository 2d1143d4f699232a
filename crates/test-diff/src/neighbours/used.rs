//! What the edited files take from the unchanged ones that they use.

use std::io;

use rustc_hash::FxHashSet;

use super::{MOST_FILES, Neighbours, may_declare};
use crate::{
    Side,
    condition::When,
    paths,
    words::{Token, minus, names},
};

/// A file with none of these defines no skip.
const SIGNS_OF_A_SKIP: [&str; 4] = ["skip", "Skip", "assume", "abort"];
/// So many helpers are looked up for one file.
const MOST_HELPERS: usize = 16;
/// What may come before the name of a helper in a statement.
const OPENINGS: &[&str] = &["await ", "return ", "self.", "this.", "utils.", "helpers.", "common."];

pub(crate) struct EditedFile<'a> {
    pub(crate) path: &'a str,
    /// Before and after.
    pub(crate) texts: &'a [String; 2],
}

#[derive(Default)]
pub(crate) struct Borrowed {
    /// The helpers, fixtures and marks that skip a test always, or by a variable of the environment.
    pub(crate) skips: Vec<(String, When)>,
    /// The helpers that check what they are given, and whose calls the change has altered.
    pub(crate) checks: Vec<String>,
}

impl Neighbours<'_> {
    pub(crate) fn borrowed_by(&mut self, edited: &[EditedFile<'_>]) -> io::Result<Borrowed> {
        let mut borrowed = Borrowed::default();
        if edited.is_empty() {
            return Ok(borrowed);
        }
        let called = FxHashSet::from_iter(edited.iter().flat_map(altered_calls));
        let mentioned: FxHashSet<_> = edited.iter().flat_map(|it| names(&it.texts[1])).collect();
        let is_around = |path: &str| {
            edited.iter().any(|it| paths::inside(paths::directory(path), it.path).is_some())
        };
        let is_imported = |path: &str| match paths::stem(path) {
            "conftest" => is_around(path),
            "__init__" | "index" => mentioned.contains(paths::file_name(paths::directory(path))),
            module => mentioned.contains(module),
        };
        // The files of a Go package need no import.
        let is_sibling = |path: &str| {
            let is_beside =
                |it: &EditedFile<'_>| paths::directory(it.path) == paths::directory(path);
            !called.is_empty() && path.ends_with(".go") && edited.iter().any(is_beside)
        };
        let changed: FxHashSet<_> = self.change.paths.iter().collect();
        let is_used = |it: &&String| !changed.contains(it) && (is_imported(it) || is_sibling(it));
        for path in self.test_files()?.iter().filter(is_used).take(MOST_FILES) {
            let text = self.text(Side::Before, path)?;
            if is_imported(path) && SIGNS_OF_A_SKIP.iter().any(|sign| text.contains(sign)) {
                borrowed.skips.extend_from_slice(&self.contents(Side::Before, path, &text).skips);
            }
            if called.iter().any(|name| may_declare(&text, name)) {
                let helpers = self.contents(Side::Before, path, &text).helpers.iter();
                let checks =
                    helpers.filter(|(name, checks)| *checks && called.contains(name.as_str()));
                borrowed.checks.extend(checks.map(|(name, _)| name.clone()));
            }
        }
        Ok(borrowed)
    }
}

/// The functions that start a line which is gone, and if there are any, those that start a new one.
fn altered_calls<'a>(file: &EditedFile<'a>) -> Vec<&'a str> {
    let [old, new] =
        file.texts.each_ref().map(|text| text.lines().filter_map(call_in).collect::<Vec<_>>());
    let only_in = |calls: &[(&'a str, Token)], others: &[(&str, Token)]| {
        let [lines, others] = [calls, others].map(|it| Vec::from_iter(it.iter().map(|it| it.1)));
        let lines = FxHashSet::from_iter(minus(&lines, &others));
        let mut names =
            Vec::from_iter(calls.iter().filter(|it| lines.contains(&it.1)).map(|it| it.0));
        names.sort_unstable();
        names.dedup();
        names.truncate(MOST_HELPERS);
        names
    };
    let gone = only_in(&old, &new);
    if gone.is_empty() { gone } else { [gone, only_in(&new, &old)].concat() }
}

/// `same_cart`, for `await self.same_cart(one, other)`, with what tells that line from others.
fn call_in(line: &str) -> Option<(&str, Token)> {
    let line = line.trim();
    let rest = OPENINGS.iter().fold(line, |rest, it| rest.strip_prefix(it).unwrap_or(rest));
    let (name, _) = rest.split_once('(')?;
    let name = name.trim_end_matches('!');
    let is_helper = names(name).eq([name]) && !is_known(name);
    is_helper.then(|| (name, Token::of(line)))
}

/// Those that are read as assertions or tests by their names.
fn is_known(name: &str) -> bool {
    name.starts_with("assert") || ["expect", "it", "test", "describe"].contains(&name)
}
