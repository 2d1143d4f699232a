//! Pairing the start of each task with its end.

use std::{collections::HashMap, time::Duration};

use crate::{Entry, Event, NonEmpty};

/// How many unended starts an end looks back through, which keeps pairing linear.
const LOOK_BACK: usize = 256;

/// For each of `entries`, which are in time order, how long the task took that it starts or ends.
///
/// An end closes an open start of the same session, process and task that names no other actor or
/// bean: the latest one with the same summary, or else the latest.
pub(crate) fn durations(entries: &[&Entry]) -> Vec<Option<Duration>> {
    let mut durations = vec![None; entries.len()];
    let mut open = HashMap::<_, Vec<usize>>::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = (&entry.session, &entry.process, &entry.task);
        match entry.event {
            Event::TaskStart => open.entry(key).or_default().push(index),
            Event::TaskEnd => {
                let Some(starts) = open.get_mut(&key) else { continue };
                let recent = starts.iter().map(|&start| entries[start]).enumerate().rev();
                let Some(place) = start_for(entry, recent.take(LOOK_BACK)) else { continue };
                let start = starts.remove(place);
                let duration = entry.at.since(entries[start].at);
                (durations[start], durations[index]) = (duration, duration);
            }
            Event::Message | Event::Error => {}
        }
    }
    durations
}

fn start_for<'a>(
    end: &Entry,
    latest_first: impl Iterator<Item = (usize, &'a Entry)> + Clone,
) -> Option<usize> {
    let agree = |a: &Option<NonEmpty>, b: &Option<NonEmpty>| a.is_none() || b.is_none() || a == b;
    let mut fitting = latest_first
        .filter(|(_, start)| agree(&start.actor, &end.actor) && agree(&start.bean, &end.bean));
    let namesake = fitting.clone().find(|(_, start)| start.summary == end.summary);
    namesake.or_else(|| fitting.next()).map(|(place, _)| place)
}
