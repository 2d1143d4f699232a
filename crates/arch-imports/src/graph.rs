//! What a scan finds.

use std::{collections::BTreeMap, fmt, ops::BitOr};

use arm_core::RepoPath;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Language, Package};

/// The imports between the files of a tree. Every list is sorted by path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ImportGraph {
    /// The source files that were scanned, the unreadable ones included.
    pub sources: Vec<Source>,
    /// One edge for each importer, target and set of tags. No file imports itself.
    pub edges: Vec<Edge>,
    /// Imports that are computed, or that point into the tree at nothing. Imports of third-party
    /// code and of a standard library are neither edges nor unresolved.
    pub unresolved: Vec<Unresolved>,
    /// Source files that may have more edges than are listed.
    pub unreadable: Vec<Problem>,
    /// Other faults met on the way.
    pub warnings: Vec<Problem>,
    /// For each language whose imports are not read, how many files are written in it.
    pub other_languages: BTreeMap<&'static str, usize>,
    /// The packages that manifests declare.
    pub packages: Vec<Package>,
}

impl ImportGraph {
    /// Whether every source file was read in full.
    pub fn is_complete(&self) -> bool {
        self.unreadable.is_empty()
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.sources.extend(other.sources);
        self.edges.extend(other.edges);
        self.unresolved.extend(other.unresolved);
        self.unreadable.extend(other.unreadable);
        self.warnings.extend(other.warnings);
        self.packages.extend(other.packages);
        self
    }

    pub(crate) fn sort(&mut self) {
        self.sources.sort_by(|a, b| a.path.cmp(&b.path));
        // A file's entries are already in order, and these sorts are stable.
        self.edges.sort_by(|a, b| a.from.cmp(&b.from));
        self.unresolved.sort_by(|a, b| a.from.cmp(&b.from));
        self.unreadable.sort();
        self.warnings.sort();
        self.warnings.dedup();
        self.packages.sort_by(|a, b| (&a.directory, a.ecosystem).cmp(&(&b.directory, b.ecosystem)));
    }
}

/// A file in a language whose imports are read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Source {
    /// The file.
    pub path: RepoPath,
    /// Its language.
    pub language: Language,
}

/// An import of something in the tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Edge {
    /// The importing file.
    pub from: RepoPath,
    /// What it imports.
    pub to: RepoPath,
    /// Whether `to` is a file or a directory.
    pub kind: TargetKind,
    /// The first line with such an import, from 1.
    pub line: u32,
    /// When the import applies.
    pub tags: Tags,
}

/// What an edge points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TargetKind {
    /// One file.
    File,
    /// A Go package, which is the files directly in the directory, or a JavaScript package whose
    /// entry file is not in the tree.
    Directory,
}

/// The ways in which an import is less than unconditional.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema,
)]
pub struct Tags {
    /// Only a type checker sees it.
    #[serde(rename = "type")]
    pub type_only: bool,
    /// The language compiles it only for tests. A file name that is a mere convention is not enough.
    pub test: bool,
    /// A call makes it, as the program runs.
    pub dynamic: bool,
    /// It is compiled only for some platforms or features.
    pub cfg: bool,
}

impl Tags {
    /// An ordinary import.
    pub const NONE: Self = Self { type_only: false, test: false, dynamic: false, cfg: false };

    /// The tags that are set, out of `type`, `test`, `dynamic` and `cfg`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [
            (self.type_only, "type"),
            (self.test, "test"),
            (self.dynamic, "dynamic"),
            (self.cfg, "cfg"),
        ]
        .into_iter()
        .filter_map(|(is_set, name)| is_set.then_some(name))
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            type_only: self.type_only || other.type_only,
            test: self.test || other.test,
            dynamic: self.dynamic || other.dynamic,
            cfg: self.cfg || other.cfg,
        }
    }
}

/// An import whose target is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Unresolved {
    /// The importing file.
    pub from: RepoPath,
    /// The line, from 1.
    pub line: u32,
    /// The target as it is written.
    pub specifier: String,
}

/// A file with something wrong. It displays as `path: reason`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Problem {
    /// The file.
    pub path: RepoPath,
    /// The cause, with its line if there is one.
    pub reason: String,
}

impl Problem {
    pub(crate) fn new(path: &RepoPath, reason: impl fmt::Display) -> Self {
        Self { path: path.clone(), reason: reason.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.reason)
    }
}
