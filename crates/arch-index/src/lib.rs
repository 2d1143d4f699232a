//! Builds and validates a commit-pinned map from components to paths, and checks it for drift.
