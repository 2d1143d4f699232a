//! The names that several parts have in common.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use arm_core::RepoPath;

use super::Layers;
use crate::{divide::WRAPPERS, part::PROGRAMS, ties::PartId, words};

/// A family with a larger share is the whole project, as `shop-*` is in `shop`.
const MAX_FAMILY_SHARE: f64 = 0.8;
/// So is a directory with a larger share.
const MAX_DIRECTORY_SHARE: f64 = 2.0 / 3.0;
/// A member with a larger share of its family is better known by its own name.
const MAX_MEMBER_SHARE: f64 = 0.9;
/// A directory such as `lib/` or `apps/` makes one component only below this share.
const MAX_WRAPPER_SHARE: f64 = 0.1;
/// One that is mostly modules has no better divisions, and may have this share.
const MAX_FLAT_WRAPPER_SHARE: f64 = 1.0 / 3.0;

/// Each name with its parts, the most code first. They may overlap.
pub(super) fn in_common(layers: &Layers<'_, '_>) -> Vec<(String, Vec<PartId>)> {
    let mut found = [directories(layers), namesakes(layers), families(layers)].concat();
    found.retain(|(name, _)| (layers.options.is_valid_title)(name));
    // A package that was too large for one component is not made larger again.
    found.retain(|(_, parts)| !parts.iter().any(|&id| layers.parts[id].is_split));
    found.sort_by_cached_key(|(_, parts)| Reverse(layers.weight(parts)));
    found
}

/// The parts that have one name in different wrappers: `mail`, for `pkg/mail` and `internal/mail`.
fn namesakes(layers: &Layers<'_, '_>) -> Vec<(String, Vec<PartId>)> {
    let mut by_name = BTreeMap::<&str, Vec<PartId>>::new();
    for (id, part) in layers.parts.iter().enumerate() {
        let in_wrapper = part.name.split_once('/').filter(|(top, _)| WRAPPERS.contains(top));
        by_name.entry(in_wrapper.map_or(&part.name, |(_, name)| name)).or_default().push(id);
    }
    by_name.retain(|_, ids| ids.len() > 1);
    by_name.into_iter().map(|(name, ids)| (name.to_owned(), ids)).collect()
}

/// The directories of several parts: `plugins`, for `plugins/a` and `plugins/b`.
fn directories(layers: &Layers<'_, '_>) -> Vec<(String, Vec<PartId>)> {
    let mut by_directory = BTreeMap::<&str, Vec<PartId>>::new();
    for (id, part) in layers.parts.iter().enumerate() {
        for directory in part.paths().take(1).flat_map(RepoPath::ancestors) {
            by_directory.entry(directory).or_default().push(id);
        }
    }
    let mut found = Vec::new();
    // The deepest comes first, since of two with the same parts it says more.
    for (directory, mut ids) in by_directory.into_iter().rev() {
        let mut name = words::last_name(directory);
        for part in ids.iter().map(|&id| &layers.parts[id]) {
            // A package with others inside it keeps its name.
            if part.directory.as_ref().is_some_and(|own| own.as_str() == directory) {
                name = &part.name;
            }
        }
        let modules = ids.iter().filter(|&&id| layers.is_module(id)).count();
        let packages = ids.iter().filter(|&&id| layers.parts[id].package.is_some()).count();
        let most = match WRAPPERS.contains(&name) {
            true if 2 * modules > ids.len() => MAX_FLAT_WRAPPER_SHARE,
            true if packages == ids.len() => MAX_WRAPPER_SHARE,
            false => MAX_DIRECTORY_SHARE,
            true => continue,
        };
        let is_small = layers.share(&ids) < most;
        ids.retain(|&id| !stays_apart(layers, id, name));
        if !name.is_empty() && ids.len() > 1 && is_small {
            found.push((name.to_owned(), ids));
        }
    }
    found
}

/// A command line stays apart from the rest of its `directory`.
fn stays_apart(layers: &Layers<'_, '_>, id: PartId, directory: &str) -> bool {
    let part = &layers.parts[id];
    let is_program = PROGRAMS.contains(&part.name.as_str()) && !PROGRAMS.contains(&directory);
    is_program && part.package.is_none() && !layers.is_slight(&[id])
}

/// The parts in one directory whose names start alike: `hir` for `hir` and `hir-def`, and
/// `compiler-*` for `compiler-core` and `compiler-dom`.
fn families(layers: &Layers<'_, '_>) -> Vec<(String, Vec<PartId>)> {
    let names: BTreeSet<&str> = layers.parts.iter().map(|part| part.name.as_str()).collect();
    let mut by_start = BTreeMap::<&str, Vec<PartId>>::new();
    let mut later_words = BTreeMap::<String, usize>::new();
    for (id, part) in layers.parts.iter().enumerate() {
        let name = part.name.as_str();
        for (at, letter) in name.char_indices().skip(1) {
            let start = &name[..at];
            // `WebAppComponents` is of the family of the package `WebApp`.
            let continues =
                part.package.is_some() && !letter.is_lowercase() && names.contains(start);
            if start.ends_with(char::is_alphanumeric) && ("-_.".contains(letter) || continues) {
                by_start.entry(start).or_default().push(id);
            }
        }
        by_start.entry(name).or_default().push(id);
        for word in words::split(name).into_iter().skip(1) {
            *later_words.entry(word).or_default() += 1;
        }
    }
    let mut found = Vec::new();
    // The longest start comes first, since of two with the same parts it says more.
    for (start, mut ids) in by_start.into_iter().rev() {
        // A sample in Python is not of a family of crates.
        let largest = ids.iter().max_by_key(|&&id| layers.parts[id].weight);
        let language = largest.map(|&id| layers.language(id));
        ids.retain(|&id| Some(layers.language(id)) == language);
        let first = &layers.parts[ids[0]];
        // Beside `react-store` and `vue-store`, `store-core` is named after the project.
        let names_project = later_words.get(&start.to_lowercase()).is_some_and(|&n| n >= ids.len());
        let is_together = ids.iter().all(|&id| layers.parts[id].container() == first.container());
        // A large `xml_schema` does not go by the name of a tiny `xml`.
        let is_other_name = |&id: &PartId| {
            layers.parts[id].name != start
                && layers.share(&[id]) > MAX_MEMBER_SHARE * layers.share(&ids)
        };
        if ids.len() > 1
            && layers.share(&ids) < MAX_FAMILY_SHARE
            && is_together
            && !names_project
            && !ids.iter().any(is_other_name)
        {
            let name = match first.name[start.len()..].chars().next() {
                Some(separator) if !names.contains(start) => format!("{start}{separator}*"),
                _ => start.to_owned(),
            };
            found.push((name, ids));
        }
    }
    found
}
