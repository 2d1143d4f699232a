//! JSON as Go's `encoding/json` reads and writes it, which is what ids and fingerprints hash.

mod go_text;

use std::io::{self, BufWriter, Write};

use arm_core::{Digest, Hasher, json};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, ser::Formatter};

pub(crate) use go_text::{go_quoted, go_value};

/// Keys that must hold a value if they are there. Any other null reads as an absent key.
const NEVER_NULL: [&str; 3] = ["citations", "line", "column"];

/// Bytes that are not the expected document.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// They are not JSON of the right shape.
    #[error(transparent)]
    Json(#[from] json::JsonError),
    /// The document is some other JSON value than an object.
    #[error("it is not a JSON object")]
    NotAnObject,
    /// Two keys of one object differ only in letter case, so readers could disagree on the value.
    #[error("duplicate key {0:?} (keys match in any letter case)")]
    DuplicateKey(String),
    /// A key that needs a value holds null.
    #[error("{0:?} is null; give it a value or leave it out")]
    Null(String),
    /// The document is whole, but a value in it cannot be used.
    #[error("{0}")]
    Invalid(String),
}

impl From<FormatError> for io::Error {
    fn from(error: FormatError) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}

/// The only version of the bundle, assessment and attestation formats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(into = "u8")]
#[schemars(inline, with = "u8", extend("const" = 1))]
pub struct Version1;

impl From<Version1> for u8 {
    fn from(_: Version1) -> Self {
        1
    }
}

impl<'de> Deserialize<'de> for Version1 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match i64::deserialize(deserializer)? {
            1 => Ok(Self),
            other => Err(serde::de::Error::custom(format!("version {other} is unknown; 1 is"))),
        }
    }
}

/// Parses a document whose keys may be in any letter case, and in which null means absent.
pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FormatError> {
    let document: Value = json::from_slice(bytes)?;
    if !document.is_object() {
        return Err(FormatError::NotAnObject);
    }
    Ok(json::from_value(&fold_keys(document)?)?)
}

fn fold_keys(value: Value) -> Result<Value, FormatError> {
    match value {
        Value::Array(items) => items.into_iter().map(fold_keys).collect(),
        Value::Object(fields) => {
            let mut folded = Map::with_capacity(fields.len());
            for (key, value) in fields {
                // Through upper case, so that the long s folds to `s` as it does in Go.
                let name = key.to_uppercase().to_lowercase();
                if value.is_null() && NEVER_NULL.contains(&name.as_str()) {
                    return Err(FormatError::Null(key));
                }
                if folded.insert(name, fold_keys(value)?).is_some() {
                    return Err(FormatError::DuplicateKey(key));
                }
            }
            folded.retain(|_, value| !value.is_null());
            Ok(Value::Object(folded))
        }
        scalar => Ok(scalar),
    }
}

/// The digest of the canonical JSON of `value`.
pub(crate) fn fingerprint(value: &impl Serialize) -> Digest {
    let mut hasher = Hasher::default();
    write_canonical(BufWriter::new(&mut hasher), value);
    hasher.finish()
}

/// The canonical JSON of `value`.
pub(crate) fn canonical(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write_canonical(&mut bytes, value);
    String::from_utf8_lossy(&bytes).into_owned()
}

#[expect(clippy::expect_used, reason = "plain data, written to memory")]
fn write_canonical(memory: impl Write, value: &impl Serialize) {
    value
        .serialize(&mut serde_json::Serializer::with_formatter(memory, HtmlSafe))
        .expect("serializing cannot fail");
}

/// Compact JSON with the five characters escaped that Go escapes and `serde_json` does not.
struct HtmlSafe;

impl Formatter for HtmlSafe {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let mut rest = fragment;
        while let Some((at, special)) = rest
            .char_indices()
            .find(|(_, c)| matches!(c, '<' | '>' | '&' | '\u{2028}' | '\u{2029}'))
        {
            write!(writer, "{}\\u{:04x}", &rest[..at], u32::from(special))?;
            rest = &rest[at + special.len_utf8()..];
        }
        writer.write_all(rest.as_bytes())
    }
}

/// Go's `omitempty`, for `skip_serializing_if`.
pub(crate) fn is_zero<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
