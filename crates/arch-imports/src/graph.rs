//! What a scan finds.

use std::{collections::BTreeMap, fmt};

use arm_core::RepoPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Language, Package, Tags};

/// The imports between the files of a tree. Every list is sorted by path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ImportGraph {
    /// The source files that were scanned, the unreadable ones included.
    pub sources: Vec<Source>,
    /// One edge for each importer, target and set of tags. No file imports itself.
    pub edges: Vec<Edge>,
    /// Imports of a standard library or a third party: one for each importer, package and set of
    /// tags.
    pub external: Vec<ExternalImport>,
    /// The same imports by their whole names, where those say more: `urllib.request`, `lodash/get`,
    /// `std::fs::read`.
    #[serde(skip)]
    pub external_members: Vec<ExternalImport>,
    /// Every other import.
    pub unresolved: Vec<Unresolved>,
    /// Source files that may have more edges than are listed.
    pub unreadable: Vec<Problem>,
    /// Other faults met on the way.
    pub warnings: Vec<Problem>,
    /// For each language whose imports are not read, how many files are written in it.
    pub other_languages: BTreeMap<&'static str, usize>,
    /// Those files, by language.
    pub unread: BTreeMap<&'static str, Vec<RepoPath>>,
    /// The packages that manifests declare.
    pub packages: Vec<Package>,
}

impl ImportGraph {
    /// Whether every source file was read in full.
    pub fn is_complete(&self) -> bool {
        self.unreadable.is_empty()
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
    /// Set if `from` does not name `to`, but this file, which re-exports an item of `to`. That file
    /// has an edge of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<RepoPath>,
}

/// What an edge points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TargetKind {
    /// One file.
    File,
    /// A Go package, which is the files directly in the directory; a JavaScript package whose entry
    /// file is not in the tree; a Python package with no `__init__.py`; or a submodule.
    Directory,
}

/// An import of code from outside the tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ExternalImport {
    /// The importing file.
    pub from: RepoPath,
    /// What code calls it: an npm package (`react`, or `fs` for `node:fs`), a top-level Python
    /// module, a crate, a Go import path, a package or namespace, or a header.
    pub package: String,
    /// Where it comes from.
    pub origin: Origin,
    /// The first line with such an import, from 1.
    pub line: u32,
    /// When the import applies.
    pub tags: Tags,
}

/// Where code from outside the tree comes from.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// The language or its runtime.
    Standard,
    /// A dependency that a manifest accounts for.
    ThirdParty,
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
    /// Why it is not known.
    pub kind: UnresolvedKind,
    /// Where in the tree the target would be, if the import says. It may lack its extension.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<RepoPath>,
    /// When the import applies.
    pub tags: Tags,
}

/// Why the target of an import is not known.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum UnresolvedKind {
    /// The program works it out as it runs.
    Computed,
    /// A build makes it, and it is not in the tree.
    BuildOutput,
    /// No file, standard library or manifest accounts for it.
    Unknown,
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
