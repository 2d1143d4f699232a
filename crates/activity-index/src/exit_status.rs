//! How a logged command ended.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const UNKNOWN: &str = "unknown";

/// A command's exit status. On its own in JSON it is an integer or `"unknown"`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ExitStatus {
    /// The reported code.
    Known(i64),
    /// No code was reported. This is never a pass.
    #[default]
    Unknown,
}

impl ExitStatus {
    /// The code, if one was reported.
    pub fn code(self) -> Option<i64> {
        match self {
            Self::Known(code) => Some(code),
            Self::Unknown => None,
        }
    }

    /// Whether the code is known to be 0.
    pub fn is_success(self) -> bool {
        self == Self::Known(0)
    }
}

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(code) => code.fmt(f),
            Self::Unknown => f.pad(UNKNOWN),
        }
    }
}

impl Serialize for ExitStatus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Known(code) => serializer.serialize_i64(code),
            Self::Unknown => serializer.serialize_str(UNKNOWN),
        }
    }
}

impl<'de> Deserialize<'de> for ExitStatus {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match value.as_i64() {
            Some(code) => Ok(Self::Known(code)),
            None if value == UNKNOWN => Ok(Self::Unknown),
            None => Err(de::Error::custom("expected an integer or \"unknown\"")),
        }
    }
}

impl JsonSchema for ExitStatus {
    fn schema_name() -> Cow<'static, str> {
        "ExitStatus".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "integer" }, { "const": UNKNOWN }] })
    }
}
