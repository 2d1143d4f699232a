//! Says what was lost between the old tests and the new, and what excuses it.
//!
//! `pairing` finds which new test each old one became. `edited`, `deleted` and `added` give the
//! losses, looking in `gains` for what may live on elsewhere. `verdict` refuses or excuses each.
//! `rework`, `writing`, `gaps` and `overhaul` tell where so much is new that a loss cannot be told
//! from a rewrite.
//! `inheritance` adds what a class loses from its bases, which `neighbours` finds in other files.

mod added;
mod alteration;
mod assertions;
mod cases;
mod chains;
mod code;
mod deleted;
mod discarded;
mod doc_tests;
mod edited;
mod failures;
mod gains;
mod gaps;
mod inheritance;
mod left_behind;
mod loss;
mod overhaul;
mod pairing;
mod relations;
mod rework;
mod snapshots;
mod spare;
mod subject;
mod successors;
mod unknown_checks;
mod verdict;
mod whole_files;
mod writing;

use std::{cell::LazyCell, io};

pub(crate) use self::writing::TestCode;
use self::{
    gains::{Gains, Held},
    gaps::Gaps,
    loss::Leniency,
    overhaul::Overhaul,
    successors::Successors,
    verdict::Verdicts,
    writing::Writing,
};
use crate::{Change, Excuse, Finding, neighbours::Neighbours, outline::Role, paths, suite::Suite};

pub(crate) struct Suites<'a> {
    pub(crate) before: Vec<Suite<'a>>,
    pub(crate) after: Vec<Suite<'a>>,
    /// Before and after.
    pub(crate) code: [Vec<TestCode<'a>>; 2],
    /// The files whose two versions cannot be compared by syntax, each with its new text.
    pub(crate) unparsed: Vec<(&'a str, &'a str)>,
}

pub(crate) fn findings<'c>(
    change: &'c Change<'c>,
    suites: &Suites<'_>,
    neighbours: Neighbours<'c>,
) -> io::Result<Vec<Finding>> {
    let pairing = pairing::pair(&suites.before, &suites.after);
    let gains = Gains::new(&pairing, &suites.before, &suites.after);
    let successors = Successors::new(&pairing, &gains);
    let survivors = pairing.pairs.iter().map(|(old, _)| *old).filter(|it| it.role == Role::Test);
    let writing = LazyCell::new(|| Writing::new(suites, survivors));
    let gaps = LazyCell::new(|| Gaps::new(&pairing, &gains));
    let new_text = |path| suites.unparsed.iter().find(|(it, _)| *it == path).map(|(_, text)| *text);

    let mut verdicts = Verdicts::new(change, neighbours);
    let (mut losses, mut overhaul) = (Vec::new(), Overhaul::default());
    let (namesakes, no_gains) =
        (pairing::helpers_in_several_files(&suites.after), Gains::default());
    for &(old, new) in pairing.pairs.iter().filter(|(old, _)| new_text(old.path).is_none()) {
        overhaul.add_edited(old, new);
        // What another file's `check` asserts does nothing for the callers of this one.
        let has_namesake = new.role == Role::Helper && namesakes.contains(new.name);
        let gains = if has_namesake { &no_gains } else { &gains };
        losses.extend(edited::losses(old, new, gains, || writing.reworks(old, new)));
    }
    for &old in &pairing.lost {
        // Without a tree, only a test whose name is gone is known to be gone.
        if new_text(old.path).is_some_and(|text| text.contains(old.name)) {
            continue;
        }
        let mut held = successors.hold(old);
        if held < Held::Whole && old.is_running_test() {
            held =
                held.max(inheritance::held_by_base(old, &suites.after, &mut verdicts.neighbours)?);
        }
        if held == Held::Not
            && (writing.takes_up(old) || (writing.is_much() && gaps.is_filled(old)))
        {
            held = Held::Mostly;
        }
        overhaul.add_lost(old, held);
        losses.extend(deleted::loss(old, &pairing.added, held, &gains));
    }
    losses.extend(added::losses(&pairing.added, &suites.before, &gains));

    let mut findings = Vec::new();
    for mut loss in losses {
        if loss.leniency.allows_overhaul()
            && overhaul.covers(loss.test.path)
            && writing.is_much()
            && verdicts.code.has_same_sources()?
        {
            loss.leniency = Leniency::UnlessFailed(Excuse::Rewritten);
        }
        findings.extend(verdicts.judge(loss)?);
    }
    let Verdicts { neighbours, code, .. } = &mut verdicts;
    findings.extend(inheritance::findings(change, suites, neighbours, code)?);
    let has_tests = |path| suites.before.iter().any(|it| it.path == path && it.has_tests());
    let unread = suites.unparsed.iter().map(|(path, _)| *path);
    let unread: Vec<_> =
        unread.filter(|path| paths::is_named_as_test(path) && !has_tests(*path)).collect();
    findings.extend(whole_files::findings(change, &unread, code)?);
    findings.extend(snapshots::findings(change, code)?);
    findings.extend(doc_tests::findings(change, code)?);
    Ok(findings)
}
