//! Builds and validates a commit-pinned map from components to paths, and checks it for drift.

#[cfg(feature = "imports")]
mod boundaries;
mod error;
mod fields;
mod ignore;
#[cfg(feature = "imports")]
mod import_graph;
mod model;
mod ownership;
mod project;
pub mod render;
mod tree;
mod violation;

#[cfg(feature = "imports")]
pub use boundaries::{Baseline, Boundaries, Coverage, Dependency, FilePair, ForbiddenImport, Rule};
pub use error::{Error, Result};
pub use ignore::{GlobError, Ignore};
pub use model::{
    CodeOwnership, Component, Ecosystem, Index, PathKind, SCHEMA_VERSION, SCOPE_LIMIT, Source, Tier,
};
pub use ownership::{Claim, Ownership};
pub use project::{ARCH_DIR, Project};
pub use tree::{FileTree, TreeLimits, TreeNode};
pub use violation::{Check, Violation};
