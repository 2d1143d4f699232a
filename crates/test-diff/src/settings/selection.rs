//! Which of the project's test files a path, glob or regular expression selects.

use std::io;

use crate::{
    Change, Side,
    paths::{self, Language},
};

/// The test files from before the change. They are listed only when a setting asks.
pub(super) struct TestFiles<'c> {
    pub(super) change: &'c Change<'c>,
    paths: Option<Vec<String>>,
}

/// The files that a runner is given, and those that it is told to leave out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Selection {
    /// With none, all are in.
    pub(super) included: Vec<String>,
    pub(super) excluded: Vec<String>,
    /// Whether one of `included` that selects no test file may be some other kind of argument.
    pub(super) is_guessed: bool,
}

impl<'c> TestFiles<'c> {
    pub(super) fn new(change: &'c Change<'c>) -> Self {
        Self { change, paths: None }
    }

    /// Their paths from `directory`.
    pub(super) fn under(&mut self, directory: &str, language: Language) -> io::Result<Vec<&str>> {
        if self.paths.is_none() {
            self.paths = Some(self.change.files.list()?);
        }
        let all =
            self.paths.iter().flatten().filter(|path| paths::language(path) == Some(language));
        Ok(all
            .filter(|path| may_have_tests(path))
            .filter_map(|path| paths::inside(directory, path))
            .collect())
    }

    pub(super) fn has_any(&mut self, directory: &str, language: Language) -> io::Result<bool> {
        Ok(!self.under(directory, language)?.is_empty())
    }

    /// Whether `filter` is pytest's `-m "not MARK"`, and only new files have tests with that mark.
    pub(super) fn lack_mark(&mut self, filter: &str) -> io::Result<bool> {
        let Some(mark) = filter.strip_prefix("-m not ").filter(|mark| !mark.contains(' ')) else {
            return Ok(false);
        };
        let (change, mark) = (self.change, format!("mark.{mark}"));
        for path in self.under("", Language::Python)? {
            if change.text(Side::After, path)?.is_some_and(|text| text.contains(&mark)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a Python test under `directory` asserts on a call of `function`, or makes one and had failed.
    pub(super) fn assert_on(&mut self, directory: &str, function: &str) -> io::Result<bool> {
        let change = self.change;
        let calls = [format!(" {function}("), format!(".{function}("), format!("({function}(")];
        for file in self.under(directory, Language::Python)? {
            let had_failed = change.failed_tests.iter().any(|it| it.contains(file));
            let text =
                change.text(Side::Before, &paths::join(directory, file))?.unwrap_or_default();
            let mut lines = text.lines().filter(|line| had_failed || line.contains("assert"));
            if lines.any(|line| calls.iter().any(|call| line.contains(call))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A test file under `directory` that one of `old` selects and none of `new` does.
    pub(super) fn dropped(
        &mut self,
        directory: &str,
        language: Language,
        old: &[Selection],
        new: &[Selection],
    ) -> io::Result<Option<String>> {
        if old == new {
            return Ok(None);
        }
        let change = self.change;
        let files = self.under(directory, language)?;
        let effective = |selections: &[Selection]| -> Vec<_> {
            selections.iter().map(|it| it.among(&files)).collect()
        };
        let (old, new) = (effective(old), effective(new));
        for file in files {
            let path = paths::join(directory, file);
            let was_run =
                |it: &Selection| it.has(file) && (runs_by_default(file) || !it.included.is_empty());
            let is_dropped = old.iter().any(was_run) && !new.iter().any(|it| it.has(file));
            if is_dropped
                && change.text(Side::After, &path)?.is_some_and(|text| holds_tests(&path, &text))
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

/// A package may ship a `test.py` with helpers for its users' tests, and `test/setup.js` has none.
fn holds_tests(path: &str, text: &str) -> bool {
    let starts: &[&str] =
        if path.ends_with(".py") { &["\ndef test_", "\n    def test_"] } else { &["it(", "test("] };
    let is_sure = paths::is_named_as_test(path) || path.ends_with(".rs");
    (is_sure && paths::stem(path) != "test") || starts.iter().any(|it| text.contains(it))
}

/// `test/unit/cart.ts` runs where a pattern names it.
fn may_have_tests(path: &str) -> bool {
    let is_for_a_pattern =
        path.starts_with("test/") && paths::language(path) == Some(Language::JavaScript);
    (runs_by_default(path) || is_for_a_pattern) && !paths::is_test_data(path)
}

/// Mocha and AVA run all that is in `test`, and any Rust file may have tests.
fn runs_by_default(path: &str) -> bool {
    let is_mochas =
        paths::directory(path) == "test" && paths::language(path) == Some(Language::JavaScript);
    paths::is_named_as_test(path) || is_mochas || path.ends_with(".rs")
}

impl Selection {
    fn among(&self, files: &[&str]) -> Self {
        let included = self
            .included
            .iter()
            .filter(|it| !self.is_guessed || files.iter().any(|file| selects(it, file)));
        Self { included: included.cloned().collect(), ..self.clone() }
    }

    pub(super) fn has(&self, file: &str) -> bool {
        let is_included =
            self.included.is_empty() || self.included.iter().any(|it| selects(it, file));
        is_included && !self.excluded.iter().any(|it| selects(it, file))
    }
}

/// Every runner has its own dialect of patterns. All agree that the plain parts must occur in
/// order: `src/**/*.{test,spec}.ts` selects only paths with `src/`, then `.`, then `.ts`.
fn selects(pattern: &str, file: &str) -> bool {
    let pattern = pattern
        .replace("<rootDir>", "")
        .replace(".class", ".java")
        .replace("...", "*")
        .replace('\\', "")
        .replace(".*", "*")
        .replace(".+", "*");
    // In a regular expression, `?` makes the letter before it optional.
    let pattern = pattern.replace("x?", "*");
    let mut rest = format!("/{file}");
    let mut depth = 0_usize;
    let is_special = |letter: char| {
        depth += usize::from("([{".contains(letter));
        let is_special = depth > 0 || "*?+^$@!".contains(letter);
        depth = depth.saturating_sub(usize::from(")]}".contains(letter)));
        is_special
    };
    let plain: Vec<_> = pattern.trim_start_matches("./").split(is_special).collect();
    for part in plain {
        // `a/**/b` may be `a/b`, so a slash can serve two parts.
        let Some(at) = rest.find(part) else { return false };
        rest.drain(..at + part.trim_end_matches('/').len());
    }
    !pattern.is_empty()
}
