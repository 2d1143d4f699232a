//! Recording a review, beside indexing its log, and the other review commands on the same input.

use std::{fs, io};

use anyhow::Result;
use arm_testkit::{Run, Scratch};
use serde_json::{Value, json};

use super::{Bench, Row, Target, activity_log};

const FILES: usize = 25;
const PREPARE: &[&str] = &[
    "prepare",
    "--issue=T-1",
    "--base=HEAD~",
    "--head=HEAD",
    "--accept=test_passes: cargo test --doc",
    "--output=../bundle.json",
];
const RECORD: &[&str] =
    &["record", "--issue=T-1", "--bundle=../bundle.json", "--assessment=../assessment.json"];

pub(super) fn measure(bench: &Bench) -> Result<()> {
    bench.sizes(300, 200_000).into_iter().try_for_each(|entries| measure_on(bench, entries))
}

fn measure_on(bench: &Bench, entries: usize) -> Result<()> {
    let repo = assessed_delivery(bench, entries)?;
    let ours = |args: &[&str]| bench.ours(&repo, "arm-review", args);
    let index = || bench.ours(&repo, "activity-index", &["index"]);

    let forget = || drop(repo.sh("rm -rf .git/arm-review/{bundles,issues/*/review-*}"));
    let record = Row::new(
        format!("`arm-review record`, {entries} entries"),
        ours(RECORD).before_each(forget),
    );
    bench.report(record.peer("`activity-index index`", index(), Target::AtMost(1.5, 10.0)))?;

    let others: [&[&str]; 5] = [
        PREPARE,
        &["evidence", "--bundle=../bundle.json"],
        &["validate", "--bundle=../bundle.json", "--assessment=../assessment.json"],
        &["export", "--issue=T-1", "--output=../export"],
        &["check", "../export", "--head=HEAD"],
    ];
    others.into_iter().try_for_each(|args| {
        let row = Row::new(format!("`arm-review {}`, {entries} entries", args[0]), ours(args));
        bench.report(row.peer("`activity-index index`", index(), Target::None))
    })?;
    let lines = [
        "arm-review template --bundle ../bundle.json",
        "arm-review show --issue T-1 --markdown",
        "activity-index index --bundle ../bundle.json",
        "activity-index show 0 --bundle ../bundle.json",
    ];
    bench.report_each(&repo, &lines, &format!("{entries} entries"))
}

/// A repository with `bundle.json` and a sound `assessment.json` beside it.
pub(super) fn assessed_delivery(bench: &Bench, entries: usize) -> Result<Scratch> {
    let repo = delivery(bench, entries)?;
    bench.ours(&repo, "arm-review", PREPARE).time()?;
    write_assessment(bench, &repo)?;
    Ok(repo)
}

/// The entry to cite comes first, so that every later one must be weighed against it.
fn delivery(bench: &Bench, entries: usize) -> Result<Scratch> {
    let repo = Scratch::repo();
    repo.sh(&format!("for n in $(seq {FILES}); do seq $n 300 > file$n; done"));
    repo.commit("Start");
    repo.sh("for file in file*; do seq 40 >> $file; done");
    let head = repo.commit("Deliver");

    let (log, rest) = (".git/armature-activity.log", repo.path("../rest.log"));
    let pass = json!({
        "command": "cargo test --doc", "exit_code": 0, "exit_code_known": true, "head_sha": head,
    });
    repo.write(log, format!("{pass}\n"));
    activity_log::write(&rest, &mut bench.rng(), entries.saturating_sub(1), &head)?;
    io::copy(
        &mut fs::File::open(&rest)?,
        &mut fs::File::options().append(true).open(repo.path(log))?,
    )?;
    fs::remove_file(rest)?;
    Ok(repo)
}

fn write_assessment(bench: &Bench, repo: &Scratch) -> Result<()> {
    let mut template = repo.command(bench.binaries.path("arm-review"));
    let template = template.args(["template", "--bundle=../bundle.json"]).run().expect_status(0);
    let mut assessment: Value = serde_json::from_str(&template.stdout)?;
    assessment["results"] = json!([{
        "id": "acceptance[0]",
        "status": "satisfied",
        "citations": [{ "activity_entry_id": "0" }],
        "rationale": "It passed.",
    }]);
    repo.write("../assessment.json", assessment.to_string());
    Ok(())
}
