//! The files that work has touched since a commit, committed or not.

use std::collections::BTreeMap;

use arm_core::{CommitId, RepoPath};
use arm_git::{Change, Renames};

use crate::{Project, Result};

/// What has happened to one file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Touch {
    existed: bool,
    exists: bool,
    /// Whether HEAD differs from the commit here. If not, only the git index or the disk does.
    pub(crate) is_committed: bool,
}

impl Touch {
    /// An edit that git does not show as one, such as one inside a submodule.
    const HIDDEN: Self = Self { existed: true, exists: true, is_committed: false };

    pub(crate) fn is_new(self) -> bool {
        self.exists && !self.existed
    }
}

impl Project {
    /// By path from the root. A move touches both its old path and its new one.
    pub(crate) fn touched_since(&self, commit: &CommitId) -> Result<BTreeMap<RepoPath, Touch>> {
        let git = self.git()?;
        let (before, after) = (self.tree_at(commit)?, self.tree_at(&self.head()?)?);
        let touch = |change: &Change, is_committed| Touch {
            existed: change.before().is_some(),
            exists: change.after().is_some(),
            is_committed,
        };
        let mut touched: BTreeMap<_, _> = git
            .changes(before.as_ref(), after.as_ref(), Renames::Ignore)?
            .iter()
            .map(|change| (change.path().clone(), touch(change, true)))
            .collect();

        let index = git.index()?;
        let (staged, on_disk) = (git.staged_changes(&index)?, git.uncommitted()?);
        // What is staged but not on disk would be committed, yet cannot count as built.
        let staged = staged.iter().map(|change| {
            let touch = touch(change, false);
            (change.path().clone(), Touch { exists: touch.existed, ..touch })
        });
        let on_disk = on_disk.iter().map(|change| (change.path().clone(), touch(change, false)));
        let hidden =
            if index.can_hide_edits() { git.snapshot(None)?.unsettled } else { Vec::new() };
        let hidden = hidden.into_iter().map(|path| (path, Touch::HIDDEN));
        for (path, later) in hidden.chain(staged).chain(on_disk) {
            if let Some(path) = path.relative_to(self.prefix()) {
                touched.entry(path).or_insert(later).exists = later.exists;
            }
        }
        Ok(touched)
    }
}
