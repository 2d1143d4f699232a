//! Where every part goes, once some have been named as components.

use std::collections::{BTreeMap, BTreeSet};

use super::{Candidate, Layers, MAX_LISTED, Place, remainders};
use crate::{
    limits::{MAX_COMPONENTS, MIN_COMPONENTS, SLIGHT_SHARE, SMALL_SHARE},
    ties::PartId,
};

/// A place for each top-level part.
#[derive(Debug, Clone)]
pub(crate) struct Arrangement {
    pub(crate) named: Vec<Candidate>,
    pub(crate) places: Vec<Place>,
}

impl Arrangement {
    /// All in one remainder, but for the untied parts that are small or change on their own.
    pub(super) fn of_nothing_named(layers: &Layers<'_, '_>) -> Self {
        let is_left_out = |id: PartId| {
            // Code that neither describes itself nor installs a program may be a maintainer's tool.
            let package = layers.parts[id].package;
            let is_product =
                package.is_some_and(|it| it.description.is_some() || it.installs_programs);
            let least = if is_product { SLIGHT_SHARE } else { SMALL_SHARE };
            layers.is_untied(id)
                && (layers.share(&[id]) < least || !layers.changes_with_the_rest(id))
        };
        let place = |id| if is_left_out(id) { Place::Nowhere } else { Place::Remainder(1) };
        Self { named: Vec::new(), places: (0..layers.parts.len()).map(place).collect() }
    }

    /// The map with `candidate` as a component too, unless that adds a cycle or leaves a component
    /// unconnected. It may not [fit](Self::fits).
    pub(super) fn naming(&self, layers: &Layers<'_, '_>, candidate: &Candidate) -> Option<Self> {
        // A part that was left out has its place in a family or a directory all the same.
        let is_left_out = matches!(candidate.parts[..], [id] if self.places[id] == Place::Nowhere);
        let taken = BTreeSet::from_iter(self.named.iter().flat_map(|it| &it.parts));
        if is_left_out || candidate.parts.iter().any(|id| taken.contains(id)) {
            return None;
        }
        let named = [&self.named[..], std::slice::from_ref(candidate)].concat();
        let mut given = self.places.clone();
        given
            .iter_mut()
            .filter(|it| **it != Place::Nowhere)
            .for_each(|it| *it = Place::Remainder(1));
        for (at, candidate) in named.iter().enumerate() {
            candidate.parts.iter().for_each(|&id| given[id] = Place::Named(at));
        }

        // Shared code connects no components, so a component's only ties must not be to that.
        let mut unshared = BTreeSet::new();
        let mut next = Self { named, places: Vec::new() };
        loop {
            next.places = remainders::fill(layers, given.clone(), &unshared);
            let before = unshared.len();
            for id in next.unconnected(layers).into_iter().flat_map(|place| next.members(place)) {
                unshared.extend(layers.ties.uses[id].keys());
            }
            if unshared.len() == before {
                break;
            }
        }
        for place in next.components() {
            next.try_dissolving(layers, place);
        }
        let is_connected =
            || next.unconnected(layers).into_iter().all(|it| next.has_common_commit(layers, it));
        (!layers.adds_a_cycle(&next.places) && is_connected()).then_some(next)
    }

    /// Whether the map is full, and `candidate` leads a remainder of only itself and one or two parts
    /// that it uses. Naming it would then gain nothing, and push those out of the picture.
    pub(super) fn shows_already(&self, layers: &Layers<'_, '_>, candidate: &Candidate) -> bool {
        let [id] = candidate.parts[..] else { return false };
        let members = self.members(self.places[id]);
        self.components().len() == MAX_COMPONENTS
            && matches!(self.places[id], Place::Remainder(_))
            && (2..=MAX_LISTED).contains(&members.len())
            && members.iter().all(|it| *it == id || layers.ties.uses[id].contains_key(it))
    }

    pub(super) fn fits(&self) -> bool {
        self.components().len() <= MAX_COMPONENTS
    }

    pub(crate) fn components(&self) -> Vec<Place> {
        let places = self.places.iter().copied().filter(|place| place.is_component());
        Vec::from_iter(BTreeSet::from_iter(places))
    }

    pub(crate) fn members(&self, place: Place) -> Vec<PartId> {
        (0..self.places.len()).filter(|&id| self.places[id] == place).collect()
    }

    /// The components from the top down. On a cycle the named ones come first, as they were named.
    pub(crate) fn importers_first(&self, layers: &Layers<'_, '_>) -> Vec<Place> {
        layers.cycles_of(&self.places).into_iter().rev().flatten().collect()
    }

    /// The components that no import or manifest ties to another.
    fn unconnected(&self, layers: &Layers<'_, '_>) -> Vec<Place> {
        let mut unconnected = self.components();
        for (id, &place) in self.places.iter().enumerate() {
            let is_other = |other: Place| other != place && other.is_component();
            if unconnected.contains(&place)
                && layers.ties.of(id).any(|it| is_other(self.places[it.0]))
            {
                unconnected.retain(|&it| it != place);
            }
        }
        unconnected
    }

    fn has_common_commit(&self, layers: &Layers<'_, '_>, place: Place) -> bool {
        let others = self.components().into_iter().filter(|&other| other != place);
        let others: Vec<_> = others.flat_map(|other| self.members(other)).collect();
        layers.change_together(&self.members(place), &others)
    }

    /// Does without a small remainder, if that adds no cycle and disconnects no component.
    fn try_dissolving(&mut self, layers: &Layers<'_, '_>, place: Place) {
        if !matches!(place, Place::Remainder(_)) || self.components().len() <= MIN_COMPONENTS {
            return;
        }
        for places in remainders::without(layers, &self.places, place) {
            if self.try_places(layers, places) {
                return;
            }
        }
    }

    /// Takes `places` for its own, unless that adds a cycle or disconnects a component.
    fn try_places(&mut self, layers: &Layers<'_, '_>, places: Vec<Place>) -> bool {
        let unconnected = self.unconnected(layers).len();
        let before = std::mem::replace(&mut self.places, places);
        let holds = !layers.adds_a_cycle(&self.places)
            && self.unconnected(layers).len() <= unconnected
            && self.components().len() >= MIN_COMPONENTS;
        if !holds {
            self.places = before;
        }
        holds
    }

    /// The components that use a shared part, directly or through other shared parts.
    pub(crate) fn users_of_shared(&self, layers: &Layers<'_, '_>, id: PartId) -> BTreeSet<Place> {
        let (mut users, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(used) = pending.pop() {
            for &user in layers.ties.users[used].keys() {
                if users.insert(user) && self.places[user] == Place::Shared {
                    pending.push(user);
                }
            }
        }
        users.into_iter().map(|user| self.places[user]).filter(|it| it.is_component()).collect()
    }

    /// Places the parts that the grouping left out, if they belong. Modules and directories join a
    /// remainder that `is_open`. The others become shared code, and are returned with a component to
    /// claim each. This comes after the titles are chosen, on which they should have no bearing.
    pub(crate) fn add_loose_ends(
        &mut self,
        layers: &Layers<'_, '_>,
        is_open: impl Fn(Place) -> bool,
    ) -> BTreeMap<PartId, Place> {
        let shares = remainders::shares(layers, &self.places);
        let mut claimants = BTreeMap::new();
        for id in self.members(Place::Shared) {
            if self.users_of_shared(layers, id).is_empty() {
                claimants.extend(
                    remainders::closest(layers, &self.places, id, &shares).map(|it| (id, it)),
                );
            }
        }
        for id in self.members(Place::Nowhere).into_iter().filter(|&id| layers.belongs(id)) {
            let may_join =
                layers.parts[id].package.is_none() && layers.ties.of(id).next().is_none();
            let is_beside = |place| {
                let mut members = self.members(place).into_iter();
                members.any(|it| layers.parts[it].container() == layers.parts[id].container())
            };
            match remainders::closest(layers, &self.places, id, &shares) {
                Some(place @ Place::Remainder(_))
                    if may_join && is_open(place) && is_beside(place) =>
                {
                    self.places[id] = place;
                }
                Some(place) => {
                    self.places[id] = Place::Shared;
                    claimants.insert(id, place);
                }
                None => {}
            }
        }
        claimants
    }

    /// Heights put each part as low as it can go. One that only a higher remainder uses goes up to that:
    /// a database driver belongs with the server that loads it, and not among the foundations. It
    /// stays if that remainder has so few parts that its title lists them.
    pub(super) fn lift_to_users(&mut self, layers: &Layers<'_, '_>) {
        for cycle in layers.cycles.iter().rev() {
            let [id] = cycle[..] else { continue };
            let users = layers.ties.users[id].keys().map(|&user| self.places[user]);
            if let [host @ Place::Remainder(_)] = Vec::from_iter(BTreeSet::from_iter(users))[..]
                && let own @ Place::Remainder(_) = self.places[id]
                && own < host
                && self.members(host).len() > MAX_LISTED
            {
                let mut places = self.places.clone();
                places[id] = host;
                self.try_places(layers, places);
            }
        }
    }

    pub(super) fn unshare_what_one_component_uses(&mut self, layers: &Layers<'_, '_>) {
        for id in self.members(Place::Shared) {
            if let [only] = Vec::from_iter(self.users_of_shared(layers, id))[..]
                && !layers.parts[id].is_facade()
                && !layers.is_plumbing(id)
            {
                self.places[id] = only;
            }
        }
    }
}
