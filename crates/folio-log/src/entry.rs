//! The `folio-log/v1` entry.

mod execution;
mod parse;
mod reference;
mod scrub;
mod strict;

use std::{fmt, io, str::FromStr};

use arm_core::{Timestamp, input::MIB};
use schemars::JsonSchema;
use serde::{
    Deserialize, Serialize, Serializer,
    de::{IntoDeserializer, value},
};

pub(crate) use self::parse::declared_schema;
pub use self::{
    execution::{Execution, Millis},
    parse::NotAnEntry,
    reference::{KNOWN_REF_KINDS, Reference, nearest_ref_kind},
};
use crate::{Capture, NonEmpty};

/// What every entry has in its `$schema` field.
pub const SCHEMA: &str = "folio-log/v1";

/// The most bytes in an entry's file.
pub(crate) const ENTRY_LIMIT: u64 = 16 * MIB;

/// One thing that an agent did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a JSON object")]
pub struct Entry {
    /// Declares the file an entry.
    #[serde(rename = "$schema", deserialize_with = "strict::word")]
    pub schema: Schema,
    /// Names the entry for good.
    pub id: NonEmpty,
    /// When it happened.
    #[serde(serialize_with = "with_millis")]
    pub at: Timestamp,
    /// Whether it is meant to be kept in git.
    #[serde(deserialize_with = "strict::word")]
    pub capture: Capture,
    /// What kind of thing happened.
    #[serde(deserialize_with = "strict::word")]
    pub event: Event,
    /// One line for a reader who skims.
    pub summary: NonEmpty,
    /// Whatever else a later reader needs.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub detail: Option<String>,
    /// Who did it.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub actor: Option<NonEmpty>,
    /// The lane that they acted in.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub role: Option<NonEmpty>,
    /// The id of the BPMN process.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub process: Option<NonEmpty>,
    /// The id of the step or task.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub task: Option<NonEmpty>,
    /// The work item.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub bean: Option<NonEmpty>,
    /// The run, whose entries can be found and emptied together.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub session: Option<NonEmpty>,
    /// The git branch that the work was on.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub branch: Option<NonEmpty>,
    /// What the entry points at.
    #[serde(default, deserialize_with = "strict::objects", skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<Reference>,
    /// The command, if the entry records one.
    #[serde(default, deserialize_with = "strict::some_object")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Execution")]
    pub execution: Option<Execution>,
}

impl Entry {
    /// Whether it is an error, or a command that is not known to have exited 0.
    pub fn is_failure(&self) -> bool {
        self.event == Event::Error
            || self.execution.as_ref().is_some_and(|execution| execution.exit_code != Some(0))
    }

    /// The content of its file.
    pub(crate) fn to_bytes(&self) -> io::Result<Vec<u8>> {
        arm_core::json::to_pretty(self)
    }
}

/// The version of the format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Schema {
    /// The only one.
    #[serde(rename = "folio-log/v1")]
    V1,
}

/// What kind of thing happened.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// A task began.
    TaskStart,
    /// A task ended.
    TaskEnd,
    /// Something that a later reader needs.
    #[default]
    Message,
    /// Something went wrong.
    Error,
}

impl FromStr for Event {
    type Err = value::Error;

    fn from_str(text: &str) -> Result<Self, value::Error> {
        Self::deserialize(text.into_deserializer())
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

fn with_millis<S: Serializer>(at: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&at.to_millis())
}
