//! What to do otherwise after an attempt that gave too few components, or unconnected ones.

use std::collections::BTreeSet;

use arm_core::RepoPath;

use super::{cluster::Clusters, divide::WORTH_CUTTING, unit::Unit};
use crate::{Index, validate::COMPONENT_COUNT};

/// Each takes two of the eight places.
const MAX_HALVED: usize = 2;

/// What earlier attempts have shown, by the paths of units.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Constraints {
    /// These are cut into their entries.
    pub(super) opened: BTreeSet<RepoPath>,
    /// These are connected to nothing else, so they stay two components, which may be connected.
    pub(super) halved: BTreeSet<RepoPath>,
    /// These are all that connects some component, so they cannot be mere helpers.
    pub(super) unshared: BTreeSet<RepoPath>,
    /// These cannot be connected, so they anchor no component.
    pub(super) dissolved: BTreeSet<RepoPath>,
}

impl Constraints {
    /// These constraints, and what the flaws of `index`, which `clusters` gave, add to them.
    pub(super) fn after(&self, index: &Index, units: &[Unit], clusters: &Clusters) -> Self {
        let mut next = self.clone();
        if index.components.len() < *COMPONENT_COUNT.start() {
            let largest =
                units.iter().filter(|unit| self.may_open(unit)).max_by_key(|unit| unit.weight);
            next.opened.extend(largest.map(|unit| unit.path.clone()));
            return next;
        }
        let total: u64 = units.iter().map(|unit| unit.weight).sum();
        let kept = units.iter().filter(|unit| unit.is_kept()).count();
        let groups = clusters.groups.iter().zip(&index.components).enumerate();
        for (at, (group, _)) in groups.filter(|(_, (_, it))| it.connections.is_empty()) {
            let anchor = &units[group[0]];
            let helpers = clusters.shared.iter().filter(|(_, users)| users.contains(&at));
            let helper = helpers.map(|(id, _)| &units[*id]).max_by_key(|unit| unit.weight);
            let has_room = next.halved.len() < MAX_HALVED
                && kept + 2 * (next.halved.len() + 1) <= *COMPONENT_COUNT.end();
            if let Some(helper) = helper {
                next.unshared.insert(helper.path.clone());
            } else if let Some(whole) = self.halved.iter().find(|it| it.contains(&anchor.path)) {
                next.halved.remove(whole);
                next.opened.remove(whole);
                next.dissolved.insert(whole.clone());
            } else if has_room && self.may_open(anchor) && anchor.weight * 25 >= total {
                next.opened.insert(anchor.path.clone());
                next.halved.insert(anchor.path.clone());
            } else {
                next.dissolved.extend(group.iter().map(|&id| units[id].path.clone()));
            }
        }
        next
    }

    fn may_open(&self, unit: &Unit) -> bool {
        unit.weight >= WORTH_CUTTING
            && unit.files.len() > 1
            && !self.opened.contains(&unit.path)
            && !self.dissolved.contains(&unit.path)
    }
}
