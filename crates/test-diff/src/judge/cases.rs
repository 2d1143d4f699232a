//! What became of the rows of a test's table.

use rustc_hash::FxHashMap;

use super::{
    gains::{Gains, Held},
    loss::{Leniency, Loss},
};
use crate::{
    Excuse, FindingKind,
    syntax::excerpt,
    table::Case,
    unit::Unit,
    words::{Token, TokenSet, names},
};

/// A loop that is cut and keeps so many rounds may only have been made faster.
const ENOUGH_ROUNDS: u64 = 10;

pub(super) fn loss<'s, 'a>(
    old: &'s Unit<'a>,
    new: &'s Unit<'a>,
    gains: &Gains<'_>,
) -> Option<Loss<'s, 'a>> {
    skipped_case(old, new).or_else(|| lost_case(old, new, gains)).or_else(|| lost_rounds(old, new))
}

/// `range(1)` or `[0]`, for `range(10)`.
fn lost_rounds<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Option<Loss<'s, 'a>> {
    let counts = |test: &Unit<'_>| test.rounds.iter().map(|it| it.count).collect::<Vec<_>>();
    let (before, mut after) = (counts(old), counts(new));
    if after.len() < before.len() && new.cases.len() > old.cases.len() {
        after.push((new.cases.len() - old.cases.len()) as u64);
    }
    let total = |counts: &[u64]| counts.iter().copied().fold(0, u64::saturating_add);
    if before.len() != after.len() || total(&after) >= total(&before) {
        return None;
    }
    let at = before.iter().zip(&after).position(|(was, is)| is < was)?;
    let (was, is) = (before[at], after[at]);
    let keys = |test: &Unit<'_>| -> TokenSet { test.live_assertions().map(|it| it.key).collect() };
    let leniency = if is < ENOUGH_ROUNDS && keys(old) == keys(new) {
        Leniency::ChangedSubjectOrRework
    } else {
        Leniency::UnlessFailed(Excuse::Rewritten)
    };
    let line = new.rounds.get(at).map_or(new.line, |it| it.code.line);
    let message =
        format!("now makes {is} of the {was} rounds of `{}`", excerpt(old.rounds[at].code.text));
    Some(Loss::new(old, FindingKind::NoLongerRuns, new, line, message).unless(leniency))
}

fn skipped_case<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Option<Loss<'s, 'a>> {
    for case in new.cases.iter().filter(|case| !case.obstacles.is_empty()) {
        let earlier: Vec<_> = old.cases.iter().filter(|it| it.key == case.key).collect();
        for obstacle in case.obstacles.iter().filter(|_| !earlier.is_empty()) {
            if obstacle.is_new(earlier.iter().flat_map(|it| &it.obstacles).chain(&old.obstacles)) {
                return Some(Loss::from_obstacle(old, new, obstacle));
            }
        }
    }
    None
}

fn lost_case<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>, gains: &Gains<'_>) -> Option<Loss<'s, 'a>> {
    // No rows may mean that the table is now built by code, which is not followed.
    let is_emptied = new.fingerprint == old.fingerprint && old.cases.len() == 1;
    if (new.cases.is_empty() && !is_emptied)
        || new.unread_tables > old.unread_tables
        || has_table_in_a_fixture(old, new)
    {
        return None;
    }
    let keys = |unit: &Unit<'_>| -> TokenSet { unit.cases.iter().map(|case| case.key).collect() };
    let (old_keys, new_keys) = (keys(old), keys(new));
    let rows_with = rows_with_each_word(&old.cases);
    let gone = old.cases.iter().filter(|it| !new_keys.contains(&it.key));
    let (case, held) =
        gone.map(|it| (it, held(it, &rows_with, gains))).min_by_key(|(_, held)| *held)?;

    // To add an easier row makes up for no row that is commented out.
    let mut texts = new.marks.iter().map(|it| it.code.text).chain([new.body.text]);
    let is_commented_out = texts.any(|text| {
        ["# ", "#", "// ", "//"].iter().any(|sign| text.contains(&format!("{sign}{}", case.text)))
    });
    let has_fewer = new_keys.len() < old_keys.len() || is_commented_out;
    let (kind, verb, leniency) = match held {
        Held::Whole => return None,
        _ if !has_fewer => {
            (FindingKind::ExpectationChanged, "has other values in", Leniency::Expectation)
        }
        Held::Mostly => {
            (FindingKind::NoLongerRuns, "no longer has", Leniency::UnlessFailed(Excuse::Rewritten))
        }
        Held::Not => {
            (FindingKind::NoLongerRuns, "no longer has", Leniency::ChangedSubjectOrOverhaul)
        }
    };
    let line =
        new.cases.iter().find(|it| !old_keys.contains(&it.key)).map_or(new.line, |it| it.line);
    Some(
        Loss::new(old, kind, new, line, format!("{verb} the case `{}`", excerpt(case.text)))
            .unless(leniency),
    )
}

/// `parametrize("size", …)` is gone and the parameter `size` is not, so a fixture must give it.
fn has_table_in_a_fixture(old: &Unit<'_>, new: &Unit<'_>) -> bool {
    let is_in_a_table = |test: &Unit<'_>, parameter: &str| {
        let tables = test.marks.iter().filter(|mark| mark.name == "parametrize");
        tables
            .filter_map(|mark| mark.args.first())
            .any(|columns| names(columns.text).any(|it| it == parameter))
    };
    new.parameters.iter().any(|it| is_in_a_table(old, it) && !is_in_a_table(new, it))
}

/// A row that has lost a column or has moved to another table is known by the words that no other
/// row had, such as `"<b>"` and `"bold"` in `("html", "<b>", "bold")`.
fn held(case: &Case<'_>, rows_with: &FxHashMap<Token, usize>, gains: &Gains<'_>) -> Held {
    let own: Vec<_> =
        case.words.distinct().into_iter().filter(|it| rows_with.get(it) == Some(&1)).collect();
    let has_moved = !own.is_empty() && gains.share_gained(&own) >= 0.6;
    gains.hold_data(&case.words).max(if has_moved { Held::Mostly } else { Held::Not })
}

fn rows_with_each_word(cases: &[Case<'_>]) -> FxHashMap<Token, usize> {
    let mut counts = FxHashMap::default();
    for word in cases.iter().flat_map(|case| case.words.distinct()) {
        *counts.entry(word).or_default() += 1;
    }
    counts
}
