//! Our answers beside those of the `git` program.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod changes;
mod index;
mod patch;
mod repository;
mod worktree;
