//! A view of the worktree that is small enough to read: no noise, and only as deep as fits.

mod filter;
mod reader;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use self::reader::{Entry, Listing, Reader};
use crate::{Project, Result};

/// How large a [`FileTree`] may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TreeLimits {
    /// The most files to show.
    pub budget: usize,
    /// The most levels to show. The root's own files are at level 1, and are always shown.
    pub max_depth: usize,
}

impl Default for TreeLimits {
    fn default() -> Self {
        Self { budget: 1200, max_depth: 8 }
    }
}

/// The files on disk, without what git ignores, vendored dependencies, caches, lock files,
/// binaries, media and environment files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FileTree {
    /// The most files that were wanted.
    pub budget: usize,
    /// The deepest level whose files fit the budget.
    pub depth: usize,
    /// How many directories are shown.
    pub dirs: usize,
    /// How many files are shown.
    pub files: usize,
    /// The most levels that were wanted.
    pub max_depth: usize,
    /// Where the tree is on disk.
    pub root: String,
    /// The root's content, unless only the counts were wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<TreeNode>,
    /// Whether the files of level 1 alone exceed the budget.
    pub truncated: bool,
    /// How many files lie too deep to be shown, or are left out by a sparse checkout.
    pub hidden_files: usize,
}

/// A directory.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct TreeNode {
    /// Its subdirectories by name.
    #[serde(rename = "d", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub directories: BTreeMap<String, TreeNode>,
    /// The names of its files, sorted.
    #[serde(rename = "f", default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// Whether it is named but was not entered, which is written as `{"…": 1}`.
    #[serde(rename = "…", default, skip_serializing_if = "std::ops::Not::not")]
    #[serde(serialize_with = "as_number")]
    #[schemars(with = "u8")]
    pub is_closed: bool,
}

fn as_number<S: serde::Serializer>(flag: &bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8((*flag).into())
}

/// The listing of each directory that the level above names, in that order.
type Level = Vec<Option<Listing>>;

impl Project {
    /// Lists the root, level by level, for as long as the files fit `limits`.
    pub fn tree(&self, limits: TreeLimits) -> Result<FileTree> {
        let TreeLimits { budget, max_depth } = limits;
        let mut reader = Reader::new(self)?;
        let mut levels: Vec<Level> = vec![vec![reader.list(&reader.root(), usize::MAX)?]];
        let mut files = count_files(&levels[0]);
        let mut depth = 1;
        while let Some(room) = budget.checked_sub(files).filter(|_| depth < max_depth) {
            match next_level(&mut reader, &levels[depth - 1], room)? {
                None => break,
                // Every deeper level fits too, since it has nothing.
                Some(level) if level.is_empty() => depth = max_depth,
                Some(level) => {
                    files += count_files(&level);
                    levels.push(level);
                    depth += 1;
                }
            }
        }
        let edge = levels.last().into_iter().flat_map(directories).cloned().collect();
        Ok(FileTree {
            budget,
            depth,
            dirs: levels.iter().flat_map(directories).count(),
            files,
            max_depth,
            root: self.root().to_string(),
            hidden_files: reader.hidden_files(depth, edge)?,
            tree: Some(assemble(levels)),
            truncated: files > budget,
        })
    }
}

/// The level below `above`. `None` if it has more than `room` files.
fn next_level(reader: &mut Reader<'_>, above: &Level, mut room: usize) -> Result<Option<Level>> {
    let mut level = Level::new();
    for directory in directories(above) {
        let listing = reader.list(directory, room)?;
        let files = listing.as_ref().map_or(0, |listing| listing.files.len());
        let Some(left) = room.checked_sub(files) else { return Ok(None) };
        room = left;
        level.push(listing);
    }
    Ok(Some(level))
}

fn directories(level: &Level) -> impl Iterator<Item = &Entry> {
    level.iter().flatten().flat_map(|listing| &listing.directories)
}

fn count_files(level: &Level) -> usize {
    level.iter().flatten().map(|listing| listing.files.len()).sum()
}

/// Nests the levels, from the deepest up.
fn assemble(levels: Vec<Level>) -> TreeNode {
    let closed = || TreeNode { is_closed: true, ..TreeNode::default() };
    let mut nodes = Vec::new();
    for level in levels.into_iter().rev() {
        let mut below = nodes.into_iter().chain(std::iter::repeat_with(closed));
        let mut node = |listing: Listing| {
            let mut files: Vec<String> = listing.files.into_iter().map(|file| file.name).collect();
            files.sort_unstable();
            let names = listing.directories.into_iter().map(|directory| directory.name);
            TreeNode { directories: names.zip(&mut below).collect(), files, is_closed: false }
        };
        nodes = level.into_iter().map(|listing| listing.map_or_else(closed, &mut node)).collect();
    }
    nodes.pop().unwrap_or_default()
}
