//! How much a reader would miss a part in the titles of a map.
//!
//! It is the part's share of the code, more if many imports lead to or from it, and less if few do:
//! a table counts for less than an engine of its size. The fringe of a project counts for less again.

use std::collections::BTreeMap;

use crate::{Part, survey::Survey, words};

/// Imports make code count for no less than this, beside other code of its size,
const MIN_FACTOR: f64 = 1.0 / 3.0;
/// and for no more than this.
const MAX_FACTOR: f64 = 1.5;
/// What helpers count for, and the likes of `contrib`, and the few scripts in another language.
const FRINGE_FACTOR: f64 = 1.0 / 3.0;
/// What `core` and `shop-core` count for: by that name, the maintainers say that it is the heart.
const CORE_FACTOR: f64 = 2.0;
/// A language with less of the code than this is on the fringe.
const MIN_LANGUAGE_SHARE: f64 = 0.1;

/// For each part, its share of the code. A directory counts for no more than all the others, or else two
/// hundred `providers/` would make all of the library that calls them look slight.
pub(super) fn shares(parts: &[Part<'_>]) -> Vec<f64> {
    let total: u64 = parts.iter().map(Part::weight).sum();
    let weights = Vec::from_iter(parts.iter().map(|part| match part.package {
        Some(_) => part.weight,
        None => part.weight.min(total - part.weight),
    }));
    let total = weights.iter().sum::<u64>().max(1) as f64;
    weights.into_iter().map(|weight| weight as f64 / total).collect()
}

/// For each part, its prominence. `languages` has the main one of each part, since numbers of
/// imports compare only within a language.
pub(super) fn of_each(
    survey: &Survey<'_>,
    parts: &[Part<'_>],
    languages: &[&str],
    shares: &[f64],
) -> Vec<f64> {
    let densities = import_densities(survey, parts);
    let mut by_language = BTreeMap::<&str, Vec<usize>>::new();
    for (id, language) in languages.iter().enumerate() {
        by_language.entry(language).or_default().push(id);
    }
    let mut prominences = vec![0.0; parts.len()];
    for mut ids in by_language.into_values() {
        ids.sort_by(|&one, &other| densities[one].total_cmp(&densities[other]));
        let median = densities[ids[ids.len() / 2]];
        let is_rare =
            survey.share(ids.iter().map(|&id| parts[id].weight).sum()) < MIN_LANGUAGE_SHARE;
        for id in ids {
            // It takes eight times the imports to count twice.
            let ratio = if median > 0.0 { densities[id] / median } else { 1.0 };
            let mut factor = ratio.cbrt().clamp(MIN_FACTOR, MAX_FACTOR);
            if is_rare || parts[id].has_helper_name() || parts[id].has_fringe_name() {
                factor *= FRINGE_FACTOR;
            }
            if words::split(&parts[id].name).last().is_some_and(|word| word == "core") {
                factor *= CORE_FACTOR;
            }
            prominences[id] = factor * shares[id];
        }
    }
    prominences
}

/// For each part, the imports to and from its files, beside what their sizes would suggest: a file
/// of four times the size has about twice the imports.
fn import_densities(survey: &Survey<'_>, parts: &[Part<'_>]) -> Vec<f64> {
    let mut imports_of_file = vec![0.0; survey.files.len()];
    for link in &survey.links {
        imports_of_file[link.from] += 1.0;
        imports_of_file[link.to] += 1.0;
    }
    let mut densities = Vec::new();
    for part in parts {
        let imports: f64 = part.files.iter().map(|&id| imports_of_file[id]).sum();
        let size: f64 = part.files.iter().map(|&id| (survey.files[id].weight as f64).sqrt()).sum();
        densities.push(imports / size.max(1.0));
    }
    densities
}
