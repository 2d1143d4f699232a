//! Asking whether a side branch has a file, without reading all of it.

use arm_core::RepoPath;
use gix::{ObjectId, objs::Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Repository, Result, error::Context};

/// Answers for the branch as it was when this was made. Each directory is read at most once, and
/// only when a question leads to it.
#[derive(Debug)]
pub struct SideLookup<'a> {
    repo: &'a Repository,
    /// The trees of each directory that has been seen and not read: one for each distinct copy.
    unread: FxHashMap<String, Vec<ObjectId>>,
    blobs: FxHashSet<ObjectId>,
}

impl<'a> SideLookup<'a> {
    pub(super) fn new(repo: &'a Repository, tops: Vec<ObjectId>) -> Self {
        let unread = [(String::new(), tops)].into_iter().collect();
        Self { repo, unread, blobs: FxHashSet::default() }
    }

    /// Whether the branch has the file that adding `bytes` at `path` would give it.
    pub fn contains(&mut self, path: &RepoPath, bytes: &[u8]) -> Result<bool> {
        let directories: Vec<_> = path.ancestors().skip(1).collect();
        for directory in directories.into_iter().rev() {
            let mut trees = self.unread.remove(directory).unwrap_or_default();
            trees.dedup();
            trees.into_iter().try_for_each(|tree| self.read(directory, tree))?;
        }
        let blob = gix::objs::compute_hash(self.repo.git.object_hash(), Kind::Blob, bytes);
        Ok(self.blobs.contains(&blob.context(format_args!("hash {path}"))?))
    }

    fn read(&mut self, directory: &str, id: ObjectId) -> Result<()> {
        let separator = if directory.is_empty() { "" } else { "/" };
        for entry in self.repo.read_tree(id)?.entries()? {
            if entry.mode.is_tree() {
                let path = format!("{directory}{separator}{}", entry.filename);
                self.unread.entry(path).or_default().push(entry.oid.into());
            } else {
                self.blobs.insert(entry.oid.into());
            }
        }
        Ok(())
    }
}
