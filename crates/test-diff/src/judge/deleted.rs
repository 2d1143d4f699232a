//! A test that no new one is paired with.

use super::{
    gains::{Gains, Held},
    left_behind,
    loss::{Leniency, Loss},
};
use crate::{
    Excuse, FindingKind, assertion::Strength, obstacle::Cause, outline::Role, unit::Unit,
    words::Token,
};

/// `held` is how much of it is found in other tests.
pub(super) fn loss<'s, 'a>(
    old: &'s Unit<'a>,
    added: &[&Unit<'a>],
    held: Held,
    gains: &Gains<'_>,
) -> Option<Loss<'s, 'a>> {
    let at = |place: &Unit<'a>, message: &str| {
        Loss::new(old, FindingKind::NoLongerRuns, place, place.line, message.to_owned())
    };
    match old.role {
        Role::Module => return Some(at(old, "is no longer declared as a module")),
        Role::Test if !old.distinct.is_empty() => {}
        _ => return None,
    }
    if held == Held::Whole {
        return None;
    }
    // `def test(value)` in `typing_examples.py` is a test only by its name.
    let is_stray = old.path.ends_with(".py")
        && old.assertions.is_empty()
        && old.obstacles.iter().any(|it| it.cause == Cause::NotCollected);
    // `assertTrue(true)`, to keep a directory from being empty.
    let is_placeholder = matches!(
        (&old.body.children[..], &old.assertions[..]),
        ([_], [only]) if only.strength == Strength::Trivial && only.text.to_lowercase().contains("true")
    );
    if !old.is_in_force() || is_stray || is_placeholder {
        return Some(at(old, "was deleted").unless(Leniency::Already(Excuse::DidNotRun)));
    }
    if let Some(remains) =
        added.iter().find(|it| it.role != Role::Test && it.fingerprint == old.fingerprint)
    {
        if gains.has_word(Token::of(remains.name)) {
            // It has become a helper, which a test calls.
            return None;
        }
        return Some(at(remains, &format!("no longer runs: `{}` is not a test", remains.name)));
    }
    Some(if held == Held::Mostly {
        left_behind::in_split(old, added, gains).unwrap_or_else(|| {
            at(old, "was deleted, and not all of it is in other tests")
                .unless(Leniency::UnlessFailed(Excuse::Rewritten))
        })
    } else {
        at(old, "was deleted").unless(Leniency::ChangedSubjectOrOverhaul)
    })
}
