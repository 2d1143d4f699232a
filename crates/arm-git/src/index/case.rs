//! Finding tracked paths whatever their case.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use arm_core::RepoPath;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Child, GitIndex};

/// A [`Child`] that borrows nothing: the length of its path, and its rows.
type Place = (usize, Range<usize>);

/// For each directory that was searched, what is in it by folded name. With it, many searches
/// of a large directory list it only once.
#[derive(Debug, Default)]
pub(super) struct Listings(Mutex<FxHashMap<Place, FxHashMap<String, Vec<Place>>>>);

/// `path` in lower case and with its accents composed, so that the names which macOS takes for the
/// same are equal.
pub fn fold_case(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}

impl GitIndex {
    /// A tracked file or directory whose path differs from `path` only in what [`fold_case`] removes.
    pub fn other_case(&self, path: &RepoPath) -> Option<RepoPath> {
        let mut listings = self.listings.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut matches = vec![(0, 0..self.table.len())];
        for wanted in path.segments().map(fold_case) {
            for parent in std::mem::take(&mut matches) {
                let listing = listings.entry(parent).or_insert_with_key(|it| self.listing(it));
                matches.extend(listing.get(&wanted).into_iter().flatten().cloned());
            }
        }
        let paths = matches.iter().map(|place| self.child_at(place).path);
        let paths = paths.map(|path| path.strip_suffix(b"/").unwrap_or(path));
        paths.filter_map(RepoPath::from_git).find(|found| found != path)
    }

    fn listing(&self, directory: &Place) -> FxHashMap<String, Vec<Place>> {
        let directory = self.child_at(directory);
        let mut listing = FxHashMap::<_, Vec<_>>::default();
        for Child { path, rows } in self.children(&directory) {
            let name = String::from_utf8_lossy(&path[directory.path.len()..]);
            let name = fold_case(name.trim_end_matches('/'));
            listing.entry(name).or_default().push((path.len(), rows));
        }
        listing
    }

    fn child_at(&self, (length, rows): &Place) -> Child<'_> {
        let path = rows.clone().next().map_or(&[][..], |row| &self.table.row(row).path[..*length]);
        Child { path, rows: rows.clone() }
    }
}
