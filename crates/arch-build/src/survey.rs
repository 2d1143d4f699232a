//! The facts that every guess works from: the runtime source files, their sizes and their imports.

mod aside;
mod conventions;
mod language;
mod packages;
mod stack;
mod weight;

use std::{collections::BTreeMap, ops::Range};

use arch_imports::{ImportGraph, Package, TargetKind};
use arm_core::{
    RepoPath,
    input::{self, MIB},
};
use camino::Utf8Path;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::aside::Aside;
pub use self::{
    aside::literal_glob,
    stack::{Technology, TechnologyKind},
};
pub(crate) use self::{
    language::{family, shares_scope_with_siblings},
    packages::language_of,
};
use crate::words;

/// The largest file that is read for its words.
const MAX_TEXT_BYTES: u64 = MIB;

/// A place in [`Survey::files`].
pub(crate) type FileId = usize;

/// A source file of the running system.
#[derive(Debug, Clone, Copy)]
pub struct SourceFile<'a> {
    /// Where it is.
    pub path: &'a RepoPath,
    /// Its language, in lower case.
    pub language: &'static str,
    /// How much it counts: about its size in bytes.
    pub weight: u64,
    /// False for what a sparse checkout leaves out, or someone has deleted.
    pub is_on_disk: bool,
    /// Its size in bytes.
    pub size: u64,
}

impl SourceFile<'_> {
    /// Whether nobody wrote it as code, so that its size does not count.
    pub(crate) fn is_derived(&self) -> bool {
        self.weight == weight::BASE_WEIGHT
    }
}

/// One source file's import of another, outside test code.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Link {
    pub(crate) from: FileId,
    pub(crate) to: FileId,
    pub(crate) is_type_only: bool,
}

/// A repository's files, sorted into runtime code and the rest.
#[derive(Debug)]
pub struct Survey<'a> {
    root: &'a Utf8Path,
    pub(crate) tracked: &'a [RepoPath],
    pub(crate) files: Vec<SourceFile<'a>>,
    pub(crate) links: Vec<Link>,
    /// The packages that have runtime code in their own language, by directory.
    pub(crate) packages: BTreeMap<&'a str, &'a Package>,
    pub(crate) total_weight: u64,
    pub(crate) languages: Vec<&'static str>,
    aside: Aside<'a>,
}

impl<'a> Survey<'a> {
    /// Surveys the files `tracked`, which are sorted and lie under `root`.
    pub fn new(root: &'a Utf8Path, tracked: &'a [RepoPath], graph: &'a ImportGraph) -> Self {
        let mut files: Vec<_> =
            tracked.par_iter().filter_map(|path| source_file(root, path, graph)).collect();
        let mut links = links(&files, graph);
        let aside = Aside::find(root, tracked, &files, &links, graph);

        let mut new_ids = Vec::with_capacity(files.len());
        let mut kept = 0;
        files.retain(|file| {
            let is_runtime = !aside.covers(file.path);
            new_ids.push(is_runtime.then_some(kept));
            kept += usize::from(is_runtime);
            is_runtime
        });
        links.retain_mut(|link| {
            let Some(ends) = new_ids[link.from].zip(new_ids[link.to]) else { return false };
            (link.from, link.to) = ends;
            true
        });
        let packages = packages::with_code(&graph.packages, &files);
        let total_weight = files.iter().map(|file| file.weight).sum();
        let languages = language::notable(&files, total_weight);
        Self { root, tracked, files, links, packages, total_weight, languages, aside }
    }

    /// The runtime source files, sorted by path.
    pub fn files(&self) -> &[SourceFile<'a>] {
        &self.files
    }

    /// The packages that have runtime code.
    pub fn packages(&self) -> impl Iterator<Item = &'a Package> {
        self.packages.values().copied()
    }

    /// Whether `path` is a runtime source file.
    pub fn is_runtime(&self, path: &RepoPath) -> bool {
        self.file(path).is_some()
    }

    /// Whether there is a runtime source file below `directory`.
    pub fn has_code_below(&self, directory: &str) -> bool {
        !self.below(directory).is_empty()
    }

    /// Whether a directory in `directory` has no runtime code, and yet more than tests and docs.
    pub(crate) fn has_more_than_code(&self, directory: &RepoPath) -> bool {
        self.tracked_below(directory.as_str()).iter().any(|file| {
            let entry = file.ancestors().skip(1).take_while(|it| *it != directory.as_str()).last();
            entry.is_some_and(|it| !self.has_code_below(it)) && !conventions::is_never_runtime(file)
        })
    }

    /// Whether `path` is a tracked file, or a directory that holds one.
    pub fn is_tracked(&self, path: &RepoPath) -> bool {
        self.tracked.binary_search(path).is_ok() || !self.tracked_below(path.as_str()).is_empty()
    }

    /// Globs, as in `.gitignore`, for all that is set aside as tests, docs and tooling, and for
    /// what will be added under the usual names.
    pub fn ignore_globs(&self) -> Vec<String> {
        self.aside.globs()
    }

    /// The globs that would each set `file` aside, the widest first. None if it is not set aside.
    pub fn ignore_globs_for(&self, file: &RepoPath) -> Vec<String> {
        self.aside.globs_for(file)
    }

    /// The languages that make a noticeable share of the code, the main one first.
    pub fn languages(&self) -> &[&'static str] {
        &self.languages
    }

    /// The manifest of the package with the most code below it, or its workspace's at the root.
    pub fn main_manifest(&self) -> Option<&'a RepoPath> {
        let (_, largest) =
            self.packages.iter().max_by_key(|(directory, _)| self.weight(self.below(directory)))?;
        let at_root = self.tracked.iter().find(|file| file.as_str() == largest.manifest.name());
        Some(at_root.unwrap_or(&largest.manifest))
    }

    pub(crate) fn file(&self, path: &RepoPath) -> Option<FileId> {
        self.files.binary_search_by(|file| file.path.cmp(path)).ok()
    }

    /// The runtime files below `directory`.
    pub(crate) fn below(&self, directory: &str) -> Range<FileId> {
        range_below(&self.files, directory, |file| file.path)
    }

    pub(crate) fn tracked_below(&self, directory: &str) -> &'a [RepoPath] {
        &self.tracked[range_below(self.tracked, directory, |path| path)]
    }

    pub(crate) fn weight(&self, files: impl IntoIterator<Item = FileId>) -> u64 {
        files.into_iter().map(|file| self.files[file].weight).sum()
    }

    /// The [family] of languages that most of the code in `files` is in.
    pub(crate) fn main_family(&self, files: &[FileId]) -> &'static str {
        let mut weights = BTreeMap::<_, u64>::new();
        for file in files.iter().map(|&id| &self.files[id]) {
            *weights.entry(family(file.language)).or_default() += file.weight;
        }
        weights.into_iter().max_by_key(|&(_, weight)| weight).map_or("", |(family, _)| family)
    }

    /// `weight` as a share of all the runtime code.
    pub(crate) fn share(&self, weight: u64) -> f64 {
        weight as f64 / self.total_weight.max(1) as f64
    }

    /// The share of the runtime code that lies below `directory`.
    pub(crate) fn share_below(&self, directory: &RepoPath) -> f64 {
        self.share(self.weight(self.below(directory.as_str())))
    }

    /// The README directly in `directory`.
    pub(crate) fn readme(&self, directory: &str) -> Option<&'a RepoPath> {
        self.tracked_below(directory).iter().find(|file| {
            let is_translation = file.name().matches('.').count() > 1;
            directory_of(file) == directory
                && words::stem(file.name()).eq_ignore_ascii_case("readme")
                && !is_translation
        })
    }

    pub(crate) fn text(&self, file: &RepoPath) -> Option<String> {
        text(self.root, file)
    }
}

/// The text of a plain file. A link could put words from outside the repository in the index.
fn text(root: &Utf8Path, file: &RepoPath) -> Option<String> {
    let place = file.under(root);
    if !place.symlink_metadata().ok()?.is_file() {
        return None;
    }
    input::read_text(&place, MAX_TEXT_BYTES).ok()
}

/// The text of the file `name` at the root, or nothing.
fn root_text(root: &Utf8Path, name: &str) -> String {
    RepoPath::root().join(name).and_then(|file| text(root, &file)).unwrap_or_default()
}

pub(crate) fn directory_of(file: &RepoPath) -> &str {
    file.ancestors().nth(1).unwrap_or_default()
}

fn source_file<'a>(
    root: &Utf8Path,
    path: &'a RepoPath,
    graph: &ImportGraph,
) -> Option<SourceFile<'a>> {
    let language = language::of(path, graph)?;
    let size =
        path.under(root).symlink_metadata().map(|it| if it.is_file() { it.len() } else { 0 });
    // A name that is not UTF-8 was respelt, so it cannot be looked up.
    let is_on_disk = size.is_ok() || path.as_str().contains(char::REPLACEMENT_CHARACTER);
    let size = size.unwrap_or(0);
    Some(SourceFile { path, language, weight: weight::of(root, path, size), is_on_disk, size })
}

fn links(files: &[SourceFile<'_>], graph: &ImportGraph) -> Vec<Link> {
    let ids: FxHashMap<&RepoPath, FileId> = files.iter().map(|file| file.path).zip(0..).collect();
    let mut stand_ins = FxHashMap::default();
    let mut links = Vec::new();
    for edges in graph.edges.chunk_by(|one, other| one.from == other.from) {
        let Some(&from) = ids.get(&edges[0].from) else { continue };
        for edge in edges.iter().filter(|edge| !edge.tags.test) {
            let to = match edge.kind {
                TargetKind::File => ids.get(&edge.to).copied(),
                TargetKind::Directory => {
                    *stand_ins.entry(&edge.to).or_insert_with(|| stand_in(files, &edge.to))
                }
            };
            links.extend(to.map(|to| Link { from, to, is_type_only: edge.tags.type_only }));
        }
    }
    links
}

/// The file that stands for an imported directory: no test, and directly in it if there is any.
fn stand_in(files: &[SourceFile<'_>], directory: &RepoPath) -> Option<FileId> {
    let below = range_below(files, directory.as_str(), |file| file.path);
    below.min_by_key(|&id| {
        let path = files[id].path;
        (conventions::is_never_runtime(path), directory_of(path) != directory.as_str())
    })
}

/// The part of `sorted` that lies below `directory`.
fn range_below<T>(sorted: &[T], directory: &str, path: impl Fn(&T) -> &RepoPath) -> Range<usize> {
    let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
    let start = sorted.partition_point(|item| path(item).as_str() < prefix.as_str());
    let length = sorted[start..].partition_point(|item| path(item).as_str().starts_with(&prefix));
    start..start + length
}
