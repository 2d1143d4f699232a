//! `activity-index show`.

use std::io::{self, Write};

use activity_index::{EntryId, Expected, NumberedEntry, Tree};
use anyhow::Result;
use arm_cli::{Outcome, Output, RepoRoot, style, with_progress};
use arm_core::escape;
use camino::Utf8PathBuf;

use crate::{
    list::colour_of,
    source::{Claim, Defaults, reject},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Exits 1 if an id names no entry, or if the log is not the bundle's.

Examples:
  activity-index show 12
  activity-index show 3 12 --bundle bundle.json --json")]
pub(crate) struct Args {
    /// Line numbers of the log, from 0, as the index and `list` give them
    #[arg(required = true, value_name = "ID")]
    ids: Vec<EntryId>,
    /// The log [default: the bundle's, $ARMATURE_ACTIVITY_LOG, or this worktree's]
    #[arg(long)]
    log: Option<Utf8PathBuf>,
    /// Read the log of this review bundle, and check its digest
    #[arg(long, value_name = "FILE")]
    bundle: Option<Utf8PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, repo_root: &RepoRoot, out: &mut Output) -> Result<Outcome> {
        let (log, expected) = match &self.bundle {
            Some(bundle) => {
                let claim = Claim::of_bundle(bundle, self.log.as_deref())?;
                (claim.log, claim.expected)
            }
            None => (Defaults::new(repo_root).log(self.log)?, Expected::default()),
        };
        let found = with_progress("reading the log", || log.look_up(&self.ids))?;
        if let Err(mismatch) = expected.check_digest(found.digest) {
            return Ok(reject(mismatch));
        }
        let entries: Vec<_> = found
            .entries
            .into_iter()
            .filter_map(|entry| entry.map_err(arm_cli::error).ok())
            .collect();
        if entries.len() < self.ids.len() {
            return Ok(Outcome::Rejected);
        }
        if self.json {
            out.json(&entries)?;
            return Ok(Outcome::Passed);
        }
        for (position, entry) in entries.iter().enumerate() {
            if position > 0 {
                writeln!(out)?;
            }
            print(entry, out)?;
        }
        Ok(Outcome::Passed)
    }
}

fn print(NumberedEntry { id, entry }: &NumberedEntry, out: &mut Output) -> io::Result<()> {
    let (strong, colour) = (out.style(style::STRONG), out.style(colour_of(entry.exit)));
    writeln!(out, "{strong}entry {id}{strong:#}  {colour}exit {}{colour:#}", entry.exit)?;
    let tree = match &entry.tree {
        Tree::NotRecorded => "",
        Tree::Unknown => "unknown",
        Tree::Known(id) => id.as_str(),
    };
    let flag = |is_set, text| if is_set { text } else { "" };
    let is_cut = !entry.output_tail.is_empty();
    let fields = [
        ("command", entry.command.as_str()),
        ("cut", flag(entry.command_cut, "the command was longer than this")),
        ("shell", flag(entry.pipefail, "with pipefail")),
        ("directory", entry.cwd.as_deref().unwrap_or_default()),
        ("time", &entry.timestamp),
        ("head", &entry.head_sha),
        ("tree", tree),
        ("untracked", &entry.untracked.join("\n")),
        ("unsettled", &entry.unsettled.join("\n")),
        ("output hash", &entry.output_hash),
        (if is_cut { "output start" } else { "output" }, &entry.output_head),
        ("output end", &entry.output_tail),
    ];
    // Every line of a value is indented, so that none can pass for a field or another entry.
    for (label, value) in fields {
        for (number, line) in value.lines().enumerate() {
            let line = format!("  {:12}  {}", flag(number == 0, label), escape::block(line));
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}
