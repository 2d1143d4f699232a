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
    survey::{Survey, language_of},
};

/// Where the two largest parts have less of the code, the map says enough as it is.
const MIN_TOP_TWO_SHARE: f64 = 0.8;
/// A package with less of the code is not opened.
const MIN_DOMINANT_SHARE: f64 = 1.0 / 3.0;
/// Fewer slight packages than this usually find a place without a component of their own.
const PACKAGES_PER_REMAINDER: usize = 3;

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
    let (slight, others): (Vec<_>, Vec<_>) = parts.iter().partition(|it| share(it) < SLIGHT_SHARE);
    // Slight packages need remainders: one for those above the dominant package's neighbours, and
    // one for those below.
    let products = slight.iter().filter(|it| it.may_be_product()).count();
    let taken = others.len() + (products / PACKAGES_PER_REMAINDER).min(2);
    for (at, inner) in lifted.into_iter().take(MAX_COMPONENTS.saturating_sub(taken)) {
        let package = &mut parts[at];
        if inner.files.len() < package.files.len() {
            package.files.retain(|file| inner.files.binary_search(file).is_err());
            package.weight -= inner.weight;
            package.is_split = true;
            let name = lifted_name(package, &inner);
            parts.push(Part { name, is_split: true, ..inner });
        }
    }
    parts.sort_by(|one, other| one.paths().cmp(other.paths()));
}

/// `shop/orders`. In JavaScript that would be the name of an entry point, which may be other code,
/// so there it has the whole path: `shop/lib/orders`.
fn lifted_name(package: &Part<'_>, inner: &Part<'_>) -> String {
    let is_javascript = package.package.is_some_and(|it| language_of(it.ecosystem) == "javascript");
    let directories = package.directory.as_ref().zip(inner.directory.as_ref());
    match directories.and_then(|(outer, inner)| inner.as_str().strip_prefix(outer.as_str())) {
        Some(path) if is_javascript => format!("{}{path}", package.name),
        _ => format!("{}/{}", package.name, inner.name),
    }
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
