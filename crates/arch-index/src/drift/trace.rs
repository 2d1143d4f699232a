//! What commits have done to each set of paths in an index.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

use super::{
    comparison::{Comparison, Fate, Fates, with_fate},
    moves,
    path_set::PathSet,
    report::{PathSetDrift, RuleDrift},
};
use crate::{
    Index, PathKind, Result, ignore,
    model::{alternatives, selector::split_at_wildcard},
};

/// Where the files of the paths that commits have ended went.
pub(super) fn claims(
    paths: &PathSet<'_>,
    comparison: &Comparison<'_>,
    fates: &Fates<'_>,
) -> Result<PathSetDrift> {
    let deleted = with_fate(fates, Fate::Deleted);
    Ok(PathSetDrift { moves: moves::trace(comparison, paths, &deleted)?, deleted })
}

pub(super) fn rules(index: &Index, comparison: &Comparison<'_>) -> Result<RuleDrift> {
    let (mut lost, mut dead_globs) = (BTreeSet::new(), BTreeMap::new());
    let selectors = index.rules.iter().flat_map(|rule| rule.selectors());
    let globs = selectors
        .filter(|it| it.is_of_paths(index))
        .flat_map(|it| alternatives::split(it.as_str()));
    for glob in BTreeSet::from_iter(globs) {
        let Some((start, rest)) = split_at_wildcard(&glob) else { continue };
        if comparison.has_lost(&start)? {
            lost.insert(start);
        } else if !rest.is_empty() {
            let matches = last_matches(&glob, &start, comparison)?;
            lost.extend(matches.iter().cloned());
            dead_globs.extend((!matches.is_empty()).then_some((glob, matches)));
        }
    }
    Ok(RuleDrift { paths: of_lost(lost, comparison)?, dead_globs })
}

/// What `glob` matched, if it now matches nothing. While it has other matches, one that has moved
/// was meant to leave it, as when `features/cart` becomes `shared/cart`.
fn last_matches(
    glob: &str,
    start: &RepoPath,
    comparison: &Comparison<'_>,
) -> Result<BTreeSet<RepoPath>> {
    let departures = Vec::from_iter(comparison.departures().filter(|it| start.contains(it)));
    if departures.is_empty() {
        return Ok(BTreeSet::new());
    }
    let glob = ignore::parse_selector(glob)?.compile_matcher();
    let matched = |file: &RepoPath| {
        let highest = file.ancestors().filter(|it| !it.is_empty() && glob.is_match(it)).last();
        RepoPath::root().join(highest?)
    };
    let matches = BTreeSet::from_iter(departures.into_iter().filter_map(matched));
    let is_dead =
        !matches.is_empty() && !comparison.has_any(start, |file| matched(file).is_some())?;
    Ok(if is_dead { matches } else { BTreeSet::new() })
}

fn of_lost(lost: BTreeSet<RepoPath>, comparison: &Comparison<'_>) -> Result<PathSetDrift> {
    // Paths of one length cannot nest, so each keeps all its files.
    let mut by_length: BTreeMap<usize, BTreeSet<RepoPath>> = BTreeMap::new();
    for path in lost {
        by_length.entry(path.segments().count()).or_default().insert(path);
    }
    let mut drift = PathSetDrift::default();
    for deleted in by_length.into_values() {
        // Tracing asks nothing about the kind.
        let path_set =
            PathSet::new(deleted.iter().map(|path| (PathKind::Directory, path)).collect());
        drift.moves.extend(moves::trace(comparison, &path_set, &deleted)?);
        drift.deleted.extend(deleted.iter().cloned());
    }
    drift.moves.retain(|moved| moved.follow_as.is_some());
    drift.moves.sort();
    Ok(drift)
}
