//! Reading one line, without copying it or decoding its output.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, de};
use sonic_rs::{JsonValueTrait, LazyValue};

use crate::{Entry, EntryId, ExitStatus, Line, Tree};

/// An entry that borrows from the log. Its accessors give the fields of [`Entry`].
#[derive(Debug)]
pub struct EntryRef<'a> {
    id: EntryId,
    exit: ExitStatus,
    fields: Fields<'a>,
}

/// A line that is neither blank nor an entry. It uses up its id.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("Failed to parse activity log entry {id}: {reason}")]
pub struct Malformed {
    /// Its line number, from 0.
    pub id: EntryId,
    /// What is wrong with it.
    pub reason: String,
}

impl<'a> EntryRef<'a> {
    /// Its line number, from 0.
    pub fn id(&self) -> EntryId {
        self.id
    }

    /// See [`Entry::timestamp`].
    pub fn timestamp(&self) -> &str {
        text(&self.fields.timestamp)
    }

    /// See [`Entry::command`].
    pub fn command(&self) -> &str {
        text(&self.fields.command)
    }

    /// See [`Entry::exit`].
    pub fn exit(&self) -> ExitStatus {
        self.exit
    }

    /// See [`Entry::head_sha`].
    pub fn head_sha(&self) -> &str {
        text(&self.fields.head_sha)
    }

    /// See [`Entry::tree`].
    pub fn tree(&self) -> Tree {
        match &self.fields.tree {
            None => Tree::NotRecorded,
            Some(id) => text(id).parse().map_or(Tree::Unknown, Tree::Known),
        }
    }

    /// See [`Entry::unsettled`].
    pub fn unsettled(&self) -> &[String] {
        self.fields.unsettled.as_deref().unwrap_or_default()
    }

    /// See [`Entry::command_cut`].
    pub fn command_cut(&self) -> bool {
        self.fields.command_cut == Some(true)
    }

    /// See [`Entry::pipefail`].
    pub fn pipefail(&self) -> bool {
        self.fields.pipefail == Some(true)
    }

    /// See [`Entry::cwd`].
    pub fn cwd(&self) -> Option<&str> {
        self.fields.cwd.as_ref().map(Text::as_str)
    }

    /// See [`Entry::root`].
    pub fn root(&self) -> Option<&str> {
        self.fields.root.as_ref().map(Text::as_str)
    }

    /// See [`Entry::call_id`].
    pub fn call_id(&self) -> Option<&str> {
        self.fields.call_id.as_ref().map(Text::as_str)
    }

    /// The whole entry, with its output decoded.
    pub fn to_entry(&self) -> Entry {
        let decode = |output: &Option<Undecoded<'_>>| output.as_ref().map(Undecoded::decode);
        Entry {
            timestamp: self.timestamp().to_owned(),
            command: self.command().to_owned(),
            exit: self.exit,
            head_sha: self.head_sha().to_owned(),
            output_hash: text(&self.fields.output_hash).to_owned(),
            output_head: decode(&self.fields.output_head).unwrap_or_default(),
            output_tail: decode(&self.fields.output_tail).unwrap_or_default(),
            tree: self.tree(),
            untracked: self.fields.untracked.clone().unwrap_or_default(),
            unsettled: self.unsettled().to_vec(),
            command_cut: self.command_cut(),
            pipefail: self.pipefail(),
            cwd: self.cwd().map(str::to_owned),
            root: self.root().map(str::to_owned),
            call_id: self.call_id().map(str::to_owned),
        }
    }

    fn new(id: EntryId, fields: Fields<'a>) -> Result<Self, String> {
        if text(&fields.command).trim_start().is_empty() {
            return Err("command is missing or blank".to_owned());
        }
        let exit = match (fields.exit_code_known, fields.exit_code) {
            (Some(true), Some(code)) => ExitStatus::Known(code),
            (Some(true), None) => return Err("exit_code_known is true without exit_code".into()),
            (Some(false) | None, _) => ExitStatus::Unknown,
        };
        Ok(Self { id, exit, fields })
    }
}

/// Shows `visit` what a line holds, unless it is blank.
pub(crate) fn parse<E>(
    id: EntryId,
    line: &[u8],
    visit: impl FnOnce(Line<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let repaired;
    let fields = match line.trim_ascii_start() {
        [b'{', ..] => match sonic_rs::from_slice(line) {
            Ok(fields) => Ok(fields),
            Err(_) => {
                repaired = String::from_utf8_lossy(line);
                parse_lossy(&repaired)
            }
        },
        rest if str::from_utf8(rest).is_ok_and(|rest| rest.trim().is_empty()) => return Ok(()),
        _ => Err("not a JSON object".to_owned()),
    };
    match fields.and_then(|fields| EntryRef::new(id, fields)) {
        Ok(ref entry) => visit(Line::Entry(entry)),
        Err(reason) => visit(Line::Malformed(Malformed { id, reason })),
    }
}

/// The slower second try: it reads a lone surrogate as U+FFFD, and names the field at fault.
fn parse_lossy<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    // After its first line, the parser's message quotes the input.
    let headline = |message: String| message.lines().next().unwrap_or_default().to_owned();
    let mut parser = sonic_rs::Deserializer::from_str(json).utf8_lossy();
    let value = serde_path_to_error::deserialize(&mut parser).map_err(|error| error.to_string());
    value
        .and_then(|value| parser.end().map(|()| value).map_err(|error| error.to_string()))
        .map_err(|message| headline(message).replace(" at line 1 column ", " at column "))
}

/// A null field reads as an absent one, except for `tree`.
#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Fields<'a> {
    timestamp: Option<Text<'a>>,
    command: Option<Text<'a>>,
    exit_code: Option<i64>,
    exit_code_known: Option<bool>,
    head_sha: Option<Text<'a>>,
    output_hash: Option<Text<'a>>,
    output_head: Option<Undecoded<'a>>,
    output_tail: Option<Undecoded<'a>>,
    #[serde(default, deserialize_with = "present")]
    tree: Option<Option<Text<'a>>>,
    untracked: Option<Vec<String>>,
    unsettled: Option<Vec<String>>,
    command_cut: Option<bool>,
    pipefail: Option<bool>,
    cwd: Option<Text<'a>>,
    root: Option<Text<'a>>,
    call_id: Option<Text<'a>>,
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// Serde borrows a `Cow` only where it is a field's whole type.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Text<'_> {
    fn as_str(&self) -> &str {
        &self.0
    }
}

fn text<'a>(field: &'a Option<Text<'_>>) -> &'a str {
    field.as_ref().map_or("", Text::as_str)
}

/// A valid JSON string with its escapes still in it. Output is most of a log, and seldom wanted.
#[derive(Debug)]
struct Undecoded<'a>(LazyValue<'a>);

impl Undecoded<'_> {
    fn decode(&self) -> String {
        parse_lossy(self.0.as_raw_str()).unwrap_or_default()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Undecoded<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = LazyValue::deserialize(deserializer)?;
        if value.is_str() { Ok(Self(value)) } else { Err(de::Error::custom("expected a string")) }
    }
}
