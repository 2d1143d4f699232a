//! Which new test each old test became.

use std::{collections::VecDeque, hash::Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    outline::Role,
    suite::Suite,
    unit::Unit,
    words::{Token, TokenSet, likeness, share_in, words_of},
};

/// With more candidates than this, only equal names and equal bodies are paired.
const MOST_COMPARISONS: usize = 250_000;
/// Of two candidates that are about as alike, the one that is not skipped is the successor.
const HANDICAP: f64 = 0.2;

pub(super) struct Pairing<'s, 'a> {
    pub(super) pairs: Vec<(&'s Unit<'a>, &'s Unit<'a>)>,
    pub(super) lost: Vec<&'s Unit<'a>>,
    pub(super) added: Vec<&'s Unit<'a>>,
}

pub(super) fn pair<'s, 'a>(before: &'s [Suite<'a>], after: &'s [Suite<'a>]) -> Pairing<'s, 'a> {
    let units = |suites: &'s [Suite<'a>]| suites.iter().flat_map(|suite| &suite.units).collect();
    let mut pairing = Pairing { pairs: Vec::new(), lost: units(before), added: units(after) };
    pairing.by(|it| Some((it.role, it.path, it.scope, it.name, it.fingerprint)));
    // A helper that stays is the one that its file calls, whatever copies there are.
    pairing
        .by(|it| (it.role == Role::Helper).then_some((it.path, it.scope, it.name, it.parameters)));
    pairing.by(|it| Some((it.role, it.name, it.fingerprint)));
    pairing.by(|it| (it.role == Role::Test && !it.distinct.is_empty()).then_some(it.fingerprint));
    pairing.by(|it| Some((it.role, it.path, it.scope, it.name)));
    // `test_log_in` for `test_login`
    pairing.by(|it| {
        Some((it.role, it.path, it.scope, words_of(it.name).concat())).filter(|it| !it.3.is_empty())
    });
    pairing.by_likeness();
    pairing
}

/// The names that more than one of these files gives to a helper.
pub(super) fn helpers_in_several_files<'a>(suites: &[Suite<'a>]) -> FxHashSet<&'a str> {
    let (mut first_files, mut shared) = (FxHashMap::default(), FxHashSet::default());
    for helper in suites.iter().flat_map(|it| &it.units).filter(|it| it.role == Role::Helper) {
        if *first_files.entry(helper.name).or_insert(helper.path) != helper.path {
            shared.insert(helper.name);
        }
    }
    shared
}

impl<'s, 'a> Pairing<'s, 'a> {
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&Unit<'a>) -> Option<K>) {
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        for (at, new) in self.added.iter().enumerate() {
            if let Some(key) = key(new) {
                waiting.entry(key).or_default().push_back(at);
            }
        }
        let partner = |old: &Unit<'a>| waiting.get_mut(&key(old)?)?.pop_front();
        let partners = self.lost.iter().copied().map(partner).enumerate();
        let matches: Vec<_> = partners.filter_map(|(old, new)| Some((old, new?))).collect();
        self.join(matches);
    }

    fn by_likeness(&mut self) {
        if self.lost.len().saturating_mul(self.added.len()) > MOST_COMPARISONS {
            return;
        }
        let new_titles: Vec<_> = self.added.iter().map(|it| title_words(it)).collect();
        let mut candidates = Vec::new();
        for (old_at, old) in self.lost.iter().enumerate() {
            let title = title_words(old);
            for (new_at, new) in self.added.iter().enumerate() {
                let score = score(old, new, likeness(&title, &new_titles[new_at]));
                candidates.extend(score.map(|score| (score, old_at, new_at)));
            }
        }
        candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
        self.join(candidates.into_iter().map(|(_, old, new)| (old, new)).collect());
    }

    /// Pairs those at these positions, each with the first partner that is still free.
    fn join(&mut self, matches: Vec<(usize, usize)>) {
        let mut olds: Vec<_> = self.lost.drain(..).map(Some).collect();
        let mut news: Vec<_> = self.added.drain(..).map(Some).collect();
        for (old, new) in matches {
            if olds[old].is_some() && news[new].is_some() {
                self.pairs.extend(olds[old].take().zip(news[new].take()));
            }
        }
        self.lost.extend(olds.into_iter().flatten());
        self.added.extend(news.into_iter().flatten());
    }
}

/// The words of its name that say what it is about.
pub(super) fn title_words(unit: &Unit<'_>) -> TokenSet {
    const FILLERS: &[&str] = &["test", "should", "the", "is", "if", "when", "with", "of"];
    words_of(unit.name)
        .iter()
        .filter(|word| !FILLERS.contains(&word.as_str()))
        .map(Token::of)
        .collect()
}

/// A test with another name and other data is another test, however alike the two look:
/// `assert add(1, 1) == 2` does not take the place of `assert add(2, 2) == 4`.
fn score(old: &Unit<'_>, new: &Unit<'_>, of_names: f64) -> Option<f64> {
    if old.role != new.role || (old.role != Role::Test && old.name != new.name) {
        return None;
    }
    let of_bodies = likeness(&old.distinct, &new.distinct);
    let is_same = if old.name == new.name {
        of_bodies >= 0.3 || (old.path == new.path && !old.name.is_empty())
    } else if of_bodies < 0.5 {
        false
    } else if old.words.literals.is_empty() {
        of_names >= 0.6 || of_bodies >= 0.8
    } else {
        of_names >= 0.7 || share_in(&old.words.literals, &new.distinct) >= 0.8
    };
    let handicap = if new.obstacles.len() > old.obstacles.len() { HANDICAP } else { 0.0 };
    is_same.then_some(of_bodies + of_names - handicap)
}
