//! Which entries of a log can back `satisfied`, and why the others cannot.

use activity_index::{EntryId, ExitStatus};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Contract, Reason, review::redacted, runs::Runs};

/// The log of a bundle, as the gate will judge citations of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    /// Every entry, oldest first.
    pub entries: Vec<JudgedEntry>,
    /// Each criterion that is written `test_passes: COMMAND`.
    pub required: Vec<RequiredCommand>,
}

/// An entry of the log, and what it is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct JudgedEntry {
    /// The id to cite.
    pub id: EntryId,
    /// The shell line, redacted.
    pub command: String,
    /// How it ended.
    pub exit_status: ExitStatus,
    /// Why it cannot back `satisfied`. Empty if it can.
    pub faults: Vec<Fault>,
}

/// A reason why an entry cannot back `satisfied`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fault {
    /// The rule.
    pub reason: Reason,
    /// The rest of a sentence that starts with the entry.
    pub message: String,
}

impl Fault {
    /// The message may quote a command from a log that nobody redacted.
    pub(crate) fn new(reason: Reason, message: impl AsRef<str>) -> Self {
        Self { reason, message: redacted(message.as_ref()) }
    }
}

/// A command that the contract demands a pass of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RequiredCommand {
    /// The id of the criterion.
    pub criterion: String,
    /// The command.
    pub command: String,
    /// The entries that can back `satisfied` for it.
    pub entries: Vec<EntryId>,
}

impl Evidence {
    pub(crate) fn new(contract: &Contract, runs: Option<&Runs<'_>>) -> Self {
        let entries = runs.map(judge_entries).unwrap_or_default();
        let required = contract.criteria().filter_map(|criterion| {
            let command = criterion.required_command()?;
            let sound = entries.iter().filter(|entry| entry.faults.is_empty());
            let backs_it = |id: &EntryId| {
                runs.is_some_and(|runs| runs.objection_as_run_of(command, *id).is_none())
            };
            Some(RequiredCommand {
                criterion: criterion.id.to_string(),
                command: command.to_owned(),
                entries: sound.map(|entry| entry.id).filter(backs_it).collect(),
            })
        });
        Self { required: required.collect(), entries }
    }
}

fn judge_entries(runs: &Runs<'_>) -> Vec<JudgedEntry> {
    let judged = runs.entries().map(|(id, entry)| JudgedEntry {
        id,
        command: redacted(&entry.command),
        exit_status: entry.exit,
        faults: runs.faults(id, entry),
    });
    judged.collect()
}
