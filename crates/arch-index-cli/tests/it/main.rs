//! What a fixture cannot show of the binary.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod faults;

#[test]
fn the_documented_schemas_are_current() {
    arm_testkit::assert_schemas_are_current(env!("CARGO_BIN_EXE_arch-index"));
}
