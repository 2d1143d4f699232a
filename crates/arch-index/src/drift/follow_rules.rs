//! The selectors of rules follow their files.

use std::collections::BTreeSet;

use arm_core::RepoPath;

use super::{
    Drift,
    report::{PathSetDrift, RuleDrift},
};
use crate::{
    Id, Index, Selector,
    model::{alternatives, selector::split_at_wildcard},
};

/// Call it once the components and parts that have gone are out of `index`.
pub(super) fn follow(index: &mut Index, drift: &Drift) {
    let ids: BTreeSet<Id> = index.ids().cloned().collect();
    for selector in index.rules.iter_mut().flat_map(|rule| rule.selectors_mut()) {
        let globs = if selector.is_of_paths(&drift.index) {
            moved_globs(selector, &drift.rule_paths)
        } else if ids.iter().any(|id| id == selector.as_str()) {
            Vec::new()
        } else {
            paths_of_gone_id(selector.as_str(), drift)
        };
        if !globs.is_empty()
            && let Ok(moved) = Selector::try_from(alternatives::join(&globs))
        {
            *selector = moved;
        }
    }
}

/// Its alternatives as they are now, if any has moved: `app/features/*` for `src/features/*`.
fn moved_globs(selector: &Selector, drift: &RuleDrift) -> Vec<String> {
    let (before, mut after) = (alternatives::split(selector.as_str()), Vec::new());
    for glob in &before {
        let mut moved = Vec::new();
        if let Some(matches) = drift.dead_globs.get(glob) {
            moved.extend(matches.iter().flat_map(|it| places(it, "", &drift.paths)));
        } else if let Some((start, rest)) = split_at_wildcard(glob) {
            moved.extend(places(&start, rest, &drift.paths));
        }
        after.extend(if moved.is_empty() { vec![glob.clone()] } else { moved });
    }
    if after == before { Vec::new() } else { after }
}

/// Where the code of a component or part that is gone has moved to, or else where it was.
fn paths_of_gone_id(id: &str, drift: &Drift) -> Vec<String> {
    let of_component = drift.index.component(id).into_iter().flat_map(|it| it.primary().paths());
    let of_part = drift.index.part(id).into_iter().flat_map(|it| &it.paths);
    let mut globs = Vec::new();
    for path in of_component.chain(of_part) {
        let mut sets = drift.part_paths.iter().chain([&drift.claims]);
        let Some(set) = sets.find(|it| it.deleted.contains(path)) else { continue };
        let moved = places(path, "", set);
        globs.extend(if moved.is_empty() { vec![glob_for(path, "")] } else { moved });
    }
    globs
}

fn places(path: &RepoPath, rest: &str, drift: &PathSetDrift) -> Vec<String> {
    drift.destinations(path).map(|(_, to)| glob_for(to, rest)).collect()
}

fn glob_for(path: &RepoPath, rest: &str) -> String {
    let glob = format!("{}{rest}", globset::escape(path.as_str()));
    // A bare name could be taken for an id.
    if glob.contains('/') { glob } else { format!("./{glob}") }
}
