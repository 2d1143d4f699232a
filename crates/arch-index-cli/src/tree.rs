//! `arch-index tree`.

use std::num::NonZeroUsize;

use arch_index::{FileTree, Project, TreeLimits};
use arm_cli::{Outcome, Output, note, warn};

/// Print the file tree as one line of JSON, without noise and only as deep as fits
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  arch-index tree --budget 300\n  arch-index tree --stats")]
pub(crate) struct Args {
    /// The most files to show
    #[arg(long, value_name = "FILES", default_value_t = TreeLimits::default().budget)]
    budget: usize,
    /// The most levels to show
    #[arg(long, value_name = "LEVELS", default_value_t = TreeLimits::default().max_depth)]
    #[arg(value_parser = |text: &str| text.parse().map(NonZeroUsize::get))]
    max_depth: usize,
    /// Print the counts only
    #[arg(long)]
    stats: bool,
    /// Print JSON, as is done anyway
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let mut tree =
            project.tree(TreeLimits { budget: self.budget, max_depth: self.max_depth })?;
        tree.tree.take_if(|_| self.stats);
        out.json_line(&tree)?;
        let FileTree { budget, depth, dirs, files, truncated, hidden_files, .. } = tree;
        if truncated {
            warn(format_args!(
                "the tree is TRUNCATED: {files} files exceed the budget of {budget} even at depth \
                 1, so do not reconcile an index against it; raise --budget"
            ));
        } else if hidden_files > 0 {
            warn(format_args!(
                "the tree is partial: it shows {files} files and hides {hidden_files}"
            ));
        }
        let truncated = if truncated { "True" } else { "False" };
        note(format_args!("depth={depth} files={files} dirs={dirs} truncated={truncated}"));
        Ok(Outcome::Passed)
    }
}
