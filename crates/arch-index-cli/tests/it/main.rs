//! What a fixture cannot show of the binary.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod faults;
