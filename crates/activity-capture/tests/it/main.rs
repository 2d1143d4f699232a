//! Hook payloads and settings, through the library.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod entries;
mod exit_codes;
mod places;
mod settings;
mod support;
