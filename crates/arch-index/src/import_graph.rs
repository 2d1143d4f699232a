//! The import graph of a project's worktree.

use arch_imports::ImportGraph;
use arm_core::RepoPath;
use arm_git::EntryKind;

use crate::{Project, Result};

impl Project {
    /// Scans the code as it is on disk: the tracked files, and the new ones that git does not
    /// ignore. A source file that a sparse checkout leaves out is reported as unreadable.
    pub fn import_graph(&self) -> Result<ImportGraph> {
        Ok(arch_imports::scan(self.root(), &self.worktree_files()?))
    }

    /// Relative to the root. A tracked file that was deleted from disk is not among them.
    pub(crate) fn worktree_files(&self) -> Result<Vec<RepoPath>> {
        let git = self.git()?;
        let index = git.index()?;
        let left_out = index
            .files(self.prefix())
            .filter(|file| file.is_sparse() && file.kind() != EntryKind::Submodule);
        let mut files = git.files_on_disk(&index, self.prefix())?;
        files.extend(left_out.filter_map(|file| file.path()));
        files.sort();
        files.dedup();
        Ok(files.iter().filter_map(|path| path.relative_to(self.prefix())).collect())
    }
}
