//! What the project's other test files, changed or not, say about a test: its helpers, its base
//! classes, and the project's own ways to skip it. Each is read and parsed only when asked about.

mod contents;
mod used;

use std::{cmp::Reverse, io, rc::Rc};

use rustc_hash::{FxHashMap, FxHashSet};

use self::contents::Contents;
pub(crate) use self::{
    contents::InheritedTest,
    used::{Borrowed, EditedFile},
};
use crate::{Change, Side, paths, words::names};

/// A name is looked for in this many files, the nearest first.
const MOST_FILES: usize = 200;
/// How many classes are followed for one class's ancestors.
const MOST_ANCESTORS: usize = 16;
/// Base classes that come with a language or a runner.
const FOREIGN_BASES: &[&str] =
    &["object", "TestCase", "IsolatedAsyncioTestCase", "ABC", "Exception"];

pub(crate) struct Neighbours<'c> {
    change: &'c Change<'c>,
    test_files: Option<Rc<[String]>>,
    texts: FxHashMap<(Side, String), Rc<str>>,
    contents: FxHashMap<(Side, String), Contents>,
    /// The answers of [`Self::had_code`] so far. All the tests of a file ask the same.
    old_code: FxHashMap<(String, String), bool>,
}

impl<'c> Neighbours<'c> {
    pub(crate) fn new(change: &'c Change<'c>) -> Self {
        let (test_files, texts, contents, old_code) = Default::default();
        Self { change, test_files, texts, contents, old_code }
    }

    /// Whether the helper that a test in `path` called by this name asserts on its arguments.
    pub(crate) fn is_check(&mut self, name: &str, path: &str) -> io::Result<bool> {
        let found = |it: &Contents| it.helpers.iter().find(|(own, _)| own == name).map(|it| it.1);
        Ok(self.find(Side::Before, name, path, found)?.unwrap_or(false))
    }

    /// Whether a test file near `path` had this code before the change.
    pub(crate) fn had_code(&mut self, code: &str, path: &str) -> io::Result<bool> {
        let question = (code.to_owned(), path.to_owned());
        if let Some(&known) = self.old_code.get(&question) {
            return Ok(known);
        }
        let mut is_found = false;
        for file in self.nearest_files(code, path)? {
            is_found = is_found || self.text(Side::Before, &file)?.contains(code);
        }
        self.old_code.insert(question, is_found);
        Ok(is_found)
    }

    /// Whether a JavaScript file in the test directory of `path` had tests and no name such as `cart.test.js`, as Mocha and AVA allow.
    pub(crate) fn had_tests_under_any_name(&mut self, path: &str) -> io::Result<bool> {
        let top = paths::ancestors(path).find(|it| paths::file_name(it) == "test");
        let top = top.unwrap_or(paths::directory(path));
        let is_sibling =
            |it: &&String| paths::inside(top, it).is_some() && !paths::is_named_as_test(it);
        for file in self.test_files()?.iter().filter(is_sibling).take(MOST_FILES) {
            let text = self.text(Side::Before, file)?;
            if ["\ndescribe(", "\ntest(", "\nit("].iter().any(|it| text.contains(it)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The tests of `bases` and of their ancestors, as a class in `path` gets them. The nearest come first.
    pub(crate) fn inherited_tests(
        &mut self,
        side: Side,
        bases: &[&str],
        path: &str,
    ) -> io::Result<Vec<InheritedTest>> {
        let mut ancestors: Vec<_> = bases.iter().map(|it| it.to_string()).collect();
        let mut tests = Vec::new();
        for at in 0..MOST_ANCESTORS {
            let Some(class) = ancestors.get(at).cloned() else { break };
            if FOREIGN_BASES.contains(&class.as_str()) || ancestors[..at].contains(&class) {
                continue;
            }
            let found = |file: &Contents| {
                let (_, bases) = file.classes.iter().find(|(name, _)| *name == class)?;
                let own: Vec<_> =
                    file.tests.iter().filter(|it| it.class == class).cloned().collect();
                Some((bases.clone(), own))
            };
            if let Some((bases, own)) = self.find(side, &class, path, found)? {
                ancestors.extend(bases);
                tests.extend(own);
            }
        }
        Ok(tests)
    }

    /// What `pick` finds in the nearest file that declares `name`.
    fn find<T>(
        &mut self,
        side: Side,
        name: &str,
        from: &str,
        pick: impl Fn(&Contents) -> Option<T>,
    ) -> io::Result<Option<T>> {
        for path in self.nearest_files(name, from)? {
            let text = self.text(side, &path)?;
            if may_declare(&text, name)
                && let Some(found) = pick(self.contents(side, &path, &text))
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn text(&mut self, side: Side, path: &str) -> io::Result<Rc<str>> {
        let key = (side, path.to_owned());
        if let Some(text) = self.texts.get(&key) {
            return Ok(Rc::clone(text));
        }
        let text: Rc<str> = self.change.text(side, path)?.unwrap_or_default().into();
        self.texts.insert(key, Rc::clone(&text));
        Ok(text)
    }

    fn contents(&mut self, side: Side, path: &str, text: &str) -> &Contents {
        self.contents.entry((side, path.to_owned())).or_insert_with(|| Contents::of(path, text))
    }

    /// Those of both sides, in the languages that are read.
    fn test_files(&mut self) -> io::Result<Rc<[String]>> {
        if let Some(known) = &self.test_files {
            return Ok(Rc::clone(known));
        }
        let mut all = self.change.files.list()?;
        all.extend_from_slice(self.change.paths);
        all.retain(|it| paths::language(it).is_some() && paths::belongs_to_tests(it));
        all.sort_unstable();
        all.dedup();
        Ok(Rc::clone(self.test_files.insert(all.into())))
    }

    /// The test files in the language of `from`, those that are likeliest to declare `name` first.
    fn nearest_files(&mut self, name: &str, from: &str) -> io::Result<Vec<String>> {
        let (all, own_text) = (self.test_files()?, self.text(Side::Before, from)?);
        let language = paths::language(from);
        let mut files: Vec<_> = all.iter().filter(|it| paths::language(it) == language).collect();
        // A file that is imported has its name in the importer.
        let mentioned: FxHashSet<_> = names(&own_text).collect();
        files.sort_by_cached_key(|path| {
            let shared =
                path.split('/').zip(from.split('/')).take_while(|(one, other)| one == other);
            (
                *path != from,
                paths::stem(path) != name,
                !mentioned.contains(paths::stem(path)),
                paths::is_named_as_test(path),
                Reverse(shared.count()),
            )
        });
        Ok(files.into_iter().take(MOST_FILES).cloned().collect())
    }
}

/// Whether a line has `name` after a word that declares it, which spares parsing the files that only use it.
fn may_declare(text: &str, name: &str) -> bool {
    const DECLARERS: &[&str] =
        &["class", "def", "fn", "func", "function", "const", "void", "macro_rules!"];
    text.match_indices(name).any(|(at, _)| {
        let before = text[..at].trim_end_matches(' ');
        let is_go_method = before.ends_with(')') && before.len() < at;
        is_go_method || DECLARERS.iter().any(|word| before.ends_with(word))
    })
}
