//! `activity-index doctor`.

use std::{
    env,
    io::{self, Write},
    os::unix::fs::PermissionsExt,
};

use activity_capture::{Diagnosis, Harness, HarnessState, Installation};
use anyhow::Result;
use arm_cli::{Outcome, Output, RepoRoot, style};
use arm_core::escape;

/// Say which hooks are installed, when they last fired and what failed
///
/// Exits 1 if something stops commands from being recorded.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  activity-index doctor
  activity-index doctor --json")]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, repo_root: &RepoRoot, out: &mut Output) -> Result<Outcome> {
        let diagnosis = activity_capture::diagnose(&repo_root.directory()?, is_on_path())?;
        if self.json {
            out.json(&diagnosis)?;
        } else {
            print(&diagnosis, out)?;
        }
        Ok(Outcome::passed_if(diagnosis.problems.is_empty()))
    }
}

/// Whether the installed hooks would find this program.
pub(crate) fn is_on_path() -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter_map(|directory| directory.join("activity-index").metadata().ok())
        .any(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

fn print(diagnosis: &Diagnosis, out: &mut Output) -> io::Result<()> {
    let (strong, bad) = (out.style(style::STRONG), out.style(style::BAD));
    out.line(format_args!("Log: {} ({} bytes)", diagnosis.log, diagnosis.log_bytes))?;
    writeln!(out, "\n{strong}{}{strong:#}", row("HARNESS", "HOOK", "LAST FIRED", "SETTINGS"))?;
    for HarnessState { harness, file, installation, last_fired } in &diagnosis.harnesses {
        let fired = last_fired.map_or_else(|| "never".to_owned(), |time| time.to_seconds());
        out.line(row(harness.name(), describe(*installation), &fired, file))?;
    }
    if !diagnosis.failures.is_empty() {
        writeln!(out, "\n{strong}Latest failures{strong:#}")?;
    }
    for failure in &diagnosis.failures {
        let harness = failure.harness.map_or("hook", Harness::name);
        out.line(format_args!("{} {harness}: {}", failure.at.to_seconds(), failure.message))?;
    }
    writeln!(out)?;
    for problem in &diagnosis.problems {
        writeln!(out, "{bad}problem:{bad:#} {}", escape::line(problem))?;
    }
    let is_unused = |state: &HarnessState| {
        state.installation == Installation::Absent && state.last_fired.is_none()
    };
    if diagnosis.harnesses.iter().all(is_unused) {
        out.line("No hook is installed, so only `run` records. Add one with `install HARNESS`.")
    } else if diagnosis.problems.is_empty() {
        out.line("No problem found.")
    } else {
        Ok(())
    }
}

fn row(harness: &str, hook: &str, fired: &str, file: &str) -> String {
    format!("{harness:9}{hook:15}{fired:22}{file}")
}

fn describe(installation: Installation) -> &'static str {
    match installation {
        Installation::Absent => "not installed",
        Installation::Partial => "incomplete",
        Installation::Disabled => "turned off",
        Installation::Complete => "installed",
        Installation::Unknown => "unknown",
    }
}
