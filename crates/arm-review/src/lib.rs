//! Review bundles, assessments and the gate that rejects bad evidence.

mod bundle;
mod contract;
mod wire;

pub use bundle::{Activity, Bundle, BundleId, Delivery, Fingerprints, GateRun, Issue, IssueType};
pub use contract::{Contract, Criterion, CriterionId, Terms};
pub use wire::{FormatError, Version1};
