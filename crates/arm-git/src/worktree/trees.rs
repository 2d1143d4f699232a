//! The trees of the index with edits applied.

use gix::{
    ObjectId,
    index::{
        Entry, State,
        entry::{Flags, Mode},
        extension::Tree as Cached,
    },
};

use super::Edit;
use crate::{Result, index::cached_child};

/// Gives the id of a serialised tree.
type Identify<'a> = &'a dyn Fn(&[u8]) -> Result<ObjectId>;

/// The id of the top tree. A tree that the index has cached and no edit touches is not rebuilt.
pub(super) fn root(index: &State, edits: &[Edit<'_>], identify: Identify<'_>) -> Result<ObjectId> {
    let all = Paths { entries: index.entries(), edits };
    Builder { index, identify }.tree(0, all, index.tree())?.map_or_else(|| identify(b""), Ok)
}

/// Index entries and edits, both sorted by path, which is also the order within a tree.
#[derive(Clone, Copy)]
struct Paths<'a> {
    entries: &'a [Entry],
    edits: &'a [Edit<'a>],
}

impl<'a> Paths<'a> {
    fn first(&self, index: &'a State) -> Option<&'a [u8]> {
        let entry = self.entries.first().map(|entry| &**entry.path(index));
        entry.into_iter().chain(self.edits.first().map(|edit| edit.path.as_slice())).min()
    }

    /// Removes and returns the leading paths that are `wanted`.
    fn take(&mut self, index: &State, wanted: impl Fn(&[u8]) -> bool) -> Self {
        let entries = self.entries.iter().take_while(|entry| wanted(entry.path(index))).count();
        let edits = self.edits.iter().take_while(|edit| wanted(&edit.path)).count();
        let taken = Self { entries: &self.entries[..entries], edits: &self.edits[..edits] };
        *self = Self { entries: &self.entries[entries..], edits: &self.edits[edits..] };
        taken
    }

    /// What is stored for paths that are all the same.
    fn content(&self) -> Option<(Mode, ObjectId)> {
        let staged = self.entries.first().filter(|e| !e.flags.contains(Flags::INTENT_TO_ADD));
        self.edits.first().map_or(staged.map(|entry| (entry.mode, entry.id)), |edit| edit.new)
    }
}

struct Builder<'a> {
    index: &'a State,
    identify: Identify<'a>,
}

impl<'a> Builder<'a> {
    /// The tree of `paths`, whose first `skip` bytes name their directory. `None` if it is empty.
    fn tree(
        &self,
        skip: usize,
        mut paths: Paths<'a>,
        cached: Option<&Cached>,
    ) -> Result<Option<ObjectId>> {
        if let Some(id) = known_id(paths, cached).or_else(|| self.collapsed(skip, paths)) {
            return Ok(Some(id));
        }
        let mut bytes = Vec::new();
        while let Some(path) = paths.first(self.index) {
            let rest = path.get(skip..).unwrap_or_default();
            let (name, content) = match memchr::memchr(b'/', rest) {
                Some(slash) => {
                    let (name, prefix) = (&rest[..slash], &path[..=skip + slash]);
                    let below = paths.take(self.index, |other| other.starts_with(prefix));
                    let id = self.tree(prefix.len(), below, cached_child(cached, name))?;
                    (name, id.map(|id| (Mode::DIR, id)))
                }
                None => (rest, paths.take(self.index, |other| other == path).content()),
            };
            if let Some((mode, id)) = content {
                for part in [mode_text(mode), name, b"\0", id.as_bytes()] {
                    bytes.extend_from_slice(part);
                }
            }
        }
        (!bytes.is_empty()).then(|| (self.identify)(&bytes)).transpose()
    }

    /// A sparse index has one entry for a whole directory that is not checked out.
    fn collapsed(&self, skip: usize, paths: Paths<'_>) -> Option<ObjectId> {
        let entry = paths.entries.first()?;
        (entry.mode.is_sparse() && entry.path(self.index).len() == skip).then_some(entry.id)
    }
}

fn known_id(paths: Paths<'_>, cached: Option<&Cached>) -> Option<ObjectId> {
    let cached = cached.filter(|_| paths.edits.is_empty() && !paths.entries.is_empty())?;
    (cached.num_entries? as usize == paths.entries.len()).then_some(cached.id)
}

fn mode_text(mode: Mode) -> &'static [u8] {
    match mode {
        Mode::DIR => b"40000 ",
        Mode::FILE_EXECUTABLE => b"100755 ",
        Mode::SYMLINK => b"120000 ",
        Mode::COMMIT => b"160000 ",
        _ => b"100644 ",
    }
}
