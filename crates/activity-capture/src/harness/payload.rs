//! Reading a hook's JSON, in which any field may be missing or of another type.

use arm_core::input::{self, EncodingError, MIB};
use serde::Deserialize;
use serde_json::Value;

/// The size of the largest payload that a hook reads.
pub const MAX_PAYLOAD_BYTES: u64 = 64 * MIB;

/// Input that no harness would send.
#[derive(Debug, thiserror::Error)]
pub enum PayloadError {
    /// It is UTF-16.
    #[error("the payload is not UTF-8")]
    Encoding(#[from] EncodingError),
    /// It is not JSON. The text says where, and quotes nothing.
    #[error("the payload is not valid JSON: {0}")]
    Syntax(String),
    /// It is JSON of another kind.
    #[error("the payload is not a JSON object")]
    NotAnObject,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Value, PayloadError> {
    let payload = parse_text(&String::from_utf8_lossy(input::strip_bom(bytes)?))?;
    if payload.is_object() { Ok(payload) } else { Err(PayloadError::NotAnObject) }
}

/// Harnesses cut output in the middle of a character, so half a surrogate pair reads as U+FFFD.
pub(super) fn parse_text(json: &str) -> Result<Value, PayloadError> {
    let mut parser = sonic_rs::Deserializer::from_str(json).utf8_lossy();
    Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)).map_err(
        |error| {
            PayloadError::Syntax(error.to_string().lines().next().unwrap_or_default().to_owned())
        },
    )
}

/// Forgiving access to the fields of an object.
pub(super) trait Payload {
    /// The field if it is a string, and otherwise nothing.
    fn text(&self, key: &str) -> &str;

    /// Whether the field is there, and neither null nor false.
    fn has(&self, key: &str) -> bool;

    /// The non-empty strings among these fields, each starting on its own line.
    fn joined(&self, keys: &[&str]) -> String {
        keys.iter().map(|key| self.text(key)).fold(String::new(), |mut all, text| {
            if !(all.is_empty() || text.is_empty() || all.ends_with('\n')) {
                all.push('\n');
            }
            all + text
        })
    }

    /// The session's id from the field `session`, and the tool call's.
    fn call(&self, session: &str) -> Option<(String, String)> {
        let id = self.text("tool_use_id");
        (!id.is_empty()).then(|| (self.text(session).to_owned(), id.to_owned()))
    }
}

impl Payload for Value {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn has(&self, key: &str) -> bool {
        !matches!(self[key], Value::Null | Value::Bool(false))
    }
}

/// A result as text: a string as it is, and a shape that we do not know as JSON.
pub(super) fn as_output(result: &Value) -> String {
    match result {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// An exit code as a harness prints it.
pub(super) fn code(text: &str) -> Option<i64> {
    text.parse().ok().filter(|code: &i64| code.to_string() == text)
}

/// The text before the last line, and that line. Trailing white space is dropped first.
pub(super) fn split_last_line(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.rsplit_once('\n').unwrap_or(("", text))
}
