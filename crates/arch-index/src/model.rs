//! The content of `.arch/index.json`.

pub(crate) mod alternatives;
mod connect;
mod id;
mod part;
mod read;
mod read_rule;
mod rule;
mod rule_text;
pub(crate) mod selector;
mod write;

use std::fmt;

use arm_core::{CommitId, Digest, RepoPath, RepoPathError};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::connect::insert_sorted;
pub use self::{
    id::Id,
    part::Part,
    rule::{Exception, Rule, RuleKind},
    selector::{Selection, Selector},
};
use crate::fields::KeyOrder;

/// The version of the index and plan formats that this crate reads and writes.
pub const SCHEMA_VERSION: &str = "1.0";

/// The words that every artifact carries, so that nobody reads more into a pass than was checked.
pub const SCOPE_LIMIT: &str = "Structural drift only. Semantic drift inside an already-claimed \
                               path is not detected by this scan.";

/// A map from the components of a repository to the paths that implement them.
#[derive(Debug, Clone, PartialEq, JsonSchema)]
#[schemars(rename_all = "camelCase", extend("required" = [
    "schemaVersion", "pinnedCommit", "generatedAt", "source", "ecosystem", "components"
]))]
pub struct Index {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: String,
    /// The commit that the index describes. Publishing sets it.
    #[schemars(with = "CommitId")]
    pub pinned_commit: Option<CommitId>,
    /// A fingerprint of that commit's content outside `.arch/`. Publishing sets it.
    pub pinned_tree: Option<Digest>,
    /// When the index was published, in ISO 8601. Publishing sets it.
    #[schemars(with = "String")]
    pub generated_at: Option<String>,
    /// What informed the grouping.
    pub source: Source,
    /// Facts about the repository as a whole.
    pub ecosystem: Ecosystem,
    /// Three to eight components.
    #[schemars(length(min = 3, max = 8))]
    pub components: Vec<Component>,
    /// The parts of shared code.
    pub parts: Vec<Part>,
    /// Restrictions on imports, beyond what the components and parts allow.
    pub rules: Vec<Rule>,
    /// Whether every new edge between the deepest parts is a violation.
    pub strict: bool,
    /// What passes along a connection, keyed by `<id>-to-<id>`.
    pub connection_labels: IndexMap<String, String>,
    /// Why a connection is believed to exist, keyed by `<id>-to-<id>`. A build records it.
    pub connection_evidence: IndexMap<String, String>,
    /// Globs, as in `.gitignore`, for what is not runtime code.
    pub ignore: Vec<String>,
    /// The languages of claimed code whose imports are known to go unchecked.
    pub unread_languages: Vec<String>,
    /// Free text.
    pub notes: Option<String>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// What informed the grouping of an index.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// The documents in `.planning/codebase/`.
    GsdCodebaseMap,
    /// A GitNexus index.
    Gitnexus,
    /// The repository's own manifests, directories and imports.
    #[default]
    Crawl,
    /// Test data.
    Fixture,
}

/// Facts about the repository as a whole.
#[derive(Debug, Clone, Default, PartialEq, JsonSchema)]
#[schemars(rename_all = "camelCase", extend("required" = []))]
pub struct Ecosystem {
    /// The main package manifest.
    pub manifest: Option<String>,
    /// The programming languages in use.
    pub languages: Vec<String>,
    /// The main framework.
    pub framework: Option<String>,
    /// The depth of the file tree that the index was built from.
    pub tree_depth_used: Option<u64>,
    /// Whether that tree was cut short, which rules out a drift scan.
    pub tree_truncated: bool,
    /// How many commits the source of the grouping was behind.
    pub source_commits_behind: Option<u64>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// A piece of the running system that could be replaced on its own.
#[derive(Debug, Clone, Default, PartialEq, JsonSchema)]
#[schemars(rename_all = "camelCase")]
pub struct Component {
    /// A kebab-case name that survives rebuilds.
    #[schemars(pattern(r"^[a-z0-9]+(-[a-z0-9]+)*$"))]
    pub id: Id,
    /// Its function and form, such as "Order Intake API".
    pub title: String,
    /// What it delivers.
    pub purpose: String,
    /// The ids of the components that it is connected to, each of which must list it too.
    pub connections: Vec<Id>,
    /// The connections that it may import. Absent: all of them.
    pub depends_on: Option<Vec<Id>>,
    /// The paths that implement it.
    pub code_ownership: CodeOwnership,
    /// Its top-level parts.
    #[schemars(default = "empty_list")]
    pub parts: Vec<Part>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// The paths that a component claims.
#[derive(Debug, Clone, Default, PartialEq, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct CodeOwnership {
    /// The code that is the component.
    pub primary: Tier,
    /// Code that it uses along with others.
    pub shared: Option<Tier>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// Claimed paths, relative to the root, and the reason for the claim.
#[derive(Debug, Clone, Default, PartialEq, JsonSchema)]
#[schemars(deny_unknown_fields, extend("required" = ["rationale"]))]
pub struct Tier {
    /// Directories, with everything below them.
    pub directories: Vec<RepoPath>,
    /// Single files.
    pub files: Vec<RepoPath>,
    /// Why these paths belong here.
    pub rationale: String,
    /// Claims that name nothing below the root. They are kept for checks 5 and 6 to report.
    #[schemars(skip)]
    pub(crate) malformed: Vec<RepoPathError>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// Whether a claim is on a directory or a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PathKind {
    /// Listed under `directories`.
    Directory,
    /// Listed under `files`.
    File,
}

impl Index {
    /// An unpublished index of these components.
    pub fn new(source: Source, ecosystem: Ecosystem, components: Vec<Component>) -> Self {
        Self {
            schema_version: SCHEMA_VERSION.to_owned(),
            pinned_commit: None,
            pinned_tree: None,
            generated_at: None,
            source,
            ecosystem,
            components,
            parts: Vec::new(),
            rules: Vec::new(),
            strict: false,
            connection_labels: IndexMap::new(),
            connection_evidence: IndexMap::new(),
            ignore: Vec::new(),
            unread_languages: Vec::new(),
            notes: None,
            layout: KeyOrder::default(),
        }
    }

    /// The component with this id.
    pub fn component(&self, id: &str) -> Option<&Component> {
        self.components.iter().find(|component| component.id == id)
    }

    /// The label of the connection from `from` to `to`, in that direction only.
    pub fn label(&self, from: &str, to: &str) -> Option<&str> {
        self.connection_labels.get(&label_key(from, to)).map(String::as_str)
    }
}

/// How the evidence of a connection opens, if only a type checker sees its imports.
pub(crate) const TYPES_ONLY: &str = "Types only";
/// How it opens if they all lead through code that is in no component.
pub(crate) const INDIRECT: &str = "Indirect";

/// The key in [`Index::connection_labels`] of the connection from `from` to `to`.
pub(crate) fn label_key(from: &str, to: &str) -> String {
    format!("{from}-to-{to}")
}

impl Component {
    /// A component with no connections and no shared paths.
    pub fn new(
        id: impl Into<Id>,
        title: impl Into<String>,
        purpose: impl Into<String>,
        primary: Tier,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            purpose: purpose.into(),
            code_ownership: CodeOwnership { primary, ..CodeOwnership::default() },
            ..Self::default()
        }
    }

    /// The code that is the component.
    pub fn primary(&self) -> &Tier {
        &self.code_ownership.primary
    }

    /// Code that it uses along with others.
    pub fn shared(&self) -> Option<&Tier> {
        self.code_ownership.shared.as_ref()
    }

    /// Whether it lists `id` among its connections.
    pub fn connects_to(&self, id: &str) -> bool {
        self.connections.iter().any(|connection| connection == id)
    }

    /// Whether it may import the primary code of the component `id`.
    pub fn may_import(&self, id: &str) -> bool {
        let is_listed = |allowed: &Vec<Id>| allowed.iter().any(|other| other == id);
        self.connects_to(id) && self.depends_on.as_ref().is_none_or(is_listed)
    }
}

impl Tier {
    /// A claim on these paths.
    pub fn new(
        directories: Vec<RepoPath>,
        files: Vec<RepoPath>,
        rationale: impl Into<String>,
    ) -> Self {
        Self { directories, files, rationale: rationale.into(), ..Self::default() }
    }

    /// The directories, then the files.
    pub fn paths(&self) -> impl Iterator<Item = &RepoPath> {
        self.directories.iter().chain(&self.files)
    }

    /// As [`paths`](Self::paths), each with its kind.
    pub fn claims(&self) -> impl Iterator<Item = (PathKind, &RepoPath)> {
        let directories = self.directories.iter().map(|path| (PathKind::Directory, path));
        directories.chain(self.files.iter().map(|path| (PathKind::File, path)))
    }

    /// Whether it claims nothing.
    pub fn is_empty(&self) -> bool {
        self.directories.is_empty() && self.files.is_empty() && self.malformed.is_empty()
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The default that a schema shows for an optional list.
fn empty_list() -> [(); 0] {
    []
}
