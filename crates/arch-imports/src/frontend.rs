//! The interface that each language implements, and the loop that drives it.

use arm_core::{RepoPath, input};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Edge, ImportGraph, Language, Package, Problem, Source, Tags, TargetKind, Unresolved,
    fault::{Fault, Flaw},
    tree::{Tree, directory_of},
};

pub(crate) trait Frontend<'a>: Sync {
    /// What is kept of a file between parsing it and resolving its imports.
    type Outline: Default + Send + Sync;

    const LANGUAGES: &'static [Language];

    /// Reads the tree's manifests.
    fn load(tree: &'a Tree<'a>, manifests: &mut Manifests) -> Self;

    /// Whether the language's own tools pass over this source file.
    fn skips(&self, _path: &RepoPath) -> bool {
        false
    }

    /// Whether the language accepts this text although it was not UTF-8.
    fn allows_other_encoding(_text: &str) -> bool {
        false
    }

    /// Fills in `outline`. After an error it holds as much as could be read.
    fn parse(&self, path: &RepoPath, text: &str, outline: &mut Self::Outline) -> Result<(), Flaw>;

    /// Resolves the imports of each file, in the order given.
    fn link(&self, files: &[(&'a RepoPath, Self::Outline)]) -> Vec<Links<'a>>;
}

/// What reading the manifests brought to light.
#[derive(Default)]
pub(crate) struct Manifests {
    pub(crate) packages: Vec<Package>,
    pub(crate) warnings: Vec<Problem>,
    /// By directory, a manifest that the files below it cannot be resolved without.
    broken: FxHashMap<String, RepoPath>,
}

impl Manifests {
    /// The content of the manifest at `path`, or `None` after noting why there is none.
    pub(crate) fn accept<T>(&mut self, path: &RepoPath, content: Result<T, Fault>) -> Option<T> {
        content
            .map_err(|fault| {
                self.warnings.push(Problem::new(path, fault));
                self.broken.insert(directory_of(path).to_owned(), path.clone());
            })
            .ok()
    }

    fn fault_for(&self, source: &RepoPath) -> Option<Fault> {
        let manifest = source.ancestors().find_map(|directory| self.broken.get(directory))?;
        Some(Fault::Manifest(manifest.clone()))
    }
}

/// Where an import leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    File(&'a RepoPath),
    Directory(RepoPath),
    /// A standard library or a third party.
    External,
    Unresolved,
}

/// The resolved imports of one file.
pub(crate) struct Links<'a> {
    from: &'a RepoPath,
    edges: Vec<Edge>,
    unresolved: Vec<Unresolved>,
    /// The targets of what only looks like an import, each with its line.
    suspects: Vec<(RepoPath, u32)>,
}

impl<'a> Links<'a> {
    pub(crate) fn new(from: &'a RepoPath) -> Self {
        Self { from, edges: Vec::new(), unresolved: Vec::new(), suspects: Vec::new() }
    }

    pub(crate) fn add(&mut self, target: Target<'_>, specifier: &str, line: u32, tags: Tags) {
        let (to, kind) = match target {
            Target::External => return,
            Target::File(file) if file == self.from => return,
            Target::File(file) => (file.clone(), TargetKind::File),
            Target::Directory(directory) => (directory, TargetKind::Directory),
            Target::Unresolved => {
                let (from, specifier) = (self.from.clone(), specifier.to_owned());
                return self.unresolved.push(Unresolved { from, line, specifier });
            }
        };
        self.edges.push(Edge { from: self.from.clone(), to, kind, line, tags });
    }

    /// Notes text that may be an import of `target`. Unless a certain import leads there too, the
    /// file counts as not read in full.
    pub(crate) fn suspect(&mut self, target: Target<'_>, line: u32) {
        match target {
            Target::File(file) if file != self.from => self.suspects.push((file.clone(), line)),
            Target::Directory(directory) => self.suspects.push((directory, line)),
            _ => {}
        }
    }

    fn doubt(&self) -> Option<Fault> {
        if self.suspects.is_empty() {
            return None;
        }
        let known: FxHashSet<_> = self.edges.iter().map(|edge| &edge.to).collect();
        let (target, line) = self.suspects.iter().find(|(it, _)| !known.contains(it))?.clone();
        Some(Fault::Suspect { line, target })
    }

    fn move_into(mut self, graph: &mut ImportGraph) {
        self.edges.sort_by(|a, b| (&a.to, a.tags, a.line).cmp(&(&b.to, b.tags, b.line)));
        self.edges.dedup_by(|later, first| later.to == first.to && later.tags == first.tags);
        self.unresolved.sort_by(|a, b| (a.line, &a.specifier).cmp(&(b.line, &b.specifier)));
        self.unresolved.dedup();
        graph.edges.append(&mut self.edges);
        graph.unresolved.append(&mut self.unresolved);
    }
}

/// The part of the graph that is in the languages of `F`.
pub(crate) fn run<'a, F: Frontend<'a>>(tree: &'a Tree<'a>) -> ImportGraph {
    let mut manifests = Manifests::default();
    let frontend = F::load(tree, &mut manifests);
    let sources = tree.sources(F::LANGUAGES).filter(|(path, _)| !frontend.skips(path));
    let (paths, sources): (Vec<_>, Vec<_>) =
        sources.map(|(path, language)| (path, Source { path: path.clone(), language })).unzip();

    let read = |path| {
        let mut outline = F::Outline::default();
        let flaw = read(&frontend, tree, path, &mut outline).err();
        ((path, outline), manifests.fault_for(path).map(Flaw::Blinding).or(flaw))
    };
    let (files, flaws): (Vec<_>, Vec<_>) = paths.into_par_iter().with_max_len(8).map(read).unzip();

    let Manifests { packages, warnings, .. } = manifests;
    let mut graph = ImportGraph { sources, packages, warnings, ..ImportGraph::default() };
    for (links, flaw) in frontend.link(&files).into_iter().zip(flaws) {
        match (flaw, links.doubt()) {
            (Some(Flaw::Blinding(fault)), _) | (_, Some(fault)) => {
                graph.unreadable.push(Problem::new(links.from, fault));
            }
            (Some(Flaw::Harmless(fault)), None) => {
                graph.warnings.push(Problem::new(links.from, fault));
            }
            (None, None) => {}
        }
        links.move_into(&mut graph);
    }
    graph
}

fn read<'a, F: Frontend<'a>>(
    frontend: &F,
    tree: &Tree<'_>,
    path: &RepoPath,
    outline: &mut F::Outline,
) -> Result<(), Flaw> {
    let bytes = tree.read(path)?;
    match input::text(&bytes) {
        Ok(text) => frontend.parse(path, text, outline),
        Err(error) => {
            let text = String::from_utf8_lossy(input::strip_bom(&bytes).map_err(Fault::from)?);
            let is_sound = frontend.parse(path, &text, outline).is_ok();
            let is_allowed = is_sound && F::allows_other_encoding(&text);
            if is_allowed { Ok(()) } else { Err(Fault::from(error).into()) }
        }
    }
}
