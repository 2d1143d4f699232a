//! The fixtures gate can fail.

#![allow(clippy::unwrap_used)]

use arm_testkit::{Finished, Run, Scratch};

const RIGHT: &str = r#"
about = "A greeting"
run = "echo hello | tee greeting"
status = 0
stdout = "hello\n"
[files]
greeting = "hello\n"
"#;

fn gate(cases: &Scratch, options: &[&str]) -> Finished {
    cases.command(env!("CARGO_BIN_EXE_xtask")).args(["fixtures", "--dir", "."]).args(options).run()
}

#[test]
fn no_case_is_a_failure() {
    assert!(gate(&Scratch::dir(), &[]).expect_status(1).stderr.contains("no case"));
}

#[test]
fn each_wrong_expectation_fails() {
    let cases = Scratch::dir();
    gate(cases.write("case.toml", RIGHT), &[]).expect_status(0);
    for (right, wrong, complaint) in [
        ("status = 0", "status = 1", "expected exit 1"),
        ("status = 0", "status = 0\nunchanged = true", "expected no change"),
        ("status = 0", "status = 0\nstderr = 'noise'", "expected stderr"),
        ("stdout = \"hello", "stdout = \"goodbye", "expected stdout"),
        ("greeting = \"hello", "greeting = \"goodbye", "expected greeting"),
    ] {
        let failed = gate(cases.write("case.toml", RIGHT.replace(right, wrong)), &[]);
        assert!(failed.expect_status(1).stdout.contains(complaint), "{wrong}");
    }
}

#[test]
fn blessing_mends_the_output_and_never_the_status() {
    let cases = Scratch::dir();
    cases.write("case.toml", RIGHT.replace("\"hello", "\"goodbye"));
    gate(&cases, &["--bless"]).expect_status(0);
    gate(&cases, &[]).expect_status(0);
    cases.write("case.toml", RIGHT.replace("status = 0", "status = 1"));
    gate(&cases, &["--bless"]).expect_status(1);
}
