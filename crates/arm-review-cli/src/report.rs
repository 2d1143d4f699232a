//! What `--json` prints.

use arm_review::{Activity, Attestation, BundleId, Problem, RecordedReview};
use schemars::JsonSchema;
use serde::Serialize;

/// The result of `prepare`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Prepared<'a> {
    /// The bundle file.
    pub(crate) path: &'a str,
    /// The id of the issue.
    pub(crate) issue: &'a str,
    /// The id of the bundle.
    pub(crate) bundle_id: BundleId,
    /// The files of the delivery.
    pub(crate) changed_files: &'a [String],
    /// The log, or null if the worktree has none.
    pub(crate) activity: Option<&'a Activity>,
}

/// The result of `validate`, `record` or `check`.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Validation<'a> {
    /// Whether it was accepted.
    pub(crate) valid: bool,
    /// Every ground for rejection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failures: Option<&'a [Problem]>,
    /// What `record` did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) status: Option<Stored>,
    /// The rating of what was accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) attestation: Option<&'a Attestation>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stored {
    /// The review is new.
    Recorded,
    /// It was there already, and nothing was written.
    Duplicate,
}

/// The result of `show`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Reviews<'a> {
    /// The id of the issue.
    pub(crate) issue: &'a str,
    /// Its reviews, oldest first.
    pub(crate) reviews: &'a [RecordedReview],
}
