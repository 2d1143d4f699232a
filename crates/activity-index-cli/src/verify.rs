//! `activity-index verify`.

use std::io::{self, Write};

use activity_index::{ClaimedIndex, MAX_INDEX_BYTES, Verification};
use anyhow::Result;
use arm_cli::{Outcome, Output, RepoRoot, style, with_progress};
use camino::Utf8PathBuf;

use crate::source::Defaults;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Exits 1 if the index is wrong in any way.

Examples:
  activity-index verify index.json
  activity-index verify index.json --log agent.log --head \"$(git rev-parse HEAD)\" --json")]
pub(crate) struct Args {
    /// The index, or - for standard input
    index: Utf8PathBuf,
    /// The log [default: the one that the index names]
    #[arg(long)]
    log: Option<Utf8PathBuf>,
    /// The delivered commit: a full id, or a revision such as main [default: HEAD]
    #[arg(long, value_name = "SHA")]
    head: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, repo_root: &RepoRoot, out: &mut Output) -> Result<Outcome> {
        let bytes = arm_cli::read_input(&self.index, MAX_INDEX_BYTES)?;
        let verification = with_progress("verifying", || self.verify(bytes, repo_root))?;
        if self.json {
            out.json(&verification)?;
        } else {
            print(&verification, out)?;
        }
        Ok(Outcome::passed_if(verification.valid))
    }

    fn verify(&self, bytes: Vec<u8>, repo_root: &RepoRoot) -> Result<Verification> {
        let index = match ClaimedIndex::parse(&bytes) {
            Ok(index) => index,
            Err(failed) => return Ok(failed),
        };
        drop(bytes);
        let defaults = Defaults::new(repo_root);
        let log = defaults.log(self.log.clone().or_else(|| index.log_path()))?;
        Ok(log.verify(&index, defaults.head(self.head.as_deref())?.as_ref())?)
    }
}

fn print(verification: &Verification, out: &mut Output) -> io::Result<()> {
    verification.problems.iter().try_for_each(|problem| out.line(problem))?;
    let (good, bad) = (out.style(style::GOOD), out.style(style::BAD));
    match verification.problem_count {
        0 => writeln!(out, "{good}valid{good:#}: the index matches its log"),
        1 => writeln!(out, "{bad}not valid{bad:#}: 1 problem"),
        count => writeln!(out, "{bad}not valid{bad:#}: {count} problems"),
    }
}
