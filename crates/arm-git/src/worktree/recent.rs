//! Telling from file times what changed while a command ran, with no second scan.

use std::{
    fs::Metadata,
    ops::Range,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use gix::bstr::BString;
use rustc_hash::FxHashMap;

use super::{Edit, Scan, on_disk};

/// The paths whose content may not have been the same at `start`.
///
/// A file that was written again with the content that the index had all along does not count, and
/// nor does a new untracked file: both are what a build leaves behind.
pub(super) fn changed_since(scan: &Scan<'_>, start: SystemTime) -> Vec<BString> {
    // A time in the future comes from another clock, and says nothing.
    let span = start..SystemTime::now() + Duration::from_secs(1);
    let mut run = Run { span, losses: FxHashMap::default() };
    let root = scan.repo.work_dir().as_std_path();
    let edited = scan.edits.iter().filter(|edit| run.made(edit, &on_disk(root, &edit.path)));
    let mut paths: Vec<_> = edited.map(|edit| edit.path.clone()).collect();

    let staged = scan.index.entries().iter().filter(|entry| {
        let ctime = entry.stat.ctime;
        !entry.mode.is_submodule() && run.spans(ctime.secs.into(), ctime.nsecs.into())
    });
    paths.extend(staged.map(|entry| entry.path(scan.index).to_owned()));
    paths
}

/// The time during which the command ran.
struct Run {
    span: Range<SystemTime>,
    /// The answers of [`lost_something`](Self::lost_something) so far.
    losses: FxHashMap<PathBuf, bool>,
}

impl Run {
    fn made(&mut self, edit: &Edit<'_>, place: &Path) -> bool {
        match place.symlink_metadata() {
            Ok(file) => {
                let is_new = file.created().is_ok_and(|born| born >= self.span.start);
                self.touched(&file) && !(is_new && edit.old.is_none())
            }
            Err(_) => place.ancestors().find(|above| above.is_dir()).is_some_and(|directory| {
                let known = self.losses.get(directory).copied();
                let answer = known.unwrap_or_else(|| self.lost_something(directory));
                self.losses.insert(directory.to_owned(), answer);
                answer
            }),
        }
    }

    /// A deletion shows only in the time of its directory, and a new cache folder would explain
    /// that as well.
    fn lost_something(&self, directory: &Path) -> bool {
        let mut items = directory.read_dir().into_iter().flatten().flatten();
        directory.metadata().is_ok_and(|directory| self.touched(&directory))
            && !items.any(|item| {
                item.file_name() != ".git" && item.metadata().is_ok_and(|item| self.touched(&item))
            })
    }

    fn touched(&self, metadata: &Metadata) -> bool {
        self.spans(metadata.ctime(), metadata.ctime_nsec())
    }

    fn spans(&self, seconds: i64, nanos: i64) -> bool {
        let since_1970 = Duration::new(seconds.max(0).unsigned_abs(), nanos as u32);
        SystemTime::UNIX_EPOCH.checked_add(since_1970).is_some_and(|time| self.span.contains(&time))
    }
}
