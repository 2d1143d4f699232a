//! Joining units into at most eight groups.
//!
//! The weakest group goes first: into the shared code if it is a small helper to many, and
//! otherwise into the group that it is closest to. Large units thus stay the anchors of the map,
//! under the names that their maintainers know them by.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

use super::{
    affinity::Kin,
    unit::{Shape, Unit, significant_weight},
};
use crate::{build::survey::Survey, validate::COMPONENT_COUNT};

/// A place in the list of units.
pub(crate) type UnitId = usize;

/// What became of each unit.
#[derive(Debug, Default)]
pub(crate) struct Clusters {
    /// The units of each component, its anchor first.
    pub(crate) groups: Vec<Vec<UnitId>>,
    /// Each shared unit, and the groups that use it.
    pub(crate) shared: Vec<(UnitId, BTreeSet<usize>)>,
    /// Units with nothing to tie them to any group.
    pub(crate) strays: Vec<UnitId>,
}

/// What earlier attempts have learned, by the paths of units.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Constraints {
    /// These are cut into their entries.
    pub(crate) opened: BTreeSet<RepoPath>,
    /// These are all that connects some component, so they cannot be mere helpers.
    pub(crate) unshared: BTreeSet<RepoPath>,
    /// These cannot be connected, so they anchor no component.
    pub(crate) dissolved: BTreeSet<RepoPath>,
}

/// A group goes by the id of the unit that it began as.
#[derive(Debug, Default)]
struct Group {
    units: Vec<UnitId>,
    weight: u64,
    /// How many of its files use each other group.
    uses: BTreeMap<UnitId, f64>,
    used_by: BTreeMap<UnitId, f64>,
}

struct Clustering<'a> {
    units: &'a [Unit],
    kin: Vec<Kin<'a>>,
    constraints: &'a Constraints,
    total: u64,
    groups: BTreeMap<UnitId, Group>,
    shared: Vec<UnitId>,
    strays: Vec<UnitId>,
}

pub(crate) fn cluster(survey: &Survey<'_>, units: &[Unit], constraints: &Constraints) -> Clusters {
    let links = links(survey, units);
    let alone = |(id, unit): (_, &Unit)| {
        (id, Group { units: vec![id], weight: unit.weight, ..Group::default() })
    };
    let mut clustering = Clustering {
        units,
        kin: units.iter().map(|unit| Kin::of(survey, unit)).collect(),
        constraints,
        total: survey.total_weight(),
        groups: units.iter().enumerate().map(alone).collect(),
        shared: Vec::new(),
        strays: Vec::new(),
    };
    links.iter().for_each(|(&(from, to), &strength)| clustering.link(from, to, strength));
    clustering.share_helpers();
    while let Some(weakest) = clustering.weakest() {
        clustering.place(weakest);
    }
    clustering.finish(&links)
}

/// For each pair of units, how many files of the first use the second.
fn links(survey: &Survey<'_>, units: &[Unit]) -> BTreeMap<(UnitId, UnitId), f64> {
    let mut unit_of = vec![None; survey.files.len()];
    for (id, unit) in units.iter().enumerate() {
        unit.files.iter().for_each(|&file| unit_of[file] = Some(id));
    }
    let direct = survey.references.iter().map(|reference| (reference.from, reference.to));
    let declared = survey.package_dependencies().map(|(_, from, to)| (from, to));
    let uses: BTreeSet<_> =
        direct.chain(declared).filter_map(|(from, to)| Some((from, unit_of[to]?))).collect();
    let mut links = BTreeMap::new();
    for (file, to) in uses {
        if let Some(from) = unit_of[file].filter(|&from| from != to) {
            *links.entry((from, to)).or_default() += 1.0;
        }
    }
    links
}

impl Group {
    fn coupling(&self) -> f64 {
        self.uses.values().chain(self.used_by.values()).sum()
    }
}

impl Clustering<'_> {
    fn has_spare_groups(&self) -> bool {
        self.groups.len() > *COMPONENT_COUNT.start()
    }

    fn share_helpers(&mut self) {
        for (id, unit) in self.units.iter().enumerate() {
            let is_helper = !unit.is_kept()
                && unit.is_helper()
                && unit.weight * 5 < self.total
                && self.may_share(id);
            if is_helper && self.has_spare_groups() {
                self.share(id);
            }
        }
    }

    fn may_share(&self, id: UnitId) -> bool {
        !self.constraints.unshared.contains(&self.units[id].path)
    }

    /// The group to do away with next, if any should go.
    fn weakest(&self) -> Option<UnitId> {
        let has_named = self.units.iter().any(|unit| matches!(unit.shape, Shape::Named { .. }));
        let floor = match has_named {
            true => self.total / 6,
            false => significant_weight(self.groups.values().map(|group| group.weight)),
        };
        let is_rebuild = self.units.first().is_some_and(Unit::is_kept);
        let is_new_part = |unit: &Unit| match unit.shape {
            Shape::Directory => unit.path.segments().count() == 1 && unit.files.len() >= 3,
            _ => unit.shape == Shape::Package && unit.files.len() >= 2,
        };
        let is_crowded = self.groups.len() > *COMPONENT_COUNT.end();
        let candidates = self.groups.iter().filter_map(|(&id, group)| {
            let unit = &self.units[id];
            // A manifest is the maintainers' own word that something is a part.
            let strength = match unit.shape {
                Shape::Kept { .. } => return None,
                _ if self.constraints.dissolved.contains(&unit.path) => return Some((0, id)),
                Shape::Named { .. } => self.total + group.weight,
                _ if is_rebuild && is_new_part(unit) => floor + group.weight,
                Shape::Package if !has_named => group.weight * 3,
                Shape::Module => group.weight * 2 / 3,
                _ => group.weight,
            };
            (is_crowded || (strength < floor && self.has_spare_groups())).then_some((strength, id))
        });
        candidates.min().map(|(_, id)| id)
    }

    fn place(&mut self, id: UnitId) {
        let closest = self.closest(id, |_| true);
        let partner = match closest {
            Some(closest) if !self.fits(id, closest) => {
                let group = &self.groups[&id];
                self.closest(id, |other| group.used_by.contains_key(&other) && self.fits(id, other))
            }
            closest => closest,
        };
        if self.serves_many(id) || (partner.is_none() && self.groups[&id].used_by.len() > 1) {
            self.share(id);
        } else if let Some(partner) = partner.or(closest) {
            self.merge(id, partner);
        } else {
            let group = self.remove(id);
            self.strays.extend(group.units);
        }
    }

    /// Whether it is a small helper, with no main user and no kin.
    fn serves_many(&self, id: UnitId) -> bool {
        let group = &self.groups[&id];
        let (inward, outward): (f64, f64) =
            (group.used_by.values().sum(), group.uses.values().sum());
        let has_kin = |other: &UnitId| *other != id && self.kin[id].is_family_of(&self.kin[*other]);
        group.weight * 40 < self.total
            && group.used_by.len() >= 3
            && inward >= 2.0 * outward
            && group.used_by.values().all(|&uses| uses < 0.6 * inward)
            && !self.groups.keys().any(has_kin)
            && group.units.iter().all(|&unit| self.may_share(unit))
    }

    /// Whether joining `partner` would turn none of its imports, in or out, into a forbidden one.
    fn fits(&self, id: UnitId, partner: UnitId) -> bool {
        let may_import = |from: UnitId, to: UnitId| match &self.units[from].shape {
            Shape::Kept { may_import } if from != to && self.units[to].is_kept() => {
                may_import.contains(&to)
            }
            _ => true,
        };
        let group = &self.groups[&id];
        group.used_by.keys().all(|&user| may_import(user, partner))
            && group.uses.keys().all(|&used| may_import(partner, used))
    }

    fn closest(&self, id: UnitId, is_eligible: impl Fn(UnitId) -> bool) -> Option<UnitId> {
        let group = &self.groups[&id];
        let coupling = group.coupling();
        let others = self.groups.iter().filter(|&(&other, _)| other != id && is_eligible(other));
        let scored = others.map(|(&other_id, other)| {
            let strength = |links: &BTreeMap<_, f64>| links.get(&other_id).copied().unwrap_or(0.0);
            // Code belongs with its user sooner than with what it uses.
            let link = strength(&group.used_by) + 0.7 * strength(&group.uses);
            // Everything is linked to a hub, so such a link says less.
            let by_use = if link > 0.0 { link / (coupling * other.coupling()).sqrt() } else { 0.0 };
            (other_id, self.kin[id].affinity(&self.kin[other_id], by_use), other.weight)
        });
        let related = scored.filter(|&(_, affinity, _)| affinity > 0.0);
        related.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2))).map(|(other, ..)| other)
    }

    fn link(&mut self, from: UnitId, to: UnitId, strength: f64) {
        if from != to {
            *self.groups.entry(from).or_default().uses.entry(to).or_default() += strength;
            *self.groups.entry(to).or_default().used_by.entry(from).or_default() += strength;
        }
    }

    fn remove(&mut self, id: UnitId) -> Group {
        let group = self.groups.remove(&id).unwrap_or_default();
        for other in group.uses.keys().chain(group.used_by.keys()) {
            self.groups.entry(*other).and_modify(|other| {
                other.uses.remove(&id);
                other.used_by.remove(&id);
            });
        }
        group
    }

    fn share(&mut self, id: UnitId) {
        let group = self.remove(id);
        self.shared.extend(group.units);
    }

    fn merge(&mut self, id: UnitId, into: UnitId) {
        let group = self.remove(id);
        group.uses.iter().for_each(|(&to, &strength)| self.link(into, to, strength));
        group.used_by.iter().for_each(|(&from, &strength)| self.link(from, into, strength));
        let target = self.groups.entry(into).or_default();
        target.units.extend(group.units);
        target.weight += group.weight;
    }

    /// Gives each helper to its users. With only one, it is simply part of that one.
    fn finish(self, links: &BTreeMap<(UnitId, UnitId), f64>) -> Clusters {
        let groups: Vec<_> = self.groups.into_values().map(|group| group.units).collect();
        let mut group_of = vec![None; self.units.len()];
        for (at, units) in groups.iter().enumerate() {
            units.iter().for_each(|&unit| group_of[unit] = Some(at));
        }
        let mut importers = vec![Vec::new(); self.units.len()];
        links.keys().for_each(|&(from, to)| importers[to].push(from));
        let direct = |id: UnitId| importers[id].iter().filter_map(|&from| group_of[from]);

        let mut clusters = Clusters { groups, strays: self.strays, ..Clusters::default() };
        for id in self.shared {
            let mut users: BTreeSet<_> = direct(id).collect();
            if users.is_empty() {
                users.extend(importers[id].iter().flat_map(|&helper| direct(helper)));
            }
            let nearest = || {
                let near =
                    |at: &usize| self.kin[id].affinity(&self.kin[clusters.groups[*at][0]], 0.0);
                (0..clusters.groups.len())
                    .filter(|at| near(at) > 0.0)
                    .max_by(|a, b| near(a).total_cmp(&near(b)))
            };
            if users.len() > 1 {
                clusters.shared.push((id, users));
            } else if let Some(only) = users.first().copied().or_else(nearest) {
                clusters.groups[only].push(id);
            } else {
                clusters.strays.push(id);
            }
        }
        for group in &mut clusters.groups {
            let rank = |unit: &Unit| (!unit.is_kept(), unit.is_found(), unit.is_helper());
            group.sort_by_key(|&id| {
                (rank(&self.units[id]), std::cmp::Reverse(self.units[id].weight))
            });
        }
        clusters
    }
}
