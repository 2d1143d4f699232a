//! The library on real git repositories.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(feature = "build")]
mod build;
mod busy_repository;
#[cfg(feature = "imports")]
mod import_graph;
mod model;
mod plan;
mod publish;
mod random_histories;
mod reconcile;
mod render;
mod rules;
mod shop;
mod tree;
#[cfg(feature = "build")]
mod verdicts;
