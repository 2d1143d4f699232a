//! The entries of an index of any kind, as one sorted table of files.

use std::{borrow::Cow, fs::File};

use gix::index::{State, entry::Flags, extension::Tree};

use super::{TrackedFile, mapped::Mapped};
use crate::{Repository, Result};

#[derive(Debug)]
pub(super) enum Table {
    Mapped(Mapped),
    /// Version 4, split and sparse indexes, whose entries do not each hold one whole path.
    Decoded(Box<State>),
}

impl Table {
    pub(super) fn read(repo: &Repository) -> Result<Self> {
        let file = File::open(repo.index_path()).ok();
        if let Some(mapped) = file.and_then(|file| Mapped::open(&file, repo.git.object_hash())) {
            return Ok(Self::Mapped(mapped));
        }
        let mut state = repo.decoded_index()?;
        expand_sparse_directories(repo, &mut state)?;
        Ok(Self::Decoded(Box::new(state)))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Mapped(mapped) => mapped.len(),
            Self::Decoded(state) => state.entries().len(),
        }
    }

    pub(super) fn row(&self, row: usize) -> TrackedFile<'_> {
        match self {
            Self::Mapped(mapped) => mapped.row(row),
            Self::Decoded(state) => {
                let entry = state.entry(row);
                let (path, mode) = (entry.path(state), entry.mode.bits());
                TrackedFile { path, id: &entry.id, mode, flags: entry.flags }
            }
        }
    }

    /// Whether the whole index is known to equal `tree`, without a look at its entries.
    pub(super) fn is_known_to_be(&self, tree: &gix::oid) -> bool {
        match self {
            Self::Mapped(mapped) => mapped.root_tree() == Some(tree),
            Self::Decoded(state) => state.tree().is_some_and(|root| is_cached_as(root, tree)),
        }
    }

    /// The tree ids that git has computed for the index's directories.
    pub(super) fn tree_cache(&self) -> Option<Cow<'_, Tree>> {
        match self {
            Self::Mapped(mapped) => mapped.tree_cache().map(Cow::Owned),
            Self::Decoded(state) => state.tree().map(Cow::Borrowed),
        }
    }
}

/// Whether the directory's cached id is up to date, and is `tree`.
pub(super) fn is_cached_as(directory: &Tree, tree: &gix::oid) -> bool {
    directory.num_entries.is_some() && directory.id == tree
}

/// A sparse index has one entry for each directory that is left out. This lists its files instead.
fn expand_sparse_directories(repo: &Repository, state: &mut State) -> Result<()> {
    let directories = state.entries().iter().filter(|entry| entry.mode.is_sparse());
    let mut pending: Vec<_> = directories.map(|dir| (dir.path(state).to_vec(), dir.id)).collect();
    if pending.is_empty() {
        return Ok(());
    }
    state.remove_entries(|_, _, entry| entry.mode.is_sparse());
    while let Some((prefix, id)) = pending.pop() {
        for entry in repo.read_tree(id)?.entries()? {
            let mut path = [&prefix, &**entry.filename].concat();
            if entry.mode.is_tree() {
                path.push(b'/');
                pending.push((path, entry.oid.into()));
            } else {
                let (id, mode, path) = (entry.oid.into(), entry.mode.into(), path[..].into());
                let no_stat = Default::default();
                state.dangerously_push_entry(no_stat, id, Flags::SKIP_WORKTREE, mode, path);
            }
        }
    }
    state.sort_entries();
    Ok(())
}
