//! From groups of units to components and their claims.

use std::collections::BTreeMap;

use arm_core::RepoPath;
use rustc_hash::FxHashSet;

use super::{
    cluster::Clusters,
    unit::{Unit, UnitId},
};
use crate::{
    Component, Index, PathKind, Tier,
    build::{
        survey::Survey,
        wording::{Ties, Wording, rationale},
    },
};

/// Who holds a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Holder {
    Group(usize),
    Shared,
}

/// `base` with a component for each group, in the same order, and no new connections yet.
pub(super) fn assemble(
    survey: &Survey<'_>,
    base: &Index,
    units: &[Unit],
    clusters: &Clusters,
) -> Index {
    let holders = holders(units, clusters);
    let mut index = base.clone();
    let wording = Wording::new(survey);
    for (at, group) in clusters.groups.iter().enumerate() {
        let members: Vec<_> = group.iter().map(|&id| &units[id]).collect();
        if at >= base.components.len() {
            let (id, title) = wording.name(&members, &index.components);
            let primary = Tier::new(Vec::new(), Vec::new(), rationale::of(&members));
            let purpose = wording.purpose(&members, &ties(units, clusters, at));
            let mut component = Component::new(id, title, purpose, primary);
            component.depends_on = Some(Vec::new());
            index.components.push(component);
        }
        let tier = &mut index.components[at].code_ownership.primary;
        claim_units(survey, tier, &members, &holders, Holder::Group(at));
    }
    for (id, users) in &clusters.shared {
        for &user in users {
            for (kind, path) in &units[*id].claims {
                share(&mut index.components[user], *kind, path);
            }
        }
    }
    index
}

/// The anchors of the groups that use the group `at`, and of those that it uses.
fn ties<'a>(units: &'a [Unit], clusters: &Clusters, at: usize) -> Ties<'a> {
    let anchors =
        |others: &[usize]| others.iter().map(|&it| &units[clusters.groups[it][0]]).collect();
    let (users, used) = &clusters.ties[at];
    Ties { users: anchors(users), used: anchors(used) }
}

/// Adds the claims of new `members` to a primary tier, in as few paths as say the same.
fn claim_units(
    survey: &Survey<'_>,
    tier: &mut Tier,
    members: &[&Unit],
    holders: &BTreeMap<&str, Holder>,
    holder: Holder,
) {
    let is_ours = |path: &RepoPath| holders.get(path.as_str()) == Some(&holder);
    tier.directories.retain(is_ours);
    tier.files.retain(is_ours);
    let is_needed = |path: &RepoPath| {
        let outer = path.ancestors().skip(1).find_map(|above| holders.get(above));
        is_ours(path) && outer != Some(&holder)
    };
    let new = || members.iter().filter(|unit| !unit.is_kept());
    let files: FxHashSet<_> = new().flat_map(|unit| &unit.files).collect();
    let is_all_ours = |directory: &RepoPath| {
        let mut below = survey.below(directory);
        below.len() > 1
            && !holders.contains_key(directory.as_str())
            && below.all(|it| files.contains(&it))
    };
    let mut whole = FxHashSet::default();
    for (kind, path) in new().flat_map(|unit| &unit.claims).filter(|(_, path)| is_needed(path)) {
        let directory = path.parent().filter(|_| *kind == PathKind::File);
        match directory.filter(|it| whole.contains(it) || is_all_ours(it)) {
            Some(directory) => {
                tier.directories.extend(whole.insert(directory.clone()).then_some(directory))
            }
            None => paths_of(tier, *kind).push(path.clone()),
        }
    }
}

/// Adds `path` to the component's shared paths.
pub(super) fn share(component: &mut Component, kind: PathKind, path: &RepoPath) {
    let empty = || Tier::new(Vec::new(), Vec::new(), "Helpers that other components use too.");
    let paths = paths_of(component.code_ownership.shared.get_or_insert_with(empty), kind);
    if !paths.contains(path) {
        paths.push(path.clone());
    }
}

fn paths_of(tier: &mut Tier, kind: PathKind) -> &mut Vec<RepoPath> {
    match kind {
        PathKind::Directory => &mut tier.directories,
        PathKind::File => &mut tier.files,
    }
}

/// A unit that an earlier component let go of comes later than it, and so takes the claim over.
fn holders<'a>(units: &'a [Unit], clusters: &Clusters) -> BTreeMap<&'a str, Holder> {
    let groups = clusters.groups.iter().enumerate();
    let grouped =
        groups.flat_map(|(at, group)| group.iter().map(move |&id| (id, Holder::Group(at))));
    let shared = clusters.shared.iter().map(|&(id, _)| (id, Holder::Shared));
    let by_unit: BTreeMap<UnitId, Holder> = grouped.chain(shared).collect();
    let claims = by_unit.into_iter().flat_map(|(id, holder)| {
        units[id].claims.iter().map(move |(_, path)| (path.as_str(), holder))
    });
    claims.collect()
}
