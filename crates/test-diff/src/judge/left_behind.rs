//! An assertion that is left behind when the others of its test are moved: into a helper, a table or
//! several tests.
//!
//! Of `tax(100) == 20`, `tax(50) == 10` and `tax(-8) == 0`, the new table has `(100, 20)` and `(50, 10)`.
//! It makes fewer checks, and nothing that the change writes has the `-8`.

use super::{gains::Gains, loss::Loss};
use crate::{
    assertion::Assertion,
    syntax::excerpt,
    unit::Unit,
    words::{Token, TokenSet, minus},
};

/// Each assertion is held against the whole test, so a longer one is not looked into.
const MOST_ASSERTIONS: usize = 200;

/// For a test that has gained a table or a helper.
pub(super) fn in_edit<'s, 'a>(
    old: &'s Unit<'a>,
    new: &Unit<'a>,
    gains: &Gains<'_>,
) -> Option<Loss<'s, 'a>> {
    let calls_a_new_helper = || {
        let mut helpers = new.live_assertions().filter_map(|it| gains.helper_called_by(it));
        helpers.any(|it| !old.distinct.contains(&Token::of(it.name)))
    };
    let is_moved = new.cases.len() > old.cases.len() || calls_a_new_helper();
    is_moved.then(|| among(old, &[new], gains))?
}

/// For a test that is gone, and whose data is in some of the `added` ones.
pub(super) fn in_split<'s, 'a>(
    old: &'s Unit<'a>,
    added: &[&Unit<'a>],
    gains: &Gains<'_>,
) -> Option<Loss<'s, 'a>> {
    let keys: TokenSet = old.live_assertions().map(|it| it.key).collect();
    let mut heirs = Vec::from_iter(added.iter().copied().filter(|it| it.is_running_test()));
    heirs.retain(|new| new.live_assertions().any(|it| keys.contains(&it.key)));
    among(old, &heirs, gains)
}

fn among<'s, 'a>(
    old: &'s Unit<'a>,
    heirs: &[&Unit<'a>],
    gains: &Gains<'_>,
) -> Option<Loss<'s, 'a>> {
    let first = heirs.first().filter(|_| old.assertions.len() <= MOST_ASSERTIONS)?;
    let made: Option<usize> = heirs.iter().map(|it| firm_checks(it, gains)).sum();
    if made? >= old.firm_assertions().count() {
        return None;
    }
    let reached: TokenSet = heirs.iter().flat_map(|it| gains.reached_from(&it.words)).collect();
    let is_reached = |word: &Token| reached.contains(word) || gains.has_word(*word);
    let (mut moved, mut left) = (0, Vec::new());
    for assertion in old.firm_assertions() {
        let own = own_data(assertion, old);
        if own.iter().all(is_reached) {
            moved += 1;
        } else if !own.iter().any(is_reached) {
            left.push(assertion);
        }
    }
    let message = format!("no longer has `{}`", excerpt(left.first()?.text));
    (moved >= left.len()).then(|| Loss::asserts_less(old, first, first.line, message))
}

/// How many it makes in a run. `None` if a helper or a table may make any number.
fn firm_checks(test: &Unit<'_>, gains: &Gains<'_>) -> Option<usize> {
    let mut count = 0;
    for assertion in test.firm_assertions() {
        count += match gains.helper_called_by(assertion) {
            Some(helper) if helper.is_straight() => helper.firm_assertions().count(),
            _ if assertion.is_opaque() => return None,
            _ => 1,
        };
    }
    (test.unread_tables == 0).then_some(count * test.cases.len().max(1))
}

/// The literals that no other part of `test` has.
fn own_data(assertion: &Assertion<'_>, test: &Unit<'_>) -> Vec<Token> {
    let others = minus(&test.words.literals, &assertion.words.literals);
    assertion.words.literals.iter().copied().filter(|it| !others.contains(it)).collect()
}
