//! The content of `.arch/DRIFT.json`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use arm_core::{CommitId, RepoPath};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Id, Index, PathKind, sorted_paths};

/// What a drift scan found.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Drift {
    /// The commit that the index describes.
    pub pin: CommitId,
    /// The commit that is checked out.
    pub head: CommitId,
    /// Whether the pinned commit is in this repository.
    pub pin_valid: bool,
    /// The files changed outside `.arch/`, a rename being one.
    pub files_changed: usize,
    /// The lines added to and deleted from them.
    pub lines_changed: u64,
    /// What to do about it all.
    pub gate: DriftGate,
    /// A verdict on each component.
    pub components: Vec<ComponentDrift>,
    /// The files added or moved to where no claim and no `ignore` covers them.
    pub unclaimed_added: Vec<RepoPath>,
    /// The top-level directories that hold those files.
    pub unclaimed_top_level_dirs: BTreeSet<String>,
    /// What the scan cannot see.
    pub scope_limit: &'static str,
    /// Where the files of dead paths went.
    pub moves: Vec<Move>,
    /// The shared paths that are gone.
    pub dead_shared_paths: BTreeSet<RepoPath>,
    /// Staged changes, and claimed paths that are gone from disk.
    pub uncommitted: Vec<Uncommitted>,
    /// What HEAD was compared with.
    pub baseline: DriftBaseline,
    /// A verdict on each part that has lost a path.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<ComponentDrift>,

    /// The index that was scanned.
    #[serde(skip)]
    pub(super) index: Index,
    /// What commits have done to the claims of components.
    #[serde(skip)]
    pub(super) claims: PathSetDrift,
    /// The same for the paths of parts, from the top level down.
    #[serde(skip)]
    pub(super) part_paths: Vec<PathSetDrift>,
    /// The same for the paths in rules.
    #[serde(skip)]
    pub(super) rule_paths: RuleDrift,
    /// The files at new paths, claimed or not, sorted.
    #[serde(skip)]
    pub(super) arrivals: Vec<RepoPath>,
}

/// What to do about the drift.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DriftGate {
    /// Nothing: every claimed path survives, and nothing unclaimed was added.
    None,
    /// Patch the index.
    Incremental,
    /// Rebuild it: more than 300 files or 50,000 lines have changed.
    FullRebuild,
}

/// What has become of a component's primary paths, or of a part's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentDrift {
    /// The component or part.
    pub id: Id,
    /// What follows for it.
    pub verdict: Verdict,
    /// The paths that still hold its code.
    pub surviving_paths: Vec<RepoPath>,
    /// The paths that do not.
    pub dead_paths: Vec<RepoPath>,
    /// Whether its code has only moved, so that reconciling follows it in spite of the verdict.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
}

/// How many of a component's primary paths survive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// All.
    Keep,
    /// Some.
    Prune,
    /// None.
    Remove,
}

/// Files of a dead path that live on elsewhere.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    /// The dead path.
    pub from: RepoPath,
    /// The directory or file where they are now.
    pub to: RepoPath,
    /// How many they are.
    pub files: usize,
    /// How reconciling claims `to`. Null if it does not, as for files that have joined another
    /// component, are now ignored, or are the remnant of a path that was mostly deleted.
    pub follow_as: Option<PathKind>,
}

/// What commits have done to the paths of one set.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct PathSetDrift {
    pub(super) deleted: BTreeSet<RepoPath>,
    /// Sorted by where they start.
    pub(super) moves: Vec<Move>,
}

/// What has become of the paths that rules name.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct RuleDrift {
    pub(super) paths: PathSetDrift,
    /// Each glob that no longer matches anything, with the paths that it did.
    pub(super) dead_globs: BTreeMap<String, BTreeSet<RepoPath>>,
}

/// A change that no commit has yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Uncommitted {
    /// The file, or the claimed path.
    pub path: RepoPath,
    /// What happened to it.
    pub change: UncommittedChange,
}

/// What happened to a path since HEAD.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum UncommittedChange {
    /// Its addition is staged.
    Added,
    /// A change to it is staged.
    Modified,
    /// Its deletion is staged.
    Deleted,
    /// It is claimed and HEAD has it, but the working tree does not.
    Missing,
}

/// The commit that HEAD is compared with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DriftBaseline {
    /// The commit.
    pub commit: CommitId,
    /// Why that one.
    pub basis: Basis,
    /// With the basis `beforePin`, the commit that the index described until then. The branch that
    /// re-pinned never saw what its target gained meanwhile, so paths are judged from here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier_pin: Option<CommitId>,
}

/// Why a commit is the baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    /// It is the pinned commit.
    Pin,
    /// The pinned commit is absent, and this one has the same content.
    PinnedTree,
    /// The pinned commit is absent, and this is the parent of the commit that brought the pin in.
    BeforePin,
    /// It is the merge base with the revision that was asked for.
    MergeBase,
}

impl Drift {
    /// The ids of the components with this verdict.
    pub fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &str> {
        let components = self.components.iter();
        let chosen = components.filter(move |found| found.verdict == verdict);
        chosen.map(|found| found.id.as_str())
    }

    /// Where the file or directory at `path` is now, if it lay in a move that is followed.
    pub fn new_path(&self, path: &RepoPath) -> Option<RepoPath> {
        let followed = self.moves.iter().rev().filter(|moved| moved.follow_as.is_some());
        let mut places = followed.filter_map(|moved| match moved.follow_as {
            // One of several files that left a directory, each for itself.
            Some(PathKind::File) if moved.from != *path => (moved.from.contains(path)
                && moved.to.name() == path.name())
            .then(|| moved.to.clone()),
            _ => moved.carry(path),
        });
        places.find(|place| sorted_paths::holds(&self.arrivals, place))
    }
}

impl DriftBaseline {
    pub(crate) fn new(commit: CommitId, basis: Basis) -> Self {
        Self { commit, basis, earlier_pin: None }
    }
}

impl PathSetDrift {
    /// The places that `path` follows its files to.
    pub(super) fn destinations(
        &self,
        path: &RepoPath,
    ) -> impl Iterator<Item = (PathKind, &RepoPath)> {
        let first = self.moves.partition_point(|moved| moved.from < *path);
        let moves = self.moves[first..].iter().take_while(move |moved| moved.from == *path);
        moves.filter_map(|moved| Some((moved.follow_as?, &moved.to)))
    }
}

impl Move {
    /// Where `path` would be, if it went along with `from`.
    pub(crate) fn carry(&self, path: &RepoPath) -> Option<RepoPath> {
        self.to.join(path.relative_to(&self.from)?.as_str())
    }
}

macro_rules! display_as_in_json {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_in_json!(DriftGate, Verdict, UncommittedChange);

impl fmt::Display for DriftBaseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.basis {
            Basis::Pin => "the pin",
            Basis::PinnedTree => "which has the content of the absent pinned commit",
            Basis::BeforePin => "the parent of the commit that brought in the absent pin",
            Basis::MergeBase => "the merge base",
        };
        write!(f, "{}, {reason}", self.commit.short())
    }
}
