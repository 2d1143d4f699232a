//! A change that leaves the code alone, and rewrites several tests of a file in several ways. There,
//! what is gone cannot be told from what was merged, ported or found to be covered already.
//!
//! To move or reformat tests changes none of their names. To weaken them all alike, or to rename a
//! function, changes only a few. So what is lost along with those is still refused.

use rustc_hash::FxHashMap;

use super::{gains::Held, relations::steps};
use crate::{unit::Unit, words::TokenSet};

/// An overhaul rewrites at least so many tests of the file.
const LEAST_TESTS: usize = 3;
/// Their steps lose or gain at least so many different names.
const LEAST_NAMES: usize = 6;

#[derive(Default)]
struct Rewrites {
    tests: usize,
    names: TokenSet,
}

#[derive(Default)]
pub(super) struct Overhaul<'s> {
    /// By the path that the tests had.
    files: FxHashMap<&'s str, Rewrites>,
}

impl<'s> Overhaul<'s> {
    /// A test is rewritten if it drops a step, as `mock_server()` for `serve(free_port())`, and still runs.
    pub(super) fn add_edited(&mut self, old: &Unit<'s>, new: &Unit<'_>) {
        if old.fingerprint == new.fingerprint || !old.is_running_test() || !new.is_running_test() {
            return;
        }
        let dropped = &steps(old) - &new.distinct;
        if !dropped.is_empty() {
            self.add(old.path, &dropped | &(&steps(new) - &old.distinct));
        }
    }

    /// So is one that is gone, if it is `held` by other tests in another form.
    pub(super) fn add_lost(&mut self, old: &Unit<'s>, held: Held) {
        if held > Held::Not && old.is_running_test() {
            self.add(old.path, steps(old));
        }
    }

    fn add(&mut self, path: &'s str, names: TokenSet) {
        let file = self.files.entry(path).or_default();
        file.tests += 1;
        file.names.extend(names);
    }

    pub(super) fn covers(&self, path: &str) -> bool {
        self.files
            .get(path)
            .is_some_and(|it| it.tests >= LEAST_TESTS && it.names.len() >= LEAST_NAMES)
    }
}
