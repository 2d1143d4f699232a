//! Finding the component for a part that is too small to have one.
//!
//! `menu/` is mostly imported by `toolbar/`, and is much more like that than like any other
//! component. So it goes there, and not into a remainder.

use super::{Candidate, Layers, candidate::NOTABLE_PROMINENCE, likeness::Likeness};
use crate::limits::SMALL_SHARE;

/// A guest is at least this like its host,
const MIN_LIKENESS: f64 = 0.3;
/// and so many times as like it as any other component.
const MIN_LEAD: f64 = 1.2;

/// The place among `hosts` of the one that adopts `guest`, and what the two make together.
pub(super) fn of(
    layers: &Layers<'_, '_>,
    likeness: &Likeness,
    hosts: &[Candidate],
    guest: &Candidate,
) -> Option<(usize, Candidate)> {
    let id = guest.parts[0];
    let part = &layers.parts[id];
    if part.has_helper_name() || part.is_facade() || layers.share(&guest.parts) >= SMALL_SHARE {
        return None;
    }
    let mut ranked =
        Vec::from_iter(hosts.iter().map(|host| likeness.of((host.parts[0], id))).enumerate());
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let [(at, best), (_, second), ..] = ranked[..] else { return None };
    let host = &hosts[at];

    let (mut by_host, mut by_all) = (0, 0);
    for (user, imports) in guest.parts.iter().flat_map(|&id| &layers.ties.users[id]) {
        if !guest.parts.contains(user) && !layers.parts[*user].is_facade() {
            by_all += imports;
            by_host += if host.parts.contains(user) { *imports } else { 0 };
        }
    }
    // A base that all import stays outside any one component, and so does an adapter that none does.
    let belongs = 2 * by_host > by_all
        && best >= MIN_LIKENESS.max(MIN_LEAD * second)
        && layers.are_neighbours(host.parts[0], id);
    if !belongs {
        return None;
    }

    let mut joined = host.clone();
    joined.parts.extend(&guest.parts);
    if layers.prominence(&guest.parts) >= NOTABLE_PROMINENCE {
        joined.subjects.extend(guest.subjects.iter().cloned());
    }
    (joined.room(layers) >= 0.0).then_some((at, joined))
}
