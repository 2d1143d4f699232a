//! Prior art that suggests a grouping. It never supplies a path: those come from the tracked tree.

mod codebase_map;
mod gitnexus;
mod map_entry;
mod mapped_path;

use arm_core::RepoPath;

pub use self::gitnexus::GitNexus;
use super::{Notice, survey::Survey};
use crate::{PathKind, Result, Source, validate::COMPONENT_COUNT};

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
    pub(super) framework: Option<String>,
    /// Its own account of the repository, in Markdown, to take the place of the crawl's.
    pub(super) summary: Option<String>,
}

impl Advice {
    fn new(source: Source, hints: Vec<Hint>) -> Self {
        Self { source, hints, commits_behind: None, framework: None, summary: None }
    }
}

/// The advice of the first source whose grouping `is_usable`. `None` leaves it to the crawl.
pub(super) fn consult(
    survey: &Survey<'_>,
    gitnexus: Option<&GitNexus>,
    is_usable: impl Fn(&[Hint]) -> Result<bool>,
    notices: &mut Vec<Notice>,
) -> Result<Option<Advice>> {
    for source in [Source::GsdCodebaseMap, Source::Gitnexus] {
        let found = match source {
            Source::Gitnexus => gitnexus.and_then(|gitnexus| gitnexus.read(survey)),
            _ => codebase_map::read(survey, notices),
        };
        let reason = match found {
            None => continue,
            Some(Err(reason)) => reason,
            Some(Ok(Advice { hints, .. })) if hints.len() < *COMPONENT_COUNT.start() => {
                let groups = super::words::count(hints.len(), "group");
                format!("it has {groups} of tracked runtime code, and three are needed")
            }
            Some(Ok(advice)) if is_usable(&advice.hints)? => return Ok(Some(advice)),
            Some(Ok(_)) => "its groups do not make three connected components".to_owned(),
        };
        notices.push(Notice::UnusableSource(source, reason));
    }
    Ok(None)
}
