//! The baseline and HEAD side by side, and what has become of each claimed path.

use std::{collections::BTreeSet, ops::ControlFlow};

use arm_core::{CommitId, RepoPath};
use arm_git::{Change, Renames, Repository, TreeEntry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Basis, DriftBaseline, path_set::PathSet, snapshot::Snapshot};
use crate::{
    Index, Ownership, Part, PathKind, Project, Result,
    project::is_in_arch_dir,
    worktree::{Absence, Presence, Worktree},
};

/// What has become of a claimed path, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Alive,
    /// It was gone before the branch under review began, so it is not that branch's doing.
    GoneEarlier,
    /// No commit has it, and it may be misspelt or not yet generated: not ours to drop.
    Unresolved,
    /// HEAD has it, and the working tree does not.
    GoneFromDisk,
    /// HEAD has none of its code.
    Deleted,
}

pub(super) type Fates<'a> = FxHashMap<&'a RepoPath, Fate>;

pub(super) fn with_fate(fates: &Fates<'_>, wanted: Fate) -> BTreeSet<RepoPath> {
    fates.iter().filter(|(_, fate)| **fate == wanted).map(|(path, _)| (*path).clone()).collect()
}

pub(super) struct Comparison<'a> {
    pub(super) git: &'a Repository,
    pub(super) ownership: Ownership<'a>,
    before: Snapshot<'a>,
    after: Snapshot<'a>,
    changes: Vec<Change>,
    is_branch_only: bool,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(
        project: &'a Project,
        index: &'a Index,
        baseline: &DriftBaseline,
        head: &CommitId,
    ) -> Result<Self> {
        let start = baseline.earlier_pin.as_ref().unwrap_or(&baseline.commit);
        Ok(Self {
            git: project.git()?,
            ownership: Ownership::new(index)?,
            before: Snapshot::new(project, start)?,
            after: Snapshot::new(project, head)?,
            changes: changes(project, start, head)?,
            is_branch_only: baseline.basis == Basis::MergeBase,
        })
    }

    /// What differs, outside `.arch/`.
    pub(super) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The files that were added, or moved to where they are.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = &RepoPath> {
        self.entries(Change::after).map(|entry| &entry.path)
    }

    /// The files that were deleted, or moved from where they were.
    pub(super) fn departures(&self) -> impl Iterator<Item = &RepoPath> {
        self.entries(Change::before).map(|entry| &entry.path)
    }

    /// One `side` of each change that is more than an edit in place.
    pub(super) fn entries(
        &self,
        side: fn(&Change) -> Option<&TreeEntry>,
    ) -> impl Iterator<Item = &TreeEntry> {
        let changes = self.changes.iter();
        changes.filter(|change| !matches!(change, Change::Modified { .. })).filter_map(side)
    }

    /// The paths of `parts`, each of the kind that it has in HEAD, the baseline or the worktree.
    pub(super) fn paths_of<'i>(
        &self,
        parts: &[&'i Part],
        worktree: &Worktree<'_>,
    ) -> Result<PathSet<'i>> {
        let mut claims = Vec::new();
        for path in parts.iter().flat_map(|part| &part.paths) {
            let committed = match self.after.kind(path)? {
                None => self.before.kind(path)?,
                kind => kind,
            };
            claims.push((committed.unwrap_or_else(|| worktree.kind_of(path)), path));
        }
        Ok(PathSet::new(claims))
    }

    /// Whether the baseline has `path`, and HEAD does not.
    pub(super) fn has_lost(&self, path: &RepoPath) -> Result<bool> {
        Ok(self.before.kind(path)?.is_some() && self.after.kind(path)?.is_none())
    }

    /// Whether the baseline has this directory.
    pub(super) fn had_directory(&self, path: &RepoPath) -> Result<bool> {
        self.before.has(PathKind::Directory, path)
    }

    /// The fate of every claimed path.
    pub(super) fn fates<'i>(
        &self,
        path_set: &PathSet<'i>,
        worktree: &Worktree<'_>,
    ) -> Result<Fates<'i>> {
        let lost_a_file: FxHashSet<&str> =
            self.departures().flat_map(RepoPath::ancestors).collect();
        let lost_code: FxHashSet<&RepoPath> = (self.departures())
            .filter(|file| !self.ownership.is_ignored(file))
            .filter_map(|file| path_set.claim_on(file))
            .collect();
        let mut fates = FxHashMap::default();
        for &(kind, path) in &path_set.claims {
            let presence = worktree.presence(kind, path)?;
            let fate = if presence == Presence::Tracked && !lost_a_file.contains(path.as_str()) {
                Fate::Alive
            } else if lost_code.contains(path) && !self.holds_own_code(path_set, path)? {
                Fate::Deleted
            } else {
                self.fate(kind, path, &presence, worktree)?
            };
            let worst = fates.entry(path).or_insert(fate);
            *worst = fate.max(*worst);
        }
        Ok(fates)
    }

    fn fate(
        &self,
        kind: PathKind,
        path: &RepoPath,
        presence: &Presence,
        worktree: &Worktree<'_>,
    ) -> Result<Fate> {
        let was_committed = self.before.has(kind, path)?;
        let is_committed = self.after.has(kind, path)?;
        Ok(match (was_committed, is_committed, presence) {
            (_, true, Presence::Tracked) => Fate::Alive,
            (_, true, _) => Fate::GoneFromDisk,
            // What is on disk now is leftovers, or not yet committed.
            (true, false, _) => Fate::Deleted,
            (false, false, Presence::Missing(_)) if self.is_branch_only => Fate::GoneEarlier,
            (false, false, Presence::Missing(Absence::NotFound | Absence::Empty))
                if !worktree.is_git_ignored(kind, path)? =>
            {
                Fate::Deleted
            }
            (false, false, Presence::Missing(_)) => Fate::Unresolved,
            // Generated code, or code that is staged.
            (false, false, _) => Fate::Alive,
        })
    }

    /// Whether HEAD has a file under this claim that is neither ignored nor under a nested claim.
    /// A README left behind does not keep a component alive.
    fn holds_own_code(&self, path_set: &PathSet<'_>, claim: &RepoPath) -> Result<bool> {
        self.has_any(claim, |file| {
            path_set.claim_on(file) == Some(claim) && !self.ownership.is_ignored(file)
        })
    }

    /// Whether HEAD has a `wanted` file at or below `path`.
    pub(super) fn has_any(
        &self,
        path: &RepoPath,
        wanted: impl Fn(&RepoPath) -> bool,
    ) -> Result<bool> {
        let found = self.after.visit_files(path, |file| {
            if wanted(&file) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ok(found?.is_break())
    }
}

/// What differs between two commits below the root, outside `.arch/`.
pub(super) fn changes(project: &Project, old: &CommitId, new: &CommitId) -> Result<Vec<Change>> {
    let (old, new) = (project.tree_at(old)?, project.tree_at(new)?);
    let changes = project.git()?.changes(old.as_ref(), new.as_ref(), Renames::Follow)?;
    Ok(changes.into_iter().filter_map(outside_arch_dir).collect())
}

/// The part of a change that lies outside `.arch/`.
fn outside_arch_dir(change: Change) -> Option<Change> {
    match change {
        Change::Renamed { old, new } => {
            match (is_in_arch_dir(&old.path), is_in_arch_dir(&new.path)) {
                (false, false) => Some(Change::Renamed { old, new }),
                (false, true) => Some(Change::Deleted(old)),
                (true, false) => Some(Change::Added(new)),
                (true, true) => None,
            }
        }
        change => (!is_in_arch_dir(change.path())).then_some(change),
    }
}
