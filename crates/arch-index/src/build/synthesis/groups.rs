//! Groups of units, and how strongly each uses the others.

use std::collections::{BTreeMap, BTreeSet};

use super::unit::{Unit, UnitId};
use crate::build::{survey::Survey, words};

/// How strongly the first of a pair of units uses the second.
pub(super) type Links = BTreeMap<(UnitId, UnitId), f64>;

#[derive(Debug, Default)]
pub(super) struct Group {
    pub(super) units: Vec<UnitId>,
    pub(super) weight: u64,
    pub(super) uses: BTreeMap<UnitId, f64>,
    pub(super) used_by: BTreeMap<UnitId, f64>,
    /// The sum of its links, in and out.
    coupling: f64,
}

/// A group goes by the id of the unit that it began as.
#[derive(Debug)]
pub(super) struct Groups(BTreeMap<UnitId, Group>);

/// Counts each file once for each other unit that it uses. A file that only re-exports, such as
/// `index.ts`, uses everything, and so counts for little.
pub(super) fn links(survey: &Survey<'_>, units: &[Unit]) -> Links {
    let mut unit_of = vec![None; survey.files.len()];
    for (id, unit) in units.iter().enumerate() {
        unit.files.iter().for_each(|&file| unit_of[file] = Some(id));
    }
    let direct = survey.references.iter().map(|reference| (reference.from, reference.to));
    let declared = survey.package_dependencies().map(|(_, from, to)| (from, to));
    let uses: BTreeSet<_> =
        direct.chain(declared).filter_map(|(from, to)| Some((from, unit_of[to]?))).collect();
    let uses = Vec::from_iter(uses);
    let mut links = Links::new();
    for used in uses.chunk_by(|one, other| one.0 == other.0) {
        let file = used[0].0;
        let Some(from) = unit_of[file] else { continue };
        let file = &survey.files[file];
        let is_facade = used.len() > 6 && (words::is_head(file.stem()) || file.weight < 50);
        for &(_, to) in used.iter().filter(|&&(_, to)| to != from) {
            *links.entry((from, to)).or_default() += if is_facade { 0.1 } else { 1.0 };
        }
    }
    links
}

impl Group {
    pub(super) fn inward(&self) -> f64 {
        self.used_by.values().sum()
    }

    pub(super) fn outward(&self) -> f64 {
        self.uses.values().sum()
    }

    /// The groups that use it more than it uses them, the closest first.
    pub(super) fn above(&self) -> Vec<UnitId> {
        outweighing(&self.used_by, &self.uses)
    }

    /// The groups that it uses more than they use it, the closest first.
    pub(super) fn below(&self) -> Vec<UnitId> {
        outweighing(&self.uses, &self.used_by)
    }

    /// The one group that uses it, if no other does.
    pub(super) fn only_user(&self) -> Option<UnitId> {
        self.used_by.keys().next().copied().filter(|_| self.used_by.len() == 1)
    }

    /// Whether a single link to it is all that it has.
    pub(super) fn is_appendage(&self) -> bool {
        self.uses.is_empty() && self.only_user().is_some() && self.inward() <= 1.0
    }

    /// Whether it uses `other`, and `other` does not use it.
    pub(super) fn is_above(&self, other: UnitId) -> bool {
        self.uses.contains_key(&other) && !self.used_by.contains_key(&other)
    }
}

/// The groups with which the link `one_way` outweighs the link `back`, by most first.
fn outweighing(one_way: &BTreeMap<UnitId, f64>, back: &BTreeMap<UnitId, f64>) -> Vec<UnitId> {
    let net = one_way.iter().map(|(id, strength)| (*id, strength - back.get(id).unwrap_or(&0.0)));
    let mut net: Vec<_> = net.filter(|&(_, strength)| strength > 0.5).collect();
    net.sort_by(|one, other| other.1.total_cmp(&one.1));
    net.into_iter().map(|(id, _)| id).collect()
}

impl Groups {
    /// One group for each unit.
    pub(super) fn new(units: &[Unit], links: &Links) -> Self {
        let alone = |(id, unit): (_, &Unit)| {
            (id, Group { units: vec![id], weight: unit.weight, ..Group::default() })
        };
        let mut groups = Self(units.iter().enumerate().map(alone).collect());
        links.iter().for_each(|(&(from, to), &strength)| groups.link(from, to, strength));
        groups
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (UnitId, &Group)> {
        self.0.iter().map(|(&id, group)| (id, group))
    }

    pub(super) fn contains(&self, id: UnitId) -> bool {
        self.0.contains_key(&id)
    }

    /// For each group that this one is linked to, how much of its use and being used is with that
    /// one, from 0 to 1.
    pub(super) fn closeness(&self, id: UnitId) -> BTreeMap<UnitId, f64> {
        let group = &self[id];
        let largest_used = group.uses.keys().map(|&used| &self[used]).max_by_key(|it| it.weight);
        let closeness = |host_id: UnitId| {
            let host = &self[host_id];
            let strength = |links: &BTreeMap<_, f64>| links.get(&host_id).copied().unwrap_or(0.0);
            // Code belongs with its user sooner than with what it uses.
            let share = (strength(&group.used_by) + 0.7 * strength(&group.uses)) / group.coupling;
            // Everything is linked to a hub, so such a link says less.
            let closeness = share * (group.coupling / host.coupling).powf(0.45).min(1.0);
            // It should not make the host use what stands above it.
            let inverts =
                largest_used.is_some_and(|it| it.weight > host.weight && it.is_above(host_id));
            (host_id, if inverts { closeness / 4.0 } else { closeness })
        };
        group.uses.keys().chain(group.used_by.keys()).copied().map(closeness).collect()
    }

    /// Takes a group out, with its links.
    pub(super) fn remove(&mut self, id: UnitId) -> Group {
        let group = self.0.remove(&id).unwrap_or_default();
        for other in group.uses.keys().chain(group.used_by.keys()) {
            self.0.entry(*other).and_modify(|other| {
                let links = [other.uses.remove(&id), other.used_by.remove(&id)];
                other.coupling -= links.into_iter().flatten().sum::<f64>();
            });
        }
        group
    }

    pub(super) fn merge(&mut self, id: UnitId, into: UnitId) {
        let group = self.remove(id);
        group.uses.iter().for_each(|(&to, &strength)| self.link(into, to, strength));
        group.used_by.iter().for_each(|(&from, &strength)| self.link(from, into, strength));
        let target = self.0.entry(into).or_default();
        target.units.extend(group.units);
        target.weight += group.weight;
    }

    fn link(&mut self, from: UnitId, to: UnitId, strength: f64) {
        if from != to {
            let user = self.0.entry(from).or_default();
            *user.uses.entry(to).or_default() += strength;
            user.coupling += strength;
            let used = self.0.entry(to).or_default();
            *used.used_by.entry(from).or_default() += strength;
            used.coupling += strength;
        }
    }
}

impl std::ops::Index<UnitId> for Groups {
    type Output = Group;

    fn index(&self, id: UnitId) -> &Group {
        &self.0[&id]
    }
}
