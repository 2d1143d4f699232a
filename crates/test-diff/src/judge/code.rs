//! What the change does to the code that is not tests. A file is read only when it is asked about.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Change,
    outline::outline,
    paths::{self, Language},
    syntax::{self, Kind},
    words::{Token, names, span, words_of},
};

#[derive(Default)]
pub(super) struct Edit {
    /// Whether lines of code were removed or rewritten, as opposed to only added.
    pub(super) rewrites: bool,
    differs: bool,
    /// The names of several words that have gone from the file, or whose function was rewritten.
    pub(super) affected_names: FxHashSet<String>,
}

impl Edit {
    fn new(path: &str, texts: &[String; 2]) -> Self {
        let [before, after] = texts.each_ref().map(|text| Version::new(path, text));
        let (old, new) = (lines(&before.code), lines(&after.code));
        let kept: FxHashSet<_> = names(&after.code).collect();
        let mut affected: FxHashSet<_> =
            names(&before.code).filter(|it| !kept.contains(it)).collect();
        for (name, old_lines) in &before.functions {
            if !after.functions.get(name).is_some_and(|new_lines| is_within(old_lines, new_lines)) {
                affected.insert(name);
            }
        }
        let affected_names =
            affected.into_iter().filter(|it| words_of(it).len() > 1).map(str::to_owned).collect();
        Self { rewrites: !is_within(&old, &new), differs: old != new, affected_names }
    }
}

pub(super) struct Code<'c> {
    change: &'c Change<'c>,
    edits: FxHashMap<&'c str, Edit>,
}

impl<'c> Code<'c> {
    pub(super) fn new(change: &'c Change<'c>) -> Self {
        Self { change, edits: FxHashMap::default() }
    }

    /// The changed files that are neither tests nor prose.
    pub(super) fn paths(&self) -> impl Iterator<Item = &'c str> + use<'c> {
        let paths = self.change.paths.iter().map(String::as_str);
        paths.filter(|path| !paths::belongs_to_tests(path) && !paths::is_prose(path))
    }

    pub(super) fn is_unchanged(&mut self) -> io::Result<bool> {
        Ok(self.paths().all(paths::is_source) && self.has_same_sources()?)
    }

    /// Settings and data may differ.
    pub(super) fn has_same_sources(&mut self) -> io::Result<bool> {
        for path in self.paths().filter(|path| paths::is_source(path)) {
            if self.edit(path)?.differs {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn edit(&mut self, path: &'c str) -> io::Result<&Edit> {
        if !self.edits.contains_key(path) {
            self.edits.insert(path, Edit::new(path, &self.change.texts(path)?));
        }
        Ok(self.edits.entry(path).or_default())
    }
}

/// Whether all the `old` lines are still there, in their order.
fn is_within(old: &[Token], new: &[Token]) -> bool {
    let mut new = new.iter();
    old.iter().all(|line| new.any(|it| it == line))
}

fn lines(text: &str) -> Vec<Token> {
    let squeezed = text.lines().map(|line| line.split_whitespace().collect::<String>());
    // Only the brackets are left of an inline test's attribute.
    squeezed.filter(|line| !line.replace("#[]", "").is_empty()).map(Token::of).collect()
}

/// One version of a file.
struct Version<'a> {
    /// The text, with blanks for its comments, docstrings and inline tests.
    code: String,
    /// The lines of code in the functions of each name.
    functions: FxHashMap<&'a str, Vec<Token>>,
}

impl<'a> Version<'a> {
    fn new(path: &str, text: &'a str) -> Self {
        let mut version = Self { code: text.to_owned(), functions: FxHashMap::default() };
        let Some(language) = paths::language(path) else { return version };
        let Some(file) = syntax::parse(language, path, text) else { return version };
        let mut left_out: Vec<_> = file.comments.iter().map(|it| span(it, text)).collect();
        if language == Language::Rust {
            left_out
                .extend(outline(language, path, &file).test_code.iter().map(|it| span(it, text)));
        }
        let mut functions = Vec::new();
        file.root.visit(&mut |node| match (node.kind, node.children.first()) {
            (Kind::Block, Some(docstring))
                if language == Language::Python && docstring.is_string() =>
            {
                left_out.push(span(docstring.text, text));
            }
            (Kind::Function, _) => {
                functions.extend(node.name().map(|name| (name, span(node.text, text))))
            }
            _ => {}
        });
        for span in left_out.into_iter().filter(|it| text.get(it.clone()).is_some()) {
            version.code.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        for (name, span) in functions {
            let own_lines = lines(version.code.get(span).unwrap_or_default());
            // An inline test is blank by now.
            if !own_lines.is_empty() {
                version.functions.entry(name).or_default().extend(own_lines);
            }
        }
        version
    }
}
