//! The groups that a clustering ends with, in order and with their helpers.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Clustering, Links, UnitId};

/// What became of each unit.
#[derive(Debug, Default)]
pub(crate) struct Clusters {
    /// The units of each component, its anchor first. Those of the earlier index come first.
    pub(crate) groups: Vec<Vec<UnitId>>,
    /// For each group, those that mainly use it and those that it mainly uses, the closest first.
    pub(crate) ties: Vec<(Vec<usize>, Vec<usize>)>,
    /// Each shared unit, and the groups that use it.
    pub(crate) shared: Vec<(UnitId, BTreeSet<usize>)>,
    /// Units with nothing to tie them to any group.
    pub(crate) strays: Vec<UnitId>,
}

impl Clustering<'_> {
    fn put_anchor_first(&self, group: &mut [UnitId]) {
        let members = BTreeSet::from_iter(group.iter().copied());
        group.sort_by_key(|&id| {
            let unit = &self.units[id];
            let is_offshoot = self.kin[id].stem.is_some_and(|stem| members.contains(&stem));
            (!unit.is_kept(), unit.is_found(), unit.is_helper(), is_offshoot, Reverse(unit.weight))
        });
    }

    /// Gives each helper to its users. With only one, it is simply part of that one.
    pub(super) fn finish(self, links: &Links) -> Clusters {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|&(id, group)| {
            (!self.units[id].is_kept()).then_some(Reverse(group.weight))
        });
        let place = |id| groups.iter().position(|&(other, _)| other == id);
        let ties = groups.iter().map(|(_, group)| {
            let places = |ids: Vec<_>| ids.into_iter().filter_map(place).collect();
            (places(group.above()), places(group.below()))
        });
        let ties = ties.collect();
        let mut groups: Vec<_> = groups.into_iter().map(|(_, group)| group.units.clone()).collect();
        let mut group_of = vec![None; self.units.len()];
        for (at, units) in groups.iter().enumerate() {
            units.iter().for_each(|&unit| group_of[unit] = Some(at));
        }
        let mut importers = vec![Vec::new(); self.units.len()];
        links.keys().for_each(|&(from, to)| importers[to].push(from));
        let direct = |id: UnitId| importers[id].iter().filter_map(|&from| group_of[from]);

        let (mut shared, mut strays) = (Vec::new(), self.strays.clone());
        for &id in &self.shared {
            let mut users: BTreeSet<_> = direct(id).collect();
            if users.is_empty() {
                users.extend(importers[id].iter().flat_map(|&helper| direct(helper)));
            }
            let nearest = || (0..groups.len()).find(|&at| self.nearness(id, &groups[at]) > 0);
            match users.first().copied().or_else(nearest) {
                Some(_) if users.len() > 1 => shared.push((id, users)),
                Some(only) => groups[only].push(id),
                None => strays.push(id),
            }
        }
        groups.iter_mut().for_each(|group| self.put_anchor_first(group));
        Clusters { groups, ties, shared, strays }
    }
}
