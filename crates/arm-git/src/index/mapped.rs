//! The usual kind of index file, read in place.
//!
//! Decoding every entry of a large index takes longer than all else that a quick command does.
//! This only finds where each entry starts.

use std::{fs::File, ops::Range};

use gix::index::{entry::Flags, extension};
use memmap2::Mmap;

use super::TrackedFile;

const HEADER: usize = 12;
const MODE_AT: usize = 24;
const ID_AT: usize = 40;
/// The bits of an entry's flags that hold the length of its path, unless all are set.
const PATH_LENGTH: u16 = 0x0fff;
const EXTENDED: u16 = 0x4000;

#[derive(Debug)]
pub(super) struct Mapped {
    bytes: Mmap,
    hash: gix::hash::Kind,
    /// Every entry that starts at one of these lies within `bytes`.
    starts: Vec<u32>,
    tree_cache: Range<usize>,
}

impl Mapped {
    /// `None` unless the file is a sound index of version 2 or 3, neither split nor sparse.
    pub(super) fn open(file: &File, hash: gix::hash::Kind) -> Option<Self> {
        // SAFETY: git replaces an index by renaming a new file over it, and never edits one.
        #[expect(unsafe_code, reason = "copying a large index costs more than using it")]
        let bytes = unsafe { Mmap::map(file) }.ok()?;
        let body = bytes.get(..bytes.len().checked_sub(hash.len_in_bytes())?)?;
        let (starts, end) = entry_starts(body, hash)?;
        let tree_cache = tree_cache(body, end)?;
        Some(Self { bytes, hash, starts, tree_cache })
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn row(&self, row: usize) -> TrackedFile<'_> {
        let entry = &self.bytes[self.starts[row] as usize..];
        let (flags, path) = flags_and_path(entry, self.hash).unwrap_or_default();
        TrackedFile {
            path: &entry[path],
            id: gix::oid::from_bytes_unchecked(&entry[ID_AT..][..self.hash.len_in_bytes()]),
            mode: u32_at(entry, MODE_AT).unwrap_or_default(),
            flags: Flags::from_bits_retain(flags),
        }
    }

    /// The tree of the whole index, if git has computed it since the last change.
    pub(super) fn root_tree(&self) -> Option<&gix::oid> {
        // The root's record is an empty name, two counts and an id. A stale one counts -1.
        let [0, b'0'..=b'9', record @ ..] = &self.bytes[self.tree_cache.clone()] else {
            return None;
        };
        let id = &record[memchr::memchr(b'\n', record)? + 1..];
        id.get(..self.hash.len_in_bytes()).map(gix::oid::from_bytes_unchecked)
    }

    pub(super) fn tree_cache(&self) -> Option<extension::Tree> {
        let cache = &self.bytes[self.tree_cache.clone()];
        extension::tree::decode(cache, self.hash, Some(cache.len().saturating_mul(64)))
    }
}

/// Where each entry starts, and where the last one ends.
fn entry_starts(body: &[u8], hash: gix::hash::Kind) -> Option<(Vec<u32>, usize)> {
    if !body.starts_with(b"DIRC") || !matches!(u32_at(body, 4)?, 2 | 3) {
        return None;
    }
    let count = u32_at(body, 8)? as usize;
    let mut starts = Vec::with_capacity(count.min(body.len() / ID_AT));
    let mut at = HEADER;
    for _ in 0..count {
        starts.push(u32::try_from(at).ok()?);
        // One to eight zero bytes end the path and align the next entry.
        at += (flags_and_path(body.get(at..)?, hash)?.1.end + 8) & !7;
    }
    (at <= body.len()).then_some((starts, at))
}

/// The flags are laid out as [`Flags`] has them, with the extended ones in the upper half.
fn flags_and_path(entry: &[u8], hash: gix::hash::Kind) -> Option<(u32, Range<usize>)> {
    let flags_at = ID_AT + hash.len_in_bytes();
    let flags = u16_at(entry, flags_at)?;
    let (extended, start) = match flags & EXTENDED {
        0 => (0, flags_at + 2),
        _ => (u16_at(entry, flags_at + 2)?, flags_at + 4),
    };
    let length = match flags & PATH_LENGTH {
        PATH_LENGTH => memchr::memchr(0, entry.get(start..)?)?,
        length => length.into(),
    };
    Some((u32::from(extended) << 16 | u32::from(flags), start..start + length))
}

/// Finds the cache of tree ids among the extensions. `None` if one of them changes what the
/// entries mean, which a name in lower case says.
fn tree_cache(body: &[u8], mut at: usize) -> Option<Range<usize>> {
    let mut found = 0..0;
    while at < body.len() {
        let data = at + 8..(at + 8).checked_add(u32_at(body, at + 4)? as usize)?;
        if !body[at].is_ascii_uppercase() || data.end > body.len() {
            return None;
        }
        if body[at..].starts_with(&extension::tree::SIGNATURE) {
            found = data.clone();
        }
        at = data.end;
    }
    Some(found)
}

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}
