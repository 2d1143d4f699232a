//! `arch-index owner`.

use std::io::Write;

use anyhow::Context;
use arch_index::Project;
use arm_cli::{Outcome, Output, RepoRoot, note, with_progress};
use arm_core::{RepoPath, escape};
use camino::{Utf8Path, Utf8PathBuf};

const EXAMPLES: &str = "\
Examples:
  arch-index owner src/orders.rs    The component that this file belongs to
  arch-index owner --diff main      The components that this branch touches";

/// Tell which component owns a path, or which ones a change touches
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files or directories, from the current directory or from --repo-root. They need not exist
    #[arg(value_name = "PATH", required_unless_present = "diff", conflicts_with = "diff")]
    paths: Vec<Utf8PathBuf>,
    /// Take the files changed since the merge base with this revision, committed or not
    #[arg(long, value_name = "REV")]
    diff: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(
        self,
        project: &Project,
        root: &RepoRoot,
        out: &mut Output,
    ) -> anyhow::Result<Outcome> {
        let index = project.index()?;
        let owners = if let Some(revision) = &self.diff {
            with_progress("Finding changes", || project.owners_of_change(&index, revision))?
        } else {
            let start = root.directory()?;
            let paths = self.paths.iter().map(|path| locate(project, &start, path));
            index.owners(paths.collect::<Result<Vec<_>, _>>()?)?
        };
        if self.json {
            out.json(&owners)?;
            return Ok(Outcome::Passed);
        }
        for found in &owners.paths {
            let (path, owner) = (found.path.to_string(), found.to_string());
            writeln!(out, "{}\t{}", escape::line(&path), escape::line(&owner))?;
        }
        if self.diff.is_some() {
            out.flush()?;
            let touched = if owners.components.is_empty() {
                "none".to_owned()
            } else {
                owners.components.join(", ")
            };
            note(format_args!(
                "files changed: {} | components touched: {touched}",
                owners.paths.len()
            ));
        }
        Ok(Outcome::Passed)
    }
}

/// Follows symlinks on the way to the root, and none below it.
fn locate(project: &Project, start: &Utf8Path, path: &Utf8Path) -> anyhow::Result<RepoPath> {
    let outside = || format!("{path} is outside {}", project.root());
    let spelt = start.join(path.as_str().replace('\\', "/"));
    let whole = RepoPath::root().join(spelt.as_str()).with_context(outside)?.under("/".into());
    let is_root =
        |above: &&Utf8Path| above.canonicalize_utf8().is_ok_and(|real| real == project.root());
    let root = whole.ancestors().find(is_root).with_context(outside)?;
    RepoPath::root().join(whole.strip_prefix(root)?.as_str()).with_context(outside)
}
