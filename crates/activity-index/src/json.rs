//! Splitting a JSON object into its members, with every value checked and none decoded.
//!
//! Most of a log is output that nobody asks for. A general parser spends longer on it than SHA-256
//! does, so strings are handled here and only the other values go to serde_json.

mod text;

use serde::de::{DeserializeOwned, IgnoredAny};

pub(crate) use self::text::Text;

/// Why a line is not a JSON object, and how many of its bytes were left at that point.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fault {
    what: &'static str,
    bytes_left: usize,
}

impl Fault {
    fn before(rest: &[u8], what: &'static str) -> Self {
        Self { what, bytes_left: rest.len() }
    }

    pub(crate) fn describe(self, line: &[u8]) -> String {
        match self.bytes_left {
            0 => "the line ends before its object does".to_owned(),
            left => format!("{} at column {}", self.what, line.len() - left + 1),
        }
    }
}

/// A valid JSON value.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(Text<'a>),
    Null,
    Other(&'a [u8]),
}

impl<'a> Value<'a> {
    pub(crate) fn as_text(self) -> Option<Text<'a>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Decodes a value that is not a string.
    pub(crate) fn parse<T: DeserializeOwned>(self) -> Option<T> {
        if let Self::Other(json) = self { serde_json::from_slice(json).ok() } else { None }
    }
}

/// Shows `visit` each key and value of the object that is all of `line`.
pub(crate) fn for_each_member<'a>(
    line: &'a [u8],
    mut visit: impl FnMut(Text<'a>, Value<'a>),
) -> Result<(), Fault> {
    let mut rest = after(b'{', line, "expected `{`")?;
    if !rest.starts_with(b"}") {
        loop {
            let (key, after_key) = Text::split(rest)?;
            let (value, after_value) = split_value(after(b':', after_key, "expected `:`")?)?;
            visit(key, value);
            rest = after_value;
            match after(b',', rest, "") {
                Ok(next) => rest = next,
                Err(_) => break,
            }
        }
    }
    match after(b'}', rest, "expected `,` or `}`")? {
        [] => Ok(()),
        more => Err(Fault::before(more, "text after the object")),
    }
}

#[inline]
fn split_value(json: &[u8]) -> Result<(Value<'_>, &[u8]), Fault> {
    if json.starts_with(b"\"") {
        return Text::split(json).map(|(text, rest)| (Value::Text(text), rest));
    }
    let mut values = serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next().and_then(Result::ok).ok_or(Fault::before(json, "invalid value"))?;
    let (value, rest) = json.split_at(values.byte_offset());
    Ok((if value == b"null" { Value::Null } else { Value::Other(value) }, rest))
}

/// What follows `mark`, which must come next. White space around it is skipped.
#[inline]
fn after<'a>(mark: u8, json: &'a [u8], otherwise: &'static str) -> Result<&'a [u8], Fault> {
    match skip_space(json) {
        [first, rest @ ..] if *first == mark => Ok(skip_space(rest)),
        rest => Err(Fault::before(rest, otherwise)),
    }
}

#[inline]
fn skip_space(mut json: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r', rest @ ..] = json {
        json = rest;
    }
    json
}
