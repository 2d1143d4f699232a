//! Where a test that is gone may live on.

use rustc_hash::FxHashMap;

use super::{
    gains::{Gains, Held},
    pairing::{Pairing, title_words},
    relations::steps,
    rework::Rework,
};
use crate::{
    outline::Role,
    paths,
    unit::Unit,
    words::{Token, TokenSet, likeness, minus, names, share_in},
};

/// Each test that is gone is held against at most this many others.
const MOST_CANDIDATES: usize = 500;

pub(super) struct Successors<'s> {
    gains: &'s Gains<'s>,
    /// The new tests that run.
    added: Vec<&'s Unit<'s>>,
    /// Both versions of the tests that still run, by their [`surroundings`].
    kept: FxHashMap<Token, Vec<&'s Unit<'s>>>,
    /// How many old tests made each assertion, by its key.
    makers: FxHashMap<Token, usize>,
    rework: Rework<'s>,
}

impl<'s> Successors<'s> {
    pub(super) fn new(pairing: &Pairing<'s, 's>, gains: &'s Gains<'s>) -> Self {
        let runs = |unit: &&Unit<'_>| unit.is_running_test();
        let added: Vec<_> =
            pairing.added.iter().copied().filter(runs).take(MOST_CANDIDATES).collect();
        let (kept, makers) = Default::default();
        let mut successors = Self { gains, added, kept, makers, rework: Rework::new(pairing) };
        for &(old, new) in pairing.pairs.iter().filter(|(_, new)| runs(new)) {
            // What the edit of its twin loses is reported there.
            let earlier = (old.fingerprint != new.fingerprint
                || old.marks.len() != new.marks.len())
            .then_some(old);
            for version in earlier.into_iter().chain([new]) {
                successors.kept.entry(surroundings(version)).or_default().push(version);
            }
        }
        for old in pairing.pairs.iter().map(|(old, _)| old).chain(&pairing.lost) {
            for key in keys(old) {
                *successors.makers.entry(key).or_default() += 1;
            }
        }
        successors
    }

    pub(super) fn hold(&self, lost: &Unit<'_>) -> Held {
        if lost.role != Role::Test {
            return Held::Not;
        }
        let neighbours = self.kept.get(&surroundings(lost)).into_iter().flatten();
        let by_duplicate = neighbours.take(MOST_CANDIDATES).map(|it| as_duplicate(it, lost)).max();
        let held = self.gains.hold_test(lost).max(by_duplicate.unwrap_or(Held::Not));
        let is_rewritten = || {
            self.added.iter().any(|new| self.is_rewrite(new, lost)) || self.rework.may_hold(lost)
        };
        if held == Held::Not && is_rewritten() { Held::Mostly } else { held }
    }

    /// A new test that asserts no less, and has its title, a row with all that it expected, or an
    /// assertion that only it made.
    fn is_rewrite(&self, new: &Unit<'_>, lost: &Unit<'_>) -> bool {
        let (old_count, new_count) = (lost.live_assertions().count(), new.checks_made());
        let is_matched = |old| new.live_assertions().any(|it| it.is_as_strong_as(old));
        if new_count == 0 || new_count * 2 < old_count || !lost.live_assertions().all(is_matched) {
            return false;
        }
        let keeps_own_assertion =
            keys(lost).intersection(&keys(new)).any(|key| self.makers.get(key) == Some(&1));
        let has_like_title = likeness(&title_words(lost), &title_words(new)) >= 0.75;
        let shares_code = || {
            share_in(&lost.words.names, &self.gains.reached_from(&new.words)) > 0.0
                && !lost.words.names.is_empty()
        };
        // Its input may be put together in another way, as from a path and a host.
        let is_a_row = || {
            let expected =
                Vec::from_iter(lost.live_assertions().flat_map(|it| it.words.literals.clone()));
            let mut rows = new.cases.iter().take(MOST_CANDIDATES);
            expected.len() > 1
                && share_in(&lost.words.names, &new.distinct) == 1.0
                && rows.any(|row| share_in(&expected, &row.words.distinct()) == 1.0)
        };
        is_a_row()
            || (keeps_own_assertion && new_count >= old_count)
            || (has_like_title && shares_code())
    }
}

/// Equal for two tests that have the same set-up.
fn surroundings(test: &Unit<'_>) -> Token {
    let marks: Vec<_> = test.marks.iter().map(|mark| Token::of_code(mark.code)).collect();
    // A Go file has no set-up of its own. A test without the parameter `t` is a suite's, which has.
    let is_plain_go = test.path.ends_with(".go") && !test.parameters.is_empty();
    let place = if is_plain_go { paths::directory(test.path) } else { test.path };
    Token::of((place, test.scope, test.parameters, marks))
}

/// Whether `kept` takes the same steps as `lost`, and makes its assertions and perhaps more.
fn as_duplicate(kept: &Unit<'_>, lost: &Unit<'_>) -> Held {
    if share_in(&lost.words.literals, &kept.distinct) < 1.0 || !keys(lost).is_subset(&keys(kept)) {
        return Held::Not;
    }
    if kept.fingerprint == lost.fingerprint {
        // A fingerprint leaves out types, and a test such as `is_send::<Cart>()` is about nothing else.
        let has_types = ["::<", ">("].iter().any(|it| lost.body.text.contains(it));
        let has_other_types = has_types && names(lost.body.text).ne(names(kept.body.text));
        return if has_other_types { Held::Not } else { Held::Whole };
    }
    let inputs = |unit: &Unit<'_>| {
        let expected: Vec<_> =
            unit.assertions.iter().flat_map(|it| it.words.literals.clone()).collect();
        minus(&unit.words.literals, &expected)
    };
    let has_more_assertions = kept.live_assertions().count() > lost.live_assertions().count()
        && !lost.assertions.is_empty();
    if has_more_assertions && steps(kept) == steps(lost) && inputs(kept) == inputs(lost) {
        Held::Mostly
    } else {
        Held::Not
    }
}

fn keys(unit: &Unit<'_>) -> TokenSet {
    unit.live_assertions().map(|it| it.key).collect()
}
