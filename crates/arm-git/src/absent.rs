//! Knowing a commit that this clone lacks, as after a squash merge. Nothing is written.

use arm_core::{CommitId, TreeId};
use gix::objs::{CommitRefIter, Kind, WriteTo, compute_hash, tree::Editor, tree::EntryMode};

use crate::{Change, Repository, Result, error::Context, id::GixId};

impl Repository {
    /// The bytes of a commit, for [`tree_of_commit_object`] in another clone. `None` if this
    /// repository lacks it.
    pub fn commit_object(&self, id: &CommitId) -> Result<Option<Vec<u8>>> {
        if self.find_commit(id)?.is_none() {
            return Ok(None);
        }
        let object = self.git.find_object(id.to_gix()?);
        Ok(Some(object.context(format_args!("read commit {id}"))?.detach().data))
    }

    /// The id that `tree` would have with `changes` undone.
    pub fn tree_without(&self, tree: &TreeId, changes: &[Change]) -> Result<TreeId> {
        let action = format_args!("undo changes in tree {tree}");
        let hash = self.git.object_hash();
        let root = self.gix_tree(Some(tree))?.decode().context(action)?.into_owned();
        let mut editor = Editor::new(root, &self.git.objects, hash);
        for new in changes.iter().filter_map(Change::after) {
            editor.remove(new.path.segments()).context(action)?;
        }
        for old in changes.iter().filter_map(Change::before) {
            let mode = EntryMode::from_bytes(old.kind.mode().as_bytes()).ok_or("unknown mode");
            editor
                .upsert(old.path.segments(), mode.context(action)?.kind(), old.id.0)
                .context(action)?;
        }
        TreeId::from_gix(editor.write(|tree| {
            let mut bytes = Vec::new();
            tree.write_to(&mut bytes).context(action)?;
            compute_hash(hash, Kind::Tree, &bytes).context(action)
        })?)
    }
}

/// The tree of the commit `id`, read from bytes that need not be trusted. `None` unless they hash
/// to that id.
pub fn tree_of_commit_object(id: &CommitId, object: &[u8]) -> Option<TreeId> {
    let id = id.to_gix().ok()?;
    compute_hash(id.kind(), Kind::Commit, object).ok().filter(|actual| *actual == id)?;
    TreeId::from_gix(CommitRefIter::from_bytes(object, id.kind()).tree_id().ok()?).ok()
}
