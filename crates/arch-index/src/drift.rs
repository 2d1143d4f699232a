//! What has changed in the structure of the code since the index was pinned.

mod baseline;
mod comparison;
mod follow_parts;
mod follow_rules;
mod moves;
mod path_set;
mod reconcile;
mod renames;
mod report;
mod report_file;
mod snapshot;
mod trace;

use std::{borrow::Cow, collections::BTreeSet};

use arm_core::{CommitId, RepoPath};
use arm_git::Change;
use camino::Utf8PathBuf;

#[cfg(feature = "imports")]
pub(crate) use self::baseline::arch_file;
#[cfg(feature = "imports")]
pub(crate) use self::reconcile::remove_bare_components;
use self::{
    comparison::{Comparison, Fate, Fates, with_fate},
    path_set::PathSet,
    report::PathSetDrift,
};
pub use self::{
    reconcile::{OpenQuestion, RebuildReason, Reconciled},
    report::{
        Basis, ComponentDrift, Drift, DriftBaseline, DriftGate, Move, Uncommitted,
        UncommittedChange, Verdict,
    },
    report_file::ReportFile,
};
use crate::{
    Component, Error, Id, Index, Part, Project, Result, SCOPE_LIMIT, Tier, project::is_in_arch_dir,
    worktree::Worktree,
};

/// Past this many changed files or lines, a rebuild is cheaper than a patch.
const MOST_FILES: usize = 300;
const MOST_LINES: u64 = 50_000;

/// What a drift scan reads, where that is not the default.
#[derive(Debug, Clone, Default)]
pub struct DriftOptions {
    /// The index, in place of `.arch/index.json`.
    pub index: Option<Utf8PathBuf>,
    /// The pin file, in place of `.arch/pinned-commit`.
    pub pin_file: Option<Utf8PathBuf>,
    /// Report only what HEAD has changed since its merge base with this revision.
    pub base: Option<String>,
}

impl Project {
    /// Compares HEAD with the commit that the index describes. It writes nothing.
    pub fn drift(&self, options: &DriftOptions) -> Result<Drift> {
        let index = options.index.as_deref().map_or_else(|| self.index(), Index::load)?;
        self.drift_of(&index, options)
    }

    /// Rewrites the selectors of `index` for the moves since the pin, which a new pin would hide.
    pub(crate) fn follow_rules(&self, index: &mut Index) {
        // With no pin to scan from, no move is known.
        if !index.rules.is_empty()
            && let Ok(drift) = self.drift_of(index, &DriftOptions::default())
        {
            follow_rules::follow(index, &drift);
        }
    }

    fn drift_of(&self, index: &Index, options: &DriftOptions) -> Result<Drift> {
        if index.ecosystem.tree_truncated {
            return Err(Error::TruncatedTree);
        }
        if let Some(named) = &options.pin_file {
            named.metadata().map_err(arm_core::input::ReadError::at(named))?;
        }
        let pin = self.pin(index, &options.pin_file.clone().unwrap_or_else(|| self.pin_path()))?;
        let head = self.head()?;
        let baseline = match &options.base {
            Some(revision) => DriftBaseline::new(self.merge_base_with(revision)?, Basis::MergeBase),
            None => baseline::for_pin(self, &head, &pin, index.pinned_tree)?,
        };
        self.scan(index, pin, baseline, head)
    }

    pub(crate) fn scan(
        &self,
        index: &Index,
        pin: CommitId,
        baseline: DriftBaseline,
        head: CommitId,
    ) -> Result<Drift> {
        let (git, worktree) = (self.git()?, Worktree::open(self)?);
        let comparison = Comparison::new(self, index, &baseline, &head)?;
        let path_set = PathSet::of_components(index);
        let fates = comparison.fates(&path_set, &worktree)?;
        let claims = trace::claims(&path_set, &comparison, &fates)?;
        let (parts, part_paths) = scan_parts(index, &comparison, &worktree)?;
        let rule_paths = trace::rules(index, &comparison)?;
        let is_dead = |path: &&RepoPath| fates.get(path) > Some(&Fate::GoneEarlier);
        let judge = |it: &Component| judge(&it.id, it.primary().paths(), &fates, &claims);
        let shared = index.components.iter().filter_map(Component::shared).flat_map(Tier::paths);
        let unclaimed =
            comparison.arrivals().filter(|file| comparison.ownership.is_unclaimed(file));
        let unclaimed_added: Vec<_> = unclaimed.cloned().collect();
        let changes: Cow<'_, [Change]> = match baseline.earlier_pin {
            Some(_) => comparison::changes(self, &baseline.commit, &head)?.into(),
            None => comparison.changes().into(),
        };

        let mut drift = Drift {
            pin_valid: git.find_commit(&pin)?.is_some(),
            pin,
            head,
            files_changed: changes.len(),
            lines_changed: git.lines_changed(self.prefix(), &changes)?,
            gate: DriftGate::None,
            components: index.components.iter().map(judge).collect(),
            unclaimed_top_level_dirs: top_level_directories(&unclaimed_added),
            unclaimed_added,
            scope_limit: SCOPE_LIMIT,
            moves: all_moves(&claims, part_paths.iter().chain([&rule_paths.paths])),
            dead_shared_paths: shared.filter(is_dead).cloned().collect(),
            uncommitted: self.uncommitted(&worktree, &with_fate(&fates, Fate::GoneFromDisk))?,
            baseline,
            index: index.clone(),
            parts,
            claims,
            part_paths,
            rule_paths,
            arrivals: comparison.arrivals().cloned().collect(),
        };
        drift.arrivals.sort();
        drift.gate = gate(&drift);
        Ok(drift)
    }

    /// Staged changes, and the claimed paths that are `missing` from disk.
    fn uncommitted(
        &self,
        worktree: &Worktree<'_>,
        missing: &BTreeSet<RepoPath>,
    ) -> Result<Vec<Uncommitted>> {
        let git = self.git()?;
        let staged = worktree.tracked().map(|tracked| git.staged_changes(tracked)).transpose()?;
        let staged = staged.into_iter().flatten().filter_map(|change| {
            let path = change.path().relative_to(self.prefix())?;
            let change = match change {
                Change::Added(_) => UncommittedChange::Added,
                Change::Deleted(_) => UncommittedChange::Deleted,
                Change::Modified { .. } | Change::Renamed { .. } => UncommittedChange::Modified,
            };
            (!is_in_arch_dir(&path)).then_some(Uncommitted { path, change })
        });
        let missing = (missing.iter().cloned())
            .map(|path| Uncommitted { path, change: UncommittedChange::Missing });
        Ok(missing.chain(staged).collect())
    }
}

/// The parts that have lost a path, and what has become of the paths at each depth.
fn scan_parts(
    index: &Index,
    comparison: &Comparison<'_>,
    worktree: &Worktree<'_>,
) -> Result<(Vec<ComponentDrift>, Vec<PathSetDrift>)> {
    let (mut changed, mut by_depth) = (Vec::new(), Vec::new());
    let mut parts: Vec<&Part> = index.top_level_parts().collect();
    while !parts.is_empty() {
        let path_set = comparison.paths_of(&parts, worktree)?;
        let fates = comparison.fates(&path_set, worktree)?;
        let drift = trace::claims(&path_set, comparison, &fates)?;
        let verdicts = parts.iter().map(|part| judge(&part.id, part.paths.iter(), &fates, &drift));
        changed.extend(verdicts.filter(|found| found.verdict != Verdict::Keep));
        by_depth.push(drift);
        parts = parts.into_iter().flat_map(|part| &part.parts).collect();
    }
    Ok((changed, by_depth))
}

fn judge<'a>(
    id: &Id,
    paths: impl Iterator<Item = &'a RepoPath>,
    fates: &Fates<'_>,
    drift: &PathSetDrift,
) -> ComponentDrift {
    let (mut surviving_paths, mut dead_paths) = (Vec::new(), Vec::new());
    for path in paths {
        match fates.get(path) {
            Some(Fate::Alive) => surviving_paths.push(path.clone()),
            Some(Fate::GoneEarlier) | None => {}
            Some(_) => dead_paths.push(path.clone()),
        }
    }
    let verdict = match (&surviving_paths[..], &dead_paths[..]) {
        (_, []) => Verdict::Keep,
        ([], _) => Verdict::Remove,
        _ => Verdict::Prune,
    };
    let is_followed = |path| drift.destinations(path).next().is_some();
    let moved = match verdict {
        Verdict::Keep => false,
        Verdict::Prune => dead_paths.iter().all(is_followed),
        Verdict::Remove => dead_paths.iter().any(is_followed),
    };
    ComponentDrift { id: id.clone(), verdict, surviving_paths, dead_paths, moved }
}

/// The moves of the claims, and those of other paths that no move around them explains.
fn all_moves<'a>(
    claims: &PathSetDrift,
    others: impl Iterator<Item = &'a PathSetDrift>,
) -> Vec<Move> {
    let mut moves = claims.moves.clone();
    for path_set in others {
        let is_new = |moved: &&Move| {
            !moves.iter().any(|it| it.carry(&moved.from).as_ref() == Some(&moved.to))
        };
        let new: Vec<Move> = path_set.moves.iter().filter(is_new).cloned().collect();
        moves.extend(new);
    }
    moves.sort();
    moves
}

fn gate(drift: &Drift) -> DriftGate {
    let all_kept = drift.components.iter().all(|component| component.verdict == Verdict::Keep)
        && drift.parts.is_empty()
        && drift.moves.is_empty();
    if drift.files_changed > MOST_FILES || drift.lines_changed > MOST_LINES {
        DriftGate::FullRebuild
    } else if all_kept && drift.unclaimed_added.is_empty() && drift.dead_shared_paths.is_empty() {
        DriftGate::None
    } else {
        DriftGate::Incremental
    }
}

fn top_level_directories(files: &[RepoPath]) -> BTreeSet<String> {
    files.iter().filter_map(|file| Some(file.as_str().split_once('/')?.0.to_owned())).collect()
}
