//! Joining units into at most eight groups.
//!
//! The weakest group goes first: into the shared code if it is a small helper to many, and
//! otherwise into the group that it is closest to. Large units thus stay the anchors of the map,
//! under the names that their maintainers know them by. Small units that join each other early can
//! end up far from where they belong, so once the anchors are known, the rest is placed anew.

mod outcome;

pub(super) use self::outcome::Clusters;
use super::{
    affinity::Kin,
    constraints::Constraints,
    divide::WORTH_CUTTING,
    groups::{self, Group, Groups, Links},
    unit::{Shape, Unit, UnitId, significant_weight},
};
use crate::{build::survey::Survey, validate::COMPONENT_COUNT};

struct Clustering<'a> {
    units: &'a [Unit],
    kin: &'a [Kin<'a>],
    constraints: &'a Constraints,
    total: u64,
    has_named: bool,
    groups: Groups,
    shared: Vec<UnitId>,
    strays: Vec<UnitId>,
}

pub(super) fn cluster(survey: &Survey<'_>, units: &[Unit], constraints: &Constraints) -> Clusters {
    let links = groups::links(survey, units);
    let kin = Kin::of_all(survey, units);
    let start = || {
        let mut clustering = Clustering {
            units,
            kin: &kin,
            constraints,
            total: survey.total_weight(),
            has_named: units.iter().any(|unit| matches!(unit.shape, Shape::Named { .. })),
            groups: Groups::new(units, &links),
            shared: Vec::new(),
            strays: Vec::new(),
        };
        clustering.share_helpers();
        clustering
    };
    let mut trial = start();
    while let Some(weakest) = trial.weakest() {
        trial.place(weakest, |_| true);
    }

    let is_anchor = |id| trial.groups.contains(id);
    let mut clustering = start();
    let satellites = |groups: &Groups| {
        groups.iter().filter(|&(id, _)| !is_anchor(id)).map(|(id, it)| (it.weight, id)).min()
    };
    while let Some((_, id)) = satellites(&clustering.groups) {
        let only_user = clustering.owner(id);
        let is_close = |other| Some(other) == only_user || kin[id].is_akin_to(&kin[other]);
        clustering.place(id, |other| is_anchor(other) || is_close(other));
    }
    clustering.finish(&links)
}

impl Clustering<'_> {
    fn has_spare_groups(&self) -> bool {
        self.groups.len() > *COMPONENT_COUNT.start()
    }

    fn share_helpers(&mut self) {
        for (id, unit) in self.units.iter().enumerate() {
            let is_small_helper = unit.is_helper() && unit.weight * 3 < self.total;
            if is_small_helper && !unit.is_kept() && self.may_share(id) && self.has_spare_groups() {
                self.share(id);
            }
        }
    }

    fn may_share(&self, id: UnitId) -> bool {
        let is_needed = |&unit: &UnitId| self.constraints.unshared.contains(&self.units[unit].path);
        !self.groups[id].units.iter().any(is_needed)
    }

    fn share(&mut self, id: UnitId) {
        self.shared.extend(self.groups.remove(id).units);
    }

    /// The group to do away with next, if any should go.
    fn weakest(&self) -> Option<UnitId> {
        // Beside a source's groups, only a large part that it missed makes one more.
        let floor = match self.has_named {
            true => self.total / 6,
            false => significant_weight(self.groups.iter().map(|(_, group)| group.weight)),
        };
        let is_crowded = self.groups.len() > *COMPONENT_COUNT.end();
        let halves = self.constraints.halved.iter().flat_map(|whole| {
            let ids = self.groups.iter().map(|(id, _)| id);
            let inside: Vec<_> = ids.filter(|&id| whole.contains(&self.units[id].path)).collect();
            if inside.len() <= 2 { inside } else { Vec::new() }
        });
        let halves: Vec<_> = halves.collect();
        let candidates =
            self.groups.iter().filter(|(id, _)| !halves.contains(id)).filter_map(|(id, group)| {
                let strength = self.strength(id, group, floor)?;
                let is_dissolved = self.constraints.dissolved.contains(&self.units[id].path);
                let is_weak = strength < floor && self.has_spare_groups();
                (is_dissolved || is_crowded || is_weak).then_some((!is_dissolved, strength, id))
            });
        candidates.min().map(|(.., id)| id)
    }

    /// A group's claim to be a component, on the scale of weights. `None` if it must stay one.
    fn strength(&self, id: UnitId, group: &Group, floor: u64) -> Option<u64> {
        let unit = &self.units[id];
        let is_rebuild = self.units[0].is_kept();
        let is_top_directory = unit.shape == Shape::Directory && unit.path.segments().count() == 1;
        let has_stem = self.kin[id].stem.is_some_and(|stem| self.groups.contains(stem));
        Some(match unit.shape {
            Shape::Kept { .. } => return None,
            Shape::Named { .. } => self.total + group.weight,
            _ if has_stem && self.groups.len() > *COMPONENT_COUNT.end() => group.weight / 4,
            _ if self.kin[id].is_facade => group.weight / 4,
            // A new part starts small.
            Shape::Package if is_rebuild && unit.files.len() > 1 => floor + group.weight,
            _ if is_rebuild && is_top_directory && unit.files.len() > 2 => floor + group.weight,
            // A manifest is the maintainers' own word that something is a part.
            Shape::Package if !self.has_named && !group.is_appendage() => group.weight * 3,
            // So is a way in for the user.
            _ if self.is_main_command_line(id) && !self.has_named => group.weight * 3,
            Shape::Module => group.weight * 2 / 3,
            _ => group.weight,
        })
    }

    fn is_main_command_line(&self, id: UnitId) -> bool {
        let all = || self.groups.iter().filter(|&(other, _)| self.kin[other].is_command_line);
        self.kin[id].is_command_line
            && all().max_by_key(|(_, group)| group.weight).is_some_and(|(main, _)| main == id)
    }

    /// Does away with a group, if possible in favour of one that `is_preferred`.
    fn place(&mut self, id: UnitId, is_preferred: impl Fn(UnitId) -> bool) {
        let group = &self.groups[id];
        let closest = (self.closest(id, is_preferred))
            .or_else(|| self.closest(id, |_| true))
            .or_else(|| self.nearest(id));
        let fitting = closest.filter(|&closest| self.fits(id, closest)).or_else(|| {
            self.closest(id, |other| group.used_by.contains_key(&other) && self.fits(id, other))
        });
        let is_small = group.weight < WORTH_CUTTING;
        match fitting.or(closest) {
            Some(partner) if self.is_better_shared(id, partner) => self.share(id),
            Some(_) if fitting.is_none() && is_small && group.used_by.len() > 1 => self.share(id),
            Some(partner) => self.groups.merge(id, partner),
            None => self.strays.extend(self.groups.remove(id).units),
        }
    }

    /// Whether it is a small helper that has no main user, or whose other users would come to
    /// depend on `partner` against the flow of the code.
    fn is_better_shared(&self, id: UnitId, partner: UnitId) -> bool {
        let (group, host) = (&self.groups[id], &self.groups[partner]);
        let inward = group.inward();
        let is_small_helper = group.weight * 50 < self.total
            && inward >= 2.0 * group.outward()
            && group.used_by.len() >= 2 * group.uses.len();
        let partners_share = group.used_by.get(&partner).map_or(0.0, |uses| uses / inward);
        let serves_others = match group.used_by.len() {
            0 | 1 => false,
            2 => partners_share < 0.3,
            _ => partners_share < 0.6,
        };
        let inverts = group.used_by.keys().any(|&user| host.is_above(user));
        let (ours, theirs) = (&self.kin[id], &self.kin[partner]);
        // A mere likeness of names gives way to the evidence of use.
        let belongs = ours.stem.is_some() || ours.shares_theme_with(theirs) || !serves_others;
        is_small_helper
            && (serves_others || inverts)
            && !(belongs && ours.is_akin_to(theirs))
            && self.may_share(id)
    }

    /// Whether joining `partner` would turn none of its imports, in or out, into a forbidden one.
    fn fits(&self, id: UnitId, partner: UnitId) -> bool {
        let may_import = |from: UnitId, to: UnitId| match &self.units[from].shape {
            Shape::Kept { may_import } if from != to && self.units[to].is_kept() => {
                may_import.contains(&to)
            }
            _ => true,
        };
        let group = &self.groups[id];
        group.used_by.keys().all(|&user| may_import(user, partner))
            && group.uses.keys().all(|&used| may_import(partner, used))
    }

    fn closest(&self, id: UnitId, is_eligible: impl Fn(UnitId) -> bool) -> Option<UnitId> {
        let others = self.groups.iter().filter(|&(other, _)| other != id && is_eligible(other));
        let (closeness, owner) = (self.groups.closeness(id), self.owner(id));
        let scored = others.map(|(other, group)| {
            let by_use = closeness.get(&other).copied().unwrap_or(0.0);
            let is_lured = self.is_magnet(other) && owner != Some(other);
            let by_use = if is_lured { by_use * 0.3 } else { by_use };
            (other, self.kin[id].affinity(&self.kin[other], by_use), group.weight)
        });
        let related = scored.filter(|&(_, affinity, _)| affinity > 0.0);
        related.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2))).map(|(other, ..)| other)
    }

    /// The one group that uses this one. A facade passes names on, so it neither owns nor is owned.
    fn owner(&self, id: UnitId) -> Option<UnitId> {
        let user = self.groups[id].only_user()?;
        (!self.kin[id].is_facade && !self.kin[user].is_facade).then_some(user)
    }

    /// Whether `host` would become a grab-bag if it took in all that it is linked to. A command
    /// line uses everything, and everything touches a part that is nearly half of the code.
    fn is_magnet(&self, host: UnitId) -> bool {
        let is_giant = self.groups[host].weight * 5 > self.total * 2 && self.units[host].is_found();
        self.kin[host].is_command_line || (is_giant && !self.kin[host].is_core)
    }

    /// The heaviest of the groups that lie nearest in the tree.
    fn nearest(&self, id: UnitId) -> Option<UnitId> {
        let others = self.groups.iter().filter(|&(other, _)| other != id);
        let near = others.map(|(other, it)| (self.nearness(id, &it.units), it.weight, other));
        near.max().filter(|&(nearness, ..)| nearness > 0).map(|(.., other)| other)
    }

    fn nearness(&self, id: UnitId, others: &[UnitId]) -> usize {
        others.iter().map(|&other| self.kin[id].nearness(&self.kin[other])).max().unwrap_or(0)
    }
}
