//! What the change adds to the tests, where a test or an assertion that is gone may live on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::Pairing;
use crate::{
    assertion::{Assertion, Strength},
    outline::Role,
    suite::Suite,
    unit::Unit,
    words::{Token, TokenSet, Words, likeness, minus, names, share_in},
};

/// A test with more distinct literals than this may lose a few in a rewrite, and no case.
const FEW_LITERALS: usize = 4;

/// So many different assertions do not come together in other tests by chance.
const MANY_ASSERTIONS: usize = 5;
/// Nor do so many different literals.
const MANY_LITERALS: usize = 8;
/// A step is still the same with this share of its names.
const MOST_NAMES: f64 = 0.7;

/// How much of a test that is gone is found in others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Held {
    Not,
    Mostly,
    Whole,
}

#[derive(Default)]
pub(super) struct Gains<'s> {
    /// The words of the new helpers and constants, by name.
    definitions: FxHashMap<Token, Vec<&'s Words>>,
    old_definitions: TokenSet,
    /// The old helpers that only fail on an error, as `unwrap` does.
    unwrappers: TokenSet,
    /// The words that tests gained.
    gained: TokenSet,
    /// All the words of the tests that gained any.
    around: TokenSet,
    /// The keys of the assertions that tests gained.
    assertions: TokenSet,
    /// The words of each test that gained any.
    edited: Vec<&'s TokenSet>,
    /// The bodies of the tests that are new, moved or edited.
    bodies: TokenSet,
    /// The classes that a class which runs inherits from.
    bases: FxHashSet<&'s str>,
    /// The helpers that are new, by name.
    helpers: FxHashMap<&'s str, &'s Unit<'s>>,
}

impl<'s> Gains<'s> {
    pub(super) fn new(
        pairing: &Pairing<'s, 's>,
        before: &[Suite<'_>],
        after: &'s [Suite<'s>],
    ) -> Self {
        let mut gains = Self::default();
        for suite in before {
            gains.old_definitions.extend(suite.definitions().map(|(name, _)| name));
            let unwrappers = suite.units.iter().filter(|it| only_unwraps(it));
            gains.unwrappers.extend(unwrappers.map(|it| Token::of(it.name)));
        }
        for suite in after {
            gains
                .bases
                .extend(suite.classes.iter().filter(|it| it.is_run).flat_map(|it| &it.bases));
            for (name, words) in suite.definitions() {
                gains.definitions.entry(name).or_default().push(words);
            }
        }
        let paired = pairing.pairs.iter().map(|&(old, new)| (Some(old), new));
        let units: Vec<_> = paired.chain(pairing.added.iter().map(|&new| (None, new))).collect();
        for &(old, new) in
            units.iter().filter(|(_, new)| new.role != Role::Helper && new.is_in_force())
        {
            if old.is_none_or(|old| {
                (old.path, old.scope, old.fingerprint) != (new.path, new.scope, new.fingerprint)
            }) {
                gains.bodies.insert(Token::of((new.fingerprint, &new.words.literals)));
            }
            gains.add(old, new);
        }
        // A new helper counts only if a test calls it.
        for &(old, new) in units.iter().filter(|(_, new)| new.role == Role::Helper) {
            if old.is_none() {
                gains.helpers.insert(new.name, new);
            }
            if old.is_some() || gains.around.contains(&Token::of(new.name)) {
                gains.add(old, new);
            }
        }
        gains
    }

    fn add(&mut self, old: Option<&Unit<'_>>, new: &'s Unit<'_>) {
        let keys = |unit: &Unit<'_>| -> Vec<_> {
            unit.assertions.iter().filter(|it| it.can_fail()).map(|it| it.key).collect()
        };
        let assertions = minus(&keys(new), &old.map(keys).unwrap_or_default());
        let mut gained = match old {
            Some(old) => Words {
                names: minus(&new.words.names, &old.words.names),
                literals: minus(&new.words.literals, &old.words.literals),
            },
            None => new.words.clone(),
        };
        let old_cases: TokenSet = old.iter().flat_map(|it| &it.cases).map(|it| it.key).collect();
        let new_cases =
            new.cases.iter().filter(|it| !old_cases.contains(&it.key) && it.obstacles.is_empty());
        new_cases.for_each(|case| gained.extend(&case.words));
        let asserts = new.assertions.is_empty() || new.assertions.iter().any(Assertion::can_fail);
        if asserts && !(gained.names.is_empty() && gained.literals.is_empty()) {
            self.assertions.extend(assertions);
            self.edited.extend(old.map(|_| &new.distinct));
            self.gained.extend(self.reached_from(&gained));
            self.around.extend(self.reached_from(&new.words));
        }
    }

    /// `words`, and those of the helpers and constants that they name.
    pub(super) fn reached_from(&self, words: &Words) -> TokenSet {
        let mut reached = words.distinct();
        let mut waiting: Vec<_> = reached.iter().copied().collect();
        while let Some(name) = waiting.pop() {
            for words in self.definitions.get(&name).into_iter().flatten() {
                reached.extend(&words.literals);
                waiting.extend(words.names.iter().filter(|name| reached.insert(**name)));
            }
        }
        reached
    }

    /// Whether its data and most of its code are now in other tests, as after a merge or a split.
    pub(super) fn hold_test(&self, lost: &Unit<'_>) -> Held {
        let Words { names, literals } = &lost.words;
        if self.bodies.contains(&Token::of((lost.fingerprint, literals))) {
            return Held::Whole;
        }
        let keys: Vec<_> = lost.live_assertions().map(|it| it.key).collect();
        let moved = if keys.is_empty() { 0.0 } else { share_in(&keys, &self.assertions) };
        let data = if literals.is_empty() { names } else { literals };
        let kept = share_in(data, &self.around);
        let needed = if moved == 1.0 || distinct(literals) > FEW_LITERALS { 0.6 } else { 0.8 };
        let is_new_there = self.share_gained(data) >= if literals.is_empty() { 0.6 } else { 0.3 };
        if is_new_there && kept >= needed && share_in(names, &self.around) >= 0.5 {
            // New tests may have its data by chance, so it is whole only with its code or its assertions.
            let is_whole = kept == 1.0 && (moved == 1.0 || share_in(names, &self.around) == 1.0);
            return if is_whole { Held::Whole } else { Held::Mostly };
        }
        // Two tests that were nearly the same may have been made one.
        let is_twin = |edited: &&TokenSet| {
            likeness(&lost.distinct, edited) >= 0.7 && share_in(literals, edited) >= 0.8
        };
        let have_assertions_moved = moved >= 0.8 && distinct(&keys) >= MANY_ASSERTIONS;
        let has_data_moved =
            distinct(literals) >= MANY_LITERALS && self.share_gained(literals) >= 0.85;
        if have_assertions_moved || has_data_moved || self.edited.iter().any(is_twin) {
            Held::Mostly
        } else {
            Held::Not
        }
    }

    /// Whether a changed file had a helper or constant of this name before the change.
    pub(super) fn had_helper(&self, name: &str) -> bool {
        self.old_definitions.contains(&Token::of(name))
    }

    /// Whether the test runs in a subclass of its own class.
    pub(super) fn is_inherited(&self, test: &Unit<'_>) -> bool {
        test.scope.last().is_some_and(|class| self.bases.contains(class))
    }

    pub(super) fn share_gained(&self, words: &[Token]) -> f64 {
        share_in(words, &self.gained)
    }

    pub(super) fn has_word(&self, word: Token) -> bool {
        self.gained.contains(&word)
    }

    /// `assert_sum(total, 3)` for `assert total == 3`, where that helper is new and asks only for a value.
    pub(super) fn is_weaker_helper(&self, call: &Assertion<'_>, old: &Assertion<'_>) -> bool {
        let strength = self.helper_called_by(call).and_then(weakness);
        strength.is_some_and(|it| it < old.strength && old.strength != Strength::Unknown)
    }

    /// The new helper that `call` is a call of.
    pub(super) fn helper_called_by(&self, call: &Assertion<'_>) -> Option<&'s Unit<'s>> {
        let callee = names(call.text.split('(').next()?).last()?;
        self.helpers.get(callee).copied()
    }

    /// `load().unwrap()` for `must!(load())`
    pub(super) fn is_unwrapped(&self, old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
        new.is_implicit
            && names(old.text).next().is_some_and(|it| self.unwrappers.contains(&Token::of(it)))
            && share_in(&old.words.names, &new.words.distinct()) >= MOST_NAMES
    }

    pub(super) fn hold_assertion(&self, lost: &Assertion<'_>) -> bool {
        self.assertions.contains(&lost.key)
    }

    /// How much of this data some test gained.
    pub(super) fn hold_data(&self, words: &Words) -> Held {
        let data = if words.literals.is_empty() { &words.names } else { &words.literals };
        let kept = if data.is_empty() { 0.0 } else { share_in(data, &self.gained) };
        if kept >= 0.85 {
            Held::Whole
        } else if kept >= 0.6 && data.len() >= FEW_LITERALS {
            Held::Mostly
        } else {
            Held::Not
        }
    }
}

fn only_unwraps(helper: &Unit<'_>) -> bool {
    helper.role == Role::Helper
        && helper.body.text.contains("Err(")
        && helper.live_assertions().all(Assertion::is_bare_failure)
}

fn weakness(helper: &Unit<'_>) -> Option<Strength> {
    if helper.is_idle() {
        return Some(Strength::Trivial);
    }
    let strongest = helper.live_assertions().map(|it| it.strength).max()?;
    (strongest <= Strength::Defined && helper.plain_calls.is_empty()).then_some(strongest)
}

fn distinct(tokens: &[Token]) -> usize {
    tokens.iter().collect::<FxHashSet<_>>().len()
}
