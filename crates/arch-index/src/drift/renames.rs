//! Which file went where.
//!
//! Git pairs files of equal content at will, so it may say that one package's empty `__init__.py`
//! moved to another's. That is harmless in a diff, but here it would move a component. Such files
//! are paired again, by the ends of their paths, and left alone where that does not settle it.

use arm_core::RepoPath;
use arm_git::{Change, EntryKind, ObjectId, TreeEntry};
use rustc_hash::FxHashMap;

use super::comparison::Comparison;
use crate::Result;

/// A file that moved.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rename<'a> {
    pub(super) old: &'a RepoPath,
    pub(super) new: &'a RepoPath,
}

/// For each content and end of a path, the file that has both. `None` if several do.
type ByEnding<'a> = FxHashMap<(ObjectId, &'a str), Option<&'a RepoPath>>;

pub(super) fn find<'a>(comparison: &'a Comparison<'_>) -> Result<Vec<Rename<'a>>> {
    let departed = by_ending(comparison.entries(Change::before));
    let arrived = by_ending(comparison.entries(Change::after));
    let mut renames = Vec::new();
    for change in comparison.changes() {
        let old = match change {
            Change::Renamed { old, new } if old.id != new.id => {
                renames.push(Rename { old: &old.path, new: &new.path });
                continue;
            }
            Change::Renamed { old, .. } | Change::Deleted(old) => old,
            Change::Added(_) | Change::Modified { .. } => continue,
        };
        let twin = endings(&old.path).find_map(|ending| {
            let only = |files: &ByEnding<'a>| *files.get(&(old.id, ending))?;
            Some((ending, only(&departed).and(only(&arrived))?))
        });
        // An empty file proves nothing, unless its directory's name has come along.
        if let Some((ending, new)) = twin
            && (ending.contains('/') || !is_empty(comparison, old)?)
        {
            renames.push(Rename { old: &old.path, new });
        }
    }
    Ok(renames)
}

fn by_ending<'a>(files: impl Iterator<Item = &'a TreeEntry>) -> ByEnding<'a> {
    let mut found = ByEnding::default();
    for file in files {
        for ending in endings(&file.path) {
            found
                .entry((file.id, ending))
                .and_modify(|only| *only = None)
                .or_insert(Some(&file.path));
        }
    }
    found
}

/// `a/b/c`, `b/c`, `c`, and the empty string.
fn endings(path: &RepoPath) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path.as_str()), |rest| {
        (!rest.is_empty()).then(|| rest.split_once('/').map_or("", |(_, rest)| rest))
    })
}

fn is_empty(comparison: &Comparison<'_>, file: &TreeEntry) -> Result<bool> {
    Ok(file.kind != EntryKind::Submodule && comparison.git.blob_size(file)? == 0)
}
