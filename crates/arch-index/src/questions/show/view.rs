//! Measuring one piece of the map: its size, its parts, and the imports that cross its edge.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Inner, Overview, Usage};
use crate::{
    Id, Part, PartRef, Subject,
    code_graph::{CodeGraph, Link, Name, NodeId, Place},
    questions::{ids_of, members, top_directory},
};

pub(super) struct View<'g> {
    pub(super) graph: &'g CodeGraph<'g>,
    /// For each node, whether it is in what is shown.
    pub(super) members: Vec<bool>,
    /// The ids from the component down to what is shown or, for a path, to its deepest part.
    pub(super) ids: Vec<&'g Id>,
    pub(super) part: Option<PartRef>,
}

impl<'g> View<'g> {
    pub(super) fn new(graph: &'g CodeGraph<'g>, subject: Option<&Subject>) -> Self {
        let (ownership, tree) = (&graph.ownership, graph.ownership.parts());
        let (owner, part) = match subject {
            None => (None, None),
            Some(Subject::Component(id)) => (graph.index.component(id), None),
            Some(Subject::Part(id)) => {
                (tree.find(id).and_then(|it| tree.component(it)), tree.find(id))
            }
            Some(Subject::Path(path)) => (ownership.owner(path), ownership.part(path)),
        };
        let ids = ids_of(graph, &Place { owner, part, ..Default::default() });
        let members =
            subject.map_or_else(|| vec![true; graph.nodes.len()], |it| members(graph, it));
        Self { graph, members, ids, part }
    }

    pub(super) fn describe(&self, subject: Option<&Subject>) -> Overview {
        let index = self.graph.index;
        let sources = self.graph.sources().zip(&self.members);
        let mut overview = Overview {
            within: self.ids.iter().copied().cloned().collect(),
            files: sources.filter(|((_, node), is_in)| **is_in && !node.is_ignored).count(),
            uses: self.usages(|link| (link.from, link.to)),
            used_by: self.usages(|link| (link.to, link.from)),
            may_not_import: self.may_not_import(),
            ..Overview::default()
        };
        match subject {
            None => {
                let components = index.components.iter().map(|it| Inner {
                    title: Some(it.title.clone()),
                    ..Inner::new(&it.id, &it.purpose, &it.parts)
                });
                overview.inside = self.measure(components.chain(inner_parts(&index.parts)));
            }
            Some(Subject::Component(id) | Subject::Part(id)) => {
                overview.within.pop();
                if let Some(component) = index.component(id) {
                    overview.title = Some(component.title.clone());
                    overview.purpose.clone_from(&component.purpose);
                    overview.paths = component.primary().paths().cloned().collect();
                    overview.inside = self.measure(inner_parts(&component.parts));
                } else if let Some(part) = index.part(id) {
                    overview.purpose.clone_from(&part.purpose);
                    overview.paths.clone_from(&part.paths);
                    overview.inside = self.measure(inner_parts(&part.parts));
                }
            }
            Some(Subject::Path(_)) => {}
        }
        overview
    }

    /// Fills in the size of each, and which of the others it imports.
    fn measure(&self, inside: impl Iterator<Item = Inner>) -> Vec<Inner> {
        let graph = self.graph;
        let mut inside: Vec<Inner> = inside.collect();
        let positions: FxHashMap<Id, usize> =
            inside.iter().map(|it| it.id.clone()).zip(0..).collect();
        let mut by_place = FxHashMap::default();
        let position_of = graph.nodes.iter().map(|node| {
            *by_place.entry(node.place).or_insert_with(|| {
                ids_of(graph, graph.place(node.place))
                    .into_iter()
                    .find_map(|id| positions.get(id).copied())
            })
        });
        let position_of: Vec<Option<usize>> = position_of.collect();
        for ((_, node), position) in graph.sources().zip(&position_of) {
            if let Some(at) = position.filter(|_| !node.is_ignored) {
                inside[at].files += 1;
            }
        }
        let checked = graph.links.iter().filter(|link| graph.nodes[link.from].is_runtime);
        let edges: FxHashSet<_> = checked
            .filter_map(|it| Some((position_of[it.from].zip(position_of[it.to])?, it.type_only)))
            .collect();
        let pairs = BTreeSet::from_iter(edges.iter().map(|&(pair, _)| pair));
        for (from, to) in pairs.into_iter().filter(|(from, to)| from != to) {
            let id = inside[to].id.clone();
            if !edges.contains(&((from, to), false)) {
                inside[from].types_only.push(id.clone());
            }
            inside[from].uses.push(id);
        }
        inside
    }

    /// The imports that cross the edge of what is shown. `ends` gives the inner end, then the outer.
    fn usages(&self, ends: impl Fn(&Link<'g>) -> (NodeId, NodeId)) -> Vec<Usage> {
        let mut found: BTreeMap<&str, (FxHashSet<_>, bool)> = BTreeMap::new();
        for link in &self.graph.links {
            let ((inner, outer), importer) = (ends(link), &self.graph.nodes[link.from]);
            if self.members[inner]
                && !self.members[outer]
                && (importer.is_runtime || !importer.is_ignored)
                && let Name::Path(path) = self.graph.nodes[outer].name
            {
                let (pairs, at_run_time) =
                    found.entry(self.name_from_here(outer, path)).or_default();
                pairs.insert((link.from, link.target));
                *at_run_time |= !link.type_only;
            }
        }
        let mut usages = Vec::new();
        for (name, (pairs, at_run_time)) in found {
            usages.push(Usage {
                name: name.to_owned(),
                imports: pairs.len(),
                type_only: !at_run_time,
            });
        }
        usages.sort_by_key(|usage| std::cmp::Reverse(usage.imports));
        usages
    }

    /// A component names other components. A part names top-level parts, and its nearer siblings.
    fn name_from_here(&self, node: NodeId, path: &'g RepoPath) -> &'g str {
        let place = self.graph.place_of(node);
        let ids = ids_of(self.graph, place);
        let skips_component = self.part.is_some() && place.owner.is_some() && place.part.is_some();
        let mut candidates = ids.into_iter().skip(usize::from(skips_component));
        match (candidates.find(|id| !self.ids.contains(id)), place.claim) {
            (Some(id), _) => id,
            (None, Some(_)) if place.owner.is_some() || place.part.is_some() => path.as_str(),
            (None, Some(shared)) => shared.as_str(),
            (None, None) => top_directory(path),
        }
    }
}

impl Inner {
    fn new(id: &Id, purpose: &str, parts: &[Part]) -> Self {
        let parts = parts.iter().map(|part| part.id.clone()).collect();
        Self {
            id: id.clone(),
            title: None,
            purpose: purpose.to_owned(),
            files: 0,
            parts,
            uses: Vec::new(),
            types_only: Vec::new(),
        }
    }
}

fn inner_parts(parts: &[Part]) -> impl Iterator<Item = Inner> {
    parts.iter().map(|part| Inner::new(&part.id, &part.purpose, &part.parts))
}
