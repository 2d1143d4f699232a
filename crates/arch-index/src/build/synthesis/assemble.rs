//! From groups of units to components and their claims.

use std::collections::BTreeMap;

use arm_core::RepoPath;

use super::{
    cluster::Clusters,
    unit::{Shape, Unit, UnitId},
};
use crate::{
    Component, Index, PathKind, Tier,
    build::{survey::Survey, wording::Wording, words},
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
            let primary = Tier::new(Vec::new(), Vec::new(), rationale(&members));
            let mut component = Component::new(id, title, wording.purpose(&members), primary);
            component.depends_on = Some(Vec::new());
            index.components.push(component);
        }
        let tier = &mut index.components[at].code_ownership.primary;
        let is_ours = |path: &RepoPath| holders.get(path.as_str()) == Some(&Holder::Group(at));
        tier.directories.retain(is_ours);
        tier.files.retain(is_ours);
        // A claim that lies in another of the same component says nothing new.
        let is_needed = |path: &RepoPath| {
            let outer = path.ancestors().skip(1).find_map(|above| holders.get(above));
            is_ours(path) && outer != Some(&Holder::Group(at))
        };
        let claims = members.iter().filter(|unit| !unit.is_kept()).flat_map(|unit| &unit.claims);
        claims
            .filter(|(_, path)| is_needed(path))
            .for_each(|(kind, path)| claim(tier, *kind, path));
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

/// Adds `path` to the component's shared paths.
pub(super) fn share(component: &mut Component, kind: PathKind, path: &RepoPath) {
    let empty = || Tier::new(Vec::new(), Vec::new(), "Helpers that other components use too.");
    claim(component.code_ownership.shared.get_or_insert_with(empty), kind, path);
}

fn claim(tier: &mut Tier, kind: PathKind, path: &RepoPath) {
    let paths = match kind {
        PathKind::Directory => &mut tier.directories,
        PathKind::File => &mut tier.files,
    };
    if !paths.contains(path) {
        paths.push(path.clone());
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

fn rationale(members: &[&Unit]) -> String {
    let Some((anchor, others)) = members.split_first() else { return String::new() };
    let path = &anchor.path;
    let start = match &anchor.shape {
        Shape::Package => format!("The package at {path}"),
        Shape::Loose if path.is_root() => "The source files at the root".to_owned(),
        Shape::Loose => format!("The source files directly in {path}"),
        Shape::Named { name, .. } => format!("The paths that the source lists under {name}"),
        Shape::Directory | Shape::Module | Shape::Kept { .. } => format!("The module at {path}"),
    };
    match others.len() {
        0 => format!("{start}."),
        count => {
            let others = words::count(count, "smaller part");
            format!("{start}, with {others} that imports, names or place tie most closely to it.")
        }
    }
}
