//! Validating an architecture index and scanning it for drift, beside the original scripts.

use std::{fmt::Write, process::Command};

use anyhow::Result;
use arm_testkit::{Run, Scratch};
use serde_json::json;

use super::{Bench, Job, Row, Target};

const COMPONENTS: [&str; 6] = ["api", "billing", "search", "store", "web", "worker"];
const FILES_PER_DIRECTORY: usize = 25;
const LINES_PER_FILE: usize = 40;

/// Tracked files, changed files, and how many times as fast as the original the scan must be.
const SIZES: [(usize, usize, f64); 2] = [(1_000, 25, 5.0), (100_000, 250, 2.0)];

pub(super) fn measure(bench: &Bench) -> Result<()> {
    for (files, changed, drift_target) in SIZES {
        let (files, changed) = (bench.scaled(files), bench.scaled(changed));
        let repo = repository(bench, files, changed)?;
        let ours = |args: &[&str]| bench.ours(&repo, "arch-index", args);
        let validate = original(bench, &repo, "validate_index.py", &[".arch/index.json"]);
        bench.report(
            Row::new(format!("`arch-index validate`, {files} files"), ours(&["validate"])).peer(
                "the original script",
                validate,
                Target::Faster(10.0),
            ),
        )?;

        let drift = original(bench, &repo, "arch_drift.py", &[]);
        let numstat = Job::in_dir(&repo, "git", &["diff", "--numstat", "HEAD~", "HEAD"]);
        let work = format!("`arch-index drift`, {changed} of {files} files changed");
        bench.report(
            Row::new(work, ours(&["drift"]))
                .peer("the original script", drift, Target::Faster(drift_target))
                .peer("`git diff --numstat`", numstat, Target::None),
        )?;
        let work = format!("`arch-index status`, {files} files");
        bench.report(Row::new(work, ours(&["status"]).status(1)))?;
        writes(bench, &repo, &format!("{files} files"))?;
    }
    Ok(())
}

/// Each round starts from the same stale `.arch/`, and so has files to write.
fn writes(bench: &Bench, repo: &Scratch, size: &str) -> Result<()> {
    repo.write("../index.json", index()).sh("cp -R .arch ../stale");
    ["check", "drift --apply", "build --from ../index.json"].iter().try_for_each(|command| {
        let row = bench.row(repo, &format!("arch-index {command}"), size);
        bench.report(row.before_each(|| bench.prepare(repo, "rm -r .arch; cp -R ../stale .arch")))
    })
}

/// One of the original scripts, if the caller has them.
pub(super) fn original<'j>(
    bench: &Bench,
    repo: &Scratch,
    script: &str,
    args: &[&str],
) -> Option<Job<'j>> {
    let script = bench.checkout("coco")?.join("skills/arch-index/scripts").join(script);
    // The `python3` on the path may be a version manager's shim, which is slower than the script.
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(found.ok()?.stdout).ok()?;
    Job::if_installed(repo, python.trim(), &[&[script.as_str()], args].concat())
}

/// A packed repository with a published index, then one commit that edits `changed` files.
pub(super) fn repository(bench: &Bench, files: usize, changed: usize) -> Result<Scratch> {
    let (repo, mut rng) = (Scratch::repo(), bench.rng());
    let import = |stream| {
        repo.command("git").args(["fast-import", "--quiet"]).run_with(stream).expect_status(0);
        repo.git(["reset", "--quiet", "--hard"]);
    };
    import(commit("", (0..files).map(|file| (file, source(file, None))))?);
    let mut build = repo.command(bench.binaries.path("arch-index"));
    build.args(["build", "--from", "-"]).run_with(index()).expect_status(0);

    let edited = rng.choose_multiple(0..files, changed).into_iter();
    let edits = edited.map(|file| (file, source(file, Some(rng.usize(..LINES_PER_FILE)))));
    import(commit("from refs/heads/main^0\n", edits)?);
    Ok(repo)
}

/// A commit for `git fast-import`.
fn commit(parent: &str, files: impl Iterator<Item = (usize, String)>) -> Result<String> {
    let committer = "Test <test@example.invalid> 0 +0000";
    let mut stream = format!("commit refs/heads/main\ncommitter {committer}\ndata 0\n{parent}");
    for (file, text) in files {
        // Each component gets one of the first files, so that none is empty at a small scale.
        let directory = if file < COMPONENTS.len() { file } else { file / FILES_PER_DIRECTORY };
        let component = COMPONENTS[directory % COMPONENTS.len()];
        let path = format!("{component}/area_{}/part_{directory}/module_{file}.py", directory % 35);
        write!(stream, "M 100644 inline {path}\ndata {}\n{text}", text.len())?;
    }
    Ok(stream)
}

fn source(file: usize, edited_line: Option<usize>) -> String {
    let line = |line| {
        let function = if edited_line == Some(line) { "revise" } else { "compute" };
        format!("value_{line} = {function}({file}, \"größe {}\")\n", file * line % 977)
    };
    (0..LINES_PER_FILE).map(line).collect()
}

/// The first component is connected to all the others.
fn index() -> String {
    let (hub, spokes) = COMPONENTS.split_at(1);
    let components = COMPONENTS.map(|id| {
        json!({
            "id": id, "title": format!("{id} service"), "purpose": "Does its part.",
            "connections": if hub == [id] { spokes } else { hub },
            "codeOwnership": { "primary": { "directories": [id], "rationale": "Its package." } },
        })
    });
    json!({ "schemaVersion": "1.0", "source": "fixture", "ecosystem": {}, "components": components })
        .to_string()
}
