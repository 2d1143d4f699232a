//! Telling from file times what changed while a command ran, with no second scan.

use std::{
    os::unix::fs::MetadataExt,
    time::{Duration, SystemTime},
};

use gix::bstr::BString;

use super::{Edit, Scan, on_disk};

/// The paths whose content may not have been the same at `start`.
///
/// A file that was written again with the content that the index had all along does not count, and
/// nor does a new untracked file: both are what a build leaves behind.
pub(super) fn changed_since(scan: &Scan<'_>, start: SystemTime) -> Vec<BString> {
    // A time in the future comes from another clock, and says nothing.
    let during = start..SystemTime::now() + Duration::from_secs(1);
    let is_during = |seconds: i64, nanos: i64| {
        let since_1970 = Duration::new(seconds.max(0).unsigned_abs(), nanos as u32);
        SystemTime::UNIX_EPOCH.checked_add(since_1970).is_some_and(|time| during.contains(&time))
    };
    let was_edited = |edit: &&Edit<'_>| {
        let place = on_disk(scan.repo.work_dir().as_std_path(), &edit.path);
        // A deletion shows in the nearest directory that is left.
        place.ancestors().find_map(|path| path.symlink_metadata().ok()).is_some_and(|metadata| {
            let is_new = edit.old.is_none() && metadata.created().is_ok_and(|born| born >= start);
            !is_new && is_during(metadata.ctime(), metadata.ctime_nsec())
        })
    };
    let staged = scan.index.entries().iter().filter(|entry| {
        let ctime = entry.stat.ctime;
        !entry.mode.is_submodule() && is_during(ctime.secs.into(), ctime.nsecs.into())
    });
    let edited = scan.edits.iter().filter(was_edited).map(|edit| edit.path.clone());
    edited.chain(staged.map(|entry| entry.path(scan.index).to_owned())).collect()
}
