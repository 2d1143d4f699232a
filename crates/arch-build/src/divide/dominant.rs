//! Opening the one or two packages that have nearly all the code of a workspace.

use std::cmp::Reverse;

use super::{
    WRAPPERS,
    inner::{self, MAX_DEPTH},
    level::SOLE_SHARE,
};
use crate::{
    Part,
    limits::{MAX_COMPONENTS, SLIGHT_SHARE, SMALL_SHARE},
    survey::Survey,
};

/// Where the two largest parts have less of the code, the map says enough as it is.
const MIN_TOP_TWO_SHARE: f64 = 0.8;
/// A package with less of the code is not opened.
const MIN_DOMINANT_SHARE: f64 = 1.0 / 3.0;

/// Makes top-level parts of their largest directories, such as `shop/orders`, as far as a map has
/// room for them. Each package keeps the rest of its files.
pub(crate) fn lift_directories<'a>(survey: &Survey<'a>, parts: &mut Vec<Part<'a>>) {
    let share = |part: &Part<'_>| survey.share(part.weight);
    let mut shares = Vec::from_iter(parts.iter().map(share));
    shares.sort_by(|one, other| other.total_cmp(one));
    if shares.iter().take(2).sum::<f64>() < MIN_TOP_TWO_SHARE {
        return;
    }
    let mut lifted = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        if part.package.is_some() && share(part) >= MIN_DOMINANT_SHARE {
            lifted.extend(large_directories(survey, part, 1).into_iter().map(|inner| (at, inner)));
        }
    }
    lifted.sort_by_key(|(_, inner)| Reverse(inner.weight));
    let taken = parts.iter().filter(|part| share(part) >= SLIGHT_SHARE).count();
    for (at, inner) in lifted.into_iter().take(MAX_COMPONENTS.saturating_sub(taken)) {
        let package = &mut parts[at];
        if inner.files.len() < package.files.len() {
            package.files.retain(|file| inner.files.binary_search(file).is_err());
            package.weight -= inner.weight;
            package.is_split = true;
            let name = format!("{}/{}", package.name, inner.name);
            parts.push(Part { name, is_split: true, ..inner });
        }
    }
    parts.sort_by(|one, other| one.paths().cmp(other.paths()));
}

/// The directories of `part` that are worth a component. One that is nearly all of it gives way to
/// its own, and so does a dominant `internal/`.
fn large_directories<'a>(survey: &Survey<'a>, part: &Part<'a>, depth: usize) -> Vec<Part<'a>> {
    let mut large = Vec::new();
    for directory in inner::directories(survey, part) {
        let share = survey.share(directory.weight);
        let is_sole = share >= SOLE_SHARE * survey.share(part.weight);
        let is_wrapper = WRAPPERS.contains(&directory.name.as_str()) && share >= MIN_DOMINANT_SHARE;
        let is_opened = (is_sole || is_wrapper) && depth < MAX_DEPTH;
        let deeper =
            if is_opened { large_directories(survey, &directory, depth + 1) } else { Vec::new() };
        let has_a_subject =
            !directory.has_helper_name() && !inner::is_source_set(survey, &directory);
        if deeper.len() > 1 {
            large.extend(deeper);
        } else if share >= SMALL_SHARE && has_a_subject && !is_sole {
            large.push(directory);
        }
    }
    large
}
