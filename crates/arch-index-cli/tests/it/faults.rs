//! Kills, full disks, closed pipes and races.

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use arm_testkit::{Finished, Run, Scratch, snapshot};

const BINARY: &str = env!("CARGO_BIN_EXE_arch-index");
const APPLY: &str = "drift --apply";

/// A published index with a file of the user's beside it, and then a move to reconcile.
fn drifted() -> Scratch {
    let repo = Scratch::repo();
    repo.write("api/a.py", "a").write("web/w.js", "w").write("store/s.py", "s").commit("Start");
    let index = include_str!("../../../arch-index/examples/shop.json");
    command(&repo, "build --from -").run_with(index).expect_status(0);
    repo.write(".arch/decisions/1.md", "Ours.").git(["mv", "store", "database"]);
    repo.commit("Rename the store");
    repo
}

fn command(repo: &Scratch, args: &str) -> Command {
    let mut command = repo.command(BINARY);
    command.args(args.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Runs with room for `blocks` KiB in each file. The write past that fails, or kills.
fn with_room(repo: &Scratch, blocks: u32, is_fatal: bool, args: &str) -> Finished {
    let trap = if is_fatal { "" } else { "trap '' XFSZ;" };
    let script = format!("{trap} ulimit -c 0 -f {blocks}; exec \"$0\" {args}");
    repo.command("bash").args(["-c", &script, BINARY]).run()
}

/// `.arch/`, but for the lines that tell the time.
fn state(repo: &Scratch) -> BTreeMap<PathBuf, Vec<String>> {
    let lines = |bytes: Vec<u8>| {
        let is_timeless =
            |line: &&str| !line.contains("generatedAt") && !line.contains("Pinned at");
        String::from_utf8(bytes).unwrap().lines().filter(is_timeless).map(str::to_owned).collect()
    };
    snapshot(&repo.path(".arch")).into_iter().map(|(path, bytes)| (path, lines(bytes))).collect()
}

#[test]
fn a_kill_leaves_the_old_state_or_the_new() {
    let repo = drifted();
    let old = state(&repo);
    let start = Instant::now();
    command(&repo, APPLY).run().expect_status(0);
    let (span, new) = (start.elapsed(), state(&repo));
    for point in 0..60 {
        repo.git(["checkout", "--quiet", "--", ".arch"]);
        let mut child = command(&repo, APPLY).spawn().unwrap();
        thread::sleep(span * point / 50);
        child.kill().unwrap();
        child.wait().unwrap();
        let found = state(&repo);
        assert!(found == old || found == new, "{found:#?}");
    }
    repo.git(["checkout", "--quiet", "--", ".arch"]);
    command(&repo, APPLY).run().expect_status(0);
    assert_eq!(state(&repo), new);
}

#[test]
fn what_a_kill_leaves_is_ignored_and_then_cleared() {
    let repo = drifted();
    let before = snapshot(&repo.path(".arch"));
    assert_eq!(with_room(&repo, 1, true, APPLY).status, None);
    assert_eq!(snapshot(&repo.path(".arch")), before);
    assert_eq!(repo.git(["status", "--porcelain"]), "");
    command(&repo, APPLY).run().expect_status(0);
    assert_eq!(repo.git(["clean", "--dry-run", "-dx"]), "");
}

#[test]
fn a_full_disk_changes_nothing() {
    let repo = drifted();
    let before = snapshot(repo.root());
    for (blocks, args) in [(0, APPLY), (1, APPLY), (0, "check"), (0, "drift")] {
        let finished = with_room(&repo, blocks, false, args).expect_status(2);
        assert!(finished.stderr.contains("cannot write"), "{}", finished.stderr);
        assert_eq!(snapshot(repo.root()), before, "{args}");
    }
}

#[test]
fn a_report_that_cannot_be_written_leaves_no_older_one() {
    let repo = drifted();
    command(&repo, "drift").run().expect_status(0);
    with_room(&repo, 0, false, "drift").expect_status(2);
    assert!(!repo.path(".arch/DRIFT.json").exists());
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let repo = drifted();
    for (args, status) in [("validate", 1), ("status", 1), ("drift --fail-on-drift", 1), (APPLY, 0)]
    {
        let (_, closed) = io::pipe().unwrap();
        let mut command = command(&repo, args);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status), "{args}");
    }
}

#[test]
fn publishes_at_the_same_time_take_turns() {
    let repo = drifted();
    repo.write(
        "../draft.json",
        repo.read(".arch/index.json").replace("\"store\"\n          ]", "\"database\"]"),
    );
    let spawn = |_| command(&repo, "build --from ../draft.json").spawn().unwrap();
    for mut child in Vec::from_iter((0..8).map(spawn)) {
        assert!(child.wait().unwrap().success());
    }
    command(&repo, "status").run().expect_status(0);
    assert_eq!(repo.read(".arch/decisions/1.md"), "Ours.");
}

#[test]
fn every_writer_waits_for_a_publish() {
    let repo = drifted();
    command(&repo, APPLY).run().expect_status(0);
    for args in ["boundaries --update-baseline", "check"] {
        let (before, publish) = (state(&repo), File::open(repo.root()).unwrap());
        publish.lock().unwrap();
        let mut child = command(&repo, args).spawn().unwrap();
        thread::sleep(Duration::from_millis(200));
        assert_eq!(state(&repo), before, "{args}");
        publish.unlock().unwrap();
        assert!(child.wait().unwrap().success());
        assert_ne!(state(&repo), before, "{args}");
    }
}

#[test]
fn a_shell_inside_the_directory_is_not_stranded() {
    let repo = drifted();
    let pin = repo.sh(&format!("cd .arch; '{BINARY}' {APPLY} > /dev/null; cat pinned-commit"));
    assert_eq!(pin.trim(), repo.git(["rev-parse", "HEAD"]));
}
