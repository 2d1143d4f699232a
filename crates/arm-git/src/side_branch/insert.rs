//! Adding files to a tree, reading and writing only the directories on their paths.

use std::collections::BTreeMap;

use gix::{
    ObjectId,
    bstr::BString,
    objs::{
        Tree,
        tree::{Entry, EntryKind, EntryMode},
    },
};

use crate::{Repository, Result, error::Context};

type Entries = BTreeMap<BString, (EntryMode, ObjectId)>;

pub(super) struct NewFile<'a> {
    pub(super) path: &'a str,
    pub(super) blob: ObjectId,
}

/// Writes `tree` with `files` added. Nothing in it is replaced.
pub(super) fn insert(
    repo: &Repository,
    tree: Option<ObjectId>,
    files: &mut [NewFile<'_>],
) -> Result<ObjectId> {
    let mut entries = tree.map(|tree| read(repo, tree)).transpose()?.unwrap_or_default();
    files.sort_by_key(|file| file.path);
    for group in files.chunk_by_mut(|one, other| directory(one) == directory(other)) {
        let Some(name) = group.first().and_then(directory) else {
            group.iter().for_each(|file| place(&mut entries, file));
            continue;
        };
        for file in &mut *group {
            file.path = &file.path[name.len() + 1..];
        }
        let subtree = insert(repo, entries.get(name.as_bytes()).map(|(_, id)| *id), group)?;
        entries.insert(name.into(), (EntryKind::Tree.into(), subtree));
    }
    let entry = |(filename, (mode, oid))| Entry { mode, filename, oid };
    let mut entries: Vec<_> = entries.into_iter().map(entry).collect();
    entries.sort();
    Ok(repo.git.write_object(Tree { entries }).context("write a git tree")?.detach())
}

fn read(repo: &Repository, id: ObjectId) -> Result<Entries> {
    let tree = repo.read_tree(id)?;
    let entries = tree.entries()?.into_iter();
    Ok(entries.map(|entry| (entry.filename.into(), (entry.mode, entry.oid.into()))).collect())
}

fn directory<'a>(file: &NewFile<'a>) -> Option<&'a str> {
    Some(file.path.split_once('/')?.0)
}

fn place(entries: &mut Entries, file: &NewFile<'_>) {
    let mut name = file.path.to_owned();
    while entries.get(name.as_bytes()).is_some_and(|(_, id)| *id != file.blob) {
        name = format!("{}~{name}", file.blob.to_hex_with_len(8));
    }
    entries.insert(name.into(), (EntryKind::Blob.into(), file.blob));
}
