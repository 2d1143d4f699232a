//! Pairing the start of each task with its end.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    time::Duration,
};

use arm_core::Timestamp;

use crate::{Entry, Event};

/// How many unended starts an end looks back through, which keeps pairing linear.
const LOOK_BACK: usize = 256;

/// What pairing needs of a task's start or end. Texts are kept as hashes, so that an entry which a
/// filter has dropped costs next to no memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TaskMark {
    is_start: bool,
    /// The session, process and task.
    key: u64,
    summary: u64,
    actor: Option<u64>,
    bean: Option<u64>,
}

impl TaskMark {
    /// `None` for a message or an error.
    pub(crate) fn of(entry: &Entry) -> Option<Self> {
        matches!(entry.event, Event::TaskStart | Event::TaskEnd).then(|| Self {
            is_start: entry.event == Event::TaskStart,
            key: hash((&entry.session, &entry.process, &entry.task)),
            summary: hash(&entry.summary),
            actor: entry.actor.as_ref().map(hash),
            bean: entry.bean.as_ref().map(hash),
        })
    }

    fn names_no_other_than(&self, other: &Self) -> bool {
        let agree =
            |one: Option<u64>, other| one.zip(other).is_none_or(|(one, other)| one == other);
        agree(self.actor, other.actor) && agree(self.bean, other.bean)
    }
}

struct OpenTask {
    index: usize,
    at: Timestamp,
    mark: TaskMark,
}

/// For each of `events`, which are in time order, how long the task took that it starts or ends.
///
/// An end closes an open start of the same session, process and task that names no other actor or
/// bean: the latest one with the same summary, or else the latest.
pub(crate) fn durations(
    events: impl ExactSizeIterator<Item = (Timestamp, Option<TaskMark>)>,
) -> Vec<Option<Duration>> {
    let mut durations = vec![None; events.len()];
    let mut open = HashMap::<u64, Vec<OpenTask>>::new();
    for (index, (at, mark)) in events.enumerate() {
        let Some(mark) = mark else { continue };
        let starts = open.entry(mark.key).or_default();
        if mark.is_start {
            starts.push(OpenTask { index, at, mark });
        } else if let Some(place) = start_of(&mark, starts) {
            let start = starts.remove(place);
            durations[index] = at.since(start.at);
            durations[start.index] = durations[index];
        }
        if starts.is_empty() {
            open.remove(&mark.key);
        }
    }
    durations
}

fn start_of(end: &TaskMark, starts: &[OpenTask]) -> Option<usize> {
    let recent = starts.iter().enumerate().rev().take(LOOK_BACK);
    let mut fitting = recent.filter(|(_, start)| start.mark.names_no_other_than(end));
    let namesake = fitting.clone().find(|(_, start)| start.mark.summary == end.summary);
    namesake.or_else(|| fitting.next()).map(|(place, _)| place)
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
