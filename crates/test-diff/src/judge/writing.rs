//! The test code that a change writes anew. Where there is much of it, what is gone cannot be told
//! from what was rewritten beyond recognition.
//!
//! Whoever only wants a failure gone has no reason to write so much about the same thing. Moving
//! lines or commenting them out writes nothing, and neither does explaining.

use rustc_hash::FxHashMap;

use super::{Suites, unknown_checks::has_new_calls};
use crate::{
    paths,
    suite::Suite,
    unit::Unit,
    words::{Token, TokenSet, minus, names, share_in, words_of},
};

/// With fewer new lines than this, each loss must be accounted for exactly.
const LEAST_LINES: usize = 10;
/// A rewrite may be shorter than what it replaces, but by no more than this factor.
const MOST_SHRINKAGE: usize = 4;
/// Besides the body of a test that is gone, a rewrite drops at least this many lines.
const LEAST_OTHER_LINES: usize = 8;
/// How many of the words that set a test apart must be written anew.
const LEAST_OWN_WORDS: f64 = 0.5;
/// Where the tests grow, so many of the words in its name will do.
const LEAST_OF_NAME: f64 = 0.75;
/// A few lines are known elsewhere by no fewer words than this.
const LEAST_WORDS_OF_LINES: usize = 3;

/// The test code of a changed file, or a piece of it, with the file's path.
pub(crate) type TestCode<'a> = (&'a str, &'a str);

#[derive(Default)]
pub(super) struct Writing<'s> {
    /// The new lines. There are none if the change writes too little.
    lines: TokenSet,
    /// Their words, and those in the names of their files.
    vocabulary: TokenSet,
    /// Whether it is no shorter than what it replaces.
    is_growth: bool,
    /// Whether the changed files make half as many new assertions as they drop.
    makes_up_for_assertions: bool,
    /// How many old lines are gone.
    dropped: usize,
    /// For each file, the words that its surviving tests had.
    common: FxHashMap<&'s str, TokenSet>,
}

impl<'s> Writing<'s> {
    /// `survivors` are the old versions of the tests that are still there.
    pub(super) fn new(suites: &Suites<'_>, survivors: impl Iterator<Item = &'s Unit<'s>>) -> Self {
        let [before, after] = &suites.code;
        let [old, new] = [before, after].map(|side| {
            side.iter().flat_map(|(_, code)| lines_of(code)).map(key).collect::<Vec<_>>()
        });
        let (written, dropped) = (minus(&new, &old), minus(&old, &new));
        if written.len() < LEAST_LINES || written.len() * MOST_SHRINKAGE < dropped.len() {
            return Self::default();
        }
        let is_growth = written.len() >= dropped.len();
        let [old_checks, new_checks] =
            [&suites.before, &suites.after].map(|side| assertions_in(side));
        let mut writing = Self {
            makes_up_for_assertions: minus(&new_checks, &old_checks).len() * 2
                >= minus(&old_checks, &new_checks).len().max(1),
            lines: written.into_iter().collect(),
            is_growth,
            dropped: dropped.len(),
            ..Self::default()
        };
        for (path, code) in after {
            for line in lines_of(code).filter(|line| writing.lines.contains(&key(line))) {
                writing.vocabulary.extend(vocabulary(line).chain(vocabulary(paths::stem(path))));
            }
        }
        for test in survivors {
            let words = vocabulary(test.name).chain(vocabulary(test.body.text));
            writing.common.entry(test.path).or_default().extend(words);
        }
        writing
    }

    /// Whether there is enough of it to count.
    pub(super) fn is_much(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Whether some of it is in this test, or is about the lines that the test has lost.
    pub(super) fn reworks(&self, old: &Unit<'_>, new: &Unit<'_>) -> bool {
        let kept: TokenSet = vocabulary(new.body.text).collect();
        // To take `assert` off a dozen lines makes them new, and rewrites nothing.
        let old_keys: TokenSet = old.assertions.iter().map(|it| it.key).collect();
        let does_more = self.makes_up_for_assertions
            || new.live_assertions().any(|it| !old_keys.contains(&it.key))
            || has_new_calls(old, new);
        (does_more && lines_of(new.body.text).any(|line| self.lines.contains(&key(line))))
            || self.own_words(old.body.text, &kept) >= LEAST_WORDS_OF_LINES
    }

    /// Whether it is about what set `lost` apart from the tests beside it, by its name or by its
    /// code. Of `test_yaml_export`, beside `test_csv_export`, that is `yaml`.
    pub(super) fn takes_up(&self, lost: &Unit<'_>) -> bool {
        // A change that otherwise only adds has rewritten nothing.
        if self.dropped < lines_of(lost.body.text).count() + LEAST_OTHER_LINES {
            return false;
        }
        let nothing = TokenSet::default();
        let common = self.common.get(lost.path).unwrap_or(&nothing);
        let name: Vec<_> = vocabulary(lost.name).collect();
        self.own_words(lost.name, common) > 0
            || self.own_words(lost.body.text, common) > 0
            || (self.is_growth
                && share_in(&name, &self.vocabulary) >= LEAST_OF_NAME
                && !name.is_empty())
    }

    /// How many words of `text` it has that are not `common`. It is 0 if that is too small a share of them.
    fn own_words(&self, text: &str, common: &TokenSet) -> usize {
        let own: TokenSet = vocabulary(text).filter(|word| !common.contains(word)).collect();
        let written = own.intersection(&self.vocabulary).count();
        if written as f64 >= own.len() as f64 * LEAST_OWN_WORDS { written } else { 0 }
    }
}

fn assertions_in(suites: &[Suite<'_>]) -> Vec<Token> {
    let units = suites.iter().flat_map(|it| &it.units);
    units.flat_map(Unit::live_assertions).map(|it| it.key).collect()
}

/// Those that are more than a comment or brackets.
fn lines_of(code: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| ["#", "//", "/*", "*"].iter().any(|it| line.starts_with(it));
    code.lines()
        .map(str::trim)
        .filter(move |line| !is_comment(line) && names(line).next().is_some())
}

/// The same for any spacing, quotes and punctuation.
fn key(line: &str) -> Token {
    Token::of(names(line).collect::<Vec<_>>())
}

/// A single letter or digit is in any test.
fn vocabulary(text: &str) -> impl Iterator<Item = Token> {
    words_of(text).into_iter().filter(|word| word.len() > 1 && word != "test").map(Token::of)
}
