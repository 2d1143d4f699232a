//! Kills, full disks, denied permissions and closed pipes.

use std::{
    io,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::Stdio,
    thread,
    time::Instant,
};

use arm_testkit::{Finished, Run, Scratch};

use crate::{BINARY, folio, listed};

/// Runs `folio-log ARGS` where no file can grow past `kib`.
fn on_full_disk(scratch: &Scratch, kib: u32, args: &str) -> Finished {
    let script = format!("ulimit -f {kib}; exec \"$0\" {args}");
    scratch.command("bash").args(["-c", &script, BINARY]).run()
}

#[test]
fn a_kill_at_any_point_leaves_whole_entries_and_a_branch_that_persist_completes() {
    const KILLS: u32 = 60;
    let scratch = Scratch::repo();
    let write = || folio(&scratch, "message s --capture on");
    let started = Instant::now();
    write().run().expect_status(0);
    let whole_run = started.elapsed();
    for kill in 0..KILLS {
        let mut child = write().stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(whole_run * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    folio(&scratch, "persist").run().expect_status(0);
    write().run().expect_status(0);
    assert_eq!(listed(&scratch, "list --captured"), listed(&scratch, "list"));
    scratch.git(["fsck", "--strict"]);
    assert_eq!(scratch.git(["status", "--porcelain"]), "");
}

#[test]
fn a_full_disk_is_reported_and_leaves_no_entry() {
    let scratch = Scratch::repo();
    let long = format!("message s --capture on --detail {}", "x".repeat(2000));
    for kib in [0, 1] {
        let failed = on_full_disk(&scratch, kib, &long).expect_status(2);
        assert!(
            failed.stdout.is_empty() && failed.stderr.contains("nothing written"),
            "{failed:?}"
        );
    }
    assert_eq!(scratch.sh("ls -A fsh-guts/logs"), ".gitignore\n");
    assert_eq!(scratch.git(["for-each-ref"]), "");
}

#[test]
fn a_full_disk_costs_a_command_its_saved_output_and_nothing_else() {
    let scratch = Scratch::repo();
    let ran = on_full_disk(&scratch, 1, "run -- seq 50000").expect_status(0);
    assert_eq!(ran.stdout.lines().count(), 50_000);
    assert!(ran.stderr.contains("the output was not saved"), "{}", ran.stderr);
    assert!(!folio(&scratch, "list --json").run().stdout.contains("outputRef"));
    assert_eq!(listed(&scratch, "list").len(), 1);
    assert_eq!(scratch.sh("ls -A fsh-guts/logs/.output"), "");
}

#[test]
fn denied_permissions_are_reported_and_lose_nothing() {
    let scratch = Scratch::dir();
    for summary in ["unreadable", "unremovable"] {
        folio(&scratch, &format!("message {summary}")).run().expect_status(0);
    }
    scratch.command("cp").args([BINARY, "../folio-log"]).run().expect_status(0);
    scratch.sh("chmod -R a+rX,a-w ..; chmod 0 $(grep -l unreadable fsh-guts/logs/*)");
    let unprivileged = |args: [&str; 2]| {
        let mut command = scratch.command(scratch.path("../folio-log"));
        // Nothing is denied to root.
        if scratch.root().metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        command.args(args).run()
    };
    let (written, emptied) = (unprivileged(["message", "s"]), unprivileged(["empty", "--all"]));
    scratch.sh("chmod -R u+rw ..");

    assert!(written.expect_status(2).stderr.contains("nothing written"));
    let summary = "removed 0 of 2 scanned; refused to touch: 1; failed to remove: 1\n";
    assert!(emptied.expect_status(2).stdout.starts_with(summary));
    assert_eq!(listed(&scratch, "list").len(), 2);
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_verdict() {
    let scratch = Scratch::repo();
    for (args, status) in
        [("message s", 0), ("list", 0), ("check-publish .", 1), ("empty --all", 0)]
    {
        let (_, closed) = io::pipe().unwrap();
        let output = folio(&scratch, args).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{args}");
    }
}
