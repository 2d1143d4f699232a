//! Places for the parts that are in no named component.

use std::collections::{BTreeMap, BTreeSet};

use super::{Layers, Place};
use crate::{
    limits::{MAX_COMPONENTS, SMALL_SHARE},
    ties::{PartId, cycles_from_below},
};

/// A base is imported this many times as often as it imports.
const MIN_BASE_RATIO: usize = 2;
/// What imports more components than this is a hub. As shared code, it would tie its users to them all.
const MAX_USED_BY_SHARED: usize = 3;

/// Sorts the parts that `places` has in a remainder into shared code, and as few remainders as add
/// no cycle.
pub(super) fn fill(
    layers: &Layers<'_, '_>,
    mut places: Vec<Place>,
    unshared: &BTreeSet<PartId>,
) -> Vec<Place> {
    share_helpers(layers, &mut places, unshared);
    share_bases(layers, &mut places, unshared);
    split_by_height(layers, &mut places);
    places
}

/// Shared code is small, has several users, and imports only shared code. If it imported a
/// component, it would tie all its users to that component.
fn share_helpers(layers: &Layers<'_, '_>, places: &mut [Place], unshared: &BTreeSet<PartId>) {
    let mut is_low = vec![false; places.len()];
    // In a tangle, a helper imports some of its users, and is no less a helper for that.
    for &id in layers.cycles.iter().filter(|cycle| cycle.len() > 1).flatten() {
        if layers.is_helper(id)
            && matches!(places[id], Place::Remainder(_))
            && !unshared.contains(&id)
        {
            places[id] = Place::Shared;
        }
    }
    for cycle in &layers.cycles {
        let is_small = layers.share(cycle) < SMALL_SHARE
            || cycle.iter().all(|&id| layers.parts[id].has_helper_name());
        let may_share = |&id: &PartId| {
            matches!(places[id], Place::Remainder(_))
                && !unshared.contains(&id)
                && (!layers.parts[id].is_facade() || layers.below[id].is_empty())
                && layers.below[id].iter().all(|&used| {
                    is_low[used] || places[used] == Place::Shared || cycle.contains(&used)
                })
        };
        if is_small && cycle.iter().all(may_share) {
            cycle.iter().for_each(|&id| is_low[id] = true);
        }
    }
    for cycle in layers.cycles.iter().rev().filter(|cycle| is_low[cycle[0]]) {
        // All parts of one named component count as one user.
        let (mut named, mut unnamed, mut has_shared_user) = (BTreeSet::new(), 0, false);
        let users = cycle.iter().flat_map(|&id| layers.ties.users[id].keys());
        for user in BTreeSet::from_iter(users).into_iter().filter(|user| !cycle.contains(user)) {
            match places[*user] {
                Place::Named(at) => drop(named.insert(at)),
                Place::Shared => has_shared_user = true,
                _ => unnamed += 1,
            }
        }
        if has_shared_user
            || named.len() + unnamed > 1
            || cycle.iter().all(|&id| layers.is_plumbing(id))
        {
            cycle.iter().for_each(|&id| places[id] = Place::Shared);
        }
    }
}

/// On a cycle, heights cannot keep a base from the code that is built on the named components. One
/// remainder of both would import those and be imported by them. So the base becomes shared code: a
/// slight `config` that is mostly imported, generated wire types, or a small directory of a library
/// among its adapters.
fn share_bases(layers: &Layers<'_, '_>, places: &mut [Place], unshared: &BTreeSet<PartId>) {
    let unnamed = (0..places.len()).filter(|&id| matches!(places[id], Place::Remainder(_)));
    let (packages, others): (Vec<_>, Vec<_>) =
        unnamed.partition(|&id| layers.parts[id].package.is_some());
    let are_strays = layers.share(&others) < SMALL_SHARE.min(layers.share(&packages));
    let tangled = BTreeSet::from_iter(layers.cycles.iter().filter(|it| it.len() > 1).flatten());
    if tangled.is_empty() {
        return;
    }
    for id in 0..places.len() {
        let part = &layers.parts[id];
        if !matches!(places[id], Place::Remainder(_)) || unshared.contains(&id) {
            continue;
        }
        let is_named = |other: PartId| matches!(places[other], Place::Named(_));
        let has_named_user = layers.ties.users[id].keys().any(|&user| is_named(user));
        let is_stray =
            are_strays && has_named_user && part.package.is_none() && !part.is_front(layers.survey);
        let is_in_tangle = layers.ties.users[id].keys().any(|user| tangled.contains(user));
        if is_stray || is_in_tangle && is_base(layers, places, id) {
            places[id] = Place::Shared;
        }
    }
}

/// Whether several named components import the part, and it is generated or else small and low. The
/// more it imports besides shared code, the smaller it must be, as its users are tied to all that.
fn is_base(layers: &Layers<'_, '_>, places: &[Place], id: PartId) -> bool {
    let (part, uses, users) = (&layers.parts[id], &layers.ties.uses[id], &layers.ties.users[id]);
    let named_users = users.keys().map(|&it| places[it]).filter(|it| matches!(it, Place::Named(_)));
    let [imports, imported] = [uses, users].map(|it| it.values().sum::<usize>());
    let above = layers.below[id].iter().filter(|&&it| places[it] != Place::Shared).count();
    let loads_a_leftover = uses.keys().any(|&it| matches!(places[it], Place::Remainder(_)));
    let is_small = match above {
        // An `__init__.py` that is imported for its version should not share a remainder with the one
        // extension that it loads.
        _ if part.is_front(layers.survey) => {
            above == 1 && loads_a_leftover && layers.is_slight(&[id])
        }
        0 | 1 => layers.share(&[id]) < SMALL_SHARE,
        _ => layers.is_slight(&[id]),
    };
    BTreeSet::from_iter(named_users).len() > 1
        && (is_small && imported >= MIN_BASE_RATIO * imports || part.is_generated(layers.survey))
}

/// Two unnamed parts can be one component unless a named one lies between them. So heights are
/// counted from below, odd for unnamed parts and even for named components: with
/// `main → web → text → ids` and only `web` named, they are 3, 2, 1 and 1.
fn split_by_height(layers: &Layers<'_, '_>, places: &mut [Place]) {
    // A named component is one node, numbered after the parts.
    let count = places.len();
    let node = |id: PartId| if let Place::Named(at) = places[id] { count + at } else { id };
    let mut edges = layers.edges.clone();
    edges.iter_mut().for_each(|edge| *edge = (node(edge.0), node(edge.1)));
    let nodes = (0..count).map(node).max().map_or(0, |last| count.max(last + 1));
    let mut below = vec![Vec::new(); nodes];
    edges.iter().for_each(|&(from, to)| below[from].push(to));

    let (mut heights, mut taken) = (vec![0; nodes], BTreeSet::new());
    for cycle in cycles_from_below(nodes, &edges) {
        let used = cycle.iter().flat_map(|&node| &below[node]);
        let mut height = used.map(|&node| heights[node]).max().unwrap_or(0);
        let has_named = cycle.iter().any(|&node| node >= count);
        let has_unnamed =
            cycle.iter().any(|&node| matches!(places.get(node), Some(Place::Remainder(_))));
        if (has_named || has_unnamed) && (height % 2 == 1) != has_unnamed {
            height += 1;
        }
        // A remainder with parts of two cycles would put their named components on one.
        while has_unnamed && has_named && !taken.insert(height) {
            height += 2;
        }
        cycle.iter().for_each(|&node| heights[node] = height);
    }
    for (place, height) in places.iter_mut().zip(heights) {
        if let Place::Remainder(at) = place {
            *at = height;
        }
    }
}

/// The ways to do without a small `remainder`, the best first, each as new places for all parts. It
/// may join another, since two small ones say no more than one. A slight one may be shared code.
pub(super) fn without(
    layers: &Layers<'_, '_>,
    places: &[Place],
    remainder: Place,
) -> Vec<Vec<Place>> {
    let members = Vec::from_iter((0..places.len()).filter(|&id| places[id] == remainder));
    if layers.share(&members) >= SMALL_SHARE {
        return Vec::new();
    }
    let others = places.iter().filter(|&&it| matches!(it, Place::Remainder(_)) && it != remainder);
    let mut ways = Vec::new();
    for &host in BTreeSet::from_iter(others) {
        ways.push(places.iter().map(|&it| if it == remainder { host } else { it }).collect());
    }
    if layers.is_slight(&members) {
        ways.extend(shared_out(layers, places, &members));
    }
    ways
}

/// Makes shared code of `members`, where their imports are not taken for those of any one component.
/// `None` if that would hide a product, or an entry point for which there is room. Nor may it tie the
/// users of a facade to all that this exports.
fn shared_out(layers: &Layers<'_, '_>, places: &[Place], members: &[PartId]) -> Option<Vec<Place>> {
    let has_room =
        BTreeSet::from_iter(places.iter().filter(|it| it.is_component())).len() <= MAX_COMPONENTS;
    let is_in_use = |id: &PartId| layers.ties.users[*id].keys().any(|it| !members.contains(it));
    let mut shared = places.to_vec();
    for id in members {
        let reached = layers.ties.uses[*id].keys().filter(|it| !members.contains(it));
        let used =
            BTreeSet::from_iter(reached.map(|&it| places[it]).filter(|it| it.is_component()));
        let part = &layers.parts[*id];
        let must_stay = if is_in_use(id) {
            part.is_front(layers.survey) && !used.is_empty() || used.len() > MAX_USED_BY_SHARED
        } else {
            let is_entry_point = used.len() > 1 || part.directory.is_some() && !used.is_empty();
            part.may_be_product() && !part.has_helper_name() || has_room && is_entry_point
        };
        if must_stay {
            return None;
        }
        shared[*id] = Place::Shared;
    }
    Some(shared)
}

/// How many imports, in either direction, tie `parts` to each place.
fn imports_by_place(
    layers: &Layers<'_, '_>,
    places: &[Place],
    parts: &[PartId],
) -> BTreeMap<Place, usize> {
    let mut imports = BTreeMap::new();
    for (other, count) in parts.iter().flat_map(|&id| layers.ties.of(id)) {
        *imports.entry(places[other]).or_default() += count;
    }
    imports
}

/// The share of the code that each component has.
pub(super) fn shares(layers: &Layers<'_, '_>, places: &[Place]) -> BTreeMap<Place, f64> {
    let mut shares = BTreeMap::new();
    for (id, &place) in places.iter().enumerate().filter(|(_, place)| place.is_component()) {
        *shares.entry(place).or_default() += layers.share(&[id]);
    }
    shares
}

/// Of the components with these `shares`, one with code in the language of `id`: the one that it has
/// the most imports with, or else a remainder, or else the largest.
pub(super) fn closest(
    layers: &Layers<'_, '_>,
    places: &[Place],
    id: PartId,
    shares: &BTreeMap<Place, f64>,
) -> Option<Place> {
    let imports = imports_by_place(layers, places, &[id]);
    let in_its_language = layers.in_the_language_of(id, places);
    let merit = |place: &Place| {
        (in_its_language.contains(place), imports.get(place), matches!(place, Place::Remainder(_)))
    };
    let best = shares.iter().max_by(|(one, one_share), (other, other_share)| {
        merit(one).cmp(&merit(other)).then(one_share.total_cmp(other_share))
    });
    best.map(|(&place, _)| place)
}
