//! What a build comes to.

use std::fmt;

use arch_build::{Proposal, words};
use arch_imports::Problem;
use arm_core::{RepoPath, words::counted};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Component, Draft, ForbiddenImport, Index, Source, validate::COMPONENT_COUNT};

const PATHS_NAMED: usize = 6;

/// The result of a build that could run.
#[derive(Debug)]
pub struct Build {
    /// The index to publish, or why there is none.
    pub draft: Result<Draft, Refusal>,
    /// What the user should know either way.
    pub notices: Vec<Notice>,
}

/// Why no valid index could be drafted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, JsonSchema)]
#[serde(tag = "outcome", content = "details", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Refusal {
    /// Everything is tests, docs, data or tooling.
    #[error("HEAD has no runtime source code, so there is nothing to index")]
    NoSource,
    /// These files need a place, but a sparse checkout or a deletion hides their imports.
    #[error(
        "HEAD has source files that are not on disk: {}; check them out, or commit their removal",
        words::list(.0, PATHS_NAMED)
    )]
    NotOnDisk(Vec<String>),
    /// The code does not fall into three parts.
    #[error(
        "an index needs at least three components, and the code has only {}: {}",
        counted(.0.len(), "part", "parts"),
        words::list(.0, PATHS_NAMED)
    )]
    TooFewParts(Vec<String>),
    /// Nothing shows how these parts relate to the others.
    #[error(
        "an index needs at least three components, each connected to another, and no allowed \
         import, manifest or common commit connects {}; if they do work together, write that in an \
         index and publish it with `arch-index build --from FILE`",
        words::list(.0, PATHS_NAMED)
    )]
    Unconnected(Vec<String>),
    /// The synthesizer used up its rounds. These are the lines that its last answer drew.
    #[error("the synthesizer gave no valid index in three rounds")]
    StillInvalid(Vec<String>),
}

impl Refusal {
    /// Why `proposal` makes no index, if it does not.
    pub(super) fn of_proposal(proposal: &Proposal<'_>) -> Option<Self> {
        let fewest = *COMPONENT_COUNT.start();
        let placed =
            proposal.components.iter().map(|it| place(it.parts.iter().flat_map(|it| it.paths())));
        let unplaced: Vec<_> = proposal.unplaced.iter().map(|part| place(part.paths())).collect();
        match proposal.components.len() {
            enough if enough >= fewest => None,
            few if few + unplaced.len() >= fewest => Some(Self::Unconnected(unplaced)),
            _ => Some(Self::TooFewParts(placed.chain(unplaced).collect())),
        }
    }

    /// Why the components of `index` are not enough, if they are not.
    pub(super) fn of_index(index: &Index) -> Option<Self> {
        let place = |component: &Component| place(component.primary().paths());
        if index.components.len() < *COMPONENT_COUNT.start() {
            return Some(Self::TooFewParts(index.components.iter().map(place).collect()));
        }
        let orphans = index.components.iter().filter(|component| component.connections.is_empty());
        let orphans: Vec<_> = orphans.map(place).collect();
        (!orphans.is_empty()).then_some(Self::Unconnected(orphans))
    }
}

fn place<'a>(mut paths: impl Iterator<Item = &'a RepoPath>) -> String {
    let first = paths.next().map(RepoPath::to_string).unwrap_or_default();
    if paths.next().is_some() { format!("{first} with others") } else { first }
}

/// Something that did not stop the build.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A source is there, but gave no grouping, so the next was tried.
    UnusableSource(Source, String),
    /// The codebase map names these paths, which hold nothing that is tracked.
    UnknownPaths(Vec<String>),
    /// The imports of a runtime file could not all be read.
    Unreadable(Problem),
    /// This runtime code has no tie to a component, or fits none without changing what is forbidden.
    Unplaced(Vec<RepoPath>),
    /// The code that a component was named after is gone, so its wording may no longer fit.
    StaleTitle {
        /// The component's id.
        id: String,
        /// The deleted package or module.
        lost: RepoPath,
    },
    /// The earlier index forbids this import, and so does the new one.
    StillForbidden(Box<ForbiddenImport>),
    /// A fresh build leaves out the `rules` and `strict` that the index has.
    DroppedRules,
    /// The root alone has more files than the tree's budget.
    TruncatedTree,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnusableSource(Source::Gitnexus, reason) => {
                write!(f, "the GitNexus index gives no usable grouping: {reason}")
            }
            Self::UnusableSource(_, reason) => {
                write!(f, "the map in .planning/codebase/ gives no usable grouping: {reason}")
            }
            Self::UnknownPaths(paths) => {
                let paths = words::list(paths, PATHS_NAMED);
                write!(
                    f,
                    "the map in .planning/codebase/ names paths that are not tracked: {paths}"
                )
            }
            Self::Unreadable(problem) => write!(f, "some imports may be missed: {problem}"),
            Self::StaleTitle { id, lost } => {
                write!(
                    f,
                    "'{id}' was named after {lost}, which is gone; check its title and purpose"
                )
            }
            Self::Unplaced(paths) => {
                let paths: Vec<_> = paths.iter().map(RepoPath::as_str).collect();
                let paths = words::list(&paths, PATHS_NAMED);
                write!(f, "left unclaimed, as it fits in no component: {paths}")
            }
            Self::StillForbidden(import) => {
                let ForbiddenImport { pair, line, problem, .. } = &**import;
                write!(f, "forbidden import: {}:{line}: {problem}", pair.file)
            }
            Self::DroppedRules => {
                f.write_str("a fresh index has no `rules` or `strict`; copy them back from git")
            }
            Self::TruncatedTree => {
                f.write_str("the file tree is truncated, so `drift` will refuse this index")
            }
        }
    }
}
