//! Writing one log entry, and selecting among many.

use anyhow::Result;
use arm_testkit::{Run, Scratch};
use serde_json::json;

use super::{Bench, Job, Row, Target};

const ENTRIES: usize = 50_000;
const SESSIONS: usize = 100;
const WORDS: [&str; 10] = [
    "parser",
    "tests",
    "résumé",
    "\"quoted\"",
    "fix",
    "the",
    "build",
    "日本語",
    "src/lib.rs",
    "after",
];

const NODE_SELECT: &str = r#"
const fs = require("fs"), dir = "fsh-guts/logs/", ids = [];
for (const name of fs.readdirSync(dir)) {
  if (!name.endsWith(".json")) continue;
  const entry = JSON.parse(fs.readFileSync(dir + name, "utf8"));
  if (entry.$schema === "folio-log/v1" && entry.session === "run-7") ids.push(entry.id);
}
console.log(ids.join("\n"));
"#;

pub(super) fn measure(bench: &Bench) -> Result<()> {
    let many = bench.scaled(ENTRIES);
    let (fresh, full) = (repository(bench, 0), repository(bench, many));
    selections(bench, &full, many)?;
    writes(bench, &fresh, 0)?;
    writes(bench, &full, many)
}

fn selections(bench: &Bench, repo: &Scratch, count: usize) -> Result<()> {
    for command in ["list --session run-7", "empty --dry-run --session run-7"] {
        let args: Vec<_> = command.split(' ').collect();
        let node = Job::if_installed(repo, "node", &["--eval", NODE_SELECT]);
        let grep = Job::in_dir(repo, "grep", &["-rl", r#""session": "run-7""#, "fsh-guts/logs"]);
        let work = format!("`folio-log {command}`, {count} entries");
        bench.report(
            Row::new(work, bench.ours(repo, "folio-log", &args))
                .peer("Node script", node, Target::Faster(2.5))
                .peer("`grep -rl`", grep, Target::AtMost(1.0, 0.0)),
        )?;
    }
    Ok(())
}

fn writes(bench: &Bench, repo: &Scratch, count: usize) -> Result<()> {
    let write = |capture| {
        let work = format!("`folio-log message`, capture {capture}, beside {count} entries");
        let args = ["message", "Ran the tests", "--ref", "issue=42", "--capture", capture];
        Row::new(work, bench.ours(repo, "folio-log", &args))
    };
    let rev_parse = Job::in_dir(repo, "git", &["rev-parse", "HEAD"]);
    bench.report(write("off").peer("`git rev-parse HEAD`", rev_parse, Target::AtMost(3.0, 0.0)))?;

    // In a repository of its own, so that git is not slowed by what we have stored.
    let other = repository(bench, 0);
    let mut revision = 0;
    let commit = Job::in_dir(&other, "git", &["commit", "--quiet", "--all", "--message", "Note"]);
    let commit = commit.before_each(|| {
        revision += 1;
        other.write("note.txt", format!("Revision {revision}\n"));
    });
    bench.report(write("on").peer("`git commit`", commit, Target::AtMost(1.0, 0.0)))
}

/// A repository with `count` captured entries, all from today, which is the worst case for a write.
fn repository(bench: &Bench, count: usize) -> Scratch {
    let repo = Scratch::repo();
    repo.write("note.txt", "First\n").commit("Start");
    if count > 0 {
        let mut rng = bench.rng();
        let drafts: String = (0..count).map(|number| draft(&mut rng, number)).collect();
        let mut write = repo.command(bench.binaries.path("folio-log"));
        write.args(["write", "-", "--capture", "on"]).run_with(drafts).expect_status(0);
    }
    repo
}

fn draft(rng: &mut fastrand::Rng, number: usize) -> String {
    let event = ["task-start", "message", "task-end"][number % 3];
    let mut words =
        |count| (0..count).filter_map(|_| rng.choice(WORDS)).collect::<Vec<_>>().join(" ");
    let draft = json!({
        "event": event,
        "summary": words(6),
        "detail": format!("{}\n{}", words(12), words(12)),
        "actor": "agent",
        "task": format!("task-{}", number / 3),
        "session": format!("run-{}", (number / 3 + 7) % SESSIONS),
        "references": [{"kind": "issue", "ref": number.to_string()}],
    });
    format!("{draft}\n")
}
