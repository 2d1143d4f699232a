//! How many lines a set of changes adds and deletes.

use arm_core::RepoPath;
use gix::{
    attrs::StateRef,
    diff::blob::{Algorithm, Diff, InternedInput},
    worktree::stack::state::attributes::Source,
};
use rayon::prelude::*;

use crate::{Change, EntryKind, Repository, Result, TreeEntry, error::Context};

/// Git looks this far into a file for the NUL that makes it binary.
const BINARY_PROBE_BYTES: usize = 8000;
/// Git's default `core.bigFileThreshold`, above which a file is binary unread.
const BIG_FILE_BYTES: u64 = 512 << 20;
/// Fewer changes than this are counted sooner than threads start.
const CHANGES_PER_JOB: usize = 48;

impl Repository {
    /// Lines added plus lines deleted, as `git diff --numstat` counts them: a binary file, or one
    /// whose `diff` attribute is unset, has none. The paths of `changes` start at `directory`.
    pub fn lines_changed(&self, directory: &RepoPath, changes: &[Change]) -> Result<u64> {
        let changes = self.not_marked_binary(directory, changes)?;
        let count = |repo: &Self, changes: &[&Change]| -> Result<u64> {
            changes.iter().map(|change| repo.lines_of(change)).sum()
        };
        if changes.len() <= CHANGES_PER_JOB {
            return count(self, &changes);
        }
        let jobs = changes.par_chunks(CHANGES_PER_JOB);
        jobs.map_with(self.clone(), |repo, changes| count(repo, changes)).sum()
    }

    /// The text that a diff shows for one side of a change: empty for a side that is absent, and
    /// `None` for a binary file.
    pub(crate) fn diff_text(&self, side: Option<&TreeEntry>) -> Result<Option<Vec<u8>>> {
        let Some(entry) = side else { return Ok(Some(Vec::new())) };
        if entry.kind == EntryKind::Submodule {
            return Ok(Some(format!("Subproject commit {}\n", entry.id).into_bytes()));
        }
        if self.blob_size(entry)? > BIG_FILE_BYTES {
            return Ok(None);
        }
        let bytes = self.blob(entry)?;
        let probe = &bytes[..bytes.len().min(BINARY_PROBE_BYTES)];
        Ok(memchr::memchr(0, probe).is_none().then_some(bytes))
    }

    fn lines_of(&self, change: &Change) -> Result<u64> {
        let (before, after) = (change.before(), change.after());
        if before.map(|entry| entry.id) == after.map(|entry| entry.id) {
            return Ok(0);
        }
        let (Some(old), Some(new)) = (self.diff_text(before)?, self.diff_text(after)?) else {
            return Ok(0);
        };
        let diff = Diff::compute(Algorithm::Myers, &InternedInput::new(&old[..], &new[..]));
        Ok(u64::from(diff.count_additions()) + u64::from(diff.count_removals()))
    }

    fn not_marked_binary<'c>(
        &self,
        directory: &RepoPath,
        changes: &'c [Change],
    ) -> Result<Vec<&'c Change>> {
        let no_index = gix::index::State::new(self.git.object_hash());
        let attributes = self.git.attributes_only(&no_index, Source::WorktreeThenIdMapping);
        let mut attributes = attributes.context("read the git attributes")?;
        let mut diff = attributes.selected_attribute_matches(["diff"]);
        let mut kept = Vec::with_capacity(changes.len());
        for change in changes {
            let path = directory.join(change.path().as_str()).unwrap_or_default();
            let found = attributes.at_entry(path.as_str(), None);
            found
                .context(format_args!("read the git attributes of {path}"))?
                .matching_attributes(&mut diff);
            if !diff.iter_selected().any(|found| found.assignment.state == StateRef::Unset) {
                kept.push(change);
            }
        }
        Ok(kept)
    }
}
