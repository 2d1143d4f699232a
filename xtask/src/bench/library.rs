//! The main library calls, timed inside a process that is already running.

use anyhow::Result;
use arm_testkit::Scratch;

use super::{Bench, Row, arch, build, capture, folio, review};

pub(super) const PROGRAM: &str = "library-calls";

pub(super) fn measure(bench: &Bench) -> Result<()> {
    for entries in bench.sizes(300, 200_000) {
        let repo = review::assessed_delivery(bench, entries)?;
        report(bench, &repo, &format!("{entries} entries"), &["Log::index", "Gate::validate"])?;
    }
    for files in bench.sizes(1_000, 20_000) {
        let (repo, input) = (capture::worktree_in_use(bench, files)?, format!("{files} files"));
        report(bench, &repo, &input, &["Repository::snapshot", "Recorder::run"])?;
        let repo = arch::repository(bench, files, files.div_ceil(100))?;
        report(bench, &repo, &input, &["Project::validate", "Project::drift"])?;
    }
    for entries in bench.sizes(300, 10_000) {
        let calls = ["Store::list", "Store::write, capture off", "Store::write, capture on"];
        report(bench, &folio::repository(bench, entries), &format!("{entries} entries"), &calls)?;
    }
    for files in bench.sizes(build::SMALL_FILES, build::LARGE_FILES) {
        let calls = ["Project::import_graph", "Project::build"];
        report(bench, &build::generated(bench, files), &format!("{files} files"), &calls)?;
    }
    Ok(())
}

fn report(bench: &Bench, repo: &Scratch, input: &str, calls: &[&str]) -> Result<()> {
    calls.iter().try_for_each(|call| {
        let job = bench.ours(repo, PROGRAM, &[call]).self_timed();
        bench.report(Row::new(format!("`{call}`, {input}"), job))
    })
}
