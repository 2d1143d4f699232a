//! What a caller says about an entry before the store completes it.

use arm_core::{
    Timestamp, input,
    json::{self, JsonError},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Capture, Entry, Event, Execution, NonEmpty, Reference, Schema, Switch};

/// An entry to write. The fields are those of an entry; the store fills in what is missing.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(expecting = "a JSON object")]
pub struct Draft {
    /// May be given, so that a whole entry is a draft too.
    #[serde(rename = "$schema")]
    pub schema: Option<Schema>,
    /// By default, the time and six random characters.
    pub id: Option<NonEmpty>,
    /// By default, now.
    pub at: Option<Timestamp>,
    /// Decides capture for this entry, whatever the settings say.
    pub capture: Option<Capture>,
    /// What the process declares about capture, which the settings can overrule.
    #[serde(skip)]
    pub declared: Option<Switch>,
    /// What kind of thing happened.
    pub event: Event,
    /// Lines after the first move to the detail.
    pub summary: String,
    /// Whatever else a later reader needs.
    pub detail: Option<String>,
    /// Who did it.
    pub actor: Option<NonEmpty>,
    /// The lane that they acted in.
    pub role: Option<NonEmpty>,
    /// The id of the BPMN process.
    pub process: Option<NonEmpty>,
    /// The id of the step or task.
    pub task: Option<NonEmpty>,
    /// The work item.
    pub bean: Option<NonEmpty>,
    /// The run.
    pub session: Option<NonEmpty>,
    /// By default, the branch that is checked out.
    pub branch: Option<NonEmpty>,
    /// What the entry points at.
    #[serde(default)]
    pub references: Vec<Reference>,
    /// The command, if the entry records one.
    pub execution: Option<Execution>,
}

/// Input that is not a series of drafts.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    /// It is not JSON.
    #[error(transparent)]
    Syntax(#[from] JsonError),
    /// It holds nothing.
    #[error("there is no entry in it")]
    Nothing,
    /// One of its values is not a draft.
    #[error("entry {number}: {problem}")]
    Invalid {
        /// Which one, from 1.
        number: usize,
        /// What is wrong with it.
        problem: String,
    },
}

impl Draft {
    /// A draft with nothing but what every entry needs.
    pub fn new(event: Event, summary: impl Into<String>) -> Self {
        Self { event, summary: summary.into(), ..Self::default() }
    }

    /// Whether it has an id and a time of its own. Such an entry was made elsewhere, so the present
    /// branch, session and actor say nothing about it.
    pub fn is_copy(&self) -> bool {
        self.id.is_some() && self.at.is_some()
    }

    /// Reads a JSON object, an array of them, or JSON Lines. A field that the format lacks is
    /// refused, since dropping it would lose what the caller meant to record.
    pub fn parse_all(bytes: &[u8]) -> Result<Vec<Self>, DraftError> {
        let text = input::text(bytes).map_err(JsonError::from)?;
        let mut values: Vec<&RawValue> = Vec::new();
        for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
            let value = value.map_err(JsonError::Syntax)?;
            if value.get().starts_with('[') {
                let items: Vec<_> = serde_json::from_str(value.get()).map_err(JsonError::Syntax)?;
                values.extend::<Vec<&RawValue>>(items);
            } else {
                values.push(value);
            }
        }
        if values.is_empty() {
            return Err(DraftError::Nothing);
        }
        let parse = |(value, number): (&RawValue, _)| {
            Self::parse(value.get()).map_err(|problem| DraftError::Invalid { number, problem })
        };
        values.into_iter().zip(1..).map(parse).collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        let value = json::from_slice(text.as_bytes()).map_err(|error| error.to_string())?;
        let mut unknown = None;
        let _: Result<Self, _> = serde_ignored::deserialize(&value, |path| {
            // An optional field shows up in the path as `?`.
            unknown.get_or_insert_with(|| path.to_string().replace(".?", ""));
        });
        match unknown {
            Some(field) => Err(format!("an entry has no field {field:?}")),
            None => json::from_value(&value).map_err(|error| error.to_string()),
        }
    }

    /// The entry with its secrets redacted, and how many there were. `None` if the summary is
    /// blank.
    pub(crate) fn into_entry(
        self,
        id: NonEmpty,
        at: Timestamp,
        capture: Capture,
    ) -> Option<(Entry, usize)> {
        let mut entry = Entry {
            schema: Schema::V1,
            id,
            at,
            capture,
            event: self.event,
            summary: NonEmpty::new(self.summary.trim())?,
            detail: self.detail,
            actor: self.actor,
            role: self.role,
            process: self.process,
            task: self.task,
            bean: self.bean,
            session: self.session,
            branch: self.branch,
            references: self.references,
            execution: self.execution,
        };
        // Before the summary is split, since a secret can span lines.
        let redactions = entry.redact();
        if let Some((first, rest)) = entry.summary.split_once(['\n', '\r']) {
            let rest = rest.trim_start_matches(['\n', '\r']);
            entry.detail = Some(match entry.detail.take() {
                Some(detail) => format!("{rest}\n{detail}"),
                None => rest.to_owned(),
            });
            entry.summary = NonEmpty::new(first.trim_end())?;
        }
        Some((entry, redactions))
    }
}
