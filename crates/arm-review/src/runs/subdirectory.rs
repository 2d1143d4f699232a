//! Whether a contract's command, run below the top of the worktree, still does all its work.
//!
//! `cd crates/small && cargo test` tests less than `cargo test`, but `cd src && cargo test` does
//! not, and nor does `cd server && cargo test` where `server` is the only Cargo project.

use std::collections::BTreeSet;

use arm_core::RepoPath;
use arm_git::{Change, Renames};
use arm_shell::Line;
use camino::Utf8Path;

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
        repo.subtree(tree, directory).ok()??;
        let projects = self.projects(files)?;
        let reach = if *looks_above { usize::MAX } else { 1 };
        let found = directory.ancestors().take(reach).find(|it| projects.contains(*it))?;
        Some(found.is_empty() || projects.iter().all(|it| Utf8Path::new(it).starts_with(found)))
    }

    /// The delivered directories that hold one of `files`.
    fn projects(&self, files: &[&str]) -> Option<BTreeSet<String>> {
        let list = || {
            let all =
                self.repo?.changes(None, self.readable_tree.as_ref(), Renames::Ignore).ok()?;
            let is_project_file =
                |path: &&RepoPath| TOOLS.iter().any(|tool| tool.1.contains(&path.name()));
            Some(all.iter().map(Change::path).filter(is_project_file).cloned().collect())
        };
        let paths = self.project_files.get_or_init(list).as_ref()?.iter();
        let directories =
            paths.filter(|path| files.contains(&path.name())).filter_map(RepoPath::parent);
        Some(directories.map(|directory| directory.as_str().to_owned()).collect())
    }
}
