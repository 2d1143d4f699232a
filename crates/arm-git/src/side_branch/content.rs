//! What a side branch holds.

use gix::ObjectId;
use rustc_hash::FxHashSet;

use crate::{Repository, Result, TreeEntry, error::Context};

/// Far deeper than any sharding, and shallow enough to recurse through.
const DEPTH_LIMIT: usize = 16;

/// The distinct files of a side branch, without its marker.
pub(super) struct Content {
    pub(super) files: Vec<TreeEntry>,
    /// Each tree and blob is visited once, so a second copy of the branch costs only what differs.
    seen: FxHashSet<ObjectId>,
    marker: &'static str,
}

impl Content {
    pub(super) fn new(marker: &'static str) -> Self {
        Self { files: Vec::new(), seen: FxHashSet::default(), marker }
    }

    /// Appends the files of `tree` that are not yet known.
    pub(super) fn gather(&mut self, repo: &Repository, tree: ObjectId) -> Result<()> {
        let mut pending = vec![(tree, Vec::new(), 0)];
        while let Some((id, directory, depth)) = pending.pop() {
            if depth > DEPTH_LIMIT {
                return Err(format!("it is nested more than {DEPTH_LIMIT} deep"))
                    .context(format_args!("read tree {id}"));
            }
            for entry in repo.read_tree(id)?.entries()? {
                let (id, path) = (entry.oid.to_owned(), [&directory[..], entry.filename].concat());
                if path == self.marker.as_bytes() || !self.seen.insert(id) {
                    continue;
                }
                if entry.mode.is_tree() {
                    pending.push((id, [&path[..], b"/"].concat(), depth + 1));
                } else if entry.mode.is_blob_or_symlink() {
                    self.files.push(TreeEntry::new(&path, entry.mode, id)?);
                }
            }
        }
        Ok(())
    }
}
