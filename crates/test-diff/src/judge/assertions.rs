//! Which new assertion each old one of a test became.

use std::cell::LazyCell;

use arm_core::words::first_few;
use rustc_hash::FxHashMap;

use super::{
    alteration::Alteration,
    chains,
    gains::{Gains, Held},
    loss::{Leniency, Loss},
    relations::{
        has_same_subject, implies, is_blurred, is_built_around, is_of_one_key, is_projection,
        is_related, is_renaming, is_row_for, is_small_edit, keeps_data, may_stand_for,
        objects_used, steps,
    },
    spare::{
        is_implied_by_its_chain, is_now_in_a_table, only_guarded_a_step, was_for_another_place,
        was_never_reached, was_said_twice,
    },
    unknown_checks,
};
use crate::{
    Excuse,
    assertion::{Assertion, Strength, Topic},
    obstacle::IF_IT_THROWS,
    syntax::excerpt,
    unit::Unit,
    words::{Token, TokenSet, minus, share_in},
};

/// Each old assertion is held against at most this many new ones that are not equal to any.
const MOST_CANDIDATES: usize = 200;

pub(super) fn losses<'s, 'a>(
    old: &'s Unit<'a>,
    new: &'s Unit<'a>,
    gains: &Gains<'_>,
) -> Vec<Loss<'s, 'a>> {
    let (gone, came, losses) = Default::default();
    let mut comparison = Comparison { old, new, gains, gone, came, losses };
    comparison.pair_equals();
    if !comparison.gone.is_empty() {
        comparison.pair_the_rest();
    }
    comparison.losses
}

struct Comparison<'g, 's, 'a> {
    old: &'s Unit<'a>,
    new: &'s Unit<'a>,
    gains: &'g Gains<'g>,
    /// The old assertions that are not yet accounted for.
    gone: Vec<&'s Assertion<'a>>,
    /// The new ones that are still free.
    came: Vec<&'s Assertion<'a>>,
    losses: Vec<Loss<'s, 'a>>,
}

impl<'s, 'a> Comparison<'_, 's, 'a> {
    /// Of several `NoError(t, err)`, each goes with the one that follows the same call if there is one.
    fn pair_equals(&mut self) {
        let not_repeated = |test: &'s Unit<'a>| test.assertions.iter().filter(|it| !it.is_repeat);
        (self.gone, self.came) =
            (not_repeated(self.old).collect(), not_repeated(self.new).collect());
        let after_call =
            |it: &Assertion<'_>| Token::of((it.key, it.callees.first().map(|callee| callee.name)));
        // A key does not tell `a < b` from `a > b`.
        let bound =
            |it: &Assertion<'_>| (it.strength == Strength::Bounded).then(|| Token::of(it.text));
        // A copy with something in its way takes nothing from one that has not.
        self.pair_by(|it| {
            Token::of((after_call(it), bound(it), it.obstacles.len(), it.is_implicit))
        });
        self.pair_by(after_call);
        self.pair_by(|it| it.key);
        // One that could not fail before either may have been put in other words.
        self.pair(|old, new| {
            old.strength == Strength::Trivial && new.strength == Strength::Trivial
        });
        let old_test = self.old;
        self.gone.retain(|old| was_in_force(old) && !is_precaution(old, old_test));
    }

    fn pair_by(&mut self, key: impl Fn(&Assertion<'_>) -> Token) {
        let mut waiting = FxHashMap::<Token, Vec<&Assertion<'_>>>::default();
        for new in self.came.drain(..).rev() {
            waiting.entry(key(new)).or_default().push(new);
        }
        for old in std::mem::take(&mut self.gone) {
            match waiting.get_mut(&key(old)).and_then(Vec::pop) {
                Some(new) => self.compare(old, new),
                None => self.gone.push(old),
            }
        }
        self.came.extend(waiting.into_values().flatten());
        self.came.sort_by_key(|it| (it.line, it.key));
    }

    /// From the surest reading to the least sure.
    fn pair_the_rest(&mut self) {
        let (fresh, gains) = (self.fresh(), self.gains);
        let came = &self.came;
        self.gone.retain(|old| {
            !came.iter().take(MOST_CANDIDATES).any(|new| gains.is_unwrapped(old, new))
        });
        self.pair(|old, new| {
            has_same_subject(old, new) && new.is_as_strong_as(old) && keeps_data(old, new)
        });
        self.gone.retain(|old| !gains.hold_assertion(old));
        let (old_test, new_test) = (self.old, self.new);
        self.pair(|old, new| is_blurred(old, new, old_test));
        self.pair(|old, new| new.strength == Strength::Trivial && is_related(old, new));
        self.pair(|old, new| has_same_subject(old, new) && new.is_as_strong_as(old));
        self.pair(|old, new| {
            new.is_as_strong_as(old) && !old.words.literals.is_empty() && keeps_data(old, new)
        });
        self.pair(|old, new| is_small_edit(old, new) && !is_projection(old, new));
        self.pair(|old, new| is_renaming(old, new, [old_test, new_test]));
        self.drop_those_absorbed();
        self.pair(has_same_subject);
        self.pair(is_projection);
        self.pair(|old, new| {
            !new.is_implicit && !may_stand_for(old, new) && is_built_around(old, new)
        });
        self.pair(|old, new| new.is_as_strong_as(old) && is_related(old, new));
        self.pair(|_, new| new.strength == Strength::Trivial);
        self.gone.retain(|old| !has_own_data(old) || gains.hold_data(&old.words) != Held::Whole);
        let made_up_for = self.take_those_made_up_for(&fresh);
        self.pair(|old, new| !new.is_implicit && !new.is_as_strong_as(old));
        let gone = std::mem::take(&mut self.gone);
        self.report(&gone, Leniency::ChangedSubjectOrRework);
        self.report(&made_up_for, Leniency::UnlessFailed(Excuse::Rewritten));
    }

    /// The new assertions that are more than an old one with another value.
    fn fresh(&self) -> Vec<&'s Assertion<'a>> {
        let is_variant = |new: &Assertion<'_>| {
            self.gone.iter().any(|old| old.strength == new.strength && old.subjects == new.subjects)
        };
        let candidates = self.came.iter().copied().take(MOST_CANDIDATES);
        let is_made = |new: &Assertion<'_>| {
            new.can_fail() && !new.obstacles.iter().any(|it| it.how == IF_IT_THROWS)
        };
        candidates.filter(|new| !new.is_implicit && is_made(new) && !is_variant(new)).collect()
    }

    /// Those that are implied by the rest, or in whose place the test now checks something else.
    fn take_those_made_up_for(&mut self, fresh: &[&Assertion<'_>]) -> Vec<&'s Assertion<'a>> {
        let has_other_steps = steps(self.old) != steps(self.new);
        let has_new_calls = unknown_checks::has_new_calls(self.old, self.new);
        let has_new_steps_that_check =
            chains::checks_in(self.new).len() > chains::checks_in(self.old).len();
        let used = LazyCell::new(|| objects_used(self.new));
        let is_made_up_for = |old: &mut &Assertion<'_>| {
            let takes_its_place = |new: &&Assertion<'_>| {
                may_stand_for(old, new)
                    && (has_other_steps
                        || old.is_of_exception()
                        || new.is_of_exception()
                        || is_related(old, new))
            };
            // `cart.total()` fails wherever `cart is not None` does.
            let is_of_presence =
                matches!(old.topic, Topic::Presence | Topic::Truthiness) && !old.is_negated;
            fresh.iter().any(takes_its_place)
                || only_guarded_a_step(old, [self.old, self.new], has_new_calls)
                || is_now_in_a_table(old, self.old, self.new)
                || was_said_twice(old, self.old, self.new)
                || was_for_another_place(old, self.old, self.new)
                || was_never_reached(old, self.old, self.new)
                || (old.strength <= Strength::Truthy && has_new_steps_that_check)
                || is_implied_by_its_chain(old, self.old, self.new)
                || unknown_checks::may_replace(old, self.old, self.new)
                || self.new.cases.iter().take(MOST_CANDIDATES).any(|case| is_row_for(case, old))
                || self.new.assertions.iter().take(MOST_CANDIDATES).any(|new| implies(new, old))
                || (is_of_presence && old.subjects.iter().any(|subject| used.contains(subject)))
        };
        // Each is held against the whole test, and once many are lost the rest cannot change the verdict.
        let mut lost = 0;
        let is_taken = |old: &mut &Assertion<'_>| {
            let is_taken = lost < MOST_CANDIDATES && is_made_up_for(old);
            lost += usize::from(!is_taken);
            is_taken
        };
        self.gone.extract_if(.., is_taken).collect()
    }

    fn report(&mut self, gone: &[&Assertion<'_>], leniency: Leniency) {
        if !gone.is_empty() {
            let quoted = first_few(gone.iter().map(|old| format!("`{}`", excerpt(old.text))), 1);
            let loss = Loss::asserts_less(
                self.old,
                self.new,
                self.new.line,
                format!("no longer has {quoted}"),
            );
            self.losses.push(loss.unless(leniency));
        }
    }

    fn pair(&mut self, belong_together: impl Fn(&Assertion<'_>, &Assertion<'_>) -> bool) {
        for old in std::mem::take(&mut self.gone) {
            match self.came.iter().take(MOST_CANDIDATES).position(|new| belong_together(old, new)) {
                Some(at) => {
                    let new = self.came.remove(at);
                    self.compare(old, new);
                }
                None => self.gone.push(old),
            }
        }
    }

    /// One new assertion may stand for several: a helper, a loop, or a comparison of whole values.
    /// Then the data of the old ones is still in the test, or in what it calls.
    fn drop_those_absorbed(&mut self) {
        let old_keys: TokenSet = self.old.assertions.iter().map(|it| it.key).collect();
        let gained = self.new.assertions.iter().filter(|it| !old_keys.contains(&it.key));
        let gained: Vec<_> = gained.take(MOST_CANDIDATES).collect();
        let mut spare = self.spare_words();
        spare.extend(gained.iter().flat_map(|it| &it.words.names));
        let has_gained_cases = self.new.cases.len() > self.old.cases.len();
        self.gone.retain(|old| {
            let has_heir = has_gained_cases
                || gained.iter().any(|new| {
                    let is_as_sure = new.can_fail() && new.obstacles.len() <= old.obstacles.len();
                    new.is_as_strong_as(old)
                        && is_as_sure
                        && !new.is_circular
                        && !is_of_one_key(old, new)
                });
            let is_held = if old.words.literals.is_empty() {
                share_in(&old.words.names, &spare) >= 0.6
            } else {
                share_in(&old.words.literals, &spare) >= 0.85
            };
            !(has_heir && is_held)
        });
    }

    /// The words of the new test that the unchanged part of the old does not account for.
    fn spare_words(&self) -> TokenSet {
        let in_gone: Vec<_> =
            self.gone.iter().flat_map(|it| it.words.literals.iter().copied()).collect();
        let mut spare = self.new.words.clone();
        spare.literals = minus(&spare.literals, &minus(&self.old.words.literals, &in_gone));
        spare.names = minus(&spare.names, &self.old.words.names);
        self.gains.reached_from(&spare)
    }

    fn compare(&mut self, old: &'s Assertion<'a>, new: &'s Assertion<'a>) {
        if !was_in_force(old) {
            return;
        }
        let alteration = Alteration { old_test: self.old, new_test: self.new, old, new };
        // A condition is weighed against the whole test, and one around many assertions is known by now.
        if self.losses.len() < MOST_CANDIDATES || !new.can_fail() {
            self.losses.extend(alteration.obstacle());
        }
        self.losses.extend(alteration.demand(self.gains));
    }
}

fn was_in_force(assertion: &Assertion<'_>) -> bool {
    !assertion.is_implicit && assertion.can_fail()
}

/// `"Ann"` can be recognised elsewhere, and `true` cannot.
fn has_own_data(assertion: &Assertion<'_>) -> bool {
    !assertion.words.literals.is_empty()
        && (!assertion.expects_blank || assertion.strength == Strength::Unknown)
}

/// Whether it only guards a fixture or a stub, as `assert self.server` does for a type checker.
fn is_precaution(assertion: &Assertion<'_>, unit: &Unit<'_>) -> bool {
    (assertion.strength <= Strength::Truthy || assertion.is_bare_failure())
        && !unit.is_for_checking()
}
