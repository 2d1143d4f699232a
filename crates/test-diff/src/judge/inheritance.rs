//! The tests that a class has from its bases, which its own file does not show.

use std::io;

use super::{Suites, code::Code, gains::Held, subject};
use crate::{
    Change, Excuse, Finding, FindingKind, Side,
    marks::Mark,
    neighbours::{InheritedTest, Neighbours},
    outline::{Class, Role},
    suite::Suite,
    unit::Unit,
};

/// How much of `lost` a test of a base class holds, which now runs in its place.
pub(super) fn held_by_base(
    lost: &Unit<'_>,
    after: &[Suite<'_>],
    neighbours: &mut Neighbours<'_>,
) -> io::Result<Held> {
    let suite = after.iter().find(|it| it.path == lost.path);
    let class = suite.zip(lost.scope.last()).and_then(|(suite, name)| suite.class(name));
    let Some(class) = class else { return Ok(Held::Not) };
    let inherited = neighbours.inherited_tests(Side::After, &class.bases, lost.path)?;
    // `def test_total(self): super().test_total()` adds nothing.
    let only_calls_super =
        matches!(&lost.body.children[..], [only] if only.text.starts_with("super"));
    let holds = |test: &InheritedTest| match test.name == lost.name {
        _ if test.fingerprint == lost.fingerprint => Held::Whole,
        true if only_calls_super => Held::Whole,
        true => Held::Mostly,
        false => Held::Not,
    };
    Ok(inherited.iter().map(holds).max().unwrap_or(Held::Not))
}

/// The classes that no longer run a test of their bases.
pub(super) fn findings(
    change: &Change<'_>,
    suites: &Suites<'_>,
    neighbours: &mut Neighbours<'_>,
    code: &mut Code<'_>,
) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for old_suite in &suites.before {
        if suites.unparsed.iter().any(|(path, _)| *path == old_suite.path) {
            continue;
        }
        for old in old_suite.classes.iter().filter(|it| it.is_run && !it.bases.is_empty()) {
            let heir = Heir { suites, old_suite, old };
            let Some((kind, line, name, message)) = heir.loss(neighbours)? else { continue };
            let failed_as = change
                .failed_tests
                .iter()
                .find(|it| it.contains(old.name) && it.contains(&name))
                .cloned();
            let mut excuse = None;
            if kind == FindingKind::NoLongerRuns && failed_as.is_none() {
                let test = subject::Test {
                    path: old_suite.path,
                    imports: old_suite.imports,
                    text: old.text,
                };
                let subject = subject::rewritten(change, code, &test)?;
                excuse = subject.map(|path| Excuse::SubjectChanged { path: path.to_owned() });
                excuse = excuse.or(heir.has_reworked_base().then_some(Excuse::Rewritten));
            }
            let finding = Finding::new(kind, old_suite.path, line, old.name, message);
            findings.push(Finding { failed_as, excuse, ..finding });
        }
    }
    Ok(findings)
}

/// A class with bases, as it was before the change.
struct Heir<'s, 'a> {
    suites: &'s Suites<'a>,
    old_suite: &'s Suite<'a>,
    old: &'s Class<'a>,
}

/// The kind, the line, the name of the test, and the message.
type InheritedLoss = (FindingKind, u32, String, String);

impl<'s, 'a> Heir<'s, 'a> {
    fn loss(&self, neighbours: &mut Neighbours<'_>) -> io::Result<Option<InheritedLoss>> {
        let successor = self.successor();
        if let Some((suite, new)) = successor
            && new.is_run
            && new.bases == self.old.bases
        {
            return self.switched_off(suite, new, neighbours);
        }
        let mut still_run = Vec::new();
        for (suite, class) in
            successor.into_iter().chain(self.new_classes()).filter(|(_, it)| it.is_run)
        {
            let inherited = neighbours.inherited_tests(Side::After, &class.bases, suite.path)?;
            still_run.extend(inherited.into_iter().map(|it| it.name));
            still_run.extend(suite.methods_of(class).map(|it| it.name.to_owned()));
        }
        // A test that its base has lost is reported there.
        let inherited =
            neighbours.inherited_tests(Side::After, &self.old.bases, self.old_suite.path)?;
        let lost = inherited
            .into_iter()
            .find(|it| !still_run.contains(&it.name) && !self.overrode(&it.name));
        Ok(lost.map(|InheritedTest { class, name, .. }| {
            let line = successor.map_or(self.old.line, |(_, new)| new.line);
            let message = format!("no longer runs `{name}`, which it had from `{class}`");
            (FindingKind::NoLongerRuns, line, name, message)
        }))
    }

    /// A new skip on the class, or a new method that does nothing under the name of an inherited test.
    fn switched_off(
        &self,
        suite: &Suite<'a>,
        new: &Class<'a>,
        neighbours: &mut Neighbours<'_>,
    ) -> io::Result<Option<InheritedLoss>> {
        let skip = final_skip(suite, &new.marks)
            .filter(|_| final_skip(self.old_suite, &self.old.marks).is_none());
        let is_off =
            |it: &&Unit<'_>| (it.never_runs() || it.distinct.is_empty()) && !self.overrode(it.name);
        let overrides: Vec<_> = suite.methods_of(new).filter(is_off).collect();
        if skip.is_none() && overrides.is_empty() {
            return Ok(None);
        }
        let inherited =
            neighbours.inherited_tests(Side::Before, &self.old.bases, self.old_suite.path)?;
        for InheritedTest { class, name, .. } in inherited {
            let line =
                skip.or_else(|| overrides.iter().find(|it| it.name == name).map(|it| it.line));
            if let Some(line) = line {
                let message = format!("now switches off `{name}`, which it has from `{class}`");
                return Ok(Some((FindingKind::Skipped, line, name, message)));
            }
        }
        Ok(None)
    }

    /// Whether the change also moves members out of one of its bases, as when that is split in two.
    fn has_reworked_base(&self) -> bool {
        let members = |suites: &[Suite<'_>], base: &str| {
            suites.iter().find_map(|suite| Some(suite.methods_of(suite.class(base)?).count()))
        };
        let Suites { before, after, .. } = self.suites;
        self.old.bases.iter().any(|base| members(after, base) < members(before, base))
    }

    /// The class of its name, in its own file if there is one.
    fn successor(&self) -> Option<(&'s Suite<'a>, &'s Class<'a>)> {
        let own_file = self.suites.after.iter().filter(|it| it.path == self.old_suite.path);
        let mut candidates = own_file.chain(&self.suites.after);
        candidates.find_map(|suite| Some((suite, suite.class(self.old.name)?)))
    }

    /// It may have been renamed or split into any of these, or have become their base.
    fn new_classes(&self) -> Vec<(&'s Suite<'a>, &'s Class<'a>)> {
        let mut classes = Vec::new();
        for suite in &self.suites.after {
            let earlier = self.suites.before.iter().find(|it| it.path == suite.path);
            let is_new = |name: &str| earlier.is_none_or(|it| it.class(name).is_none());
            let has_new_base = |class: &Class<'_>| {
                class.bases.iter().any(|it| is_new(it) && suite.class(it).is_some())
            };
            let new = suite.classes.iter().filter(|it| is_new(it.name) || has_new_base(it));
            classes.extend(new.map(|class| (suite, class)));
        }
        classes
    }

    fn overrode(&self, test: &str) -> bool {
        self.old_suite.methods_of(self.old).any(|it| it.name == test && it.role != Role::Setup)
    }
}

/// The line of a mark that skips the tests everywhere.
fn final_skip<'a>(suite: &Suite<'a>, marks: &[Mark<'a>]) -> Option<u32> {
    let mut obstacles = marks.iter().filter_map(|mark| mark.obstacle(suite.bindings));
    obstacles.find(|it| it.always_skips()).map(|it| it.line)
}
