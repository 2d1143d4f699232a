//! What was lost between one old assertion and the new one that it became.

use super::{
    gains::Gains,
    loss::{Leniency, Loss},
    relations::{has_same_subject, is_blurred, is_projection, keeps_data, may_stand_for},
};
use crate::{
    Excuse, FindingKind,
    assertion::{Assertion, Strength, Topic},
    condition::When,
    obstacle::{Cause, Obstacle},
    paths::{self, Language},
    syntax::{Kind, excerpt},
    unit::Unit,
    words::{Token, Words, has_any, minus, names, words_of},
};

pub(super) struct Alteration<'s, 'a> {
    pub(super) old_test: &'s Unit<'a>,
    pub(super) new_test: &'s Unit<'a>,
    pub(super) old: &'s Assertion<'a>,
    pub(super) new: &'s Assertion<'a>,
}

impl<'s, 'a> Alteration<'s, 'a> {
    /// The loss from what now stands in its way.
    pub(super) fn obstacle(&self) -> Option<Loss<'s, 'a>> {
        let earlier = || self.old.obstacles.iter().chain(&self.old_test.obstacles);
        let is_test_skipped = self.new_test.obstacles.iter().any(|it| it.cause == Cause::Skipped);
        let obstacles =
            self.new.obstacles.iter().filter(|it| !(is_test_skipped && it.cause == Cause::Skipped));
        let obstacle =
            obstacles.filter(|it| it.is_new(earlier())).rev().max_by_key(|it| it.when)?;
        let loss = Loss::from_obstacle(self.old_test, self.new_test, obstacle);
        let is_branch = obstacle.cause == Cause::Guarded && obstacle.when == When::Sometimes;
        // A test of an assertion library wants its assertions to fail.
        let wanted_a_failure = || {
            let mut expected = self.old_test.assertions.iter().filter(|it| it.is_of_exception());
            expected.any(|it| it.text.contains("AssertionError"))
        };
        let is_rewritten = (is_branch && self.has_reason_to_branch())
            || (self.was_meant_to_throw(obstacle) && (is_branch || wanted_a_failure()));
        Some(if is_rewritten {
            loss.unless(Leniency::UnlessFailed(Excuse::Rewritten))
        } else {
            loss
        })
    }

    /// The test has new cases to tell apart, or now searches and fails if it finds nothing.
    fn has_reason_to_branch(&self) -> bool {
        let last_resorts =
            |test: &Unit<'_>| test.live_assertions().filter(|it| it.is_bare_failure()).count();
        self.new_test.cases.len() > self.old_test.cases.len().max(1)
            || (loops_in(self.new_test) > loops_in(self.old_test) && self.is_partly_guarded())
            || last_resorts(self.new_test) > last_resorts(self.old_test)
    }

    /// Whether other assertions are made for every case.
    fn is_partly_guarded(&self) -> bool {
        self.new_test.live_assertions().any(|it| it.obstacles.is_empty())
    }

    /// The test expected an exception before too, by `@Test(expected = …)` or the like, and now
    /// does so by `assertThrows(…)` around the same steps.
    fn was_meant_to_throw(&self, obstacle: &Obstacle) -> bool {
        let of_exceptions =
            |test: &'s Unit<'a>| test.assertions.iter().filter(|it| it.is_of_exception());
        let is_kept =
            |old: &Assertion<'_>| of_exceptions(self.new_test).any(|new| new.text == old.text);
        of_exceptions(self.new_test).any(|it| it.line == obstacle.line)
            && of_exceptions(self.old_test).any(|old| !is_kept(old) && old.line <= self.old.line)
    }

    /// The loss from what it now demands.
    pub(super) fn demand(&self, gains: &Gains<'_>) -> Option<Loss<'s, 'a>> {
        let Self { old_test, new_test, old, new } = *self;
        let (was, is) = (|| excerpt(old.text), || excerpt(new.text));
        // `shared() is shared()`, for the same of two variables.
        if old.is_circular
            && new.strength == Strength::Trivial
            && new.calls_anything
            && new.subjects.len() == 2
        {
            return None;
        }
        if new.strength == Strength::Trivial || self.is_newly_circular() {
            let message = format!("now has `{}`, which cannot fail, for `{}`", is(), was());
            // That a test brings about its own result is inferred, and less sure than `assert True`.
            let leniency = if new.strength == Strength::Trivial {
                Leniency::Nothing
            } else {
                Leniency::Rework
            };
            return Some(
                Loss::asserts_less(old_test, new_test, new.line, message).unless(leniency),
            );
        }
        if self.is_looser()
            || (new.strength == Strength::Unknown && gains.is_weaker_helper(new, old))
        {
            let message = format!("now has `{}`, which is looser than `{}`", is(), was());
            let loss = Loss::asserts_less(old_test, new_test, new.line, message);
            // `total is not None` for `total == 3` is plain, whatever else is new in the test.
            let is_weaker = new.strength < old.strength || has_more_room(old, new);
            let is_plain =
                (is_weaker && has_same_subject(old, new)) || is_blurred(old, new, old_test);
            return Some(if is_plain { loss.unless(Leniency::ChangedSubject) } else { loss });
        }
        let has_other_values =
            old.values != new.values && (old.strength == new.strength || !keeps_data(old, new));
        if (has_other_values || is_wrapped(old, new)) && !new.is_implicit {
            let message = format!("now expects something else in `{}`", is());
            let loss =
                Loss::new(old_test, FindingKind::ExpectationChanged, new_test, new.line, message);
            return Some(loss.unless(Leniency::Expectation));
        }
        None
    }

    /// To drop an assertion that stood between a value and its copy does not make this one circular.
    fn is_newly_circular(&self) -> bool {
        let Self { old_test, new_test, old, new } = *self;
        let is_only_shorter = old.text == new.text
            && old_test.assertions.len() > new_test.assertions.len()
            && minus(&new_test.words.names, &old_test.words.names).is_empty();
        new.is_circular && !old.is_circular && !is_only_shorter
    }

    fn is_looser(&self) -> bool {
        let (old, new) = (self.old, self.new);
        !may_stand_for(old, new)
            || is_projection(old, new)
            || is_blurred(old, new, self.old_test)
            || has_more_room(old, new)
            || has_smaller_sample(old, new)
            || asks_of_any_for_all(old, new)
            || drops_what_a_helper_wanted(old, new)
            || no_longer_calls(old, new)
            || records_what_it_gets(old, new)
            || self.now_coerces()
    }

    /// `toBeFalsy()` for `toBeNull()`, `assert x` for `assert x is True`, `toEqual` for `toStrictEqual`.
    /// One library's loose word may be another's strict one, so both must be from the same.
    fn now_coerces(&self) -> bool {
        let (old, new) = (self.old, self.new);
        let is_truthiness = new.topic == Topic::Truthiness;
        if is_truthiness && old.topic == Topic::Type && old.subjects.starts_with(&new.subjects) {
            return true;
        }
        match paths::language(self.new_test.path) {
            Some(Language::Python) => old.topic == Topic::Identity && is_truthiness,
            Some(Language::JavaScript) if names(old.text).next() == names(new.text).next() => {
                let is_strict_dropped = old.text.contains("trictEqual(")
                    && old.text.to_lowercase().replacen("strict", "", 1) == new.text.to_lowercase();
                let is_module_strict =
                    self.new_test.imports.iter().any(|it| it.ends_with("strict"));
                // AVA's `t.false(x)` and Chai's `to.be.true` allow one value.
                let coerces = is_truthiness && !has_any(&words_of(new.text), &["true", "false"]);
                (coerces && (old.topic == Topic::Identity || old.strength == Strength::Exact))
                    || (is_strict_dropped && !is_module_strict)
            }
            _ => false,
        }
    }
}

/// `tidy(total()) == 3` for `total() == 3`. What `tidy` does is not known.
fn is_wrapped(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_now_a_part = |it| new.sources.contains(it) && !new.subjects.contains(it);
    old.strength == new.strength
        && old.subjects.iter().any(is_now_a_part)
        && new.callees.iter().any(|it| !old.callees.contains(it) && !it.name.starts_with("unwrap"))
}

fn loops_in(test: &Unit<'_>) -> usize {
    let mut loops = 0;
    test.body.visit(&mut |node| loops += usize::from(node.kind == Kind::Loop));
    loops
}

/// `abs=0.5` for `abs=0.01`, `in (200, 404)` for `in (200,)`, `ANY` for a value.
fn has_more_room(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_alike = old.strength == new.strength && old.topic == new.topic;
    let is_wider = old.tolerance.zip(new.tolerance).is_some_and(|(old, new)| new > old);
    let loses_words = || {
        // A field that was absent and now has some value is another expectation.
        let absent = [Token::of("null"), Token::of("undefined")];
        let literals = minus(&old.words.literals, &new.words.literals);
        let names = minus(&old.words.names, &new.words.names);
        // Another library has other names for the same matchers.
        let names = names.iter().filter(|_| has_same_matcher(old, new));
        literals.iter().chain(names).any(|it| !absent.contains(it))
    };
    // `len(rows) in (1, 2)` for `len(rows) == 1`
    let was_of_a_length = old.strength == Strength::Partial
        || (old.strength == Strength::Truthy && old.expects_blank);
    let has_new_slack = was_of_a_length
        && new.strength == Strength::Partial
        && (old.sample.is_none() && old.tolerance.is_none() && new.tolerance.is_some())
        && !old.words.literals.is_empty()
        && keeps_data(old, new);
    (((is_alike && is_wider) || has_new_slack) && !new.is_negated)
        || (is_alike
            && new.wildcards > old.wildcards
            && loses_words()
            && (has_same_subject(old, new) || old.subjects.is_empty()))
}

/// Whether the first two calls have the same names, as in `expect(…).toEqual(…)`.
fn has_same_matcher(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let matcher = |it: &Assertion<'_>| {
        let method = it.text.split_once(").").and_then(|(_, rest)| names(rest).next());
        Token::of((names(it.text).next(), method))
    };
    matcher(old) == matcher(new)
}

/// `"a" in text` for `"a whole sentence" in text`, or `toMatchObject` with fewer fields.
fn has_smaller_sample(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let (Some(was), Some(is)) = (old.sample, new.sample) else { return false };
    let is_of_part = |it: &Assertion<'_>| {
        (it.strength == Strength::Partial || it.is_of_exception()) && !it.is_negated
    };
    if !is_of_part(old) || !is_of_part(new) || was.kind != is.kind {
        return false;
    }
    if is.is_string() {
        return (old.subjects == new.subjects || old.is_of_exception())
            && was.unquoted().contains(is.unquoted())
            && is.unquoted().len() * 2 < was.unquoted().len();
    }
    let (was, is) = (Words::of(was), Words::of(is));
    let has_nothing_new =
        minus(&is.literals, &was.literals).is_empty() && minus(&is.names, &was.names).is_empty();
    new.tolerance.is_none() && is.literals.len() < was.literals.len() && has_nothing_new
}

/// `assert total > 0` for `equals(total, 8)`
fn drops_what_a_helper_wanted(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    old.is_opaque()
        && (Strength::Defined..=Strength::Bounded).contains(&new.strength)
        && !(new.is_implicit || new.is_of_exception() || old.expects_blank)
        && has_same_subject(old, new)
        && !keeps_data(old, new)
}

/// `any(…)` for `all(…)`, `.some(…)` for `.every(…)`.
fn asks_of_any_for_all(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let calls = |it: &Assertion<'_>, names: &[&str]| {
        it.callees.iter().any(|callee| names.contains(&callee.name))
    };
    calls(old, &["all", "every", "allMatch"])
        && calls(new, &["any", "some", "anyMatch"])
        && !old.is_negated
        && !new.is_negated
}

/// `assert is_valid` for `assert is_valid(7)`
fn no_longer_calls(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_only_the_name = |name| new.subjects.len() == 1 && new.words.names == [Token::of(name)];
    new.topic == Topic::Truthiness
        && new.callees.is_empty()
        && !old.words.literals.is_empty()
        && old.callees.iter().any(|callee| is_only_the_name(callee.name))
}

/// A new `toMatchSnapshot()` for `toBe(5)` accepts whatever its first run gives.
fn records_what_it_gets(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    !old.text.contains("napshot")
        && new.text.ends_with("Snapshot()")
        && old.words.literals.len() > new.words.literals.len()
        && old.sample.is_none()
}
