//! The real binary, where a fixture cannot say enough.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod indexing;
mod recording;
