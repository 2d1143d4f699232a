//! Grouping top-level parts into components.
//!
//! First [`joining`] puts together the parts that belong together. The resulting [`Candidate`]s
//! are named in order of [`prominence`], for as long as the [`arrangement`] of the remaining parts
//! around them has at most eight components. No step adds a cycle that the parts do not have.

mod add_ons;
mod adoption;
mod arrangement;
mod candidate;
mod joining;
mod layers;
mod likeness;
mod names;
mod place;
mod prominence;
mod remainders;
mod vocabulary;

pub(crate) use self::{
    arrangement::Arrangement,
    candidate::{
        COVERED_SHARE, Candidate, MAX_LIST_CHARS, MAX_LISTED, MIN_COVERED_SHARE, Standing, Subject,
    },
    layers::Layers,
    place::Place,
};
use crate::limits::{MAX_COMPONENTS, MIN_COMPONENTS};

/// No more candidates are tried, so that time stays linear in the number of parts.
const MAX_CANDIDATES: usize = 48;

/// The best arrangement that is found. It may have too few components.
pub(crate) fn group(layers: &Layers<'_, '_>) -> Arrangement {
    let apart = Candidate::all_apart(layers);
    let mut best = name_in_turn(layers, [joining::join(layers), apart.clone()].concat());
    if best.components().len() < MIN_COMPONENTS {
        best = name_in_turn(layers, apart);
    }
    best.lift_to_users(layers);
    best.unshare_what_one_component_uses(layers);
    best
}

/// `candidates` may overlap, so that a part can have a component where its group cannot.
fn name_in_turn(layers: &Layers<'_, '_>, mut candidates: Vec<Candidate>) -> Arrangement {
    candidates.retain(|it| it.standing == Standing::Hinted || !it.leaders(layers).is_empty());
    Candidate::sort(layers, &mut candidates);
    let (mut major, minor): (Vec<_>, Vec<_>) =
        candidates.iter().partition(|it| it.is_major(layers));
    major.truncate(MAX_CANDIDATES);
    let mut best = Arrangement::of_nothing_named(layers);
    // A map with too many components may fit again once the next name has emptied a remainder.
    let mut latest = best.clone();
    for candidate in &major {
        if latest.named.len() < MAX_COMPONENTS
            && !latest.shows_already(layers, candidate)
            && let Some(next) = latest.naming(layers, candidate)
        {
            latest = next;
            if latest.fits() {
                best = latest.clone();
            }
        }
    }
    // If it did not, a later candidate may fit in the room that is left.
    major.extend(minor.iter().filter(|it| it.may_fill_a_gap(layers)));
    for (candidates, enough) in [(major, MAX_COMPONENTS), (minor, MIN_COMPONENTS)] {
        for candidate in candidates.into_iter().take(MAX_CANDIDATES) {
            if best.components().len() < enough {
                best = best.naming(layers, candidate).filter(Arrangement::fits).unwrap_or(best);
            }
        }
    }
    best
}
