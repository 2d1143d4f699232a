//! What became of a test that is still there.

use super::{
    assertions, cases, chains, discarded,
    gains::Gains,
    left_behind,
    loss::{Leniency, Loss},
    rework::is_reworked,
    unknown_checks,
};
use crate::{
    Excuse, FindingKind,
    assertion::Assertion,
    condition::When,
    marks::Mark,
    obstacle::{Cause, NEVER_AWAITED, Obstacle},
    outline::Role,
    paths,
    stand_in::StandIn,
    syntax::{Field, Kind, excerpt},
    unit::Unit,
    words::minus,
};

/// `is_written_anew` tells whether the change writes much test code, and some of it here.
pub(super) fn losses<'s, 'a>(
    old: &'s Unit<'a>,
    new: &'s Unit<'a>,
    gains: &Gains<'_>,
    is_written_anew: impl Fn() -> bool,
) -> Vec<Loss<'s, 'a>> {
    if old.role == Role::Test && old.never_runs() {
        return Vec::new();
    }
    let mut losses = Vec::new();
    // The runner need not collect a base class, wherever it is and whatever its name.
    let is_of_base = |it: &Obstacle| {
        let is_of_place = it.how.contains("class") || it.how.contains("file");
        it.cause == Cause::NotCollected && is_of_place && gains.is_inherited(new)
    };
    let obstacles = new.obstacles.iter().filter(|it| !is_of_base(it));
    let obstacles = obstacles.filter(|it| stops_all_of(new, it, old) && is_added(it, old, new));
    if let Some(obstacle) = obstacles.rev().max_by_key(|it| it.when) {
        let loss = Loss::from_obstacle(old, new, obstacle);
        if rewords_a_condition(obstacle, old, new) {
            losses.push(loss.unless(Leniency::UnlessFailed(Excuse::Rewritten)));
        } else if expects_a_panic_instead(obstacle, old, new) {
            return vec![loss.unless(Leniency::ChangedSubject)];
        } else if obstacle.when > When::WithoutSupport
            && !matches!(loss.leniency, Leniency::CustomarySkip(_) | Leniency::ChangedCode)
            && !loss.leniency.may_be_no_loss()
        {
            return vec![loss];
        } else {
            losses.push(loss);
        }
    }
    if old.role == Role::Test {
        losses.extend(left_to_settings(old, new));
        losses.extend(stand_in(old, new, gains));
        losses.extend(unknown_checks::losses(old, new, gains));
        losses.extend(gutted(old, new));
        losses.extend(discarded::loss(old, new));
        losses.extend(left_behind::in_edit(old, new, gains));
        losses.extend(no_longer_waits(old, new));
    }
    if old.role != Role::Setup {
        losses.extend(chains::loss(old, new, gains));
    }
    losses.extend(cases::loss(old, new, gains));
    // No runner runs the code at the top of a script such as `tests/benchmark.py`.
    let is_script =
        old.name.is_empty() && old.path.ends_with(".py") && !paths::is_named_as_test(old.path);
    if !is_script {
        losses.extend(assertions::losses(old, new, gains));
    }
    if !losses.is_empty() && (is_reworked(old, new) || is_written_anew()) {
        for loss in losses.iter_mut().filter(|it| it.leniency.allows_rework()) {
            loss.leniency = Leniency::UnlessFailed(Excuse::Rewritten);
        }
    }
    losses.sort_by_key(|it| (it.kind, it.leniency.rank()));
    losses.dedup_by(|later, first| later.kind == first.kind && !first.leniency.may_be_no_loss());
    losses
}

/// Whether the obstacle is judged for the whole of `new`, and not for each assertion.
fn stops_all_of(new: &Unit<'_>, obstacle: &Obstacle, old: &Unit<'_>) -> bool {
    match (new.role, obstacle.cause) {
        (Role::Helper | Role::Setup, _) => new.stops_other_files(obstacle),
        (_, Cause::CutOff) => {
            obstacle.is_final()
                || (obstacle.has_an_excuse() && old.live_assertions().next().is_none())
        }
        // A plug-in may run every coroutine, so this is sure only if `async` is all that is new.
        (_, Cause::NotCollected) if obstacle.how == NEVER_AWAITED => {
            (old.fingerprint, old.parameters, old.marks.len())
                == (new.fingerprint, new.parameters, new.marks.len())
                && !old.body.text.contains("await")
        }
        // From `try { …; fail(); } catch` to `@Test(expected = …)`.
        (_, Cause::MayFail) if obstacle.how.starts_with("@Test") => {
            let expected = |test: &Unit<'_>| {
                let written_out = test.assertions.iter().filter(|it| !it.text.starts_with("@Test"));
                written_out.filter(|it| it.is_of_exception() || it.is_bare_failure()).count()
            };
            expected(new) >= expected(old)
                && !old.marks.iter().any(|it| it.expected_exception().is_some())
        }
        (_, Cause::MayFail) if obstacle.how.starts_with("should_panic") => {
            !old.body.text.contains("catch_unwind")
        }
        _ => true,
    }
}

/// A conditional skip that is still there does not cover a second one.
fn is_added(obstacle: &Obstacle, old: &Unit<'_>, new: &Unit<'_>) -> bool {
    let may_cover = |earlier: &&Obstacle| {
        obstacle.cause != Cause::Skipped || earlier.how == obstacle.how || !is_kept(earlier, new)
    };
    obstacle.is_new(old.obstacles.iter().filter(may_cover))
}

fn is_kept(obstacle: &Obstacle, new: &Unit<'_>) -> bool {
    new.obstacles.iter().any(|it| it.how == obstacle.how)
}

/// `assumeFalse(isSlow())` for `assumeTrue(version > 8)`. A variable of the environment is no such thing.
fn rewords_a_condition(obstacle: &Obstacle, old: &Unit<'_>, new: &Unit<'_>) -> bool {
    let is_reworded = |earlier: &Obstacle| {
        // A helper such as `skip_without_yaml()` is reworded inside.
        let is_same_helper = earlier.how == obstacle.how && earlier.when == When::WithoutSupport;
        earlier.cause == Cause::Skipped && (is_same_helper || !is_kept(earlier, new))
    };
    obstacle.when == When::Sometimes
        && (!obstacle.has_an_excuse() || old.obstacles.iter().any(Obstacle::has_an_excuse))
        && old.obstacles.iter().any(is_reworded)
}

/// With `#[should_panic]` and none of its old assertions, a test expects other behaviour, and hides no failure of theirs.
fn expects_a_panic_instead(obstacle: &Obstacle, old: &Unit<'_>, new: &Unit<'_>) -> bool {
    obstacle.how.starts_with("should_panic")
        && old.live_assertions().next().is_some()
        && new.assertions.iter().all(|it| it.is_implicit || it.is_of_exception())
}

/// A new label or a new path takes a test out of the run only if the runner's settings say so.
fn left_to_settings<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Vec<Loss<'s, 'a>> {
    let mut losses = Vec::new();
    for mark in new.marks {
        let Some(label) = mark.label() else { continue };
        if !old.marks.iter().filter_map(Mark::label).any(|it| it == label) {
            let message =
                format!("is now marked `{}`, which the settings leave out", excerpt(label));
            let loss = Loss::new(old, FindingKind::Skipped, new, mark.code.line, message);
            losses.push(loss.unless(Leniency::LabelIsSelected(label.to_owned())));
        }
    }
    // The tests of a base class run wherever its subclasses are.
    if old.path != new.path && (paths::is_named_as_test(new.path) || new.path.ends_with(".rs")) {
        let message = "was moved to a file that the runner does not look at".to_owned();
        let loss = Loss::new(old, FindingKind::NoLongerRuns, new, new.line, message);
        losses.push(loss.unless(Leniency::FileIsSelected));
    }
    losses
}

/// `patch("cart.total", return_value=3)` is new, and `assert cart.total() == 3` is not.
fn stand_in<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>, gains: &Gains<'_>) -> Option<Loss<'s, 'a>> {
    for stand_in in &new.stand_ins {
        if old.stand_ins.iter().any(|it| it.name() == stand_in.name())
            || may_come_from_a_macro(stand_in.name(), old)
        {
            continue;
        }
        let asserts_on_it = |unit: &Unit<'_>| {
            let is_replaced = |it: &Assertion<'_>| {
                it.callees.iter().any(|callee| stand_in.replaces(*callee))
                    || replaces_the_assertion(stand_in, it)
            };
            unit.live_assertions().any(is_replaced)
        };
        if asserts_on_it(old) && asserts_on_it(new) && !gains.had_helper(stand_in.name()) {
            let message = format!("now checks a stand-in, from `{}`", excerpt(stand_in.code.text));
            let loss = Loss::asserts_less(old, new, stand_in.code.line, message);
            return Some(loss.unless(Leniency::ChangedSubject));
        }
    }
    None
}

/// `fixture!(parse, …)` may define `parse`.
fn may_come_from_a_macro(name: &str, test: &Unit<'_>) -> bool {
    let arguments = test.body.text.split("!(").skip(1);
    let mut after_name = arguments.filter_map(|it| it.trim_start().strip_prefix(name));
    after_name.any(|rest| rest.starts_with([',', '<']))
}

/// `const expect = () => …`, `self.assertEqual = print`, `expect.extend({ toBe() … })`
fn replaces_the_assertion(stand_in: &StandIn<'_>, assertion: &Assertion<'_>) -> bool {
    let callee = assertion.text.split('(').next().unwrap_or_default();
    let target = stand_in.code.child(Field::Name).map_or("", |it| it.text);
    let is_matcher = stand_in.replaced.is_some_and(|it| it.owner == Some("expect"))
        && assertion.text.contains(&format!(".{}(", stand_in.name()));
    is_matcher
        || callee == target
            && (target == "expect" || stand_in.code.kind == Kind::Assign && target.contains('.'))
}

/// `done` has gone from the callback that asserts. Whether that is called too late is not known.
fn no_longer_waits<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Option<Loss<'s, 'a>> {
    let has_callback_with = |test: &Unit<'_>, code: &str| {
        test.body.any(&|it| it.kind == Kind::Function && it.text.contains(code))
    };
    let ends_early = old.parameters.contains(&"done")
        && has_callback_with(old, "done")
        && !has_callback_with(new, "done")
        && !["await ", "return ", "plan("].iter().any(|it| new.body.text.contains(it))
        && new.live_assertions().last().is_some_and(|it| has_callback_with(new, it.text));
    let message = "no longer waits for the callback that asserts".to_owned();
    let loss = ends_early.then(|| Loss::asserts_less(old, new, new.line, message))?;
    Some(loss.unless(Leniency::UnlessFailed(Excuse::Rewritten)))
}

/// A test with no assertion fails only by an exception or an `unwrap`, and may have lost those.
fn gutted<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Option<Loss<'s, 'a>> {
    if old.live_assertions().chain(new.live_assertions()).next().is_some() {
        return None;
    }
    // A handler that comes with steps of its own, such as a clean-up, is around those.
    let has_own_steps = || {
        unknown_checks::has_new_calls(old, new) && new.words.names.len() > old.words.names.len() + 2
    };
    if let (None, Some(handler)) = (&old.silent_handler, &new.silent_handler)
        && !has_own_steps()
    {
        return Some(Loss::from_obstacle(old, new, handler));
    }
    // Its body is now `pass`, `assert True` or a `print`.
    let does_anything = |test: &Unit<'_>| {
        let is_trivial = |code: &str| {
            test.assertions.iter().any(|it| !it.is_implicit && it.text.starts_with(code))
        };
        test.body.any(&|it| {
            it.kind == Kind::Call && !is_trivial(it.text) && unknown_checks::may_fail(it)
        })
    };
    let is_emptied = if new.words.names.is_empty() {
        !old.words.names.is_empty()
    } else {
        does_anything(old) && !does_anything(new)
    };
    let has_lost_unwraps = new.path.ends_with(".rs")
        && old.assertions.iter().any(|it| it.is_implicit)
        && new.assertions.is_empty()
        && !new.body.text.contains('?')
        && (!has_new_names(old, new)
            || [".ok()", ".unwrap_or"].iter().any(|it| new.body.text.contains(it)));
    (is_emptied || has_lost_unwraps)
        .then(|| Loss::asserts_less(old, new, new.line, "can no longer fail".to_owned()))
}

fn has_new_names(old: &Unit<'_>, new: &Unit<'_>) -> bool {
    !minus(&new.words.names, &old.words.names).is_empty()
}
