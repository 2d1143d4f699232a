//! Whether a contract's command, run below the top of the worktree, still does all its work.
//!
//! `cd crates/small && cargo test` tests less than `cargo test`, but `cd src && cargo test` does
//! not, and nor does `cd server && cargo test` where the top has no `Cargo.toml`.

use arm_core::RepoPath;
use arm_shell::Line;

use super::Delivered;

/// Programs that need a project file, and whether they look for it in the directories above.
const TOOLS: [(&[&str], &[&str], bool); 5] = [
    (&["cargo"], &["Cargo.toml"], true),
    (&["npm", "pnpm", "yarn"], &["package.json"], true),
    (&["make"], &["Makefile", "makefile", "GNUmakefile"], false),
    (&["go"], &["go.mod", "go.work"], false),
    (&["mvn"], &["pom.xml"], false),
];

impl Delivered<'_> {
    /// Whether `command`, run in `directory`, covers what the contract can have meant by it.
    pub(super) fn is_whole_project(&self, directory: &str, command: &str) -> bool {
        let (Ok(line), Ok(directory)) = (Line::parse(command), RepoPath::parse(directory)) else {
            return false;
        };
        line.commands().all(|command| self.covers(command.program(), &directory) == Some(true))
    }

    /// `None` where that cannot be told.
    fn covers(&self, program: &str, directory: &RepoPath) -> Option<bool> {
        let (_, files, looks_above) = TOOLS.iter().find(|(names, ..)| names.contains(&program))?;
        let (repo, tree) = self.repo.zip(self.readable_tree.as_ref())?;
        let is_project = |directory: &str| {
            let tree = repo.subtree(tree, &RepoPath::root().join(directory)?).ok()??;
            let entries = repo.tree_entries(&tree).ok()?;
            Some(entries.iter().any(|entry| files.contains(&entry.path.name())))
        };
        if !is_project("")? {
            return Some(true);
        }
        let mut below_top = directory.ancestors().filter(|above| !above.is_empty());
        Some(*looks_above && below_top.all(|above| is_project(above) == Some(false)))
    }
}
