//! What the entries of a log prove about one delivery.

mod attempts;
mod delivered;
mod invocation;
mod subdirectory;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
};

use activity_index::{Category, Entry, EntryId, EntryRef, ExitStatus, Head, Log, Skipped, Summary};
use arm_core::redact::MARKER;
use arm_shell::Ran;
use camino::Utf8Path;

pub(crate) use self::delivered::Delivered;
use self::{
    attempts::{Attempts, Failures},
    delivered::Content,
    invocation::{Invocation, Reading},
};
use crate::{Error, FailedRun, Fault, Problem, Reason, Result, review::redacted};

/// How many failed runs a review lists.
const FAILED_RUNS_KEPT: usize = 5;

/// The entries that will be asked about.
pub(crate) enum Wanted {
    /// All of them, without their output.
    All,
    Cited(BTreeSet<EntryId>),
}

impl Wanted {
    fn copy_of(&self, entry: &EntryRef<'_>) -> Option<Entry> {
        match self {
            Self::All => Some(Entry {
                output_head: String::new(),
                output_tail: String::new(),
                ..entry.to_entry()
            }),
            Self::Cited(ids) => ids.contains(&entry.id()).then(|| entry.to_entry()),
        }
    }
}

/// The wanted entries of a log, and what else in it bears on them.
pub(crate) struct Runs<'a> {
    delivered: Delivered<'a>,
    entries: BTreeMap<EntryId, Entry>,
    failures: Failures,
    failed: VecDeque<FailedRun>,
    /// Agents repeat their commands, so each line is parsed once.
    readings: RefCell<HashMap<Invocation, Reading>>,
}

impl<'a> Runs<'a> {
    /// Reads the log once. It also gives the digest and counts of the bytes that were read.
    pub(crate) fn scan(
        path: &Utf8Path,
        delivered: Delivered<'a>,
        wanted: &Wanted,
    ) -> Result<(Self, Summary)> {
        let (mut entries, mut failed) = (BTreeMap::new(), VecDeque::new());
        let mut attempts = Attempts::default();
        let head = Head::from(&delivered.delivery.head_sha);
        let summary = Log::open(path)?.rows(Some(&head), |row, entry| {
            let content = delivered.compare(&entry.tree(), entry.head_sha());
            // Only what follows a wanted entry can supersede it.
            if !entries.is_empty() {
                attempts.note(entry, content);
            }
            entries.extend(wanted.copy_of(entry).map(|copy| (entry.id(), copy)));
            if content == Content::Same && is_failed_check(row.category, entry.exit()) {
                failed.drain(..failed.len().saturating_sub(FAILED_RUNS_KEPT - 1));
                let command = entry.command().to_owned();
                failed.push_back(FailedRun {
                    entry: entry.id(),
                    command,
                    exit_status: entry.exit(),
                });
            }
            Ok::<_, Error>(())
        })?;
        let (failures, readings) = (attempts.settle(), RefCell::default());
        Ok((Self { delivered, entries, failures, failed, readings }, summary))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        self.entries.iter().map(|(id, entry)| (*id, entry))
    }

    pub(crate) fn entry(&self, id: EntryId) -> Result<&Entry, Problem> {
        self.entries.get(&id).ok_or_else(|| {
            let message = format!(
                "there is no entry {id}: that line is blank, malformed or past the end of the log"
            );
            Problem::new(Reason::NoSuchEntry, message)
        })
    }

    /// Every reason why an entry cannot back `satisfied`.
    pub(crate) fn faults(&self, id: EntryId, entry: &Entry) -> Vec<Fault> {
        let mut readings = self.readings.borrow_mut();
        let reading =
            readings.entry(Invocation::of(entry)).or_insert_with_key(Invocation::read).clone();
        let exit = match entry.exit {
            ExitStatus::Unknown => Some(Fault::new(Reason::ExitUnknown, "has no known exit code")),
            ExitStatus::Known(0) => reading.mask.map(|why| Fault::new(Reason::ExitMasked, why)),
            ExitStatus::Known(code) => {
                Some(Fault::new(Reason::ExitNonzero, format!("exited {code}")))
            }
        };
        let content = self.delivered.objection(entry).or(reading.other_content);
        let content = content.map(|why| Fault::new(Reason::EntryNotAtHead, why));
        let mut faults: Vec<_> = exit.into_iter().chain(content).collect();
        if faults.is_empty() {
            faults.extend(reading.form.and_then(|form| self.failures.superseding(id, &form)));
        }
        faults
    }

    /// Why an entry is not the latest word on the contract's `command`, if it is not.
    pub(crate) fn objection_as_run_of(&self, command: &str, id: EntryId) -> Option<Fault> {
        let not_run = |why: String| Some(Fault::new(Reason::CommandNotRun, why));
        let Some(entry) = self.entries.get(&id) else { return not_run("is not in the log".into()) };
        // The log holds the command with its secrets redacted, unless another tool wrote it.
        let wanted = if entry.command.contains(MARKER) { &redacted(command) } else { command };
        match Invocation::of(entry).ran(wanted) {
            Ran::No => return not_run("ran something else".into()),
            Ran::InSubdirectory(directory)
                if !self.delivered.is_whole_project(&directory, wanted) =>
            {
                return not_run(format!("ran it in {directory}, where it may cover less"));
            }
            Ran::Yes | Ran::InSubdirectory(_) => {}
        }
        self.failures.superseding(id, &Invocation::at_root(wanted).read().form?)
    }

    /// The last few builds, tests and lints that failed on the delivered content.
    pub(crate) fn failed(&self) -> Vec<FailedRun> {
        let redact = |run: &FailedRun| FailedRun { command: redacted(&run.command), ..*run };
        self.failed.iter().map(redact).collect()
    }
}

fn is_failed_check(category: Category, exit: ExitStatus) -> bool {
    matches!(category, Category::Build | Category::Test | Category::Lint)
        && exit.code().is_some_and(|code| code != 0)
}

/// Why not even a pass of exactly `command` would count, as the rest of a sentence.
pub(crate) fn objection_to_any_run_of(command: &str) -> Option<String> {
    let Reading { mask, other_content, .. } = Invocation::at_root(command).read();
    mask.or(other_content).map(|why| redacted(&why))
}

/// Names the malformed lines of a log, if it has any.
pub(crate) fn warning_about(skipped: &Skipped) -> Option<String> {
    let ids: Vec<_> = skipped.first.iter().map(|line| line.id.to_string()).collect();
    let more = if skipped.count > ids.len() {
        format!(" ({} in all)", skipped.count)
    } else {
        String::new()
    };
    (skipped.count > 0).then(|| {
        format!("malformed lines of the activity log cannot be cited: {}{more}", ids.join(", "))
    })
}
