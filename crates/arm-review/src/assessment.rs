//! A reviewer's verdicts, as they were written.
//!
//! Values are kept loosely here, so that the gate can list every mistake at once.

use std::{fmt, str::FromStr};

use arm_core::input::MIB;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Bundle,
    wire::{self, FormatError, Version1, is_zero},
};

/// A review copies the evidence of each citation, so their number is bounded.
const CITATION_LIMIT: usize = 10_000;

/// A verdict on each criterion of one bundle. It is only a claim until a [`Gate`] accepts it.
///
/// [`Gate`]: crate::Gate
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Assessment {
    /// Always 1.
    pub schema_version: Version1,
    /// Copied from the bundle.
    #[serde(default)]
    pub bundle_id: String,
    /// One for each criterion, in any order.
    #[serde(default)]
    pub results: Vec<Claim>,
    /// Copied from the bundle.
    #[serde(default)]
    pub contract_fingerprint: String,
    /// Copied from the bundle.
    #[serde(default)]
    pub delivery_fingerprint: String,
}

impl Assessment {
    /// The largest assessment that is read, in bytes.
    pub const SIZE_LIMIT: u64 = 16 * MIB;

    /// Parses an assessment of at most 10,000 citations.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, FormatError> {
        let assessment: Self = wire::parse(bytes)?;
        if assessment.results.iter().map(|claim| claim.citations.len()).sum::<usize>()
            > CITATION_LIMIT
        {
            return Err(FormatError::Invalid(format!(
                "it has more than {CITATION_LIMIT} citations"
            )));
        }
        Ok(assessment)
    }

    /// An assessment of `bundle` that makes these claims.
    pub fn new(bundle: &Bundle, results: Vec<Claim>) -> Self {
        Self {
            schema_version: Version1,
            bundle_id: bundle.bundle_id.to_string(),
            results,
            contract_fingerprint: bundle.fingerprints.contract.to_string(),
            delivery_fingerprint: bundle.fingerprints.delivery.to_string(),
        }
    }

    /// An assessment of `bundle` to fill in. It is rejected as it stands.
    pub fn template(bundle: &Bundle) -> Value {
        let blanks = bundle.contract.criteria().map(|criterion| {
            serde_json::json!({
                "id": criterion.id.to_string(),
                "criterion": criterion.text,
                "status": Status::Indeterminate,
                "citations": [],
                "rationale": "",
                "missing_evidence": "",
            })
        });
        let mut template = serde_json::json!(Self::new(bundle, Vec::new()));
        template["results"] = blanks.collect();
        template
    }
}

/// What a reviewer says of one criterion.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Claim {
    /// `definition_of_done`, or `acceptance[N]` with N counted from 0.
    pub id: String,
    /// The verdict, in any letter case.
    #[schemars(with = "Status")]
    pub status: String,
    /// The evidence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub citations: Vec<Citation>,
    /// Why the evidence leads to the verdict.
    pub rationale: String,
    /// What would be needed, for a verdict that cites nothing.
    #[serde(skip_serializing_if = "is_zero")]
    pub missing_evidence: String,
}

/// A pointer to evidence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Citation {
    /// An object whose known keys have the right types.
    Fields(CitationFields),
    /// Anything else, which is rejected.
    #[schemars(skip)]
    Malformed(Value),
}

impl Citation {
    /// Cites a line that the delivery adds, or with `line` 0 a changed file as a whole.
    pub fn code(path: impl Into<String>, line: usize) -> Self {
        Self::Fields(CitationFields { path: path.into(), line, ..CitationFields::default() })
    }

    /// Cites an entry of the raw activity log.
    pub fn entry(id: activity_index::EntryId) -> Self {
        Self::Fields(CitationFields { activity_entry_id: id.to_string(), ..Default::default() })
    }
}

/// A place in the diff, or an entry of the raw log, never both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CitationFields {
    /// A changed file.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) path: String,
    /// A line that the diff adds, numbered as in the new file. 0 or absent means the whole file.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) line: usize,
    /// A column, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "std::num::NonZeroUsize")]
    pub(crate) column: Option<std::num::NonZeroUsize>,
    /// The line number of an entry in the raw log, from 0.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) activity_entry_id: String,
    /// Whatever is written here is replaced from the log.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) activity_entry_details: String,
    #[serde(flatten, skip_serializing)]
    pub(crate) other_keys: Map<String, Value>,
}

/// A verdict on one criterion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The evidence shows that it holds.
    Satisfied,
    /// The evidence shows that some of it holds.
    PartiallySatisfied,
    /// It does not hold.
    NotSatisfied,
    /// The evidence does not say.
    Indeterminate,
}

impl Status {
    const ALL: [Self; 4] =
        [Self::Satisfied, Self::PartiallySatisfied, Self::NotSatisfied, Self::Indeterminate];

    /// Whether it says that the delivery does something, which needs evidence from the delivery.
    pub(crate) fn gives_credit(self) -> bool {
        matches!(self, Self::Satisfied | Self::PartiallySatisfied)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Satisfied => "satisfied",
            Self::PartiallySatisfied => "partially_satisfied",
            Self::NotSatisfied => "not_satisfied",
            Self::Indeterminate => "indeterminate",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Status {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let status = Self::ALL.into_iter().find(|status| status.name().eq_ignore_ascii_case(text));
        status.ok_or_else(|| FormatError::Invalid(format!("{text:?} is not a status")))
    }
}
