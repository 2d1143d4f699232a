//! Finding entries.

use std::time::Duration;

use arm_core::Timestamp;
use rayon::prelude::*;

use crate::{
    BRANCH, Entry, Error, Event, FileNote, NonEmpty, NotAnEntry, Store, branch::name_on_branch,
    directory::Found, id, tasks,
};

/// Which entries to list. An entry must pass every test that is set.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// It belongs to this session.
    pub session: Option<NonEmpty>,
    /// It records this event.
    pub event: Option<Event>,
    /// It names this bean.
    pub bean: Option<NonEmpty>,
    /// It happened at or after this time.
    pub since: Option<Timestamp>,
    /// It happened strictly before this time.
    pub before: Option<Timestamp>,
    /// It has a reference of this kind, to this target if one is given.
    pub reference: Option<(NonEmpty, Option<NonEmpty>)>,
    /// It [is a failure](Entry::is_failure).
    pub failed: bool,
}

/// The entries that passed a [`Filter`].
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// In time order.
    pub entries: Vec<Listed>,
    /// What was there besides entries, in path order.
    pub skipped: Vec<FileNote>,
}

/// An entry in a [`Listing`].
#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    /// The entry.
    pub entry: Box<Entry>,
    /// For a task's start or end, how long the task took, even if its other end was filtered out.
    /// `None` if the log has no other end.
    pub task_duration: Option<Duration>,
}

impl Filter {
    /// Whether `entry` passes.
    pub fn matches(&self, entry: &Entry) -> bool {
        let refers_to = |(kind, target): &(NonEmpty, Option<NonEmpty>)| {
            let mut of_kind = entry.references.iter().filter(|reference| reference.kind == *kind);
            of_kind.any(|reference| target.as_ref().is_none_or(|it| *it == reference.target))
        };
        self.has_session(entry)
            && self.event.is_none_or(|event| event == entry.event)
            && (self.bean.is_none() || self.bean == entry.bean)
            && self.since.is_none_or(|since| entry.at >= since)
            && self.before.is_none_or(|before| entry.at < before)
            && self.reference.as_ref().is_none_or(refers_to)
            && (!self.failed || entry.is_failure())
    }

    fn has_session(&self, entry: &Entry) -> bool {
        self.session.is_none() || self.session == entry.session
    }

    /// Drops, while still on the reading thread, what can neither pass nor pair with what does.
    fn sift(
        &self,
        content: Result<Entry, NotAnEntry>,
        path: impl FnOnce() -> String,
    ) -> Option<Result<Box<Entry>, FileNote>> {
        match content {
            Ok(entry) => {
                let is_task = matches!(entry.event, Event::TaskStart | Event::TaskEnd);
                let is_needed = self.matches(&entry) || (is_task && self.has_session(&entry));
                is_needed.then(|| Ok(Box::new(entry)))
            }
            Err(why) => Some(Err(FileNote { path: path(), reason: why.to_string() })),
        }
    }

    fn listing(&self, sifted: Vec<Result<Box<Entry>, FileNote>>) -> Listing {
        let (mut entries, mut skipped) = (Vec::with_capacity(sifted.len()), Vec::new());
        for item in sifted {
            match item {
                Ok(entry) => entries.push((entry.at, entry)),
                Err(note) => skipped.push(note),
            }
        }
        skipped.sort_unstable();
        entries.par_sort_unstable_by(|(a_at, a), (b_at, b)| {
            a_at.cmp(b_at).then_with(|| a.id.cmp(&b.id))
        });
        // Other writers put a copy of each entry in every declared directory.
        entries.dedup();
        let durations = tasks::durations(&entries.iter().map(|(_, it)| &**it).collect::<Vec<_>>());
        let listed =
            entries.into_iter().zip(durations).filter(|((_, entry), _)| self.matches(entry));
        let entries = listed.map(|((_, entry), task_duration)| Listed { entry, task_duration });
        Listing { entries: entries.collect(), skipped }
    }
}

impl Store {
    /// Lists the entries in the log directories.
    pub fn list(&self, filter: &Filter) -> Result<Listing, Error> {
        let mut sifted = Vec::new();
        for directory in self.directories()? {
            let sift = |Found { name, content }| filter.sift(content, || directory.path_of(name));
            sifted.extend(directory.scan(sift)?);
        }
        Ok(filter.listing(sifted))
    }

    /// Lists the entries on the log branch and on the fetched copies of it.
    pub fn list_captured(&self, filter: &Filter) -> Result<Listing, Error> {
        let sifted = self.scan_captured(self.captured()?.files(), |file, content| {
            filter.sift(content, || format!("{BRANCH}:{}", file.path))
        })?;
        Ok(filter.listing(sifted))
    }

    /// The entry with this id, from the log directories or else from the branch.
    pub fn find(&self, id: &str) -> Result<Option<Entry>, Error> {
        let has_id = |entry: &Entry| *entry.id == *id;
        for directory in self.directories()? {
            let found = match id::file_name(id).and_then(|name| directory.read(&name)) {
                Some(entry) if has_id(&entry) => Some(entry),
                _ => directory.scan(|found| found.content.ok().filter(has_id))?.pop(),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        if self.repo.is_none() {
            return Ok(None);
        }
        let (captured, name) = (self.captured()?, name_on_branch(id));
        let named: Vec<_> =
            captured.files().iter().filter(|file| file.path.name() == name).cloned().collect();
        Ok(self.scan_captured(&named, |_, content| content.ok().filter(has_id))?.pop())
    }
}
