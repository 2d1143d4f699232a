//! Builds and validates a commit-pinned map from components to paths, and checks it for drift.

#[cfg(feature = "imports")]
mod boundaries;
mod drift;
mod error;
mod fields;
mod ignore;
#[cfg(feature = "imports")]
mod import_graph;
mod model;
mod owner;
mod ownership;
mod pin;
mod plan;
mod project;
mod publish;
pub mod render;
mod touched;
mod tree;
mod validate;
mod violation;
mod worktree;

#[cfg(feature = "imports")]
pub use boundaries::{Baseline, Boundaries, Coverage, Dependency, FilePair, ForbiddenImport, Rule};
pub use drift::{
    Basis, ComponentDrift, Drift, DriftBaseline, DriftOptions, Gate, Move, OpenQuestion,
    RebuildReason, Reconciled, ReportFile, Uncommitted, UncommittedChange, Verdict,
};
pub use error::{Error, Result};
pub use ignore::{GlobError, Ignore};
pub use model::{
    CodeOwnership, Component, Ecosystem, Index, PathKind, SCHEMA_VERSION, SCOPE_LIMIT, Source, Tier,
};
pub use owner::{Owners, PathOwner};
pub use ownership::{Claim, Ownership};
pub use pin::{Currency, Status};
pub use plan::{Plan, PlanReport, WorkCounts};
pub use project::{ARCH_DIR, Project};
pub use publish::{Draft, Publication};
pub use tree::{FileTree, TreeLimits, TreeNode};
pub use validate::{CheckResult, PathCounts, Validation, wording::banned_word};
pub use violation::{Check, Violation};
