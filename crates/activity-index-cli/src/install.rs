//! `activity-index install` and `uninstall`.

use activity_capture::{Harness, SettingsChange, SettingsError};
use anyhow::{Result, anyhow};
use arm_cli::{Outcome, Output, RepoRoot};
use arm_git::Repository;
use camino::Utf8PathBuf;

use crate::{doctor::is_on_path, hook::harness_parser};

/// Add the hook to the project settings of each harness
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  activity-index install claude
  activity-index install codex gemini cursor copilot")]
pub(crate) struct Install {
    #[command(flatten)]
    args: Args,
}

/// Take the hook out of the project settings of each harness
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  activity-index uninstall claude cursor")]
pub(crate) struct Uninstall {
    #[command(flatten)]
    args: Args,
}

#[derive(Debug, clap::Args)]
struct Args {
    /// The harnesses
    #[arg(value_name = "HARNESS", required = true, value_parser = harness_parser())]
    harnesses: Vec<Harness>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Install {
    pub(crate) fn run(self, repo_root: &RepoRoot, out: &mut Output) -> Result<Outcome> {
        let changes = activity_capture::install(&project(repo_root)?, &self.args.harnesses)
            .map_err(explained)?;
        self.args.report(&changes, ["installed in", "already installed in"], out)?;
        if self.args.harnesses.contains(&Harness::Codex) {
            arm_cli::note(
                "Approve the hook in Codex under /hooks. Codex reports no exit codes, so have the \
                 agent run its checks as `activity-index run -- COMMAND`.",
            );
        }
        if !is_on_path() {
            arm_cli::warn("activity-index is not on PATH, and until it is the hook does nothing");
        }
        Ok(Outcome::Passed)
    }
}

impl Uninstall {
    pub(crate) fn run(self, repo_root: &RepoRoot, out: &mut Output) -> Result<Outcome> {
        let changes = activity_capture::uninstall(&project(repo_root)?, &self.args.harnesses)
            .map_err(explained)?;
        self.args.report(&changes, ["removed from", "not installed in"], out)?;
        Ok(Outcome::Passed)
    }
}

impl Args {
    fn report(
        &self,
        changes: &[SettingsChange],
        [done, kept]: [&str; 2],
        out: &mut Output,
    ) -> Result<()> {
        if self.json {
            return Ok(out.json(&changes)?);
        }
        for SettingsChange { harness, file, changed } in changes {
            out.line(format_args!("{harness}: {} {file}", if *changed { done } else { kept }))?;
        }
        Ok(())
    }
}

fn explained(error: SettingsError) -> anyhow::Error {
    match error {
        SettingsError::Write(_) => error.into(),
        _ => anyhow!("{:#}\nNo file was changed. Mend it and try again.", anyhow!(error)),
    }
}

fn project(repo_root: &RepoRoot) -> Result<Utf8PathBuf> {
    Ok(Repository::containing(&repo_root.directory()?)?.work_dir().to_owned())
}
