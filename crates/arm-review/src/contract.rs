//! What a delivery is held to.

use std::fmt;

use arm_core::{
    Digest,
    input::{self, MIB, ReadError},
};
use camino::Utf8Path;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    IssueType,
    wire::{self, FormatError, is_zero},
};

const FILE_LIMIT: u64 = MIB;
const TEST_PASSES: &str = "test_passes";

/// The definition of done and the acceptance criteria of an issue.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contract {
    /// What must hold for the work to be done. May be empty.
    #[serde(default)]
    pub definition_of_done: String,
    /// The paths that the work is expected to touch, for the reviewer.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub scope: Vec<String>,
    /// The criteria. Null and `[]` both mean none, and have different fingerprints.
    pub acceptance: Option<Vec<String>>,
}

impl Contract {
    /// The digest that names this contract.
    pub fn fingerprint(&self) -> Digest {
        wire::fingerprint(self)
    }

    /// The first key in which the two differ.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let Self { definition_of_done, scope, acceptance } = self;
        [
            ("definition_of_done", *definition_of_done != other.definition_of_done),
            ("acceptance", *acceptance != other.acceptance),
            ("scope", *scope != other.scope),
        ]
        .into_iter()
        .find_map(|(key, differs)| differs.then_some(key))
    }

    /// Everything that needs a verdict, the definition of done first.
    pub fn criteria(&self) -> impl Iterator<Item = Criterion<'_>> {
        let done = Criterion { id: CriterionId::Done, text: &self.definition_of_done };
        let items = self.acceptance.iter().flatten().enumerate();
        (!done.text.is_empty())
            .then_some(done)
            .into_iter()
            .chain(items.map(|(n, text)| Criterion { id: CriterionId::Acceptance(n), text }))
    }
}

/// One thing that a reviewer gives a verdict on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Criterion<'a> {
    /// Its name in an assessment.
    pub id: CriterionId,
    /// Its wording.
    pub text: &'a str,
}

impl<'a> Criterion<'a> {
    /// The command that must have passed, if this is written `test_passes: COMMAND`.
    pub fn required_command(&self) -> Option<&'a str> {
        required_command(self.text)
    }

    /// Whether it looks meant as `test_passes: COMMAND`, and yet would demand no command.
    pub(crate) fn is_misspelt(&self) -> bool {
        let label = self.text.split_once(':').map(|(label, _)| label.trim());
        let is_one_word = |label: &str| !label.contains(' ') && label.len() >= "test_pass".len();
        let unmarked = self.text.trim_matches(|c: char| !c.is_alphanumeric());
        let goes_on = unmarked.strip_prefix(TEST_PASSES).is_some_and(|rest| !rest.is_empty());
        self.required_command().is_none()
            && (goes_on
                || label.is_some_and(|label| is_one_word(label) && resembles(label, TEST_PASSES)))
    }
}

pub(crate) fn required_command(criterion: &str) -> Option<&str> {
    let (kind, command) = criterion.split_once(':')?;
    let command = command.trim();
    let code_span = command.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    (kind.trim().eq_ignore_ascii_case(TEST_PASSES) && !command.is_empty())
        .then_some(code_span.unwrap_or(command))
}

/// The name of a [`Criterion`], displayed as `definition_of_done` or `acceptance[N]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CriterionId {
    /// The definition of done.
    Done,
    /// An acceptance criterion, counted from 0.
    Acceptance(usize),
}

impl fmt::Display for CriterionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => f.write_str("definition_of_done"),
            Self::Acceptance(n) => write!(f, "acceptance[{n}]"),
        }
    }
}

/// A contract with the heading of its issue: the content of a contract file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// The title of the issue. If it is empty, the id of the issue serves.
    #[serde(default)]
    pub title: String,
    /// The kind of issue.
    #[serde(default, rename = "type")]
    pub kind: Option<IssueType>,
    /// What the delivery is held to.
    #[serde(flatten)]
    pub contract: Contract,
}

impl Terms {
    /// Terms with no title or scope.
    pub fn new(definition_of_done: impl Into<String>, acceptance: Vec<String>) -> Self {
        let contract = Contract {
            definition_of_done: definition_of_done.into(),
            scope: Vec::new(),
            acceptance: Some(acceptance),
        };
        Self { title: String::new(), kind: None, contract }
    }

    /// The JSON Schema of a contract file, whose criteria may be objects.
    pub fn file_schema() -> schemars::Schema {
        let mut schema = schemars::schema_for!(Self);
        if let Some(item) = schema.pointer_mut("/properties/acceptance/items") {
            *item = serde_json::json!({ "type": ["string", "object"] });
        }
        schema
    }

    /// Reads a contract file of at most 1 MiB.
    pub fn read(path: &Utf8Path) -> Result<Self, ReadError> {
        Self::from_slice(&input::read(path, FILE_LIMIT)?).map_err(ReadError::at(path))
    }

    /// Parses a contract file. Its `acceptance` holds strings, or objects such as
    /// `{"type": "test_passes", "cmd": "make test"}`.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, FormatError> {
        let Value::Object(mut fields) = arm_core::json::from_slice(bytes)? else {
            return Err(FormatError::NotAnObject);
        };
        fields.keys().try_for_each(|key| refuse_misspelling(key))?;
        match fields.entry("acceptance").or_insert_with(|| Value::Array(Vec::new())) {
            Value::Array(items) if items.iter().all(Value::is_object) => {
                let objects = items.iter().filter_map(Value::as_object);
                objects.clone().try_for_each(refuse_hidden_command)?;
                *items = objects.map(wording).collect();
            }
            Value::Array(items) if items.iter().all(Value::is_string) => {}
            Value::Null => {}
            _ => {
                let message = "\"acceptance\" must be a list of strings, or a list of objects";
                return Err(FormatError::Invalid(message.to_owned()));
            }
        }
        fields.retain(|_, value| !value.is_null());
        Ok(arm_core::json::from_value(&Value::Object(fields))?)
    }
}

/// Other keys are ignored, so a slip in one of these would silently drop criteria.
fn refuse_misspelling(key: &str) -> Result<(), FormatError> {
    match ["acceptance", "definition_of_done"].into_iter().find(|known| resembles(key, known)) {
        Some(known) if known != key => {
            Err(FormatError::Invalid(format!("unknown key {key:?}; write {known:?}")))
        }
        _ => Ok(()),
    }
}

/// A description stands for its whole object, so the command beside it would not be demanded.
fn refuse_hidden_command(item: &Map<String, Value>) -> Result<(), FormatError> {
    let is_test = item.get("type").is_some_and(|kind| kind == TEST_PASSES);
    let command = ["cmd", "command"].iter().find_map(|key| item.get(*key)?.as_str());
    match command.filter(|_| is_test) {
        Some(command) if wording(item).as_str().and_then(required_command).is_none() => {
            Err(FormatError::Invalid(format!(
                "the criterion for {command:?} would demand no command, since a description \
                 replaces it; give the description an object of its own"
            )))
        }
        _ => Ok(()),
    }
}

fn resembles(word: &str, known: &str) -> bool {
    strsim::jaro_winkler(known, &word.to_lowercase()) > 0.88
}

/// The text of a criterion that is written as an object.
fn wording(item: &Map<String, Value>) -> Value {
    let text = |key| item.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
    if let Some(text) = text("description").or_else(|| text("text")) {
        return text.into();
    }
    let mut sorted = Value::Object(item.clone());
    sorted.sort_all_objects();
    let Some(kind) = text("type") else { return wire::canonical(&sorted).into() };
    let others = sorted.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
    let values: Vec<_> = others.map(|(_, value)| wire::go_value(value)).collect();
    if values.is_empty() { kind.into() } else { format!("{kind}: {}", values.join(", ")).into() }
}
