//! The library on real git repositories.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod assessments;
mod check;
mod contracts;
mod entries;
mod markdown;
mod prepare;
mod store;
mod vectors;
mod world;
