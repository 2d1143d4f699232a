//! The record of a command.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::strict;
use crate::NonEmpty;

/// A command that was run. No field holds its output, which is where secrets turn up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a JSON object")]
pub struct Execution {
    /// The command line.
    pub command: NonEmpty,
    /// The program and its arguments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub argv: Vec<String>,
    /// Absent if the command did not finish, which is not 0.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "i64")]
    pub exit_code: Option<i64>,
    /// How long it ran.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Millis")]
    pub duration_ms: Option<Millis>,
    /// Where it ran, relative to the root.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub cwd: Option<NonEmpty>,
    /// Where its output went.
    #[serde(default, deserialize_with = "strict::some", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "NonEmpty")]
    pub output_ref: Option<NonEmpty>,
}

/// A span in milliseconds. Other writers record fractions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Number")]
#[schemars(inline, extend("minimum" = 0))]
pub struct Millis(Number);

impl Millis {
    /// The span, or the longest one there is.
    pub fn to_duration(&self) -> Duration {
        let micros = self.0.as_f64().unwrap_or_default() * 1000.0;
        Duration::from_micros(micros as u64)
    }
}

impl From<Duration> for Millis {
    fn from(span: Duration) -> Self {
        Self(u64::try_from(span.as_millis()).unwrap_or(u64::MAX).into())
    }
}

impl TryFrom<Number> for Millis {
    type Error = &'static str;

    fn try_from(number: Number) -> Result<Self, Self::Error> {
        match number.as_f64() {
            Some(0.0..) => Ok(Self(number)),
            _ => Err("a duration cannot be negative"),
        }
    }
}
