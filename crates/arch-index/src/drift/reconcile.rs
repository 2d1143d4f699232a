//! Bringing an index up to date with a scan, as far as that takes no judgement.

use std::{collections::BTreeSet, ops::ControlFlow};

use arm_core::RepoPath;
use indexmap::IndexSet;

use super::{
    Drift, DriftGate, Move, follow_parts, follow_rules, report::PathSetDrift, snapshot::Snapshot,
};
use crate::{Id, Index, Ownership, PathKind, Project, Result, Tier, validate::COMPONENT_COUNT};

/// An index with the committed moves followed and the dead paths and components gone.
#[derive(Debug, Clone)]
pub struct Reconciled {
    /// The index, with its ids and wording as they were.
    pub index: Index,
    /// The ids of the components that went.
    pub removed: Vec<Id>,
    /// What must be settled before it is published.
    pub open: Option<OpenQuestion>,
    /// The ids of the parts that went.
    pub removed_parts: Vec<Id>,
    /// The new files that are claimed, but are in none of the parts that the code around them has.
    pub partless: Vec<RepoPath>,
    /// The scan that was applied.
    pub drift: Drift,
}

/// What reconciling leaves to the builder, a person or an agent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OpenQuestion {
    /// Do these files belong to a component, make a new one, or not count as runtime code?
    Unclaimed(Vec<RepoPath>),
    /// A patch will not do, so the index must be rebuilt from what survives.
    Rebuild(RebuildReason),
}

/// Why a patch will not do.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RebuildReason {
    /// The gate is [`DriftGate::FullRebuild`].
    #[error("too much has changed since the pin")]
    LargeChange,
    /// Removals leave too few components.
    #[error("fewer than three components survive")]
    TooFewComponents,
    /// Removals leave this component with no connection.
    #[error("'{0}' is left with no connection")]
    Orphan(Id),
}

impl Project {
    /// Applies the committed part of `drift` to the index that was scanned. It writes nothing.
    pub fn reconcile(&self, drift: &Drift) -> Result<Reconciled> {
        let mut index = drift.index.clone();
        follow_moves(&mut index, drift);
        follow_parts::follow(&mut index, drift, &Snapshot::new(self, &drift.head)?)?;
        let removed = remove_bare_components(&mut index);
        follow_rules::follow(&mut index, drift);
        let left: BTreeSet<&Id> = index.ids().collect();
        let parts_before = drift.index.all_parts().map(|part| &part.id);
        let removed_parts = parts_before.filter(|id| !left.contains(id)).cloned().collect();
        let partless = partless(&index, &drift.arrivals)?;
        let open = match rebuild_reason(&index, drift.gate, &removed) {
            Some(reason) => Some(OpenQuestion::Rebuild(reason)),
            None => {
                let files = self.unclaimed_after(&index, drift, &removed)?;
                (!files.is_empty()).then_some(OpenQuestion::Unclaimed(files))
            }
        };
        Ok(Reconciled { index, removed, open, removed_parts, partless, drift: drift.clone() })
    }

    /// The new files that `index` does not cover, and those that only a removed component shared.
    fn unclaimed_after(
        &self,
        index: &Index,
        drift: &Drift,
        removed: &[Id],
    ) -> Result<Vec<RepoPath>> {
        let mut files: BTreeSet<_> = drift.arrivals.iter().cloned().collect();
        let head = Snapshot::new(self, &drift.head)?;
        let shared = removed.iter().filter_map(|id| drift.index.component(id)?.shared());
        for path in shared.flat_map(Tier::paths) {
            let _ = head.visit_files(path, |file| {
                files.insert(file);
                ControlFlow::Continue(())
            })?;
        }
        let ownership = Ownership::new(index)?;
        Ok(files.into_iter().filter(|file| ownership.is_unclaimed(file)).collect())
    }
}

fn partless(index: &Index, arrivals: &[RepoPath]) -> Result<Vec<RepoPath>> {
    if !index.has_parts() {
        return Ok(Vec::new());
    }
    let ownership = Ownership::new(index)?;
    let needs_a_part = |file: &&RepoPath| match ownership.owner(file) {
        Some(owner) => !owner.parts.is_empty(),
        None => ownership.claims(file).next().is_some(),
    };
    let files = arrivals
        .iter()
        .filter(|file| ownership.part(file).is_none() && !ownership.is_ignored(file));
    Ok(BTreeSet::from_iter(files.filter(needs_a_part).cloned()).into_iter().collect())
}

fn follow_moves(index: &mut Index, drift: &Drift) {
    for component in &mut index.components {
        let ownership = &mut component.code_ownership;
        update_tier(&mut ownership.primary, &drift.claims);
        if let Some(shared) = ownership.shared.as_mut().filter(|shared| !shared.is_empty()) {
            update_tier(shared, &drift.claims);
            ownership.shared.take_if(|shared| shared.is_empty());
        }
    }
    let carried: Vec<_> =
        index.ignore.iter().flat_map(|glob| carried_globs(glob, &drift.moves)).collect();
    if !carried.is_empty() {
        index.ignore =
            IndexSet::<_>::from_iter(index.ignore.drain(..).chain(carried)).into_iter().collect();
    }
}

/// Puts the places that each deleted path went to where it stood.
fn update_tier(tier: &mut Tier, drift: &PathSetDrift) {
    let (mut directories, mut files) = (IndexSet::new(), IndexSet::new());
    let mut claim = |kind, path: &RepoPath| match kind {
        PathKind::Directory => directories.insert(path.clone()),
        PathKind::File => files.insert(path.clone()),
    };
    for (kind, path) in tier.claims() {
        if !drift.deleted.contains(path) {
            claim(kind, path);
            continue;
        }
        for (kind, place) in drift.destinations(path) {
            claim(kind, place);
        }
    }
    (tier.directories, tier.files) = (Vec::from_iter(directories), Vec::from_iter(files));
}

/// What `glob` becomes in each directory that took over from one that it reaches into.
fn carried_globs(glob: &str, moves: &[Move]) -> impl Iterator<Item = String> {
    let relative = glob.trim_start_matches("./").trim_start_matches('/');
    let followed = moves.iter().filter(|moved| moved.follow_as == Some(PathKind::Directory));
    followed.filter_map(move |moved| {
        let rest = relative.strip_prefix(moved.from.as_str())?.strip_prefix('/')?;
        (!rest.is_empty()).then(|| format!("{}/{rest}", globset::escape(moved.to.as_str())))
    })
}

/// Removes the components with no primary path and the parts with no path, and every mention of them.
pub(crate) fn remove_bare_components(index: &mut Index) -> Vec<Id> {
    let before = index.clone();
    let labelled_before = index.edge_keys();
    let bare = index.components.extract_if(.., |component| component.primary().is_empty());
    let removed: IndexSet<_> = bare.map(|component| component.id).collect();
    for component in &mut index.components {
        for ids in std::iter::once(&mut component.connections).chain(&mut component.depends_on) {
            ids.retain(|id| !removed.contains(id));
        }
    }
    // A label that never named an edge is a mistake for check 9 to report, not ours to drop.
    let labelled = index.edge_keys();
    for texts in [&mut index.connection_labels, &mut index.connection_evidence] {
        texts.retain(|key, _| labelled.contains(key) || !labelled_before.contains(key));
    }
    follow_parts::remove_bare_parts(index, &before);
    removed.into_iter().collect()
}

fn rebuild_reason(index: &Index, gate: DriftGate, removed: &[Id]) -> Option<RebuildReason> {
    if gate == DriftGate::FullRebuild {
        Some(RebuildReason::LargeChange)
    } else if removed.is_empty() {
        None
    } else if index.components.len() < *COMPONENT_COUNT.start() {
        Some(RebuildReason::TooFewComponents)
    } else {
        let orphan = index.components.iter().find(|component| component.connections.is_empty());
        orphan.map(|component| RebuildReason::Orphan(component.id.clone()))
    }
}
