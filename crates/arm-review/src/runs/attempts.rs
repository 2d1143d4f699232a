//! Finding the commands whose latest run on the delivered content was not a pass.
//!
//! Parsing shell costs far more than reading an entry. So each distinct line is parsed at most
//! once, and passes only when a cited command turns out to have failed.

use std::{cell::OnceCell, collections::HashMap};

use activity_index::{EntryId, EntryRef, ExitStatus};

use super::{delivered::Content, invocation::Invocation};
use crate::{Fault, Reason};

#[derive(Debug, Clone, Copy)]
struct Attempt {
    id: EntryId,
    exit: ExitStatus,
}

/// The latest run of each line, as it was spelt.
#[derive(Debug, Default)]
pub(super) struct Attempts(HashMap<Invocation, Attempt>);

impl Attempts {
    /// A pass counts only if it surely ran on the delivered content, and a failure if it may have.
    pub(super) fn note(&mut self, entry: &EntryRef<'_>, content: Content) {
        let counts = if entry.exit().is_success() {
            content == Content::Same && entry.unsettled().is_empty()
        } else {
            content != Content::Other
        };
        if counts {
            self.0.insert(
                Invocation::of_borrowed(entry),
                Attempt { id: entry.id(), exit: entry.exit() },
            );
        }
    }

    pub(super) fn settle(mut self) -> Failures {
        let failed: Vec<_> = self.0.extract_if(|_, attempt| !attempt.exit.is_success()).collect();
        let failures =
            latest_by_form(failed.iter().map(|(invocation, attempt)| (invocation, attempt)));
        Failures { failures, passes: self, passes_by_form: OnceCell::new() }
    }
}

/// The latest failure of each command, however it was spelt.
#[derive(Debug)]
pub(super) struct Failures {
    failures: HashMap<String, Attempt>,
    passes: Attempts,
    passes_by_form: OnceCell<HashMap<String, Attempt>>,
}

impl Failures {
    /// The fault of entry `id`, if the latest run of the command `form` came later and did not pass.
    pub(super) fn superseding(&self, id: EntryId, form: &str) -> Option<Fault> {
        let failure = self.failures.get(form).filter(|failure| failure.id > id)?;
        let passes = self.passes_by_form.get_or_init(|| latest_by_form(&self.passes.0));
        if passes.get(form).is_some_and(|pass| pass.id > failure.id) {
            return None;
        }
        let ending = failure
            .exit
            .code()
            .map_or("has no known exit code".into(), |code| format!("exited {code}"));
        Some(Fault::new(
            Reason::Superseded,
            format!("is superseded by entry {}, which {ending}", failure.id),
        ))
    }
}

/// A line whose status says nothing of its work has no form, so it neither fails nor passes.
fn latest_by_form<'a>(
    attempts: impl IntoIterator<Item = (&'a Invocation, &'a Attempt)>,
) -> HashMap<String, Attempt> {
    let mut latest = HashMap::new();
    for (invocation, &attempt) in attempts {
        let Some(form) = invocation.read().form else { continue };
        let known = latest.entry(form).or_insert(attempt);
        if attempt.id > known.id {
            *known = attempt;
        }
    }
    latest
}
