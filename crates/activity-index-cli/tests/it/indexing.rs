//! `index` on logs that are large, still growing, or cut short by a kill.

use std::{thread, time::Instant};

use arm_core::Digest;
use arm_testkit::{Run, Scratch};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_activity-index");
const INDEX: [&str; 4] = ["index", "agent.log", "--head", "abc"];

fn with_log(command: &str, entries: usize) -> Scratch {
    let dir = Scratch::dir();
    dir.write("agent.log", format!("{{\"command\":\"{command}\"}}\n").repeat(entries));
    dir
}

#[test]
fn a_kill_leaves_the_earlier_output_or_the_whole_new_one() {
    let dir = with_log("make", 3000);
    let start = Instant::now();
    let whole = dir.command(BINARY).args(INDEX).run().expect_status(0).stdout;
    let duration = start.elapsed();
    for step in 0..=12 {
        dir.write("index.json", "earlier");
        let mut child = dir.command(BINARY).args(INDEX).args(["-o", "index.json"]).spawn().unwrap();
        thread::sleep(duration * step / 10);
        child.kill().unwrap();
        child.wait().unwrap();
        let left = dir.read("index.json");
        assert!(left == "earlier" || left == whole, "{} bytes", left.len());
    }
}

#[test]
fn rows_that_outgrow_memory_wait_in_the_temporary_directory() {
    // Each of these characters takes six bytes in the index.
    let entries = 61_000;
    let dir = with_log(&"\\u0001".repeat(100), entries);

    let refused = dir.command(BINARY).args(INDEX).env("TMPDIR", dir.path("absent")).run();
    assert!(refused.stderr.contains("temporary file"), "{}", refused.stderr);
    assert_eq!(refused.expect_status(2).stdout, "");

    let index = dir.command(BINARY).args(INDEX).run().expect_status(0).stdout;
    assert_eq!(index.matches("log_pointer").count(), entries);
    assert!(index.ends_with("\"log_pointer\":\"60999\"}]}\n"));
}

#[test]
fn a_log_may_come_through_a_pipe() {
    let dir = with_log("make", 5000);
    let log = dir.read("agent.log");
    let piped = dir.command(BINARY).args(["index", "/dev/stdin", "--head", "abc"]).run_with(&log);
    let index: Value = serde_json::from_str(&piped.expect_status(0).stdout).unwrap();
    assert_eq!(index["log_digest"], Digest::of(log).to_string());
    assert_eq!(index["entry_count"], 5000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_no_pass() {
    let dir = with_log("make", 1);
    for args in [&INDEX[..], &["list", "agent.log"], &["show", "0", "--log", "agent.log"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let finished = dir.command(BINARY).args(args).stdout(full).output().unwrap();
        assert_eq!(finished.status.code(), Some(2), "{args:?}");
    }
}
