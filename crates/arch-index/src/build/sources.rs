//! Prior art that suggests a grouping. It never supplies a path: those come from the tracked tree.

mod codebase_map;
mod gitnexus;
mod mapped_path;

use arm_core::RepoPath;

pub use self::gitnexus::GitNexus;
use super::{Notice, survey::Survey};
use crate::{PathKind, Source, validate::COMPONENT_COUNT};

/// Runtime code that a source says belongs together. No two hints have the same claim.
#[derive(Debug, Clone)]
pub(super) struct Hint {
    pub(super) name: String,
    pub(super) purpose: Option<String>,
    pub(super) claims: Vec<(PathKind, RepoPath)>,
}

/// The grouping of one source.
#[derive(Debug)]
pub(super) struct Advice {
    pub(super) source: Source,
    pub(super) hints: Vec<Hint>,
    pub(super) commits_behind: Option<u64>,
}

/// The advice of the first source that has any. `None` leaves it to the crawl.
pub(super) fn consult(
    survey: &Survey<'_>,
    gitnexus: Option<&GitNexus>,
    notices: &mut Vec<Notice>,
) -> Option<Advice> {
    let map = codebase_map::read(survey, notices);
    usable(Source::GsdCodebaseMap, map, notices)
        .or_else(|| usable(Source::Gitnexus, gitnexus?.read(survey), notices))
}

/// `found` is `None` for a source that is not there, and has a reason for one that failed.
fn usable(
    source: Source,
    found: Option<Result<Advice, String>>,
    notices: &mut Vec<Notice>,
) -> Option<Advice> {
    let reason = match found? {
        Ok(advice) if advice.hints.len() >= *COMPONENT_COUNT.start() => return Some(advice),
        Ok(Advice { hints, .. }) => {
            let groups = super::words::count(hints.len(), "group");
            format!("it has {groups} of tracked runtime code, and three are needed")
        }
        Err(reason) => reason,
    };
    notices.push(Notice::UnusableSource(source, reason));
    None
}
