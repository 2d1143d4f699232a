//! The facts that a build works from: the runtime source files, and how they refer to each other.

mod aside;
mod conventions;
mod history;
mod language;
mod manifests;
mod mentions;
mod name;
mod runtime;
mod stack;

use std::{collections::BTreeMap, ops::Range};

use arch_imports::ImportGraph;
use arm_core::{
    RepoPath,
    input::{self, MIB},
};
use arm_git::{EntryKind, Renames};
use camino::Utf8Path;

use self::{aside::Aside, name::ProjectName};
pub(super) use self::{
    aside::literal_glob,
    history::History,
    language::{Language, is_view},
    manifests::Manifest,
    stack::{Concern, Technology},
};
use crate::{ARCH_DIR, Project, Result};

const MAX_FILE_BYTES: u64 = 8 * MIB;

/// A place in [`Survey::files`].
pub(super) type FileId = usize;

/// A source file of the running system.
#[derive(Debug)]
pub(super) struct SourceFile {
    pub(super) path: RepoPath,
    pub(super) language: Language,
    /// How much it counts: about its lines, and less for what nobody wrote line by line.
    pub(super) weight: u64,
    pub(super) is_on_disk: bool,
}

impl SourceFile {
    pub(super) fn stem(&self) -> &str {
        stem(self.path.name())
    }
}

/// One file's use of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reference {
    pub(super) from: FileId,
    pub(super) to: FileId,
    /// Whether the import graph has it. If not, it was found by name.
    pub(super) is_import: bool,
}

/// What HEAD has below the project's root, read from the worktree.
pub(super) struct Survey<'a> {
    pub(super) project: &'a Project,
    /// Every committed file outside `.arch/`, sorted.
    pub(super) tracked: Vec<RepoPath>,
    /// The runtime source files, sorted by path.
    pub(super) files: Vec<SourceFile>,
    pub(super) references: Vec<Reference>,
    /// The packages of runtime code, by directory.
    pub(super) manifests: BTreeMap<RepoPath, Manifest>,
    pub(super) graph: ImportGraph,
    pub(super) aside: Aside,
    pub(super) name: ProjectName,
}

impl<'a> Survey<'a> {
    pub(super) fn of(project: &'a Project) -> Result<Self> {
        let tracked = committed_files(project)?;
        let graph = arch_imports::scan(project.root(), &tracked);
        let mut manifests = manifests::all(project.root(), &tracked, &graph);
        let mut aside = Aside::by_name(&tracked, |directory| manifests.contains_key(directory));
        // A template for code is no code, and could never pass the boundary check.
        let is_template = |file: &&RepoPath| file.segments().any(|name| name.contains("template"));
        let unreadable = graph.unreadable.iter().map(|problem| &problem.path);
        unreadable.filter(is_template).for_each(|file| aside.add(file));
        // The programs of a package that installs none are its maintainers' own.
        for (directory, manifest) in &manifests {
            if let Some(bin) = directory.join("bin")
                && !range_below(&tracked, &bin, |path| path).is_empty()
                && manifests::is_npm_library(project.root(), &manifest.path)
            {
                aside.suspect(bin.as_str());
            }
        }
        let (files, references) = runtime::find(project.root(), &tracked, &graph, &mut aside);
        manifests.retain(|directory, _| !range_below(&files, directory, |f| &f.path).is_empty());
        let name = ProjectName::default();
        let mut survey =
            Self { project, tracked, files, references, manifests, graph, aside, name };
        let readme = survey.readme(&RepoPath::root()).and_then(|path| survey.text(path));
        survey.name = ProjectName::new(&survey, readme.as_deref().unwrap_or_default());
        Ok(survey)
    }

    /// The README directly in `directory`.
    pub(super) fn readme(&self, directory: &RepoPath) -> Option<&RepoPath> {
        self.tracked_below(directory).iter().find(|file| {
            stem(file.name()).eq_ignore_ascii_case("readme")
                && file.name().matches('.').count() <= 1
                && file.ancestors().nth(1) == Some(directory.as_str())
        })
    }

    /// Each dependency between packages: the manifest, and a file of either package, which is
    /// its head or else its largest.
    pub(super) fn package_dependencies(&self) -> impl Iterator<Item = (&RepoPath, FileId, FileId)> {
        let mut candidates: Vec<_> = (self.files.iter().enumerate())
            .filter_map(|(id, file)| {
                let mut above = file.path.ancestors().enumerate();
                let (depth, package) = above.find(|(_, it)| self.manifests.contains_key(*it))?;
                let is_head = depth <= 2 && super::words::is_head(file.stem());
                Some(((is_head, file.weight), (package, id)))
            })
            .collect();
        candidates.sort_unstable();
        let main_files: BTreeMap<_, _> = candidates.into_iter().map(|(_, it)| it).collect();
        let main_file = move |directory: &RepoPath| main_files.get(directory.as_str()).copied();
        let declared = self.manifests.iter().flat_map(|(directory, manifest)| {
            manifest.local_dependencies.iter().map(move |used| (&manifest.path, directory, used))
        });
        declared.filter_map(move |(path, from, to)| Some((path, main_file(from)?, main_file(to)?)))
    }

    /// The runtime file at `path`.
    pub(super) fn file(&self, path: &RepoPath) -> Option<FileId> {
        self.files.binary_search_by(|file| file.path.cmp(path)).ok()
    }

    /// The runtime files below `directory`.
    pub(super) fn below(&self, directory: &RepoPath) -> Range<FileId> {
        range_below(&self.files, directory, |file| &file.path)
    }

    /// The committed files below `directory`.
    pub(super) fn tracked_below(&self, directory: &RepoPath) -> &[RepoPath] {
        &self.tracked[range_below(&self.tracked, directory, |path| path)]
    }

    pub(super) fn weight(&self, files: impl IntoIterator<Item = FileId>) -> u64 {
        files.into_iter().map(|file| self.files[file].weight).sum()
    }

    pub(super) fn total_weight(&self) -> u64 {
        self.weight(0..self.files.len())
    }

    /// The languages of `files` with their weights, the main one first.
    pub(super) fn languages(
        &self,
        files: impl IntoIterator<Item = FileId>,
    ) -> Vec<(Language, u64)> {
        let mut weights = BTreeMap::new();
        for file in files.into_iter().map(|file| &self.files[file]) {
            *weights.entry(file.language).or_default() += file.weight;
        }
        super::words::ranked(weights)
    }

    /// The programming languages that make a noticeable share of the code, the main one first.
    pub(super) fn main_languages(&self) -> impl Iterator<Item = &'static str> + use<> {
        let total = self.total_weight();
        let languages = self.languages(0..self.files.len()).into_iter();
        let main =
            languages.filter(move |(it, weight)| weight * 50 >= total && !it.is_declarative());
        main.map(|(language, _)| language.name())
    }

    /// The manifest of the package that has the most code below it.
    pub(super) fn main_manifest(&self) -> Option<String> {
        let weighted =
            self.manifests.iter().map(|(at, it)| (&it.path, self.weight(self.below(at))));
        let workspace = ["Cargo.toml", "go.work", "package.json", "pyproject.toml"];
        let is_there =
            |name: &&str| self.tracked.binary_search_by(|it| it.as_str().cmp(name)).is_ok();
        let at_root =
            workspace.into_iter().find(is_there).filter(|_| !self.manifests.contains_key(""));
        at_root
            .map(str::to_owned)
            .or_else(|| Some(super::words::ranked(weighted).first()?.0.to_string()))
    }

    /// The text of a file, if it is a plain file of a readable size.
    pub(super) fn text(&self, file: &RepoPath) -> Option<String> {
        read(self.project.root(), file)
    }
}

/// A file's name up to its first dot.
pub(super) fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Source code up to the module of unit tests that a Rust file may end with.
pub(super) fn without_tests(source: &str) -> &str {
    const MARKER: &str = "\n#[cfg(test)]";
    let opens_module = |&(at, _): &(usize, &str)| {
        let next = source[at + MARKER.len()..].lines().nth(1).unwrap_or_default();
        next.starts_with("mod ") && next.ends_with('{')
    };
    source.match_indices(MARKER).find(opens_module).map_or(source, |(at, _)| &source[..at])
}

fn read(root: &Utf8Path, file: &RepoPath) -> Option<String> {
    let place = file.under(root);
    // A link could put the words of a file from outside the repository in the index.
    place.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
    let bytes = input::read(&place, MAX_FILE_BYTES).ok()?;
    Some(String::from_utf8_lossy(input::strip_bom(&bytes).ok()?).into_owned())
}

/// The part of `sorted` that lies below `directory`.
fn range_below<T>(
    sorted: &[T],
    directory: &RepoPath,
    path: impl Fn(&T) -> &RepoPath,
) -> Range<usize> {
    let prefix = if directory.is_root() { String::new() } else { format!("{directory}/") };
    let start = sorted.partition_point(|item| path(item).as_str() < prefix.as_str());
    start..start + sorted[start..].partition_point(|item| path(item).as_str().starts_with(&prefix))
}

fn committed_files(project: &Project) -> Result<Vec<RepoPath>> {
    let tree = project.tree_at(&project.head()?)?;
    let entries = project.git()?.changes(None, tree.as_ref(), Renames::Ignore)?;
    let entries = entries.iter().filter_map(|change| change.after());
    let files = entries.filter(|entry| entry.kind != EntryKind::Submodule);
    let files = files.filter(|entry| entry.path.segments().next() != Some(ARCH_DIR));
    Ok(files.map(|entry| entry.path.clone()).collect())
}
