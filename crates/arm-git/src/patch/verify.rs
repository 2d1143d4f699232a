//! Whether a diff tells the truth. It is judged by its effect, since two right diffs can differ.

use std::collections::BTreeMap;

use super::{FilePatch, Patch, Side};
use crate::{Change, Repository, Result, TreeEntry};

/// One side of the real changes: each file, and whether the diff has mentioned it.
struct Files<'c>(BTreeMap<&'c str, (&'c TreeEntry, bool)>);

/// The diff names a file that did not change.
struct Unchanged;

impl<'c> Files<'c> {
    fn new(entries: impl Iterator<Item = &'c TreeEntry>) -> Self {
        Self(entries.map(|entry| (entry.path.as_str(), (entry, false))).collect())
    }

    fn mention(&mut self, path: Option<&str>) -> Result<Option<&'c TreeEntry>, Unchanged> {
        let Some(path) = path else { return Ok(None) };
        let (entry, is_mentioned) = self.0.get_mut(path).ok_or(Unchanged)?;
        *is_mentioned = true;
        Ok(Some(entry))
    }

    fn first_unmentioned(&self) -> Option<&'c str> {
        self.0.iter().find(|(_, (_, is_mentioned))| !is_mentioned).map(|(path, _)| *path)
    }
}

impl Repository {
    /// The first file that `patch` invents, leaves out or gets wrong. `None` if applying it makes
    /// exactly `changes`, however either of them pairs renames.
    pub fn first_misstated(&self, patch: &Patch<'_>, changes: &[Change]) -> Result<Option<String>> {
        let mut before = Files::new(changes.iter().filter_map(Change::before));
        let mut after = Files::new(changes.iter().filter_map(Change::after));
        for file in &patch.files {
            let old = before.mention(file.old_path.as_deref());
            let is_true = match (old, after.mention(file.new_path.as_deref())) {
                (Ok(old), Ok(new)) => file.states_mode(old, new) && self.makes(file, old, new)?,
                _ => false,
            };
            if !is_true {
                return Ok(Some(file.path().to_owned()));
            }
        }
        Ok(after.first_unmentioned().or(before.first_unmentioned()).map(str::to_owned))
    }

    fn makes(
        &self,
        file: &FilePatch<'_>,
        old: Option<&TreeEntry>,
        new: Option<&TreeEntry>,
    ) -> Result<bool> {
        if file.hunks.is_empty() && old.map(|entry| entry.id) == new.map(|entry| entry.id) {
            return Ok(true);
        }
        let (Some(old_text), Some(new_text)) = (self.diff_text(old)?, self.diff_text(new)?) else {
            let is_named = |entry: &TreeEntry| {
                file.new_id.is_none_or(|start| entry.id.to_string().starts_with(start))
            };
            return Ok(file.is_binary && file.hunks.is_empty() && new.is_none_or(is_named));
        };
        let applied = file.apply(&String::from_utf8_lossy(&old_text));
        Ok(applied.is_some_and(|text| text == String::from_utf8_lossy(&new_text)))
    }
}

impl FilePatch<'_> {
    fn states_mode(&self, old: Option<&TreeEntry>, new: Option<&TreeEntry>) -> bool {
        let stated = self.new_mode.or(old.map(|old| old.kind.mode())).unwrap_or("100644");
        new.is_none_or(|new| new.kind.mode() == stated)
    }

    /// `None` unless every hunk fits exactly at the lines that it names, on both sides.
    fn apply(&self, old: &str) -> Option<String> {
        let old: Vec<_> = old.split_inclusive('\n').collect();
        let mut new: Vec<&str> = Vec::with_capacity(old.len());
        let mut read = 0;
        for hunk in &self.hunks {
            new.extend(old.get(read..hunk.old_offset)?);
            read = hunk.old_offset;
            if new.len() != hunk.new_offset {
                return None;
            }
            for &(side, text) in &hunk.lines {
                if side != Side::New {
                    old.get(read).filter(|line| **line == text)?;
                    read += 1;
                }
                if side != Side::Old {
                    new.push(text);
                }
            }
        }
        new.extend(&old[read..]);
        let has_joined_lines = new.iter().rev().skip(1).any(|line| !line.ends_with('\n'));
        (!has_joined_lines).then(|| new.concat())
    }
}
