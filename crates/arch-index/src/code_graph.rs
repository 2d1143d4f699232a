//! The import graph as an index sees it: numbered files, each with its place in the map.

mod links;
mod numbering;
mod outside;
mod place;
mod routes;

use std::ops::Range;

use arch_imports::{ImportGraph, NumberedEdges};
use arm_core::RepoPath;
use rustc_hash::FxHashMap;

use self::{links::Edges, outside::OutsideImport};
pub(crate) use self::{
    numbering::Numbering,
    place::{Place, PlaceId, Places},
    routes::{Role, Route, Routes},
};
use crate::{Index, Ownership, Result};

/// A position in [`CodeGraph::nodes`].
pub(crate) type NodeId = usize;

/// Something that imports or is imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Name<'a> {
    Path(&'a RepoPath),
    /// A third-party or standard module.
    Package(&'a str),
}

#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) place: PlaceId,
    pub(crate) is_ignored: bool,
    /// It is claimed and not ignored, or such code imports it, directly or not.
    pub(crate) is_runtime: bool,
    /// How many edges of the import graph its links stand for.
    pub(crate) edges: u32,
}

/// An import. One of a Go package is a link to each of its files.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Link<'a> {
    pub(crate) from: NodeId,
    pub(crate) to: NodeId,
    pub(crate) file: &'a RepoPath,
    /// What the import names, which for a Go package is its directory.
    pub(crate) target: Name<'a>,
    pub(crate) line: u32,
    pub(crate) type_only: bool,
    pub(crate) is_dynamic: bool,
    /// The file that the import names, if that only re-exports the item from the target.
    pub(crate) through: Option<&'a RepoPath>,
    /// Whether the target is such a facade, and other links lead to the very items that are taken.
    /// For `use crate::Db`, what else `lib.rs` re-exports is then beside the point.
    pub(crate) is_facade: bool,
}

/// Whether the imports that a language compiles only for tests are links.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Runtime,
    WithTests,
}

pub(crate) struct CodeGraph<'a> {
    pub(crate) index: &'a Index,
    /// Its `edges` may be empty: see [`Self::of_numbered`].
    pub(crate) imports: &'a ImportGraph,
    pub(crate) ownership: Ownership<'a>,
    /// The source files in the order of the import graph, then whatever else they import.
    pub(crate) nodes: Vec<Node<'a>>,
    /// Sorted by importer.
    pub(crate) links: Vec<Link<'a>>,
    /// Where the links of each node start, and where those of the last end.
    link_starts: Vec<u32>,
    places: Places<'a>,
    numbering: Numbering<'a>,
    /// What a `package:` selector may match, in tests too. It is empty if no rule has one.
    pub(crate) outside: Vec<OutsideImport<'a>>,
}

impl<'a> CodeGraph<'a> {
    pub(crate) fn new(index: &'a Index, imports: &'a ImportGraph) -> Result<Self> {
        let (list, other_targets) = numbering::number_edges(imports);
        let edges = Edges { list: &list, sources: &imports.sources, other_targets };
        Self::build(index, imports, &edges, Scope::Runtime)
    }

    /// For a graph whose edges come beside it.
    pub(crate) fn of_numbered(
        index: &'a Index,
        imports: &'a ImportGraph,
        edges: &'a NumberedEdges,
        scope: Scope,
    ) -> Result<Self> {
        let other_targets = edges.other_targets.iter().collect();
        let edges = Edges { list: &edges.list, sources: &imports.sources, other_targets };
        Self::build(index, imports, &edges, scope)
    }

    fn build(
        index: &'a Index,
        imports: &'a ImportGraph,
        edges: &Edges<'_, 'a>,
        scope: Scope,
    ) -> Result<Self> {
        let (ownership, mut places) = (Ownership::new(index)?, Places::default());
        let names = imports.sources.iter().map(|source| Name::Path(&source.path));
        let (mut nodes, linking): (Vec<_>, _) = rayon::join(
            || names.map(|name| Node::new(name, &ownership, &mut places)).collect(),
            || edges.link(&ownership, scope),
        );
        for (node, count) in nodes.iter_mut().zip(linking.edge_counts) {
            node.edges = count;
        }
        let mut graph = Self {
            index,
            imports,
            ownership,
            nodes,
            links: linking.links,
            outside: Vec::new(),
            link_starts: Vec::new(),
            places,
            numbering: Numbering::new(&imports.sources),
        };
        for path in linking.other_nodes {
            let node = graph.add_node(Name::Path(path));
            graph.numbering.add(path, node);
        }
        if index.rules.iter().any(crate::Rule::names_a_package) {
            graph.add_packages()?;
        }
        graph.group_links();
        graph.mark_runtime_code();
        Ok(graph)
    }

    /// The node of a source file, or of a path that one imports.
    pub(crate) fn node(&self, path: &'a RepoPath) -> Option<&Node<'a>> {
        self.node_id(path).map(|id| &self.nodes[id])
    }

    pub(crate) fn node_id(&self, path: &'a RepoPath) -> Option<NodeId> {
        self.numbering.get(path)
    }

    pub(crate) fn place(&self, id: PlaceId) -> &Place<'a> {
        self.places.get(id)
    }

    pub(crate) fn place_of(&self, node: NodeId) -> &Place<'a> {
        self.place(self.nodes[node].place)
    }

    pub(crate) fn links_from(&self, node: NodeId) -> &[Link<'a>] {
        &self.links[self.link_range(node)]
    }

    /// The source files, each with its node.
    pub(crate) fn sources(&self) -> impl Iterator<Item = (&'a RepoPath, &Node<'a>)> {
        self.imports.sources.iter().map(|source| &source.path).zip(&self.nodes)
    }

    fn link_range(&self, node: NodeId) -> Range<usize> {
        self.link_starts[node] as usize..self.link_starts[node + 1] as usize
    }

    fn add_node(&mut self, name: Name<'a>) -> NodeId {
        self.nodes.push(Node::new(name, &self.ownership, &mut self.places));
        self.nodes.len() - 1
    }

    fn add_packages(&mut self) -> Result<()> {
        let mut packages = FxHashMap::default();
        let outside = outside::imports(self.index, self.imports)?;
        for import in &outside {
            let (file, target) = (import.file, Name::Package(import.package));
            let Some(from) = self.node_id(file).filter(|_| !import.tags.test) else { continue };
            let to = *packages.entry(target).or_insert_with(|| self.add_node(target));
            self.links.push(Link {
                from,
                to,
                file,
                target,
                line: import.line,
                type_only: import.tags.type_only,
                is_dynamic: import.tags.dynamic,
                through: None,
                is_facade: false,
            });
        }
        self.outside = outside;
        Ok(())
    }

    fn group_links(&mut self) {
        if !self.links.is_sorted_by_key(|link| link.from) {
            self.links.sort_by_key(|link| link.from);
        }
        self.link_starts = vec![0; self.nodes.len() + 1];
        for link in &self.links {
            self.link_starts[link.from + 1] += 1;
        }
        for node in 0..self.nodes.len() {
            self.link_starts[node + 1] += self.link_starts[node];
        }
    }

    fn mark_runtime_code(&mut self) {
        let mut pending = Vec::new();
        for (id, node) in self.nodes.iter_mut().enumerate() {
            node.is_runtime = !node.is_ignored && self.places.get(node.place).claim.is_some();
            pending.extend(node.is_runtime.then_some(id));
        }
        while let Some(id) = pending.pop() {
            for link in &self.links[self.link_range(id)] {
                if !std::mem::replace(&mut self.nodes[link.to].is_runtime, true) {
                    pending.push(link.to);
                }
            }
        }
    }
}

impl<'a> Node<'a> {
    fn new(name: Name<'a>, ownership: &Ownership<'a>, places: &mut Places<'a>) -> Self {
        let (place, is_ignored) = places.locate(ownership, name);
        Self { name, place, is_ignored, is_runtime: false, edges: 0 }
    }
}

pub(crate) fn directory_of(file: &RepoPath) -> &str {
    file.ancestors().nth(1).unwrap_or_default()
}
