//! The `folio-log` binary beside other processes, and when things fail under it. Its ordinary
//! behaviour is in `fixtures/folio-log`.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod concurrency;
mod faults;

use std::process::Command;

use arm_testkit::{Run, Scratch};

const BINARY: &str = env!("CARGO_BIN_EXE_folio-log");

fn folio(scratch: &Scratch, args: &str) -> Command {
    let mut command = scratch.command(BINARY);
    command.args(args.split(' '));
    command
}

/// The ids that `list` gives, which must meet nothing but whole entries.
#[track_caller]
fn listed(scratch: &Scratch, args: &str) -> Vec<String> {
    let listing = folio(scratch, args).run().expect_status(0);
    assert_eq!(listing.stderr, "");
    listing.stdout.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn the_documented_schemas_are_current() {
    arm_testkit::assert_schemas_are_current(env!("CARGO_BIN_EXE_folio-log"));
}
