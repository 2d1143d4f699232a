//! The imports and declared dependencies between top-level parts.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use crate::{
    Part,
    survey::{FileId, Survey},
};

/// A place in the list of top-level parts.
pub(crate) type PartId = usize;

/// Who uses whom, and how much.
#[derive(Debug)]
pub(crate) struct Ties {
    /// For each part, how often it imports each other one. A dependency in a manifest counts once.
    pub(crate) uses: Vec<BTreeMap<PartId, usize>>,
    /// The same, seen from the other end.
    pub(crate) users: Vec<BTreeMap<PartId, usize>>,
    /// For each pair, the files of the first that import the second as they run.
    importers: BTreeMap<(PartId, PartId), BTreeSet<FileId>>,
}

impl Ties {
    pub(crate) fn between(survey: &Survey<'_>, parts: &[Part<'_>]) -> Self {
        let none = vec![BTreeMap::new(); parts.len()];
        let mut ties = Self { uses: none.clone(), users: none, importers: BTreeMap::new() };
        let mut part_of = vec![None; survey.files.len()];
        let mut packages = BTreeMap::new();
        for (id, part) in parts.iter().enumerate() {
            part.files.iter().for_each(|&file| part_of[file] = Some(id));
            packages.extend(part.package.map(|package| (&package.directory, (id, package))));
        }
        for link in &survey.links {
            let Some((from, to)) = part_of[link.from].zip(part_of[link.to]) else { continue };
            ties.add(from, to);
            if from != to && !link.is_type_only {
                ties.importers.entry((from, to)).or_default().insert(link.from);
            }
        }
        for &(from, package) in packages.values() {
            for (to, _) in package.local_dependencies.iter().filter_map(|it| packages.get(it)) {
                ties.add(from, *to);
            }
        }
        ties
    }

    fn add(&mut self, from: PartId, to: PartId) {
        if from != to {
            *self.uses[from].entry(to).or_default() += 1;
            *self.users[to].entry(from).or_default() += 1;
        }
    }

    /// The parts that `part` uses or is used by, each with a number of imports.
    pub(crate) fn of(&self, part: PartId) -> impl Iterator<Item = (PartId, usize)> {
        self.uses[part].iter().chain(&self.users[part]).map(|(&other, &count)| (other, count))
    }

    /// Whether `part` imports no other as it runs.
    pub(crate) fn imports_nothing(&self, part: PartId) -> bool {
        self.uses[part].keys().all(|&used| !self.importers.contains_key(&(part, used)))
    }

    /// `start` and all that it uses, directly or not.
    pub(crate) fn reached_from(&self, start: PartId) -> Vec<PartId> {
        let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(id) = pending.pop() {
            pending.extend(self.uses[id].keys().filter(|&&used| reached.insert(used)));
        }
        Vec::from_iter(reached)
    }

    /// The edges that put one part above another: the run-time imports, and the imports of types
    /// and declared dependencies that are on no cycle.
    pub(crate) fn layering(&self) -> Vec<(PartId, PartId)> {
        let mut edges = Vec::new();
        for (from, uses) in self.uses.iter().enumerate() {
            edges.extend(uses.keys().map(|&to| (from, to)));
        }
        let cycle = cycle_numbers(self.uses.len(), &edges);
        edges.retain(|edge| self.importers.contains_key(edge) || cycle[edge.0] != cycle[edge.1]);
        edges
    }

    /// The files that are alone in their part in importing another part on the same cycle.
    pub(crate) fn lone_cycle_importers(&self) -> BTreeSet<FileId> {
        let edges = Vec::from_iter(self.importers.keys().copied());
        let cycle = cycle_numbers(self.uses.len(), &edges);
        let mut lone = BTreeSet::new();
        for (&(from, to), files) in &self.importers {
            if cycle[from] == cycle[to] && files.len() == 1 {
                lone.extend(files);
            }
        }
        lone
    }
}

/// The nodes `0..count` in sets whose members all reach each other. A node on no cycle is a set of
/// its own, and each set comes after those that it reaches.
pub(crate) fn cycles_from_below(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), (), usize>::from_edges(edges);
    while graph.node_count() < count {
        graph.add_node(());
    }
    let numbers =
        |cycle: Vec<_>| cycle.into_iter().map(petgraph::graph::NodeIndex::index).collect();
    kosaraju_scc(&graph).into_iter().map(numbers).collect()
}

/// For each node, a number that it shares with those on a cycle with it.
pub(crate) fn cycle_numbers(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut numbers = vec![0; count];
    for (number, cycle) in cycles_from_below(count, edges).into_iter().enumerate() {
        cycle.into_iter().for_each(|node| numbers[node] = number);
    }
    numbers
}
